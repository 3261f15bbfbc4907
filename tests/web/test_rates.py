from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from keypeg.game.storage.store import Store
from keypeg.web.app import create_app
from keypeg.web.hosting import rates, streams
from keypeg.web.hosting.rates import Allowances
from keypeg.web.workers import thinking


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=1024.0)
    monkeypatch.setattr(rates, "monotonic", lambda: clock.now)
    return clock


@pytest.fixture
def browsers(tmp_path, monkeypatch, clock):
    """Makes browsers for a server that allows a player 16 requests, and an address 32."""
    for name, value in {"PLAYER": (16, 0.5), "ADDRESS": (32, 1)}.items():
        monkeypatch.setattr(rates, f"{name}_BURST", value[0])
        monkeypatch.setattr(rates, f"{name}_RATE", value[1])
    monkeypatch.setitem(rates.CREATIONS, "room", (2, 6))
    with closing(Store(tmp_path)) as store:
        app = create_app(store, shared=True)
        yield lambda address: TestClient(app, base_url="http://localhost", client=(address, 1))


def answered(client, count, path="/api/games"):
    return sum(client.get(path).status_code != 429 for _ in range(count))


def test_a_client_over_its_limit_is_told_how_long_to_wait(browsers, clock):
    ann = browsers("192.0.2.1")
    assert answered(ann, 18) == 16
    refused = ann.post("/api/games", json={})
    assert (refused.status_code, refused.headers["retry-after"]) == (429, "2")
    assert refused.json() == {"detail": "too many requests: try again in 2 s"}
    assert ann.get("/").status_code == 200
    clock.now += 2
    assert ann.get("/api/games").json() == []
    assert answered(ann, 1) == 0


def test_one_pupil_cannot_spend_the_allowance_of_a_class(browsers):
    assert answered(browsers("192.0.2.1"), 40) == 16
    assert answered(browsers("192.0.2.1"), 10) == 10


def test_a_new_cookie_for_each_request_meets_the_limit_on_the_address(browsers):
    assert sum(answered(browsers(f"2001:db8::{n}"), 1) for n in range(35)) == 32
    assert answered(browsers("2001:db8:1::1"), 1) == 1


def test_creating_and_guessing_count_tenfold(browsers):
    ann = browsers("192.0.2.1")
    assert [ann.post("/api/games", json={}).status_code for _ in range(3)] == [201, 201, 429]
    assert answered(browsers("192.0.2.2"), 3, "/api/games/none") == 2


def test_one_address_cannot_take_all_the_rooms(browsers, clock):
    def opened(address, name="Ann"):
        clock.now += 16
        return browsers(address).post("/api/rooms", json={"way": "race", "name": name})

    assert opened("192.0.2.1", name="").status_code == 422
    assert [opened("192.0.2.1").status_code for _ in range(3)] == [201, 201, 429]
    assert opened("192.0.2.2").status_code == 201
    assert browsers("192.0.2.1").get("/api/rooms").status_code == 200
    assert browsers("192.0.2.1").post("/api/rooms", json={"way": "duel"}).status_code == 201
    clock.now += int(opened("192.0.2.1").headers["retry-after"])
    assert opened("192.0.2.1").status_code == 201


def test_the_servers_own_computer_is_not_limited(browsers):
    assert answered(browsers("127.0.0.1"), 35) == 35


def test_a_class_of_a_hundred_behind_one_address_is_never_refused(clock):
    address = Allowances(rates.ADDRESS_BURST, rates.ADDRESS_RATE)
    joining, moving = rates.COSTLY + 10, 2
    for requests in [joining] + [moving] * 600:
        for _ in range(100):
            assert address.wait("school") <= 0
            address.spend("school", requests)
        clock.now += 1


def test_the_manual_gives_the_limits_in_force():
    manual = (Path(__file__).parents[2] / "docs/hosting.md").read_text("utf-8")
    rows = [
        f"| {own.workers} | {own.seconds} s | {own.short} s "
        f"| {own.places['moves']} | {own.places['questions']} |"
        for own in (thinking.PUBLIC_BUDGET, thinking.BUDGET)
    ]
    for figures in (
        f"| {rates.PLAYER_BURST}; {rates.PLAYER_RATE} "
        f"| {rates.ADDRESS_BURST:,}; {rates.ADDRESS_RATE} |",
        f"{streams.MAX_STREAMS:,} in all "
        f"| {streams.MAX_PLAYER_STREAMS} | {streams.MAX_ADDRESS_STREAMS} |",
        f"| Public server {rows[0]} | Any other {rows[1]}",
        f"{thinking.PUBLIC_BUDGET.table_limit:,}",
        *(f"| {burst:,}; {hourly:,} |" for burst, hourly in rates.CREATIONS.values()),
    ):
        assert figures in " ".join(manual.split())
