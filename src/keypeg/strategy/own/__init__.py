"""Strategies that users write: a function, a Python file, or a console program in any language."""
