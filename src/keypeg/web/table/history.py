"""The routes for a player's past games against the AI."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, Query

from keypeg.game.setup.modes import Level, Mode
from keypeg.game.storage.history import Selection, Statistics, Summary
from keypeg.web.table.guest import TheGuest

router = APIRouter(prefix="/api", tags=["game"])


async def _selection(
    mode: Mode | None = None,
    level: Level | None = None,
    board: str | None = None,
    daily: bool | None = None,
) -> Selection:
    return Selection(mode, level, board, daily)


Selected = Annotated[Selection, Depends(_selection)]


@router.get("/games")
def list_games(
    guest: TheGuest,
    which: Selected,
    unfinished: bool = False,
    offset: Annotated[int, Query(ge=0)] = 0,
    count: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> list[Summary]:
    """Your games, the one played last first."""
    return guest.referee.history.page(replace(which, unfinished=unfinished), offset, count)


@router.get("/statistics")
def get_statistics(guest: TheGuest, which: Selected) -> Statistics:
    """Figures for your finished games. `board` is written as in the list of games."""
    return guest.referee.history.statistics(which)
