"""A whole strategy, written out: a guess, and a subtree for each answer."""

from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

from keypeg.rules import Board, Code, Feedback, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.files import check_writable, write_whole
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.notebook import html_table
from keypeg.strategy.trees import formats
from keypeg.strategy.trees.nodes import FlatNode, Node, assembled, collector_paused, flattened
from keypeg.strategy.trees.verify import Answers, replay


class Opening(NamedTuple):
    guess: Code
    total: int


@dataclass(frozen=True, slots=True, repr=False)
class Tree(Node):
    """Play `guess`, then follow the branch for its answer.

    The winning answer has no branch: `wins` says whether the guess can be the secret here.
    `proven` is true on the root of a tree that the search proved optimal for its options. A search
    also leaves there its `lower_bound` on the total of any tree under those options, and the
    number of `nodes`, or sets of codes, that it visited; and the best `openings`, if it was asked.
    """

    lower_bound: int | None = field(default=None, compare=False, kw_only=True)
    nodes: int | None = field(default=None, compare=False, kw_only=True)
    openings: tuple[Opening, ...] = field(default=(), compare=False, kw_only=True)

    @staticmethod
    def load(path: str | PathLike[str], board: Board | None = None) -> "Tree":
        """The tree in a `json` or `braces` file, once it has found every secret in a replay.

        Without `board`, the file decides it. A replay is no proof, so `proven` is always false.
        """
        wanted = formats.Wanted()
        if board is not None:
            wanted = formats.Wanted(checked_board(board), board.symbols)
        with open(path, "rb") as file:
            return verify(formats.read(file.read(formats.MAX_BYTES + 1), wanted).tree)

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
        search = ("proven", "lower_bound", "nodes", "openings")
        return _unpickled, (flattened(self), {name: getattr(self, name) for name in search})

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


def _unpickled(flat: list[FlatNode], search: dict[str, Any]) -> Tree:
    return replace(assembled(flat, Tree), **search)


@collector_paused()
def verify(tree: Node, terms: Terms = FREE_PLAY) -> Tree:
    """`tree` as it went in a `replay` against every secret.

    `wins` is what happened, branches that no secret took are gone, and `proven` is false.
    """
    waiting: list[tuple[Node, Answers, dict[Feedback, Tree]]] = []

    def copied(node: Node, answers: Answers) -> Tree:
        branches: dict[Feedback, Tree] = {}
        if node.branches:
            waiting.append((node, answers, branches))
        return Tree(node.guess, win in answers, branches)

    win = tree.board.rule.shape.win(tree.board.pegs)
    root = copied(tree, replay(tree, terms))
    while waiting:
        node, answers, branches = waiting.pop()
        for feedback, branch in node.branches.items():
            if feedback in answers and not feedback.wins:
                branches[feedback] = copied(branch, answers.pop(feedback))
    return root
