"""The Puzzles page's routes. A board, a grade and a seed name a puzzle, so nothing is stored."""

from datetime import date
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from keypeg.game.storage.store import Store
from keypeg.puzzles import Difficulty, Style
from keypeg.puzzles.making import daily_puzzle, grades, make_puzzles
from keypeg.puzzles.puzzle import Puzzle
from keypeg.puzzles.sheets import worksheet
from keypeg.rules import Board, Code, IllegalError
from keypeg.web.models.choices import BoardChoices
from keypeg.web.models.views import (
    BoardView,
    ClueView,
    Sentence,
    Text,
    named_board,
    page_board,
    view_of,
)
from keypeg.web.workers.remembered import Remembered
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/api/puzzles", tags=["puzzles"])

# A browser holds whole numbers exactly up to here.
MAX_SEED = 2**53 - 1
MAX_ON_A_WORKSHEET = 20


class PuzzleChoices(BoardChoices):
    """A `day` gives that day's puzzle on the classic board, and needs no other field."""

    difficulty: Difficulty = "easy"
    seed: int | None = Field(default=None, ge=0, le=MAX_SEED)
    day: date | None = None

    async def named(self, store: Store) -> tuple[Board, int]:
        """The board, in the page's symbols, and the seed."""
        board = page_board(await run_in_threadpool(self.chosen, store))
        if (self.day is None) == (self.seed is None):
            raise IllegalError("a puzzle is named by a seed or by a day: give one of them")
        if self.day is None:
            return board, self.seed or 0
        if board != Board():
            raise IllegalError(
                "the daily puzzle is on the classic board: give a seed for any other"
            )
        return board, (await _daily(self.day, self.difficulty)).seed

    async def puzzle(self, store: Store) -> tuple[Puzzle, Board]:
        """The puzzle, whose sentences name the colours, and the board that codes are written on."""
        board, seed = await self.named(store)
        # People speak of the digits of a lock, not of their colours.
        spoken = board if "0" in board.symbols else named_board(board)
        return await _made(spoken, seed, self.difficulty), board


class Answered(PuzzleChoices):
    code: Text


class WorksheetChoices(PuzzleChoices):
    """`mixed` gives equal shares of the board's grades, the easiest first."""

    mixed: bool = False
    count: int = Field(default=1, ge=1, le=MAX_ON_A_WORKSHEET)
    style: Style = "pegs"


class PuzzleView(BaseModel):
    """`grades` are those that this board has."""

    grades: list[Difficulty]
    board: BoardView
    difficulty: Difficulty
    seed: int
    clues: list[ClueView]


class VerdictView(Sentence):
    """`rows` are those that the code breaks, from 1."""

    solved: bool
    rows: list[int]


class StepView(Sentence):
    """`possible[position][colour]` is the notes grid after this step."""

    rows: list[int]
    possible: list[list[bool]]


class SolutionView(BaseModel):
    steps: list[StepView]
    answer: str


@router.get("")
async def get_puzzle(choices: Annotated[PuzzleChoices, Query()], request: Request) -> PuzzleView:
    """The clues, which exactly one code fits."""
    puzzle, board = await choices.puzzle(request.app.state.store)
    return PuzzleView(
        grades=[*dict.fromkeys([*grades(board), puzzle.difficulty])],
        board=BoardView.of(board),
        difficulty=puzzle.difficulty,
        seed=puzzle.seed,
        clues=[ClueView.of(clue, board) for clue in puzzle.clues],
    )


@router.get("/check")
async def check_answer(answered: Annotated[Answered, Query()], request: Request) -> VerdictView:
    """Whether `code` solves the puzzle, or else which rows it breaks."""
    puzzle, board = await answered.puzzle(request.app.state.store)
    code = Code(puzzle.board, board.row(answered.code).colors)
    return view_of(VerdictView, await think(partial(puzzle.check, code)), board)


@router.get("/solution")
async def get_solution(
    choices: Annotated[PuzzleChoices, Query()], request: Request
) -> SolutionView:
    """The worked solution. Its steps, one at a time, are the hints."""
    puzzle, board = await choices.puzzle(request.app.state.store)
    steps = await think(partial(_steps, puzzle))
    return SolutionView(steps=steps, answer=str(Code(board, puzzle.answer.colors)))


@router.get("/worksheet", response_class=HTMLResponse)
async def get_worksheet(choices: Annotated[WorksheetChoices, Query()], request: Request) -> str:
    """A page to print: this puzzle and `count` - 1 more, with the answer key on its own page."""
    board, seed = await choices.named(request.app.state.store)
    return await think(partial(_worksheet, board, seed, choices))


def _puzzle(board: Board, seed: int, difficulty: Difficulty) -> Puzzle:
    return make_puzzles(board, 1, seed=seed, difficulty=difficulty)[0]


def _steps(puzzle: Puzzle) -> list[StepView]:
    return [view_of(StepView, step, puzzle.board) for step in puzzle.solution]


def _worksheet(board: Board, seed: int, choices: WorksheetChoices) -> str:
    wanted = grades(board) if choices.mixed else choices.difficulty
    puzzles = make_puzzles(board, choices.count, seed=seed, difficulty=wanted)
    return worksheet(puzzles, choices.style)


# A puzzle holds its board, so one with words weighs as much as its list.
_made = Remembered(_puzzle, 256, lambda puzzle: 16 if puzzle.board.words else 1)
_daily = Remembered(daily_puzzle, 32)
