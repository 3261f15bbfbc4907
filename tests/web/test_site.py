"""A server that others can reach: on a network, or behind a proxy."""

import logging
import re
import socket
from contextlib import closing
from pathlib import Path

import pytest
from fastapi import Request
from fastapi.testclient import TestClient

from keypeg import IllegalError
from keypeg.game.errors import StoreError
from keypeg.game.storage.store import Store
from keypeg.web.app import create_app
from keypeg.web.hosting import addresses
from keypeg.web.hosting.guard import COOKIE
from keypeg.web.hosting.site import invitation, public_origin, trusted_proxies

PUBLIC = "https://example.org"
FIREFOX = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0"


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def hosted(store):
    return create_app(store, public_origin=PUBLIC, proxies=trusted_proxies([]))


@pytest.fixture
def log(caplog):
    caplog.set_level(logging.INFO, "keypeg")
    return lambda: [r.getMessage() for r in caplog.records if r.name.startswith("keypeg.web")]


def visitor(app, url=PUBLIC, peer="127.0.0.1"):
    return TestClient(app, base_url=url, client=(peer, 50000), raise_server_exceptions=False)


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://example.org", PUBLIC),
        (" HTTPS://Example.ORG:443/", PUBLIC),
        ("https://example.org:8443", "https://example.org:8443"),
        ("http://example.org:80", "http://example.org"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("https://[2001:db8::1]:444", "https://[2001:db8::1]:444"),
    ],
)
def test_a_public_url_is_read_as_a_browser_writes_it(url, origin):
    assert public_origin(url) == origin


@pytest.mark.parametrize(
    ("url", "says"),
    [
        *(
            (url, "such as https://example.org")
            for url in ("", "example.org", "ftp://a.b", "https://", "https://a b", "https://[")
        ),
        ("https://example.org:99999", "such as"),
        ("https://ann@example.org", "such as"),
        ("https://example.org/keypeg", "a host name of its own"),
        ("https://example.org/?a", "a host name of its own"),
    ],
)
def test_a_bad_public_url_is_refused(url, says):
    with pytest.raises(IllegalError, match=says):
        public_origin(url)


def test_behind_a_proxy_each_browser_is_its_own_player(hosted):
    ann, bob = visitor(hosted), visitor(hosted)
    started = ann.post("/api/games", json={}, headers={"origin": PUBLIC})
    assert started.status_code == 201
    assert {"Secure", "HttpOnly", "SameSite=Lax"} < set(started.headers["set-cookie"].split("; "))
    assert (len(ann.get("/api/games").json()), bob.get("/api/games").json()) == (1, [])
    assert "set-cookie" not in bob.get("/static/icon.svg").headers


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("example.org:443", PUBLIC, 201),
        ("127.0.0.1:8456", PUBLIC, 201),
        ("example.org", "http://example.org", 403),
        ("example.org", "https://example.org:8443", 403),
        ("example.org", "https://www.example.org", 403),
        ("other.example", PUBLIC, 400),
    ],
)
def test_only_the_public_origin_may_play(hosted, host, origin, status):
    headers = {"host": host, "origin": origin}
    assert visitor(hosted).post("/api/games", json={}, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "believed"),
    [
        ([], "127.0.0.1", "203.0.113.7", "203.0.113.7"),
        ([], "::ffff:127.0.0.1", "203.0.113.7", "203.0.113.7"),
        ([], "127.0.0.1", "192.0.2.99, 203.0.113.7", "203.0.113.7"),
        ([], "127.0.0.1", "2001:db8::5", "2001:db8::/64"),
        ([], "127.0.0.1", "not an address", "unknown"),
        ([], "192.0.2.1", "203.0.113.7", "192.0.2.1"),
        (["192.0.2.0/24"], "192.0.2.1", "203.0.113.7", "203.0.113.7"),
        (["192.0.2.0/24"], "127.0.0.1", "203.0.113.7", "loopback"),
    ],
)
def test_a_forwarded_address_is_believed_only_from_the_proxy(
    store, log, proxies, peer, forwarded, believed
):
    app = create_app(store, public_origin=PUBLIC, proxies=trusted_proxies(proxies))
    visitor(app, peer=peer).get("/api/games", headers={"x-forwarded-for": forwarded})
    assert [line.split()[1] for line in log()] == [believed]


def test_the_log_names_routes_and_nothing_of_the_players(hosted, log):
    hosted.get("/api/broken/{key}")(lambda key: {}[key])
    ann = visitor(hosted)
    key = ann.post("/api/games", json={"mode": "duel"}).json()["key"]
    ann.post(f"/api/games/{key}/moves?code=6543", json={"step": 0, "kind": "hide", "code": "6543"})
    for path in ("/health", "/static/icon.svg", f"/no/{key}", f"/api/broken/{key}"):
        ann.get(path)
    *requests, crash = log()
    assert ("KeyError in:" in crash, "test_site.py" in crash, key in crash) == (True, True, False)
    assert [re.fullmatch(r"\S+Z loopback (.*) \d+ ms", line)[1] for line in requests] == [
        "POST /api/games 201",
        "POST /api/games/{key}/moves 200",
        "GET - 404",
        "GET /api/broken/{key} 500",
    ]


def test_health_fails_for_as_long_as_the_disk_is_full(hosted, store):
    def allow(pages):
        with store.database.writing() as db:
            db.execute(f"PRAGMA max_page_count = {pages}")

    ann = visitor(hosted)
    allow(1)  # which SQLite takes as the present size
    assert [ann.get("/health").status_code for _ in range(2)] == [503, 503]
    allow(10**6)
    assert ann.get("/health").status_code == 200
    written = Path(f"{store.path}-wal").stat().st_size
    assert ann.get("/health").status_code == 200
    assert Path(f"{store.path}-wal").stat().st_size == written, "asking often must cost nothing"
    allow(1)
    fill = "CREATE TABLE {} AS SELECT zeroblob(40000)"
    with store.database.writing() as db:
        db.execute(fill.format("fits"))
    with pytest.raises(StoreError, match="disk is full"), store.database.writing() as db:
        db.execute(fill.format("overflows"))
    assert ann.get("/health").status_code == 503


def test_health_fails_with_the_database_whose_path_stays_in_the_log(hosted, store, log):
    assert visitor(hosted).get("/health").json() == {"status": "ok"}
    store.close()
    for path in ("/health", "/api/games"):
        response = visitor(hosted).get(path)
        assert response.status_code == 503
        assert store.path.name not in response.text
    assert str(store.path) in log()[0]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"sec-fetch-site": "same-origin"}, 200),
        ({"sec-fetch-site": "none", "user-agent": FIREFOX}, 200),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
        ({"referer": "http://192.0.2.7:8456/lab", "user-agent": FIREFOX}, 200),
        ({"referer": "http://192.0.2.7:8456.other.example/"}, 403),
        ({"user-agent": FIREFOX}, 403),
        ({"user-agent": FIREFOX, "cookie": f"{COOKIE}={'0' * 32}"}, 200),
    ],
)
def test_another_site_may_link_to_a_page_but_start_no_work(store, headers, status):
    app = create_app(store, shared=True, everywhere=True)
    for path, expected in (("/api/terms", status), ("/lab", 200)):
        response = visitor(app, "http://192.0.2.7:8456").get(path, headers=headers)
        assert response.status_code == expected


def test_listening_everywhere_it_answers_to_a_new_address_or_name(store, monkeypatch):
    app = create_app(store, shared=True, everywhere=True)
    monkeypatch.setattr(socket, "gethostname", lambda: "Renamed")
    statuses = {"198.51.100.4:1": 200, "[2001:db8::1]": 200, "renamed.local": 200}
    for host, status in (statuses | {"other.example": 400, "1.2.3.4.example": 400}).items():
        assert visitor(app).get("/", headers={"host": host}).status_code == status


def invited(app, url):
    @app.get("/api/invite")
    def invite(request: Request):
        return [*invitation(request, "/join#AB")]

    return visitor(app, url).get("/api/invite").json()


def test_an_invitation_uses_an_address_that_others_can_open(store, hosted, monkeypatch):
    here = "http://localhost:9000"
    assert invited(hosted, here) == [f"{PUBLIC}/join#AB", None]

    url, note = invited(create_app(store), here)
    assert url == f"{here}/join#AB"
    assert "--host 0.0.0.0" in note
    assert "--public-url" in note

    app = create_app(store, shared=True, everywhere=True)
    assert invited(app, "http://192.0.2.9:80") == ["http://192.0.2.9/join#AB", None]
    for address in ("192.0.2.7", "198.51.100.4"):
        monkeypatch.setattr(addresses, "network_addresses", [address].copy)
        assert invited(app, here) == [f"http://{address}:9000/join#AB", None]
    monkeypatch.setattr(addresses, "network_addresses", list)
    assert "until it joins a network" in invited(app, here)[1]
