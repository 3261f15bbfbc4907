"""Results that the server keeps, since the worker that has them may be gone by the next request."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Generic, TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

import anyio

from keypeg.web.workers.thinking import Lane, think

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Remembered(Generic[T, *Arguments]):
    """`function`, thought about once for the same arguments, however many ask at a time.

    The results that were used last are kept, up to `most` of them, or of their `weight`.
    """

    def __init__(
        self,
        function: Callable[[*Arguments], T],
        most: int,
        weight: Callable[[T], int] = lambda _: 1,
        lane: Lane = "questions",
    ) -> None:
        self._function, self._most, self._weight, self._lane = function, most, weight, lane
        self._results: dict[Hashable, tuple[T, int]] = {}
        self._asking = WeakValueDictionary[Hashable, anyio.Lock]()

    async def __call__(self, *arguments: *Arguments) -> T:
        async with self._asking.setdefault(arguments, anyio.Lock()):
            if (kept := self._results.pop(arguments, None)) is None:
                result = await think(partial(self._function, *arguments), self._lane)
                kept = result, self._weight(result)
            self._results[arguments] = kept
        while sum(weight for _, weight in self._results.values()) > self._most:
            del self._results[next(iter(self._results))]
        return kept[0]
