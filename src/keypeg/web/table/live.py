"""A table's changes as server-sent events. All of this runs on the event loop.

A table is shown to its listeners at most once each `PAUSE`, so a hundred people who all move cost
each other a few events a second. In a crowd an event holds only the seats that have changed, and is
encoded once for everyone.
"""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable

from keypeg.game.table.joining import closed_because
from keypeg.game.table.sight import sees_all_guesses
from keypeg.game.table.table import Table
from keypeg.web.table.encoding import Viewer, phase, standing_json, table_json

PAUSE = 0.25
PING = 15

_channels: dict[str, "_Channel"] = {}


class _Channel:
    """`stirred` is set when `shown` has changed, and each `PING` seconds in any case."""

    def __init__(self, table: Table) -> None:
        self.listeners = 0
        self.latest = self.shown = table
        self.stirred = asyncio.Event()
        self._resting = False
        self._events: dict[tuple[int, bool], bytes] = {}
        self._ping()

    def offer(self, table: Table) -> None:
        if table.revision > self.latest.revision:
            self.latest = table
            if not self._resting:
                self._show()

    def changes_since(self, before: Table, colors: bool) -> bytes:
        if (before.revision, colors) not in self._events:
            seats = [seat for seat in self.shown.seats if _changed(before, self.shown, seat.number)]
            event = _event("seats", standing_json(self.shown, seats, colors))
            self._events[before.revision, colors] = event
        return self._events[before.revision, colors]

    def close(self) -> None:
        self._timer.cancel()

    def _show(self) -> None:
        self._resting = self.latest is not self.shown
        if self._resting:
            self.shown, self._events = self.latest, {}
            self._stir()
            asyncio.get_running_loop().call_later(PAUSE, self._show)

    def _ping(self) -> None:
        self._stir()
        self._timer = asyncio.get_running_loop().call_later(PING, self._ping)

    def _stir(self) -> None:
        self.stirred.set()
        self.stirred = asyncio.Event()


def publish(table: Table) -> None:
    if channel := _channels.get(table.key):
        channel.offer(table)


async def events(
    table: Table, viewer: Viewer, reload: Callable[[], Awaitable[Table]]
) -> AsyncIterator[bytes]:
    """The whole view first, so that a listener who comes back has missed nothing."""
    channel = _channels[table.key] = _channels.get(table.key) or _Channel(table)
    channel.listeners += 1
    try:
        # A move made before the channel was there has been published to nobody.
        table = await reload()
        channel.offer(table)
        yield b"retry: 1000\n" + _event("room", table_json(table, viewer))
        while True:
            if channel.shown.revision <= table.revision:
                await channel.stirred.wait()
            if channel.shown.revision <= table.revision:
                yield _event("ping", "{}")
                continue
            before, table = table, channel.shown
            seat = viewer.seat(table)
            if table.has_bot and seat is None:
                return
            if not table.setup.has_crowd or _head(before, viewer) != _head(table, viewer):
                yield _event("room", table_json(table, viewer))
                continue
            news = channel.changes_since(before, sees_all_guesses(table, seat))
            if seat is not None and _changed(before, table, seat):
                own = viewer.own(table, seat).model_dump_json()
                news += _event("you", f'{{"revision":{table.revision},"you":{own}}}')
            yield news
    finally:
        channel.listeners -= 1
        if not channel.listeners:
            _channels.pop(table.key).close()


def _head(table: Table, viewer: Viewer) -> tuple[object, ...]:
    """What can change in a crowd's view apart from its seats."""
    own = viewer.seats(table) or viewer.asking(table)
    return table.round, phase(table), table.locked, closed_because(table), own


def _changed(before: Table, after: Table, seat: int) -> bool:
    return seat >= len(before.seats) or before.seats[seat] is not after.seats[seat]


def _event(name: str, data: str) -> bytes:
    return f"event: {name}\ndata: {data}\n\n".encode()
