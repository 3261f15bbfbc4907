"""How each level of the AI guesses. A level is given the clues, never the secret."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.candidates import candidates_for
from keypeg.game.bots.depths import KNUTH_DEPTHS
from keypeg.game.setup.modes import Level
from keypeg.game.setup.setup import Setup
from keypeg.rules import Board, Clue, Code, OutOfTimeError, Rules
from keypeg.rules.editions import undealt
from keypeg.strategy.analyser import Choice
from keypeg.strategy.books import book_depth
from keypeg.strategy.onestep import weighing
from keypeg.strategy.solver import Solver

THINKING_TIME = 2.0
# Up to this many guesses, a level's longest game is found by playing every game.
# Where an answer is one number, each of those games is far longer.
_PLAYED_OUT, _PLAYED_OUT_BY_ONE_NUMBER = 256, 32


class Recall(NamedTuple):
    """The chance of recalling each clue on a turn, and of trying a code without checking."""

    recall: float
    slip: float


MEMORIES: dict[Level, Recall] = {
    "beginner": Recall(recall=0.25, slip=0.15),
    "amateur": Recall(recall=0.45, slip=0.10),
    "intermediate": Recall(recall=0.70, slip=0.05),
}


def next_guess(level: Level, board: Board, clues: Sequence[Clue], seed: int) -> Choice:
    """What `level` plays after `clues`."""
    if level in MEMORIES:
        rng = np.random.default_rng([seed, len(clues)])
        return Choice(_recalled_guess(MEMORIES[level], board, clues, rng))
    return _calculated_guess(level, board, tuple(clues))


def longest_game(level: Level, board: Board) -> int | None:
    """The most guesses that `level` can need, or None where it is not known."""
    if level in MEMORIES:
        return board.size  # Never playing a code twice is all that they can be relied on for.
    known = KNUTH_DEPTHS.get(board.rules) if level == "expert" else book_depth(board)
    few = _PLAYED_OUT_BY_ONE_NUMBER if board.rule.shape.numbers == 1 else _PLAYED_OUT
    return _played_out(level, board.rules) if known is None and board.guess_count <= few else known


def longest_in(setup: Setup) -> int | None:
    """`longest_game` where the AI alone guesses, for the sentences that tell it."""
    return longest_game(setup.level, undealt(setup.board)) if setup.mode == "ai-guesses" else None


@lru_cache(maxsize=256)
def _played_out(level: Level, rules: Rules) -> int:
    board = Board.of(rules)

    def length(secret: Code) -> int:
        clues: tuple[Clue, ...] = ()
        while not (clues and clues[-1].feedback.wins):
            guess = _calculated_guess(level, board, clues).guess
            clues += (Clue(guess, board.rule.score(guess.colors, secret.colors)),)
        return len(clues)

    return max(map(length, board.codes()))


@lru_cache(maxsize=4096)
def _calculated_guess(level: Level, board: Board, clues: tuple[Clue, ...]) -> Choice:
    strategy = "knuth" if level == "expert" else "best"
    solver = Solver(board, strategy, seed=0, time_limit=THINKING_TIME)
    for guess, feedback in clues:
        solver = solver.answered(guess, feedback)
    return Choice(solver.guess(), solver.sampled)


def _recalled_guess(
    memory: Recall, board: Board, clues: Sequence[Clue], rng: np.random.Generator
) -> Code:
    """A code not yet played that fits the clues which come to mind this turn."""
    careless = rng.random() < memory.slip
    recalled = [] if careless else [clue for clue in clues if rng.random() < memory.recall]
    played = {clue.guess for clue in clues}
    while True:
        try:
            return _unplayed_fit(board, recalled, played, rng)
        except OutOfTimeError:
            if not recalled:
                raise
            recalled.pop(0)  # Stuck on a huge board, it lets go of a clue, as a person would.


def _unplayed_fit(
    board: Board, clues: list[Clue], played: set[Code], rng: np.random.Generator
) -> Code:
    candidates = candidates_for(board, clues, time_limit=THINKING_TIME)
    for code in arrays.as_codes(board, candidates.sample(8, rng)):
        if code not in played:
            return code
    # The secret fits every clue and has not been played, so this list holds a fresh code.
    return next(code for code in candidates.codes(len(played) + 1) if code not in played)


def warm_up() -> None:
    """Load or compile what the levels and the hints need on the usual boards."""
    for board in (Board(4, 6), Board(5, 8)):
        weighing.warm_up(board)
        # A move off the book needs the search as well.
        _calculated_guess("master", board, (board.clue("1" * board.pegs, board.pegs - 1, 0),))
