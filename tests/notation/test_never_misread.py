"""Good notes with a stray mark or a contradiction give the same game, or a question."""

import random

import pytest

from keypeg import Board, MalformedError, read_transcript

# Each style has its statements, its form of an answer, and statements that contradict its own.
STYLES = [
    ("6 colours, repeats allowed", "{e} {n}", ["8 colours", "No repeats", "5 pegs"]),
    ("Repeats: no", "{e} black, {n} white", ["Duplicates are allowed", "A colour may repeat"]),
    ("Whites first, then blacks", "({n}, {e})", ["Blacks first", "The second number is white"]),
    ("O = right place, X = wrong place", "{O}{X}", ["X = right place", "O means misplaced"]),
    ("Mastermind 4x6", "{e}A{n}B", ["Digits 0 to 9", "Mastermind 5x8"]),
    ("Black = right place, white = wrong place", "{B}{W}", ["White = right place"]),
]
STRAYS = [*"✓✗~?*+/xoXO°^🟩🟨"]


def notes(rng, statement, form):
    board = Board(4, 6, repeats=False)
    secret, *guesses = (board.code(rng.sample(range(6), 4)) for _ in range(4))
    lines = [statement]
    for guess in guesses:
        e, n, _ = board.score(guess, secret)
        pegs = {"O": "O" * e, "X": "X" * n, "B": "B" * e, "W": "W" * n}
        lines.append(f"{guess} {form.format(e=e, n=n, **pegs)}")
    return lines


def outcome(lines):
    try:
        game = read_transcript("\n".join(lines))
    except MalformedError as error:
        assert str(error).startswith("line "), lines  # noqa: PT017
        return "question"
    return game.board, game.clues


@pytest.mark.parametrize(("statement", "form", "contradictions"), STYLES)
def test_a_stray_mark_never_changes_the_game_unasked(statement, form, contradictions):
    rng = random.Random(statement)
    # One more of the game's own key pegs is another answer, and no stray.
    for stray in [mark for mark in STRAYS if "{" + mark.upper() + "}" not in form] * 2:
        lines = notes(rng, statement, form)
        clean, at = outcome(lines), rng.randrange(1, len(lines))
        guess, answer = lines[at].split(" ", 1)
        places = [f"{stray} {guess} {answer}", f"{guess} {stray} {answer}"]
        lines[at] = rng.choice([*places, f"{lines[at]} {stray}", f"{lines[at]}\n{stray}"])
        assert clean != "question"
        assert outcome(lines) in (clean, "question"), lines


@pytest.mark.parametrize(("statement", "form", "contradictions"), STYLES)
def test_a_contradiction_is_a_question(statement, form, contradictions):
    rng = random.Random(statement)
    for contradiction in contradictions * 2:
        lines = notes(rng, statement, form)
        lines.insert(rng.randrange(len(lines) + 1), contradiction)
        assert outcome(lines) == "question", lines
