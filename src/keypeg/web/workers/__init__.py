"""Slow work, in processes that can be killed."""
