"""`keypeg web`: as a real process on loopback, and with a stand-in for the network."""

import os
import signal
import socket
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import PIPE
from types import SimpleNamespace

import httpx
import psutil
import pytest
import uvicorn
from fastapi.testclient import TestClient
from games import dealing
from servers import COLD, running_server

from keypeg.game.storage.store import FILE_NAME
from keypeg.web import server
from keypeg.web.hosting import addresses

# The AI says that it is thinking and never finishes, and nor does the engine ever load.
STUCK = """
import threading, slow_work
from keypeg.game import moves
from keypeg.web import server
moves.bots_thinking = lambda table: slow_work.endless
server._warm_up = threading.Event().wait
"""


def connect(running):
    return httpx.Client(base_url=running.url, trust_env=False, timeout=60)


def test_no_confirmed_move_is_lost_to_a_kill(tmp_path):
    move = {"step": 0, "kind": "guess", "code": "1122"}
    with running_server(tmp_path, prelude=COLD) as running, connect(running) as client:
        game = client.post("/api/games", json={"game_id": dealing("3632").game_id}).json()
        path = f"/api/games/{game['key']}"
        game = client.post(f"{path}/moves", json=move).json()
        running.process.kill()
    with running_server(tmp_path, prelude=COLD) as running, connect(running) as client:
        assert client.get(path).json() == client.post(f"{path}/moves", json=move).json() == game
        assert game["step"] == 1


@pytest.mark.skipif(sys.platform != "linux", reason="needs the fork server")
def test_ctrl_c_is_quiet_while_the_first_worker_starts(tmp_path):
    command = [sys.executable, "-m", "keypeg", "web", "--no-open", "--port", "0"]
    with psutil.Popen([*command, "--data-dir", tmp_path], stdout=PIPE, stderr=PIPE) as process:
        # The fork server is then in the middle of its imports.
        while sum(own.cpu_times().user for own in process.children()) < 0.15:
            assert process.poll() is None
            time.sleep(0.01)
        for member in [*process.children(), process]:
            member.send_signal(signal.SIGINT)
        assert process.communicate()[1] == b""


def test_a_public_server_leaves_no_key_in_its_log_and_no_temporary_folder(capfd, monkeypatch):
    crash = "from keypeg.game.storage.store import Store; Store.load = lambda _, key, *a: {}[key]\n"
    worker = "server.processes.take().release()"
    with tempfile.TemporaryDirectory() as folder:  # with a name short enough for a socket's
        monkeypatch.setenv("TMPDIR", folder)
        options = [Path(folder, "data"), "--public-url", "http://127.0.0.1"]
        with running_server(*options, prelude=COLD + crash + worker) as running:
            with connect(running) as client:
                assert client.get("/api/games/private-key").status_code == 500
            running.process.terminate()
            running.process.wait(30)
        assert os.listdir(folder) == ["data"]
    log = capfd.readouterr().err
    assert ("KeyError" in log, "private-key" in log) == (True, False)


def test_slow_moves_hold_up_neither_other_requests_nor_ctrl_c(tmp_path, capfd):
    with (
        ThreadPoolExecutor(45) as pool,
        running_server(tmp_path, prelude=STUCK) as running,
        connect(running) as client,
    ):
        key = client.post("/api/games", json={"mode": "ai-guesses"}).json()["key"]
        moves = f"/api/games/{key}/moves"
        client.post(moves, json={"step": 0, "kind": "hide", "code": "1234"})
        # More of them than the server has threads for ordinary requests.
        for _ in range(45):
            pool.submit(client.post, moves, json={"step": 1, "kind": "ai-guess"})
        assert running.process.stdout.readline().strip().isdecimal()
        assert "Keypeg" in client.get("/").text
        assert client.get("/api/terms").json()["limit"] == 10
        key = client.post("/api/games", json={}).json()["key"]
        guess = {"step": 0, "kind": "guess", "code": "1122"}
        assert client.post(f"/api/games/{key}/moves", json=guess).json()["step"] == 1
        running.process.send_signal(signal.SIGINT)
        assert running.process.wait(30) == 130
    assert capfd.readouterr().err == ""


@pytest.fixture
def served(monkeypatch):
    """What `serve` asks for, with no socket, no browser and no engine behind it."""
    seen = SimpleNamespace(opened=threading.Event())

    def listen(host, port):
        return SimpleNamespace(getsockname=lambda: (host, port or 8456), close=lambda: None)

    def open_page(url):
        seen.url = url
        seen.opened.set()

    monkeypatch.setenv("BROWSER", "any")
    monkeypatch.setattr(server.webbrowser, "open", open_page)
    monkeypatch.setattr(server, "_warm_up", lambda: None)
    monkeypatch.setattr(server, "_keep_tidy", lambda store: None)
    monkeypatch.setattr(server, "_end_idle_workers", lambda: None)
    monkeypatch.setattr(addresses, "listen", listen)
    monkeypatch.setattr(addresses, "network_addresses", lambda: ["192.0.2.7"])
    monkeypatch.setattr(
        uvicorn.Server,
        "run",
        lambda self, _: setattr(seen, "app", self.config.app),
    )
    return seen


def test_keypeg_alone_serves_on_loopback_and_opens_the_page(keypeg, served, tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    status, out, _ = keypeg()
    assert (status, out.splitlines()[0]) == (0, "Keypeg is at http://127.0.0.1:8456/")
    assert served.opened.wait(30)
    assert served.url == "http://127.0.0.1:8456/"
    assert TestClient(served.app, base_url="http://192.0.2.7:8456").get("/").status_code == 400


def test_with_a_host_it_prints_and_accepts_the_address_for_a_phone(keypeg, served, tmp_path):
    out = keypeg(
        "web", "--host", "0.0.0.0", "--port", 9000, "--no-open", "--data-dir", tmp_path
    ).out
    assert "On the same network: http://192.0.2.7:9000/" in out
    page = TestClient(served.app, base_url="http://192.0.2.7:9000").get("/")
    assert (page.status_code, "set-cookie" in page.headers) == (200, True)
    assert not served.opened.is_set()


def test_a_public_server_names_its_address_and_opens_no_page(keypeg, served, tmp_path):
    out = keypeg("web", "--public-url", "https://example.org/", "--data-dir", tmp_path).out
    assert out.startswith("Keypeg is at https://example.org/, by a proxy to http://127.0.0.1:8456/")
    page = TestClient(served.app, base_url="https://example.org").get("/")
    assert "Secure" in page.headers["set-cookie"]
    assert not served.opened.is_set()


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--public-url example.org", "such as https://example.org, not 'example.org'"),
        ("--proxy 192.0.2.1", "--proxy needs --public-url"),
        ("--public-url https://example.org --proxy *", "--proxy must be an address"),
    ],
)
def test_bad_hosting_options(keypeg, served, tmp_path, options, says):
    status, out, err = keypeg("web", "--data-dir", tmp_path, *options.split())
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err


def test_the_likeliest_address_for_a_phone_comes_first(monkeypatch):
    interfaces = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    interfaces |= {"eth0": "192.168.9.9", "eth1": "169.254.3.3"}
    entries = {
        n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: entries)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth0": SimpleNamespace(isup=False)})
    assert addresses.network_addresses() == ["192.168.1.5", "172.17.0.1"]


def test_a_port_in_use(keypeg, tmp_path, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = keypeg("web", "--port", port, "--data-dir", tmp_path)
        assert result == (2, "", f"keypeg: port {port} is in use: choose another with --port\n")
        monkeypatch.setattr(addresses, "USUAL_PORT", port)
        assert keypeg("web", "--public-url", "http://a.example", "--data-dir", tmp_path) == result
        with addresses.listen("127.0.0.1", None) as listener:
            assert listener.getsockname()[1] != port
            assert listener.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_damaged_database_stops_the_server_from_starting(keypeg, served, tmp_path):
    (tmp_path / FILE_NAME).write_text("not games")
    status, out, err = keypeg("web", "--data-dir", tmp_path)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "is damaged" in err


def test_the_server_tidies_the_store_again_after_a_failure(tmp_path, capfd):
    failing = """
from keypeg.game import errors
from keypeg.game.storage import store
server.TIDY_SECONDS = 0.05
def tidy(self):
    print("tidying", flush=True)
    raise errors.StoreError("the disk is full")
store.Store.tidy = tidy
"""
    with running_server(tmp_path, prelude=COLD + failing) as running:
        assert [running.process.stdout.readline() for _ in range(2)] == ["tidying\n"] * 2
    assert "the disk is full" in capfd.readouterr().err
