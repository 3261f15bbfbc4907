"""The coach knows the terms of the game: its secrets, its limit, and what it said last turn."""

import math

import pytest
from plain_games import fitting, holds, least_total, parts, random_game, total_with

from keypeg import Board, Clue, IllegalError, Terms, deduce, review_game, suggest
from keypeg.coach.deductions import notes
from keypeg.coach.position import narrowed
from keypeg.coach.steps import hint
from keypeg.strategy.search.values import position_value


def played(board, secret, *guesses):
    return [Clue(board.code(guess), board.score(guess, secret)) for guess in guesses]


def test_a_secret_with_no_repeat():
    board = Board(secrets="distinct")
    rows = played(board, "2653", "6165", "4431", "3321", "2653")
    assert hint("nudge", board, rows[:3]).text == "1 code remains."
    assert str(hint("guess", board, rows[:3]).guess) == "2653"
    assert [sum(colors) for colors in notes(board, rows[:3]).possible] == [1, 1, 1, 1]
    assert review_game(board, rows).rows[3].text == "Best play."


def test_a_last_guess_is_a_possible_code():
    board = Board()
    rows = played(board, "1116", "1111", "1112")
    assert not suggest(board, rows).possible
    for strategy in ("best", "knuth"):
        last = suggest(board, rows, strategy=strategy, guesses_left=1)
        assert last.possible
        assert "This is the last guess" in last.text
    test = str(suggest(board, rows).guess)
    won, wasted = (
        review_game(board, rows + played(board, "1116", guess), guess_limit=3).rows[2]
        for guess in ("1116", test)
    )
    assert (won.lost, won.better) == (0, None)
    assert wasted.lost == 1 / 4
    assert wasted.better in fitting(board, rows)
    assert "only a possible code can win" in wasted.text


@pytest.mark.parametrize("board", [Board(2, 6), Board(3, 4, rule="exact-only")], ids=str)
def test_the_limit_against_plain_search(board):
    guesses, bound = list(board.codes()), 0
    for seed in range(14):
        _, rows = random_game(board, 3, seed)
        codes = tuple(fitting(board, rows[:2]))
        if not 3 <= len(codes) <= 9 or any(clue.feedback.wins for clue in rows):
            continue
        for left in (2, 3):
            found, least = suggest(board, rows[:2], guesses_left=left), least_total(codes, left)
            assert ("sure to win" in found.text) == (least < math.inf)
            assert total_with(found.guess, codes, left) == least
            move = review_game(board, rows, guess_limit=2 + left).rows[2]
            own = total_with(move.guess, codes, left)
            if own < math.inf:
                assert move.lost == pytest.approx((own - least) / len(codes))
            elif least < math.inf:
                bound += 1
                assert move.lost > 0
                assert "left" in move.text
        wins = {guess: len(parts(guess, codes)) + (guess in codes) for guess in guesses}
        assert wins[suggest(board, rows[:2], guesses_left=2).guess] == max(wins.values())
    assert bound


def test_best_play_gives_up_a_little_to_be_sure_of_five_guesses():
    board = Board()
    assert review_game(board, [("1123", 0, 0)], guess_limit=5).expected == 5626 / 1296
    assert review_game(board, [("1123", 0, 0)], guess_limit=10).expected == 5625 / 1296


def test_strict_play_is_reviewed_against_guesses_that_fit():
    board = Board()
    rows = played(board, "1116", "1111", "1112", "1113")
    assert review_game(board, rows).rows[2].lost > 0
    assert review_game(board, rows, consistent_only=True).rows[2].text.startswith("Best play.")
    assert hint("guess", board, rows[:2], terms=Terms(allowed="consistent")).guess in fitting(
        board, rows[:2]
    )


def test_no_deduction_is_true_of_every_code(back_end):
    for found in deduce(Board(5, 3), [("32111", 2, 1)]):
        assert not all(holds(found, code) for code in Board(5, 3).codes())
    board = Board(4, 10, repeats=False, leading_zero=False)
    assert [d.kind for d in deduce(board, [("1234", 1, 1)])] == ["among"]


def test_a_deduction_is_never_the_last_turns_and_there_is_another():
    board = Board()
    for seed in range(15):
        _, rows = random_game(board, 6, seed)
        told = [hint("deduction", board, rows[:length]).text for length in range(7)]
        assert len(set(told)) == len(told)
    first = hint("deduction", board, rows)
    every = [hint("deduction", board, rows, skip=skip) for skip in range(first.more + 2)]
    assert len({found.text for found in every}) == first.more + 1 > 1
    assert (every[-2].more, every[-1]) == (0, first)


def test_a_hint_is_in_typed_parts():
    found = hint("deduction", Board(), played(Board(), "3333", "1122"))
    typed = [(part.kind, part.value) for part in found.text.parts if part.kind != "text"]
    assert typed == [("row", 1), ("color", 0), ("color", 1)]


def test_a_review_repeats_and_never_blames_the_hint(monkeypatch):
    monkeypatch.setattr("keypeg.coach.losses._HARDER", 1)  # no amount would prove the first rows
    board, secret = Board(5, 8), "83517"
    rows = played(board, secret, "11223", "34456")
    while not rows[-1].feedback.wins:
        rows += played(board, secret, suggest(board, rows, guesses_left=12 - len(rows)).guess)
    review = review_game(board, rows, guess_limit=12)
    assert [move.lost for move in review.rows[2:]] == [0] * (len(rows) - 2)
    position_value.cache_clear()
    narrowed.cache_clear()
    assert review_game(board, rows, guess_limit=12) == review


def test_a_limit_that_makes_no_sense_is_refused():
    with pytest.raises(IllegalError, match="at least 1"):
        suggest(Board(), [], guesses_left=0)
    with pytest.raises(IllegalError, match="more than the limit of 1"):
        review_game(Board(), [("1122", 0, 0), ("3344", 0, 0)], guess_limit=1)
