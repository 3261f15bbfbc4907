"""How a seat goes to another browser. The invitation alone never gives a seat away.

Its player takes the seat's `token` there, in a private link that works once. Or someone who has
lost the seat is `asking` for it, by a number that their screen shows, and the host, the friend or
the seat's own player lets them in. So nobody is ever handed another's token.
"""

import secrets

from keypeg.game.errors import NoSuchGameError, NotYourSeatError, OutOfTurnError
from keypeg.game.table.seats import HOST, Seat
from keypeg.game.table.table import Table
from keypeg.rules import IllegalError


def with_token(table: Table, number: int) -> Table:
    if table.has_bot and table.over:
        raise OutOfTurnError("the game is over")
    return table.with_seat(number, token=table.seats[number].token or secrets.token_hex(16))


def claimed(table: Table, player: str, token: str) -> Table:
    """Someone who has a seat here may be asking again, since the first reply was lost."""
    given = token.encode(errors="replace")
    for seat in table.seats:
        if seat.token and secrets.compare_digest(seat.token.encode(), given):
            return table if seat.player == player else _moved(table, seat, player)
    if table.seats_of(player):
        return table
    raise NoSuchGameError("this link has been used already: get a new one where the seat is now")


def asked(table: Table, player: str, number: int) -> Table:
    """A browser asks for one seat at a time, and the latest to ask for a seat is the one heard."""
    seat = table.seats[number]
    _check_seatless(table, player)
    if seat.gone:
        raise OutOfTurnError("that player is no longer in the room")
    if seat.asker == player:
        return table
    for other in table.seats:
        if other.asker == player:
            table = table.with_seat(other.number, asker=None, asking=None)
    free = {*range(1000, 10_000)} - {other.asking for other in table.seats}
    return table.with_seat(number, asker=player, asking=secrets.choice([*free]))


def answered(table: Table, player: str, number: int, asking: int | None, admit: bool) -> Table:
    """`asking` is the number that was shown, so that nobody who has asked since is let in."""
    seat, own = table.seats[number], table.seats_of(player)
    if not may_admit(table, own, number):
        raise NotYourSeatError("only the host, or the friend, can let someone back in")
    if seat.asker is None or seat.asking != asking:
        return table
    if not admit:
        return table.with_seat(number, asker=None, asking=None)
    table = _moved(table, seat, seat.asker)
    return table if number in own else table.with_seat(number, readmitted=True)


def may_admit(table: Table, own: list[int], number: int) -> bool:
    """Whether the player of the seats `own` decides who gets this seat."""
    return number in own or HOST in own or bool(own and not table.setup.has_crowd)


def _moved(table: Table, seat: Seat, player: str) -> Table:
    """A player's seats stay together: two at one device, a host's two, and one that was left."""
    _check_seatless(table, player)
    for other in table.seats:
        if other.player == seat.player:
            table = table.with_seat(other.number, player=player, token=None)
        if other.player == seat.player or other.asker == player:
            table = table.with_seat(other.number, asker=None, asking=None)
    return table


def _check_seatless(table: Table, player: str) -> None:
    if table.seats_of(player):
        raise IllegalError("this browser already has a seat here")
