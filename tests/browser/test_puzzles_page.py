import json
import re
from datetime import date, datetime
from pathlib import Path

from assistant_steps import played, press, type_rows
from playwright.sync_api import expect

from keypeg.puzzles.making import daily_puzzle

DAY = date(2026, 1, 31)
SAVED = Path(__file__).parents[1] / "saved"


def on_the_day(page):
    page.clock.set_fixed_time(datetime(DAY.year, DAY.month, DAY.day, 12))
    return page


def test_the_daily_puzzle_with_a_wrong_answer_a_hint_and_a_reload(open_page, accessible):
    puzzle = daily_puzzle(DAY, "easy")
    page = on_the_day(open_page(phone=True, fresh=True, viewport={"width": 320, "height": 640}))
    page.goto("/puzzles")
    expect(page.locator(".row.played")).to_have_count(len(puzzle.clues))
    wrong = puzzle.clues[0].guess
    type_rows(page, str(wrong))
    broken = [str(row) for row, clue in enumerate(puzzle.clues, 1) if not clue.fits(wrong)]
    expect(page.locator(".dock .problem")).to_contain_text("row 1 would have scored")
    expect(page.locator(".row.marked .number")).to_have_text(broken)
    for _ in range(4):
        page.keyboard.press("Backspace")
    expect(page.locator(".row.marked")).to_have_count(0)

    press(page, "Hint", exact=True)
    expect(page.locator(".worked > li")).to_be_in_viewport()
    expect(page.locator(".row.marked .number")).to_have_text([*map(str, puzzle.solution[0].rows)])
    press(page, "Fill by deduction")
    ruled_out = sum(colors.count(False) for colors in puzzle.solution[1].possible)
    expect(page.locator("[data-note=out]")).to_have_count(ruled_out)
    accessible(page)

    page.keyboard.type(str(puzzle.answer))
    page.reload()
    expect(page.locator(".worked > li")).to_have_count(2)
    press(page, "Check")
    expect(page.locator(".result")).to_contain_text("In 2 tries, with 2 hints")
    expect(page.locator(".worked > li")).to_have_count(len(puzzle.solution))
    expect(page.get_by_role("radio", name="Easy ✓")).to_be_checked()
    page.get_by_role("radio", name="Hard").tap()
    expect(page.locator(".row.played")).to_have_count(len(daily_puzzle(DAY, "hard").clues))
    expect(page.get_by_role("button", name="4 pegs to go")).to_be_visible()


def test_another_board_a_link_a_worksheet_and_the_solution(open_page, accessible):
    page = open_page(color_scheme="dark")
    page.goto("/puzzles#seed=3&difficulty=hard")
    press(page, "Board: 4×6")
    page.get_by_role("radio", name="Children's").check()
    press(page, "Make a puzzle")
    expect(page.get_by_role("button", name="Board: Children's")).to_be_visible()
    expect(page.get_by_role("radio")).to_have_count(1)

    press(page, "Share")
    friend = open_page(phone=True)
    friend.goto(page.get_by_role("textbox").input_value() + ".")
    expect(friend.locator(".row.played")).to_have_count(len(played(page)))
    assert played(friend) == played(page)
    press(page, "Close")

    press(page, "Worksheet")
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Open the worksheet").click()
    expect(popup.value.get_by_role("heading", name="Break the code")).to_be_visible()
    press(page, "Close")
    press(page, "Show the solution")
    press(page, "Keep trying")
    expect(page.locator(".worked > li")).to_have_count(0)
    press(page, "Show the solution")
    press(page, "Show the answer")
    expect(page.locator(".worked")).to_contain_text("So the code is")
    accessible(page)


def test_a_lost_reply_a_bad_link_and_what_the_browser_kept(open_page):
    page = on_the_day(open_page(fresh=True))
    page.route("**/api/puzzles*", lambda route: route.abort())
    page.goto("/puzzles")
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.unroute("**/api/puzzles*")
    kept = json.dumps(json.loads((SAVED / "puzzles-v1.json").read_text()))
    page.evaluate("kept => localStorage.setItem('keypeg.v1.puzzles', kept)", kept)
    press(page, "Try again")
    expect(page.get_by_label("Position 2: blue 3")).to_be_visible()
    expect(page.locator(".worked > li")).to_have_count(1)
    expect(page.get_by_role("radio", name="Medium ✓")).to_be_visible()
    for shown in range(2, len(daily_puzzle(DAY, "easy").solution)):
        press(page, "Fill by deduction")
        expect(page.locator(".worked > li")).to_have_count(shown)
    press(page, "Fill by deduction")
    expect(page.get_by_role("dialog")).to_contain_text("The only step left gives the answer")
    expect(page.locator(".worked")).not_to_contain_text("So the code is")
    press(page, "Keep trying")
    press(page, "Worksheet")
    page.get_by_role("radio", name="Easy to hard").check()
    sheet = page.request.get(page.get_by_role("link", name="Open the").get_attribute("href"))
    assert re.findall(r"<small>(\w+)</small>", sheet.text()) == ["easy", "easy", "medium", "hard"]
    press(page, "Close")

    page.goto("/puzzles#seed=1&board=<b>9")
    expect(page.get_by_role("alert")).to_contain_text("'<b>9' is not a board")
    press(page, "Go to today’s puzzle")
    expect(page.get_by_role("heading", name="Today’s puzzle")).to_be_visible()
