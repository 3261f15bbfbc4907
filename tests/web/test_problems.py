from contextlib import closing

import pytest
from fastapi.testclient import TestClient

from keypeg import Board, IllegalError
from keypeg.game.storage.store import Store
from keypeg.rules.messages import Message, option, row
from keypeg.web.app import create_app


@pytest.fixture
def client(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield TestClient(create_app(store), base_url="http://localhost")


def test_an_error_that_carries_a_message_gives_its_parts(client):
    @client.app.get("/api/failing")
    def failing():
        code = Board().code("1123")
        raise IllegalError(Message(code, " breaks row ", row(2), " \ud800 ", option(swapped=True)))

    response = client.get("/api/failing")
    assert response.status_code == 422
    assert response.json() == {
        "detail": "1123 breaks row 2 ? --swapped",
        "parts": [
            {"kind": "code", "text": "1123", "value": [0, 0, 1, 2]},
            {"kind": "text", "text": " breaks row ", "value": None},
            {"kind": "row", "text": "2", "value": 2},
            {"kind": "text", "text": " ? ", "value": None},
            {"kind": "option", "text": "--swapped", "value": {"swapped": True}},
        ],
    }


@pytest.mark.parametrize(
    "body",
    [b"{", b'{"mode": "\xff"}', b"[" * 100_000, b'{"limit": %s}' % (b"9" * 5000)],
    ids=["cut", "not UTF-8", "deep", "a huge number"],
)
def test_a_body_that_is_not_json_gets_422(client, body):
    response = client.post("/api/games", content=body, headers={"content-type": "application/json"})
    assert response.status_code == 422
    assert response.json() == {"detail": "the body of the request is not valid JSON"}


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ({"name": "n" * 2001}, "'name' can have at most 2,000 characters"),
        ({"limit": 2.5}, "'limit' must be a whole number"),
        ({"secrets": "some"}, "'secrets' must be 'any' or 'distinct'"),
        ({"colour": 1}, "'colour' is not a field of this request"),
        ({"hints": "perhaps"}, "'hints' must be true or false"),
    ],
)
def test_a_bad_field_is_refused_in_plain_words(client, body, detail):
    assert client.post("/api/rooms", json=body).json() == {"detail": detail}


def test_a_browser_that_follows_a_link_gets_a_page_and_never_json(client):
    client.headers["accept"] = "text/html,application/xhtml+xml"
    for path in ("/join.", "/Join", "/puzzles).", "/."):
        assert client.get(path).status_code == 200
    for path, headers, says in [
        ("/nowhere", {}, "There is no such page."),
        ("/api/rooms/gone/results.csv", {}, "There is no such game"),
        ("/api/terms?board=<b>", {}, "&lt;b&gt;"),
        ("/", {"host": "example.org"}, "does not answer to that Host"),
    ]:
        page = client.get(path, headers=headers)
        assert (page.is_error, page.headers["content-type"][:9]) == (True, "text/html")
        assert says in page.text
