"""Ending the requests that would otherwise keep a stopping server waiting."""

from collections.abc import Iterator
from contextlib import contextmanager

import anyio


class Closing:
    def __init__(self) -> None:
        self.begun = False
        self._scopes: set[anyio.CancelScope] = set()

    def begin(self) -> None:
        self.begun = True
        for scope in self._scopes:
            scope.cancel()

    @contextmanager
    def cancels(self, scope: anyio.CancelScope) -> Iterator[None]:
        """Within this, `scope` is cancelled when the server stops."""
        if self.begun:
            scope.cancel()
        self._scopes.add(scope)
        try:
            yield
        finally:
            self._scopes.discard(scope)
