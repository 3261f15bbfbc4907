"""A public server's log: a line for each request, with nothing in it that a player typed or holds.

The path may hold a game's key, a room's code or a challenge, so the line gives the route's pattern.
So may an exception's message, so a crash is logged by its type and its place in the code.
"""

import logging
import traceback
from datetime import UTC, datetime
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.web.hosting.clients import address_of

_log = logging.getLogger(__name__)


def log(text: str) -> None:
    _log.info("%s %s", datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ"), text)


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        start = perf_counter()

        async def send_and_log(message: Message) -> None:
            await send(message)
            if "status" in message:
                _write(scope, message["status"], start)

        try:
            await self._app(scope, receive, send_and_log)
        except Exception as error:
            _write(scope, 500, start)
            log(_whereabouts(error))
            raise


def _whereabouts(error: BaseException) -> str:
    frames = traceback.format_tb(error.__traceback__)
    inner = map(_whereabouts, getattr(error, "exceptions", ()))
    notes = getattr(error, "__notes__", ())  # a worker's frames
    return "".join([f"{type(error).__name__} in:\n", *frames, *notes, *inner])


def _write(scope: Scope, status: int, start: float) -> None:
    if status < 400 and scope["path"].startswith(("/static/", "/health")):
        return
    route = getattr(scope.get("route"), "path", "-")
    milliseconds = (perf_counter() - start) * 1000
    log(f"{address_of(scope)} {scope['method'][:10]} {route} {status} {milliseconds:.0f} ms")
