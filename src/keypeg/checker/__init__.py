"""Checks a finished search's proof. It shares no code with the search: only `rules` and NumPy."""
