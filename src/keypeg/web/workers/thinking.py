"""A request's slow work: in a worker, within a budget, and only while its client waits.

The system shares the processor among the workers, so all that is decided here is who gets one.
Work starts in any free worker. Once it has run for a while it counts as long: it goes on at the
lowest priority if its lane has a place, and otherwise it is killed, to start again when there is
one. The lanes have fewer places than there are workers, so short work never waits for long work.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from functools import partial
from typing import Literal, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

import anyio
from starlette.types import ASGIApp, Receive, Scope, Send

from keypeg.rules import OutOfTimeError
from keypeg.web.hosting.clients import Client
from keypeg.web.hosting.closing import Closing
from keypeg.web.hosting.problems import BusyError, GoneError
from keypeg.web.hosting.site import Site
from keypeg.web.workers import processes
from keypeg.web.workers.processes import Outcome

T = TypeVar("T")

# Long work for the AI's moves never waits for long work of any other kind.
Lane = Literal["questions", "moves"]

# Once so many requests are waiting or at work, an address that has one among them is turned away.
MAX_REQUESTS = 256


class Budget(NamedTuple):
    """A request may take `seconds` in all, and its work is long after `short` seconds.

    Each lane has some `places` for long work, of which one address may hold `each`. `table_limit`
    is the most answers, of a byte each, that the search may keep in one table.
    """

    seconds: float
    short: float
    workers: int
    places: dict[Lane, int]
    each: int
    table_limit: int | None = None


# The tables are large enough for the English words, and for Wordle's.
PUBLIC_BUDGET = Budget(30, 1, 4, {"questions": 2, "moves": 1}, each=1, table_limit=32_000_000)
# This leaves a slow machine time to compile the engine.
BUDGET = Budget(120, 5, 8, {"questions": 4, "moves": 2}, each=4)

_waiters = ThreadPoolExecutor(4 * BUDGET.workers, "keypeg-waiter")


class Workers:
    """Hands out the workers. Whoever waits takes turns by address, and within it by player."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self._free = asyncio.Semaphore(budget.workers)
        self._lanes = {lane: asyncio.Semaphore(count) for lane, count in budget.places.items()}
        self._gates = WeakValueDictionary[tuple[str, str], asyncio.Semaphore]()
        self._requests = Counter[str]()

    async def do(self, work: Callable[[], object], client: Client, lane: Lane) -> Outcome:
        """The outcome of `work`. Cancelling this kills the worker."""
        if self._requests[client.address] and self._requests.total() >= MAX_REQUESTS:
            return Outcome(error=BusyError("the server has too much to think about", 5))
        work = partial(_limited, self.budget.table_limit, work)
        place = [*self._gates_of(client, lane, self.budget.each), self._lanes[lane]]
        self._requests[client.address] += 1
        try:
            if outcome := await self._attempt(work, client, place):
                return outcome
            async with _holding(place):
                return cast(Outcome, await self._attempt(work, client, []))
        finally:
            self._requests -= Counter([client.address])

    async def _attempt(
        self, work: Callable[[], object], client: Client, place: list[asyncio.Semaphore]
    ) -> Outcome | None:
        """None if the work proved long, and the `place` that it then needs was not free."""
        async with self._worker(client) as worker:
            outcome = asyncio.wrap_future(_waiters.submit(worker.do, work))
            try:
                await asyncio.wait([outcome], timeout=self.budget.short)
                if not outcome.done() and not any(part.locked() for part in place):
                    worker.demote()
                    async with _holding(place):
                        await asyncio.wait([outcome])
                return outcome.result() if outcome.done() else None
            finally:
                worker.release() if outcome.done() else worker.kill()

    @asynccontextmanager
    async def _worker(self, client: Client) -> AsyncIterator[processes.Worker]:
        # Only one request of an address stands in the line for a worker.
        async with _holding(self._gates_of(client, "line", 1)):
            await self._free.acquire()
        try:
            yield await anyio.to_thread.run_sync(processes.take)
        finally:
            self._free.release()

    def _gates_of(self, client: Client, purpose: str, width: int) -> list[asyncio.Semaphore]:
        names = (client.player, client.address)
        return [self._gates.setdefault((purpose, name), asyncio.Semaphore(width)) for name in names]


def _limited(table_limit: int | None, work: Callable[[], T]) -> T:
    if table_limit:
        from keypeg.strategy.size_limits import limit_tables

        limit_tables(table_limit)
    return work()


@asynccontextmanager
async def _holding(semaphores: list[asyncio.Semaphore]) -> AsyncIterator[None]:
    async with AsyncExitStack() as held:
        for semaphore in semaphores:
            await held.enter_async_context(semaphore)
        yield


class Thinking:
    """The middleware that tells `think` which request it serves."""

    def __init__(self, app: ASGIApp, site: Site, closing: Closing) -> None:
        self._app = app
        self.closing = closing
        self.workers = Workers(PUBLIC_BUDGET if site.public_origin else BUDGET)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        _visit.set(_Visit(self, scope, receive, anyio.current_time() + self.workers.budget.seconds))
        await self._app(scope, receive, send)


class _Visit(NamedTuple):
    thinking: Thinking
    scope: Scope
    receive: Receive
    deadline: float


_visit = ContextVar[_Visit]("visit")


async def think(work: Callable[[], T], lane: Lane = "questions") -> T:
    """Do `work` for the current request. It has to pickle: a `partial` of a module's function."""
    thinking, scope, receive, deadline = _visit.get()
    outcome = None

    async def watch_client() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        group.cancel_scope.cancel()

    async with anyio.create_task_group() as group:
        group.cancel_scope.deadline = deadline
        group.start_soon(watch_client)
        with thinking.closing.cancels(group.cancel_scope):
            outcome = await thinking.workers.do(work, Client.of(scope), lane)
        group.cancel_scope.cancel()
    if outcome:
        return cast(T, outcome.result())
    if thinking.closing.begun:
        raise OutOfTimeError("the server is stopping: try again in a moment")
    if anyio.current_time() >= deadline:
        seconds = thinking.workers.budget.seconds
        raise OutOfTimeError(f"this needs more than the {seconds:g} s that a request may take")
    raise GoneError
