"""Hints, notes and the review on the page."""

import json

from game_page import (
    become_new_player,
    button,
    expect_uncovered,
    play,
    seated,
    show,
    wait_for,
)
from games import dealing
from playwright.sync_api import expect


def after(page, *guesses):
    rows = [f"guess {code}" for code in guesses]
    return show(page, play(page, *rows, game_id=dealing("3632").game_id))


def cell(page, peg, position):
    return page.get_by_role("button", name=f"{peg} in position {position}:")


def test_a_nudge_goes_with_its_row_and_another_deduction_can_be_had(page):
    after(page, "1122", "1344", "3526")
    hint = page.get_by_role("status", name="Hint")
    page.keyboard.type("3632?")
    expect(hint).to_contain_text("fits every clue")
    page.keyboard.press("ArrowLeft")
    expect(hint).to_contain_text("fits every clue")
    page.keyboard.type("1")
    expect(hint).to_be_empty()
    page.keyboard.type("?")
    button(page, "Next: deduction").click()
    expect(hint.locator(".said .in-text .peg").first).to_be_visible()
    first = hint.locator(".said p").text_content()
    button(page, "Another deduction").click()
    expect(hint.locator(".said p")).not_to_have_text(first)


def test_notes_keep_what_was_marked_by_hand_and_can_be_undone(page):
    after(page)
    button(page, "Notes").click()
    deduce = page.get_by_role("button", name="Fill by deduction")
    expect(deduce).to_be_disabled()
    page.keyboard.type("1111\n")
    cell(page, "green 2", 1).click()
    cell(page, "red 1", 2).dblclick()
    deduce.click()
    out = page.locator("[data-note=out]")
    expect(out).to_have_count(4)
    expect(cell(page, "red 1", 2)).to_have_accessible_name(
        "red 1 in position 2: certain, which the rows disprove"
    )
    button(page, "Clear").click()
    expect(out).to_have_count(0)
    for count in (4, 1):
        button(page, "Undo in the notes").click()
        expect(out).to_have_count(count)

    second = page.context.new_page()
    second.goto(page.url)
    cell(second, "blue 3", 1).click()
    expect(out).to_have_count(2)
    cell(page, "blue 3", 2).click()
    button(page, "Undo in the notes").click()
    cell(page, "blue 3", 3).click()
    expect(second.locator("[data-note=out]")).to_have_count(3)

    cell(page, "red 1", 1).focus()
    page.keyboard.press("ArrowDown")
    expect(cell(page, "green 2", 1)).to_be_focused()
    expect(cell(page, "green 2", 1)).to_have_css("outline-style", "solid")


def test_the_notes_and_settings_of_the_first_release_open(page):
    game = after(page, "1122")
    marks = [["open"] * 4 for _ in range(6)]
    marks[0][1], marks[2][0] = "out", "sure"
    kept = {
        f"notes.{game['key']}": marks,
        f"notes.{game['key']}.premises": "1122-1-0,",
        "notes-open": True,
        "look": {"theme": "dark", "marks": "shapes"},
    }
    for name, value in kept.items():
        page.evaluate(f"text => localStorage.setItem('keypeg.v1.{name}', text)", json.dumps(value))
    page.reload()
    expect(button(page, "red 1 in position 2: ruled out")).to_be_visible()
    expect(button(page, "blue 3 in position 1: certain")).to_be_visible()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

    room = play(page, "hide 1234", way="challenge", name="Ann")
    become_new_player(page)
    room = seated(page, room, "Ben")
    name = f"keypeg.v1.notes.{room['key']}.1.1"
    page.evaluate(f"text => localStorage.setItem('{name}', text)", json.dumps(marks))
    show(page, room)
    expect(button(page, "blue 3 in position 1: certain")).to_be_visible()


def test_on_a_phone_the_rows_spoken_of_are_in_sight(open_page):
    page = open_page(phone=True)
    after(page, "1122", "1344", "3526", "1462", "5555", "4444", "1111", "2222")
    page.keyboard.type("1")
    button(page, "Hint").tap()
    quoted = page.get_by_role("status", name="Hint").get_by_role("listitem")
    expect(quoted.first).to_be_visible()
    assert (
        quoted.locator("> b").all_inner_texts() == page.locator(".marked .number").all_inner_texts()
    )
    expect_uncovered(quoted.last)
    button(page, "Close the hint").tap()
    button(page, "Notes").tap()
    rows = page.get_by_role("region", name="Notes").get_by_role("listitem")
    expect(rows).to_have_count(8)
    for part in (rows.first, cell(page, "purple 6", 4)):
        expect_uncovered(part)


def test_on_a_phone_a_long_review_is_all_in_sight_and_a_dodgers_has_no_luck(open_page):
    page = open_page(phone=True)
    rows = [f"guess {a}{b}" for a in "1234" for b in "123"]
    show(page, play(page, *rows, level="dodger", board="2x9", limit=12))
    expect(page.locator(".result")).to_contain_text("The code could have been")
    button(page, "Review").tap()
    expect(page.locator(".verdict dt")).to_have_text(["Codes", "Guesses lost"])
    assert page.locator(".columns").evaluate("chart => chart.scrollWidth <= chart.clientWidth")


def test_on_a_phone_a_duels_review_follows_the_board_that_it_is_about(open_page):
    page = open_page(phone=True)
    moves = ("hide 1234", "guess 1111", "ai-guess", "score", "resign")
    show(page, play(page, *moves, way="duel", game_id=dealing("3632", level="expert").game_id))
    wait_for(page, "over")
    yours, theirs = (page.get_by_role("region", name=f"{n} guesses") for n in ("Your", "Expert’s"))
    button(page, "Review").tap()
    expect(theirs).to_be_hidden()
    expect(yours.locator(".marked")).to_be_in_viewport()
    page.get_by_role("radio", name="Expert").check()
    expect(yours).to_be_hidden()
    expect(theirs.locator(".marked")).to_be_in_viewport()
