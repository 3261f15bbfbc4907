"""One-step rules: score how each guess splits the candidates, and play the best.

The tie rule is the best score, then a candidate before a non-candidate, then the lowest code.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from keypeg.engine import splits, symmetry
from keypeg.engine.answers import is_counted
from keypeg.engine.arrays import Ranks, Rows, guess_rows
from keypeg.engine.workers import Stop
from keypeg.rules import Board, Rules
from keypeg.strategy.own.functions import check_takes_sizes, checked_score

# A user's own rule: it is given the sizes of the groups that a guess makes, largest first, and
# returns a number or a tuple of numbers. The lowest wins.
Scorer = Callable[[Sequence[int]], Any]

# Below this many candidates, weighing a guess is quicker than finding out that it has a twin.
SYMMETRY_PAYS = 400
_FEW = 40  # more candidates than this are hardly ever told apart by one guess


def choose(
    rules: Rules,
    candidates: Ranks,
    played: Sequence[int],
    scorer: str | Scorer,
    allowed: Ranks | None = None,
    stop: Stop | None = None,
) -> int:
    """The rank of the guess that `scorer` plays after the guesses in `played`.

    It is one of the `allowed` ones, if they are given. The candidates always are.
    """
    if len(candidates) <= 2:
        return int(candidates[0])
    codes = guess_rows(rules)
    secrets = codes.take(candidates, axis=0)
    if not rules.rule.shape.tells_exact and not np.ptp(np.sort(secrets), axis=0).any():
        return int(candidates[0])  # no guess tells anagrams apart, except by being one
    if not callable(scorer) and not is_counted(rules) and len(candidates) <= _FEW:
        # No guess beats a candidate that leaves every other on its own, and candidates are few.
        perfect = np.flatnonzero(splits.group_sizes(rules, secrets, secrets).max(axis=1) == 1)
        if len(perfect):
            return int(candidates[perfect[0]])
    possible = np.zeros(len(codes), bool)
    possible[candidates] = True
    ranks = allowed
    if len(candidates) >= SYMMETRY_PAYS or (callable(scorer) and allowed is None):
        ranks = symmetry.distinct_guesses(rules, played, candidates)
        ranks = ranks if allowed is None else ranks[np.isin(ranks, allowed)]
    if ranks is not None:
        codes, possible = codes.take(ranks, axis=0), possible[ranks]
    index = best_by(rules, codes, secrets, scorer, possible, stop)
    return index if ranks is None else int(ranks[index])


def best_by(
    rules: Rules,
    guesses: Rows,
    secrets: Rows,
    scorer: str | Scorer,
    preferred: np.typing.NDArray[np.bool_],
    stop: Stop | None = None,
) -> int:
    """The index of the best guess. A user's function is called once for each kind of split."""
    if not callable(scorer):
        return splits.best_guess(rules, guesses, secrets, scorer, preferred, stop)
    check_takes_sizes(scorer, "pass OwnStrategy(guess=...) a function of the position")
    order = np.argsort(~preferred, kind="stable")
    sizes = np.sort(splits.group_sizes(rules, guesses, secrets, stop)[order])
    _, firsts = np.unique(sizes.view(f"V{sizes[0].nbytes}"), return_index=True)
    scored = []
    for first in firsts.tolist():
        groups = tuple(size for size in sizes[first, ::-1].tolist() if size)
        # A guess that teaches nothing is never offered: a rule that liked it would never finish.
        if len(groups) > 1:
            scored.append((checked_score(scorer(groups)), first))
    return int(order[min(scored)[1] if scored else 0])


def warm_up(board: Board) -> None:
    """Load or compile the kernels that a move on `board` needs."""
    small = Rules(board.pegs, 3)
    ranks = symmetry.distinct_guesses(small, [0], np.arange(small.size, dtype=np.int32))
    choose(small, np.arange(3, dtype=np.int32), [], "knuth")
    splits.group_sizes(small, guess_rows(small)[ranks], guess_rows(small)[:1])
