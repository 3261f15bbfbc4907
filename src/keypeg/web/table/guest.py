"""Whoever sent a request: the seats that they hold, what they do there, and what they are shown."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import Depends, Request
from fastapi.concurrency import run_in_threadpool

from keypeg.game import moves
from keypeg.game.bots.levels import longest_in
from keypeg.game.errors import NotYourSeatError
from keypeg.game.referee import Referee, is_played
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import AI, Move
from keypeg.game.table.table import Table
from keypeg.strategy.analyser import Choice
from keypeg.web.hosting.rates import creating
from keypeg.web.hosting.site import Invitation, invitation
from keypeg.web.models.views import named_board, page_board
from keypeg.web.table import live
from keypeg.web.table.encoding import Viewer, Wanted
from keypeg.web.table.models import NewMove, NewTable
from keypeg.web.table.saving import in_turn
from keypeg.web.workers.remembered import Remembered
from keypeg.web.workers.thinking import think

_longest_game = Remembered(longest_in, 64, lane="moves")


class Guest:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.referee = Referee(request.app.state.store, request.state.player, request.state.browser)

    def seated(self, table: Table) -> int:
        seat = self.referee.seat_at(table)
        if seat is None:
            raise NotYourSeatError("you have no seat in this room")
        return seat

    def invitation(self, table: Table) -> Invitation:
        return invitation(self.request, "/" if table.has_bot else f"/people#{table.key}")

    async def viewer(self, table: Table, seat: Wanted = None) -> Viewer:
        if isinstance(seat, int):
            self.referee.check_seat(table, seat)
        return Viewer(self.referee, seat, self.invitation(table), await longest_for(table.setup))

    async def table(self, key: str, round: int | None = None) -> Table:
        return await in_turn(lambda: self.referee.table(key, round))

    async def open(self, new: NewTable) -> Table:
        setup = await run_in_threadpool(new.setup, self.referee)
        await longest_for(setup)  # If this runs out of time, no game is left behind.
        with creating(self.request, "room" if setup.between_people else "game"):
            return await self.change(lambda: self.referee.open(setup, new.names, new.request_id))

    async def play(self, key: str, seat: int, round: int, new: NewMove) -> Table:
        """`round` and `new.step` are as the guest last saw them."""

        def played(thought: Choice | None = None) -> Table | Callable[[], Choice]:
            """The table after the move, or the bot's slow work that has to come first."""
            table, kind = self.referee.table(key), new.kind
            self.referee.check_seat(table, seat)
            table = table if round == table.round else replace(table, round=round)
            if kind == "ai-guess":
                if thought:
                    return self.referee.play(table, new.step, moves.bots_move(thought))
                repeated = table.has_bot and is_played(table, round, new.step, Move(AI, "guess"))
                return table if repeated else moves.bots_thinking(table)
            # A wrong score is explained in the names of the colours.
            table = table.on((named_board if kind == "score" else page_board)(table.board))
            answer = new.answer(table.board) if kind == "score" else None
            move = moves.move_of(table, seat, kind, new.code)
            work = None if thought else moves.bots_dodging(table, move)
            if work and not is_played(table, round, new.step, move):
                moves.check(table, move)
                return work
            return self.referee.play(table, new.step, move, answer, thought)

        done = await in_turn(played)
        while not isinstance(done, Table):
            done = await in_turn(partial(played, await think(done, "moves")))
        live.publish(done)
        return done

    async def change(self, work: Callable[[], Table]) -> Table:
        """Do the work, and tell the table's listeners."""
        table = await in_turn(work)
        live.publish(table)
        return table


async def longest_for(setup: Setup) -> int | None:
    """`longest_in`, from a worker, since finding it may mean playing every game."""
    return await _longest_game(replace(setup, seed=0)) if setup.mode == "ai-guesses" else None


async def _guest(request: Request) -> Guest:
    return Guest(request)


TheGuest = Annotated[Guest, Depends(_guest)]
