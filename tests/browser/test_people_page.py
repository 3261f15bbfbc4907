"""Games between people, each in a browser of their own."""

import httpx
import pyexcel
from game_page import become_new_player, moved, play, seated, show, visit
from playwright.sync_api import expect
from servers import COLD, running_server

HOSTILE = "<img src=x>=Ben"


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def enter(page, code):
    expect(page.get_by_role("group", name="Your row", exact=True)).to_be_visible()
    page.keyboard.type(code)
    page.keyboard.press("Enter")


def says(page, text):
    expect(page.locator("main")).to_contain_text(text)


def open_room(page, way, *choices, friend=None, edition=None):
    visit(page, "/people")
    for name in (way, *choices):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("Your name").fill("Ann")
    if friend:
        page.get_by_label("Your friend’s name").fill(friend)
    if edition:
        page.locator("summary").click()
        page.get_by_label(edition, exact=True).check()
    page.locator("form .confirm").click()
    page.wait_for_url("**/people#*")
    return page.url


def join(page, link, name):
    if link:
        visit(page, link)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    expect(page.locator(".game")).to_be_visible()


def copied_over_plain_http(page, control):
    """What the button copies where there is no clipboard API, as on a school's network."""
    page.evaluate('Object.defineProperty(navigator, "clipboard", { configurable: true })')
    control.click()
    expect(page.get_by_role("log")).to_contain_text("Copied.")
    return page.evaluate("delete navigator.clipboard, navigator.clipboard.readText()")


def test_two_friends_play_a_match_by_link(page, open_page, accessible):
    ben = open_page(phone=True)
    open_room(page, "Hide and break")
    enter(page, "6543")
    link = page.get_by_label("The link to send").input_value()
    accessible(page)
    join(ben, f"{link}.", HOSTILE)
    enter(ben, "6512")
    expect(page.locator(".row.played").get_by_role("img", name="2 exact, 0 near")).to_be_visible()
    says(page, f"{HOSTILE} is guessing")
    expect(ben.get_by_role("button", name="Hint")).to_have_count(0)
    expect(ben.locator(".top .peg")).to_have_count(0)
    ben.reload()
    expect(ben.locator(".row.played")).to_have_count(1)
    accessible(ben)
    enter(ben, "6543")
    says(ben, "You cracked it!")
    says(page, "2 : 0")
    press(page, "Review")
    says(page, "Guesses lost")
    press(ben, "Rematch: swap roles")
    says(page, "wants a rematch")
    visit(page, "/")
    page.get_by_role("link", name="wants a rematch").click()
    press(page, "Accept the rematch")
    says(ben, "Hide a code")
    enter(ben, "1111")
    enter(page, "1111")
    says(ben, "2 : 1")


def test_a_seat_moves_by_its_private_link_and_is_asked_back(page, open_page):
    first, second = open_page(phone=True), page
    room = play(page, "hide 6543", way="friend", name="Ann")
    become_new_player(page)
    show(first, moved(first, seated(first, room, "Ben"), "guess 1122"))
    press(first, "Another screen")
    link = copied_over_plain_http(first, first.get_by_role("button", name="Copy link"))
    assert link == first.get_by_label("Your private link").input_value()
    assert first.locator(".qr").evaluate("image => image.decode().then(() => image.naturalWidth)")
    token = link.rpartition("/")[2]
    with second.expect_request("**/seating") as claim:
        visit(second, link)
        assert second.evaluate("location.href") == first.url == room["link"]
        press(second, "Continue here")
    assert token not in claim.value.url + claim.value.headers["referer"]
    enter(second, "3344")
    says(second, "Guess 3 of 10")
    says(first, "Your seat has moved to another browser.")

    says(first, "Both seats are taken")
    press(first, "I already have a seat")
    press(first, "Ben")
    says(second, f"their screen shows {first.locator('strong').inner_text()}")
    press(second, "Let them in")
    says(first, "Guess 3 of 10")


def test_friends_duel_at_their_own_pace_with_hints(page, open_page):
    ben = open_page(phone=True)
    link = open_room(page, "Duel with a friend", "Allow hints")
    enter(page, "1234")
    join(ben, link, "Ben")
    enter(ben, "4321")
    says(page, "Guess 1 of 10")
    press(page, "Hint")
    says(page, "1,296 codes remain")
    says(ben, "Ann took a hint")
    page.route("**/moves", lambda route: (route.fetch(), route.abort()), times=1)
    enter(page, "1122")
    says(page, "Guess 2 of 10")
    says(ben, "Guess 1 of 10")
    enter(ben, "1234")
    says(page, "Ben wins")
    says(ben, "You win!")
    expect(page.locator(".row.played")).to_have_count(2)


def test_a_killed_server_loses_no_move_and_one_who_stays_away_is_left(page, open_page, tmp_path):
    ben = open_page(phone=True)
    with running_server(tmp_path, prelude=COLD) as server:
        page.goto(f"{server.url}/people")
        link = open_room(page, "Hide and break", "My friend")
        says(page, "keypeg web --host 0.0.0.0")
        ben.goto(link)
        join(ben, None, "Ben")
        enter(ben, "1234")
        enter(page, "1122")
        says(page, "Guess 2 of 10")
    enter(page, "1344")
    says(page, "Reconnecting")
    brief = f"{COLD}from keypeg.game import caps; caps.PATIENCE = 0.1"
    with running_server(tmp_path, "--port", server.url.rpartition(":")[2], prelude=brief):
        says(page, "Guess 3 of 10")
        expect(page.locator(".offline")).to_be_empty()
        expect(ben.locator(".row.played")).to_have_count(2)
        press(ben, "End it without them")
        press(ben, "End it")
        says(ben, "Ann stayed away.")
        says(page, "Ben wins")


def test_two_at_one_device_never_see_the_code(open_page, accessible):
    page = open_page(phone=True)
    open_room(page, "Hide and break", "At this device", friend="Ben")
    says(page, "Ben, look away")
    press(page, "Nobody is looking")
    held = []
    page.route("**/moves", lambda route: held.append(route), times=1)
    enter(page, "6543")
    says(page, "Sending…")
    expect(page.locator(".board .peg")).to_have_count(0)
    assert "purple" not in page.get_by_role("log").text_content()
    held.pop().continue_()
    says(page, "Pass the device to Ben")
    accessible(page)
    assert "purple" not in page.content()
    press(page, "Start guessing")
    expect(page.locator(".board .peg")).to_have_count(0)
    enter(page, "6543")
    says(page, "Ben cracked it!")
    press(page, "Rematch: swap roles")
    says(page, "Ann, look away")


def test_a_race_from_the_short_code_to_the_csv(page, open_page, server, accessible):
    ben = open_page(phone=True)
    link = open_room(page, "Race", "Allow hints")
    press(page, "Choose the code")
    says(page, "Back, and keep the dealt code")
    expect(page.locator("main")).not_to_contain_text("Start the race")
    enter(page, "6543")
    says(page, "Your code is set")
    visit(ben, "/join")
    ben.get_by_label("room code").fill(page.locator(".short-code strong").inner_text().lower())
    press(ben, "Join")
    join(ben, None, HOSTILE)
    path = f"{server}/api/rooms/{link.partition('#')[2]}"
    pupils = [httpx.Client(base_url=path, verify=False) for _ in range(4)]
    for number, pupil in enumerate(pupils):
        pupil.post("/seats", json={"name": f"Pupil {number}"})
    says(page, "5 players in the room")
    press(page, "Players")
    press(page, "Remove Pupil 3")
    says(page, "4 players in the room")
    page.get_by_label("Name of Pupil 0").fill("Zoë")
    page.keyboard.press("Enter")
    expect(page.locator(".racer bdi")).to_have_text([HOSTILE, "Zoë", "Pupil 1", "Pupil 2"])
    page.get_by_label("Lock the room").check()
    says(page, "Locked")
    page.get_by_label("Lock the room").uncheck()
    press(page, "Close")
    number = pupils[3].post("/seating", json={"kind": "ask", "number": 2}).json()["asking"]
    says(page, f"Someone asks to go on as Zoë. Check that their screen shows {number}.")
    press(page, "Refuse")
    expect(page.locator(".requests")).to_be_empty()
    assert page.locator(".qr").evaluate("image => image.decode().then(() => image.naturalWidth)")
    accessible(page)
    press(page, "Start the race")
    enter(ben, "6512")
    for number, other in enumerate(pupils[:3]):
        for step, code in enumerate(["1122", "3456", "6543"][: number % 3 + 1]):
            move = {"seat": number + 2, "round": 1, "step": step, "kind": "guess", "code": code}
            other.post("/moves", json=move).raise_for_status()
    pupils[1].post("/hint", json={"kind": "nudge"})
    pupils[1].post("/moves", json=move | {"seat": 3, "step": 2, "kind": "resign"})
    resigned = page.locator(".racer", has_text="Gave up")
    expect(resigned.get_by_role("img", name="With hints")).to_be_visible()
    expect(page.locator(".racer", has_text="Pupil 2").first).to_contain_text("in 3")
    expect(page.locator(".racer").get_by_role("img", name="2 exact, 0 near")).to_be_visible()
    expect(page.locator("main .peg")).to_have_count(0)
    expect(ben.locator(".racers .peg")).to_have_count(0)
    accessible(page)
    enter(ben, "6543")
    says(ben, "You cracked it!")
    press(page, "End the race")
    press(page, "End it")
    says(page, f"{HOSTILE} wins")
    says(ben, "You are number 1")
    accessible(ben)
    press(page, "Race again")
    says(ben, "Waiting for the start")
    press(page, "Earlier rounds")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    file = download.value.path().read_bytes()
    winner = pyexcel.get_array(file_type="csv", file_content=file, encoding="utf-8-sig")[1]
    assert winner[:4] == [1, HOSTILE, "found", 2]
    press(page, "Review Pupil 2")
    expect(page.get_by_role("dialog", name="Pupil 2")).to_contain_text("Guesses lost")
    press(ben, "Leave")
    ben.get_by_role("dialog").get_by_role("button", name="Leave").click()
    says(ben, "You are no longer in this room.")
    says(page, "3 players in the room")

    ben.get_by_role("link", name="show on a projector").click()
    says(ben, "3 players in the room")
    expect(ben.locator(".heading button")).to_have_count(0)


def test_a_word_is_sent_as_a_challenge(page, open_page):
    ben = open_page(phone=True)
    link = open_room(page, "Challenge", edition="Word game")
    enter(page, "those")
    says(page, "Nobody has joined yet")
    assert "those" not in link
    join(ben, link, "Ben")
    enter(ben, "qqqqq")
    says(ben, "not in the word list")
    for _ in range(5):
        ben.keyboard.press("Backspace")
    enter(ben, "geese")
    expect(ben.locator(".dock .remark")).not_to_be_empty()
    expect(page.locator(".racer .clue")).to_have_count(1)
    enter(ben, "those")
    says(ben, "You cracked it!")
    says(page, "2 guesses")


def test_a_host_who_races_too_has_a_board_and_an_overview(page, open_page):
    room = play(page, way="race", name="Ann")
    visit(page, f"/people#{room['key']}")
    press(page, "Race too")
    page.get_by_role("link", name="Host’s view").click()
    says(page, "1 player in the room")
    press(page, "Start the race")
    page.get_by_role("link", name="Your board").click()
    ben = open_page(phone=True)
    show(ben, seated(ben, room, "Ben"))
    enter(page, "1122")
    expect(ben.locator(".racer", has_text="Ann").locator(".keys")).to_have_count(1)
