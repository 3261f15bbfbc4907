"""What a player does at a table and before it, for the tests that play there."""

import re
import time

from games import dealing
from playwright.sync_api import expect

COLORS = dict(zip("123456", ["red", "green", "blue", "yellow", "orange", "purple"], strict=True))


def visit(page, address, load=True):
    """Go to a screen of the game's page. If that page is open already, it is not loaded again."""
    moved = page.evaluate(
        """(address) => {
            if (!document.querySelector("script[src='/static/js/main.js']")) return false;
            document.querySelector("main").replaceChildren();
            history.pushState(null, "", address);
            dispatchEvent(new HashChangeEvent("hashchange"));
            return true;
        }""",
        address,
    )
    if load and not moved:
        page.goto(address)


def become_new_player(page):
    page.context.clear_cookies()
    page.request.get("/health")  # Its reply has the cookie.


def start(page, secret=None, level="amateur", limit=None, **choices):
    """Open a game in which the AI hides `secret`."""
    if secret:
        choices["game_id"] = dealing(secret, level=level, limit=limit).game_id
    elif "game_id" not in choices:
        choices |= {"level": level, "limit": limit}
    return show(page, play(page, **choices))


def play(page, *moves, **choices):
    """Open a room and play in it, through the API alone."""
    return moved(page, posted(page, "/api/rooms", choices), *moves)


def moved(page, room, *moves):
    """A move is a kind, or a kind and a code: "guess 1122"."""
    for move in moves:
        kind, _, code = move.partition(" ")
        place = {"seat": room["you"]["seat"], "round": room["round"], "step": room["you"]["step"]}
        room = posted(page, f"/api/rooms/{room['key']}/moves", {"kind": kind, "code": code} | place)
    return room


def seated(page, room, name):
    return posted(page, f"/api/rooms/{room['key']}/seats", {"name": name})


def posted(page, path, data):
    reply = page.request.post(path, data=data)
    assert reply.ok, reply.text()
    return reply.json()


def shown_room(page):
    """The server's view of the room that the page is at."""
    return page.request.get(f"/api/rooms/{re.split('[/#]', page.url)[-1]}").json()


def show(page, room):
    visit(page, f"/#game/{room['key']}" if room["level"] else f"/people#{room['key']}")
    wait_for(page, room["you"]["turn"] or ("over" if room["you"]["result"] else "wait"))
    return room


def wait_for(page, turn):
    page.wait_for_selector(f".table[data-turn={turn}]:not(.pending)")


def choose(page, *names):
    """Open the chooser on the home screen, and check these radio buttons."""
    page.get_by_text("Game and rules").click()
    for name in names:
        page.get_by_role("radio", name=name, exact=True).check()


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def color(page, digit):
    return button(page, f"{COLORS[digit]} {digit}")


def hole(page, number):
    return page.get_by_role("button", name=re.compile(f"^Position {number}:"))


def problem(page):
    return page.locator(".dock .problem")


def expect_row(page, row):
    """`row` is the row being entered, in digits or capitals, with a dot for an empty position."""
    for number, symbol in enumerate(row, 1):
        peg = f"{COLORS[symbol]} {symbol}" if symbol in COLORS else symbol.replace(".", "empty")
        expect(hole(page, number)).to_have_accessible_name(f"Position {number}: {peg}")


def expect_result(page, headline):
    expect(page.locator(".result h2")).to_have_text(headline)


def enter(page, keys):
    """Type a row or a score, and wait until the page has drawn the server's answer."""
    page.keyboard.type(keys)
    page.keyboard.press("Enter")
    page.wait_for_selector(".table:not(.pending)")


def give_up(page):
    button(page, "Give up").click()
    page.get_by_role("dialog").get_by_role("button", name="Give up").click()


def centre(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def touch_drag(page, source, target):
    """Playwright can only tap, so the finger is moved through the browser's own protocol."""
    session = page.context.new_cdp_session(page)
    start, end = centre(source), target if isinstance(target, dict) else centre(target)
    way = [{x: start[x] + (end[x] - start[x]) * n / 4 for x in start} for n in range(1, 5)]
    path = [("Start", [start]), *(("Move", [point]) for point in way), ("End", [])]
    now = time.time()
    # A flick, a frame a step: a tap that follows one must still count.
    for frame, (phase, points) in enumerate(path):
        event = {"type": f"touch{phase}", "touchPoints": points, "timestamp": now + frame / 60}
        session.send("Input.dispatchTouchEvent", event)


def expect_fits(page):
    """The page does not scroll sideways."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def expect_uncovered(locator):
    """The whole element is in the window, and nothing lies over its middle."""
    expect(locator).to_be_in_viewport(ratio=0.98)
    assert locator.evaluate("""element => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")
