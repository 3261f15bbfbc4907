"""Reasoning from clues under `counts`, for boards too large to list.

It narrows where each colour can be and how often, and splits cases within a budget. It may
fail to prove what is true, but it never proves what is false.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from keypeg.rules import Board, Clue


@dataclass
class Bounds:
    """For each colour: the positions that may hold it, as bits, and its fewest and most pegs."""

    places: list[int]
    least: list[int]
    most: list[int]

    @classmethod
    def open(cls, board: Board) -> "Bounds":
        """What is known before the first clue."""
        colors, most = range(board.colors), 1 if board.distinct_secrets else board.pegs
        places = [(1 << board.pegs) - 1 - (color == board.barred_first) for color in colors]
        return cls(places, [0 for _ in colors], [most for _ in colors])

    def copy(self) -> "Bounds":
        return Bounds(self.places[:], self.least[:], self.most[:])

    def counting(self, color: int, least: int, most: int) -> "Bounds":
        """The case that `color` has from `least` to `most` pegs."""
        case = self.copy()
        case.least[color] = max(least, self.least[color])
        case.most[color] = min(most, self.most[color])
        return case

    def holding(self, color: int, places: int) -> "Bounds":
        """The case that `color` is in all of `places`."""
        case = self.copy()
        case.settle(color, places)
        return case

    def lacking(self, color: int, places: int) -> "Bounds":
        """The case that `color` is in none of `places`."""
        case = self.copy()
        case.places[color] &= ~places
        return case

    def settle(self, color: int, places: int) -> None:
        for other in range(len(self.places)):
            if other != color:
                self.places[other] &= ~places

    def settled(self) -> int:
        """The positions that only one colour may hold."""
        once = twice = 0
        for places in self.places:
            twice |= once & places
            once |= places
        return once & ~twice


class Prover:
    """Shows that no code within some bounds fits the clues."""

    def __init__(self, board: Board, clues: Sequence[Clue]) -> None:
        self._pegs = board.pegs
        self._clues = [
            (_places(guess.colors), feedback.exact, feedback.exact + feedback.near)
            for guess, feedback in clues
        ]
        played = [color for clue in clues for color in clue.guess.colors]
        self._most_played = sorted(range(board.colors), key=played.count, reverse=True)

    def refutes(self, bounds: Bounds, budget: int) -> bool:
        """Whether `bounds` is impossible, as shown within `budget` cases."""
        cases = [bounds.copy()]
        for _ in range(budget):
            case = cases.pop()
            if self.narrow(case):
                split = list(self._split(case))
                if not split:
                    return False
                cases += split
            if not cases:
                return True
        return False

    def narrow(self, bounds: Bounds) -> bool:
        """Tighten `bounds` in place as far as each clue alone allows; False if nothing fits."""
        while True:
            before = bounds.copy()
            if not self._fill_the_holes(bounds):
                return False
            for played, exact, matches in self._clues:
                if not (self._match(bounds, played, matches) and _place(bounds, played, exact)):
                    return False
            if bounds == before:
                return True

    def _split(self, bounds: Bounds) -> Iterator[Bounds]:
        """Two cases that cover `bounds`; none if it is a single code. Counts are settled first."""
        for color in self._most_played:
            least, most = bounds.least[color], bounds.most[color]
            if least < most:
                yield bounds.counting(color, least + 1, most)
                yield bounds.counting(color, least, least)
                return
        settled = bounds.settled()
        for color in self._most_played:
            if free := bounds.places[color] & ~settled:
                yield bounds.lacking(color, free & -free)
                yield bounds.holding(color, free & -free)
                return

    def _fill_the_holes(self, bounds: Bounds) -> bool:
        """Every position holds one peg, and the counts agree with the positions."""
        places, least, most = bounds.places, bounds.least, bounds.most
        settled, spare, excess = bounds.settled(), self._pegs - sum(least), sum(most) - self._pegs
        covered = 0
        for color in range(len(places)):
            sure, possible = (places[color] & settled).bit_count(), places[color].bit_count()
            least[color], most[color] = (
                max(least[color], sure, most[color] - excess),
                min(most[color], possible, least[color] + spare),
            )
            if least[color] > most[color]:
                return False
            if sure == most[color]:
                places[color] &= settled
            elif possible == least[color] > sure:
                bounds.settle(color, places[color])
            covered |= places[color]
        return covered == (1 << self._pegs) - 1

    def _match(self, bounds: Bounds, played: dict[int, int], matches: int) -> bool:
        """The colours of a guess earn `matches` key pegs in all."""
        least, most = bounds.least, bounds.most
        copies = {color: places.bit_count() for color, places in played.items()}
        low = {color: min(count, least[color]) for color, count in copies.items()}
        high = {color: min(count, most[color]) for color, count in copies.items()}
        wanted, surplus = matches - sum(low.values()), sum(high.values()) - matches
        spare = self._pegs - sum(least) - wanted
        if min(wanted, surplus, spare) < 0:
            return False
        for color in range(len(least)):
            # Pegs that earn this guess nothing must leave room for those that do.
            most[color] = min(most[color], max(least[color], copies.get(color, 0)) + spare)
        for color, count in copies.items():
            least[color] = max(least[color], high[color] - surplus)
            if low[color] + wanted < count:
                most[color] = min(most[color], low[color] + wanted)
        return True


def _place(bounds: Bounds, played: dict[int, int], exact: int) -> bool:
    """`exact` pegs of a guess are in place."""
    settled = bounds.settled()
    hits = {color: bounds.places[color] & places for color, places in played.items()}
    sure = sum((places & settled).bit_count() for places in hits.values())
    possible = sum(places.bit_count() for places in hits.values())
    reachable = sum(min(places.bit_count(), bounds.most[color]) for color, places in hits.items())
    if not sure <= exact <= reachable:
        return False
    for color, places in hits.items():
        if sure == exact:
            bounds.places[color] &= ~places | settled
        elif possible == exact:
            bounds.settle(color, places)
    return True


def _places(colors: Sequence[int]) -> dict[int, int]:
    return {
        color: sum(1 << peg for peg, other in enumerate(colors) if other == color)
        for color in set(colors)
    }
