"""Drawing puzzles. The same seed gives the same ones on every machine and every Python."""

import itertools
import random
import secrets
from collections.abc import Iterator
from datetime import date

from keypeg.engine.arrays import check_size
from keypeg.puzzles import DIFFICULTIES, Difficulty
from keypeg.puzzles.bitsets import Codes, code_sets
from keypeg.puzzles.puzzle import Puzzle
from keypeg.puzzles.reasoning import Reasoner
from keypeg.puzzles.words import letters_shown, word_difficulty
from keypeg.rules import Board, Clue, Code, Feedback, IllegalError, MalformedError
from keypeg.rules.board import checked_board
from keypeg.rules.english import quoted
from keypeg.rules.errors import check_range, whole_number

MOST_CODES = 1_000_000
MOST_PUZZLES = 1000
_SEEDS = 10**9
_ATTEMPTS = 600
# Short puzzles are sought first: the most clues allowed doubles after every so many attempts.
_FEW_CLUES, _MOST_CLUES, _PATIENCE = 10, 160, 40
_DRAWS = 12  # guesses looked at for each clue
_MANNERS = ("gentle", "plain", "sly", "sly")


def make_puzzles(
    board: Board, count: int = 1, *, seed: int | None = None, difficulty: str | None = None
) -> list[Puzzle]:
    """`count` different puzzles, of any difficulty unless one is given.

    A longer run with the same `seed` starts with the same puzzles.
    """
    check_size(checked_board(board).rules, MOST_CODES, "for puzzles")
    check_range("the number of puzzles", count, MOST_PUZZLES)
    if difficulty not in (None, *DIFFICULTIES):
        choices = ", ".join(DIFFICULTIES)
        raise MalformedError(f"unknown difficulty {quoted(str(difficulty))}: choose {choices}")
    if board.size < 2:
        raise IllegalError("a puzzle needs at least two possible answers")
    if (
        board.rule.shape.by_peg
        and board.rule.credits_once
        and not board.words
        and difficulty not in (None, "easy")
    ):
        raise IllegalError("a mark for each peg can be read row by row, so every puzzle is easy")
    first = secrets.randbelow(_SEEDS) if seed is None else whole_number(seed, "the seed")
    made: dict[frozenset[Clue], Puzzle] = {}
    for own in itertools.islice(_seeds(first), 10 * count + 50):
        puzzle = _puzzle(board, own, difficulty)
        made.setdefault(frozenset(puzzle.clues), puzzle)
        if len(made) == count:
            return list(made.values())
    raise IllegalError(f"only {len(made)} different puzzles were found on {board}: ask for fewer")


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


def _puzzle(board: Board, seed: int, wanted: str | None) -> Puzzle:
    """The first of the seed's drafts that is of the wanted difficulty."""
    dice, sets = _Dice(f"puzzle {seed}"), code_sets(board.rules)
    for attempt in range(_ATTEMPTS):
        draft = _Draft(board, dice)
        if not draft.complete(min(_FEW_CLUES << attempt // _PATIENCE, _MOST_CLUES)):
            continue
        clues, fits = zip(*draft.needed(), strict=True)
        if board.words:
            difficulty = word_difficulty(clues, fits, draft.answer)
        elif wanted == "easy" and not Reasoner(sets, fits).is_easy():
            continue
        else:
            difficulty = Reasoner(sets, fits).difficulty()
        if wanted in (None, difficulty):
            return Puzzle(board, clues, draft.answer, difficulty, seed)
    advice = "try another difficulty or board" if wanted else "try a smaller board"
    raise IllegalError(f"no {f'{wanted} ' if wanted else ''}puzzle was found on {board}: {advice}")


class _Draft:
    """A random answer, and clues that close in on it.

    Clues are possible secrets too, so those of a word puzzle are words that people know. So that
    every difficulty comes up, a draft has a manner: of several guesses, a gentle one takes the row
    that says most in plain notes, a sly one the row that says least, and a plain one the first.
    Among words, the gentle row is the one that shows most letters.
    """

    def __init__(self, board: Board, dice: _Dice) -> None:
        self._board, self._dice, self._sets = board, dice, code_sets(board.rules)
        self._number, self._manner = dice.below(board.size), _MANNERS[dice.below(len(_MANNERS))]
        self.answer = self._code(self._number)
        self._clues: list[tuple[Clue, Codes]] = []
        self._known = self._sets.every

    def complete(self, most: int) -> bool:
        """Add clues until only the answer fits. False if that takes more than `most`."""
        left, alone = self._sets.every, 1 << self._number
        if not self._board.rule.shape.tells_exact:
            # Only playing an anagram of the answer rules it out.
            anagrams = Clue(self.answer, Feedback(0, self._board.pegs, 0))
            if self._sets.fitting(anagrams).bit_count() >= most:
                return False
        while left != alone:
            if len(self._clues) == most:
                return False
            self._clues.append(self._next_clue(left))
            left &= self._clues[-1][1]
            if self._manner != "plain" and not self._board.words:
                reasoner = Reasoner(self._sets, [fits for _, fits in self._clues])
                self._known = reasoner.settled(self._known)
        return True

    def needed(self) -> list[tuple[Clue, Codes]]:
        """The clues, without those that the others make needless."""
        kept = self._clues
        for clue in self._clues:
            others, left = [other for other in kept if other is not clue], self._sets.every
            for _, fits in others:
                left &= fits
            if left == 1 << self._number:
                kept = others
        return kept

    def _next_clue(self, left: Codes) -> tuple[Clue, Codes]:
        words, gentle = self._board.words, self._manner == "gentle"
        draws = _DRAWS * 8 if words and gentle else _DRAWS
        numbers = [self._dice.below(self._board.size) for _ in range(draws)]
        drawn = [self._clue(number) for number in numbers if number != self._number]
        if words and gentle and self._board.rule.shape.by_peg:
            earlier = [clue for clue, _ in self._clues]
            drawn.sort(key=lambda clue: (-letters_shown([*earlier, clue]), -clue.feedback.exact))
        tried = ((clue, self._sets.fitting(clue)) for clue in drawn)
        telling = (clue for clue in tried if left & clue[1] != left)
        if not words and self._manner != "plain" and (several := list(telling)):
            several.sort(key=lambda clue: (left & clue[1]).bit_count())
            return (min if gentle else max)(several, key=self._left_in_notes)
        # Playing a rival to the answer rules out that rival at the least.
        rival = self._clue((left ^ 1 << self._number).bit_length() - 1)
        return next(telling, None) or (rival, self._sets.fitting(rival))

    def _left_in_notes(self, clue: tuple[Clue, Codes]) -> int:
        return self._sets.noted(self._known & clue[1]).bit_count()

    def _clue(self, number: int) -> Clue:
        guess = self._code(number)
        return Clue(guess, self._board.rule.score(guess.colors, self.answer.colors))

    def _code(self, number: int) -> Code:
        return Code(self._board, tuple(self._sets.rows[number].tolist()))
