from assistant_steps import (
    choose_size,
    opened,
    paint,
    paste,
    played,
    press,
    says,
    start_pasting,
    type_rows,
)
from playwright.sync_api import expect

OWN_COLORS = ("red", "blue", "green", "yellow", "orange", "pink", "white", "grey")
PADLOCK = """682: one number is correct and well placed
614: one number is correct but wrongly placed
206: two numbers are correct but wrongly placed
738: nothing is correct
780: one number is correct but wrongly placed"""


def test_the_persons_own_colours_come_first_and_none_is_replaced_unasked(page, accessible):
    choose_size(opened(page), 4, 8)
    expect(page.get_by_label("Colour 8")).to_be_visible()
    for symbol, name in enumerate(OWN_COLORS, 1):
        paint(page, symbol, name)
    press(page, "Use this board")
    start_pasting(page, "RRBB 1 1\nGGYY 0 0\nPPOO 1 0\nWPRB 3 0")
    expect(page.get_by_role("button", name="G is grey")).to_be_visible()
    press(page, "G is green")
    press(page, "Use these rows")
    assert played(page)[2] == "pink 6, pink 6, orange 5, orange 5"
    tray = page.get_by_role("group", name="Colours").get_by_role("button")
    names = [f"{name} {symbol}" for symbol, name in enumerate(OWN_COLORS, 1)]
    assert tray.evaluate_all("wells => wells.map(well => well.ariaLabel)") == names

    start_pasting(page, "red red black black 1 0")
    question = page.get_by_label("Black is not on your board")
    expect(question).to_be_visible()
    expect(page.get_by_role("button", name="Use these rows")).to_be_disabled()
    accessible(page)
    question.select_option(label="In place of yellow")
    expect(page.locator(".preview").get_by_label("red 1, red 1, black 4, black 4")).to_be_visible()
    # The answer lapses once the notes turn out to use yellow.
    page.locator("textarea").fill("red red black black 1 0\nyellow red red red 1 0")
    expect(question).to_have_value("")
    question.select_option(label="In place of orange")
    press(page, "Use these rows")
    assert played(page) == ["red 1, red 1, black 5, black 5", "yellow 4, red 1, red 1, red 1"]
    expect(tray.last).to_have_accessible_name("grey 8")


def test_the_board_and_the_rule_are_worked_out_and_can_be_overruled(open_page, accessible):
    page = opened(open_page(phone=True, viewport={"width": 320, "height": 640}))
    preview = page.locator(".preview:not([inert])")
    start_pasting(page, PADLOCK)
    expect(preview).to_contain_text("Read 5 rows on 3×10")
    expect(page.get_by_label("What was assumed")).to_contain_text("3×10")
    page.get_by_text("How to read it").tap()
    accessible(page)
    page.get_by_role("combobox", name="Board").select_option("own")
    expect(page.locator("dialog .problem")).to_contain_text("Line 1")
    assert "--" not in page.get_by_role("dialog").inner_text()
    page.get_by_role("combobox", name="Board").select_option("")
    press(page, "Use these rows")
    says(page, "1 code remains")
    expect(page.get_by_label("The code: red 0, orange 4, blue 2")).to_be_visible()

    paste(page, "geese ⬛⬛⬛🟩🟩\nthose 🟩🟩🟩🟩🟩")
    says(page, "Solved in 2 guesses")
    expect(page.get_by_role("button", name="Board: Word game")).to_be_visible()


def test_errors_name_no_flag_and_every_other_reading_is_a_button(page):
    text, problem = page.locator("textarea"), page.locator("dialog > div > .problem")
    preview = page.locator(".preview:not([inert])")
    start_pasting(opened(page), "1122 1 0\n134 0 1")
    expect(problem).to_contain_text("Line 2 has three pegs")
    text.fill("1122 4 1")
    expect(preview).to_contain_text("4 exact, 1 near")
    text.fill("<i>Sunday</i>\nred red blue blue 2B")
    press(page, "B is near")
    expect(preview).to_contain_text("Line 1 is not a clue: '<i>Sunday</i>'")
    expect(preview).to_contain_text("96 codes remain")
    expect(page.get_by_role("combobox", name="B in an answer")).to_have_value("near")

    text.fill("1122 0 1\n1344 1 0\n3526 2 1\n1462 1 1\n3326 3 1")
    press(page, "Near first")
    expect(preview).to_contain_text("1 code remains")
    page.get_by_role("combobox", name="Two numbers").select_option("usual")
    expect(preview).to_contain_text("No code fits")
    said = page.get_by_role("dialog").inner_text()
    assert not [mark for mark in ("--", "\\t", "{") if mark in said]
    press(page, "Use these rows")
    press(page, "Read them that way")
    says(page, "1 code remains")


def test_a_question_is_a_choice_of_buttons(page):
    preview = page.locator(".preview:not([inert])")
    start_pasting(opened(page), "Repeats as agreed\n1234 1 1\n1356 1 2\nI miscounted once")
    expect(page.get_by_role("button", name="Use these rows")).to_be_disabled()
    press(page, "The code has no repeats")
    press(page, "Ignore line 4")
    expect(preview).to_contain_text("Read 2 rows")
    expect(preview).to_contain_text("13 codes")


def test_a_riddle_then_several_boards_and_back_to_ones_own_colours(page, accessible):
    press(opened(page), "Board:")
    paint(page, 1, "pink")
    page.get_by_label("Guess limit").fill("8")
    press(page, "Use this board")
    expect(page.locator(".terms")).to_have_text("Limit: 8 guesses")
    paste(page, PADLOCK)
    expect(page.get_by_role("region", name="Answer")).to_contain_text("So the code is")
    expect(page.locator(".terms")).to_be_hidden()

    paste(page, "watch .gggg")
    press(page, "Not in my game’s list")
    expect(page.get_by_text("Not in your game’s list:")).to_be_visible()
    page.get_by_text("Compare guesses").click()
    page.locator(".ranked li button").nth(1).click()
    press(page, "Rate the guess in my row")
    expect(page.get_by_role("heading", name="Your guess")).to_be_visible()
    accessible(page)

    paste(page, "DITCH g.ggg .....\nBUMPY .g... .gggg")
    press(page, "Use it. Next guess: D, U, T, C, H")
    page.locator(".dock").focus()
    type_rows(page, "eeeee")
    expect(page.get_by_role("button", name="Board 1: solved")).to_be_visible()
    expect(page.get_by_role("button", name="Board 2:", pressed=True)).to_be_visible()

    press(page, "Board: ")
    page.get_by_role("radio", name="Classic").check()
    expect(page.get_by_label("Colour 1", exact=True)).to_have_value("pink")
