"""From options to a game, whichever front end they came from."""

import json

import pytest
from variants import SMALL_GAMES

from keypeg import Board, KeypegError, Terms, edition
from keypeg.rules.editions import EDITIONS
from keypeg.rules.options import GameOptions as Options
from keypeg.rules.wordlists import WordList

PETS = ["cat", "cow", "dog"]
FROM_ZERO = Board(4, 6, symbols="012345", leading_zero=False)


@pytest.mark.parametrize("board", [*SMALL_GAMES, *map(edition, EDITIONS), FROM_ZERO], ids=str)
def test_a_game_is_made_again_from_its_options(board):
    options = Options.of(board, Terms(7, "consistent"))
    assert (options.board(), options.terms()) == (board, Terms(7, "consistent"))
    assert Options().over(board).board() == board


@pytest.mark.parametrize(
    ("options", "board"),
    [
        (Options(), Board()),
        (Options(edition="super", rule="loose"), Board(5, 8, rule="loose")),
        (Options(edition="super", symbols="RGB"), Board(5, 3, symbols="RGB")),
        (Options(edition="blanks").sized("5x9"), Board(5, 9, symbols="12345678_")),
        (Options(edition="blanks", symbols="RGBYOPW"), Board(4, 7, symbols="RGBYOPW")),
        (Options(edition="blanks", blank=False), Board(4, 7)),
        (Options(symbols="RGBY", blank=True), Board(4, 4, symbols="RGB_")),
        (Options(leading_zero=False), FROM_ZERO),
        (Options(barred_first=0), FROM_ZERO),
        (Options(barred_first=2), Board(leading_zero=False, barred_first=2)),
        (Options(leading_zero=False, blank=True), FROM_ZERO.written_in("01234_")),
        (
            Options(leading_zero=False, symbols="120"),
            Board(4, 3, symbols="120", leading_zero=False),
        ),
        (Options(edition="bulls-and-cows", secrets="distinct"), Board(4, 10, secrets="distinct")),
        (Options(edition="bulls-and-cows", repeats=True), Board(4, 10)),
        (Options(repeats=False, secrets="distinct"), Board(repeats=False)),
        (Options(edition="super", words=PETS), Board.from_words(PETS)),
        (Options(words=[*PETS, "mule"], pegs=4), Board.from_words(["mule"])),
        (Options(edition="word", word_list=WordList(PETS)), Board.from_words(PETS, rule="per-peg")),
    ],
)
def test_what_one_source_says(options, board):
    assert options.board() == board


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (Options(edition="word").sized("5x26"), "a word list settles the size"),
        (Options(words=PETS, symbols="abc"), "a word list settles the size"),
        (Options(word_list=WordList(PETS), blank=True), "a word list settles the size"),
        (Options(guesses=PETS), "further guesses go with a word list"),
        (Options(length=5), "a length goes with a word list"),
        (Options(edition="word", length=4), "no word of four letters"),
        (Options(words=[]), "the list has no words"),
        (Options(colors=6, symbols="RGB"), "six colours, but the list has three"),
        (Options(colors=12, leading_zero=False), "no colour is written 0"),
        (Options(barred_first=6), "colour numbers run from 0 to 5"),
        (Options(colors=0, blank=True), "at least one peg and two colours"),
        (Options(colors=999_999_999), "too large"),
        (Options(secrets="some"), "any or distinct"),
    ],
)
def test_options_that_make_no_game(options, cause):
    with pytest.raises(KeypegError, match=cause):
        options.board()


@pytest.mark.parametrize(
    ("upper", "lower", "board"),
    [
        (Options(colors=8), Options(pegs=5, colors=7), Board(5, 8)),
        (Options(rule="loose"), Options(edition="children"), Board(3, 6, rule="loose")),
        (Options(edition="classic"), Options(edition="children", repeats=False), Board()),
        (Options(edition="classic"), Options(symbols="RGBYOP"), Board(symbols="RGBYOP")),
        (Options(colors=8), Options(symbols="RGBYOP"), Board(4, 8)),
        (Options(colors=5), edition("blanks"), Board(4, 5, symbols="1234_")),
        (Options(symbols="RGBYOP"), FROM_ZERO, FROM_ZERO.written_in("RGBYOP")),
        (Options(leading_zero=True), FROM_ZERO, Board()),
        (Options(pegs=5, colors=26), Options(edition="word"), Board(5, 26, rule="per-peg")),
        (
            Options(words=PETS),
            Options(colors=8, rule="loose"),
            Board.from_words(PETS, rule="loose"),
        ),
    ],
)
def test_a_higher_source_wins_and_the_rest_is_kept(upper, lower, board):
    assert upper.over(lower).board() == board


def test_three_layers_settle_the_terms_too():
    options = Options(limit=6).over(Options(limit=8, allowed="consistent")).over(Board(5, 8))
    assert (options.board(), options.terms()) == (Board(5, 8), Terms(6, "consistent"))


def test_other_secrets_keep_the_built_in_guesses_that_suit_them(keypeg, tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text("qajaq\ncrane\n")
    scored = keypeg("score", "slate", "qajaq", "--edition", "word", "--words", file, "--json")
    assert json.loads(scored.out)["marks"] == ["miss", "miss", "near", "miss", "miss"]
    board = Options(edition="word", words=["qajaq", "crane"], guesses=["zzzzz"]).board()
    assert (board.size, board.guess_count) == (2, edition("word").guess_count + 2)
    for words in (PETS, ["кошка", "мышка"]):
        assert Options(edition="word", words=words).board().guess_count == len(words)
