"""The queue of moves and the stream: replies that are slow or never come lose nothing."""

import pytest
from game_page import (
    become_new_player,
    button,
    color,
    enter,
    expect_result,
    expect_row,
    give_up,
    moved,
    play,
    problem,
    seated,
    show,
    shown_room,
    start,
    visit,
    wait_for,
)
from games import dealing
from playwright.sync_api import expect


class HeldMoves:
    """Keeps the page's moves of one kind waiting."""

    def __init__(self, page, kind):
        self.page, self.kind, self.held = page, kind, []
        page.route("**/moves", self.hold)

    def hold(self, route):
        if route.request.post_data_json["kind"] == self.kind:
            self.held.append(route)
        else:
            route.continue_()

    def take(self):
        while not self.held:
            self.page.wait_for_timeout(20)
        return self.held.pop()


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


@pytest.mark.parametrize("way", ["you-guess", "challenge"])
def test_a_pending_guess_shows_and_the_next_rows_are_kept(page, way):
    if way == "challenge":
        room = play(page, "hide 3632", way=way, name="Ann")
        become_new_player(page)
        show(page, seated(page, room, "Ben"))
    else:
        start(page, "3632")
    moves = HeldMoves(page, "guess")
    page.keyboard.type("1122\n")
    expect(page.get_by_role("heading", name="Checking guess 1…")).to_be_visible()
    expect(page.locator(".row.sent")).to_be_visible()
    color(page, "1").click()
    page.keyboard.type("3")
    expect_row(page, "13..")
    color(page, "4").hover()
    page.mouse.down()
    moves.take().continue_()
    wait_for(page, "guess")
    page.mouse.up()
    expect_row(page, "134.")

    page.keyboard.type("4\n3526\n14")
    expect(page.locator(".row.sent")).to_have_count(2)
    for _ in range(2):
        moves.take().continue_()
    expect(page.locator(".played")).to_have_count(3)
    expect_row(page, "14..")


def test_a_reload_and_a_second_tab_lose_no_move(page):
    start(page, "3632")
    moves = HeldMoves(page, "guess")
    page.keyboard.type("1122\n5555\n")
    expect(page.locator(".row.sent")).to_have_count(2)
    # The first guess arrives and its reply does not. The second is not even sent.
    set_hidden(page, True)
    moves.take().fetch()
    page.unroute_all(behavior="ignoreErrors")
    page.reload()
    expect(page.locator(".played")).to_have_count(2)
    second = page.context.new_page()
    second.goto("/")
    second.get_by_role("link", name="Continue your game").click()
    wait_for(second, "guess")
    button(second, "Hint").click()
    expect(second.get_by_text("With hints")).to_be_visible()
    enter(second, "1344")
    expect(page.locator(".played")).to_have_count(3)
    expect(page.get_by_text("With hints")).to_be_visible()


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_move_that_gets_no_answer_is_played_once_and_the_next_row_is_kept(open_page, lost):
    page = open_page(phone=True)
    page.route("**/events*", lambda route: None)
    start(page, "3632")
    moves = HeldMoves(page, "guess")
    page.keyboard.type("1122\n11")
    first = moves.take()
    if lost == "reply":
        first.fetch()
    first.abort()
    expect(page.locator(".offline")).to_contain_text("Reconnecting…")
    notice, menu = (page.locator(part).bounding_box() for part in (".offline p", ".masthead"))
    assert notice["y"] >= menu["y"] + menu["height"]
    page.keyboard.type("25")
    moves.take().continue_()
    expect(page.get_by_role("heading", name="Guess 2 of 10")).to_be_visible()
    expect(page.locator(".offline")).to_be_empty()
    expect(problem(page)).to_be_empty()
    expect_row(page, "1125")
    page.keyboard.press("Enter")
    moves.take().continue_()
    expect(page.locator(".played")).to_have_count(2)


def test_a_move_made_elsewhere_is_caught_up_with_and_replaces_no_row(page):
    page.route("**/events*", lambda route: None)
    room = moved(page, start(page, "3632"), "guess 1122")
    enter(page, "1344")
    expect(problem(page)).to_contain_text("another tab")
    expect(page.locator(".played")).to_have_count(1)
    expect_row(page, "1344")
    moved(page, room, "guess 3526")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator(".played")).to_have_count(2)
    expect_row(page, "1344")


def test_a_hidden_tab_and_a_finished_game_give_their_streams_up(page):
    def ending():
        return page.expect_event("requestfailed", lambda request: "/events" in request.url)

    with page.expect_response("**/events*"):
        room = start(page, "3632")
    with ending():
        set_hidden(page, True)
    moved(page, room, "guess 1122")
    set_hidden(page, False)
    expect(page.locator(".played")).to_have_count(1)
    with ending():
        enter(page, "3632")


@pytest.mark.parametrize("streamed", [True, False])
def test_giving_up_while_the_ai_thinks_ends_the_game(page, streamed):
    if not streamed:
        page.route("**/events*", lambda route: None)
    start(page, way="ai-guesses")
    moves = HeldMoves(page, "ai-guess")
    enter(page, "1234")
    thinking = moves.take()
    reply = thinking.fetch()
    give_up(page)
    expect_result(page, "You gave up")
    thinking.fulfill(response=reply)
    expect(page.locator("body")).not_to_contain_text("another tab")


def test_the_ais_turn_is_tried_again_after_any_failure(page):
    page.route("**/events*", lambda route: None)
    moves = HeldMoves(page, "ai-guess")
    show(page, play(page, "hide 1234", way="ai-guesses"))
    moves.take().abort()
    expect(page.locator(".offline")).to_contain_text("Reconnecting…")
    moves.take().fulfill(status=503, json={"detail": "the work was cut short"})
    expect(problem(page)).to_have_text("The work was cut short.")
    expect(page.locator(".offline")).to_be_empty()
    page.route("**/moves", lambda route: route.continue_(post_data="{"), times=1)
    give_up(page)
    expect(problem(page)).to_contain_text("JSON")
    button(page, "Try again").click()
    moves.take().continue_()
    wait_for(page, "score")


def test_keys_typed_ahead_in_a_duel_go_to_the_turn_that_follows(page):
    start(page, "3632", level="expert", way="duel")
    # Expert opens with 1122, which earns one exact and one near against 1234.
    page.keyboard.type("1234\n1111\n11\n36")
    expect(page.get_by_role("heading", name="Guess 2 of 10")).to_be_visible()
    expect_row(page, "36..")
    expect(problem(page)).to_be_empty()


def test_a_refused_row_is_shown_when_the_next_has_been_begun(page):
    show(page, play(page, "guess 1122", game_id=dealing("3632").game_id))
    moves = HeldMoves(page, "guess")
    page.keyboard.type("1122\n34")
    moves.take().continue_()
    expect(problem(page).get_by_role("img", name="red 1, red 1, green 2, green 2")).to_be_visible()
    expect_row(page, "34..")
    page.keyboard.type("56\n")
    moves.take().continue_(post_data="{")
    expect(problem(page)).to_contain_text("JSON")
    expect_row(page, "3456")

    page.keyboard.type("\n5555\n")
    moves.take().continue_(post_data="{")
    expect(problem(page)).to_contain_text("Not played after it")
    expect(problem(page).get_by_role("img", name="orange 5, orange 5")).to_be_visible()
    expect_row(page, "3456")
    assert len(shown_room(page)["you"]["clues"]) == 1


def test_a_lost_reply_to_play_leaves_one_game_and_a_page_can_be_tried_again(page):
    visit(page, "/")
    launch = page.get_by_role("button", name="Play You guess")
    expect(launch).to_be_visible()
    page.route("**/api/rooms", lambda route: (route.fetch(), route.abort()), times=1)
    launch.click()
    expect(page.locator(".new-game > .problem")).to_contain_text("not answering")
    page.route("**/api/rooms/*", lambda route: route.abort(), times=1)
    launch.click()
    button(page, "Try again").click()
    wait_for(page, "guess")
    assert len(page.request.get("/api/games").json()) == 1
