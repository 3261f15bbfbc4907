"""How strategies did: the figures of each, and their order."""

import itertools
import statistics
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from keypeg.rules import Code
from keypeg.strategy.trees.nodes import guesses_in
from keypeg.strategy.trees.tree import Tree


@dataclass(frozen=True)
class Record:
    """A strategy's games: one against each secret in each of `rounds`, or a sample.

    `worst` is the lowest secret of the longest games, if it was asked for.
    """

    games_by_length: list[int]
    first: Code
    worst: Code | None
    proven: bool = False
    chance: bool = False
    rounds: int = 1
    standard_error: float | None = None

    @property
    def games(self) -> int:
        return sum(self.games_by_length)

    @property
    def sampled(self) -> bool:
        return self.games < self.first.board.size

    @property
    def estimated(self) -> bool:
        return self.chance or self.sampled

    @property
    def total(self) -> int:
        return round(self.mean * self.first.board.size)

    @property
    def mean(self) -> float:
        return guesses_in(self.games_by_length) / self.games

    @property
    def depth(self) -> int:
        return len(self.games_by_length)


class Target(NamedTuple):
    """What the strategies are measured against: the optimum if `proven`, or the best known."""

    total: int
    proven: bool


@dataclass
class Results:
    records: dict[str, Record] = field(default_factory=dict)
    failures: dict[str, str] = field(default_factory=dict)
    notes: dict[str, list[str]] = field(default_factory=dict)
    reactions: dict[str, str] = field(default_factory=dict)  # of programs, to impossible answers

    def ranks(self) -> dict[str, int]:
        """The lowest mean first, and then the lowest depth. Equals share a rank."""
        keys = {name: (record.mean, record.depth) for name, record in self.records.items()}
        order = sorted(keys.values())
        return {name: order.index(keys[name]) + 1 for name in sorted(keys, key=keys.__getitem__)}


def record_of_tree(tree: Tree, with_worst: bool) -> Record:
    """The worst secret takes every branch as an object, which is slow on a large board."""
    worst, level = None, [tree]
    while with_worst and level:
        worst = min(node.guess for node in level)
        level = [branch for node in level for branch in node.branches.values()]
    return Record(tree.games_by_length, tree.guess, worst, tree.proven)


def record_of_games(lengths: Mapping[Code, int], first: Code, chance: bool) -> Record:
    """`lengths` are by secret, for all of them or for a sample."""
    counts, error = Counter(lengths.values()), None
    if (share := len(lengths) / first.board.size) < 1:
        # Without chance, only the secrets that were not played are in doubt.
        doubt = 1 if chance else 1 - share
        error = (statistics.variance(lengths.values()) * doubt / len(lengths)) ** 0.5
    by_length = [counts[length + 1] for length in range(max(counts))]
    worst = min(secret for secret, length in lengths.items() if length == len(by_length))
    return Record(by_length, first, worst, chance=chance, standard_error=error)


def combined(rounds: list[Record]) -> Record:
    columns = itertools.zip_longest(*(record.games_by_length for record in rounds), fillvalue=0)
    games = [sum(column) for column in columns]
    worst = [record.worst for record in rounds if record.depth == len(games) and record.worst]
    deviation = spread(rounds)
    error = deviation and deviation / len(rounds) ** 0.5
    return Record(games, rounds[0].first, min(worst, default=None), False, True, len(rounds), error)


def spread(rounds: list[Record]) -> float | None:
    """The standard deviation of one round's mean."""
    return statistics.stdev(record.mean for record in rounds) if len(rounds) > 1 else None
