"""One plain statement about one colour: which codes keep it, and how it is said."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from keypeg.coach import wording
from keypeg.coach.prover import Bounds
from keypeg.engine.arrays import Rows
from keypeg.rules import MAX_PEGS, Board
from keypeg.rules.messages import Message

FactKind = Literal["absent", "at", "not-at", "exactly", "at-least", "at-most"]


@dataclass(frozen=True)
class Fact:
    """`color` is absent; at or not at each of `places` (from 0); or there `count` times.

    With `others`, it is that colour or one of those.
    """

    kind: FactKind
    color: int
    count: int = 0
    places: tuple[int, ...] = ()
    others: tuple[int, ...] = ()

    def holds(self, codes: Rows) -> NDArray[np.bool_]:
        copies = np.zeros(len(codes), np.uint8)
        for place in self.places or range(codes.shape[1]):
            for color in (self.color, *self.others):
                copies += codes[:, place] == color
        least, most = self._span()
        return (least <= copies) & (copies <= most)

    def denials(self, bounds: Bounds) -> list[Bounds]:
        """Cases that between them cover every way to break this fact."""
        if self.places:
            denial = bounds.lacking if self.kind == "at" else bounds.holding
            return [denial(self.color, 1 << place) for place in self.places]
        least, most = self._span()
        return [
            bounds.counting(self.color, 0, least - 1),
            bounds.counting(self.color, most + 1, MAX_PEGS),
        ]

    def claim(self, palette: wording.Palette) -> Message:
        """ "colour 3 is not in position 1 or 2"."""
        named = palette.named([self.color, *self.others], "or")
        return Message(named, " ", self.predicate(palette.board))

    def predicate(self, board: Board, plural: bool = False) -> str:
        positions, verb = [place + 1 for place in self.places], "are" if plural else "is"
        if self.kind == "at":
            return f"{verb} in position{'s' * (len(positions) > 1)} {wording.listed(positions)}"
        if self.kind == "not-at":
            return f"{verb} not in position {wording.listed(positions, 'or')}"
        if self.kind == "absent" or (self.kind, self.count) == ("at-least", 1):
            return f"{verb} {'not ' * (self.kind == 'absent')}in the {board.spelling.noun}"
        verb = "each appear" if plural else "appears"
        return f"{verb} {self.kind.replace('-', ' ')} {wording.times(self.count)}"

    def _span(self) -> tuple[int, int]:
        """The fewest and the most copies that it allows, among `places` if it has any."""
        if self.kind == "at":
            return len(self.places), MAX_PEGS
        least = 0 if self.kind == "at-most" else self.count
        return least, MAX_PEGS if self.kind == "at-least" else self.count


def bits(flags: NDArray[np.bool_]) -> int:
    """A set of codes as one integer, in which code number `n` is the bit `1 << n`."""
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")
