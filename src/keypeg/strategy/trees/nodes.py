"""What the formats and the checker need of a tree, and a flat form of it.

Under `total-only` anagrams can only be tried one by one, so a tree may be thousands of guesses
deep. Whatever must take any tree works on the flat form, without recursion.
"""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, Protocol, Self, TypeVar

from keypeg.rules import Code, Feedback
from keypeg.rules.feedback import answer_number


class Node(Protocol):
    """A `Tree`, as seen by the modules that it imports."""

    def __init__(self, guess: Code, wins: bool, branches: Mapping[Feedback, Self]) -> None: ...
    @property
    def guess(self) -> Code: ...
    @property
    def wins(self) -> bool: ...
    @property
    def branches(self) -> Mapping[Feedback, Self]: ...
    @property
    def proven(self) -> bool: ...
    @property
    def total(self) -> int: ...
    @property
    def mean(self) -> float: ...
    @property
    def depth(self) -> int: ...


N = TypeVar("N", bound=Node)


class FlatNode(NamedTuple):
    """An entry in a list of nodes. Each branch is the index of a later entry."""

    guess: Code
    wins: bool
    branches: dict[Feedback, int]


def in_order(tree: N) -> list[tuple[Feedback, N]]:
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
