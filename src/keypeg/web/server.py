"""Running the app on uvicorn."""

import contextlib
import gc
import ipaddress
import logging
import os
import signal
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Collection, Iterator
from pathlib import Path

import uvicorn
from fastapi import FastAPI

from keypeg.game.bots.levels import warm_up
from keypeg.game.errors import StoreError
from keypeg.game.storage.store import Store
from keypeg.rules import IllegalError
from keypeg.web.app import create_app
from keypeg.web.hosting import addresses
from keypeg.web.hosting.logs import log
from keypeg.web.hosting.site import public_origin, trusted_proxies
from keypeg.web.hosting.streams import MAX_STREAMS
from keypeg.web.workers import processes

# How long a stop waits for the moves that are being saved.
STOP_SECONDS = 5
TIDY_SECONDS = 3600
IDLE_SECONDS = 30


def serve(
    host: str,
    port: int | None,
    data_dir: Path | None,
    *,
    open_page: bool,
    public_url: str | None = None,
    proxies: Collection[str] = (),
) -> None:
    """Print the address and serve until interrupted."""
    public = None if public_url is None else public_origin(public_url)
    if proxies and not public:
        raise IllegalError("--proxy needs --public-url, the address that the proxy serves")
    trusted = trusted_proxies(proxies) if public else []
    # The proxy knows one port, so a public server must not move to another that is free.
    listener = addresses.listen(host, addresses.USUAL_PORT if public and port is None else port)
    bound, port = listener.getsockname()[:2]
    assert port is not None
    everywhere = ipaddress.ip_address(bound).is_unspecified
    with contextlib.closing(Store(data_dir)) as store:
        app = create_app(
            store,
            hosts=[host, bound],
            shared=is_shared(bound),
            everywhere=everywhere,
            public_origin=public,
            proxies=trusted,
        )
        page = addresses.origin("127.0.0.1" if everywhere else bound, port) + "/"
        print(f"Keypeg is at {public}/, by a proxy to {page}" if public else f"Keypeg is at {page}")
        reachable = addresses.network_addresses() if everywhere else [bound]
        if is_shared(bound) and reachable and not public:
            links = (f"{addresses.origin(address, port)}/" for address in reachable)
            print("On the same network:", " or ".join(links))
        print("Press Ctrl-C to stop. Every move is saved.", flush=True)
        threading.Thread(target=_warm_up, daemon=True).start()
        threading.Thread(target=_end_idle_workers, daemon=True).start()
        threading.Thread(target=_keep_tidy, args=[store], daemon=True).start()
        if open_page and not public and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
        if public:
            log(f"Keypeg {app.version} started, with its games in {store.path}")
        _run(app, listener)


def is_shared(address: str) -> bool:
    """Whether other people can reach a server that listens on `address`."""
    return not ipaddress.ip_address(address).is_loopback


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the streams and the thinking, so that only quick requests are waited for."""
        state = self.config.app.state  # type: ignore[union-attr]
        state.closing.begin()
        await super().shutdown(sockets)
        if state.site.public_origin:
            log("Keypeg stopped")


def _run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=STOP_SECONDS,
        # A move sent just as the server closes an idle connection fails, and the usual five
        # seconds is about how long a player thinks. Clients drop theirs sooner than this.
        timeout_keep_alive=620,
    )
    server = _Server(config)
    # A request that outlasts the stop is cancelled, and uvicorn would report that as a crash.
    # A public server logs its crashes itself, without their messages.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: (
            not (server.should_exit or (record.exc_info and app.state.site.public_origin))
        )
    )
    _allow_open_files(4 * MAX_STREAMS)
    # Once it has stopped, uvicorn raises the signal again. For SIGTERM the stop is all we want.
    on_terminate = signal.signal(signal.SIGTERM, server.handle_exit)
    try:
        with _short_pauses():
            server.run([listener])
    finally:
        signal.signal(signal.SIGTERM, on_terminate)


@contextlib.contextmanager
def _short_pauses() -> Iterator[None]:
    """Set the interpreter so that it never keeps a move waiting long."""
    interval, thresholds = sys.getswitchinterval(), gc.get_threshold()
    # A move gives up the interpreter at every read and write. While another thread is at work,
    # getting it back takes this long each time, and Python's usual figure is 5 ms.
    sys.setswitchinterval(0.0002)
    # The other commands collect garbage rarely, and each collection then takes over 100 ms.
    gc.freeze()
    gc.set_threshold(5000, 4, 100)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def _allow_open_files(count: int) -> None:
    """Every connection is an open file, and some systems allow only 256 unless asked."""
    with contextlib.suppress(ImportError, OSError, ValueError):
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < count:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if 0 <= most < count else count, most))


def _keep_tidy(store: Store) -> None:
    """Delete expired rooms now and then, but not while the first page is loading."""
    time.sleep(TIDY_SECONDS / 60)
    while True:
        try:
            store.tidy()
        except StoreError as error:
            log(str(error))
        time.sleep(TIDY_SECONDS)


def _end_idle_workers() -> None:
    while True:
        time.sleep(IDLE_SECONDS)
        processes.end_idle(IDLE_SECONDS)


def _warm_up() -> None:
    """Have a worker compile the engine, if need be, while the player reads the first screen."""
    worker = processes.take()
    worker.do(warm_up)
    worker.release()
    processes.end_idle(0)


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser on top of our terminal."""
    asked = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    return asked or sys.platform != "linux"
