"""Threads for the kernels, and the flag that stops them.

Ctrl-C cannot reach compiled code. So long work runs on other threads while the caller waits in
Python, and whatever ends the wait also raises the flag that every kernel watches.
"""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

from keypeg.rules import IllegalError
from keypeg.rules.errors import whole_number

T = TypeVar("T")
R = TypeVar("R")

_SPELL = 0.05  # seconds of waiting between looks at Ctrl-C


class Stopped(Exception):
    """The work was stopped, so it has no result."""


class Stop:
    def __init__(self) -> None:
        self.flag = np.zeros(1, np.uint8)

    def set(self) -> None:
        self.flag[0] = 1

    def check(self) -> None:
        if self.flag[0]:
            raise Stopped


def thread_count(threads: int | None) -> int:
    """`threads`, or by default every core that this process may use."""
    if threads is None:
        return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else _cores()
    if whole_number(threads, "threads") < 1:
        raise IllegalError(f"threads must be at least 1, not {threads}")
    return threads


def _cores() -> int:
    return os.cpu_count() or 1


@contextmanager
def pool(threads: int | None, stop: Stop) -> Iterator[ThreadPoolExecutor]:
    executor = ThreadPoolExecutor(thread_count(threads), "keypeg")
    try:
        yield executor
    except BaseException:
        stop.set()
        raise
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


def result(future: Future[R]) -> R:
    """Wait in short spells, since on some systems an endless wait hides Ctrl-C."""
    while not future.done():
        wait([future], timeout=_SPELL)
    return future.result()


def run_all(work: Callable[[T, Stop], R], items: Sequence[T], threads: int | None) -> Iterator[R]:
    """The result of `work` for each item, in order."""
    stop = Stop()
    with pool(threads, stop) as executor:
        for future in [executor.submit(work, item, stop) for item in items]:
            yield result(future)


def interruptibly(work: Callable[[Stop], R]) -> R:
    stop = Stop()
    with pool(1, stop) as executor:
        return result(executor.submit(work, stop))


def within(seconds: float, work: Callable[[Stop], R]) -> R | None:
    """The result of `work`, or None if it had to be stopped after `seconds`."""
    if seconds <= 0:
        return None
    stop, deadline = Stop(), time.monotonic() + seconds
    with pool(1, stop) as executor:
        future = executor.submit(work, stop)
        while not future.done() and (left := deadline - time.monotonic()) > 0:
            wait([future], timeout=min(left, _SPELL))
        stop.set()
        try:
            return result(future)
        except Stopped:
            return None
