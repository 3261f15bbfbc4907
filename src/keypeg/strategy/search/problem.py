"""What a search is asked for."""

from dataclasses import dataclass

from keypeg.rules import Rules, Terms
from keypeg.rules.terms import FREE_PLAY


@dataclass(frozen=True)
class Problem:
    """Everything that decides the total of a search. `first` is the rank of a forced opening.

    With `least_depth`, every limit under that of the `terms` has been shown to be too few guesses.
    With `top`, that many of the best openings are wanted, each with its total.
    `seed` draws the keys by which sets are known, and so changes no result unless two keys clash.
    """

    rules: Rules
    proof: bool
    first: int | None = None
    terms: Terms = FREE_PLAY
    width: int | None = None
    least_depth: bool = False
    seed: int = 0
    top: int | None = None
