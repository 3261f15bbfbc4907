"""Who gets a worker, what becomes of it afterwards, and which results the server keeps."""

import asyncio
import os
import sys
from functools import partial

import psutil
import pytest
from slow_work import has_ended, noted, until

from keypeg import Board, MalformedError
from keypeg.web.hosting.clients import Client
from keypeg.web.hosting.problems import BusyError, WorkerLostError
from keypeg.web.workers import processes, remembered, thinking
from keypeg.web.workers.thinking import Budget, Workers

ANN, BOB, CY = Client("school", "ann"), Client("school", "bob"), Client("home", "cy")


class Office:
    """Workers, with a log of the work that has started. `held` work waits for `let_go`."""

    def __init__(self, folder, workers, short=600):
        self.workers = Workers(Budget(600, short, workers, {"questions": 1, "moves": 1}, each=1))
        self.log, self.go = folder / "log", folder / "go"
        self.log.touch()
        self.let_go = self.go.touch

    async def ask(self, client, name, held=False, lane="questions"):
        work = partial(noted, self.log, name, self.go if held else None)
        task = asyncio.create_task(self.workers.do(work, client, lane))
        await asyncio.sleep(0)
        return task

    async def started(self, count=0):
        await asyncio.to_thread(until, lambda: len(self.log.read_text().split()) >= count)
        return self.log.read_text().split()


def test_those_who_wait_take_turns_by_address_and_then_by_player(tmp_path):
    async def main():
        office = Office(tmp_path, workers=1)
        first = await office.ask(ANN, "first", held=True)
        queue = [await office.ask(who, who.player) for who in (ANN, ANN, ANN, BOB, CY)]
        office.let_go()
        await asyncio.gather(first, *queue)
        assert await office.started() == ["first", "ann", "cy", "bob", "ann", "ann"]

    asyncio.run(main())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no niceness")
def test_long_work_yields_the_processor_or_else_its_worker(tmp_path):
    async def main():
        office = Office(tmp_path, workers=2, short=0.1)
        placed = await office.ask(ANN, "placed", held=True)
        await office.started(1)
        waiting = await office.ask(CY, "waiting", held=True)
        assert (await (await office.ask(BOB, "move", lane="moves"))).error is None
        office.let_go()
        (pid, niceness), _ = (await placed).result(), await waiting
        assert await office.started() == ["placed", "waiting", "move", "waiting"]
        assert niceness == 19
        until(lambda: not psutil.pid_exists(pid) or has_ended(psutil.Process(pid)))

    asyncio.run(main())


def test_work_that_is_given_up_while_it_waits_never_starts(tmp_path):
    async def main():
        office = Office(tmp_path, workers=1)
        first, second = await office.ask(ANN, "first", held=True), await office.ask(BOB, "second")
        await office.started(1)
        second.cancel()
        first.cancel()
        await (await office.ask(CY, "third"))
        assert await office.started() == ["first", "third"]

    asyncio.run(main())


def test_a_full_queue_turns_away_the_address_that_filled_it(tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "MAX_REQUESTS", 2)

    async def main():
        office = Office(tmp_path, workers=1)
        tasks = [await office.ask(who, who.player, held=True) for who in (ANN, ANN, BOB, CY)]
        office.let_go()
        errors = [type(outcome.error) for outcome in await asyncio.gather(*tasks)]
        assert errors == [type(None), type(None), BusyError, type(None)]

    asyncio.run(main())


def test_a_worker_is_used_again_after_an_error_but_not_once_it_is_large_or_lost(monkeypatch):
    worker = processes.take()
    with pytest.raises(MalformedError, match="is not a board"):
        worker.do(partial(Board.parse, "?")).result()
    monkeypatch.setattr(processes, "KEPT_BYTES", 2**40)
    worker.release()
    assert processes.take() is worker
    assert isinstance(worker.do(partial(os._exit, 1)).error, WorkerLostError)
    worker.release()
    until(lambda: not worker.alive)
    large = processes.take()
    assert large.do(int).result() == 0
    monkeypatch.setattr(processes, "KEPT_BYTES", 0)
    large.release()
    until(lambda: not large.alive)


def test_idle_workers_end_but_for_a_spare(monkeypatch):
    monkeypatch.setattr(processes, "SPARE", 1)
    monkeypatch.setattr(processes, "KEPT_BYTES", 2**40)
    last, other = processes.take(), processes.take()
    other.release()
    last.release()
    processes.end_idle(600)
    assert other.do(int).result() == 0
    processes.end_idle(0)
    until(lambda: not other.alive)
    assert last.alive


def test_a_result_is_thought_about_once_and_the_least_used_make_way(monkeypatch):
    thought = []

    async def think(work, lane):
        thought.append(work())
        await asyncio.sleep(0)
        return thought[-1]

    async def main():
        shout = remembered.Remembered(str.upper, most=4, weight=len)
        assert await asyncio.gather(*map(shout, ["ab"] * 8)) == ["AB"] * 8
        for text in ("cd", "ab", "ef", "ab", "cd"):
            await shout(text)

    monkeypatch.setattr(remembered, "think", think)
    asyncio.run(main())
    assert thought == ["AB", "CD", "EF", "CD"]
