"""The kinds of symbol that guesses are written in, and where a line holds a run of them."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from keypeg.notation.colors import INITIALS, SPELLINGS
from keypeg.notation.vocabulary import LETTER
from keypeg.rules import MAX_PEGS

Pegs = tuple[str, ...]

_PICTURE = "(?![✅✔✓☑❌✖✗✘✕⭕➡➜➔👉🎉🏆❓])[☀-➿⬀-⯿🀀-🫿]"
_KEY_PEGS = "⚫⚪⬛⬜"
_GAP = re.compile(r"""(?:[\s,;|/\-.+·'"`\[\]()]|\b(?:and|und|et|y)\b)+""", re.IGNORECASE)
_NAMES = sorted((text for text in SPELLINGS if len(text) > 3 or text == "red"), key=len)[::-1]


class Guess(NamedTuple):
    """Symbols in a row, as they were typed, and where they stand on their line."""

    start: int
    end: int
    pegs: Pegs
    spaced: bool = False

    @property
    def word(self) -> str:
        return "".join(self.pegs)

    @property
    def numeral(self) -> bool:
        return self.word.isdecimal() and not self.spaced

    @property
    def wordy(self) -> bool:
        """Whether it is in small letters, and so may be just a word of a sentence."""
        run_together = not self.spaced and len(self.pegs[0]) == 1
        return run_together and self.word.isalpha() and not self.word.isupper()

    @property
    def spelled(self) -> Pegs:
        return tuple(peg.lower() for peg in self.pegs)


class Alphabet(NamedTuple):
    """`name` is what a message calls the symbols. `split` cuts a match of `group` into pegs."""

    name: str
    group: str
    split: Callable[[str], Sequence[str]]

    def guesses(self, text: str) -> Iterator[Guess]:
        """Each group of pegs, and each run of groups that are of one size and spaced alike."""
        found = ((own, tuple(self.split(own[0]))) for own in re.finditer(self.group, text))
        groups = [Guess(*own.span(), pegs) for own, pegs in found if pegs]
        # Between names in Spanish, y is "and".
        if any(own.pegs == ("y",) for own in groups) and re.search(r"\w{4} y \w{4}", text):
            groups = [own for own in groups if own.pegs != ("y",)]
        for at, first in enumerate(groups[:40]):
            yield first
            # Emoji have no word ends, so only the change to key pegs shows where a guess stops.
            if not text[first.start].isalnum() and (bare := "".join(first.pegs).rstrip(_KEY_PEGS)):
                yield Guess(first.start, first.start + len(bare), tuple(bare))
            yield from _runs(text, groups[at : at + MAX_PEGS])


def is_squares(text: str) -> bool:
    """Whether it is a row of a shared grid: the answer to a word, and no guess."""
    apart = " " in text.strip() and len(text.replace(" ", "")) > 5
    return not apart and any({*text} <= {*own} for own in ("🟩🟨⬛⬜ ", "🟧🟦⬛⬜ "))


def _runs(text: str, groups: list[Guess]) -> Iterator[Guess]:
    run, size, gaps = groups[0], len(groups[0].pegs), set()
    for group in groups[1:]:
        gap = text[run.end : group.start]
        worded = any(map(str.isalpha, gap))
        gaps.add("" if worded else "".join(gap.split()).replace("." * run.pegs[0].isalpha(), ""))
        if (
            len(group.pegs) != size
            or (size > 1 and group.word.isalpha() != run.word.isalpha())
            or not _GAP.fullmatch(gap)
            or len(gaps - ({"", ","} if worded else set())) > 1
        ):
            return
        run = Guess(run.start, group.end, run.pegs + group.pegs, True)
        if size == 1 or (len(run.pegs) > 7 and not any(map(str.islower, run.pegs))):
            yield run


@lru_cache(maxsize=4096)
def _colors(word: str) -> Sequence[str]:
    """A name, a short name, initials, emoji, or names that are run together."""
    lower = word.lower()
    if lower in SPELLINGS or not word.isalpha() or {*lower} <= INITIALS.keys():
        return [word] if lower in SPELLINGS else word
    name = next((name for name in _NAMES if lower.startswith(name)), "")
    rest = _colors(word[len(name) :]) if name and len(word) < 100 else ()
    return [name, *rest] if rest and len(rest[0]) > 2 else ()


def alphabets(symbols: Sequence[str]) -> list[Alphabet]:
    """The alphabets that notes may be written in, the likeliest first. `symbols` are the game's."""
    found = [
        Alphabet("digits", "[0-9_]+", list),
        Alphabet("colour names", rf"(?:{LETTER})+|(?:{_PICTURE}|_)+", _colors),
        Alphabet("letters", rf"(?:{LETTER}|_)+", re.compile(f"{LETTER}|_").findall),
        Alphabet(
            "numbers", "[0-9]+", lambda text: [text] * bool(re.fullmatch(r"2[0-6]|1?\d", text))
        ),
    ]
    named = [text for text in symbols if text.lower() not in SPELLINGS]
    own = "".join(named)
    letters = own.isalpha() and all(re.fullmatch(LETTER, text) for text in named)
    if named and not own.isdecimal() and not letters:
        symbol = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True)))
        group = rf"(?i)(?<![^\W_])(?:{symbol})+(?![^\W_])"
        found.insert(0, Alphabet("the game's symbols", group, re.compile(f"(?i){symbol}").findall))
    return found
