"""The symbols of a board of pegs: the first usual set that holds all that the guesses spell."""

import string
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from keypeg.notation.colors import (
    BLANK,
    COLOR_NAMES,
    INITIALS,
    SPELLINGS,
    choices,
    in_the_style,
    names_of,
)
from keypeg.notation.known import Known, Notes, question
from keypeg.notation.rows import Layout
from keypeg.rules import MAX_COLORS, MalformedError
from keypeg.rules.english import counted, quoted, spelled
from keypeg.rules.messages import joined, option
from keypeg.rules.options import GameOptions
from keypeg.rules.spelling import default_symbols, folded

Symbols = tuple[str, ...]
_SIZES = (6, 8, 10, 12, MAX_COLORS)
_DIGITS = ("123456", "012345", "12345678", "123456789", string.digits)


class Spelled(NamedTuple):
    """`used` has each spelling with its first line. A `lock` has the digits from 0."""

    layout: Layout
    used: Mapping[str, int]
    told: GameOptions
    lock: bool
    known: Known
    notes: Notes

    def symbols(self) -> tuple[Symbols, Mapping[str, str]]:
        """The board's symbols, and the symbol of each spelling."""
        used, told, sizes = self.used, self.told, self._sizes()
        if own := self._own(sizes[0]):
            spelling = self._matched(own)
            if all(spelling.values()):
                return own, spelling
            if told.symbols and own != default_symbols(len(own)):
                raise self._no_color(min(used, key=spelling.__getitem__), own)
        blank, plain = ("_",) * ("_" in used or bool(told.blank)), used.keys() - {"_"}
        numbers = all(map(str.isdecimal, plain))
        sizes = [sizes[0] - len(blank)] if told.colors else sizes
        for run in self._numbers(sizes[0]) if numbers else self._letters(plain, sizes):
            if plain <= {*map(str.lower, run)}:
                return run + blank, dict(zip(used, map(str.upper, used), strict=True))
        if numbers:
            run = default_symbols(sizes[0])
            raise self._no_color(min(used, key=run.__contains__), run)
        return self._in_colors()

    @property
    def _usual(self) -> bool:
        """Whether the caller's usual board may still hold."""
        usual = self.known.usual
        alike = self.layout.pegs == usual.pegs or bool(self.known.palette)
        return alike and not (usual.words or self.lock)

    @property
    def _fewest(self) -> int:
        distinct = self.told.secrets == "distinct" or self.told.repeats is False
        return self.layout.pegs if distinct else 2

    def _sizes(self) -> list[int]:
        usual = [self.known.usual.colors] * self._usual
        sizes = [n for n in (*usual, *_SIZES) if n >= self._fewest]
        return [self.told.colors] if self.told.colors else sizes

    def _own(self, size: int) -> Symbols:
        usual = self.known.usual.symbols
        lacks_zero = self.told.leading_zero is False and "0" not in usual
        fits = self._usual and len(usual) == size and not lacks_zero
        return (*(self.told.symbols or (usual if fits else ())),)

    def _no_color(self, text: str, symbols: Symbols) -> MalformedError:
        sizes = (len(run) for run in _DIGITS if self.used.keys() <= {*run})
        wider = [option(board=f"{self.layout.pegs}x{n}") for n in sizes if n > len(symbols)]
        doubt = f": {quoted(text)} is not a colour of this board ({' '.join(symbols)})"
        return question(self.used[text], doubt, *wider[:1])

    def _numbers(self, size: int) -> Iterator[Symbols]:
        """The usual runs of numbers, the smallest first."""
        barred, fixed = self.told.leading_zero is False, self.told.colors
        if fixed or (self._usual and not barred):
            firsts = (0,) if barred else (0, 1) if size == 10 else (1, 0)
            yield from (tuple(map(str, range(n, n + size))) for n in firsts)
        if not fixed:
            runs = _DIGITS[-1:] if self.lock or barred else _DIGITS
            yield from (tuple(run) for run in runs if len(run) >= self._fewest)
            yield from (
                tuple(map(str, range(n, n + size))) for size in range(10, 27) for n in (1, 0)
            )

    def _letters(self, used: set[str], sizes: Sequence[int]) -> list[Symbols]:
        """The runs of letters from A, unless these are names or initials."""
        palette = {*self.known.palette}
        mine = all(palette.intersection(choices([text])[text]) for text in used)
        if self.layout.alphabet == "colour names" or mine or self._are_initials(used, sizes[0]):
            return []
        return [(*string.ascii_uppercase[:size],) for size in sizes]

    def _are_initials(self, used: set[str], size: int) -> bool:
        """Other languages have other initials, but a game of words has vowels and few repeats."""
        rows = [{*row.guess.spelled} for row in self.layout.rows]
        words = all(row & {*"aeiouäöü"} and 2 * len(row) > self.layout.pegs for row in rows)
        for text in (text for text in self.used if words and not text.isascii()):
            doubt = f": {quoted(text)} is not one of A to Z, so these words need their word list"
            raise question(self.used[text], doubt)
        strange = used - INITIALS.keys()
        early = used <= {*string.ascii_lowercase[: max(min(size, 10), 8 if strange else 0)]}
        return not early and len(strange) <= (0 if words else 2) and max(size, len(used)) <= 10

    def _matched(self, symbols: Symbols) -> dict[str, str]:
        """For each spelling the symbol that it is, is the initial of, or shares a colour with."""
        own = {folded(symbol): symbol for symbol in symbols}
        initials = {text[0]: symbol for text, symbol in own.items()}
        own = initials | own if len(initials) == len(own) and not symbols[0].isdecimal() else own
        names, others = names_of(symbols), [text for text in self.used if folded(text) not in own]
        colors = self._named(others, names) if any(names) else {}
        by_name = dict(zip(names, symbols, strict=True))
        return {
            text: own.get(folded(text)) or by_name.get(colors.get(text, ""), "")
            for text in self.used
        }

    def _named(self, texts: Sequence[str], palette: Sequence[str | None]) -> dict[str, str]:
        """For each spelling its colour; or itself, if it names none."""
        means = self.known.means
        found = {text: SPELLINGS[means[text]][0] for text in texts if means.get(text) in SPELLINGS}
        given = {*found.values()}
        for text, every in choices([text for text in texts if text not in found], palette).items():
            names = [name for name in every if name not in given or len(text) > 2] or every
            if len(names) > 1:
                self._doubt(text, names, palette)
            found[text] = [*names, text][0]
        return found

    def _doubt(self, text: str, names: list[str], palette: Sequence[str | None]) -> None:
        shown = text.capitalize()
        offers = [option(means=f"{shown}={name}") for name in names]
        if {*names} <= {*palette}:
            doubt = f": {shown} may be {joined(names, ', ', ' or ')}"
            raise question(self.used[text], doubt, *offers)
        if len(text) == 2:
            self.notes.offer(f"{shown} is read as {names[0]}. If it is {names[1]}", offers[1])

    def _in_colors(self) -> tuple[Symbols, Mapping[str, str]]:
        """The colours that the notes spell, and others to fill the board. Those change no count."""
        colors, sizes = self._named([*self.used], self.known.palette), self._sizes()
        written = {colors[text]: text for text in reversed([*self.used])}
        extra = BLANK in written and not self.told.colors
        size = next((size + extra for size in sizes if size + extra >= len(written)), None)
        if size is None:
            line = sorted(map(self.used.__getitem__, written.values()))[sizes[-1]]
            most = f"{counted(sizes[-1] + 1, 'colour')}, the board has {spelled(sizes[-1])}"
            doubt = f" brings the game to {most}"
            raise question(line, doubt, option(board=f"{self.layout.pegs}x{len(written)}"))
        if self.known.palette:
            return self._in_palette([*reversed(written)], size), colors
        shown = _filled(written, colors, size)
        return (*shown.values(),), {text: shown[name] for text, name in colors.items()}

    def _in_palette(self, written: list[str], size: int) -> Symbols:
        """The person's own colours. Others join them, or on a fixed board replace unused ones."""
        palette = self.known.palette
        symbols = [*dict.fromkeys([*palette, *written])]
        for name in symbols[len(palette) :]:
            self.notes.add(0, f"Your colours do not include {name}.")
        if self.told.colors:
            symbols = [*dict.fromkeys([*symbols, *COLOR_NAMES])][: max(size, len(symbols))]
        while self.told.colors and len(symbols) > size:
            if (last := symbols.pop()) in written:
                symbols[max(at for at, name in enumerate(symbols) if name not in written)] = last
        return (*symbols,)


def _filled(written: Mapping[str, str], colors: Mapping[str, str], size: int) -> dict[str, str]:
    """The symbol of each of `size` colours, in the style of those that are `written`."""
    lettered = {len(text) for text in colors if text.isalpha()} == {1}
    usual = [*INITIALS.values()] * lettered + [*COLOR_NAMES]
    order = [*dict.fromkeys([*usual, *sorted(written.keys() - {BLANK}), BLANK])]
    spare = [name for name in order if name not in (*written, *colors)][: size - len(written)]
    shown: dict[str, str] = {}
    for name in filter({*written, *spare}.__contains__, order):
        text = written.get(name) or in_the_style(name, colors)
        taken = name in spare and text in (*colors, *map(str.lower, shown.values()))
        cased = text.capitalize() if len(text) < 3 else text
        shown[name] = name if taken or not text.isprintable() else cased
    return shown
