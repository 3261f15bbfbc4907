"""What is settled before the first move."""

import secrets
from dataclasses import dataclass, replace
from datetime import date, timedelta

from keypeg.engine.candidates import check_solvable
from keypeg.game.setup import ids
from keypeg.game.setup.defaults import MAX_LIMIT, board_for, usual_limit
from keypeg.game.setup.modes import LEVELS, MODE_NAMES, WAYS, Level, Mode, Way
from keypeg.rules import Board, Code, IllegalError
from keypeg.rules.errors import check_name
from keypeg.rules.terms import FREE_PLAY, Terms

# With no luck to be had, the six guesses of a word game would be too few for most people.
_AGAINST_DODGING = 10


@dataclass(frozen=True, slots=True)
class Setup:
    """`seed` decides a dealt code, so it is as secret as the code.

    The `terms` always have a limit. The last three fields matter only between people: whether hints
    are allowed, whether both sit at one device, and which of two friends hides the code.
    """

    mode: Mode | Way
    level: Level
    board: Board
    terms: Terms
    seed: int
    day: str | None = None
    hints: bool = True
    together: bool = False
    maker: int = 0

    def __post_init__(self) -> None:
        check_name("mode", self.mode, MODE_NAMES)
        check_name("level", self.level, LEVELS)
        check_solvable(self.board, "to play")
        self.terms.check(self.board.rules)
        if not 1 <= self.limit <= MAX_LIMIT:
            raise IllegalError(f"the guess limit must be from 1 to {MAX_LIMIT}, not {self.limit}")
        if self.together and self.has_crowd:
            raise IllegalError(f"a {self.mode} is played on each person's own device")

    @classmethod
    def new(
        cls,
        mode: Mode | Way = "you-guess",
        level: Level = "amateur",
        board: Board | None = None,
        terms: Terms = FREE_PLAY,
    ) -> "Setup":
        """A fresh secret. With no board the level chooses it, and with no limit the board does."""
        board = board or board_for(level)
        least = _AGAINST_DODGING if level == "dodger" and mode != "ai-guesses" else 1
        terms = terms.amended(terms.limit or max(usual_limit(mode, board), least))
        return cls(mode, level, board, terms, secrets.randbits(ids.SEED_BITS))

    @classmethod
    def daily(cls, day: date, board: Board | None = None, terms: Terms = FREE_PLAY) -> "Setup":
        """The same secret for everyone who plays on `day`, under the usual limit."""
        setup = cls.new(board=board, terms=terms.unlimited())
        return replace(setup, seed=_daily_seed(day), day=day.isoformat())

    @classmethod
    def from_game_id(
        cls, game_id: str, mode: Mode | Way = "you-guess", find_list: ids.ListFinder | None = None
    ) -> "Setup":
        """The id of a daily code gives one's own daily game, also across time zones."""
        if mode == "ai-guesses":
            raise IllegalError("a game id names a code for you to find, so the AI cannot guess it")
        deal = ids.read_game_id(game_id, find_list)
        for day in (date.today() + timedelta(days) for days in (-1, 0, 1)):
            if deal.seed == _daily_seed(day):
                if mode != "you-guess":
                    raise IllegalError("the daily code is played in the mode you-guess")
                return cls.daily(day, deal.board, deal.terms)
        return cls(mode, **deal._asdict())

    def for_people(self, hints: bool, together: bool, maker: int = 0) -> "Setup":
        return replace(self, hints=hints, together=together, maker=maker)

    def afresh(self) -> "Setup":
        """The same terms with a new secret, and with two friends' roles swapped."""
        maker = 1 - self.maker if self.mode == "friend" else 0
        return replace(self, seed=secrets.randbits(ids.SEED_BITS), day=None, maker=maker)

    @property
    def limit(self) -> int:
        return self.terms.limit or 0

    @property
    def game_id(self) -> str:
        return ids.game_id(ids.Deal(self.level, self.board, self.terms, self.seed))

    @property
    def between_people(self) -> bool:
        return self.mode in WAYS

    @property
    def has_crowd(self) -> bool:
        """Whether any number of people break the code of seat 0."""
        return self.mode in ("race", "challenge")

    @property
    def dodging(self) -> bool:
        """Whether the AI hides a code, and changes it to suit each guess."""
        return self.level == "dodger" and self.mode in ("you-guess", "duel")

    @property
    def dealt_board(self) -> Board:
        """The board with all that is known of a dealt code: Beginner's repeats no colour."""
        board = self.board
        gentle = self.level == "beginner" and board.colors >= board.pegs and not board.words
        return replace(board, secrets="distinct") if gentle else board

    @property
    def secret(self) -> Code:
        """The code that the AI hides, or that a race is dealt."""
        return ids.dealt(self.board, self.seed, self.dealt_board.distinct_secrets)


def _daily_seed(day: date) -> int:
    return ids.hashed(f"daily {day.isoformat()}") % (1 << ids.SEED_BITS)
