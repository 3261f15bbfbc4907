"""Whoever sent a request: the seats that they hold, what they do there, and what they are shown."""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from keypeg.game import moves
from keypeg.game.bots.levels import longest_game
from keypeg.game.errors import NotYourSeatError
from keypeg.game.referee import Referee, is_played
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import AI, LOCAL_PLAYER, Kind, Move
from keypeg.game.table.table import Table
from keypeg.web.hosting.rates import creating
from keypeg.web.hosting.site import Invitation, invitation
from keypeg.web.models.views import named_board, page_board
from keypeg.web.table import live
from keypeg.web.table.encoding import Viewer
from keypeg.web.table.models import NewMove, NewTable
from keypeg.web.table.saving import in_turn
from keypeg.web.workers.remembered import Remembered
from keypeg.web.workers.thinking import think

SEAT_COOKIE = "keypeg_seat"

_longest_game = Remembered(longest_game, 64, lane="moves")


class Guest:
    """On a private server every browser is the one local player, so there `token`, from a cookie,
    tells them apart between people."""

    def __init__(self, request: Request) -> None:
        self.request = request
        player, self.token = request.state.player, None
        if player == LOCAL_PLAYER:
            token = request.cookies.get(SEAT_COOKIE, "")
            self.token = token if re.fullmatch("[0-9a-f]{32}", token) else secrets.token_hex(16)
        browser = self.token and f"{LOCAL_PLAYER} {self.token}"
        self.referee = Referee(request.app.state.store, player, browser)

    def seat(self, table: Table, wanted: int | None = None) -> int | None:
        """The seat asked for, or the guest's last. At one device, the one whose move is due."""
        if wanted is not None and not table.setup.together:
            self.referee.check_seat(table, wanted)
            return wanted
        own = self.referee.seats_at(table)
        if own and table.setup.together:
            return next(filter(table.due, own), table.breakers[0].number)
        return max(own, default=None)

    def seated(self, table: Table) -> int:
        seat = self.seat(table)
        if seat is None:
            raise NotYourSeatError("you have no seat in this room")
        return seat

    def invitation(self, table: Table) -> Invitation:
        return invitation(self.request, f"/people#{table.key}")

    async def viewer(self, table: Table, seat: int | None = None) -> Viewer:
        link = self.invitation(table) if table.setup.between_people else None
        longest = await longest_for(table.setup)
        return Viewer(self.seat(table, seat), self.referee.seats_at, link, longest)

    async def table(self, key: str, round: int | None = None) -> Table:
        return await in_turn(lambda: self.referee.table(key, round))

    async def open(self, new: NewTable) -> Table:
        setup = await run_in_threadpool(new.setup, self.referee)
        await longest_for(setup)  # If this runs out of time, no game is left behind.
        with creating(self.request, "room" if setup.between_people else "game"):
            return await self.change(lambda: self.referee.open(setup, new.names))

    async def play(self, key: str, seat: int, round: int, new: NewMove) -> Table:
        """`round` and `new.step` are as the guest last saw them."""

        def seen() -> Table:
            table = self.referee.table(key)
            self.referee.check_seat(table, seat)
            return table if round == table.round else replace(table, round=round)

        def played(kind: Kind) -> Table:
            table = seen()
            # A wrong score is explained in the names of the colours.
            table = table.on((named_board if kind == "score" else page_board)(table.board))
            answer = new.answer(table.board) if kind == "score" else None
            move = moves.move_of(table, seat, kind, new.code)
            return self.referee.play(table, new.step, move, answer)

        if new.kind != "ai-guess":
            return await self.change(partial(played, new.kind))
        table = await in_turn(seen)
        if table.has_bot and is_played(table, round, new.step, Move(AI, "guess")):
            return table
        move = moves.bots_move(await think(moves.bots_thinking(table), "moves"))
        return await self.change(partial(self.referee.play, table, new.step, move))

    async def change(self, work: Callable[[], Table]) -> Table:
        """Do the work, and tell the table's listeners."""
        table = await in_turn(work)
        live.publish(table)
        return table


async def longest_for(setup: Setup) -> int | None:
    """`longest_game` where a sentence tells it. Finding it may mean playing every game."""
    return await _longest_game(setup.level, setup.board) if setup.mode == "ai-guesses" else None


async def _guest(request: Request) -> Guest:
    return Guest(request)


TheGuest = Annotated[Guest, Depends(_guest)]
