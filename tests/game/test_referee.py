from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import date

import pytest
from games import CLASSIC, Player, dealing, played
from variants import SMALL_GAMES

from keypeg import Board, Feedback, edition
from keypeg.game import coaching
from keypeg.game.bots import levels
from keypeg.game.errors import MisscoredError, NoSuchGameError, NotYourSeatError, OutOfTurnError
from keypeg.game.sentences import mistakes, narration, verdicts
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import Selection
from keypeg.game.storage.store import Store
from keypeg.game.table.seats import AI, YOU
from keypeg.rules import IllegalError, MalformedError, Terms
from keypeg.rules.editions import undealt


def challenge_of(setup):
    return narration.challenge(setup, levels.longest_in(setup))


def length(game):
    return len(game.breakers[0].clues)


@pytest.mark.parametrize(
    ("guesses", "outcome", "headline"),
    [
        (["1122", "3632"], "win", "You cracked it!"),
        (["1122", "1344", "3632"], "win", "You cracked it!"),
        (["1122", "1344", "3526"], "loss", "Out of guesses"),
    ],
)
def test_you_guess(referee, guesses, outcome, headline):
    game = played(referee, dealing("3632", limit=3), guesses)
    assert game.seats[YOU].clues[0].feedback == (1, 0, 3)
    assert (game.outcome(YOU), length(game), game.due(YOU)) == (outcome, len(guesses), None)
    assert verdicts.verdict(game)[0] == headline
    with pytest.raises(OutOfTurnError, match="the game is over"):
        referee.guess(game, length(game), "6666")


@pytest.mark.parametrize(
    ("limit", "hidden", "outcome", "says"),
    [
        (4, "3632", "win", "could not find it in four guesses"),
        (5, "3632", "loss", "needed five guesses, and it never needs more"),
        (6, "1122", "loss", "It lasted one guess. The toughest codes last five."),
        (4, "1122", "loss", "It lasted one guess of the four allowed."),
    ],
)
def test_the_ai_guesses(referee, limit, hidden, outcome, says):
    game = played(referee, Setup.new("ai-guesses", "expert", CLASSIC, Terms(limit)), hidden=hidden)
    assert game.outcome(YOU) == outcome
    assert says in verdicts.verdict(game, YOU, levels.longest_in(game.setup))[1]


@pytest.mark.parametrize(
    ("guesses", "hidden", "outcome", "says"),
    [
        (["3632"], "3632", "win", "ahead of Expert"),
        (["1111"], "1122", "loss", "It found your code in one guess"),
        (["3632"], "1122", "draw", "You both found the code"),
        (["1111", "2222"], "3632", "draw", "Both codes held out for two guesses"),
    ],
)
def test_a_duel_always_gives_the_matching_turn(referee, guesses, hidden, outcome, says):
    game = played(referee, dealing("3632", "duel", "expert", limit=2), guesses, hidden)
    assert game.outcome(YOU) == outcome
    assert len(game.seats[AI].clues) == len(game.seats[YOU].clues) == len(guesses)
    assert says in verdicts.verdict(game)[1]


def test_the_ai_is_given_its_own_clues_and_nothing_else(referee, monkeypatch):
    calls, next_guess = [], levels.next_guess
    monkeypatch.setattr(levels, "next_guess", lambda *told: calls.append(told) or next_guess(*told))
    setup = dealing("3632", "duel", limit=2)
    game = played(referee, setup, ["1111", "2222"], "6543")
    assert calls == [("amateur", CLASSIC, game.seats[AI].clues[:row], setup.seed) for row in (0, 1)]


def test_a_refused_row_says_why_and_costs_no_turn(referee):
    game = played(referee, dealing("1234", board=Board(4, 6, repeats=False)), ["4321"])
    for row, why in [("123", "four"), ("1237", "7"), ("1123", "repeat"), ("4321", "in row 1")]:
        with pytest.raises((IllegalError, MalformedError), match=why):
            referee.guess(game, 1, row)
    assert referee.table(game.key) == game


def test_a_wrong_score_is_explained_and_the_game_waits(referee):
    game = referee.open(Setup.new("ai-guesses", "expert", CLASSIC))
    game = referee.let_ai_guess(referee.hide(game, 0, "1314"), 1)
    with pytest.raises(MisscoredError) as caught:
        referee.score(game, 2, Feedback(1, 0, 3))
    assert str(caught.value) == (
        "That guess earns 1 exact, 1 near; you gave 1 exact, 0 near. "
        "Exact: colour 1 in position 1. Near: colour 1."
    )
    assert referee.table(game.key).due(YOU) == "score"


@pytest.mark.parametrize(
    ("rule", "given", "ending"),
    [
        ("counts", (1, 2), "counts once, so a further colour 1 earns nothing."),
        ("per-peg", "nmmn", "are credited from the left."),
        ("exact-only", 2, "you gave 2 exact. Exact: nothing."),
        ("total-only", 1, "In common: colour 1 and colour 2."),
        ("loose", (0, 2), "Near: colour 1, colour 1, colour 2 and colour 2."),
    ],
)
def test_a_wrong_score_is_explained_under_every_rule(rule, given, ending):
    board = Board(rule=rule)
    guess, code = board.code("1122"), board.code("1345" if rule == "counts" else "2314")
    assert mistakes.misscored(guess, code, board.rule.answer(given, 4)).endswith(ending)


def test_strict_play_refuses_a_guess_that_does_not_fit_and_names_the_row(referee):
    game = played(
        referee, replace(dealing("3632"), terms=Terms(10, "consistent")), ["1144", "2233"]
    )
    with pytest.raises(IllegalError, match="row 2") as caught:
        referee.guess(game, 2, "5555")
    assert ("row", "2", 2) in caught.value.args[0].parts
    assert referee.table(game.key) == game
    while not game.over:
        game = referee.guess(game, length(game), coaching.hint(game, YOU, "guess")().guess)
    assert game.outcome(YOU) == "win"


@pytest.mark.parametrize("board", SMALL_GAMES[::3], ids=str)
def test_a_duel_under_any_rules_is_played_saved_and_reviewed(referee, board):
    setup = Setup("duel", "expert", board, Terms(30), seed=1)
    hidden, *others = (code for code in board.codes() if code != setup.secret)
    game = played(referee, setup, [others[0], setup.secret], hidden)
    assert game.over
    with closing(Store(referee.store.path.parent)) as store:
        assert Player(store).table(game.key) == game
    assert len(coaching.review(game, YOU)().rows) == length(game)


def test_the_coach_knows_that_beginners_code_has_no_repeat(referee):
    setup = Setup.from_game_id("k1-4x6-b10-2gg8ac81d3")
    game = played(referee, setup, ["6165", "4431", "3321"])
    assert coaching.hint(game, YOU, "nudge")().text == "1 code remains."
    assert str(coaching.hint(game, YOU, "guess")().guess) == "2653"
    assert [position.index(True) for position in coaching.notes(game, YOU)().possible] == [
        1,
        5,
        4,
        2,
    ]
    review = coaching.review(referee.guess(game, 3, "2653"), YOU)()
    assert (review.rows[3].lost, review.rows[3].before) == (0, 1)


def test_the_coach_knows_the_guess_limit(referee):
    rows = ["1123", "1432", "3134", "1334", "2344", "1112", "4421", "1413", "2411"]
    game = played(referee, Setup.from_game_id("k1-4x6-i10-a9e5zww3vq"), rows)
    last = coaching.hint(game, YOU, "guess")().guess
    assert all(clue.fits(last) for clue in game.seats[YOU].clues)
    assert coaching.review(referee.guess(game, 9, game.setup.secret), YOU)().rows[9].better is None


def test_the_id_of_a_game_under_way_resumes_it_and_a_replay_says_what_it_is(referee):
    game = played(referee, dealing("3632"), ["1122"])
    assert referee.open(Setup.from_game_id(game.setup.game_id)) == game
    referee.resign(game, 1)
    again = played(referee, game.setup, ["3632"])
    assert again.replay
    assert verdicts.verdict(again)[0] == "Found again"
    assert "1/10 · a replay" in verdicts.share_text(again)


def test_giving_up_a_duel_after_finding_the_code(referee):
    game = referee.hide(referee.open(dealing("3632", "duel")), 0, "6543")
    game = referee.resign(referee.guess(game, 1, "3632"), 2)
    assert verdicts.verdict(game)[1].startswith("You had found the code")


def test_master_knows_that_it_cannot_lose_on_1x2():
    assert "cannot lose" in challenge_of(Setup.new("ai-guesses", "master", Board(1, 2)))


def test_a_word_that_is_not_in_the_list_costs_no_turn(referee):
    game = referee.open(Setup.new(board=edition("word")))
    with pytest.raises(IllegalError, match="not in the word list"):
        referee.guess(game, 0, "xxxxx")
    assert (referee.table(game.key), game.setup.limit) == (game, 6)


@pytest.mark.parametrize("mode", ["ai-guesses", "duel", "friend", "race"])
def test_a_person_may_hide_any_word_that_keypeg_knows(referee, mode):
    setup = Setup.new(mode, "master", edition("word"))
    game = referee.hide(referee.open(setup, ["Ann"]), 0, "women")
    if game.has_bot:
        game = referee.guess(game, 1, "crane") if mode == "duel" else game
        game = referee.score(referee.let_ai_guess(game, game.step(AI)), game.step(AI) + 1)
        game = referee.resign(game, game.step(YOU))
        assert "cannot lose" not in challenge_of(setup)
    else:
        ben = Player(referee.store, "Ben")
        ben.join(game.key, "Ben")
        game = referee.move(game.key, 0, "start") if mode == "race" else game
        game = ben.move(game.key, 1, "guess", "women")
    assert game.setup.limit == 6
    assert coaching.review(game, 1)().rows[0].before == undealt(setup.board).size
    if mode == "duel":
        assert coaching.review(game, YOU)().rows[0].before == setup.board.size
    with closing(Store(referee.store.path.parent)) as store:
        assert Player(store).table(game.key) == game


def test_a_move_sent_many_times_at_once_is_played_once(referee):
    game = referee.open(dealing("3632"))
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda _: referee.guess(game, 0, "1122"), range(16)))
    assert {length(answer) for answer in answers} == {length(referee.table(game.key))} == {1}


def test_a_move_on_a_stale_board_is_refused(referee):
    game = referee.open(dealing("3632"))
    referee.guess(game, 0, "1122")
    for step in (0, 2):
        with pytest.raises(OutOfTurnError, match="another tab"):
            referee.guess(game, step, "3344")


def test_moves_come_in_their_order(referee):
    game = referee.open(Setup.new("duel"))
    for move in (referee.let_ai_guess, referee.score, lambda *at: referee.guess(*at, "1122")):
        with pytest.raises(OutOfTurnError, match="not hidden a code"):
            move(game, 0)


def test_giving_up_is_a_loss(referee):
    game = referee.resign(referee.open(Setup.new("ai-guesses")), 0)
    assert (game.outcome(YOU), verdicts.verdict(game)[0]) == ("loss", "You gave up")
    assert "Your next code" in verdicts.verdict(game)[1]


@pytest.mark.parametrize("level", ["beginner", "master"])
def test_the_hint_is_the_full_solvers_at_every_level_and_marks_the_game(referee, level):
    game = played(referee, dealing("3612", level=level), ["1234", "5566", "1133"])
    assert not game.seats[YOU].hinted
    referee.mark_hinted(game, YOU)
    while game.due(YOU):
        game = referee.guess(game, length(game), coaching.hint(game, YOU, "guess")().guess)
    assert (game.outcome(YOU), game.seats[YOU].hinted) == ("win", True)
    assert length(game) <= 5
    assert "with hints" in verdicts.share_text(game)


def test_the_first_two_hints(referee):
    game = played(referee, dealing("3632"), ["1144"])
    nudge = coaching.hint(game, YOU, "nudge", [0, None])()
    assert ("256 codes remain" in nudge.text, nudge.rows) == (True, (1,))
    assert coaching.hint(game, YOU, "deduction")().text.startswith("Row 1 rules out")
    with pytest.raises(IllegalError, match="does not fit the 4x6 board"):
        coaching.hint(game, YOU, "nudge", [6])()


def test_notes_are_filled_by_deduction(referee):
    game = played(referee, dealing("3632"), ["1144"])
    assert list(coaching.notes(game, YOU)().possible[0]) == [False, True, True, False, True, True]


def test_a_review_waits_for_the_end(referee):
    with pytest.raises(OutOfTurnError, match="once it is over"):
        coaching.review(played(referee, dealing("3632"), ["1122"]), YOU)()


@pytest.mark.parametrize(
    ("level", "limit", "cannot_lose"),
    [("expert", 6, True), ("expert", 4, False), ("master", 6, True), ("intermediate", 30, False)],
)
def test_a_level_that_cannot_lose_says_so_beforehand(level, limit, cannot_lose):
    challenge = challenge_of(Setup.new("ai-guesses", level, CLASSIC, Terms(limit)))
    assert ("cannot lose" in challenge) == ("how long your code lasts" in challenge) == cannot_lose


def test_the_shared_result_shows_key_pegs_and_no_code(referee):
    game = played(referee, dealing("3632"), ["3526", "3632"])
    assert verdicts.share_text(game).splitlines() == [
        "Keypeg · You guess · Amateur · 4x6",
        "2/10",
        "⚫⚪⚪➖",
        "⚫⚫⚫⚫",
        f"Game id: {game.setup.game_id}",
    ]


def test_the_daily_code_is_played_once_a_day(referee):
    today = Setup.daily(date(2030, 1, 1))
    game = played(referee, today, ["1111"])
    assert referee.open(today) == game
    assert referee.open(Setup.daily(date(2030, 1, 2))).moves == ()


def test_players_see_only_their_own_games(referee):
    game, other = referee.open(Setup.new()), Player(referee.store, "someone else")
    assert other.history.page(Selection()) == []
    with pytest.raises(NoSuchGameError):
        other.table(game.key)
    with pytest.raises(NotYourSeatError):
        other.resign(game, 0)


def test_resuming_takes_the_unfinished_game_played_last(referee):
    with pytest.raises(NoSuchGameError, match="no unfinished game"):
        referee.last_unfinished()
    older, _ = referee.open(dealing("3632")), referee.open(Setup.new())
    older = referee.guess(older, 0, "1111")
    referee.resign(referee.open(Setup.new()), 0)
    assert referee.last_unfinished() == older
