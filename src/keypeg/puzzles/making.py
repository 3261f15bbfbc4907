"""Drawing puzzles. The same seed gives the same ones on every machine and every Python."""

import itertools
import random
import secrets
from collections.abc import Iterator, Sequence
from datetime import date
from typing import cast

from keypeg.coach.facts import bits
from keypeg.coach.squares import has_squares, shown_copies
from keypeg.engine.answers import fitting
from keypeg.engine.arrays import check_size
from keypeg.puzzles import DIFFICULTIES, Difficulty
from keypeg.puzzles.bitsets import Codes, code_sets
from keypeg.puzzles.puzzle import Puzzle
from keypeg.puzzles.reasoning import Reasoner
from keypeg.puzzles.words import vocabulary, without_rivals, word_difficulty
from keypeg.rules import Board, Clue, Code, Feedback, IllegalError
from keypeg.rules.board import checked_board
from keypeg.rules.errors import check_name, check_range, whole_number

MOST_CODES = 1_000_000
MOST_PUZZLES = 1000
_SEEDS = 10**9
_ATTEMPTS = 600
# Short puzzles are sought first: the most clues allowed doubles after every so many attempts.
_FEW_CLUES, _MOST_CLUES, _PATIENCE = 10, 160, 40
_DRAWS = 12  # guesses looked at for each clue
_MANNERS = ("gentle", "plain", "sly", "sly")


def make_puzzles(
    board: Board,
    count: int = 1,
    *,
    seed: int | None = None,
    difficulty: str | Sequence[str] | None = None,
) -> list[Puzzle]:
    """`count` different puzzles, of any difficulty unless one is given. Several get equal shares.

    With one difficulty or none, a longer run with the same `seed` starts with the same puzzles.
    """
    check_size(checked_board(board).rules, MOST_CODES, "for puzzles")
    check_range("the number of puzzles", count, MOST_PUZZLES)
    several = difficulty and isinstance(difficulty, list | tuple)
    wanted = cast(Sequence[str | None], difficulty if several else [difficulty])
    for own in wanted:
        if own is not None:
            check_name("difficulty", own, DIFFICULTIES)
        if own not in (None, "easy") and _reads_row_by_row(board):
            raise IllegalError(
                "a mark for each peg can be read row by row, so every puzzle is easy"
            )
    if board.size < 2:
        raise IllegalError("a puzzle needs at least two possible answers")
    first = secrets.randbelow(_SEEDS) if seed is None else whole_number(seed, "the seed")
    made: dict[frozenset[Clue], Puzzle] = {}
    for own_seed in itertools.islice(_seeds(first), 10 * count + 50):
        grade = wanted[len(made) * len(wanted) // count]
        if not (puzzle := _puzzle(board, own_seed, grade)):
            advice = "another grade or board" if grade else "a smaller board"
            named = f"{grade} puzzle" if grade else "puzzle"
            raise IllegalError(f"no {named} was found on this board: try {advice}")
        made.setdefault(frozenset(puzzle.clues), puzzle)
        if len(made) == count:
            return list(made.values())
    raise IllegalError(
        f"only {len(made)} different puzzles were found on this board: ask for fewer"
    )


def grades(board: Board) -> tuple[Difficulty, ...]:
    """The grades that are worth offering. Very small boards seldom or never have the others."""
    if _reads_row_by_row(board) or board.pegs == 1 or board.size <= 24:
        return ("easy",)
    return DIFFICULTIES[:2] if board.pegs == 2 or board.size <= 60 else DIFFICULTIES


def _reads_row_by_row(board: Board) -> bool:
    return has_squares(board) and not board.words


def daily_puzzle(day: date, difficulty: Difficulty) -> Puzzle:
    """The classic board's puzzle for that day. Its seed is the date, as in 20260131."""
    return make_puzzles(Board(), seed=int(f"{day:%Y%m%d}"), difficulty=difficulty)[0]


class _Dice:
    """Of Python's generator, only `random` is promised to repeat in every release."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)


def _seeds(first: int) -> Iterator[int]:
    yield first
    dice = _Dice(f"run {first}")
    while True:
        yield dice.below(_SEEDS)


def _puzzle(board: Board, seed: int, wanted: str | None) -> Puzzle | None:
    """The first of the seed's drafts that is of the wanted difficulty."""
    dice, sets = _Dice(f"puzzle {seed}"), code_sets(board.rules)
    kept: list[int] = []
    for attempt in range(_ATTEMPTS):
        draft = _Draft(board, dice, kept.pop() if kept else None)
        if not draft.complete(min(_FEW_CLUES << attempt // _PATIENCE, _MOST_CLUES)):
            continue
        clues, fits = zip(*_needed(draft.clues, sets.every), strict=True)
        if board.words:
            difficulty = word_difficulty(clues, draft.answer)
        elif wanted == "easy" and not Reasoner(sets, fits).is_easy():
            continue
        else:
            difficulty = Reasoner(sets, fits).difficulty()
        if wanted not in (None, difficulty):
            continue
        if board.words:
            words, more = vocabulary(board), without_rivals(clues, draft.answer) or []
            fitted = [(clue, bits(fitting(words, [clue]))) for clue in more]
            clues = tuple(clue for clue, _ in _needed(fitted, (1 << len(words)) - 1))
            if not clues or word_difficulty(clues, draft.answer) != difficulty:
                # A seed's answer should not depend on the vocabulary, so it gets more drafts.
                wanted, kept = difficulty, kept or [draft.number] * _PATIENCE
                continue
        return Puzzle(board, clues, draft.answer, difficulty, seed)
    return None


def _needed(clues: list[tuple[Clue, Codes]], every: Codes) -> list[tuple[Clue, Codes]]:
    """Clues that leave one of `every` code, without those that the others make needless."""
    kept = clues
    for clue in clues:
        others, left = [other for other in kept if other is not clue], every
        for _, fits in others:
            left &= fits
        if left.bit_count() == 1:
            kept = others
    return kept


class _Draft:
    """A random answer, and clues that close in on it.

    Clues are possible secrets too, so those of a word puzzle are words that people know. So that
    every difficulty comes up, a draft has a manner: of several guesses, a gentle one takes the row
    that says most in plain notes, a sly one the row that says least, and a plain one the first.
    Among words, the gentle row is the one that shows most letters.
    """

    def __init__(self, board: Board, dice: _Dice, number: int | None) -> None:
        self._board, self._dice, self._sets = board, dice, code_sets(board.rules)
        self.number = dice.below(board.size) if number is None else number
        self._manner = _MANNERS[dice.below(len(_MANNERS))]
        self.answer = self._code(self.number)
        self.clues: list[tuple[Clue, Codes]] = []
        self._known = self._sets.every

    def complete(self, most: int) -> bool:
        """Add clues until only the answer fits. False if that takes more than `most`."""
        left, alone = self._sets.every, 1 << self.number
        if not self._board.rule.shape.tells_exact:
            # Only playing an anagram of the answer rules it out.
            anagrams = Clue(self.answer, Feedback(0, self._board.pegs, 0))
            if self._sets.fitting(anagrams).bit_count() >= most:
                return False
        while left != alone:
            if len(self.clues) == most:
                return False
            self.clues.append(self._next_clue(left))
            left &= self.clues[-1][1]
            if self._manner != "plain" and not self._board.words:
                reasoner = Reasoner(self._sets, [fits for _, fits in self.clues])
                self._known = reasoner.settled(self._known)
        return True

    def _next_clue(self, left: Codes) -> tuple[Clue, Codes]:
        words, gentle = self._board.words, self._manner == "gentle"
        draws = _DRAWS * 8 if words and gentle else _DRAWS
        numbers = [self._dice.below(self._board.size) for _ in range(draws)]
        drawn = [self._clue(number) for number in numbers if number != self.number]
        if words and gentle and self._board.rule.shape.by_peg:
            earlier = [clue for clue, _ in self.clues]
            drawn.sort(
                key=lambda own: (-shown_copies([*earlier, own]).total(), -own.feedback.exact)
            )
        tried = ((clue, self._sets.fitting(clue)) for clue in drawn)
        telling = (clue for clue in tried if left & clue[1] != left)
        if not words and self._manner != "plain" and (several := list(telling)):
            several.sort(key=lambda clue: (left & clue[1]).bit_count())
            return (min if gentle else max)(several, key=self._left_in_notes)
        # Playing a rival to the answer rules out that rival at the least.
        rival = self._clue((left ^ 1 << self.number).bit_length() - 1)
        return next(telling, None) or (rival, self._sets.fitting(rival))

    def _left_in_notes(self, clue: tuple[Clue, Codes]) -> int:
        return self._sets.noted(self._known & clue[1]).bit_count()

    def _clue(self, number: int) -> Clue:
        guess = self._code(number)
        return Clue(guess, self._board.rule.score(guess.colors, self.answer.colors))

    def _code(self, number: int) -> Code:
        return Code(self._board, tuple(self._sets.rows[number].tolist()))
