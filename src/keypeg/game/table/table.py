"""A table is a game's setup, its seats and its moves. Whose turn it is, and who won, follow."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Any, Literal, get_args

from keypeg.game.errors import OutOfTurnError
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import AI, HOST, YOU, Kind, Move, Seat, new_seat
from keypeg.rules import Board, Clue, IllegalError, Terms
from keypeg.rules.editions import undealt

Outcome = Literal["win", "loss", "draw"]
Due = Literal["hide", "guess", "score", "start"]
Turn = Literal[Due, "ai-guess"]

_REMINDERS: dict[Due, str] = {
    "hide": "you have not hidden a code yet",
    "guess": "it is your turn to guess",
    "score": "the AI's guess is waiting for your score",
    "start": "the race has not started",
}


@dataclass(frozen=True)
class Table:
    """One game at one moment. It knows every secret, so it never leaves the server.

    A rematch is the next `round` under the same `key`. `revision` grows with each saved change, and
    `active` is the time of the last one. `replay` marks a code that the player has had before.
    Nobody new can join a `locked` table.
    """

    key: str
    setup: Setup
    seats: tuple[Seat, ...]
    started: str = ""
    moves: tuple[Move, ...] = ()
    replay: bool = False
    round: int = 1
    short_code: str | None = None
    revision: int = 0
    active: float = 0
    locked: bool = False

    @property
    def board(self) -> Board:
        return self.setup.board

    @property
    def has_bot(self) -> bool:
        return not self.setup.between_people

    @property
    def sampled(self) -> bool:
        """Whether the AI chose any guess by weighing a sample of the codes."""
        return any(move.sampled for move in self.moves)

    @cached_property
    def breakers(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.seats if seat.breaks is not None and not seat.out)

    @cached_property
    def finders(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.breakers if seat.found)

    @cached_property
    def holders(self) -> dict[str | None, list[int]]:
        """Each player's seats. Every listener of a crowd asks for its own at each change."""
        held: dict[str | None, list[int]] = {}
        for seat in self.seats:
            if not seat.gone:
                held.setdefault(seat.player, []).append(seat.number)
        return held

    @cached_property
    def begun(self) -> bool:
        """Whether all is ready for the first guess."""
        if self.setup.mode == "race":
            return any(move.kind == "start" for move in self.moves)
        hidden = all(seat.code for seat in self.seats if seat.hides)
        return hidden and (self.setup.has_crowd or len(self.seats) == 2)

    @cached_property
    def over(self) -> bool:
        if self.setup.has_crowd:
            raced = self.setup.mode == "race" and self.begun and all(map(self.done, self.breakers))
            # Only the move for another round can follow the end.
            return raced or any(move.kind == "end" for move in self.moves[-2:])
        if any(seat.resigned for seat in self.seats):
            return True
        return self.begun and all(map(self.done, self.breakers))

    @cached_property
    def last_row(self) -> int:
        """The limit, until a duel has a finder: the other side then gets just as many guesses."""
        finders = () if self.setup.has_crowd else self.finders
        return min((len(seat.clues) for seat in finders), default=self.setup.limit)

    def terms_of(self, number: int) -> Terms:
        """What a seat is held to. A bot may play any guess."""
        return Terms(self.setup.limit) if self.seats[number].bot else self.setup.terms

    def board_for(self, number: int, kind: Kind = "guess") -> Board:
        """The board on which a seat guesses, or hides. A person may hide any word that Keypeg
        knows, and not only those that it deals."""
        if self.has_bot:
            dealt = (number == AI) == (kind == "hide")
        else:
            racing = self.setup.mode == "race" and kind != "hide"
            dealt = racing and not self.seats[HOST].made("hide")
        return self.board if dealt else undealt(self.board)

    def seats_of(self, player: str | None) -> list[int]:
        return [*self.holders.get(player, ())]

    def done(self, seat: Seat) -> bool:
        """Whether a codebreaker has no guess left to make."""
        return seat.found or seat.resigned or len(seat.clues) >= self.last_row

    def due(self, number: int) -> Due | None:
        """The move that the game awaits from this seat, if any."""
        seat = self.seats[number]
        if self.over or seat.out:
            return None
        if seat.hides and seat.code is None:
            return "hide"
        if not self.begun:
            return "start" if self.setup.mode == "race" and number == HOST else None
        if any(other.pending for other in self.seats[:2] if other.breaks == number):
            return "score"
        if seat.breaks is None or seat.pending or self.done(seat):
            return None
        if self.setup.mode == "duel" or self.setup.together:
            # They take turns: whoever has guessed less, or else the lower seat.
            return "guess" if seat is min(self.breakers, key=lambda s: len(s.clues)) else None
        return "guess"

    def turn(self, number: int) -> Turn | None:
        """What a person is to ask for next: the move that is due, or the bot's turn."""
        return "ai-guess" if self.has_bot and self.due(AI) else self.due(number)

    def outcome(self, number: int) -> Outcome | None:
        """The result for a seat, or None while it is open. In a crowd, finding the code wins."""
        seat = self.seats[number]
        if self.setup.has_crowd:
            settled = seat.breaks is not None and not seat.out and (self.over or self.done(seat))
            return ("win" if seat.found else "loss") if settled else None
        if not self.over:
            return None
        if any(other.resigned for other in self.seats):
            return "loss" if seat.resigned else "win"
        if len(self.breakers) == 1:
            return "win" if self.breakers[0].found == (seat.breaks is not None) else "loss"
        own, other = (self._needed(side) for side in (seat, self.seats[1 - number]))
        return "draw" if own == other else "win" if own < other else "loss"

    def seen_by(self, number: int) -> tuple[Move, ...]:
        """The moves that a seat counts as its `step`. People count only their own, so that one
        person's move never makes another's stale. Nobody sees the AI change its code."""
        if self.setup.between_people:
            return self.seats[number].moves
        return tuple(move for move in self.moves if (move.seat, move.kind) != (AI, "hide"))

    def step(self, number: int) -> int:
        return len(self.seen_by(number))

    def options(self, number: int) -> list[Kind]:
        """The moves that a seat may make, though the game does not await them."""
        return [kind for kind in get_args(Kind) if self._optional(self.seats[number], kind)]

    def expect(self, number: int, kind: Kind) -> None:
        """Refuse a move of this kind, unless the seat may make it now."""
        due = self.due(number)
        if kind != due and not self._optional(self.seats[number], kind):
            raise OutOfTurnError(f"not now: {_REMINDERS[due] if due else self._idle(number)}")

    def after(self, move: Move) -> "Table":
        """The table after a move, which the caller has checked with `expect`."""
        seats = list(self.seats)

        def change(seat: int, **fields: Any) -> None:
            seats[seat] = replace(seats[seat], **fields)

        seat = seats[move.seat]
        change(move.seat, moves=(*seat.moves, move))
        if move.kind == "hide":
            change(move.seat, code=self.board_for(move.seat, "hide").secret(move.colors))
        elif move.kind == "guess":
            change(move.seat, pending=self.board_for(move.seat).code(move.colors))
        elif move.kind == "resign":
            change(move.seat, resigned=True)
        elif move.kind == "end" and not self.setup.has_crowd:
            for absent in (other for other in self.seats if self.due(other.number)):
                change(absent.number, resigned=True, walked_away=True)
        # Keypeg scores a person's guess at once. A bot's guess waits for the person's score.
        if move.kind == "score" or (move.kind == "guess" and not seat.bot):
            breaker = seats[1 - move.seat if move.kind == "score" else move.seat]
            guess, secret = breaker.pending, seats[breaker.breaks or 0].code
            if guess is None or secret is None:
                raise IllegalError("there is nothing to score")
            clue = Clue(guess, self.board.rule.score(guess.colors, secret.colors))
            change(breaker.number, pending=None, clues=(*breaker.clues, clue))
        return replace(self, seats=tuple(seats), moves=(*self.moves, move))

    def with_seat(self, number: int, **fields: Any) -> "Table":
        """With these fields of a seat changed, or the very same table if they are so already."""
        seat = replace(self.seats[number], **fields)
        seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        return self if seat == self.seats[number] else replace(self, seats=seats)

    def on(self, board: Board) -> "Table":
        """The same game on a board that differs only in its symbols."""
        if board == self.board:
            return self
        setup = replace(self.setup, board=board)
        seats = tuple(new_seat(setup, **seat.stored) for seat in self.seats)
        return reduce(Table.after, self.moves, replace(self, setup=setup, seats=seats, moves=()))

    def _needed(self, seat: Seat) -> int:
        return len(seat.clues) if seat.found else self.setup.limit + 1

    def _optional(self, seat: Seat, kind: Kind) -> bool:
        """The moves that are never due. Between people, some must also wait: see `moves`."""
        mode = self.setup.mode
        if self.over:
            rematch = mode in ("friend", "friend-duel") and len(self.seats) == 2
            asking = rematch or (mode == "race" and seat.number == HOST)
            return kind == "again" and asking and not seat.made("again")
        if seat.bot:
            return kind == "hide" and self.setup.dodging
        if kind == "resign":
            return not self.setup.has_crowd or self.due(seat.number) == "guess"
        if kind == "end" and self.setup.has_crowd:
            return seat.number == HOST or (mode == "race" and self.done(seat))
        if kind == "end":
            return self.setup.between_people and len(self.seats) == 2 and not self.due(seat.number)
        in_lobby = mode == "race" and not self.begun
        return in_lobby and (kind == "start" or (kind == "hide" and seat.number == HOST))

    def _idle(self, number: int) -> str:
        if self.over:
            return "the game is over"
        if self.has_bot:
            yours = self.due(YOU)
            return _REMINDERS[yours] if yours else "it is the AI's turn to guess"
        if self.setup.mode == "race" and not self.begun:
            return _REMINDERS["start"]
        finished = self.seats[number].breaks is not None and self.done(self.seats[number])
        return "you have finished" if finished else "it is not your turn"
