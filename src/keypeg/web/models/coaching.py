"""The JSON for hints, the notes grid and a review, at a table and in the Assistant."""

from pydantic import BaseModel, Field

from keypeg.coach.rating import Review
from keypeg.coach.steps import HintKind
from keypeg.rules import MAX_PEGS, Board
from keypeg.web.models.views import Request, Sentence, view_of


class HintWanted(Request):
    """`draft` is the row being entered: colour numbers from 0, with null for an empty hole."""

    kind: HintKind
    draft: list[int | None] = Field(default=[], max_length=MAX_PEGS)
    skip: int = Field(default=0, ge=0, le=1000)


class HintView(Sentence):
    """`more` counts the further deductions that `skip` can reach."""

    rows: list[int]
    guess: str | None
    more: int = 0


class NotesView(BaseModel):
    """`possible[hole][colour]` is false where that is proven; if `complete`, true is proven too."""

    possible: list[list[bool]]
    complete: bool


class RatedRow(Sentence):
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


class ReviewView(Sentence):
    """`weakest` is the row, from 1, that lost the most. A game that was `dodged` has no luck."""

    rows: list[RatedRow]
    weakest: int | None
    dodged: bool


def review_view(review: Review, board: Board) -> ReviewView:
    rows = [view_of(RatedRow, row, board) for row in review.rows]
    return view_of(ReviewView, review, board, rows=rows)
