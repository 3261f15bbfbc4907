"""Worker processes. One that has done its work is kept for more, with all that it has loaded."""

import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

import psutil

from keypeg.web.hosting.problems import WorkerLostError

# A worker that is larger than this after its work is not kept, which gives its memory back.
KEPT_BYTES = 200_000_000

# A fork of a process that has made the imports starts in milliseconds. Only on Linux is that safe,
# so elsewhere a worker takes a second to start, and one is kept however long it is idle.
if sys.platform == "linux":
    _context = multiprocessing.get_context("forkserver")
    _context.set_forkserver_preload(["keypeg.web.app", "keypeg.coach.hints"])
    SPARE = 0
else:
    _context = multiprocessing.get_context("spawn")
    SPARE = 1

# The one that worked last is at the right.
_idle = deque["Worker"]()


class Outcome(NamedTuple):
    value: Any = None
    error: Exception | None = None

    def result(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.value


class Worker:
    """It does one piece of work at a time: a function that pickles, as its result must."""

    def __init__(self) -> None:
        self._pipe, theirs = _context.Pipe()
        self._process = _context.Process(target=_serve, args=[theirs], daemon=True)
        with _deaf_to_ctrl_c():
            self._process.start()
        theirs.close()
        self._handle = psutil.Process(self._process.pid)
        self._demoted = False
        self.rested_since = 0.0
        self.do(int).result()  # It is ready once it answers.

    def do(self, work: Callable[[], object]) -> Outcome:
        """Wait for the outcome of `work`. Another thread may `kill` the worker meanwhile."""
        try:
            self._pipe.send(work)
            outcome: Outcome = self._pipe.recv()
        except (EOFError, OSError):
            return Outcome(error=WorkerLostError("the work was cut short: try again in a moment"))
        return outcome

    def demote(self) -> None:
        """Let it have only the time that nobody else wants. Only root could undo that."""
        self._demoted = True
        with suppress(OSError, psutil.Error):
            if sys.platform == "win32":
                self._handle.nice(psutil.IDLE_PRIORITY_CLASS)
            else:
                # On Linux each thread has its own priority, and a process group has them all.
                os.setpriority(os.PRIO_PGRP, self._handle.pid, 19)

    def release(self) -> None:
        """Keep it for more work, if it is fit for that."""
        with suppress(psutil.Error):
            if not self._demoted and self._handle.memory_info().rss < KEPT_BYTES:
                self.rested_since = time.monotonic()
                return _idle.append(self)
        self.kill()

    def kill(self) -> None:
        self._process.kill()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process started meanwhile inherits this, and so prints no traceback from its imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def take() -> Worker:
    """The idle worker that worked last, or a new one. `release` or `kill` has to follow."""
    with suppress(IndexError):
        while not (worker := _idle.pop()).alive:
            pass
        return worker
    return Worker()


def end_idle(seconds: float) -> None:
    """End the workers that have had nothing to do for so long, but for the `SPARE`."""
    with suppress(IndexError):
        while len(_idle) > SPARE and _idle[0].rested_since < time.monotonic() - seconds:
            _idle.popleft().kill()


def _serve(pipe: Connection) -> None:
    # Ctrl-C is for the server, whose end is also this worker's, even in the middle of its work.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_server, daemon=True).start()
    if sys.platform != "win32":
        os.setpgrp()
        os.nice(2)  # Moves come first.
    with suppress(EOFError, OSError):
        while True:
            pipe.send(_outcome(pipe.recv()))


def _outcome(work: Callable[[], object]) -> Outcome:
    try:
        return Outcome(work())
    except Exception as error:
        error.add_note("".join(["In the worker:\n", *traceback.format_tb(error.__traceback__)]))
        return Outcome(error=error)


def _end_with_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
