"""The Lab page's routes: the boards on offer, any position in a strategy's tree, and the atlas."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, Query
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from keypeg.rules import Board, IllegalError
from keypeg.rules.editions import EDITIONS, edition
from keypeg.rules.feedback import answer_number
from keypeg.rules.options import GameOptions
from keypeg.rules.ruleset import Secrets
from keypeg.strategy import names
from keypeg.strategy.books import atlas
from keypeg.strategy.lab.build import build_tree
from keypeg.strategy.lab.comparison import usual_strategies
from keypeg.strategy.size_limits import check_table
from keypeg.strategy.trees.formats.common import read_answer
from keypeg.strategy.trees.nodes import flattened, guesses_in
from keypeg.web.models.views import AnswerView, BoardView, ClueView
from keypeg.web.workers.remembered import Remembered

router = APIRouter(prefix="/api/lab", tags=["lab"])

# A fixed menu bounds the work that requests can ask for: on these boards and the editions, a tree
# takes seconds at most.
BOARDS = {
    "2x3": Board(2, 3),
    "3x4": Board(3, 4),
    "4x6": Board(4, 6),
    "4x7": Board(4, 7),
    "4x8": Board(4, 8),
    "4x10-no-repeats": Board(4, 10, repeats=False),
    "5x8": Board(5, 8),
}
_INSTANT_PROOF = 100
_FEW_CODES = 24
# The trees that are kept have at most this many secrets in all: some seventy megabytes.
_KEPT_SECRETS = 300_000


@dataclass
class LabChoices:
    """What amends a board of the menu, or an edition."""

    rule: str | None = None
    secrets: Secrets | None = None
    leading_zero: bool | None = None

    def game(self, board: str) -> Board:
        if board not in BOARDS and board not in EDITIONS:
            raise IllegalError(
                f"the Lab has the boards {', '.join(BOARDS)} and the editions "
                f"{', '.join(EDITIONS)}; `keypeg compare` takes any other"
            )
        return GameOptions(**vars(self)).over(BOARDS.get(board) or edition(board)).board()


TheChoices = Annotated[LabChoices, Depends()]


class LabBoard(BaseModel):
    id: str
    board: BoardView
    strategies: list[str]


class LabGroup(AnswerView):
    """The `size` codes that give one answer, and the guess that comes next: none after the win."""

    size: int
    guess: str | None


class LabPosition(BaseModel):
    """The figures count from `guess` on. `codes` lists those that remain, when they are few."""

    clues: list[ClueView]
    guess: str
    remaining: int
    total: int
    games_by_length: list[int]
    proven: bool
    groups: list[LabGroup]
    codes: list[str]


class AtlasRow(BaseModel):
    """Where a figure's two bounds meet, it is proven. `lab_board` is the board's id on the menu."""

    pegs: int
    colors: int
    repeats: bool
    codes: int
    total_low: int
    total_high: int
    depth_low: int
    depth_high: int
    first: str
    source: str
    lab_board: str | None


@router.get("/atlas")
def lab_atlas() -> list[AtlasRow]:
    """The optimal total and the least worst case of each board within reach, or their bounds."""
    ids = {(board.pegs, board.colors, board.repeats): key for key, board in BOARDS.items()}
    return [AtlasRow(**entry._asdict(), lab_board=ids.get(entry[:3])) for entry in atlas.entries()]


@router.get("/boards")
async def lab_boards() -> list[LabBoard]:
    return [await _entries(key, board) for key, board in BOARDS.items()]


@router.get("/boards/{board}")
async def lab_board(board: str, choices: TheChoices) -> LabBoard:
    """A board of the menu or an edition, under any terms, with the strategies that it then has."""
    return await _entries(board, await run_in_threadpool(choices.game, board))


@router.get("/tree")
async def lab_tree(
    choices: TheChoices,
    board: str = "4x6",
    strategy: str = "knuth",
    path: Annotated[str, Query(max_length=100, examples=["10.01", "MNMME"])] = "",
) -> LabPosition:
    """The position that the answers in `path` lead to, each written as in a tree file."""
    game = await run_in_threadpool(choices.game, board)
    return _position(game, await _outlines(game, strategy), path)


def _entry(key: str, board: Board) -> LabBoard:
    return LabBoard(id=key, board=BoardView.of(board), strategies=_strategies(board))


def _strategies(board: Board) -> list[str]:
    check_table(board.rules, "for a whole tree")
    usual = usual_strategies(board)
    # One number tells so little that even a small board takes long to prove.
    shape = board.rule.shape
    instant = 10 if shape.numbers == 1 else _INSTANT_PROOF * (3 if shape.by_peg else 1)
    return usual + ["optimal"] * (board.size <= instant and "best" not in usual)


class _Node(NamedTuple):
    """`branches` has the `answer_number` of each answer, and the index of its node."""

    guess: str
    games_by_length: tuple[int, ...]
    branches: tuple[tuple[int, int], ...]


class _Outline(NamedTuple):
    """A tree as the server keeps it: `nodes` are plain tuples, which cost the collector nothing."""

    nodes: list[tuple[Any, ...]]
    proven: bool

    def node(self, index: int) -> _Node:
        return _Node(*self.nodes[index])

    def codes(self, index: int) -> list[str]:
        """Those that the tree finds from this node on."""
        guess, games, branches = self.node(index)
        return [guess] * games[0] + [code for _, below in branches for code in self.codes(below)]


def _outline(board: Board, strategy: str) -> _Outline:
    names.check_name(strategy, _strategies(board))
    tree = build_tree(board, strategy, threads=1)
    flat = flattened(tree)
    nodes: list[tuple[Any, ...]] = [()] * len(flat)
    for index, (guess, wins, branches) in reversed([*enumerate(flat)]):
        later = zip_longest(*(nodes[below][1] for below in branches.values()), fillvalue=0)
        numbered = tuple((answer_number(answer), below) for answer, below in branches.items())
        nodes[index] = str(guess), (int(wins), *map(sum, later)), numbered
    return _Outline(nodes, tree.proven)


def _position(board: Board, tree: _Outline, path: str) -> LabPosition:
    pegs, rule, clues, index = board.pegs, board.rule, [], 0
    for key in path.split(".") if path else ():
        (guess, _, branches), answer = tree.node(index), read_answer(key, pegs, rule)
        if not (index := dict(branches).get(answer_number(answer), 0)):
            raise IllegalError(f"no code that remains answers {key} to {guess}")
        clues.append(ClueView(guess=guess, **rule.shape.fields(answer)))
    guess, games, branches = tree.node(index)
    groups = [LabGroup(size=1, guess=None, **rule.shape.fields(rule.shape.win(pegs)))] * games[0]
    for number, below in branches:
        rest, fields = tree.node(below), rule.shape.fields(rule.shape.numbered(number, pegs))
        groups.append(LabGroup(size=sum(rest.games_by_length), guess=rest.guess, **fields))
    return LabPosition(
        clues=clues,
        guess=guess,
        remaining=sum(games),
        total=guesses_in(games),
        games_by_length=[*games],
        proven=tree.proven and not index,
        groups=groups,
        codes=sorted(tree.codes(index), key=board.code) if sum(games) <= _FEW_CODES else [],
    )


_entries = Remembered(_entry, 64)
_outlines = Remembered(_outline, _KEPT_SECRETS, lambda tree: sum(tree.node(0).games_by_length))
