"""The pages, and the files that they load."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

STATIC = Path(__file__).parent / "static"
PAGES = {
    "/": "index.html",
    "/puzzles": "puzzles.html",
    "/assistant": "assistant.html",
    "/lab": "lab.html",
    "/people": "index.html",
    "/join": "index.html",
}


def add_pages(app: FastAPI) -> None:
    for path in PAGES:
        app.add_api_route(path, _page, include_in_schema=False)
    # Some Windows registries call .js plain text, and browsers then refuse to run the modules.
    mimetypes.add_type("text/javascript", ".js")
    app.mount("/static", StaticFiles(directory=STATIC))


async def _page(request: Request) -> FileResponse:
    return FileResponse(STATIC / PAGES[request.url.path])
