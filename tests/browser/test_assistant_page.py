import json
import re
from pathlib import Path

from assistant_steps import choose_size, opened, paint, paste, played, press, says, type_rows
from playwright.sync_api import expect

KNUTH = "1122 1 0\n1344 0 1\n3526 1 2\n1462 1 1\n3632 4 0"
NARROW = {"viewport": {"width": 320, "height": 640}}
SAVED = Path(__file__).parents[1] / "saved"


def test_a_game_by_touch_survives_a_reload(open_page, accessible):
    page = opened(open_page(phone=True, **NARROW))
    for color in ("red 1", "red 1", "green 2", "green 2"):
        page.get_by_role("group", name="Colours").get_by_label(color).tap()
    for _ in range(3):
        page.get_by_role("button", name=re.compile("^Near")).tap()
    page.get_by_role("button", name="Add row").tap()
    says(page, "16 codes remain")
    expect(page.locator(".possible-codes li")).to_have_count(16)
    expect(page.locator(".why")).to_contain_text("cannot be the code (see row 1)")
    expect(page.locator(".why .quoted")).to_be_visible()
    accessible(page)

    page.locator(".possible-codes button").first.tap()
    page.get_by_role("button", name=re.compile("^Exact")).tap()
    page.reload()
    says(page, "16 codes remain")
    expect(page.get_by_label("Position 4: blue 3")).to_be_visible()
    for _ in range(3):
        page.get_by_role("button", name=re.compile("^Exact")).tap()
    page.get_by_role("button", name="Add row").tap()
    says(page, "Solved in 2 guesses")
    press(page, "Next game")
    says(page, "1,296 codes remain")
    press(page, "Undo")
    says(page, "Solved in 2 guesses")


def test_any_row_can_be_repaired_changed_or_deleted(open_page, accessible):
    page = opened(open_page(phone=True, color_scheme="dark"))
    type_rows(page, "112302", "453211", "233613", "362322")
    says(page, "No code fits")
    press(page, "Find the mistake")
    expect(page.locator(".repairs li")).to_have_count(2)
    accessible(page)
    press(page, "Row 2 as 2 exact, 0 near")
    says(page, "1 code remains")

    press(page, "Change row 2")
    accessible(page)
    type_rows(page, "11")
    says(page, "No code fits")
    press(page, "Change row 4")
    press(page, "Delete row")
    says(page, "1 code remains")
    expect(page.locator(".row.played")).to_have_count(3)


def test_hints_notes_and_review(page, accessible):
    opened(page).get_by_label("Show the next guess and the codes").uncheck()
    type_rows(page, "112200")
    says(page, "256 codes remain")
    expect(page.locator(".next-guess, .possible-codes")).to_have_count(0)
    page.keyboard.type("3456?")
    hint = page.get_by_role("status", name="Hint")
    expect(hint).to_contain_text("fits every")
    page.keyboard.press("Backspace")
    expect(hint).to_be_empty()
    page.keyboard.type("1?")
    expect(hint).to_contain_text("contradicts row 1")
    press(page, "Next: deduction")
    expect(hint).to_contain_text("Row 1 rules out red and green.")
    press(page, "Next: best guess")
    press(page, "Use this guess")
    expect(page.get_by_role("button", name="Add row")).to_be_visible()
    press(page, "Notes")
    press(page, "Fill by deduction")
    expect(page.get_by_label(re.compile("ruled out$"))).to_have_count(8)

    paste(page, KNUTH)
    press(page, "Review")
    expect(page.locator(".column")).to_have_count(5)
    expect(page.locator(".verdict")).to_contain_text(re.compile("Row 3.*Weakest move.*44 → 7"))
    accessible(page)


def test_a_failed_request_loses_nothing_and_a_second_tab_follows(page):
    other = opened(opened(page).context.new_page())
    page.route("**/api/assistant/**", lambda route: route.abort())
    type_rows(page, "112210")
    says(page, "No advice")
    page.unroute("**/api/assistant/**")
    press(page, "Try again")
    says(page, "256 codes remain")
    says(other, "256 codes remain")


def test_correcting_a_row_drops_what_was_deduced_and_keeps_the_row_being_entered(page):
    type_rows(opened(page), "112200")
    press(page, "Notes")
    press(page, "Fill by deduction")
    ruled_out = page.locator("[data-note=out]")
    expect(ruled_out).to_have_count(8)
    type_rows(page, "334410")
    expect(ruled_out).to_have_count(8)
    page.keyboard.type("56")
    press(page, "Change row 1")
    type_rows(page, "10")
    says(page, "48 codes remain")
    expect(ruled_out).to_have_count(0)
    expect(page.get_by_label("Position 2: purple 6")).to_be_visible()


def test_a_long_review_opens_with_its_weakest_move_in_sight(open_page):
    page = opened(open_page(phone=True))
    choose_size(page, 1, 26)
    press(page, "Use this board")
    says(page, "26 codes remain")
    paste(page, "\n".join(f"{letter} 0 0" for letter in "CDEFGIJKLMNPQRR"))
    press(page, "Review")
    expect(page.get_by_role("button", name="Row 15:", pressed=True)).to_be_in_viewport()


def test_what_does_not_fit_is_refused_and_not_saved_as_something_else(page):
    refusal = opened(page).locator(".dock .problem")
    page.keyboard.type("3344")
    for typed, cause in [("23", "2 exact, 3 near"), ("50", "5 exact"), ("123", "digit")]:
        type_rows(page, typed)
        expect(refusal).to_contain_text(cause)
        assert played(page) == []
        page.keyboard.press("Backspace")
    type_rows(page, "20")
    says(page, "114 codes remain")

    # Without the 9, the answer's first digit would be taken for the last peg.
    type_rows(page, "339410")
    expect(refusal).to_contain_text("“9” was left out")
    assert len(played(page)) == 1


def test_the_likely_mistake_leads_and_every_rows_corrections_are_in_sight(open_page, accessible):
    page = opened(open_page(phone=True, **NARROW))
    with page.expect_response(re.compile(r"6255-3-0\?")) as reply:
        type_rows(page, "112301", "244511", "256603", "625530")
    rows = [*dict.fromkeys(repair["row"] for repair in reply.value.json()["repairs"])]
    press(page, "Find the mistake")
    expect(page.locator(".row-repairs header b")).to_have_text([f"Row {row}" for row in rows])
    expect(page.locator(".row.marked .number")).to_have_text([str(rows[0])])
    expect(page.locator(".row-repairs ~ .rereading")).to_contain_text("swapped")
    expect(page.locator(".rereading ~ .row-repairs")).to_have_count(0)
    accessible(page)
    press(page, "Row 2 as 0 exact, 2 near")
    expect(page.locator(".summary .count")).to_contain_text("remain")


def test_changing_the_board_never_changes_a_row_unasked(open_page, accessible):
    page = opened(open_page(phone=True, **NARROW))
    type_rows(page, "112310")
    page.keyboard.type("2")
    press(page, "Notes")
    page.get_by_label("green 2 in position 1").click()
    press(page, "Board:")
    paint(page, 2, "blue")
    accessible(page)
    press(page, "Use this board", exact=True)
    assert played(page) == ["red 1, red 1, green 3, blue 2"]
    expect(page.get_by_label("Position 1: green 3")).to_be_visible()
    expect(page.get_by_label("green 3 in position 1: ruled out")).to_be_visible()

    press(page, "Board:")
    paint(page, 1, "pink")
    expect(page.locator(".carried-rows")).to_contain_text("red becomes pink")
    press(page, "Use this board and repaint my rows")
    assert played(page) == ["pink 1, pink 1, green 3, blue 2"]

    choose_size(page, 4, 8)
    expect(page.get_by_label("Colour 8")).to_be_visible()
    press(page, "Use this board", exact=True)
    page.keyboard.press("Backspace")
    type_rows(page, "778800")
    choose_size(page, 4, 6)
    press(page, "Use this board without row 2")
    assert played(page) == ["pink 1, pink 1, green 3, blue 2"]

    choose_size(page, 8, 6)
    page.get_by_role("combobox", name="Repeats").select_option("none")
    expect(page.locator("dialog")).to_contain_text("at least eight colours")
    page.get_by_role("combobox", name="Repeats").select_option("any")
    page.get_by_role("spinbutton", name="Colours").fill("12")
    expect(page.get_by_label("Colour L")).to_be_visible()
    press(page, "Use this board and start a new game")
    says(page, "429,981,696 codes remain")
    accessible(page)
    press(page, "Undo", exact=True)
    assert played(page) == ["pink 1, pink 1, green 3, blue 2"]


def test_other_rules_and_word_lists(open_page, accessible):
    page = opened(open_page(phone=True, color_scheme="dark", **NARROW))
    type_rows(page, "111113")
    press(page, "Use that rule")
    expect(page.get_by_role("button", name="Board:")).to_contain_text("every copy counts")
    says(page, "500 codes remain")

    press(page, "Board:")
    page.get_by_role("radio", name="Word game").check()
    press(page, "Use this board and start a new game")
    says(page, "16,193 words remain")
    type_rows(page, "geesemmmee")
    page.keyboard.type("whose")
    for position in (2, 2, 3, 3, 4, 4, 5, 5):
        page.get_by_label(f"Mark {position},").tap()
    accessible(page)
    press(page, "Add row")
    expect(page.locator(".possible-codes").get_by_label("T, H, O, S, E")).to_be_visible()

    press(page, "Board:")
    page.get_by_role("radio", name="Your own words").check()
    words = {
        "name": "mine.txt",
        "mimeType": "text/plain",
        "buffer": "Chose\r\nÉlans".encode("cp1252"),
    }
    page.get_by_label("Possible words").set_input_files(words)
    expect(page.locator(".carried-rows")).to_contain_text("Your 2 rows are kept")
    press(page, "Use this board")
    says(page, "1 word remains")
    page.reload()
    expect(page.get_by_label("The one known word that fits: C, H, O, S, E")).to_be_visible()

    press(page, "Help")
    expect(page.get_by_role("dialog")).to_contain_text("How the Assistant works")
    accessible(page)


def test_hard_mode_binds_the_advice_and_the_review_while_pegs_are_marked(page):
    press(opened(page), "Board:")
    page.get_by_label("Rule", exact=True).select_option(value="per-peg")
    page.get_by_label("Guesses allowed").select_option("hard")
    press(page, "Use this board")
    with page.expect_response(re.compile("1122-emnm/hint")) as hint:
        type_rows(page, "1122emnm")
    assert hint.value.ok
    assert hint.value.request.post_data_json["hard"]
    expect(page.locator(".next-guess .pegs")).to_have_accessible_name(re.compile("^red 1.*green"))
    with page.expect_response(re.compile("/review.*hard=true")) as review:
        press(page, "Review")
    assert review.value.ok

    page.reload()
    press(page, "Board:")
    expect(page.get_by_label("Guesses allowed")).to_have_value("hard")
    page.get_by_label("Rule", exact=True).select_option(value="counts")
    press(page, "Use this board")
    says(page, "208 codes remain")
    expect(page.locator(".next-guess .pegs")).to_be_visible()


def with_saved(page, name):
    page.goto("/static/icon.svg")
    stored = json.loads((SAVED / name).read_text("utf-8"))
    keep = (
        "all => Object.entries(all).forEach(([k, v]) => localStorage.setItem(k, JSON.stringify(v)))"
    )
    page.evaluate(keep, stored)
    page.goto("/assistant")
    return page


def test_what_the_browser_kept_opens_whole(page):
    with_saved(page, "assistant-v1.json")
    for _ in ("migrated", "stored anew"):
        says(page, "256 codes remain")
        assert played(page) == ["pink 1, pink 1, green 2, green 2"]
        expect(page.get_by_label("Position 2: black 6")).to_be_visible()
        expect(page.get_by_role("button", name="Exact 1")).to_be_visible()
        expect(page.locator("[data-note=out]")).to_have_count(8)
        expect(page.get_by_label("blue 3 in position 1: certain")).to_be_visible()
        expect(page.get_by_label("Show the next guess")).not_to_be_checked()
        page.reload()

    says(with_saved(page, "assistant-v2.json"), "16 codes remain")
    assert played(page) == ["pink 0 exact, green 1 miss, blue 2 miss"]
    expect(page.get_by_label("Position 2: black 5")).to_be_visible()
