"""What every request must pass: our Host, our Origin, a modest body, and whose games it sees."""

import re
import secrets

import anyio
from starlette.datastructures import MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from keypeg.game.table.seats import LOCAL_PLAYER
from keypeg.web.hosting.problems import problem
from keypeg.web.hosting.site import Site

# Room for the longest transcript that the Assistant reads, wrapped in JSON.
MAX_BODY = 1_200_000
# Room for a system's dictionary. Reading one takes seconds, so a public server does not offer this.
MAX_WORD_LIST_BODY = 6_000_000
BODY_SECONDS = 30
COOKIE, SEAT_COOKIE = "keypeg_player", "keypeg_seat"

_TOKEN = re.compile("[0-9a-f]{32}")
_BROWSER = re.compile("AppleWebKit/|Gecko/")
_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
        "base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    # Ask each time, so that an upgrade never mixes old modules with new ones.
    "cache-control": "private, no-cache",
}


class Guard:
    """Stops other web sites from using the server, by DNS rebinding or by a cross-site request.

    It also sets `request.state.player`. On a shared site each browser is its own player, known
    by a random cookie. On a private one they are all the local player, and `request.state.browser`
    tells them apart in games between people.
    """

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app = app
        self._site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope, receive)
        roomy = scope["path"] == "/api/word-lists" and not self._site.public_origin
        limit = MAX_WORD_LIST_BODY if roomy else MAX_BODY
        try:
            body = self._refusal(request) or await _body(request, limit)
        except ClientDisconnect:
            return
        if not isinstance(body, bytes):
            return await problem(*body)(scope, receive, send)

        headers, name = _HEADERS, COOKIE if self._site.shared else SEAT_COOKIE
        token = _token(request, name) or secrets.token_hex(16)
        request.state.player = player_of(token) if self._site.shared else LOCAL_PLAYER
        request.state.browser = None if self._site.shared else f"{LOCAL_PLAYER} {token}"
        cookie = f"{name}={token}; Path=/; Max-Age=34560000; HttpOnly; SameSite=Lax"
        # A page's files load side by side, and must not each name a different player.
        if not scope["path"].startswith("/static/"):
            headers = headers | {"set-cookie": cookie + "; Secure" * self._site.secure}
        unread: list[Message] = [{"type": "http.request", "body": body}]

        async def receive_again() -> Message:
            return unread.pop() if unread else await receive()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(headers)
            await send(message)

        await self._app(scope, receive_again, send_with_headers)

    def _refusal(self, request: Request) -> tuple[int, str] | None:
        host = request.headers.get("host", "").lower()
        if not self._site.answers_to(host):
            return 400, (
                "this server does not answer to that Host; see keypeg web --host and --public-url"
            )
        origin = request.headers.get("origin")
        if origin is not None:
            foreign = not self._site.is_own_origin(origin.lower(), host)
        else:
            # Another site may link to a page, as an invitation does, but may not start any work.
            foreign = is_api(request.scope) and self._is_cross_site(request, host)
        if not foreign:
            return None
        unexpected_proxy = "x-forwarded-for" in request.headers and not self._site.public_origin
        remedy = "; behind a proxy, use keypeg web --public-url" * unexpected_proxy
        return 403, f"requests from other sites are refused{remedy}"

    def _is_cross_site(self, request: Request, host: str) -> bool:
        """For a request with no Origin, such as another site's <img>."""
        headers = request.headers
        if "sec-fetch-site" in headers:
            return headers["sec-fetch-site"] not in ("same-origin", "none")
        # Over plain HTTP on a network, browsers leave that header out.
        if "referer" in headers:
            origin = "/".join(headers["referer"].lower().split("/")[:3])
            return not self._site.is_own_origin(origin, host)
        # A site can hide its Referer, but it cannot make the browser send our cookie.
        from_browser = _BROWSER.search(headers.get("user-agent", ""))
        return self._site.shared and bool(from_browser) and not _token(request)


def is_api(scope: Scope) -> bool:
    return bool(scope["path"].startswith("/api/"))


def player_of(token: str) -> str:
    """The store's name for the browser with this cookie."""
    return f"browser {token}"


def _token(request: Request, cookie: str = COOKIE) -> str | None:
    token = request.cookies.get(cookie, "")
    return token if _TOKEN.fullmatch(token) else None


async def _body(request: Request, limit: int) -> bytes | tuple[int, str]:
    """The whole body, or a refusal as soon as it is known to be too large or too slow."""
    too_large = 413, f"the request is over {limit:,} bytes"
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        return too_large
    body = bytearray()
    with anyio.move_on_after(BODY_SECONDS):
        async for chunk in request.stream():
            body += chunk
            if len(body) > limit:
                return too_large
        return bytes(body)
    return 408, f"the request took over {BODY_SECONDS} s to arrive"
