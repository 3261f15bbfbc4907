"""The family of games on the page: editions, rules, words, strict play and hard mode."""

import re

import pytest
from game_page import (
    button,
    choose,
    enter,
    expect_result,
    expect_row,
    hole,
    moved,
    play,
    posted,
    problem,
    show,
    shown_room,
    start,
    visit,
    wait_for,
)
from playwright.sync_api import expect

from keypeg import Board

RULES = ["per-peg", "exact-only", "total-only", "loose"]


def titled(rule):
    return Board(rule=rule).rule.label.lower()


def only_word(page, word, *guesses):
    """The id of a list in which `word` is the one possible secret."""
    data = {"words": word, "guesses": "\n".join(guesses)}
    return posted(page, "/api/word-lists", data)["words"]


def typed(feedback, rule):
    if feedback.marks:
        return "".join(mark[0] for mark in feedback.marks)
    counts = {"exact": [feedback.exact], "total": [feedback.near]}.get(
        rule.shape.name, feedback[:2]
    )
    return "".join(map(str, counts))


@pytest.mark.parametrize("rule", RULES)
def test_a_duel_is_guessed_and_scored_under_every_rule(page, rule):
    board = Board(3, 4, rule=rule)
    terms = {"way": "duel", "level": "expert", "board": "3x4", "limit": 1, "rule": rule}
    room = show(page, play(page, "hide 432", "guess 112", "ai-guess", **terms))
    earned = board.score(room["seats"][1]["pending"], "432")
    enter(page, typed(board.rule.shape.answers(3)[not any(earned[:2])], board.rule))
    expect(problem(page)).to_contain_text("earns")
    enter(page, typed(earned, board.rule))
    wait_for(page, "over")
    secret = shown_room(page)["you"]["secret"]
    said = str(board.rule.shape.words(board.score("112", secret)))
    expect(page.locator(".played .keys").first).to_have_attribute("aria-label", said)
    button(page, "Review").click()
    expect(page.locator(".verdict")).to_contain_text("Row 1")
    button(page, "Play again").click()
    wait_for(page, "hide")
    expect(page.locator(".heading")).to_contain_text(titled(rule))


def test_a_custom_board_is_played_under_the_rule_and_limit_that_were_chosen(page):
    visit(page, "/")
    choose(page, "Duel", "Beginner", "Custom")
    page.get_by_role("spinbutton", name="Pegs").fill("3")
    page.get_by_role("spinbutton", name="Colours").fill("4")
    page.get_by_label("Guess limit").fill("1")
    for rule in RULES:
        page.get_by_label("Rule", exact=True).select_option(value=rule)
        launch = button(page, f"Play Duel · Beginner · 3×4, {titled(rule)}")
        expect(launch).to_be_visible()
    launch.click()
    wait_for(page, "hide")
    room = shown_room(page)
    assert (room["way"], room["name"], room["limit"]) == ("duel", f"3x4, {RULES[-1]}", 1)


def test_the_word_game_shows_what_is_known_and_explains_a_repeated_letter(open_page, accessible):
    page = open_page(phone=True)
    start(page, words=only_word(page, "those", "geese", "shout"), rule="per-peg", limit=6)
    enter(page, "geesy")
    expect(problem(page)).to_have_text(re.compile("is not in the word list"))
    expect(page.get_by_role("heading", name="Guess 1 of 6")).to_be_visible()
    button(page, "Erase").tap()
    button(page, "E").tap()
    button(page, "Check guess").tap()
    row = page.get_by_role("img", name="G miss, E miss, E miss, S exact, E exact")
    expect(row).to_be_visible()
    expect(page.locator(".remark")).to_contain_text(re.compile("only (one|once)"))
    button(page, "Close the note").tap()
    expect(page.locator(".remark")).to_be_empty()
    enter(page, "SHOUT")
    for key in ("G, miss", "E, exact", "S, exact", "T, near", "Q"):
        expect(button(page, key)).to_be_visible()
    accessible(page)

    looks = page.evaluate("""() => ["exact", "near", "miss"].map((mark) => {
        const hole = document.querySelector(`.played [data-mark=${mark}]`);
        const shown = hole.querySelector(".key").checkVisibility();
        return `${getComputedStyle(hole.firstChild).borderRadius} ${shown}`;
    })""")
    assert len(set(looks)) == 3
    button(page, "Help").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The second E is a miss")
    page.keyboard.press("Escape")
    enter(page, "those")
    expect_result(page, "You cracked it!")


def test_editions_are_one_tap_inside_the_chooser(page, accessible):
    visit(page, "/")
    choose(page, "Word game")
    expect(button(page, "Play You guess · Amateur · Word game")).to_be_visible()
    accessible(page)
    page.get_by_role("radio", name="Bulls and Cows").check()
    expect(page.locator(".play")).to_contain_text("Bulls and Cows")
    button(page, "Help").click()
    expect(page.get_by_role("dialog")).to_contain_text("The 3 and the 2 are near: two cows.")
    page.keyboard.press("Escape")
    names = page.evaluate("""async () => {
        const { boardName } = await import("/static/js/pegs.js");
        const { editions } = await (await fetch("/api/options")).json();
        return editions.slice(1).map(({ title, board }) => [title, boardName(board)]);
    }""")
    assert [title for title, _ in names] == [name for _, name in names]
    page.get_by_label("A code may start with 0").uncheck()
    expect(page.locator(".play")).to_contain_text("4×10 without repeats, no leading zero")
    page.get_by_label("Repeats").select_option("Not in the secret")
    expect(page.locator(".play")).to_contain_text("4×10, distinct secrets, no leading zero")
    page.get_by_role("radio", name="With blanks").check()
    page.get_by_role("radio", name="The AI guesses").check()
    button(page, "Play The AI guesses · Amateur · With blanks").click()
    wait_for(page, "hide")
    button(page, "blank").click()
    enter(page, "1_2")
    expect(page.get_by_role("img", name="blank, red 1, blank, green 2").first).to_be_visible()


def test_a_word_list_of_ones_own_in_another_alphabet(page):
    visit(page, "/")
    choose(page, "Your own words", "The AI guesses")
    words = "Кот\r\nкит\r\nёжик\r\nток\r\n<b>\r\n".encode("utf-16")
    file = {"name": "<i>.txt", "mimeType": "text/plain", "buffer": words}
    page.get_by_label("Possible words").set_input_files(file)
    expect(page.locator(".game-chooser .problem")).to_contain_text("3 to 4 letters")
    expect(page.locator(".game-chooser .problem")).not_to_contain_text("--")
    page.get_by_label("Length").fill("3")
    expect(page.get_by_text("<i>.txt: 3 words of 3 letters")).to_be_visible()
    visit(page, "/")
    button(
        page, "Play The AI guesses · Amateur · 3 words of three letters, a mark for each position"
    ).click()
    wait_for(page, "hide")
    for letter in "КИТ":
        button(page, letter).click()
    expect_row(page, "КИТ")
    button(page, "Hide word").click()
    wait_for(page, "score")
    mark = page.get_by_role("button", name="Mark 1")
    for name in ("near", "exact", "miss"):
        mark.click()
        expect(mark).to_have_text(name)
    # The game may be over, and the box gone, before `check` could look at it again.
    page.get_by_label("Score the AI’s guesses for me").click()
    expect(page.locator(".result")).to_be_visible()


def test_strict_play_names_the_row_and_costs_no_turn(page):
    words = only_word(page, "those", "geese", "shout")
    show(page, play(page, "guess geese", words=words, rule="per-peg", strict=True))
    enter(page, "shout")
    expect(problem(page)).to_contain_text(re.compile("row 1", re.IGNORECASE))
    expect(page.locator(".marked .number")).to_have_text("1")
    expect(page.locator(".played")).to_have_count(1)
    hole(page, 1).click()
    expect_row(page, ".HOUT")
    expect(page.locator(".marked")).to_have_count(0)


def test_hard_mode_is_offered_where_pegs_are_marked_and_holds_for_the_daily_word(page):
    visit(page, "/")
    choose(page, "Word game")
    allowed = page.get_by_label("Guesses allowed")
    allowed.select_option("hard")
    expect(page.locator(".more summary")).to_contain_text("Word game · Hard mode")
    page.get_by_role("radio", name="Classic").check()
    expect(allowed).to_have_value("any")
    expect(allowed.locator("[value=hard]")).to_be_disabled()
    expect(button(page, "Play You guess · Amateur · 4×6")).to_be_visible()
    expect(button(page, "Daily code")).to_be_visible()
    button(page, "Daily word · Hard mode").click()
    expect(page.locator(".heading .tag", has_text="Hard mode")).to_be_visible()
    assert shown_room(page)["day"]

    visit(page, "/")
    choose(page, "Word game")
    button(page, "Play You guess · Amateur · Word game").click()
    wait_for(page, "guess")
    assert shown_room(page)["hard"]


def test_friends_play_in_hard_mode(page):
    visit(page, "/people")
    choose(page, "At this device", "Word game")
    page.get_by_label("Guesses allowed").select_option("hard")
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Your friend’s name").fill("Ben")
    button(page, "Start").click()
    expect(page.get_by_role("heading", name="Ann")).to_be_visible()
    show(page, moved(page, shown_room(page), "hide those", "guess hotel"))
    enter(page, "shore")
    expect(problem(page)).to_contain_text("Hard mode: row 1 shows")
    expect(page.locator(".marked .number")).to_have_text("1")
    for _ in "shore":
        page.keyboard.press("Backspace")
    # Strict play would refuse it, since row 1 rules out an E in position 4.
    enter(page, "other")
    expect(page.locator(".played")).to_have_count(2)


def test_choices_that_were_stored_before_hard_mode_open_whole(page):
    visit(page, "/")
    game = {"edition": "word", "rule": "per-peg", "limit": "7", "strict": True}
    stored = {"mode": "duel", "level": "expert", "game": game}
    page.evaluate("all => localStorage['keypeg.v1.choices'] = JSON.stringify(all)", stored)
    visit(page, "/")
    expect(page.get_by_label("Guesses allowed")).to_have_value("strict")
    expect(button(page, "Daily code · Strict")).to_be_visible()
    button(page, "Play Duel · Expert · Word game").click()
    expect(page.locator(".heading .tag", has_text="Strict")).to_be_visible()
    assert [shown_room(page)[term] for term in ("limit", "strict", "hard")] == [7, True, False]
