"""Sets of a board's codes as the bits of an integer, and what notes on paper can say of them."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from keypeg.coach.facts import Fact, bits
from keypeg.engine import answers, arrays
from keypeg.rules import Clue, Rules

Codes = int
Grid = tuple[tuple[bool, ...], ...]


class CodeSets:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.rows = rules, arrays.secret_rows(rules)
        self.every: Codes = (1 << rules.size) - 1
        self._keeping: dict[Fact, Codes] = {}

    def fitting(self, clue: Clue) -> Codes:
        return bits(answers.fitting(self.rows, [clue]))

    def keeping(self, facts: Iterable[Fact], codes: Codes) -> Codes:
        """Those of `codes` of which all the facts are true."""
        for fact in facts:
            if fact not in self._keeping:
                self._keeping[fact] = bits(fact.holds(self.rows))
            codes &= self._keeping[fact]
        return codes

    def true_of(self, fact: Fact, codes: Codes) -> bool:
        return self.keeping([fact], codes) == codes

    def noted(self, codes: Codes) -> Codes:
        """`codes` as notes can hold them: where each colour can be, and its count if known."""
        struck = 0
        for cell in self._cells:
            if not cell & codes:
                struck |= cell
        return self.every ^ struck

    def grid(self, codes: Codes) -> Grid:
        """`grid[position][color]`: whether one of `codes` has that peg."""
        return tuple(
            tuple(bool(self.keeping([Fact("at", color, 0, (peg,))], codes)) for color in colors)
            for peg in range(self.rules.pegs)
            for colors in [range(self.rules.colors)]
        )

    @cached_property
    def facts(self) -> list[Fact]:
        """Everything that notes can say, the most telling first."""
        pegs, colors = range(self.rules.pegs), range(self.rules.colors)
        counts = [] if self.rules.distinct_secrets else range(1, self.rules.pegs + 1)
        return [
            *(Fact("absent", color) for color in colors),
            *(Fact("at", color, 0, (peg,)) for peg in pegs for color in colors),
            *(Fact("exactly", color, count) for count in counts for color in colors),
            *(Fact("at-least", color, n) for n in reversed(counts or [1]) for color in colors),
            *(Fact("not-at", color, 0, (peg,)) for color in colors for peg in pegs),
        ]

    @cached_property
    def _cells(self) -> list[Codes]:
        """For each mark that notes can hold, the codes that it strikes out."""
        marks = (fact for fact in self.facts if fact.kind != "at")
        return [self.every ^ self.keeping([fact], self.every) for fact in marks]


def members(codes: Codes) -> Iterator[int]:
    """The numbers of the codes, lowest first."""
    while codes:
        yield (codes & -codes).bit_length() - 1
        codes &= codes - 1


@lru_cache(maxsize=4)
def code_sets(rules: Rules) -> CodeSets:
    return CodeSets(rules)
