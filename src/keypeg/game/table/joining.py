"""How people come to a table and stay at it: joining, leaving, waiting, and the next round."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from keypeg.game import caps
from keypeg.game.errors import NotYourSeatError, OutOfTurnError
from keypeg.game.setup.modes import LEVEL_NAMES
from keypeg.game.setup.setup import Setup
from keypeg.game.table.names import checked_name
from keypeg.game.table.seats import AI, HOST, YOU, Move, new_seat
from keypeg.game.table.standings import points_won
from keypeg.game.table.table import Table
from keypeg.rules import IllegalError

# No vowel, so that a code spells no word, and nothing that can be taken for a digit.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 6


def new_table(setup: Setup, player: str, names: Sequence[str] = ()) -> Table:
    """A table with `player` in seat 0. Against the AI a bot has seat 1, and nobody needs a name.

    Between people the player takes a seat for each of the `names`: two at one device.
    """
    table = Table(secrets.token_hex(8), setup, (), _now())
    if not setup.between_people:
        bot = new_seat(setup, AI, None, LEVEL_NAMES[setup.level].title)
        return replace(table, seats=(new_seat(setup, YOU, player, ""), bot))
    if setup.mode == "race":
        code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
        table = replace(table, short_code=code)
    for name in names or [""]:
        table = _seated(table, player, name)
    return table


def joined(table: Table, player: str, name: str) -> Table:
    """With `player` in the next seat. Someone who has a seat keeps it, but a host may race too."""
    own = table.seats_of(player)
    if own and not (own == [HOST] and table.setup.mode == "race"):
        return table
    if own and table.seats[HOST].made("hide"):
        raise IllegalError("you chose the code, so you cannot race for it")
    if why := closed_because(table):
        raise OutOfTurnError(why)
    earlier = next((seat for seat in table.seats if seat.gone and seat.player == player), None)
    if earlier is None:
        return _seated(table, player, name)
    # Whoever comes back gets their guesses back too, so leaving is no way to start afresh.
    return table.with_seat(
        earlier.number,
        name=checked_name(table, earlier.number, name),
        joined=earlier.joined if earlier.moves else time.time(),
        gone=False,
        out=earlier.out and table.over,
    )


def closed_because(table: Table) -> str | None:
    """Why nobody can join, or None if a seat is free. After a race, there may be another."""
    if table.over and not (table.setup.mode == "race" and table.begun):
        return "this game is over"
    if not table.setup.has_crowd:
        return "both seats are taken" if len(table.seats) == 2 else None
    if table.locked:
        return "the host has locked this room"
    if table.setup.mode == "challenge" and not table.begun:
        return "the code has not been chosen yet"
    # Each player has one seat, but for the host, who counts only if racing too.
    present = len(table.holders) + len(table.seats_of(table.seats[HOST].player)) - 2
    full = present >= caps.MAX_RACERS or len(table.seats) > caps.MAX_SEATS
    return f"this room is full: it holds {caps.MAX_RACERS} players" if full else None


def locked(table: Table, player: str, lock: bool) -> Table:
    _check_host(table, player)
    return table if table.locked == lock else replace(table, locked=lock)


def renamed(table: Table, player: str, number: int, name: str) -> Table:
    _check_host(table, player)
    return table.with_seat(number, name=checked_name(table, number, name))


def emptied(table: Table, player: str, number: int) -> Table:
    """The seat's own player leaves it, or the host removes them.

    A finished round keeps its results. In one under way, a player who leaves gives up, and one who
    is removed drops out of the ranking.
    """
    seat = table.seats[number]
    removed = seat.player != player
    if removed or not table.setup.has_crowd:
        _check_host(table, player)
    if number == HOST:
        raise IllegalError("the host cannot leave, but can end the game")
    out = seat.out or (not table.over and (removed or not seat.moves))
    if not out and table.due(number):
        table = table.after(Move(number, "resign", at=time.time()))
    return table.with_seat(number, gone=True, out=out, token=None, asker=None, asking=None)


def patience_left(table: Table) -> float:
    """The seconds until those who wait may go on without whoever holds them up."""
    in_lobby = table.setup.mode == "race" and not table.begun
    patience = caps.LOBBY_PATIENCE if in_lobby else caps.PATIENCE
    return max(table.active + patience - time.time(), 0)


def next_round(table: Table) -> Table:
    """The next round, once everyone concerned has asked for it, and until then the same table."""
    asked = [seat for seat in table.seats if seat.made("again")]
    if len(asked) < (1 if table.setup.has_crowd or table.setup.together else 2):
        return table
    setup, won = table.setup.afresh(), points_won(table)
    fresh: dict[str, Any] = {"hinted": False, "readmitted": False}
    seats = tuple(
        replace(new_seat(setup, **s.stored | fresh), points=s.points + won[s.number], out=s.gone)
        for s in table.seats
    )
    return replace(table, setup=setup, seats=seats, moves=(), started=_now(), round=table.round + 1)


def recalled(earlier: Table, now: Table) -> Table:
    """An earlier round, with its seats held and named as they are now."""
    seats = [*earlier.seats]
    seats += [new_seat(earlier.setup, s.number, "", "", out=True) for s in now.seats[len(seats) :]]
    held = zip(seats, now.seats, strict=True)
    seats = [replace(old, player=new.player, name=new.name, gone=new.gone) for old, new in held]
    return replace(earlier, seats=tuple(seats))


def _seated(table: Table, player: str, typed: str) -> Table:
    number = len(table.seats)
    name, out = checked_name(table, number, typed), bool(number) and table.over
    seat = new_seat(table.setup, number, player, name, joined=time.time(), out=out)
    return replace(table, seats=(*table.seats, seat))


def _check_host(table: Table, player: str) -> None:
    if not (table.setup.has_crowd and table.seats[HOST].player == player):
        raise NotYourSeatError("only the host of a race or a challenge can do that")


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
