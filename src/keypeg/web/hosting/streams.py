"""Live streams, known by their content type: caps on their number, and their end at a stop."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import anyio
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.game.table.seats import LOCAL_PLAYER
from keypeg.web.hosting.clients import Client
from keypeg.web.hosting.closing import Closing
from keypeg.web.hosting.problems import BusyError, problem

MAX_STREAMS = 2000
MAX_ADDRESS_STREAMS = 600
MAX_PLAYER_STREAMS = 12


class Streams:
    def __init__(self, app: ASGIApp, closing: Closing) -> None:
        self._app = app
        self._closing = closing
        self._open: Counter[str] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self._app(scope, receive, send)
        refusal: BusyError | None = None
        unfinished = False

        async def send_if_room(message: Message) -> None:
            nonlocal refusal, unfinished
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if headers.get("content-type", "").startswith("text/event-stream"):
                    try:
                        held.enter_context(self._place(Client.of(scope)))
                    except BusyError as error:
                        refusal = error
                        running.cancel()
                    held.enter_context(self._closing.cancels(running))
                    # Otherwise nginx gathers events until its buffer is full.
                    headers["x-accel-buffering"] = "no"
            if refusal is None:
                await send(message)
                unfinished = message.get("more_body", "status" in message)

        with ExitStack() as held, anyio.CancelScope() as running:
            await self._app(scope, receive, send_if_room)
        if refusal:
            await problem(429, refusal)(scope, receive, send)
        elif unfinished and running.cancel_called:
            await send({"type": "http.response.body"})

    @contextmanager
    def _place(self, client: Client) -> Iterator[None]:
        caps = {"all": MAX_STREAMS, client.address: MAX_ADDRESS_STREAMS}
        if client.player != LOCAL_PLAYER:
            caps[client.player] = MAX_PLAYER_STREAMS
        if any(self._open[name] >= cap for name, cap in caps.items()):
            raise BusyError("too many games are being followed at once", 10)
        self._open.update(caps.keys())
        try:
            yield
        finally:
            self._open -= Counter(caps.keys())
