import sys
from dataclasses import replace

import pytest
from games import dealing

from keypeg import Board, edition
from keypeg.coach.marks import explain_marks
from keypeg.game.bots.levels import next_guess
from keypeg.rules import Terms

KNUTH = ["1122", "1344", "3526", "1462", "3632"]
GAME = ("--game-id", dealing("3632").game_id)
EXPERT = ("--mode", "ai-guesses", "--level", "expert", "--board", "4x6")


@pytest.fixture
def play(keypeg, tmp_path):
    def call(*options, typed=()):
        stdin = "".join(f"{line}\n" for line in typed)
        status, out, err = keypeg("play", "--data-dir", tmp_path, *options, stdin=stdin)
        assert status == 0, err
        return out

    return call


def test_a_won_game(play):
    out = play(*GAME, typed=KNUTH)
    assert "Round 3 of 10. Your guess: \n   3  3526  BWW-  1 exact, 2 near\n" in out
    assert "You cracked it! Found in five guesses. Brilliant" in out
    assert f"keypeg play {' '.join(GAME)}" in out


def test_a_lost_game_shows_the_secret(play):
    out = play("--game-id", dealing("3632", limit=2).game_id, typed=KNUTH[:2])
    assert "Round 2 of 2, the last." in out
    assert "Out of guesses. Your best row had one exact peg.\nThe code was 3632\n" in out


def test_a_refused_row_costs_no_turn(play):
    out = play(*GAME, typed=["12", "", "\x1b[2J", "1122", "1122", "3632"])
    assert "You already tried that in row 1." in out
    assert "Found in two guesses" in out
    assert "\x1b" not in out


def test_the_ai_guesses_and_a_mistake_is_explained(play):
    out = play(*EXPERT, typed=["3632", "01", "31", "B", "0 1", "1b2w", "11", "40"])
    assert "Expert cannot lose here: it never needs more than five guesses." in out
    assert "That guess earns 1 exact, 0 near; you gave 0 exact, 1 near." in out
    assert "As long as a code can last!" in out


def test_a_code_that_holds_out_wins(play):
    assert "Your code held out!" in play(*EXPERT, "--limit", 1, typed=["3632", "10"])


def test_a_drawn_duel(play):
    game_id = dealing("3632", level="expert").game_id
    out = play("--mode", "duel", "--game-id", game_id, typed=["1122", "3632", "40"])
    assert "A draw. You both found the code in one guess." in out


def test_hints_come_in_three_steps(play):
    out = play(*GAME, typed=[*KNUTH[:4], "hint", "hint", "?", "hint 1111", "3632"])
    hints = [line for line in out.splitlines() if line.startswith("Hint")]
    assert [hint[:11] for hint in hints] == [f"Hint {step} of 3" for step in (1, 2, 3, 1)]
    assert "1 code remains" in hints[0]
    assert "3632" in hints[2]
    assert "contradicts" in hints[3]
    assert "The hints helped" in out
    assert "win after 5, with hints" in play("--stats")


def test_leaving_and_resuming_keeps_the_game_and_its_symbols(play):
    assert "--resume" in play(*GAME, "--symbols", "RGBYOP", typed=["rrgg", "quit"])
    out = play("--resume", typed=["BPBG"])
    assert "   1  RRGG  B---" in out
    assert "Found in two guesses" in out


def test_a_review_and_another_game(play):
    out = play(*GAME, typed=[*KNUTH, "review", "again", "help", "resign"])
    assert "1,296" in out or "1296" in out
    assert out.count("Round 1 of 10") == 3
    assert "You gave up" in out


def test_the_daily_code_is_one_game(play):
    play("--daily", typed=["resign"])
    assert "You gave up" in play("--daily")


def test_a_word_game_outlives_its_file_and_explains_a_repeated_letter(play, tmp_path):
    words, more = tmp_path / "words.txt", tmp_path / "more.txt"
    words.write_text("those\n")
    more.write_text("geese\nboard\n")
    game = ("--words", words, "--guesses", more, "--rule", "per-peg")
    out = play(*game, typed=["zzzzz", "GEESE", "quit"])
    assert "not in the word list" in out
    assert "   1   G   E   E  [S] [E]\n" in out
    assert explain_marks(edition("word").answered("geese", "mmmee")) in out
    words.unlink()
    more.write_text("other\n")
    out = play("--resume", typed=["board", "/board", "those"])
    assert out.count("Your guesses:") == 2
    assert "Found in three guesses" in out
    assert "Found again" in play(
        "--game-id", out.split("--game-id ")[1].split()[0], typed=["those"]
    )


@pytest.mark.parametrize(
    ("rule", "typed"), [("per-peg", "ee"), ("exact-only", "2"), ("total-only", "win")]
)
def test_the_ai_is_scored_under_the_rule(play, rule, typed):
    board = Board(2, 3, rule=rule)
    hidden = next_guess("expert", board, [], 0).guess
    options = ("--mode", "ai-guesses", "--level", "expert", "--board", "2x3", "--rule", rule)
    out = play(*options, typed=[hidden, "0", typed])
    assert "That guess is your code" in out
    assert "It lasted one guess" in out


def test_strict_play(play):
    out = play(
        "--game-id",
        replace(dealing("3632"), terms=Terms(10, "consistent")).game_id,
        typed=["1144", "1235"],
    )
    assert "Each guess has to fit the clues." in out
    assert "1235 contradicts row 1" in out


def test_two_at_one_keyboard_swap_roles_and_keep_the_score(play):
    first = ["12345", "6543", "hint", "1122", "quit"]
    out = play("--mode", "friend", "--names", "Ann\x1b[2J,Ben", typed=first)
    assert "Hints are off" in out
    assert not {"12345", "6543", "\x1b"} & {*out.replace("'", " ").split(), *out}
    out = play("--resume", typed=["6543", "review", "again", "1111", "1111"])
    assert "Ben cracked it! Found in two guesses. Ann[2J scores two points." in out
    assert "Ben, hide a code" in out
    assert "Match score: Ann[2J 2, Ben 1" in out


def test_a_duel_at_one_keyboard_goes_in_turns(play):
    out = play("--mode", "friend-duel", typed=["1111", "2222", "2222", "3333"])
    assert "Player 2's guess" in out
    assert "Player 1 wins" in out


def test_statistics(play):
    assert play("--stats") == "No games yet.\n"
    play(*GAME, typed=["3632"])
    play("--level", "master", typed=["resign"])
    rows = [line.split() for line in play("--stats").splitlines()]
    assert ["You", "guess", "Amateur", "4x6", "1", "1", "1", "1"] in rows
    assert ["You", "guess", "Master", "5x8", "1", "0", "0", "0"] in rows
    assert ["All", "2", "1", "0", "1"] in rows
    assert "Amateur" not in play("--stats", "--level", "master")


def test_on_a_large_board_it_says_that_the_ai_samples(play):
    out = play("--mode", "ai-guesses", "--level", "master", "--board", "8x12", typed=["ALKJBBCA"])
    assert "chose from a sample" in out


def test_pegs_are_coloured_unless_no_color_is_set(play, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in play(*GAME, typed=["3632"])
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in play(*GAME, typed=["3632"])


def test_a_narrow_terminal_breaks_sentences_between_words(play, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "40")
    out = play(*EXPERT, typed=["3632", "01"])
    assert "Expert cannot lose here: it never needs\nmore than" in out
    assert "That guess earns 1 exact, 0 near; you\ngave" in out


@pytest.mark.parametrize(
    ("options", "says"),
    [
        (["--mode", "solo"], "you-guess, ai-guesses, duel"),
        (["--level", "wizard"], "unknown level"),
        (["--board", "10x26"], "100,000,000,000"),
        (["--limit", 0], "at least 1"),
        (["--limit", 31], "from 1 to 30"),
        (["--game-id", "hello"], "not a game id"),
        (["--resume"], "no unfinished game"),
        (["--daily", "--level", "expert"], "--level cannot be used with --daily"),
        (["--names", "Ann,Ben"], "--names goes with --mode friend"),
        (["--mode", "friend", "--level", "expert"], "against the AI"),
        (["--mode", "friend", "--names", "Ann"], "two names"),
        (["--mode", "friend", "--names", "Ann,ann"], "already called"),
        (["--board", "8x12", "--rule", "loose"], "under any rule but counts"),
        (["--stats", "--no-repeats"], "needs the --board"),
    ],
)
def test_a_bad_option_gets_one_line(keypeg, tmp_path, options, says):
    status, out, err = keypeg("play", "--data-dir", tmp_path, *options)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert says in err
