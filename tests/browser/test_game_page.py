"""The classic game, played in Chromium by mouse, by touch and by keyboard."""

import re

import pytest
from game_page import (
    become_new_player,
    button,
    centre,
    choose,
    color,
    enter,
    expect_result,
    expect_row,
    expect_uncovered,
    hole,
    play,
    show,
    start,
    touch_drag,
    visit,
    wait_for,
)
from games import dealing
from playwright.sync_api import expect


def test_a_newcomer_plays_in_one_click(page, accessible):
    visit(page, "/")
    play = button(page, "Play You guess · Amateur · 4×6")
    expect(play).to_be_visible()
    accessible(page)
    page.get_by_role("complementary").get_by_role("button", name="How to play").click()
    expect(page.get_by_role("dialog")).to_contain_text("Right colour, wrong position.")
    accessible(page)
    page.keyboard.press("Escape")
    play.click()
    expect(page.get_by_role("heading", name="Guess 1 of 10")).to_be_visible()
    expect(page.get_by_role("img", name="The hidden code")).to_be_visible()


def test_you_win_by_mouse_and_share_the_game(page, open_page, accessible):
    start(page, "3632")
    color(page, "1").click()
    color(page, "6").drag_to(hole(page, 3))
    expect_row(page, "1.6.")
    hole(page, 3).drag_to(hole(page, 2))
    hole(page, 1).click()
    color(page, "3").click()
    expect_row(page, "36..")
    page.get_by_role("button", name="Fill the empty positions").click()
    button(page, "Hold position 2 for the next row").click()
    expect_row(page, "3633")
    expect(page.locator(".played")).to_have_count(0)
    accessible(page)
    button(page, "Check guess").click()
    expect(page.get_by_role("img", name="3 exact, 0 near")).to_be_visible()
    expect_row(page, ".6..")
    button(page, "Copy row 1").click()
    color(page, "2").drag_to(hole(page, 4))
    button(page, "Check guess").click()
    expect_result(page, "You cracked it!")
    accessible(page)

    button(page, "Copy result").click()
    expect(page.locator("#announcer")).to_contain_text("Copied.")
    shared = page.evaluate("navigator.clipboard.readText()")
    assert "2/10\n⚫⚫⚫➖\n⚫⚫⚫⚫" in shared
    assert "3632" not in shared
    page.get_by_role("link", name="Statistics").click()
    expect(page.locator(".figures dd")).to_have_text(["1", "1", "1", "1"])
    expect(page.get_by_role("list", name="Guesses to find").locator(".value")).to_have_text(
        ["0", "1"]
    )
    expect(page.get_by_role("region", name="Past games")).to_contain_text("Won")
    accessible(page)
    page.get_by_label("Level").select_option("Expert")
    expect(page.locator(".figures dd")).to_have_text(["0", "0", "0", "0"])

    friend = open_page(phone=True)
    visit(friend, "/")
    button(friend, "Play a game id").click()
    friend.get_by_role("textbox", name="Game id").fill("<img src=x>")
    friend.keyboard.press("Enter")
    expect(friend.get_by_role("dialog")).to_contain_text("'<img src=x>' is not a game id")
    friend.get_by_role("textbox", name="Game id").fill(shared)
    friend.keyboard.press("Enter")
    wait_for(friend, "guess")
    enter(friend, "3632")
    expect_result(friend, "You cracked it!")


def test_you_lose_by_keyboard_and_hear_every_score(page):
    start(page, "3632", limit=3)
    page.keyboard.type("112")
    page.keyboard.press("Enter")
    expect(page.locator(".dock .problem")).to_have_text("Fill every position first: 1 peg to go.")
    page.keyboard.type("95")
    page.keyboard.press("Backspace")
    enter(page, "2")
    expect(page.get_by_role("log")).to_contain_text(
        "Row 1, red 1, red 1, green 2, green 2: 1 exact, 0 near. Guess 2 of 3."
    )
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(page.locator(".dock .problem")).to_have_text("You already tried that in row 1.")
    page.keyboard.press("ArrowLeft")
    enter(page, "5.")
    expect_row(page, "...5")
    enter(page, "4=")
    expect_result(page, "Out of guesses")
    expect(page.get_by_role("log")).to_contain_text(
        "The code was blue 3, purple 6, blue 3, green 2"
    )
    expect(page.get_by_role("img", name="The hidden code")).to_be_hidden()


def test_every_control_can_be_reached_by_tab(page):
    start(page, "1111")
    for name, presses in (("red 1", 4), ("Check guess", 1)):
        for _ in range(30):
            page.keyboard.press("Tab")
            if button(page, name).evaluate("control => control === document.activeElement"):
                break
        for _ in range(presses):
            page.keyboard.press("Space")
    expect_result(page, "You cracked it!")
    expect(page.get_by_role("region", name="Controls")).to_be_focused()


def test_the_ai_loses_on_a_phone_by_touch(open_page, accessible):
    page = open_page(phone=True, color_scheme="dark")
    start(page, way="ai-guesses", level="expert", board="4x6", limit=2)
    touch_drag(page, color(page, "2"), hole(page, 4))
    expect_row(page, "...2")
    for digit in "361":
        color(page, digit).tap()
    hole(page, 3).tap()
    color(page, "3").tap()
    expect_row(page, "3632")
    accessible(page)
    button(page, "Hide code").tap()
    wait_for(page, "score")
    page.get_by_role("button", name=re.compile("^Near")).tap()
    button(page, "Confirm score").tap()
    expect(page.locator(".dock .problem")).to_contain_text("green in position 4")
    accessible(page)
    button(page, "One fewer near").tap()
    page.get_by_role("button", name=re.compile("^Exact")).tap()
    button(page, "Confirm score").tap()
    expect(page.get_by_role("heading", name="Score guess 2 of 2")).to_be_visible()
    page.get_by_role("button", name=re.compile("^Near")).tap()
    button(page, "Confirm score").tap()
    expect_result(page, "Your code held out!")
    assert page.locator(".board").bounding_box()["width"] > 250
    accessible(page)


def test_the_ai_wins_where_it_said_that_it_cannot_lose(page):
    visit(page, "/")
    for name in ("The AI guesses", "Master"):
        page.get_by_role("radio", name=name).check()
    expect(page.locator(".challenge")).to_contain_text("Master cannot lose here")
    button(page, "Play The AI guesses · Master · Super").click()
    wait_for(page, "hide")
    enter(page, "17385")
    page.get_by_label("Score the AI’s guesses for me").click()
    expect(page.locator(".result.loss")).to_contain_text(re.compile("Master (found|needed)"))
    expect(page.locator(".row.won")).to_have_count(1)


@pytest.mark.parametrize(
    ("hidden", "guess", "score", "headline"),
    [
        ("3632", "3632", "10", "You win the duel!"),
        ("1122", "1111", "40", "Expert wins the duel"),
        ("1122", "3632", "bbbb", "A draw"),
    ],
)
def test_a_duel(open_page, accessible, hidden, guess, score, headline):
    page = open_page(phone=headline == "A draw")
    start(page, "3632", level="expert", way="duel")
    enter(page, hidden)
    enter(page, guess)
    wait_for(page, "score")
    if headline == "A draw":
        expect(page.locator(".prompt")).to_have_text("You found it! Score Expert’s last try")
        accessible(page)
    enter(page, score)
    expect_result(page, headline)


def test_hints_notes_and_the_review(page, accessible):
    rows = [f"guess {code}" for code in ("1122", "1344", "3526", "1462")]
    show(page, play(page, *rows, game_id=dealing("3632").game_id))
    page.keyboard.type("11")
    button(page, "Hint").click()
    hint = page.get_by_role("status", name="Hint")
    expect(hint).to_contain_text("1 code remains")
    expect(page.locator(".marked .number")).to_have_text(["1", "2", "3"])
    expect(page.get_by_text("With hints")).to_be_visible()
    button(page, "Next: deduction").click()
    expect(hint).to_contain_text(re.compile(r"Rows? \d"))

    button(page, "Notes").click()
    button(page, "red 1 in position 2: possible").click()
    expect(page.locator("[data-note=out]")).to_have_count(1)
    page.get_by_role("button", name="Fill by deduction").click()
    expect(button(page, "purple 6 in position 2: certain")).to_be_visible()
    expect(page.locator("[data-note=out]")).to_have_count(20)
    accessible(page)

    button(page, "Next: best guess").click()
    button(page, "Use this guess").click()
    expect_row(page, "3632")
    button(page, "Check guess").click()
    button(page, "Review").click()
    review = page.get_by_role("region", name="Review")
    expect(review.get_by_role("button", pressed=True)).to_have_accessible_name(
        "Row 3: 44 to 7 codes, 0.07 guesses lost"
    )
    expect(review).to_contain_text("Weakest move")
    accessible(page)
    review.get_by_role("button", name="Row 1:").click()
    expect(review).to_contain_text("1,296 → 256")


def test_the_look_is_remembered_and_motion_can_be_turned_off(page):
    page.emulate_media(reduced_motion="no-preference")
    start(page, "3632")
    button(page, "Settings").click()
    for name in ("Dark", "Shapes"):
        page.get_by_role("radio", name=name).check()
    page.reload()
    color(page, "2").click()
    peg = hole(page, 1).locator(".peg")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    assert "polygon" in peg.evaluate("peg => getComputedStyle(peg, '::after').clipPath")
    expect(peg).to_have_css("animation-name", "drop")
    page.emulate_media(reduced_motion="reduce")
    expect(peg).to_have_css("animation-name", "none")


def test_the_daily_result_is_copied_as_over_plain_http(open_page, accessible):
    page = open_page(phone=True)
    visit(page, "/")
    # Away from localhost, plain HTTP has no clipboard API.
    page.evaluate("""() => {
        Object.defineProperty(navigator, "clipboard", { value: undefined, configurable: true });
        addEventListener("copy", ({ target }) => (window.copied = target.value), { once: true });
    }""")
    expect_uncovered(button(page, "Word game"))
    accessible(page)
    button(page, "Daily code").tap()
    button(page, "Give up").tap()
    page.get_by_role("dialog").get_by_role("button", name="Give up").tap()
    button(page, "Copy result").tap()
    expect(page.get_by_role("log")).to_contain_text("Copied.")
    shared = page.evaluate("copied")
    assert shared.startswith("Keypeg · Daily code 20")
    page.evaluate("delete navigator.clipboard")
    become_new_player(page)
    visit(page, shared.splitlines()[-1])
    wait_for(page, "guess")
    expect(page.locator("h1")).to_have_text("Daily code")


def test_a_custom_board_too_large_to_list(page):
    visit(page, "/")
    choose(page, "The AI guesses", "Expert", "Custom")
    page.get_by_role("spinbutton", name="Colours").fill("26")
    page.get_by_role("spinbutton", name="Pegs").fill("8")
    expect(page.locator(".game-chooser .problem")).to_contain_text("100,000,000,000")
    page.get_by_role("spinbutton", name="Colours").fill("12")
    page.get_by_label("Guess limit").fill("9")
    button(page, "Play The AI guesses · Expert · 8×12").click()
    wait_for(page, "hide")
    enter(page, "alkjbbca")
    expect(page.get_by_role("heading", name="Score guess 1 of 9")).to_be_visible()
    expect(page.get_by_text("the AI chose from a sample")).to_be_visible()


def double_click(page, control, between):
    """`between` waits for what the first click does, as a person's slower second click would."""
    page.mouse.click(**centre(control))
    between()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)


def test_a_double_click_presses_one_button_but_places_two_pegs(page):
    start(page, "3632")
    for digit in "12":
        color(page, digit).dblclick()
    expect_row(page, "1122")
    double_click(page, button(page, "Check guess"), page.locator(".played").wait_for)
    assert page.locator(".dock .problem").text_content() == ""
    double_click(page, button(page, "Settings"), page.get_by_role("dialog").wait_for)
    assert page.get_by_role("dialog").is_visible()


def test_back_closes_a_dialog_and_a_mistyped_board_is_explained_in_sight(open_page):
    page = open_page(phone=True)
    visit(page, "/")
    page.get_by_role("button", name="Play You guess").tap()
    wait_for(page, "guess")
    button(page, "Give up").tap()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    choose(page, "Custom")
    page.get_by_label("Guess limit").fill("2.5")
    said = page.get_by_text("Guess limit must be a whole number from 1 to 30.")
    expect(said).to_be_in_viewport()


def test_notes_leave_the_rows_and_the_colours_in_view_on_a_laptop(open_page, accessible):
    page = open_page(viewport={"width": 1280, "height": 640})
    start(page, "3632")
    enter(page, "1122")
    button(page, "Notes").click()
    for part in (".played", ".tray", ".notes"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    accessible(page)
