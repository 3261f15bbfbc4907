"""`keypeg.Game`: a game against the AI for a program to run, such as a chat bot."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal, cast

from keypeg.coach.rating import Review
from keypeg.coach.steps import Hint, HintKind
from keypeg.game import coaching
from keypeg.game.bots.levels import longest_in
from keypeg.game.moves import bots_move, bots_thinking, check, move_of, played
from keypeg.game.sentences import narration, verdicts
from keypeg.game.setup import ids
from keypeg.game.setup.modes import MODES, Level, Mode
from keypeg.game.setup.setup import Setup
from keypeg.game.table.joining import new_table
from keypeg.game.table.seats import AI, LOCAL_PLAYER, YOU, Kind, Move
from keypeg.game.table.table import Outcome
from keypeg.rules import Board, Clue, Code, Feedback, IllegalError, MalformedError
from keypeg.rules.board import checked_board
from keypeg.rules.errors import check_name, whole_number
from keypeg.rules.terms import FREE_PLAY


class Game:
    """One game, in memory. Keypeg does all the scoring, and a refused move changes nothing.

    The AI hides `secret`, or else the code that `seed` deals. To go on with a game later, make it
    again with the same arguments, its `seed` and its `moves`.
    """

    def __init__(
        self,
        board: Board | None = None,
        *,
        mode: Mode = "you-guess",
        level: Level = "amateur",
        secret: Code | str | None = None,
        seed: int | None = None,
        limit: int | None = None,
        strict: bool = False,
        hard: bool = False,
        moves: Iterable[Iterable[str]] = (),
    ) -> None:
        check_name("mode", mode, MODES)
        board = Board() if board is None else checked_board(board)
        setup = Setup.new(mode, level, board, FREE_PLAY.amended(limit, bool(strict), bool(hard)))
        if seed is not None:
            setup = replace(setup, seed=whole_number(seed, "the seed") % 2**ids.SEED_BITS)
        table = new_table(setup, LOCAL_PLAYER)
        you, ai = table.seats
        if secret is not None:
            if mode == "ai-guesses":
                raise IllegalError("in the mode ai-guesses the secret is yours: pass it to hide()")
            if setup.dodging:
                raise IllegalError("the dodger settles on no code, so it cannot be given a secret")
            hidden = setup.dealt_board.secret(move_of(table, AI, "hide", secret).colors)
            ai = replace(ai, code=Code(board, hidden.colors))
        self._table = replace(table, seats=(you, ai))
        if isinstance(moves, str) or not isinstance(moves, Iterable):
            raise MalformedError(f"{moves!r} is not a list of moves, such as [('guess', '1122')]")
        for move in moves:
            self._replay(move)

    @property
    def board(self) -> Board:
        return self._table.board

    @property
    def limit(self) -> int:
        return self._table.setup.limit

    @property
    def seed(self) -> int:
        """It deals the AI's code, so keep it from the player."""
        return self._table.setup.seed

    @property
    def turn(self) -> Literal["hide", "guess", "ai-guess"] | None:
        """The move that comes next, or None once the game is over."""
        return cast(Literal["hide", "guess", "ai-guess"] | None, self._table.turn(YOU))

    @property
    def outcome(self) -> Outcome | None:
        """ "win", "loss" or "draw" for the player, or None while the game goes on."""
        return self._table.outcome(YOU)

    @property
    def clues(self) -> tuple[Clue, ...]:
        return self._table.seats[YOU].clues

    @property
    def ai_clues(self) -> tuple[Clue, ...]:
        return self._table.seats[AI].clues

    @property
    def secret(self) -> Code | None:
        """The AI's code, once the game is over."""
        return self._table.seats[AI].code if self._table.over else None

    @property
    def moves(self) -> list[tuple[str, str]]:
        """Each move as its kind and its code, in text that JSON can hold."""
        return [
            ("ai-guess" if move.seat == AI else move.kind, str(Code(self.board, move.colors)))
            for move in self._table.moves
            if move.kind != "score" and move[:2] != (AI, "hide")
        ]

    @property
    def message(self) -> str:
        """For the player: what they are up against, or at the end how they did."""
        longest = longest_in(self._table.setup)
        if not self._table.over:
            return narration.challenge(self._table.setup, longest)
        return verdicts.in_one_line(verdicts.verdict(self._table, YOU, longest))

    def hide(self, code: Code | str) -> None:
        """Set the player's code, for the AI to find."""
        self._play("hide", code)

    def guess(self, code: Code | str) -> Feedback:
        """Play the player's guess, and return its answer."""
        self._play("guess", code)
        return self.clues[-1].feedback

    def ai_guess(self) -> Clue:
        """Let the AI take its turn, and return its guess with the answer."""
        self._score(bots_move(bots_thinking(self._table)()))
        return self.ai_clues[-1]

    def resign(self) -> None:
        self._play("resign")

    def hint(self, kind: HintKind = "guess") -> Hint:
        """A "nudge", a "deduction" or the best "guess", with its `text`."""
        given = coaching.hint(self._table, YOU, kind)()
        self._table = self._table.with_seat(YOU, hinted=True)
        return given

    def review(self) -> Review:
        """The player's guesses against best play, or the AI's where it alone guessed."""
        return coaching.review(self._table, self._table.breakers[0].number)()

    def _play(self, kind: Kind, code: Code | str = "") -> None:
        move = move_of(self._table, YOU, kind, code)
        check(self._table, move)
        self._table = played(self._table, move)

    def _score(self, bots_guess: Move) -> None:
        self._table.expect(AI, "guess")
        self._table = self._table.after(bots_guess).after(Move(YOU, "score"))

    def _replay(self, move: Any) -> None:
        match tuple(move) if isinstance(move, Iterable) else move:
            case ("hide", code):
                self.hide(code)
            case ("guess", code):
                self.guess(code)
            case ("ai-guess", code):
                self._score(move_of(self._table, AI, "guess", code))
            case ("resign", _):
                self.resign()
            case _:
                raise MalformedError(f"{move!r} is not a move, such as ('guess', '1122')")

    def __repr__(self) -> str:
        return f"<Game {narration.title(self._table.setup)}: {self.outcome or self.turn}>"
