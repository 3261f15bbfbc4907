"""The home screen, the statistics, and what is said of a finished game."""

import json
import re

import pytest
from game_page import (
    button,
    choose,
    enter,
    expect_result,
    play,
    show,
    shown_room,
    visit,
    wait_for,
)
from games import dealing
from playwright.sync_api import expect

from keypeg.web.pages import STATIC


def remember(page, **values):
    visit(page, "/join")
    for name, value in values.items():
        page.evaluate(f"v => localStorage.setItem('keypeg.v1.{name}', v)", json.dumps(value))


def paste_id(page, text):
    button(page, "Play a game id").click()
    page.get_by_role("textbox", name="Game id").fill(text)
    page.keyboard.press("Enter")


def test_home_offers_every_game_in_progress_and_the_other_ways_to_play(page):
    first = play(page, "guess 1122", level="beginner")
    for _ in range(3):
        play(page, way="duel")
    play(page, "resign")
    visit(page, "/")
    expect(page.get_by_role("link", name="Play with people")).to_have_attribute("href", "/people")
    expect(page.get_by_role("link", name="Puzzles")).to_have_attribute("href", "/puzzles")
    games = page.get_by_role("link", name="Continue your game")
    expect(games).to_have_count(3)
    button(page, "Show more games in progress").click()
    expect(games).to_have_count(4)
    expect(games.last).to_have_attribute("href", f"/#game/{first['key']}")


def test_a_mistyped_board_is_explained_on_coming_back_too(page):
    visit(page, "/")
    choose(page, "Custom")
    page.get_by_role("spinbutton", name="Pegs").fill("")
    visit(page, "/")
    page.get_by_role("button", name="Play You guess").click()
    expect(page.get_by_text("Pegs must be a whole number from 1 to 10.")).to_be_in_viewport()
    page.get_by_role("spinbutton", name="Pegs").fill("3")
    button(page, "Play You guess · Amateur · 3×7").click()
    wait_for(page, "guess")


def test_the_choices_of_the_first_release_and_damaged_ones_open(page):
    first = {"mode": "duel", "level": "expert", "pegs": "3", "colors": "9", "limit": "7"}
    for choices, game in [
        (first | {"board": "custom", "repeats": False}, "Duel · Expert · 3×9 without repeats"),
        (first | {"board": "4x8", "repeats": False}, "Duel · Expert · 4×8"),
        (first | {"board": "level"}, "Duel · Expert · Super"),
        (
            {"mode": "solo", "level": 3, "game": {"edition": 7, "rule": []}},
            "You guess · Amateur · 4×6",
        ),
    ]:
        remember(page, choices=choices)
        visit(page, "/")
        expect(button(page, f"Play {game}")).to_be_visible()


def test_the_id_of_an_unfinished_game_resumes_it_and_a_replay_is_no_result(page):
    game_id = dealing("3632").game_id
    game = play(page, "guess 1122", game_id=game_id)
    visit(page, "/")
    paste_id(page, game_id)
    expect(page).to_have_url(re.compile(game["key"]))
    wait_for(page, "guess")
    enter(page, "3632")
    expect_result(page, "You cracked it!")
    visit(page, "/")
    paste_id(page, game_id)
    wait_for(page, "guess")
    enter(page, "3632")
    expect(page.locator(".result")).to_contain_text("this game does not count")
    expect(page.locator(".result")).not_to_contain_text(re.compile("luck|Brilliant|cracked"))
    expect(page.locator(".confetti")).to_have_count(0)
    assert "replay" in shown_room(page)["you"]["result"]["share"].lower()


def test_the_page_says_only_what_is_so(page):
    visit(page, "/")
    for text in ("", "k1-" * 1000):
        paste_id(page, text)
        expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("game id")
        expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("body|String|character"))
        page.keyboard.press("Escape")
    choose(page, "The AI guesses", "Master", "Custom")
    page.get_by_role("spinbutton", name="Pegs").fill("1")
    page.get_by_role("spinbutton", name="Colours").fill("2")
    expect(button(page, "Play The AI guesses · Master · 1×2")).to_be_visible()
    expect(page.locator(".challenge")).to_contain_text("Master cannot lose here")
    moves = ("hide 1234", "guess 3632", "resign")
    show(page, play(page, *moves, way="duel", game_id=dealing("3632").game_id))
    expect(page.locator(".result")).to_contain_text("found")
    expect(page.locator(".result")).not_to_contain_text("may fall")


def bars(page, title):
    return page.get_by_role("list", name=title).get_by_role("listitem")


def test_statistics_keep_your_finds_apart_from_the_ais(open_page, accessible):
    page = open_page(phone=True)
    hiding = {"way": "ai-guesses", "level": "expert", "board": "4x6", "limit": 1}
    for code in ("1122", "3456"):
        play(page, f"hide {code}", "ai-guess", "score", **hiding)
    play(page, "resign", daily=True)
    play(page, "guess 1111", "guess 3632", game_id=dealing("3632").game_id)
    visit(page, "/#statistics")
    expect(bars(page, "Guesses to find the code")).to_have_text(["10", "21"])
    expect(bars(page, "How long your codes lasted")).to_have_text(["11", "Held out1"])
    games = page.locator(".figures dd").first
    for level, count in (("Amateur", "1"), ("Daily", "1"), ("Expert", "2")):
        page.get_by_label("Level").select_option(level)
        expect(games).to_have_text(count)
    expect(page.get_by_text("You have found no code yet.")).to_be_visible()
    page.get_by_label("Mode").select_option("The AI guesses")
    expect(page.get_by_text("Guesses to find the code")).to_be_hidden()
    page.locator(".past a").first.click()
    wait_for(page, "over")
    page.go_back()
    expect(page.get_by_label("Level")).to_have_value("expert")
    expect(games).to_have_text("2")
    for select in page.locator("select").all():
        assert select.bounding_box()["width"] > 150
    accessible(page)


def test_past_games_are_read_a_page_at_a_time(page):
    for _ in range(17):
        play(page)
    with page.expect_request("**/api/games?*") as asked:
        visit(page, "/#statistics")
    expect(page.locator(".past li")).to_have_count(15)
    assert asked.value.url.endswith("?offset=0&count=16")
    button(page, "Show more").click()
    expect(page.locator(".past li")).to_have_count(17)
    expect(button(page, "Show more")).to_be_hidden()


@pytest.mark.parametrize("system", ["light", "dark"])
def test_both_themes_have_their_colours_without_the_newest_css(open_page, system):
    assert not [path for path in STATIC.rglob("*.css") if "light-dark(" in path.read_text("utf-8")]
    page = open_page(color_scheme=system)
    papers = {"light": "rgb(245, 239, 228)", "dark": "rgb(20, 22, 28)"}
    visit(page, "/")
    button(page, "Settings").click()
    for theme in ("light", "dark", "system"):
        page.get_by_role("radio", name=theme).check()
        expect(page.locator("body")).to_have_css(
            "background-color", papers.get(theme, papers[system])
        )
