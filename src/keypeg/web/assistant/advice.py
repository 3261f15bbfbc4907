"""What the coach makes of a position: the possible codes, repairs, hints, notes and review."""

from collections.abc import Iterable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from keypeg.coach.deductions import notes
from keypeg.coach.diagnosis import Diagnosis
from keypeg.coach.position import narrowed
from keypeg.coach.rating import review_game
from keypeg.coach.repairs import diagnose
from keypeg.coach.steps import hint
from keypeg.notation.known import MAX_CLUES
from keypeg.rules import Board, Clue, Code, IllegalError
from keypeg.rules.scoring import RULES
from keypeg.rules.terms import FREE_PLAY, Terms
from keypeg.strategy import names
from keypeg.web.assistant.address import Painted, Rows, ThePainted
from keypeg.web.models.coaching import HintView, HintWanted, NotesView, ReviewView
from keypeg.web.models.views import AnswerView, ClueView, PartView, Text, parts_of, unless
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/{board}/{colors}/{rows}")

_FEW = 50
# Each row of a long game can break nearly every earlier one, so its review names only the first.
_LONG_GAME, _IGNORED = 100, 20


class RepairView(AnswerView):
    """With this answer in `row` (from 1), `remaining` codes fit."""

    row: int
    remaining: int
    estimated: bool


class RereadingView(BaseModel):
    """Another way to read every answer, and the `clues` that it gives."""

    text: str
    parts: list[PartView]
    clues: list[ClueView]
    swapped: bool = unless(False)
    second_is_total: bool = unless(False)
    rule: str | None = unless(None)
    shape: str | None = unless(None)


class PositionView(BaseModel):
    """`codes` are up to 50 of those that remain. If none does, the later fields say why.

    `repairs` are grouped by row, with the likeliest first. `finding_parts` go with `findings`.
    """

    remaining: int
    estimated: bool
    codes: list[str]
    findings: list[str]
    finding_parts: list[list[PartView]] = unless([])
    repairs: list[RepairView]
    rereadings: list[RereadingView]
    other_rules: list[RereadingView] = unless([])
    clash: list[int]


class AdviceWanted(HintWanted):
    """`guesses_left` counts the next guess. With `strict`, only a guess that fits is offered."""

    strategy: Text = "best"
    guesses_left: int | None = Field(default=None, ge=1, le=MAX_CLUES)
    strict: bool = False
    hard: bool = False


@router.get("")
async def assess(painted: ThePainted, rows: Rows) -> PositionView:
    """The codes that remain, or the corrections that would leave some."""
    return await think(partial(_assessed, painted, rows))


def _assessed(painted: Painted, rows: str) -> PositionView:
    (written, spoken), clues = painted, painted.clues(rows)
    possible = narrowed(spoken, clues, None)
    count, estimated = possible.count, possible.estimated
    found = Diagnosis() if count else diagnose(spoken, clues)
    return PositionView(
        remaining=count,
        estimated=estimated,
        codes=[str(Code(written, code.colors)) for code in possible.codes(_FEW)],
        findings=[*found.findings],
        finding_parts=[*map(parts_of, found.findings)],
        repairs=[
            RepairView(
                row=repair.row,
                remaining=repair.remaining,
                estimated=repair.estimated,
                **written.rule.shape.fields(repair.feedback),
            )
            for repair in found.repairs
        ],
        rereadings=[
            RereadingView(
                text=way.text,
                parts=parts_of(way.text),
                clues=_views(way.clues, written),
                swapped=way.swapped,
                second_is_total=way.second_is_total,
            )
            for way in found.rereadings
        ],
        other_rules=[
            RereadingView(
                text=other.text,
                parts=parts_of(other.text),
                clues=_views(other.clues, written.with_rule(other.rule)),
                rule=other.rule,
                shape=RULES[other.rule].shape.name,
            )
            for other in found.other_rules
        ],
        clash=[*found.clash],
    )


@router.post("/hint")
async def assist(painted: ThePainted, rows: Rows, wanted: AdviceWanted) -> HintView:
    """One step of a hint for the next guess."""
    names.check_name(wanted.strategy, names.SOLVER_STRATEGIES)
    return await think(partial(_hinted, painted, rows, wanted))


def _hinted(painted: Painted, rows: str, wanted: AdviceWanted) -> HintView:
    (written, spoken), clues = painted, painted.clues(rows)
    terms = FREE_PLAY.amended(None, wanted.strict, wanted.hard).with_left(
        wanted.guesses_left, len(clues)
    )
    asked = wanted.model_dump(exclude={"strict", "hard", "guesses_left"})
    return HintView.of(hint(board=spoken, clues=clues, terms=terms, **asked), written)


@router.post("/notes")
async def fill_notes(painted: ThePainted, rows: Rows) -> NotesView:
    """The notes grid, filled by deduction."""
    return await think(partial(_noted, painted, rows))


def _noted(painted: Painted, rows: str) -> NotesView:
    return NotesView.of(notes(painted.spoken, painted.clues(rows)))


@router.get("/review")
async def review_rows(
    painted: ThePainted,
    rows: Rows,
    limit: Annotated[int | None, Query(ge=1, le=MAX_CLUES)] = None,
    strict: bool = False,
    hard: bool = False,
) -> ReviewView:
    """The rows against best play, within the guess `limit` if there is one."""
    return await think(partial(_reviewed, painted, rows, FREE_PLAY.amended(limit, strict, hard)))


def _reviewed(painted: Painted, rows: str, terms: Terms) -> ReviewView:
    (written, spoken), clues = painted, painted.clues(rows)
    if not clues:
        raise IllegalError("there is no guess to review")
    review = review_game(spoken, clues, terms=terms)
    view = ReviewView.of(review, written)
    for row in view.rows if len(clues) > _LONG_GAME else ():
        del row.ignored[_IGNORED:]
    return view


def _views(clues: Iterable[Clue], board: Board) -> list[ClueView]:
    return [ClueView.of(clue, board) for clue in clues]
