"""`/api/games`: a table against the AI, with its two seats called "your" and "ai".

It is the simpler way in for a program. Every reply is made from the table's own view.
"""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends

from keypeg.game.errors import NoSuchGameError
from keypeg.game.setup.modes import Level, Mode
from keypeg.game.table.seats import AI, YOU
from keypeg.game.table.table import Table, Turn
from keypeg.web.models.coaching import HintView, HintWanted, NotesView, ReviewView
from keypeg.web.models.views import ClueView
from keypeg.web.table import routes
from keypeg.web.table.encoding import table_json
from keypeg.web.table.guest import Guest, TheGuest
from keypeg.web.table.models import Deal, NewMove, NewTable, Remark, Result, TableView, TermsView

router = APIRouter(prefix="/api/games", tags=["game"])


class NewGame(Deal):
    mode: Mode = "you-guess"


class GameView(TermsView):
    """All that the player may know. `turn` is the kind of move that comes next."""

    key: str
    mode: Mode
    level: Level
    day: str | None
    step: int
    turn: Turn | None
    your_code: str | None
    your_clues: list[ClueView]
    remarks: list[Remark]
    ai_clues: list[ClueView]
    ai_guess: str | None
    sampled: bool
    hinted: bool
    replay: bool
    result: Result | None


async def _game(key: str, guest: TheGuest) -> Table:
    table = await guest.table(key)
    if not table.has_bot:
        raise NoSuchGameError
    return table


TheGame = Annotated[Table, Depends(_game)]


@router.post("", status_code=201)
async def start_game(new: NewGame, guest: TheGuest) -> GameView:
    """Start a game. The daily code, or the id of a game under way, returns the one started."""
    table = await guest.open(NewTable(way=new.mode, **new.model_dump(exclude={"mode"})))
    return await _shown(guest, table)


@router.get("/{key}")
async def get_game(game: TheGame, guest: TheGuest) -> GameView:
    return await _shown(guest, game)


@router.post("/{key}/moves")
async def play_move(game: TheGame, move: NewMove, guest: TheGuest) -> GameView:
    """Play a move, once however often it is sent."""
    return await _shown(guest, await guest.play(game.key, YOU, game.round, move))


@router.post("/{key}/hint")
async def get_hint(game: TheGame, wanted: HintWanted, guest: TheGuest) -> HintView:
    return await routes.get_hint(game.key, wanted, guest)


@router.post("/{key}/notes")
async def get_notes(game: TheGame, guest: TheGuest) -> NotesView:
    return await routes.get_notes(game.key, guest)


@router.get("/{key}/review")
async def get_review(
    game: TheGame, guest: TheGuest, side: Literal["you", "ai"] | None = None
) -> ReviewView:
    """A finished game against best play: your guesses, or the AI's where it alone guessed."""
    seat = {"you": YOU, "ai": AI, None: game.breakers[0].number}[side]
    return await routes.get_review(game.key, seat, guest)


async def _shown(guest: Guest, table: Table) -> GameView:
    view = TableView.model_validate_json(table_json(table, await guest.viewer(table))).model_dump()
    you, ai = view["you"], view["seats"][AI]
    renamed = {
        "mode": view["way"],
        "your_code": you["code"],
        "your_clues": you["clues"],
        "ai_clues": ai["clues"],
        "ai_guess": ai["pending"],
        "hinted": view["seats"][YOU]["hinted"],
    }
    return GameView.model_validate(view | you | renamed)
