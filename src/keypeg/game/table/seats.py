"""A seat at a game, and which seats each mode has."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from keypeg.game.setup.setup import Setup
from keypeg.rules import Clue, Code

Kind = Literal["hide", "guess", "score", "resign", "start", "end", "again"]

# Against the AI, these are the two seats. In a race or a challenge, seat 0 is the host's.
YOU, AI = 0, 1
HOST = 0
# Whoever sits at the machine that runs Keypeg.
LOCAL_PLAYER = "local"


class Move(NamedTuple):
    """A score holds no numbers: only the true ones are accepted, and the codes give those.

    `at` is the time in seconds, and `sampled` says that a bot weighed only some of the codes.
    """

    seat: int
    kind: Kind
    colors: tuple[int, ...] = ()
    sampled: bool = False
    at: float = 0


@dataclass(frozen=True, slots=True, weakref_slot=True)
class Seat:
    """One side of a game, at one moment. A seat with no `player` is a bot's.

    `breaks` is the seat whose code it has to find. `pending` is a bot's guess that waits for its
    score, and `points` are those won in the earlier rounds of a match.

    In a crowd, a seat is `gone` once its player has left or been removed, and `out` while it takes
    no part in the round. The fields from `token` on are explained in `handover`.
    """

    number: int
    player: str | None
    name: str
    breaks: int | None
    hides: bool
    points: int = 0
    code: Code | None = None
    clues: tuple[Clue, ...] = ()
    pending: Code | None = None
    moves: tuple[Move, ...] = ()
    hinted: bool = False
    resigned: bool = False
    walked_away: bool = False
    joined: float = 0
    gone: bool = False
    out: bool = False
    token: str | None = field(default=None, repr=False)
    asker: str | None = field(default=None, repr=False)
    asking: int | None = None
    readmitted: bool = False

    @property
    def stored(self) -> dict[str, Any]:
        """All that does not follow from the setup and the moves."""
        return {name: getattr(self, name) for name in STORED}

    @property
    def bot(self) -> bool:
        return self.player is None

    @property
    def found(self) -> bool:
        return bool(self.clues) and self.clues[-1].feedback.wins

    def made(self, kind: Kind) -> Move | None:
        """Its last move of this kind, if it has made one."""
        return next((move for move in reversed(self.moves) if move.kind == kind), None)


STORED = (
    *("number", "player", "name", "points", "hinted", "joined", "gone", "out"),
    *("token", "asker", "asking", "readmitted"),
)


def new_seat(setup: Setup, number: int, player: str | None, name: str, **stored: Any) -> Seat:
    """The seat with the role that the mode gives to this number."""
    makers = {
        "you-guess": [AI],
        "ai-guesses": [YOU],
        "duel": [YOU, AI],
        "friend": [setup.maker],
        "friend-duel": [0, 1],
        "race": [HOST],
        "challenge": [HOST],
    }[setup.mode]
    breaks = next((maker for maker in makers if maker != number), None)
    hides = number in makers
    # A race is dealt a code too, which stands unless the host chooses another.
    code = setup.secret if hides and (player is None or setup.mode == "race") else None
    return Seat(number, player, name, breaks, hides, code=code, **stored)
