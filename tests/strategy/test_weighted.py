import functools
import pickle
import random

import pytest

from keypeg import Board, IllegalError, MalformedError, Solver, build_tree, edition
from keypeg.engine.candidates import Listed
from keypeg.rules import Clue, Terms
from keypeg.rules.editions import edition_name, undealt, vocabulary, word_limit
from keypeg.rules.stored import board_data, board_from_data
from keypeg.strategy import weighted

ENGLISH = undealt(edition("word"))


def after(rows, board=ENGLISH, **options):
    solver = Solver(board, **options)
    for row in rows.split(","):
        solver = solver.answered(*row.split())
    return solver


def plain_score(board, terms, first=None):
    """Every allowed guess in every position: the guesses and the penalty for losses, by weight."""
    weights = {board.code(word): weight for word, weight in board.words.weights.items()}
    guesses = [board.code(word) for word in board.words.guesses]
    score = functools.cache(board.score)

    def played(guess, secrets, allowed, left):
        groups = {}
        for secret in secrets:
            groups.setdefault(score(guess, secret), []).append(secret)
        total = sum(map(weights.get, secrets))
        for answer, group in groups.items():
            kept = [own for own in allowed if not terms.forbidding(own, [Clue(guess, answer)])]
            total += 0 if answer.wins else best(tuple(group), tuple(kept), left - 1)
        return total

    @functools.cache
    def best(secrets, allowed, left):
        if not left:
            return (1 + weighted.LOSS) * sum(map(weights.get, secrets))
        useful = [
            guess
            for guess in (secrets if terms.consistent_only else allowed)
            if guess in secrets or len({score(guess, secret) for secret in secrets}) > 1
        ]
        return min(played(guess, secrets, allowed, left) for guess in useful)

    position = tuple(weights), tuple(guesses), terms.limit or 99
    return played(first, *position) if first else best(*position)


@pytest.mark.parametrize("seed", range(16))
def test_values_agree_with_a_plain_search(seed):
    rng = random.Random(seed)
    words = rng.sample([a + b + c for a in "abcdef" for b in "ab" for c in "acd"], 13)
    weights = {word: rng.choice([1, 3, 10, 40, 100]) for word in words[:9]}
    rule = ("per-peg", "per-peg", "per-peg", "counts")[seed % 4]
    board = Board.from_words(weights, words, weights=weights, rule=rule)
    terms = Terms((None, 2, 3, 4)[seed // 4], ("any", "hard", "consistent", "any")[seed % 4])
    start, optimum = Listed.of(board), plain_score(board, terms)
    quick, thorough = (weighted.Lookahead(start, terms, own) for own in (False, True))
    for guess in [*board.codes()][:3]:
        true, found = plain_score(board, terms, guess), quick.cost(guess)
        assert thorough.cost(guess).score == true
        assert thorough.cost(guess).proven
        assert found.score == true if found.proven else found.score >= true
    for ahead in (quick, thorough):
        _, cost = ahead.best()
        assert optimum <= cost.score <= optimum + weighted.CLEARLY * start.weight
        assert cost.score == optimum or not cost.proven


def test_a_value_by_hand():
    pets = {"cat": 6, "cot": 3, "cut": 1}
    solver = Solver(Board.from_words(pets, ["oua"], weights=pets, rule="per-peg"))
    assert solver.value() == (solver.board.code("cat"), 6 + 2 * 3 + 3 * 1, False)
    assert (solver.weight, solver.chances()) == (10, [0.6, 0.3, 0.1])
    assert solver.value("oua")[1:] == (20, False)


@pytest.mark.parametrize(
    ("rows", "secrets"),
    [
        ("drove mmmmm, watch meeee", "batch catch hatch match patch"),
        ("slate ememe, scare ememe", "shade shake shame shape shave spade snake"),
    ],
)
def test_a_trap_is_left_in_time(rows, secrets):
    start = after(rows, terms=Terms(6))
    for secret in secrets.split():
        solver = start
        while not (answer := ENGLISH.score(solver.guess(), secret)).wins:
            solver = solver.answered(solver.guess(), answer)
        assert len(solver.clues) < 6


def test_a_guess_that_teaches_nothing_is_never_offered():
    weights = {"aax": 10**6, "abx": 10**6} | {f"a{letter}y": 9000 for letter in "cdefghijklmnopq"}
    idle = [f"z{one}{other}" for one in "rstuvw" for other in "rstuvw"]
    board = Board.from_words(weights, idle, weights=weights, rule="per-peg")
    for limit in (3, 4, 5):
        assert str(Solver(board, terms=Terms(limit)).guess()) not in idle


def test_the_last_guess_is_the_likeliest_word():
    solver = after("watch meeee", terms=Terms(2))
    assert [str(solver.guess())] == [*map(str, solver.candidates(1))] == ["match"]
    assert solver.chances() == sorted(solver.chances(), reverse=True)
    assert sum(solver.chances()) == pytest.approx(1)


@pytest.mark.parametrize("strategy", ["best", "knuth", "entropy"])
def test_the_words_offered_are_ones_that_people_know(strategy):
    for rows in ("slate mmmmm", "slate mnnmm", "crane mmnmn", "adieu nmmmm"):
        assert vocabulary().weights[str(after(rows, strategy=strategy).guess())] > 100


def test_the_vocabulary_holds_every_dealt_guess_and_no_word_weighs_nothing():
    weights = vocabulary().weights
    assert set(edition("word").words.guesses) < set(weights)
    assert weights["house"] > weights["unmet"] > weights["books"] > weights["euois"] >= 1
    assert {"women", "tried", "dutch", "trove", "admin"} < set(weights)
    assert (edition_name(ENGLISH), word_limit(ENGLISH), word_limit(ENGLISH, 6)) == ("word", 6, None)


def test_only_the_english_game_is_opened_to_the_vocabulary():
    dealt = edition("word")
    assert undealt(dealt.with_rule("total-only")) == ENGLISH.with_rule("total-only")
    distinct = undealt(Board.on_list(dealt.words, repeats=False))
    assert distinct.secret("women")
    assert "books" not in distinct.words.guesses
    assert undealt(dealt.with_words(dealt.words.amended(None, ["zzzzz"]))).code("zzzzz")
    for own in (Board(), ENGLISH, dealt.with_words(dealt.words.amended(["crane", "slate"], []))):
        assert undealt(own) == own


def test_weights_are_part_of_a_list_wherever_it_goes():
    plain = Board.from_words(["cat", "dog"])
    board = Board.from_words(["cat", "Dog", "dog"], weights={"cat": 0, "Dog": 2, "dog": 1})
    assert board.words.weights == {"cat": 1, "dog": 3}
    assert plain != board == pickle.loads(pickle.dumps(board)) == board_from_data(board_data(board))
    assert [board.words.drawn(n) for n in range(4)] == ["cat", "dog", "dog", "dog"]
    with pytest.raises(IllegalError, match="cannot be weighted"):
        build_tree(board, "knuth")
    for bad in ({"cat": 1}, {"cat": 1, "dog": -1}, {"cat": 1, "dog": float("nan")}, [1, 2]):
        with pytest.raises(MalformedError, match="weight"):
            Board.from_words(["cat", "dog"], weights=bad)
