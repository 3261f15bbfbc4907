"""Thinking and live streams on a real server, where a client can leave and a signal can arrive."""

import http.client
import select
import signal
import socket
import time
from contextlib import ExitStack, closing
from functools import partial

import httpx
import psutil
import pytest
from fastapi.testclient import TestClient
from servers import COLD, running_server
from slow_work import has_ended, until

from keypeg.game.storage.store import Store
from keypeg.web.app import create_app
from keypeg.web.workers import thinking

# Two more routes: thinking that never ends, and a stream that never does.
ENDLESS = """
import anyio, slow_work
from fastapi.responses import StreamingResponse
from keypeg.web.hosting import streams
from keypeg.web.table import routes
from keypeg.web.workers import thinking

streams.MAX_PLAYER_STREAMS, streams.MAX_ADDRESS_STREAMS, streams.MAX_STREAMS = 2, 3, 4
thinking.PUBLIC_BUDGET = thinking.PUBLIC_BUDGET._replace(short=0.05)

@routes.router.get("/endless")
async def endless():
    await thinking.think(slow_work.endless)

@routes.router.get("/stream")
async def stream():
    async def events():
        yield "data: 1\\n\\n"
        await anyio.sleep_forever()
    return StreamingResponse(events(), media_type="text/event-stream")
"""


def hosted(folder):
    return running_server(folder, "--public-url", "http://localhost", prelude=COLD + ENDLESS)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with hosted(tmp_path_factory.mktemp("games")) as running:
        yield running


@pytest.fixture(scope="module", autouse=True)
def paused(server):
    """A connection that was last used before this module's tests, and when."""
    connection = http.client.HTTPConnection(server.url.removeprefix("http://"))
    connection.request("GET", "/api/games")
    connection.getresponse().read()
    return connection, time.monotonic()


def connect(server, address="192.0.2.1"):
    headers = {"x-forwarded-for": address}
    return httpx.Client(
        base_url=server.url, headers=headers, trust_env=False, verify=False, timeout=60
    )


def start_thinking(server, address="192.0.2.1"):
    """The connection that waits for the work, and the worker."""
    connection = socket.create_connection(("127.0.0.1", httpx.URL(server.url).port), 60)
    head = f"GET /api/endless HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {address}"
    connection.sendall(f"{head}\r\n\r\n".encode())
    return connection, psutil.Process(int(server.process.stdout.readline()))


def test_work_stops_when_its_client_leaves(server):
    connection, worker = start_thinking(server)
    connection.close()
    until(lambda: has_ended(worker))


def test_long_questions_hold_up_no_move(server):
    with ExitStack() as stack:
        questions = [stack.enter_context(start_thinking(server, f"192.0.2.{n}")[0]) for n in (1, 2)]
        ann = stack.enter_context(connect(server))
        key = ann.post("/api/games", json={"mode": "ai-guesses", "level": "master"}).json()["key"]
        ann.post(f"/api/games/{key}/moves", json={"step": 0, "kind": "hide", "code": "12345"})
        move = ann.post(f"/api/games/{key}/moves", json={"step": 1, "kind": "ai-guess"})
        assert move.json()["ai_guess"]
        assert not select.select(questions, [], [], 0)[0], "a question had to make way"


def test_streams_are_capped_for_a_player_an_address_and_the_server(server):
    with ExitStack() as stack:
        ann, bob, cy = (stack.enter_context(connect(server, f"192.0.2.{n}")) for n in (1, 1, 2))
        replies = [
            stack.enter_context(client.stream("GET", "/api/stream"))
            for client in (ann, ann, ann, bob, bob, cy, cy)
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 429, 200, 429, 200, 429]
        assert replies[0].headers["x-accel-buffering"] == "no"
        assert replies[2].headers["retry-after"] == "10"
        assert b"too many games" in replies[2].read()
        replies[0].close()
        for _ in range(50):
            if (again := stack.enter_context(ann.stream("GET", "/api/stream"))).is_success:
                break
        assert again.is_success


def test_a_stop_ends_streams_and_thinking_cleanly(tmp_path, capfd):
    with (
        hosted(tmp_path) as server,
        connect(server) as ann,
        ann.stream("GET", "/api/stream") as stream,
        (thought := start_thinking(server))[0] as waiting,
    ):
        server.process.send_signal(signal.SIGTERM)
        assert stream.read() == b"data: 1\n\n"
        assert b"the server is stopping" in waiting.makefile("rb").read()
        assert server.process.wait(30) == 0
        until(lambda: has_ended(thought[1]))
    log = capfd.readouterr().err.splitlines()
    assert (len(log), "started" in log[0], log[-1].endswith("Keypeg stopped")) == (4, True, True)


def test_a_killed_server_leaves_no_process_behind(tmp_path):
    with hosted(tmp_path) as server, start_thinking(server)[0]:
        children = psutil.Process(server.process.pid).children(recursive=True)
        server.process.kill()
        until(lambda: all(map(has_ended, children)))


def test_a_request_over_its_budget_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "BUDGET", thinking.BUDGET._replace(seconds=0.05))
    with closing(Store(tmp_path)) as store:
        app = create_app(store)

        @app.get("/api/endless")
        async def route():
            await thinking.think(partial(time.sleep, 600))

        response = TestClient(app, base_url="http://localhost").get("/api/endless")
    assert response.status_code == 503
    assert "0.05 s" in response.json()["detail"]


def test_a_connection_outlasts_a_players_pause(paused):
    connection, since = paused
    time.sleep(max(since + 6 - time.monotonic(), 0))
    connection.request("GET", "/api/games")
    assert connection.getresponse().read() == b"[]"
