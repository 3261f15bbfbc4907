"""The JSON for hints, the notes grid and a review, at a table and in the Assistant."""

from pydantic import BaseModel, Field

from keypeg.coach.deductions import Notes
from keypeg.coach.rating import Review
from keypeg.coach.steps import Hint, HintKind
from keypeg.rules import MAX_PEGS, Board
from keypeg.web.models.views import PartView, Request, parts_of, written


class HintWanted(Request):
    """`draft` is the row being entered: colour numbers from 0, with null for an empty hole."""

    kind: HintKind
    draft: list[int | None] = Field(default=[], max_length=MAX_PEGS)
    skip: int = Field(default=0, ge=0, le=1000)


class HintView(BaseModel):
    """`more` counts the further deductions that `skip` can reach."""

    text: str
    parts: list[PartView] = []
    rows: list[int]
    guess: str | None
    more: int = 0

    @classmethod
    def of(cls, hint: Hint, board: Board) -> "HintView":
        return cls(
            text=hint.text,
            parts=parts_of(hint.text),
            rows=[*hint.rows],
            guess=written(hint.guess, board),
            more=hint.more,
        )


class NotesView(BaseModel):
    """`possible[hole][colour]` is false where that is proven; if `complete`, true is proven too."""

    possible: list[list[bool]]
    complete: bool

    @classmethod
    def of(cls, notes: Notes) -> "NotesView":
        return cls(possible=[[*hole] for hole in notes.possible], complete=notes.complete)


class RatedRow(BaseModel):
    guess: str
    before: int
    after: int
    counts_estimated: bool
    lost: float
    estimated: bool
    luck: float
    luck_estimated: bool
    better: str | None
    ignored: list[int]
    text: str
    parts: list[PartView] = []


class ReviewView(BaseModel):
    """`weakest` is the row, from 1, that lost the most. A game that was `dodged` has no luck."""

    rows: list[RatedRow]
    weakest: int | None
    dodged: bool
    text: str
    parts: list[PartView] = []

    @classmethod
    def of(cls, review: Review, board: Board) -> "ReviewView":
        rows = [
            {name: getattr(row, name, None) for name in RatedRow.model_fields}
            | {"guess": written(row.guess, board), "better": written(row.better, board)}
            | {"parts": parts_of(row.text)}
            for row in review.rows
        ]
        return cls(
            rows=[*map(RatedRow.model_validate, rows)],
            weakest=review.weakest,
            dodged=review.dodged,
            text=review.text,
            parts=parts_of(review.text),
        )
