"""How large a game the search and a table of answers can take."""

import sys

from keypeg.engine.answers import is_counted
from keypeg.rules import IllegalError, Rules, TooLargeError

SEARCH_LIMIT = 120_000  # codes on the largest board that is searched
# Any game but pegs under `counts` is searched on a table, with an answer for each guess and secret.
PAIR_LIMIT = 400_000_000
_CALLED_PAIRS = 10_000_000  # for a rule that has to be called once for each pair
DEPTH_LIMIT = 63


_table_limit = sys.maxsize


def limit_tables(pairs: int) -> None:
    """From now on, this process keeps no table of more answers than that, of a byte or two each."""
    global _table_limit
    _table_limit = pairs


def searchable(rules: Rules) -> bool:
    return rules.guess_count <= SEARCH_LIMIT and fits_a_table(rules) and not rules.weighted


def fits_a_table(rules: Rules) -> bool:
    """Whether every guess can be scored against every secret in reasonable time and memory."""
    return is_counted(rules) or rules.guess_count * rules.size <= _pair_limit(rules)


def check_table(rules: Rules, purpose: str) -> None:
    if rules.weighted:
        raise IllegalError(
            f"every secret counts the same {purpose}, so the list cannot be weighted"
        )
    if not fits_a_table(rules):
        raise TooLargeError(
            f"{rules.guess_count:,} guesses for {rules.size:,} secrets are too many "
            f"{purpose}: the limit is {_pair_limit(rules):,} pairs"
        )


def _pair_limit(rules: Rules) -> int:
    return min(PAIR_LIMIT if rules.rule.colors_alike else _CALLED_PAIRS, _table_limit)
