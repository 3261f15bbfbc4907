"""How a refusal is answered: a status, and one line that names the cause."""

import html
import json
import math

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

from keypeg.game.errors import (
    FullError,
    NoSuchGameError,
    NotYourSeatError,
    OutOfTurnError,
    StoreError,
)
from keypeg.rules import KeypegError, OutOfTimeError
from keypeg.rules.english import quoted
from keypeg.rules.messages import Message, message_of, sentence
from keypeg.web.hosting.logs import log
from keypeg.web.pages import PAGES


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
# Pydantic's kinds of error, by how their names start, in the words of someone who filled in a form.
_INVALID = {
    "missing": "is missing",
    "extra_forbidden": "is not a field of this request",
    "string_too_long": "can have at most {max_length:,} characters",
    "too_long": "can have at most {max_length:,} items",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "literal_error": "must be {expected}",
    "int": "must be a whole number",
    "float": "must be a number",
    "bool": "must be true or false",
    "string": "must be text",
    "date": "must be a date, such as 2030-01-31",
    "": "is not of the kind that is needed",
}
_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<title>Keypeg</title><main style="font: 1.1rem/1.5 system-ui; margin: 2rem">'
    '<h1>That did not work</h1><p>{}</p><p><a href="/">Back to the start</a></p></main></html>'
)


class _Problem(Response):
    """JSON, unless the request comes from a browser's address bar or from a link."""

    detail: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not Headers(scope=scope).get("accept", "").startswith("text/html"):
            return await super().__call__(scope, receive, send)
        page = _PAGE.format(html.escape(sentence(self.detail.rstrip(".")))).encode(errors="replace")
        await HTMLResponse(page, self.status_code)(scope, receive, send)


def problem(status: int, cause: str | Exception) -> Response:
    carried = cause.args[0] if isinstance(cause, Exception) and cause.args else cause
    message = message_of(cause)
    body: dict[str, object] = {"detail": message}
    if isinstance(carried, Message):
        body["parts"] = [part._asdict() for part in message.parts]
    # JSON can carry a lone surrogate in, but UTF-8 cannot carry it back out.
    content = json.dumps(body, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    headers = {"retry-after": str(cause.wait)} if isinstance(cause, BusyError) else None
    response = _Problem(content, status, headers, "application/json")
    response.detail = message
    return response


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
    field = quoted(str(first["loc"][1])) if first["loc"][1:] else "the body of the request"
    fault = next(words for kind, words in _INVALID.items() if first["type"].startswith(kind))
    return problem(422, f"{field} {fault.format_map(first.get('ctx', {}))}")


async def not_found(request: Request, error: Exception) -> Response:
    """A link that ended a sentence often arrives with the full stop, or typed with a capital."""
    meant = request.url.path.rstrip(".,;:!?)]'\"*>").lower()
    return RedirectResponse(meant) if meant in PAGES else problem(404, "there is no such page")


async def unreadable(request: Request, error: Exception) -> Response:
    """FastAPI gives 400 for a body that it cannot decode, but here 400 means a bad Host."""
    return problem(422, _NOT_JSON)
