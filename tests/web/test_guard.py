from contextlib import closing

import anyio
import pytest
from fastapi.testclient import TestClient

from keypeg.game.storage.store import Store
from keypeg.web.app import create_app
from keypeg.web.hosting import guard
from keypeg.web.hosting.guard import COOKIE, MAX_BODY


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def browser(app):
    return TestClient(app, base_url="http://localhost:8456")


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:8456", 200),
        ("LOCALHOST", 200),
        ("127.0.0.1:1", 200),
        ("[::1]:8456", 200),
        ("192.0.2.7:8456", 200),
        ("192.0.2.8:8456", 400),
        ("other.example", 400),
        ("localhost.other.example", 400),
        ("localhost@other.example", 400),
        ("", 400),
    ],
)
def test_only_our_own_hosts_are_answered(store, host, status):
    client = browser(create_app(store, hosts=["192.0.2.7"]))
    for path in ("/", "/api/games", "/static/icon.svg"):
        assert client.get(path, headers={"host": host}).status_code == status


@pytest.mark.parametrize(
    ("origin", "status"),
    [
        ("http://localhost:8456", 201),
        ("http://localhost:8457", 403),
        ("http://other.example", 403),
        ("null", 403),
    ],
)
def test_only_our_own_page_may_play(store, origin, status):
    client = browser(create_app(store))
    assert client.post("/api/games", json={}, headers={"origin": origin}).status_code == status
    assert len(client.get("/api/games").json()) == (status == 201)


def test_an_oversized_body_is_refused_with_or_without_a_length(store):
    client = browser(create_app(store))
    body = b" " * MAX_BODY + b"{}"
    for content in (body, iter([body[:1000], body[1000:]])):
        response = client.post("/api/games", content=content)
        assert response.status_code == 413
        assert "1,200,000 bytes" in response.json()["detail"]


@pytest.mark.parametrize(
    ("public", "size", "status"),
    [(None, 5_000_000, 201), (None, 6_000_001, 413), ("http://localhost", MAX_BODY + 1, 413)],
)
def test_a_word_list_may_be_a_whole_dictionary_except_in_public(store, public, size, status):
    response = browser(create_app(store, public_origin=public)).post(
        "/api/word-lists",
        content=b'{"words": "cat dog"}'.ljust(size),
        headers={"content-type": "application/json"},
    )
    assert response.status_code == status


@pytest.mark.parametrize(("leaves", "statuses"), [(True, []), (False, [408])])
def test_half_a_request_does_nothing(store, monkeypatch, leaves, statuses):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.05)
    arriving = [{"type": "http.request", "body": b"{}", "more_body": True}]
    arriving += [{"type": "http.disconnect"}] * leaves
    sent = []

    async def receive():
        return arriving.pop(0) if arriving else await anyio.sleep_forever()

    async def send(message):
        sent.append(message)

    headers = [(b"host", b"localhost"), (b"content-type", b"application/json")]
    scope = {"type": "http", "method": "POST", "path": "/api/games", "headers": headers}
    anyio.run(create_app(store), scope | {"query_string": b""}, receive, send)
    assert [message["status"] for message in sent if "status" in message] == statuses
    assert browser(create_app(store)).get("/api/games").json() == []


def test_a_proxy_that_was_not_announced_is_told_the_flag(store):
    headers = {"origin": "https://example.org", "x-forwarded-for": "192.0.2.1"}
    response = browser(create_app(store)).post("/api/games", json={}, headers=headers)
    assert (response.status_code, "--public-url" in response.json()["detail"]) == (403, True)


def test_the_page_may_load_nothing_from_elsewhere(store):
    headers = browser(create_app(store)).get("/").headers
    assert headers["content-security-policy"].startswith("default-src 'self';")


def test_on_loopback_every_browser_is_the_same_player(store):
    app = create_app(store)
    game = browser(app).post("/api/games", json={}).json()
    assert browser(app).get(f"/api/games/{game['key']}").json() == game


def test_on_a_network_each_browser_sees_only_its_own_games(store):
    local = browser(create_app(store)).post("/api/games", json={}).json()
    app = create_app(store, shared=True)
    owner, other = browser(app), browser(app)
    key = owner.post("/api/games", json={}).json()["key"]
    assert [game["key"] for game in owner.get("/api/games").json()] == [key]
    assert other.get("/api/games").json() == []
    assert other.get(f"/api/games/{key}").status_code == 404
    resign = {"step": 0, "kind": "resign"}
    assert other.post(f"/api/games/{key}/moves", json=resign).status_code == 404
    odd_cookie = {"cookie": f"{COOKIE}=local"}
    assert other.get(f"/api/games/{local['key']}", headers=odd_cookie).status_code == 404
