"""How a refusal is answered: a status, and one line that names the cause."""

import json
import math

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from keypeg.game.errors import (
    FullError,
    NoSuchGameError,
    NotYourSeatError,
    OutOfTurnError,
    StoreError,
)
from keypeg.rules import KeypegError, OutOfTimeError
from keypeg.rules.messages import Message, message_of
from keypeg.web.hosting.logs import log


class BusyError(KeypegError):
    """The client, or everyone together, asks for too much. `wait` is in seconds."""

    def __init__(self, cause: str, wait: float) -> None:
        self.wait = math.ceil(wait)
        super().__init__(f"{cause}: try again in {self.wait} s")


class GoneError(KeypegError):
    """The client has left, so only the log sees this."""


class WorkerLostError(KeypegError):
    """The system ended a worker, as it does when memory runs out."""


_STATUSES = {
    NotYourSeatError: 403,
    NoSuchGameError: 404,
    OutOfTurnError: 409,
    BusyError: 429,
    GoneError: 499,
    FullError: 503,
    OutOfTimeError: 503,
    StoreError: 503,
    WorkerLostError: 503,
}
_NOT_JSON = "the body of the request is not valid JSON"


def problem(status: int, cause: str | Exception) -> Response:
    carried = cause.args[0] if isinstance(cause, Exception) and cause.args else cause
    message = message_of(cause)
    body: dict[str, object] = {"detail": message}
    if isinstance(carried, Message):
        body["parts"] = [part._asdict() for part in message.parts]
    # JSON can carry a lone surrogate in, but UTF-8 cannot carry it back out.
    content = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    headers = {"retry-after": str(cause.wait)} if isinstance(cause, BusyError) else None
    return Response(content, status, headers, "application/json")


async def refused(request: Request, error: Exception) -> Response:
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 422)
    if isinstance(error, StoreError) and request.app.state.site.public_origin:
        # The cause names the server's files, and only its keeper can mend it.
        log(str(error))
        return problem(status, "the server cannot use its saved games just now")
    return problem(status, error)


async def invalid(request: Request, error: Exception) -> Response:
    assert isinstance(error, RequestValidationError)
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return problem(422, _NOT_JSON)
    return problem(422, f"{'.'.join(map(str, first['loc']))}: {first['msg']}")


async def unreadable(request: Request, error: Exception) -> Response:
    """FastAPI gives 400 for a body that it cannot decode, but here 400 means a bad Host."""
    assert isinstance(error, HTTPException)
    return problem(422, _NOT_JSON)
