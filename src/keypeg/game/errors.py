"""What can go wrong in a game, beyond a code that the rules refuse."""

from keypeg.rules import IllegalError, KeypegError


class NoSuchGameError(KeypegError):
    """This player has no game with that key."""

    def __init__(
        self,
        message: str = "there is no such game: it may have expired, or moved to another browser",
    ) -> None:
        super().__init__(message)


class OutOfTurnError(IllegalError):
    """A move that does not fit where the game now stands."""


class MisscoredError(IllegalError):
    """The player's key pegs are not what the guess earns. The message explains why."""


class StoreError(KeypegError):
    """The saved games cannot be read or written."""


class NotYourSeatError(KeypegError):
    """A move or a question on behalf of a seat that someone else holds."""


class FullError(KeypegError):
    """The server holds as many rooms or word lists as it may."""
