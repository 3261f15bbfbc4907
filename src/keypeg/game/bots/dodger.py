"""The codemaker that never settles on a code. Before each answer it hides another that fits."""

from collections.abc import Sequence

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.answers import answers
from keypeg.engine.candidates import candidates_for
from keypeg.game.bots.levels import THINKING_TIME
from keypeg.rules import Clue, Code, OutOfTimeError
from keypeg.strategy.analyser import Choice

_SAMPLE = 50_000


def dodge(hidden: Code, clues: Sequence[Clue], guess: Code, seed: int) -> Choice:
    """A code from the largest group that `guess` makes. Among equals it is the group with the
    poorest answer, so the guess wins only when no other code is left."""
    board, rng = hidden.board, np.random.default_rng([seed, len(clues)])
    candidates = candidates_for(board, clues, time_limit=THINKING_TIME)
    try:
        sampled = candidates.estimated or candidates.count > arrays.LIST_LIMIT
        rows = candidates.sample(_SAMPLE, rng) if sampled else candidates.rows(candidates.count)
    except OutOfTimeError:
        return Choice(hidden, sampled=True)
    given = answers(board.rules, np.array(guess.colors, np.uint8), rows)
    largest = rows[given == np.bincount(given).argmax()]
    return Choice(Code(board, tuple(rng.choice(largest).tolist())), sampled)
