"""The phrases that hints, repairs, reviews and puzzles share. Importing it loads no NumPy."""

from collections.abc import Iterable, Sequence

from keypeg.rules import Board, IllegalError, messages
from keypeg.rules.english import counted
from keypeg.rules.messages import Message, Piece, joined


def listed(items: Iterable[Piece | int], last: str = "and") -> Message:
    """ "1", "1 and 3", "1, 2 and 3"."""
    return joined(
        (str(item) if isinstance(item, int) else item for item in items), ", ", f" {last} "
    )


def rows_named(rows: Sequence[int]) -> Message:
    if len(rows) > 3 and list(rows) == list(range(rows[0], rows[-1] + 1)):
        return Message("rows ", messages.row(rows[0]), " to ", messages.row(rows[-1]))
    return Message("row " if len(rows) == 1 else "rows ", listed(map(messages.row, rows)))


def some_rows(rows: Sequence[int]) -> Message:
    """As `rows_named`, where any one of the rows makes the point: "rows 1, 2, 3 and 40 more"."""
    if len(rows) <= 8 or rows[-1] - rows[0] == len(rows) - 1:
        return rows_named(rows)
    return Message("rows ", listed([*map(messages.row, rows[:5]), f"{len(rows) - 5} more"]))


def rows_do(rows: Sequence[int], verb: str) -> Message:
    """ "row 1 shows", "rows 1 and 2 show"."""
    return Message(rows_named(rows), f" {verb}{'s' * (len(rows) == 1)}")


def amount(count: int, estimated: bool) -> Message:
    """A count as it is, or an estimate to two figures after "about"."""
    return Message(f"about {int(float(f'{count:.2g}')):,}" if estimated else messages.count(count))


def codes_remain(count: int, estimated: bool, board: Board) -> Message:
    rest = f" {board.spelling.noun} remains" if count == 1 else f" {board.spelling.noun}s remain"
    return Message(amount(count, estimated), rest)


def percent(share: float) -> str:
    """A chance, which is never rounded to a certainty."""
    if 0 < share < 0.01 or 0.99 < share < 1:
        return "under 1%" if share < 0.01 else "over 99%"
    return f"{share:.0%}"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or counted(count, "time")


class Palette:
    """Names colours: "red and blue", but "colours 1 and 3" where they are bare symbols."""

    def __init__(self, board: Board, names: Sequence[str] | None = None) -> None:
        if names is not None and len(names) < board.colors:
            raise IllegalError(f"the board needs {board.colors} colour names, not {len(names)}")
        self.board, self._names = board, board.symbols if names is None else names
        bare = all(symbol.isdecimal() or len(symbol.encode()) == 1 for symbol in board.symbols)
        self.unit = board.spelling.unit if names is None and (bare or board.words) else ""
        if self.unit and board.colors == 10 and all(map(str.isdecimal, board.symbols)):
            self.unit = "digit"

    def named(self, colors: Iterable[int], last: str = "and") -> Message:
        parts = [messages.color(color, self._names[color]) for color in colors]
        plural = "s" * (len(parts) > 1 and last == "and")
        return Message(self.unit and f"{self.unit}{plural} ", listed(parts, last))
