"""The manual's nginx configuration, over HTTPS on loopback, with a browser for each player."""

import ssl

import httpx
import pytest
from playwright.sync_api import expect
from servers import COLD, NGINX, free_port, has_ipv6, running_nginx, running_server

from browser.test_people_page import enter, join, open_room, says
from keypeg.web.hosting.guard import COOKIE, MAX_BODY

pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("hosted")


@pytest.fixture(scope="module")
def server(folder):
    port = free_port()
    public = f"https://127.0.0.1:{port}"
    with (
        running_server(folder, "--public-url", public, prelude=COLD) as running,
        running_nginx(folder, running.url, port),
    ):
        yield public


def test_two_friends_play_a_round(open_page, server):
    ann, ben = (open_page(phone=phone, ignore_https_errors=True) for phone in (False, True))
    open_room(ann, "Hide and break")
    enter(ann, "6543")
    link = ann.get_by_label("The link to send").input_value()
    assert link.startswith(f"{server}/")
    expect(ann.locator("main")).not_to_contain_text("only on this computer")
    join(ben, link, "Ben")
    says(ann, "Ben is guessing")

    fetched = []
    ann.on("request", lambda request: fetched.append(request.url))
    enter(ben, "6512")
    expect(ann.locator(".row.played").get_by_role("img", name="2 exact, 0 near")).to_be_visible()
    assert not [url for url in fetched if "/api/" in url], "the move must come by the open stream"
    enter(ben, "6543")
    says(ben, "You cracked it!")
    says(ann, "2 : 0")

    cookies = [cookie for page in (ann, ben) for cookie in page.context.cookies()]
    assert [(c["name"], c["secure"], c["httpOnly"]) for c in cookies] == [(COOKIE, True, True)] * 2
    assert cookies[0]["value"] != cookies[1]["value"]


def test_the_longest_address_and_the_largest_body_get_through(server, folder):
    trusting = ssl.create_default_context(cafile=folder / "fullchain.pem")
    with httpx.Client(base_url=server, verify=trusting, trust_env=False, timeout=60) as client:
        assert client.get("/health").json() == {"status": "ok"}
        rows = ",".join(["1234512345-mmmmmmmmmm"] * 1001)
        reply = client.get(f"/api/assistant/10x12/-/{rows}")
        assert "the limit is 1,000 rows" in reply.json()["detail"]
        headers = {"content-type": "application/json"}
        reply = client.post("/api/games", content=b"{}".ljust(MAX_BODY), headers=headers)
        assert reply.status_code == 201


def test_nginx_logs_no_key_while_keypeg_is_down(tmp_path):
    port = free_port()
    with running_nginx(tmp_path, f"http://127.0.0.1:{free_port()}", port):
        for host in ["127.0.0.1", *["[::1]"] * has_ipv6()]:
            url = f"https://{host}:{port}/api/rooms/room-key?seat=seat-key"
            reply = httpx.get(url, headers={"referer": url}, verify=False, trust_env=False)
            assert reply.status_code == 502
    log = (tmp_path / "nginx.log").read_text()
    assert "-key" not in log
    assert "deprecated" not in log
