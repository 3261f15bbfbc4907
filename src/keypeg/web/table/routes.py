"""The routes of a table, which the API calls a room. They hold no rule: the referee does."""

import io
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from keypeg.game import coaching
from keypeg.game.errors import OutOfTurnError
from keypeg.game.sentences import narration, verdicts
from keypeg.game.table import handover, standings
from keypeg.game.table.sight import sees_all_guesses
from keypeg.game.table.table import Table
from keypeg.web.hosting.site import invitation
from keypeg.web.models.coaching import HintView, HintWanted, NotesView, ReviewView, review_view
from keypeg.web.models.views import named_board, page_board, view_of
from keypeg.web.table import live
from keypeg.web.table.encoding import Wanted, table_json
from keypeg.web.table.guest import Guest, TheGuest
from keypeg.web.table.models import NewSeat, NewTable, Reseating, SeatMove, TableView
from keypeg.web.workers.thinking import think

router = APIRouter(prefix="/api", tags=["table"])

Round = Annotated[int | None, Query(ge=1, le=2**31)]


class RoomKey(BaseModel):
    key: str


class RoomSummary(RoomKey):
    """A room is `waiting` if others there wait for you."""

    title: str
    status: str
    over: bool
    waiting: bool


class SeatLink(BaseModel):
    """`qr` is the link as an image in a data URL, and `note` is as for a room."""

    link: str
    qr: str
    note: str | None


@router.post("/rooms/{key}/moves", response_model=TableView)
async def play_move(key: str, move: SeatMove, guest: TheGuest) -> Response:
    """Play a move, once however often it is sent."""
    return await _shown(guest, await guest.play(key, move.seat, move.round, move), move.seat)


@router.post("/rooms", status_code=201, response_model=TableView)
async def open_room(new: NewTable, guest: TheGuest) -> Response:
    """Open a room, and take its seat 0. The daily code, or the id of a game that is under way,
    returns the room that it was started in."""
    return await _shown(guest, await guest.open(new), status=201)


@router.get("/rooms")
def list_rooms(guest: TheGuest) -> list[RoomSummary]:
    """Your games between people: those that wait for you, the other unfinished ones, the rest."""
    summaries = []
    for table in guest.referee.rooms():
        seat = guest.seated(table)
        waiting = narration.awaiting(table, guest.referee.seats_at(table))
        ended = table.over and verdicts.in_one_line(verdicts.verdict(table, seat))
        status = waiting or ended or narration.status(table, seat)
        title = narration.title(table.setup)
        summaries.append(
            RoomSummary(
                key=table.key, title=title, status=status, over=table.over, waiting=bool(waiting)
            )
        )
    return sorted(summaries, key=lambda room: not room.waiting)


@router.get("/codes/{code}")
def find_room(code: str, guest: TheGuest) -> RoomKey:
    """The room that has this short code."""
    return RoomKey(key=guest.referee.store.key_of(code))


@router.get("/rooms/{key}", response_model=TableView)
async def get_room(key: str, guest: TheGuest, seat: Wanted = None, round: Round = None) -> Response:
    return await _shown(guest, await guest.table(key, round), seat)


@router.post("/rooms/{key}/seats", response_model=TableView)
async def join_room(key: str, new: NewSeat, guest: TheGuest) -> Response:
    """Take a seat. Asking again gives you the same one."""
    return await _shown(guest, await guest.change(lambda: guest.referee.join(key, new.name)))


@router.post("/rooms/{key}/seating", response_model=TableView)
async def reseat(key: str, change: Reseating, guest: TheGuest, seat: Wanted = None) -> Response:
    """Change who sits where, once however often it is sent. The reply is for `seat`."""
    table = await guest.change(lambda: guest.referee.reseat(key, change.apply))
    return await _shown(guest, table, seat if seat in guest.referee.seats_at(table) else None)


@router.post("/rooms/{key}/link")
async def get_seat_link(key: str, guest: TheGuest) -> SeatLink:
    """The private link that moves your seat to another browser, once. Its token is in the fragment,
    which a browser sends to no server."""
    import segno

    def with_token(now: Table, player: str) -> Table:
        return handover.with_token(now, guest.seated(now))

    table = await guest.change(lambda: guest.referee.reseat(key, with_token))
    token = table.seats[guest.seated(table)].token
    link, note = invitation(guest.request, f"/people#{key}/seat/{token}")
    image = segno.make_qr(link).svg_data_uri(light="white", omitsize=True)
    return SeatLink(link=link, qr=image, note=note)


@router.get("/rooms/{key}/events", response_class=StreamingResponse)
async def follow_room(key: str, guest: TheGuest, seat: Wanted = None) -> Response:
    """The room's changes, as server-sent events."""
    table = await guest.table(key)
    stream = live.events(table, await guest.viewer(table, seat), partial(guest.table, key))
    return StreamingResponse(stream, media_type="text/event-stream")


@router.post("/rooms/{key}/hint")
async def get_hint(key: str, wanted: HintWanted, guest: TheGuest) -> HintView:
    """One step of a hint for your next guess, if hints are allowed. Your seat is marked."""
    table = await guest.table(key)
    seat, names = guest.seated(table), named_board(table.board)
    given = await think(coaching.hint(table, seat, wanted.kind, wanted.draft, wanted.skip, names))
    await guest.change(lambda: guest.referee.mark_hinted(table, seat))
    return view_of(HintView, given, page_board(table.board))


@router.post("/rooms/{key}/notes")
async def get_notes(key: str, guest: TheGuest) -> NotesView:
    """The notes grid, filled by deduction. After the first row, that counts as a hint."""
    table = await guest.table(key)
    seat = guest.seated(table)
    deduced = await think(coaching.notes(table, seat))
    if table.seats[seat].clues:
        await guest.change(lambda: guest.referee.mark_hinted(table, seat))
    return view_of(NotesView, deduced, table.board)


@router.get("/rooms/{key}/review")
async def get_review(key: str, seat: int, guest: TheGuest, round: Round = None) -> ReviewView:
    """A seat's guesses against best play, once that seat is done and you may see its colours."""
    table = await guest.table(key, round)
    if not 0 <= seat < len(table.seats) or not sees_all_guesses(table, guest.seated(table)):
        guest.referee.check_seat(table, seat)
    review = await think(coaching.review(table, seat, named_board(table.board)))
    return review_view(review, page_board(table.board))


@router.get("/rooms/{key}/results.csv", response_class=Response)
async def get_results(key: str, guest: TheGuest, round: Round = None) -> Response:
    """The ranking with everyone's guesses, of one `round` or of all those that you may see."""
    now = await guest.table(key)
    seat, numbers = guest.seated(now), [round] if round else range(1, now.round + 1)
    rounds = [await guest.table(key, number) for number in numbers]
    if not (rounds := [table for table in rounds if sees_all_guesses(table, seat)]):
        raise OutOfTurnError("the results come once the game is over")
    name = f"keypeg-{now.setup.mode}-{rounds[0].started[:10]}{f'-{round}' if round else ''}.csv"
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    sheet = await run_in_threadpool(standings.results_csv, rounds)
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    return Response(sheet.encode("utf-8-sig"), 200, headers, "text/csv")


@router.get("/rooms/{key}/qr.svg", response_class=Response)
def get_qr_code(key: str, guest: TheGuest) -> Response:
    """The room's link as a QR code."""
    import segno

    link, image = guest.invitation(guest.referee.table(key)), io.BytesIO()
    segno.make_qr(link.url).save(image, kind="svg", light="white", omitsize=True)
    return Response(image.getvalue(), media_type="image/svg+xml")


async def _shown(guest: Guest, table: Table, seat: Wanted = None, status: int = 200) -> Response:
    body = table_json(table, await guest.viewer(table, seat))
    return Response(body, status, media_type="application/json")
