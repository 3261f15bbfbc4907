"""What game this is, apart from how it is written. It alone keys caches and books."""

import itertools
import math
from collections.abc import Iterator
from typing import Literal, NamedTuple

from keypeg.rules.english import counted
from keypeg.rules.errors import IllegalError, TooLargeError
from keypeg.rules.feedback import Feedback
from keypeg.rules.scoring import COUNTS, Row, Rule
from keypeg.rules.wordlists import WordList

MAX_PEGS = 10
MAX_COLORS = 26

Secrets = Literal["any", "distinct"]


class Symmetries(NamedTuple):
    """Whether renaming the colours, or reordering the positions, leaves the game as it was."""

    colors: bool
    positions: bool


class Rules(NamedTuple):
    """The guesses, the possible secrets among them, and the rule of answering.

    A row is a tuple of colour numbers, counted from 0. `barred_first` is the colour that no row
    starts with. With `words`, the guesses and the secrets are those of that list, which `Board`
    has already cut down to fit `repeats` and `secrets`.
    """

    pegs: int
    colors: int
    repeats: bool = True
    rule: Rule = COUNTS
    secrets: Secrets = "any"
    barred_first: int | None = None
    words: WordList | None = None

    @property
    def size(self) -> int:
        """The number of possible secrets."""
        return len(self.words.secrets) if self.words else self._count(not self.distinct_secrets)

    @property
    def guess_count(self) -> int:
        """The number of rows that may be guessed. Every possible secret is one of them."""
        return len(self.words.guesses) if self.words else self._count(self.repeats)

    @property
    def distinct_secrets(self) -> bool:
        """Whether the secret is sure to have no repeated colour."""
        return not self.repeats or self.secrets == "distinct"

    @property
    def weighted(self) -> bool:
        """Whether some secrets are likelier than others."""
        return bool(self.words and self.words.weights)

    @property
    def is_classic(self) -> bool:
        """Whether the pegs, the colours and `repeats` are all that there is to say."""
        return self == Rules(self.pegs, self.colors, self.repeats)

    @property
    def symmetries(self) -> Symmetries:
        whole = not self.words and self.barred_first is None
        return Symmetries(whole and self.rule.colors_alike, whole and self.rule.positions_alike)

    def secret_rows(self) -> Iterator[tuple[int, ...]]:
        """Every possible secret, lowest first."""
        if self.words:
            return iter(self.words.secret_rows)
        palette = range(self.colors)

        def rests(first: int) -> Iterator[tuple[int, ...]]:
            if self.distinct_secrets:
                others = [color for color in palette if color != first]
                return itertools.permutations(others, self.pegs - 1)
            return itertools.product(palette, repeat=self.pegs - 1)

        firsts = (color for color in palette if color != self.barred_first)
        return ((first, *rest) for first in firsts for rest in rests(first))

    def can_be_secret(self, row: tuple[int, ...]) -> bool:
        """Whether, before any clue, this row may be the secret."""
        if self.words:
            return row in self.words.secret_rows
        repeated = self.distinct_secrets and len(set(row)) < self.pegs
        return not repeated and row[0] != self.barred_first

    def allows(self, guess: Row, feedback: Feedback) -> bool:
        """False only if the rule lets no secret give this answer. It is quick on any board."""
        repeats = not self.distinct_secrets
        return min(feedback) >= 0 and self.rule.allows(guess, feedback, self.colors, repeats)

    def allowed_answers(self, guess: Row) -> list[Feedback]:
        """The answers that `allows` lets through, in order of their numbers."""
        return [own for own in self.rule.shape.answers(self.pegs) if self.allows(guess, own)]

    def _count(self, repeats: bool) -> int:
        rows = int(self.colors**self.pegs) if repeats else math.perm(self.colors, self.pegs)
        return rows if self.barred_first is None else rows - rows // self.colors

    def __str__(self) -> str:
        size = f"{self.pegs}x{self.colors}"
        if self.words:
            size = f"{self.size:,} word{'s' * (self.size > 1)} of {counted(self.pegs, 'letter')}"
        said = [
            size + ("" if self.repeats else " without repeats"),
            *["weighted"] * self.weighted,
            *["distinct secrets"] * (self.secrets == "distinct"),
            *["no leading zero"] * (self.barred_first is not None),
            *[self.rule.name] * (self.rule != COUNTS),
        ]
        return ", ".join(said)


def check_size(pegs: int, colors: int, distinct: bool) -> None:
    """Refuse a game of pegs that is too large, or that has no secret."""
    if pegs < 1 or colors < 2:
        raise IllegalError("a board needs at least one peg and two colours")
    if pegs > MAX_PEGS or colors > MAX_COLORS:
        raise TooLargeError(
            f"{pegs}x{colors} is too large: the limit is {MAX_PEGS} pegs and {MAX_COLORS} colours"
        )
    if distinct and colors < pegs:
        raise IllegalError(
            f"without repeats, {counted(pegs, 'peg')} need at least {counted(pegs, 'colour')}"
        )
