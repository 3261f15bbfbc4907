"""The web application: its routes and pages, and what each request passes on its way to them."""

from collections.abc import Collection

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from keypeg import __version__
from keypeg.game.storage.store import Store
from keypeg.rules import KeypegError
from keypeg.web import assistant, catalogue, lab, puzzles
from keypeg.web.hosting import problems
from keypeg.web.hosting.closing import Closing
from keypeg.web.hosting.guard import Guard
from keypeg.web.hosting.logs import RequestLog
from keypeg.web.hosting.rates import RateLimits
from keypeg.web.hosting.site import Site
from keypeg.web.hosting.streams import Streams
from keypeg.web.models.views import Problem
from keypeg.web.pages import add_pages
from keypeg.web.table import games, history, routes
from keypeg.web.workers.thinking import Thinking


def create_app(
    store: Store,
    *,
    hosts: Collection[str] = (),
    shared: bool = False,
    everywhere: bool = False,
    public_origin: str | None = None,
    proxies: Collection[str] = (),
) -> FastAPI:
    """The app for a `Site`. It believes the forwarded addresses of `proxies` alone."""
    site = Site(hosts, shared or bool(public_origin), everywhere, public_origin)
    app = FastAPI(
        title="Keypeg",
        version=__version__,
        # FastAPI's own documentation pages load their scripts from another host.
        docs_url=None,
        redoc_url=None,
        responses={422: {"model": Problem}},
    )
    app.state.store, app.state.site, app.state.closing = store, site, Closing()
    # A request passes through these from the last to the first.
    app.add_middleware(Thinking, site=site, closing=app.state.closing)
    app.add_middleware(Streams, closing=app.state.closing)
    if site.shared:
        app.add_middleware(RateLimits, site=site)
    app.add_middleware(Guard, site=site)
    if public_origin:
        app.add_middleware(RequestLog)
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=[*proxies])
    app.add_exception_handler(KeypegError, problems.refused)
    app.add_exception_handler(RequestValidationError, problems.invalid)
    app.add_exception_handler(400, problems.unreadable)
    app.add_exception_handler(404, problems.not_found)
    # Routes are tried in turn, so the busiest come first.
    for group in (routes, games, history, catalogue, assistant, lab, puzzles):
        app.include_router(group.router)
    app.add_api_route("/health", _health, methods=["GET", "HEAD"], include_in_schema=False)
    add_pages(app)
    return app


def _health(request: Request) -> dict[str, str]:
    request.app.state.store.database.check()
    return {"status": "ok"}
