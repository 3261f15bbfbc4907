"""How people come to a table and stay at it: taking a seat, waiting, and the next round."""

import secrets
import time
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime

from keypeg.game import caps
from keypeg.game.errors import OutOfTurnError
from keypeg.game.setup.modes import LEVEL_NAMES
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import AI, HOST, YOU, new_seat
from keypeg.game.table.standings import points_won
from keypeg.game.table.table import Table
from keypeg.rules import IllegalError, MalformedError
from keypeg.rules.english import quoted

# No vowel, so that a code spells no word, and nothing that can be taken for a digit.
_CODE_LETTERS = "BCDFGHJKMNPQRSTVWXZ"
_CODE_LENGTH = 6
_JOINERS = "\u200c\u200d"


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
    return _seated(table, player, name)


def closed_because(table: Table) -> str | None:
    """Why nobody can join, or None if a seat is free."""
    if table.over:
        return "this game is over"
    if not table.setup.has_crowd:
        return "both seats are taken" if len(table.seats) == 2 else None
    if table.setup.mode == "challenge" and not table.begun:
        return "the code has not been chosen yet"
    full = len(table.breakers) >= caps.MAX_RACERS
    return f"this room is full: it holds {caps.MAX_RACERS} players" if full else None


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
    seats = tuple(
        new_seat(setup, seat.number, seat.player, seat.name, seat.points + won[seat.number])
        for seat in table.seats
    )
    return replace(table, setup=setup, seats=seats, moves=(), started=_now(), round=table.round + 1)


def _seated(table: Table, player: str, typed: str) -> Table:
    name = _checked_name(typed)
    # A race's host appears in no ranking, and may race under the same name.
    rivals = table.breakers if table.setup.mode == "race" else table.seats
    if any(seat.name.casefold() == name.casefold() for seat in rivals):
        raise IllegalError(f"someone here is already called {quoted(name)}: choose another name")
    seat = new_seat(table.setup, len(table.seats), player, name)
    return replace(table, seats=(*table.seats, seat))


def _checked_name(typed: str) -> str:
    """Without the characters that would steer a terminal or turn a line round."""
    text = " ".join(unicodedata.normalize("NFC", typed).split())
    hidden = ("Cc", "Cf", "Cs")
    name = "".join(c for c in text if c in _JOINERS or unicodedata.category(c) not in hidden)
    if not name.strip(f" {_JOINERS}"):
        raise MalformedError("give a name, so that the others know who you are")
    if len(name) > caps.MAX_NAME:
        raise MalformedError(f"a name can have at most {caps.MAX_NAME} characters")
    return name.strip()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
