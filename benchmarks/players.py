"""Many people at once on a public server: errors, lost moves, move times and memory.

python benchmarks/players.py --players 500 --seconds 120 --heavy 4

Three fifths of the players race in rooms of up to 100, each room behind one address, and the rest
duel in pairs. Each follows its room's live stream and moves every 2 to 6 s, round after round.
Meanwhile the heavy clients send one heavy request after another, and a visitor sends small ones.
A move is "seen" when the last of the others in its room has it. At the end the server is killed in
mid-play, and every confirmed move is looked up in the database. Everything stays on loopback. The
exit status is 1 if a target is missed.
"""

import argparse
import asyncio
import json
import random
import re
import sys
import tempfile
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Coroutine, Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

from heavy_requests import (
    SMALL_HINT,
    Heavy,
    heavy_requests,
    random_code,
    small_requests,
    warming_requests,
)
from serving import Browser, RefusedError, Server, percentile, print_times, served

from keypeg import Board
from keypeg.game.caps import MAX_RACERS
from keypeg.game.storage.store import Store

CONFIRMED_WITHIN, SEEN_WITHIN, HINT_WITHIN, MEGABYTES = 0.1, 0.5, 2, 900
BOARD = Board(4, 6)
# The last moves before the kill may not have had time to be seen.
_SETTLING = 5
_REVISION = re.compile(rb'"revision":(\d+)')


class Played(NamedTuple):
    player: "Player"
    move: dict[str, Any]
    revision: int
    sent: float
    confirmed: float


class Player:
    def __init__(self, browser: Browser, room: "Room") -> None:
        self.browser, self.room = browser, room
        self.view: dict[str, Any] = {"revision": -1}
        self.heard: list[tuple[int, float]] = []
        self.changed = asyncio.Event()
        self.rng = random.Random(f"{room.number} {len(room.players)}")
        room.players.append(self)

    def see(self, view: dict[str, Any]) -> None:
        if view["revision"] >= self.view["revision"]:
            self.view = {name: view[name] for name in ("revision", "round", "phase", "you")}
            self.changed.set()

    async def listen(self) -> None:
        async for event in self.browser.follow(f"{self.room.path}/events"):
            if revision := _REVISION.search(event):
                self.heard.append((int(revision[1]), perf_counter()))
            if b"event: room" in event[:40]:
                self.see(_without_seats(event.partition(b"data: ")[2]))

    async def play(self) -> None:
        while True:
            await asyncio.sleep(self.rng.uniform(2, 6))
            while not (kind := self._due()):
                self.changed.clear()
                await self.changed.wait()
            await self.move(kind)

    async def move(self, kind: str) -> None:
        you = self.view["you"]
        move = {"seat": you["seat"], "round": self.view["round"], "step": you["step"], "kind": kind}
        tried = {clue["guess"] for clue in you["clues"]}
        while (code := random_code(BOARD, self.rng)) in tried:
            pass
        sent = perf_counter()
        self.room.moving += 1
        try:
            reply = await self.browser.fetch(f"{self.room.path}/moves", move | {"code": code})
        finally:
            self.room.moving -= 1
        view = _without_seats(reply)
        self.room.played.append(Played(self, move, view["revision"], sent, perf_counter()))
        self.see(view)

    def _due(self) -> str | None:
        if self.view["round"] < self.room.round:
            return None
        you = self.view["you"]
        return "again" if "again" in you["may"] else you["turn"]


class Room:
    def __init__(self, number: int, way: str) -> None:
        self.number, self.way, self.path = number, way, ""
        self.players: list[Player] = []
        self.played: list[Played] = []
        # Racers wait for this round, so that none moves just as the host ends the one before.
        self.round = 1
        self.moving = 0

    async def fill(self, server: Server, seats: int) -> None:
        for number in range(seats):
            address = f"2001:db8:{self.number}:{number * (self.way != 'race')}::1"
            player, name = Player(Browser(server, address), self), {"name": f"Player {number}"}
            if self.path:
                player.see(await player.browser.ask(f"{self.path}/seats", name))
            else:
                terms = {"way": self.way, "board": str(BOARD)}
                view = await player.browser.ask("/api/rooms", name | terms)
                self.path = f"/api/rooms/{view['key']}"
                player.see(view)

    def tasks(self) -> Iterator[Coroutine[Any, Any, None]]:
        for number, player in enumerate(self.players):
            yield self._host() if self.way == "race" and number == 0 else player.play()

    async def _host(self) -> None:
        """Start the next race once a fifth have finished, so that few stand idle."""
        host, *racers = self.players
        while True:
            await host.move("start")
            await asyncio.sleep(2)
            while 5 * sum(racer.view["you"]["turn"] is None for racer in racers) < len(racers):
                await asyncio.sleep(0.5)
            self.round += 1
            while self.moving:
                await asyncio.sleep(0.01)
            host.see(await host.browser.ask(self.path))
            for kind in ["end"] * (host.view["phase"] != "over") + ["again"]:
                await host.move(kind)

    def seen_after(self, played: Played, end: float) -> float:
        others = [player.heard for player in self.players if player is not played.player]
        places = ((heard, bisect_left(heard, (played.revision, 0))) for heard in others)
        return max(heard[at][1] if at < len(heard) else end for heard, at in places) - played.sent


class Run:
    def __init__(self, server: Server, players: int) -> None:
        self.server = server
        racers = players - players // 5 * 2
        self._sizes = [
            *(("race", 1 + min(left, MAX_RACERS)) for left in range(racers, 0, -MAX_RACERS)),
            *[("friend-duel", 2)] * (players // 5),
        ]
        self.rooms = [Room(number, way) for number, (way, _) in enumerate(self._sizes)]
        self.others: dict[str, list[float]] = defaultdict(list)
        self.errors: Counter[str] = Counter()
        self.megabytes = self.cpu_seconds = self.end = 0.0

    async def go(self, seconds: float, heavy: int) -> None:
        for request in warming_requests(random.Random(0)):
            await self._send(Browser(self.server), request)
        while self.server.is_compiling():
            await asyncio.sleep(0.5)
        self.others.clear()
        for room, (_, seats) in zip(self.rooms, self._sizes, strict=True):
            await room.fill(self.server, seats)
        # Made beforehand, since making them would delay this process's clocks.
        burdens = [self._burden(number, _heavy_turns(number, seconds)) for number in range(heavy)]
        players = [player for room in self.rooms for player in room.players]
        tasks = [asyncio.create_task(player.listen()) for player in players]
        while not all(player.heard for player in players) and not any(t.done() for t in tasks):
            await asyncio.sleep(0.1)
        work = [*(task for room in self.rooms for task in room.tasks()), *burdens]
        tasks += map(asyncio.create_task, [*work, self._visit()] if heavy else work)
        start, cpu = perf_counter(), self.server.cpu_seconds()
        while perf_counter() < start + seconds:
            self.megabytes = max(self.megabytes, self.server.megabytes())
            await asyncio.sleep(0.5)
        self.cpu_seconds = self.server.cpu_seconds() - cpu
        self.errors.update(repr(task.exception()) for task in tasks if task.done())
        self.server.process.kill()
        self.end = perf_counter()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _burden(self, number: int, requests: list[Heavy]) -> None:
        browser = Browser(self.server, f"198.51.100.{number}")
        for request in cycle(requests):
            await self._send(browser, request)

    async def _visit(self) -> None:
        browser, rng = Browser(self.server, "203.0.113.1"), random.Random(0)
        while True:
            for request in small_requests(rng):
                await asyncio.sleep(2)
                await self._send(browser, request)

    async def _send(self, browser: Browser, request: Heavy) -> None:
        name, start, reply = request.name, perf_counter(), None
        try:
            reply = await browser.fetch(request.path, request.body)
        except RefusedError as error:
            # Running out of its budget is the right end for a heavy request, and for no other.
            if error.status != 503 or name.startswith("small"):
                self.errors[f"{name}: {error}"] += 1
            name += ", stopped"
        self.others[name].append(perf_counter() - start)
        if reply and request.then:
            await self._send(browser, request.then(json.loads(reply)))


def _without_seats(view: bytes) -> Any:
    """A room but for its last field. Real players would each parse that on their own device."""
    return json.loads(view[: view.index(b',"seats":[')] + b"}")


def _heavy_turns(client: int, seconds: float) -> list[Heavy]:
    """More than it will have time for. Each client starts with a different kind."""
    rng = random.Random(client)
    requests = [request for _ in range(2 + int(seconds) // 60) for request in heavy_requests(rng)]
    return requests[3 * client % len(requests) :]


def lost_moves(folder: Path, rooms: list[Room]) -> int:
    lost = 0
    with closing(Store(folder)) as store:
        for room in rooms:
            for _, move, *_ in room.played:
                seat = store.load(room.path.rpartition("/")[2], move["round"]).seats[move["seat"]]
                lost += [saved.kind for saved in seat.moves][move["step"] :][:1] != [move["kind"]]
    return lost


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--heavy", type=int, default=4)
    arguments = parser.parse_args()
    if arguments.seconds < 3 * _SETTLING or arguments.players < 1:
        parser.error(f"it needs a player, and at least {3 * _SETTLING} seconds")
    with tempfile.TemporaryDirectory() as name:
        with served(Path(name), "--public-url", "http://localhost") as server:
            run = Run(server, arguments.players)
            asyncio.run(run.go(arguments.seconds, arguments.heavy))
        lost = lost_moves(Path(name), run.rooms)

    moves = [(room, played) for room in run.rooms for played in room.played]
    confirmed = [played.confirmed - played.sent for _, played in moves]
    seen = [room.seen_after(p, run.end) for room, p in moves if p.sent < run.end - _SETTLING]
    print_times("Moves", {"confirmed": confirmed, "seen by all the others": seen})
    if run.others:
        print_times("Other requests", dict(sorted(run.others.items())))
    for error, times in run.errors.items():
        print(f"{times} times: {error}", file=sys.stderr)
    print(
        f"{len(moves) / arguments.seconds:.0f} moves a second, {run.errors.total()} errors, "
        f"{lost} lost moves. The server used {run.cpu_seconds / arguments.seconds:.2f} cores "
        f"and at most {run.megabytes:.0f} MB."
    )
    slow = percentile(confirmed, 95) > CONFIRMED_WITHIN or percentile(seen, 95) > SEEN_WITHIN
    slow |= max(run.others.get(SMALL_HINT, [0])) > HINT_WITHIN
    return int(bool(run.errors or lost or slow or run.megabytes >= MEGABYTES))


if __name__ == "__main__":
    sys.exit(main())
