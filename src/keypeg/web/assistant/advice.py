"""What the coach makes of a position: the possible codes, repairs, hints, notes and review."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from keypeg.coach.deductions import notes
from keypeg.coach.diagnosis import Diagnosis, OtherRule, Rereading
from keypeg.coach.position import narrowed, played_row
from keypeg.coach.ranking import rank_guesses
from keypeg.coach.rating import review_game
from keypeg.coach.repairs import diagnose
from keypeg.coach.several import advise
from keypeg.coach.steps import MAX_TOP, hint
from keypeg.notation.known import MAX_BOARDS, MAX_CLUES
from keypeg.puzzles.making import MOST_CODES
from keypeg.puzzles.solutions import worked_solution
from keypeg.rules import Board, Code, IllegalError
from keypeg.rules.editions import word_limit
from keypeg.rules.terms import Terms
from keypeg.strategy import names
from keypeg.web.assistant.address import Painted, Rows, ThePainted
from keypeg.web.models.coaching import HintView, HintWanted, NotesView, ReviewView, review_view
from keypeg.web.models.views import (
    AnswerView,
    ClueView,
    PartView,
    Request,
    Sentence,
    Text,
    parts_of,
    unless,
    view_of,
)
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/{board}/{colors}/{rows}")

_FEW, _LONG_RIDDLE = 50, 12
# Each row of a long game can break nearly every earlier one, so its review names only the first.
_LONG_GAME, _IGNORED = 100, 20


class RepairView(AnswerView):
    """With this answer in `row` (from 1), `remaining` codes fit."""

    row: int
    remaining: int
    estimated: bool


class RereadingView(Sentence):
    """Another way to read every answer, and the `clues` that it gives."""

    clues: list[ClueView]
    swapped: bool = unless(False)
    second_is_total: bool = unless(False)
    rule: str | None = unless(None)
    shape: str | None = unless(None)


class PositionView(BaseModel):
    """`codes` are up to 50 of those that remain, the likeliest first, with their `chances` if
    these differ. If none remains, the later fields say why.

    `repairs` are grouped by row, with the likeliest first. `finding_parts` go with `findings`.
    """

    remaining: int
    estimated: bool
    codes: list[str]
    chances: list[float] = unless([])
    findings: list[str]
    finding_parts: list[list[PartView]] = unless([])
    repairs: list[RepairView]
    rereadings: list[RereadingView]
    other_rules: list[RereadingView] = unless([])
    clash: list[int]


class TermsWanted(Request):
    """`guesses_left` counts the next guess. With `strict`, only a guess that fits is offered."""

    guesses_left: int | None = Field(default=None, ge=1, le=MAX_CLUES)
    strict: bool = False
    hard: bool = False

    def terms(self, painted: Painted, played: int) -> Terms:
        usual = painted.terms(None, played, self.strict, self.hard)
        return usual.with_left(self.guesses_left, played)


class AdviceWanted(HintWanted, TermsWanted):
    strategy: Text = "best"


class RankingWanted(TermsWanted):
    """`own` is a guess to rate beside the `top` best."""

    top: int = Field(default=5, ge=1, le=MAX_TOP)
    own: Text | None = None


class RankedView(BaseModel):
    """`expected` is the mean number of guesses to come. `remarks` say the other fields in words."""

    guess: str
    expected: float
    proven: bool
    risk: float | None
    possible: bool
    remarks: str


class RankingView(BaseModel):
    top: list[RankedView]
    own: RankedView | None


class ReasoningView(BaseModel):
    steps: list[Sentence]


class BoardsView(Sentence):
    """The position on each board, and one `guess` for them all."""

    boards: list[PositionView]
    guess: str | None


@router.get("")
async def assess(painted: ThePainted, rows: Rows) -> PositionView:
    """The codes that remain, or the corrections that would leave some."""
    return await think(partial(_assessed, painted, rows))


def _assessed(painted: Painted, rows: str) -> PositionView:
    (written, spoken, _), clues = painted, painted.clues(rows)
    possible = narrowed(spoken, clues, None)
    count, estimated = possible.count, possible.estimated
    found = Diagnosis() if count else diagnose(spoken, clues)
    return PositionView(
        remaining=count,
        estimated=estimated,
        codes=[str(Code(written, code.colors)) for code in possible.codes(_FEW)],
        chances=possible.chances(_FEW) if spoken.rules.weighted else [],
        findings=[*found.findings],
        finding_parts=[*map(parts_of, found.findings)],
        repairs=[
            view_of(RepairView, repair, written, **written.rule.shape.fields(repair.feedback))
            for repair in found.repairs
        ],
        rereadings=[_reread(way, written) for way in found.rereadings],
        other_rules=[_reread(way, written.with_rule(way.rule)) for way in found.other_rules],
        clash=[*found.clash],
    )


@router.post("/hint")
async def assist(painted: ThePainted, rows: Rows, wanted: AdviceWanted) -> HintView:
    """One step of a hint for the next guess."""
    names.check_name(wanted.strategy, names.SOLVER_STRATEGIES)
    return await think(partial(_hinted, painted, rows, wanted))


def _hinted(painted: Painted, rows: str, wanted: AdviceWanted) -> HintView:
    (written, spoken, _), clues = painted, painted.clues(rows)
    terms = wanted.terms(painted, len(clues))
    asked = wanted.model_dump(exclude={"strict", "hard", "guesses_left"})
    return view_of(HintView, hint(board=spoken, clues=clues, terms=terms, **asked), written)


@router.post("/ranking")
async def rank(painted: ThePainted, rows: Rows, wanted: RankingWanted) -> RankingView:
    """The best few guesses, and the value of one's own."""
    return await think(partial(_ranked, painted, rows, wanted))


def _ranked(painted: Painted, rows: str, wanted: RankingWanted) -> RankingView:
    (written, spoken, _), clues = painted, painted.clues(rows)
    own = Code(spoken, played_row(written, wanted.own).colors) if wanted.own else None
    terms = wanted.terms(painted, len(clues))
    best, rated = rank_guesses(spoken, clues, wanted.top, own, terms=terms)
    view = partial(view_of, RankedView, board=written)
    return RankingView(top=[*map(view, best)], own=rated and view(rated))


@router.get("/reasoning")
async def reason(painted: ThePainted, rows: Rows) -> ReasoningView:
    """How the rows of a riddle lead to its code. There are no steps unless just one code fits."""
    return await think(partial(_reasoned, painted, rows))


def _reasoned(painted: Painted, rows: str) -> ReasoningView:
    board, clues = painted.spoken, painted.clues(rows)
    if board.words or board.size > MOST_CODES or len(clues) > _LONG_RIDDLE:
        return ReasoningView(steps=[])
    codes = narrowed(board, clues, None).codes(2)
    steps = worked_solution(clues, codes[0]) if len(codes) == 1 else ()
    return ReasoningView(steps=[Sentence.of(step.text) for step in steps])


@router.get("/boards")
async def advise_boards(
    painted: ThePainted, rows: Rows, limit: Annotated[int | None, Query(ge=1, le=MAX_CLUES)] = None
) -> BoardsView:
    """For a game on several boards at once. A semicolon ends the rows of one board."""
    if rows.count(";") >= MAX_BOARDS or not painted.spoken.words:
        raise IllegalError(f"a game of words may have up to {MAX_BOARDS} boards, and any other one")
    return await think(partial(_advised, painted, rows.split(";"), limit))


def _advised(painted: Painted, rows: list[str], limit: int | None) -> BoardsView:
    games = [*map(painted.clues, rows)]
    limit = limit or word_limit(painted.whole, max(map(len, games)), len(games))
    _, guess, text = advise(painted.spoken, games, limit)
    boards = [_assessed(painted, own) for own in rows]
    return BoardsView.of(text, boards=boards, guess=str(guess) if guess else None)


@router.post("/notes")
async def fill_notes(painted: ThePainted, rows: Rows) -> NotesView:
    """The notes grid, filled by deduction."""
    return await think(partial(_noted, painted, rows))


def _noted(painted: Painted, rows: str) -> NotesView:
    return view_of(NotesView, notes(painted.spoken, painted.clues(rows)), painted.written)


@router.get("/review")
async def review_rows(
    painted: ThePainted,
    rows: Rows,
    limit: Annotated[int | None, Query(ge=1, le=MAX_CLUES)] = None,
    strict: bool = False,
    hard: bool = False,
) -> ReviewView:
    """The rows against best play, within the guess `limit` if there is one."""
    terms = painted.terms(limit, rows.count(","), strict, hard)
    return await think(partial(_reviewed, painted, rows, terms))


def _reviewed(painted: Painted, rows: str, terms: Terms) -> ReviewView:
    (written, spoken, _), clues = painted, painted.clues(rows)
    if not clues:
        raise IllegalError("there is no guess to review")
    review = review_game(spoken, clues, terms=terms)
    view = review_view(review, written)
    for row in view.rows if len(clues) > _LONG_GAME else ():
        del row.ignored[_IGNORED:]
    return view


def _reread(way: Rereading | OtherRule, board: Board) -> RereadingView:
    clues = [ClueView.of(clue, board) for clue in way.clues]
    shape = board.rule.shape.name if isinstance(way, OtherRule) else None
    return view_of(RereadingView, way, board, clues=clues, shape=shape)
