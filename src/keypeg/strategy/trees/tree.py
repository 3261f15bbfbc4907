"""A whole strategy, written out: a guess, and a subtree for each answer."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from keypeg.rules import Board, Code, Feedback
from keypeg.rules.board import checked_board
from keypeg.rules.files import check_writable, write_whole
from keypeg.strategy.notebook import html_table
from keypeg.strategy.trees import formats
from keypeg.strategy.trees.nodes import FlatNode, assembled, flattened
from keypeg.strategy.trees.verify import verify


class Opening(NamedTuple):
    guess: Code
    total: int


@dataclass(frozen=True, slots=True, repr=False)
class Tree:
    """Play `guess`, then follow the branch for its answer.

    The winning answer has no branch: `wins` says whether the guess can be the secret here.
    `proven` is true on the root of a tree that the search proved optimal for its options. A search
    also leaves there its `lower_bound` on the total of any tree under those options, and the
    number of `nodes`, or sets of codes, that it visited; and the best `openings`, if it was asked.
    """

    guess: Code
    wins: bool
    branches: Mapping[Feedback, "Tree"]
    proven: bool = False
    lower_bound: int | None = field(default=None, compare=False, kw_only=True)
    nodes: int | None = field(default=None, compare=False, kw_only=True)
    openings: tuple[Opening, ...] = field(default=(), compare=False, kw_only=True)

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
        return sum(length * games for length, games in enumerate(self.games_by_length, 1))

    @property
    def mean(self) -> float:
        return self.total / self.size

    @property
    def depth(self) -> int:
        """The length of the longest game."""
        return len(self.games_by_length)

    @staticmethod
    def load(path: str | PathLike[str], board: Board | None = None) -> "Tree":
        """The tree in a `json` or `braces` file, once it has found every secret in a replay.

        Without `board`, the file decides it. A replay is no proof, so `proven` is always false.
        """
        wanted = formats.Wanted()
        if board is not None:
            wanted = formats.Wanted(checked_board(board), board.symbols)
        with open(path, "rb") as file:
            return verify(formats.read(file, wanted, Tree).tree)

    def dumps(self, format: str = "json", depth: int | None = None) -> str:
        """The tree as `json`, `braces` or `dot`. A `dot` drawing stops after `depth` guesses."""
        return formats.dumps(self, format, depth)

    def save(
        self, path: str | PathLike[str], format: str = "json", depth: int | None = None
    ) -> None:
        """Write `dumps` to a file, whole or not at all."""
        check_writable(Path(path))
        write_whole(Path(path), f"{self.dumps(format, depth)}\n".encode())

    # Comparing and pickling would otherwise recurse, and a tree can be thousands of guesses deep.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Tree):
            return NotImplemented
        return self.proven == other.proven and flattened(self) == flattened(other)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (flattened(self), self.proven, self.lower_bound, self.nodes)

    def __repr__(self) -> str:
        return f"<Tree {self.board}: first {self.guess}, total {self.total}, depth {self.depth}>"

    def _repr_html_(self) -> str:
        """For a notebook: the figures, and a line for each answer to the guess."""
        lines: list[list[object]] = [["Answer", "Secrets", "Next guess", "Total", "Mean", "Depth"]]
        for answer, own in self.branches.items():
            said = self.board.rule.shape.words(answer)
            lines.append([said, own.size, own.guess, own.total, f"{own.mean:.4f}", own.depth])
        figures = f"total {self.total}{', proven optimal' * self.proven}, mean {self.mean:.4f}"
        return html_table(f"{self.board}: first {self.guess}, {figures}, depth {self.depth}", lines)


def _unpickled(flat: list[FlatNode], proven: bool, bound: int | None, nodes: int | None) -> Tree:
    return replace(assembled(flat, Tree), proven=proven, lower_bound=bound, nodes=nodes)


class LazyBranches(Mapping[Feedback, Tree]):
    """Branches whose objects are made on first use, since most trees are only asked for figures.

    `games` is how many secrets the branches find with their first guess, their second, and so on.
    """

    def __init__(self, make: Callable[[], Mapping[Feedback, Tree]], games: list[int]) -> None:
        self._make, self.games = make, games

    @cached_property
    def _made(self) -> Mapping[Feedback, Tree]:
        return self._make()

    def __getitem__(self, feedback: Feedback) -> Tree:
        return self._made[feedback]

    def __iter__(self) -> Iterator[Feedback]:
        return iter(self._made)

    def __len__(self) -> int:
        return len(self._made)

    def __repr__(self) -> str:
        return repr(self._made)

    def __reduce__(self) -> tuple[object, ...]:
        return dict, (self._made,)
