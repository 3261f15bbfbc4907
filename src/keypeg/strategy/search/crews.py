"""Who does the jobs: this machine's threads, or the workers of a Dask cluster."""

import secrets
import threading
import time
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any, NamedTuple

from keypeg.engine.workers import pool, thread_count
from keypeg.rules import IllegalError
from keypeg.rules.english import quoted
from keypeg.strategy.search.jobs import Job, Report, Worker
from keypeg.strategy.search.problem import Problem

_PATIENCE = 10  # seconds to wait for a scheduler, and then for its first worker
_ABANDONED = 60  # seconds with no result after which a run looks for workers, or gives up
_RECOUNT = 5  # seconds between counts of the workers
_GONE = "the cluster's scheduler has gone"

# The seconds of work in a batch. A cluster spends several milliseconds on sending each.
_LOCAL_BATCH, _CLUSTER_BATCH = 0.1, 0.5

Running = Collection[Future[list[Report]]]


class Crew(NamedTuple):
    submit: Callable[[list[Job]], Future[list[Report]]]
    finished: Callable[[Running], Running]  # waits a moment for some of them to end
    slots: Callable[[], int]  # how many batches to hand out at a time


def _finished(running: Running) -> Running:
    return wait(running, 0.1, FIRST_COMPLETED).done


@contextmanager
def local(problem: Problem, threads: int | None, table_size: int) -> Iterator[Crew]:
    worker = Worker(problem, table_size)
    with pool(threads, worker.stop) as executor:
        try:
            work = partial(worker.run_batch, seconds=_LOCAL_BATCH)
            yield Crew(partial(executor.submit, work), _finished, lambda: thread_count(threads))
        finally:
            worker.stop.set()


@contextmanager
def cluster(problem: Problem, address: str, table_size: int) -> Iterator[Crew]:
    """Dask hands the jobs of a worker that dies to another, so nothing here has to."""
    try:
        import distributed
    except ImportError:
        raise IllegalError("a cluster needs Dask: pip install distributed") from None
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        reason = str(error).partition("\n")[0]
        raise IllegalError(f"no Dask scheduler answers at {quoted(address)}: {reason}") from None
    run = secrets.token_hex(8)
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise IllegalError(f"the cluster at {quoted(address)} has no workers") from None
        work = partial(_run_remotely, run, problem, table_size)
        executor = client.get_executor(pure=False)

        def submit(jobs: list[Job]) -> Future[list[Report]]:
            try:
                # Dask would search every job for tasks of its own, if they were arguments.
                future: Future[list[Report]] = executor.submit(partial(work, jobs))
            except distributed.client.ClosedClientError:
                raise IllegalError(_GONE) from None
            return future

        try:
            watch = _Watch(client)
            yield Crew(submit, watch.finished, watch.slots)
        finally:
            with suppress(Exception):
                executor.shutdown(wait=False)
                client.run(_dismiss, run, on_error="ignore", callback_timeout=0.5)


class _Watch:
    """Turns a cluster that has failed as a whole into an error, where Dask would wait for ever."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._last_sign = self._next_count = time.monotonic()
        self._threads = 0

    def slots(self) -> int:
        """Two batches for each thread, so that none waits for the network. Workers come and go."""
        if time.monotonic() >= self._next_count:
            self._next_count = time.monotonic() + _RECOUNT
            with suppress(OSError, RuntimeError):  # `finished` reports a scheduler that has gone
                self._threads = sum(self._client.nthreads().values())
        return max(2 * self._threads, 1)

    def finished(self, running: Running) -> Running:
        done = _finished(running)
        if self._client.status != "running" or any(future.cancelled() for future in done):
            raise IllegalError(_GONE)
        for error in filter(None, (future.exception() for future in done)):
            raise IllegalError(f"a job failed on the cluster: {type(error).__name__}: {error}")
        overdue = not done and time.monotonic() - self._last_sign > _ABANDONED
        if overdue and not self._client.nthreads():
            raise IllegalError("the cluster has no workers left")
        if done or overdue:
            self._last_sign = time.monotonic()
        return done


# In a cluster's worker process: the run that it last worked on. A table outlives a run only if
# its client was killed, and then only until the next.
_current: dict[str, Worker] = {}
_hiring = threading.Lock()


def _run_remotely(run: str, problem: Problem, table_size: int, jobs: list[Job]) -> list[Report]:
    with _hiring:
        if run not in _current:
            _current.clear()
            _current[run] = Worker(problem, table_size)
        worker = _current[run]
    return worker.run_batch(jobs, _CLUSTER_BATCH)


def _dismiss(run: str) -> None:
    with _hiring:
        if run in _current:
            _current.pop(run).stop.set()
