"""Which guesses the terms of play allow, for many guesses at once."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from keypeg.engine.arrays import Ranks, Rows, guess_rows
from keypeg.rules import Clue, Rules, Terms
from keypeg.rules.terms import Revealed


def keeps_to_hard_mode(rows: Rows, clues: Iterable[Clue]) -> NDArray[np.bool_]:
    kept = np.ones(len(rows), bool)
    for revealed in map(Revealed.by, clues):
        for position, color in revealed.placed.items():
            kept &= rows[:, position] == color
        for color, copies in revealed.copies.items():
            kept[kept] = (rows[kept] == color).sum(axis=1) >= copies
    return kept


def allowed_guesses(
    rules: Rules, terms: Terms, clues: Iterable[Clue], candidates: Ranks
) -> Ranks | None:
    """The ranks that a solver may choose from, lowest first, or None if it may choose any."""
    if terms.hard:
        return np.flatnonzero(keeps_to_hard_mode(guess_rows(rules), clues)).astype(np.int32)
    return candidates if terms.consistent_only else None
