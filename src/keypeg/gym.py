"""A Gymnasium environment for any `Board`. Importing this module registers it as "Keypeg-v0"."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from keypeg.coach.hints import HINT_WORK
from keypeg.coach.losses import rated
from keypeg.engine.arrays import rank, unrank
from keypeg.engine.candidates import candidates_for
from keypeg.rules import Board, Clue, Code, IllegalError, Terms
from keypeg.rules.board import checked_board
from keypeg.rules.editions import word_limit
from keypeg.rules.feedback import MARKS
from keypeg.strategy.analyser import Analyser

Rows = NDArray[np.int8]
Info = dict[str, Any]


class KeypegEnv(gymnasium.Env[Rows, np.int64]):
    """An episode is one game, and each guess has a reward of -1. So has running out of guesses.

    An action is a guess's place among all the legal ones, lowest first. An observation has a row
    for each guess allowed: its colours from 0 and then its answer, or -1 while it is unplayed.
    With `losses`, `info` has what the guess gave away against best play, as a review gives it.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        board: Board | None = None,
        limit: int | None = None,
        losses: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self.board = board = Board() if board is None else checked_board(board)
        self.limit = Terms(limit).limit or word_limit(board) or 10
        self.render_mode, self.clues = render_mode, list[Clue]()
        self._start = candidates_for(board) if losses else None
        shape = self.limit, board.pegs + (board.pegs if board.rule.shape.by_peg else 2)
        self.action_space = gymnasium.spaces.Discrete(board.guess_count)
        self.observation_space = gymnasium.spaces.Box(
            -1, max(board.colors, board.pegs), shape, np.int8
        )

    def action_of(self, code: Code | str) -> int:
        return rank(self.board.code(code))

    def code_of(self, action: int | np.int64) -> Code:
        if not self.action_space.contains(action):
            raise IllegalError(f"an action is a number from 0 to {self.board.guess_count - 1}")
        board, place, colors = self.board, int(action), list[int]()
        if board.words:
            return unrank(board, place)
        alike = board.guess_count  # the codes that start with the colours so far
        for _ in range(board.pegs):
            barred = [board.barred_first] if not colors else [] if board.repeats else colors
            choices = [color for color in range(board.colors) if color not in barred]
            choice, place = divmod(place, alike := alike // len(choices))
            colors.append(choices[choice])
        return Code(board, tuple(colors))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Rows, Info]:
        """`options` may give the "secret"."""
        super().reset(seed=seed)
        secret = (options or {}).get("secret")
        if secret is None and self.board.words:
            secret = candidates_for(self.board).sample(1, self.np_random)[0].tolist()
        while secret is None:
            code = self.code_of(self.np_random.integers(self.board.guess_count))
            secret = code if code.can_be_secret else None
        self._secret, self.clues, self._position = self.board.secret(secret), [], self._start
        self._rows = np.full(self.observation_space.shape or (), -1, np.int8)
        return self._rows.copy(), {}

    def step(self, action: np.int64) -> tuple[Rows, float, bool, bool, Info]:
        if len(self.clues) == self.limit or (self.clues and self.clues[-1].feedback.wins):
            raise IllegalError("the game is over: call reset")
        guess = self.code_of(action)
        answer = self.board.score(guess, self._secret)
        told = [MARKS.index(mark) for mark in answer.marks] or answer[:2]
        self._rows[len(self.clues)] = *guess.colors, *told
        self.clues.append(Clue(guess, answer))
        info: Info = {"guess": str(guess), **self.board.rule.shape.fields(answer)}
        if self._position:
            analyser = Analyser(self.board, terms=Terms(self.limit), work=HINT_WORK)
            rating = rated(analyser, self._position, guess)
            self._position = self._position.narrow(self.clues[-1])
            info |= {"lost": rating.lost, "estimated": rating.estimated}
        failed = len(self.clues) == self.limit and not answer.wins
        return self._rows.copy(), -1.0 - failed, answer.wins or failed, False, info

    def render(self) -> Any:
        words = self.board.rule.shape.words
        return "".join(f"{guess}  {words(answer)}\n" for guess, answer in self.clues)


gymnasium.register("Keypeg-v0", entry_point="keypeg.gym:KeypegEnv")
