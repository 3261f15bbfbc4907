"""Taps and keys do what was meant, or say why not, and small screens keep the game in sight."""

import re

import pytest
from game_page import (
    button,
    centre,
    color,
    enter,
    expect_fits,
    expect_row,
    expect_uncovered,
    hole,
    play,
    problem,
    show,
    start,
    touch_drag,
    visit,
    wait_for,
)
from playwright.sync_api import expect


def test_a_row_refills_from_the_left_in_whatever_order_it_was_emptied(page):
    start(page, "3632")
    page.keyboard.type("5555")
    for order in ((1, 2, 3, 4), (4, 2, 1, 3)):
        for number in order:
            hole(page, number).click()
        for digit in "1234":
            color(page, digit).click()
        expect_row(page, "1234")


def test_every_key_works_or_is_refused_in_sight(page):
    start(page, "3632")
    page.keyboard.type("9")
    expect(problem(page)).to_have_text("“9” is not a colour here. The keys are 1 2 3 4 5 6.")
    page.keyboard.type(".")
    expect(problem(page)).to_have_text("There is no peg there to hold.")
    page.keyboard.type("12=.5")
    expect(problem(page)).to_contain_text("The row is full")
    enter(page, "\n")
    page.keyboard.press("Enter")
    expect_row(page, "...2")
    expect(problem(page)).to_be_empty()
    page.keyboard.type(".")
    page.keyboard.press("ArrowUp")
    page.keyboard.type(".")
    expect(button(page, "Hold position 4 for the next row")).to_have_attribute(
        "aria-pressed", "true"
    )
    expect(page.locator(".played")).to_have_count(1)


def test_a_typed_answer_is_taken_whole_or_not_at_all(page):
    cases = [
        ("{pegs: 10}", "100", [10, 0]),
        ("{pegs: 10}", "010", [0, 10]),
        ("{pegs: 10}", "10", [1, 0]),
        ("{pegs: 10, shape: 'exact'}", "10", [10, 0]),
        ("{pegs: 5}", "33", None),
        ("{pegs: 5}", "3321", [2, 1]),
        ("{pegs: 4}", "50", None),
        ("{pegs: 4}", "123", None),
        ("{pegs: 4}", "2q", None),
        ("{pegs: 4, shape: 'total'}", "12", None),
    ]
    visit(page, "/join")
    typed = """async (keys) => {
        const { Scorer } = await import("/static/js/scorer.js");
        const scorer = new Scorer(BOARD);
        for (const key of keys) scorer.press({ key, target: document.body, preventDefault() {} });
        return scorer.fault ? null : [scorer.answer.exact, scorer.answer.near];
    }"""
    for board, keys, answer in cases:
        assert page.evaluate(typed.replace("BOARD", board), keys) == answer, (board, keys)


def test_a_sliding_tap_counts_and_no_peg_lands_out_of_sight(open_page):
    page = open_page(phone=True, viewport={"width": 360, "height": 560})
    rows = [f"guess {code}" for code in ("1111", "2222", "3333", "4444", "5555", "6666")]
    show(page, play(page, *rows, board="4x7", level="beginner", limit=12))
    for digit, slide in (("1", 8), ("2", 20)):
        middle = centre(color(page, digit))
        touch_drag(page, color(page, digit), middle | {"x": middle["x"] + slide})
    expect_row(page, "12..")
    middle = centre(hole(page, 2))
    touch_drag(page, hole(page, 2), middle | {"y": middle["y"] - 9})
    expect_row(page, "1...")

    page.evaluate("scrollTo(0, 0)")
    covered = centre(hole(page, 4))
    assert covered["y"] > page.locator(".dock").bounding_box()["y"]
    touch_drag(page, color(page, "1"), covered)
    expect_row(page, "1...")
    color(page, "3").tap()
    expect_uncovered(hole(page, 2))


@pytest.mark.parametrize(
    ("choices", "code", "wrong"),
    [({"board": "4x6"}, "3632", "22"), ({"edition": "word"}, "those", "eeeee")],
)
def test_a_phone_on_its_side_shows_refusals_and_the_confirm_button(open_page, choices, code, wrong):
    page = open_page(phone=True, viewport={"width": 640, "height": 320})
    start(page, way="ai-guesses", level="expert", **choices)
    for turn, keys in (("hide", code[:-1]), ("score", wrong)):
        wait_for(page, turn)
        enter(page, keys)
        expect(problem(page)).not_to_be_empty()
        for part in (problem(page), page.locator(".confirm"), page.locator(".row.current")):
            expect_uncovered(part)
        if turn == "hide":
            enter(page, code[-1])


def test_text_twice_as_large_does_not_widen_the_page(open_page):
    page = open_page(phone=True, fresh=True)
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    show(page, play(page, "guess 1122", "resign", level="beginner"))
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    button(page, "Review").click()
    page.locator(".verdict").wait_for()
    expect_fits(page)
    show(page, play(page, "hide 1234", "guess 1122", "ai-guess", way="duel"))
    button(page, "Notes").click()
    expect_fits(page)
    start(page, edition="word")
    expect_fits(page)
    visit(page, "/#statistics")
    page.locator(".past").wait_for()
    expect_fits(page)
    visit(page, "/#")
    page.get_by_text("Game and rules").click()
    expect_fits(page)


def test_a_large_duel_on_a_phone_can_be_read_and_tapped(open_page):
    page = open_page(phone=True)
    start(page, way="duel", level="beginner", board="10x10")
    page.route("**/moves", hold_the_ai)
    enter(page, "0123456789")
    enter(page, "0011223344")
    wait_for(page, "ai-guess")
    row = page.get_by_role("region", name="Your guesses").locator(".played")
    expect(row.locator(".pegs")).to_have_css("opacity", "1")
    figures = row.get_by_role("img", name=re.compile(r"\d exact, \d near")).locator("b")
    expect(figures).to_have_count(2)
    assert figures.first.bounding_box()["height"] >= 12

    show(page, play(page, "guess AABBCCDDEE", board="10x12"))
    assert row.bounding_box()["height"] >= 24
    page.touchscreen.tap(**centre(row))
    expect(hole(page, 10)).to_have_accessible_name("Position 10: orange E")


def hold_the_ai(route):
    if route.request.post_data_json["kind"] != "ai-guess":
        route.continue_()


def test_in_a_phone_duel_your_board_stays_open_while_you_score(open_page):
    page = open_page(phone=True)
    start(page, "3632", level="expert", way="duel")
    enter(page, "1234")
    enter(page, "1122")
    wait_for(page, "score")
    yours, theirs = page.locator(".played .pegs"), page.locator(".arriving .pegs")
    expect(yours).to_have_css("opacity", "1")
    expect(theirs).to_have_css("opacity", "0")
    button(page, "Expert").tap()
    expect(theirs).to_have_css("opacity", "1")
