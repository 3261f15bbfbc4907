"""A `TableView` as JSON, put together from pieces so that a seat is encoded only when it changes.

Encoding a hundred seats for each move and each listener would take most of a server's time. These
functions keep their pieces without a lock, so they are called on the event loop alone.
"""

import weakref
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal, NamedTuple

from keypeg.game.referee import Referee
from keypeg.game.setup.setup import Setup
from keypeg.game.table import standings
from keypeg.game.table.joining import closed_because, patience_left
from keypeg.game.table.seats import Seat
from keypeg.game.table.sight import sees_all_guesses
from keypeg.game.table.table import Table
from keypeg.web.hosting.site import Invitation
from keypeg.web.table.models import OwnView, Phase, Result, SeatView, TableHead, terms_view

# A seat, or "none" to look on without one. With None it is whichever the viewer has.
Wanted = int | Literal["none"] | None


class Viewer(NamedTuple):
    """Whose view it is. `link` is the room's invitation, or against the AI the address of the
    page, and `longest` is as for `narration.challenge`."""

    referee: Referee
    wanted: Wanted = None
    link: Invitation | None = None
    longest: int | None = None

    def seats(self, table: Table) -> list[int]:
        return [] if self.wanted == "none" else self.referee.seats_at(table)

    def seat(self, table: Table) -> int | None:
        """A seat can be gained or lost at any time, so each view asks again."""
        if self.wanted is None or (table.setup.together and self.wanted != "none"):
            return self.referee.seat_at(table)
        return next((seat for seat in self.seats(table) if seat == self.wanted), None)

    def asking(self, table: Table) -> int | None:
        holder = self.referee.holder(table.setup)
        return next((seat.asking for seat in table.seats if seat.asker == holder), None)

    def own(self, table: Table, seat: int) -> OwnView:
        page = self.link.url if self.link and not self.link.note else None
        return OwnView.of(table, seat, self.longest, page)


@dataclass
class _Pieces:
    """A seat is held weakly, since it would keep its whole word list in memory."""

    seats: dict[int, tuple[weakref.ref[Seat], str]] = field(default_factory=dict)
    finders: list[int] = field(default_factory=list)
    ranking: str = "[]"


def phase(table: Table) -> Phase:
    return "over" if table.over else "playing" if table.begun else "waiting"


def table_json(table: Table, viewer: Viewer) -> str:
    setup, seat, link = table.setup, viewer.seat(table), None if table.has_bot else viewer.link
    head = {
        **_terms(replace(setup, seed=0, maker=0), viewer.longest),
        "key": table.key,
        "round": table.round,
        "phase": phase(table),
        "sampled": table.has_bot and table.sampled,
        "replay": table.replay,
        "short_code": table.short_code,
        "link": link and link.url,
        "note": link and link.note,
        "closed": closed_because(table),
        "locked": table.locked,
        "asking": viewer.asking(table),
        "result": Result.of(table, None) if seat is None else None,
        "yours": viewer.seats(table),
        "you": None if seat is None else viewer.own(table, seat),
    }
    standing = standing_json(table, table.seats, sees_all_guesses(table, seat))
    return f"{TableHead.model_validate(head).model_dump_json()[:-1]},{standing[1:]}"


def standing_json(table: Table, seats: Iterable[Seat], colors: bool) -> str:
    """A `Standing` that lists these seats."""
    pieces, won = _pieces(table.key, table.round, phase(table), colors), None
    encoded = []
    for seat in seats:
        known = pieces.seats.get(seat.number)
        if known is None or known[0]() is not seat:
            won = standings.points_won(table) if won is None else won
            view = SeatView.of(table, seat, colors, won[seat.number])
            known = weakref.ref(seat), view.model_dump_json()
            pieces.seats[seat.number] = known
        encoded.append(known[1])
    # Within a round, the ranking changes only when someone finds the code or is removed.
    if (finders := [seat.number for seat in table.finders]) != pieces.finders:
        pieces.finders = finders
        pieces.ranking = str([seat.number for seat in standings.ranking(table)])
    return (
        f'{{"revision":{table.revision},"patience":{patience_left(table):.1f},'
        f'"ranking":{pieces.ranking},"seats":[{",".join(encoded)}]}}'
    )


@lru_cache(maxsize=1024)
def _pieces(key: str, round: int, phase: Phase, colors: bool) -> _Pieces:
    """The arguments are all that a seat's view depends on, apart from the seat."""
    return _Pieces()


@lru_cache(maxsize=32)
def _terms(setup: Setup, longest: int | None) -> dict[str, object]:
    return dict(terms_view(setup, longest)) | {
        "way": setup.mode,
        "level": None if setup.between_people else setup.level,
        "day": setup.day,
        "hints": setup.hints,
        "together": setup.together,
    }
