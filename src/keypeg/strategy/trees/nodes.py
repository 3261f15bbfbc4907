"""The shape of a tree, its figures, and a flat form of it.

Under `total-only` anagrams can only be tried one by one, so a tree may be thousands of guesses
deep. Whatever must take any tree works on the flat form, without recursion.
"""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self, TypeVar

from keypeg.rules import Board, Code, Feedback
from keypeg.rules.feedback import answer_number


@dataclass(frozen=True, slots=True, repr=False, eq=False)
class Node:
    """What a file holds of a `Tree`, and all that the formats and the checker need of one."""

    guess: Code
    wins: bool
    branches: Mapping[Feedback, Self]
    proven: bool = False

    @property
    def board(self) -> Board:
        return self.guess.board

    @property
    def games_by_length(self) -> list[int]:
        """How many secrets take one guess, two guesses, and so on."""
        if isinstance(self.branches, LazyBranches):
            return [int(self.wins), *self.branches.games]
        games, level = [], [self]
        while level:
            games.append(sum(tree.wins for tree in level))
            level = [branch for tree in level for branch in tree.branches.values()]
        return games

    @property
    def size(self) -> int:
        """The number of secrets that it finds."""
        return sum(self.games_by_length)

    @property
    def total(self) -> int:
        """Guesses summed over every secret, the winning guess included."""
        return guesses_in(self.games_by_length)

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def depth(self) -> int:
        """The length of the longest game."""
        return len(self.games_by_length)


def guesses_in(games_by_length: Sequence[int]) -> int:
    return sum(length * games for length, games in enumerate(games_by_length, 1))


N = TypeVar("N", bound=Node)


class LazyBranches(Mapping[Feedback, N]):
    """Branches whose objects are made on first use, since most trees are only asked for figures.

    `games` is how many secrets the branches find with their first guess, their second, and so on.
    """

    def __init__(self, make: Callable[[], Mapping[Feedback, N]], games: list[int]) -> None:
        self._make, self.games = make, games

    @cached_property
    def _made(self) -> Mapping[Feedback, N]:
        return self._make()

    def __getitem__(self, feedback: Feedback) -> N:
        return self._made[feedback]

    def __iter__(self) -> Iterator[Feedback]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def __repr__(self) -> str:
        return repr(self._made)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self._made,)


class FlatNode(NamedTuple):
    """An entry in a list of nodes. Each branch is the index of a later entry."""

    guess: Code
    wins: bool
    branches: dict[Feedback, int]


def in_order(tree: Node) -> list[tuple[Feedback, Node]]:
    """The branches, most exact first and then most near. Marks are compared from the left."""
    return sorted(tree.branches.items(), key=lambda branch: -answer_number(branch[0]))


def flattened(tree: Node) -> list[FlatNode]:
    """Every node, level by level, with the branches of each `in_order`."""
    nodes, flat = [tree], []
    for node in nodes:
        branches = {}
        for feedback, branch in in_order(node):
            branches[feedback] = len(nodes)
            nodes.append(branch)
        flat.append(FlatNode(node.guess, node.wins, branches))
    return flat


def assembled(flat: list[FlatNode], kind: type[N]) -> N:
    made: dict[int, N] = {}
    for number in reversed(range(len(flat))):
        guess, wins, children = flat[number]
        branches = {feedback: made.pop(child) for feedback, child in children.items()}
        made[number] = kind(guess, wins, branches)
    return made[0]


def guess_count(tree: Node) -> int:
    """The number of nodes."""
    nodes = [tree]
    for node in nodes:
        nodes += node.branches.values()
    return len(nodes)


@contextmanager
def collector_paused() -> Iterator[None]:
    """A tree has no cycles, and looking for them would take longer than building it."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if running:
            gc.enable()
