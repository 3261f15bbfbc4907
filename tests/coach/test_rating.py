import pytest
from counted_time import count_time
from plain_games import KNUTH, fitting, least_total, random_game, total_with

from keypeg import Board, Clue, NoSuchCodeError, Solver, Terms, build_tree, edition, suggest
from keypeg.coach.losses import estimated
from keypeg.coach.rating import review_game
from keypeg.engine.candidates import candidates_for
from keypeg.rules.editions import undealt
from keypeg.rules.options import GameOptions
from keypeg.strategy.analyser import Analyser
from keypeg.strategy.estimates import best_played_out, coarse_means
from keypeg.strategy.search.values import Found


def won_game(board, rows, seed):
    secret, clues = random_game(board, rows, seed)
    return [*(c for c in clues if c.guess != secret), Clue(secret, board.score(secret, secret))]


def test_a_hint_that_no_search_finds_is_played_out_and_is_no_loss(monkeypatch):
    monkeypatch.setattr(Analyser, "_found", lambda *_: Found(None, 0, False))
    words = edition("word").words.secrets[::12]
    board = GameOptions(words=words, rule="per-peg").board()
    hint, secret = suggest(board, []).guess, board.code(words[0])
    assert hint == best_played_out(candidates_for(board), Terms())
    assert review_game(board, [(hint, board.score(hint, secret))]).rows[0].lost == 0


def test_knuths_game():
    review = review_game(Board(), KNUTH)
    assert [(move.before, move.after) for move in review.rows] == [
        *[(1296, 256), (256, 44), (44, 7), (7, 1), (1, 1)]
    ]
    lost = [(5702 - 5625) / 1296, (903 - 898) / 256, (121 - 118) / 44, 0, 0]
    assert [move.lost for move in review.rows] == lost
    assert [move.ignored for move in review.rows] == [(), (), (), (1, 2, 3), ()]
    assert (review.estimated, review.weakest, review.expected) == (False, 3, 5625 / 1296)
    assert "worth playing as a test" in review.rows[3].text


@pytest.mark.parametrize("board", [Board(2, 4), Board(3, 3), Board(3, 4, repeats=False)], ids=str)
def test_losses_and_better_guesses_agree_with_plain_search(board):
    for seed in range(12):
        clues = won_game(board, 3, seed)
        clues.insert(1, clues[0])  # a guess that teaches nothing
        review = review_game(board, clues)
        for index, move in enumerate(review.rows):
            codes = tuple(fitting(board, clues[:index]))
            lost = (total_with(move.guess, codes) - least_total(codes)) / len(codes)
            assert (move.lost, move.estimated) == (pytest.approx(lost), False)
            assert (move.better is None) == (lost == 0)
            assert total_with(move.better or move.guess, codes) == least_total(codes)
        if not clues[0].feedback.wins:
            assert review.expected + review.lost - review.luck == pytest.approx(len(clues))


def test_luck_averages_out_over_the_secrets():
    board = Board(3, 3)
    luck = [
        review_game(board, [Clue(guess := board.code("111"), board.score(guess, secret))]).luck
        for secret in board.codes()
    ]
    assert sum(luck) == pytest.approx(0, abs=1e-9)
    assert luck[0] == max(luck) > 1


@pytest.mark.parametrize("left", [1, 2])
def test_near_the_limit_luck_averages_out_and_a_guess_that_cannot_win_has_none(left):
    board = Board(3, 4)
    first = board.clue("112", 1, 0)
    secrets = fitting(board, [first])
    for guess in map(board.code, ("112", "344", "134")):
        games = [[first, Clue(guess, board.score(guess, secret))] for secret in secrets]
        luck = [review_game(board, game, guess_limit=1 + left).rows[1].luck for game in games]
        assert sum(luck) == pytest.approx(0, abs=1e-9)
        if guess == first.guess or (left == 1 and guess not in secrets):
            assert not any(luck)


def test_a_lost_word_game_adds_up_to_one_guess_more_than_the_limit():
    board = undealt(edition("word"))
    guesses = ["nerve", "mommy", "trash", "guava", "rally", "brash"]
    rows = [(guess, board.score(guess, "radar")) for guess in guesses]
    review = review_game(board, rows, guess_limit=6)
    assert (review.rows[5].luck, review.rows[5].better is None) == (0, False)
    assert review.expected + review.lost - review.luck == pytest.approx(7)


def test_a_last_guess_should_be_the_likeliest_word():
    board = GameOptions(words=["cat", "cot"], weights={"cat": 1, "cot": 3}, rule="per-peg").board()
    (move,) = review_game(board, [("cat", "EME")], guess_limit=1).rows
    assert (str(move.better), move.lost, move.luck) == ("cot", 0.5, -0.25)
    assert "75.0%, and with this guess 25.0%" in move.text


def test_under_marks_an_estimate_is_close_to_the_proof():
    words = [str(code) for code in edition("word").codes()][::4]
    board = Board.from_words(words, rule="per-peg")
    start, guesses = candidates_for(board), [board.code(word) for word in words[::110]]
    proven = [Solver(board).value(guess).total / board.size for guess in guesses]
    assert Analyser(board).estimates(start, guesses) == pytest.approx(proven, abs=0.01)


def test_a_difference_within_the_error_is_about_equal(monkeypatch):
    monkeypatch.setattr("keypeg.coach.small_boards.is_small", lambda rules: False)
    monkeypatch.setattr("keypeg.coach.rating.HINT_WORK", 1e-9)
    close, poor = (review_game(Board(), [(own, 0, 0)]).rows[0] for own in ("1234", "1111"))
    assert (close.lost, close.better, close.estimated) == (0, None, True)
    assert close.text.startswith("About equal to 1123")
    assert poor.text.startswith("1123 was better, by about 0.")


def test_a_codemaker_that_dodged_leaves_the_skill_and_no_luck():
    usual, dodged = review_game(Board(), KNUTH), review_game(Board(), KNUTH, dodged=True)
    assert [move.lost for move in dodged.rows] == [move.lost for move in usual.rows]
    assert [move.luck for move in dodged.rows] == [0] * 5 != [move.luck for move in usual.rows]
    assert "unlucky" in usual.rows[2].text
    assert "luck" not in dodged.rows[2].text
    assert dodged.text.startswith("The codemaker dodged")


def test_an_estimated_loss_is_close_to_the_proven_one():
    board, errors = Board(), []
    for seed in range(10):
        clues = won_game(board, 2, seed)
        for index, move in enumerate(review_game(board, clues).rows[:2]):
            candidates = candidates_for(board, clues[:index])
            rating = estimated(Analyser(board), candidates, move.guess, move.better or move.guess)
            errors.append(abs(rating.lost - move.lost))
    assert sum(errors) / len(errors) < 0.06


@pytest.mark.parametrize("board", [Board(5, 8), Board(8, 12), Board(10, 12)], ids=str)
def test_what_cannot_be_proven_is_labelled(board, monkeypatch):
    monkeypatch.setattr("keypeg.coach.losses._HARDER", 1)
    wasted = board.code([0] * board.pegs)
    clues = won_game(board, 2, seed=4)
    clues.insert(0, Clue(wasted, board.score(wasted, clues[-1].guess)))
    review = review_game(board, clues, time_limit=2 if board.pegs > 5 else None)
    first = review.rows[0]
    assert (first.before, first.estimated, review.weakest) == (board.size, True, 1)
    assert 0.3 < first.lost < 1
    assert "about" in first.text
    assert review.rows[-1].after == 1


def test_a_long_game_on_a_large_board_has_time_for_its_early_rows(monkeypatch):
    count_time(monkeypatch, tick=0.0005)  # each clue reads the clock
    review = review_game(Board(8, 12), random_game(Board(8, 12), 400, seed=1)[1])
    assert (review.rows[-1].before, review.rows[-1].lost) == (1, 1)
    assert len(review.rows[-1].ignored) > 200 > len(review.rows[-1].text)


@pytest.mark.parametrize("size", [(3, 4), (4, 6), (5, 4)], ids=str)
def test_an_estimate_allows_for_trying_anagrams_one_by_one(size):
    board = Board(*size, rule="total-only")
    tree, analyser = build_tree(board, "entropy"), Analyser(board)
    (mean,) = analyser.estimates(candidates_for(board), [tree.guess])
    assert mean == pytest.approx(tree.total / board.size, abs=0.3)


@pytest.mark.parametrize("rule", ["per-peg", "exact-only"])
def test_the_estimate_for_large_boards_is_near_real_play_under_other_rules(rule):
    board = Board(4, 7, rule=rule)
    tree, codes = build_tree(board, "entropy"), candidates_for(board).rows(board.size)
    (mean,) = coarse_means([tree.guess], codes, board.size)
    assert mean == pytest.approx(tree.total / board.size, rel=0.1)


def test_the_estimate_among_anagrams_alone_is_their_true_mean():
    board = Board(4, 6, rule="total-only")
    candidates = candidates_for(board, [board.answered("1234", 4)])
    guesses = [board.code(guess) for guess in ("4321", "1234", "5566")]
    assert Analyser(board).estimates(candidates, guesses) == pytest.approx([12, 13, 13])


def test_an_impossible_game_is_refused():
    with pytest.raises(NoSuchCodeError):
        review_game(Board(), [("1122", 1, 1), ("1122", 4, 0)])
