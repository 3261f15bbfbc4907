"""Word puzzles, whose last step is always to know the word.

Notes on letters cannot finish one, so they are graded by how much is left to the solver's
vocabulary, and solved by striking words off it. The solver cannot see which words may be secret,
so the vocabulary is every word that the game knows.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from keypeg.coach import squares, wording
from keypeg.coach.facts import Fact
from keypeg.engine import answers, arrays
from keypeg.engine.arrays import Rows
from keypeg.puzzles import Difficulty
from keypeg.puzzles.bitsets import Grid
from keypeg.puzzles.solutions import Step, shows
from keypeg.rules import Board, Clue, Code
from keypeg.rules.editions import undealt
from keypeg.rules.messages import Message, joined, sentence

# Without marks: the most words that the most telling row leaves to be checked against the others.
_EASY_WORDS, _MEDIUM_WORDS = 8, 60
_MOST_UNPLACED = 6


def vocabulary(board: Board) -> Rows:
    return arrays.guess_rows(undealt(board).rules)


def word_difficulty(clues: Sequence[Clue], answer: Code) -> Difficulty:
    if not squares.has_squares(answer.board):
        secrets = arrays.secret_rows(answer.board.rules)
        left = min(answers.fitting(secrets, [clue]).sum() for clue in clues)
        return "easy" if left <= _EASY_WORDS else "medium" if left <= _MEDIUM_WORDS else "hard"
    unseen = answer.board.pegs - squares.shown_copies(clues).total()
    if unseen > 1:
        return "hard"
    return "easy" if not unseen and _is_spelled_out(clues, answer) else "medium"


def without_rivals(clues: Sequence[Clue], answer: Code) -> list[Clue] | None:
    """`clues`, and more of the same grade until no other word of the vocabulary fits, if there are.

    Each is the possible secret that rules out the most rivals, or failing that one of the rivals.
    """
    board, grade, found = answer.board, word_difficulty(clues, answer), list(clues)
    hidden, rivals = arrays.as_rows(board, [answer]), vocabulary(board)
    rivals = rivals[(rivals != hidden).any(axis=1)]
    while len(rivals := rivals[answers.fitting(rivals, found)]):
        guesses = np.vstack([arrays.secret_rows(board.rules), rivals])
        guesses = guesses[(guesses != hidden).any(axis=1)]
        given = answers.answer_grid(board.rules, guesses, np.vstack([hidden, rivals[:200]]))
        ruled_out = (given[1:] != given[0]).sum(axis=0)
        order = np.lexsort((-ruled_out, np.arange(len(guesses)) >= board.size - 1))
        for row in guesses[order[ruled_out[order] > 0]].tolist():
            clue = Clue(Code(board, tuple(row)), board.rule.score(row, answer.colors))
            if word_difficulty([*found, clue], answer) == grade:
                found.append(clue)
                break
        else:
            return None
    return found


def word_solution(clues: Sequence[Clue], answer: Code) -> tuple[Step, ...]:
    """A step for each row, the most telling first. Marks lead to the word, so where there are
    any, no step names a word or narrows the notes by the vocabulary until the last."""
    board, palette, left = answer.board, wording.Palette(answer.board), vocabulary(answer.board)
    steps, told, waiting = list[Step](), set[Fact](), dict(enumerate(clues, 1))
    marked = squares.has_squares(board)
    while waiting:
        row = min(waiting, key=lambda row: int(answers.fitting(left, [waiting[row]]).sum()))
        before, left = len(left), left[answers.fitting(left, [waiting.pop(row)])]
        said = squares.facts_of(clues[row - 1]) if marked else ()
        facts = [fact for fact in said if _is_news(fact, told)]
        told.update(facts)
        among = f"of the {before:,} words {'left' if steps else 'that Keypeg knows'}"
        fits = "only one fits" if len(left) == 1 else f"{len(left):,} fit"
        fit = Message(f"{among}, {fits} ", "that" if facts else wording.rows_named([row]))
        by_marks = marked and bool(waiting)
        if len(left) <= _EASY_WORDS and not by_marks:
            fit = Message(fit, ": ", wording.listed(arrays.as_codes(board, left)))
        parts = [shows([row], facts, palette), fit] if facts else [fit]
        grid = _noted(board, told) if by_marks else _spanned(board, left)
        steps.append(Step(joined(map(sentence, parts)), (row,), grid))
    return tuple(steps)


def _spanned(board: Board, words: Rows) -> Grid:
    return tuple(tuple(np.isin(range(board.colors), letters).tolist()) for letters in words.T)


def _noted(board: Board, facts: set[Fact]) -> Grid:
    grid = np.ones((board.pegs, board.colors), bool)
    for fact in facts:
        if fact.kind == "at":
            grid[fact.places] = np.arange(board.colors) == fact.color
        elif fact.kind in ("absent", "not-at"):
            grid[fact.places or slice(None), fact.color] = False
    return tuple(map(tuple, grid.tolist()))


def _is_news(fact: Fact, told: set[Fact]) -> bool:
    present = any(old.color == fact.color and (old.count or old.kind == "at") for old in told)
    return fact not in told and not (present and (fact.kind, fact.count) == ("at-least", 1))


def _is_spelled_out(clues: Sequence[Clue], answer: Code) -> bool:
    """Whether the marks allow the answer's letters in only one order."""
    placed = {
        peg for clue in clues for peg, mark in enumerate(clue.feedback.marks) if mark == "exact"
    }
    unplaced = [peg for peg in range(answer.board.pegs) if peg not in placed]
    if len(unplaced) > _MOST_UNPLACED:
        return False
    for order in itertools.permutations(unplaced):
        moved = dict(zip(unplaced, order, strict=True))
        row = Code(
            answer.board, tuple(answer.colors[moved.get(p, p)] for p in range(len(answer.colors)))
        )
        if row != answer and all(clue.fits(row) for clue in clues):
            return False
    return True
