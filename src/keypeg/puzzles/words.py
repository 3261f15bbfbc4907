"""Word puzzles, whose last step is always to know the word.

Notes on letters cannot finish one, so they are graded by how much is left to the solver's
vocabulary, and solved by striking words off the list.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence

from keypeg.coach import wording
from keypeg.coach.facts import Fact
from keypeg.engine.arrays import as_codes
from keypeg.puzzles import Difficulty
from keypeg.puzzles.bitsets import Codes, code_sets, members
from keypeg.puzzles.solutions import Step, shows
from keypeg.rules import Clue, Code
from keypeg.rules.messages import Message, joined, sentence
from keypeg.rules.scoring import PerPeg

# Without marks: the most words that the most telling row leaves to be checked against the others.
_EASY_WORDS, _MEDIUM_WORDS = 8, 60
_MOST_UNPLACED = 6


def word_difficulty(clues: Sequence[Clue], fits: Sequence[Codes], answer: Code) -> Difficulty:
    if answer.board.rule != PerPeg():
        left = min(codes.bit_count() for codes in fits)
        return "easy" if left <= _EASY_WORDS else "medium" if left <= _MEDIUM_WORDS else "hard"
    unseen = answer.board.pegs - letters_shown(clues)
    if unseen > 1:
        return "hard"
    return "easy" if not unseen and _is_spelled_out(clues, answer) else "medium"


def letters_shown(clues: Sequence[Clue]) -> int:
    """How many of the answer's letters have earned a mark in some row."""
    shown: Counter[int] = Counter()
    for clue in clues:
        shown |= _credited(clue)
    return shown.total()


def word_solution(clues: Sequence[Clue], answer: Code) -> tuple[Step, ...]:
    board, palette = answer.board, wording.Palette(answer.board)
    sets, steps, told = code_sets(board.rules), list[Step](), set[Fact]()
    waiting, left = {row: sets.fitting(clue) for row, clue in enumerate(clues, 1)}, sets.every
    while waiting:
        row = min(waiting, key=lambda row: (left & waiting[row]).bit_count())
        before, left = left.bit_count(), left & waiting.pop(row)
        marked = _marked(clues[row - 1]) if board.rule == PerPeg() else ()
        facts = [fact for fact in marked if _is_news(fact, told)]
        told.update(facts)
        count, among = (
            left.bit_count(),
            f"the {before:,} words {'left' if steps else 'in the list'}",
        )
        fit = Message(f"of {among}, {'only one fits' if count == 1 else f'{count:,} fit'} ")
        fit = Message(fit, "that" if facts else wording.rows_named([row]))
        if count <= _EASY_WORDS:
            fit = Message(
                fit, ": ", wording.listed(as_codes(board, sets.rows[list(members(left))]))
            )
        parts = [shows([row], facts, palette), fit] if facts else [fit]
        steps.append(Step(joined(map(sentence, parts)), (row,), sets.grid(left)))
    return tuple(steps)


def _is_news(fact: Fact, told: set[Fact]) -> bool:
    present = any(old.color == fact.color and (old.count or old.kind == "at") for old in told)
    return fact not in told and not (present and (fact.kind, fact.count) == ("at-least", 1))


def _credited(clue: Clue) -> Counter[int]:
    pegs = zip(clue.guess.colors, clue.feedback.marks, strict=True)
    return Counter(color for color, mark in pegs if mark != "miss")


def _marked(clue: Clue) -> Iterator[Fact]:
    """All that a row's marks say, whatever the list."""
    colors, marks, credited = clue.guess.colors, clue.feedback.marks, _credited(clue)
    for color in dict.fromkeys(colors):
        own = {peg: marks[peg] for peg in range(len(colors)) if colors[peg] == color}
        if not credited[color]:
            yield Fact("absent", color)
            continue
        if "miss" in own.values():
            yield Fact("exactly", color, credited[color])
        elif "near" in own.values():
            yield Fact("at-least", color, credited[color])
        for peg, mark in own.items():
            if mark == "exact" or "near" in own.values():
                yield Fact("at" if mark == "exact" else "not-at", color, 0, (peg,))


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
