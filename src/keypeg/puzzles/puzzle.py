"""One puzzle: its clues, its answer, its worked solution, and a check of someone's answer."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from keypeg.coach.nudges import objection_to
from keypeg.coach.position import barred_by_terms, contradicted
from keypeg.puzzles import Difficulty
from keypeg.puzzles.solutions import Step, worked_solution
from keypeg.puzzles.words import word_solution
from keypeg.rules import Board, Clue, Code
from keypeg.rules.messages import Message, sentence


class Verdict(NamedTuple):
    """`rows` are those that an answer breaks, counted from 1."""

    text: Message
    rows: tuple[int, ...]
    solved: bool


@dataclass(frozen=True)
class Puzzle:
    """Only `answer` fits all the `clues`, and none of them can be dropped.

    With the same board and `difficulty`, `seed` makes this puzzle again.
    """

    board: Board
    clues: tuple[Clue, ...]
    answer: Code
    difficulty: Difficulty
    seed: int

    @cached_property
    def solution(self) -> tuple[Step, ...]:
        solve = word_solution if self.board.words else worked_solution
        return solve(self.clues, self.answer)

    def check(self, code: Code | str) -> Verdict:
        """Whether `code` is the answer, and if not, which rows it breaks."""
        row, noun = self.board.row(code), self.board.spelling.noun
        if row == self.answer:
            return Verdict(Message(row, f" fits every row. It is the {noun}!"), (), True)
        why = objection_to(row, self.clues) or f"fits every row, but {barred_by_terms(row)}"
        return Verdict(sentence(row, " ", why), contradicted(self.clues, row), False)
