"""Growing a tree one level at a time, so that NumPy splits all of a level's sets at once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from keypeg.engine import arrays
from keypeg.engine.answers import answer_feedback, answers, split_by, win_number
from keypeg.engine.arrays import Ranks
from keypeg.rules import Board, Feedback, Rules
from keypeg.rules.feedback import answer_number
from keypeg.strategy.trees.nodes import LazyBranches, collector_paused
from keypeg.strategy.trees.tree import Tree

# A strategy in brief: the rank of the guess to play after each run of answer numbers. Where it
# has no entry, the lowest candidate is played.
Path = tuple[int, ...]
Plan = dict[Path, int]


@dataclass(frozen=True)
class Level:
    """The positions after some number of guesses. Each has a stretch of `ranks` as candidates."""

    paths: list[Path]
    ranks: Ranks
    starts: NDArray[np.intp]

    def candidates(self, node: int) -> Ranks:
        return self.ranks[self.starts[node] : self.starts[node + 1]]

    def lowest(self) -> Ranks:
        return self.ranks[self.starts[:-1]]


class _Grown(NamedTuple):
    """A level's guesses and the nodes that can win; and for the next level, how each is reached."""

    guesses: Ranks
    winners: NDArray[np.intp]
    parents: list[int]
    answers: list[int]


def grow(board: Board, choose: Callable[[Level], Ranks]) -> Tree:
    """The tree that plays the guesses which `choose` gives for each level."""
    codes = arrays.guess_rows(board.rules)
    win = win_number(board.rules)
    level = Level([()], arrays.secret_ranks(board.rules), np.array([0, board.size]))
    grown = []
    while level.paths:
        guesses = choose(level)
        nodes = np.repeat(np.arange(len(guesses)), np.diff(level.starts))
        given = answers(board.rules, codes.take(guesses[nodes], 0), codes.take(level.ranks, 0))
        going = given != win
        keys = nodes[going] * win + given[going]
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        parents, branches = (part.tolist() for part in np.divmod(keys[order][starts], win))
        grown.append(_Grown(guesses, nodes[~going], parents, branches))
        paths = [level.paths[p] + (b,) for p, b in zip(parents, branches, strict=True)]
        level = Level(paths, level.ranks[going][order], np.append(starts, len(keys)))
    wins, *games = (len(level.winners) for level in grown)
    first = arrays.unrank(board, int(grown[0].guesses[0]))
    return Tree(first, bool(wins), LazyBranches(partial(_branches, board, grown), games))


def _branches(board: Board, grown: list[_Grown]) -> Mapping[Feedback, Tree]:
    below: list[Tree] = []
    with collector_paused():
        for guesses, winners, parents, numbers in reversed(grown):
            children: list[dict[Feedback, Tree]] = [{} for _ in range(len(guesses))]
            for parent, answer, tree in zip(parents, numbers, below, strict=True):
                children[parent][answer_feedback(board.rules, answer)] = tree
            played = arrays.as_codes(board, arrays.guess_rows(board.rules).take(guesses, 0))
            winning = set(winners.tolist())
            below = [Tree(code, i in winning, children[i]) for i, code in enumerate(played)]
    return below[0].branches


def total_of(rules: Rules, plan: Plan, ranks: Ranks, path: Path = ()) -> int:
    """The total that `plan` takes on these candidates."""
    if len(ranks) <= 2 and path not in plan:
        return 2 * len(ranks) - 1
    groups = split_by(rules, plan.get(path, int(ranks[0])), ranks).items()
    return len(ranks) + sum(total_of(rules, plan, part, (*path, n)) for n, part in groups)


def plan_of(tree: Tree) -> Plan:
    """The briefest plan that stands for `tree`."""
    plan: Plan = {}

    def lowest(node: Tree, path: Path) -> int:
        """Note the guesses that are not the lowest candidate, and return that candidate."""
        guess = arrays.rank(node.guess)
        found = [guess] if node.wins else []
        for feedback, branch in node.branches.items():
            found.append(lowest(branch, (*path, answer_number(feedback))))
        if guess != min(found):
            plan[path] = guess
        return min(found)

    lowest(tree, ())
    return plan


def follow(board: Board, plan: Plan) -> Tree:
    """The whole tree that `plan` stands for."""

    def choose(level: Level) -> Ranks:
        return np.array(list(map(plan.get, level.paths, level.lowest().tolist())), np.int32)

    return grow(board, choose)
