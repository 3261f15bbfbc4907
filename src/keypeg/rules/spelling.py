"""How a game's colours are written, read and spoken of. No result of a game depends on it."""

import re
import string
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import ClassVar

from keypeg.rules.english import counted, quoted
from keypeg.rules.errors import IllegalError, MalformedError, TooLargeError

BLANK = "_"  # the symbol of a position that is left empty

# `RGBYOP`, `red,green,blue` or a list.
SymbolsLike = str | Iterable[str]

_MOST_SYMBOLS, _LONGEST_SYMBOL = 1000, 100
_SEPARATORS = re.compile(r"[\s,;|/\-]+")
_EMOJI_STYLES = dict.fromkeys([0xFE0E, 0xFE0F])


@dataclass(frozen=True)
class Spelling:
    """A symbol for each colour. `wordlists.Alphabet` is the spelling of a game of words."""

    symbols: tuple[str, ...]

    # What a sentence calls a symbol, one position of a code, and a whole code.
    unit: ClassVar[str] = "colour"
    piece: ClassVar[str] = "peg"
    noun: ClassVar[str] = "code"

    @staticmethod
    def of(symbols: SymbolsLike | None, colors: int) -> "Spelling":
        """These symbols, which must be one for each colour, or with None the default ones."""
        names = default_symbols(colors) if symbols is None else parse_symbols(symbols)
        if len(names) != colors:
            raise IllegalError(
                f"the board has {counted(colors, 'colour')}, "
                f"but the list has {counted(len(names), 'symbol')}"
            )
        return Spelling(names)

    @staticmethod
    def usual(colors: int, *, from_zero: bool = False, blank: bool = False) -> "Spelling":
        """The default symbols, or digits `from_zero` if there are digits enough."""
        digits = from_zero and colors <= len(string.digits)
        usual = Spelling(tuple(string.digits[:colors]) if digits else default_symbols(colors))
        return usual.with_blank() if blank else usual

    @property
    def has_blank(self) -> bool:
        return BLANK in self.symbols

    def with_blank(self) -> "Spelling":
        """With the last colour as the empty position, unless one already is."""
        return self if self.has_blank else Spelling((*self.symbols[:-1], BLANK))

    def write(self, colors: Iterable[int]) -> str:
        symbols = self.symbols
        return self._gap.join([symbols[color] for color in colors])

    def read(self, text: str) -> tuple[int, ...]:
        """The colour numbers that `text` spells, in any case, with or without separators."""
        try:
            # What `write` gave is read symbol by symbol, which is quick and never ambiguous.
            return tuple(map(self._colors.__getitem__, text.split(" ") if self._gap else text))
        except KeyError:
            return self._read_freely(text)

    def _read_freely(self, text: str) -> tuple[int, ...]:
        spellings, pattern = _spellings(self.symbols)
        colors = []
        for word in _SEPARATORS.split(folded(text)):
            parts = pattern.findall(word)
            unknown = [part for part in parts if part not in spellings]
            if unknown:
                named = bool(self._gap)
                raise MalformedError(
                    f"{quoted(word if named else unknown[0])} in {quoted(text)} is not a colour "
                    f"of this board ({(', ' if named else '').join(self.symbols)})"
                )
            colors += [spellings[part] for part in parts]
        return tuple(colors)

    @cached_property
    def _colors(self) -> dict[str, int]:
        return {symbol: color for color, symbol in enumerate(self.symbols)}

    @cached_property
    def _gap(self) -> str:
        return " " if max(map(len, self.symbols)) > 1 else ""


def default_symbols(colors: int) -> tuple[str, ...]:
    if colors < 10:
        return tuple(string.digits[1 : colors + 1])
    return tuple(string.digits if colors == 10 else string.ascii_uppercase[:colors])


def folded(text: str) -> str:
    """`text` with case, full-width forms and emoji styles made plain."""
    return unicodedata.normalize("NFKC", text).translate(_EMOJI_STYLES).casefold()


def parse_symbols(given: SymbolsLike) -> tuple[str, ...]:
    """The symbols in `RGBYOP`, `red,green,blue` or a list."""
    if isinstance(given, str):
        text = unicodedata.normalize("NFC", given).translate(_EMOJI_STYLES).strip()
        given = text.split(",") if "," in text else text.split() if " " in text else text
    elif not isinstance(given, Iterable):
        raise MalformedError(f"{given!r} is not a list of symbols: write RGBYOP or red,green,blue")
    symbols = tuple(str(symbol).strip() for symbol in given)
    if len(symbols) > _MOST_SYMBOLS or any(len(symbol) > _LONGEST_SYMBOL for symbol in symbols):
        raise TooLargeError(
            f"the list of symbols is too long: a symbol may have {_LONGEST_SYMBOL} characters, "
            "and there is one for each colour"
        )
    seen = set()
    for symbol in symbols:
        key = folded(symbol)
        if not key:
            raise MalformedError("a symbol is empty")
        if _SEPARATORS.search(key) or not symbol.isprintable():
            raise MalformedError(
                f"the symbol {quoted(symbol)} holds a space, a control character or , ; | / -"
            )
        if key in seen:
            raise MalformedError(f"the symbol {quoted(symbol)} is given twice (case is ignored)")
        seen.add(key)
    return symbols


@lru_cache(maxsize=64)
def _spellings(symbols: tuple[str, ...]) -> tuple[dict[str, int], re.Pattern[str]]:
    spellings = {folded(symbol): color for color, symbol in enumerate(symbols)}
    initials = {name[0]: color for name, color in spellings.items()}
    if len(initials) == len(symbols):
        spellings |= initials
    longest_first = sorted(spellings, key=len, reverse=True)
    return spellings, re.compile("|".join([*map(re.escape, longest_first), "."]))
