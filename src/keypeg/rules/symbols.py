"""OLD NAME of `spelling`."""

from keypeg.rules.spelling import default_symbols, folded, parse_symbols

__all__ = ["default_symbols", "folded", "parse_symbols"]
