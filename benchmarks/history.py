"""A long history: its first page, its statistics, and the moves that are played meanwhile.

python benchmarks/history.py --games 5000 50000

The games are the local player's: one of each mode and level on two boards, played through the
referee and then copied. The exit status is 1 if the first page takes over twice as long in the
longest history as in the shortest, or if 95% of the moves are not confirmed within 100 ms.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
from collections import defaultdict
from contextlib import closing
from itertools import product
from pathlib import Path
from time import perf_counter
from typing import Any

from serving import Browser, Server, percentile, print_times, served

from keypeg import Board
from keypeg.game.moves import move_of
from keypeg.game.referee import Referee
from keypeg.game.setup.modes import LEVELS, MODES
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.store import Store
from keypeg.rules import Terms

FIRST_PAGE, MOVE = "/api/games?count=1", "a move, while the history is read"
READS = (FIRST_PAGE, "/api/games?unfinished=true", "/api/games?offset=4000", "/api/statistics")
_REPEATS = 15


def fill(folder: Path, games: int) -> None:
    with closing(Store(folder)) as store:
        referee = Referee(store)
        for mode, level, board in product(MODES, LEVELS[:-1], (Board(4, 6), Board(5, 8))):
            game = referee.open(Setup.new(mode, level, board, Terms(10)))
            kind = "guess" if mode == "you-guess" else "resign"
            referee.play(game, 0, move_of(game, 0, kind, game.setup.secret))
    with closing(sqlite3.connect(store.path)) as db, db:
        (played,) = db.execute("SELECT count(*) FROM games").fetchone()
        shifts = [{"shift": shift} for shift in range(played, games, played)]
        for table, number in (("games", "id"), ("seats", "game"), ("moves", "game")):
            changed = {name: f"{name} + :shift" for name in (number, "touched", "seed")}
            changed["key"] = "key || :shift"
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(changed.get(column, column) for column in columns)
            copy = f"INSERT INTO {table} SELECT {values} FROM {table} WHERE {number} <= {played}"
            db.executemany(f"{copy} AND {number} + :shift <= {games}", shifts)


async def measure(server: Server) -> dict[str, list[float]]:
    seconds: dict[str, list[float]] = defaultdict(list)
    reader, player = Browser(server), Browser(server)

    async def timed(browser: Browser, name: str, path: str, body: object = None) -> Any:
        start = perf_counter()
        reply = await browser.ask(path, body)
        seconds[name].append(perf_counter() - start)
        return reply

    async def read(paths: tuple[str, ...]) -> None:
        for path, _ in product(paths, range(_REPEATS)):
            await timed(reader, path, path)

    # This waits for the engine, which the server loads as it starts.
    await reader.ask("/api/lab/tree?board=5x8")
    await read(READS)
    alone = {name: [*times] for name, times in seconds.items()}
    reading = asyncio.create_task(read(READS))
    while not reading.done():
        game = await timed(player, MOVE, "/api/games", {})
        await timed(player, MOVE, f"/api/games/{game['key']}/moves", {"step": 0, "kind": "resign"})
        await asyncio.sleep(0.02)
    await reading
    return alone | {MOVE: seconds[MOVE]}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[5000, 50_000])
    results = []
    for games in sorted(parser.parse_args().games):
        with tempfile.TemporaryDirectory() as name:
            fill(Path(name), games)
            with served(Path(name)) as server:
                results.append(asyncio.run(measure(server)))
        print_times(f"With {games:,} games", results[-1])
    growth = percentile(results[-1][FIRST_PAGE], 50) / percentile(results[0][FIRST_PAGE], 50)
    print(f"The first page takes {growth:.1f} times as long in the longest history.")
    return int(growth > 2 or any(percentile(result[MOVE], 95) > 0.1 for result in results))


if __name__ == "__main__":
    sys.exit(main())
