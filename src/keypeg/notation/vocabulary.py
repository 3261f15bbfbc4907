"""From text to tokens, by the words in `vocabulary.toml`."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

DATA: dict[str, Any] = tomllib.loads(Path(__file__).with_name("vocabulary.toml").read_text("utf-8"))

# Chinese, Japanese and Korean put no space after a word, so each of their characters stands alone.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u093a-\u0dff\u0e31-\u0e4e"
LETTER = rf"[^\W\d_][{_ACCENTS}]*"
ATOM = re.compile(rf"[0-9]+|(?:[^\W\d_{_UNSPACED}][{_ACCENTS}]*)+|\S")
_HYPHEN = re.compile(
    r"(?i)(?<=[^\W\d_]{2})-(?=[^\W\d_]*[adhilstu])(?=[^\W\d_]{2})|(?<=\d)-(?=[^\W\d_]{4})"
)
_QUOTES = "\"'“”„`"
_ESCAPE = re.compile(r"""\\(?=["'_*[\]#.-])""")  # as JSON and Markdown write them


class Scheme(NamedTuple):
    """Marks that go together, with the role of each: exact, near or miss."""

    roles: dict[str, str]
    tiles: bool


def _roles(line: str) -> dict[str, str]:
    cells = zip(("exact", "near", "miss"), line.split("|"), strict=True)
    return {mark: role for role, marks in cells for mark in marks.split()}


SCHEMES = [
    Scheme(_roles(line), group == "tiles")
    for group in ("pegs", "tiles", "rare")
    for line in DATA["schemes"][group]
]
HOLES = frozenset(DATA["schemes"]["holes"].split())


@dataclass(frozen=True, eq=False)
class Token:
    """A word, a phrase, a number or a sign, with its value under each kind that it may be."""

    text: str
    kinds: dict[str, Any]

    def __contains__(self, kind: str) -> bool:
        return kind in self.kinds


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return unicodedata.normalize("NFC", bare)


def phrases(listed: str) -> Iterator[str]:
    """`bon/s  pas_de` as bon, bons and "pas de"."""
    for entry in unaccented(listed).split():
        stem, *endings = entry.split("/")
        yield from (f"{stem}{ending}".replace("_", " ") for ending in ("", *endings))


@cache
def _lexicon() -> tuple[dict[tuple[str, ...], dict[str, Any]], dict[str, int]]:
    """The kinds of each phrase, and for each first atom the length of its longest phrase."""
    lists: list[tuple[str, Any, str]] = [
        (kind, True, listed) for kind, listed in DATA["word"].items()
    ]
    for kind in ("number", "ordinal", "mark", "rule", "name"):
        lists += [(kind, int(v) if v.isdigit() else v, listed) for v, listed in DATA[kind].items()]
    lists += [("hue", name, " ".join(own[:4] + own[5:])) for name, own in DATA["colors"].items()]
    kinds: dict[tuple[str, ...], dict[str, Any]] = {}
    longest: dict[str, int] = {}
    for kind, value, listed in lists:
        for phrase in phrases(listed):
            plain = phrase.isascii() and phrase.isalpha()
            if atoms := (phrase,) if plain else tuple(ATOM.findall(phrase)):
                kinds.setdefault(atoms, {}).setdefault(kind, value)
                longest[atoms[0]] = max(len(atoms), longest.get(atoms[0], 0))
    return kinds, longest


@lru_cache(maxsize=4096)
def tokens(text: str, defined: frozenset[str] = frozenset()) -> list[Token]:
    """The longest phrases of the vocabulary in `text`. `defined` are marks from a legend."""
    kinds, longest = _lexicon()
    typed = ATOM.findall(_HYPHEN.sub(" ", unaccented(_ESCAPE.sub("", text))))
    atoms, found, at = [atom.lower() for atom in typed], [], 0
    while at < len(atoms):
        sizes = range(min(longest.get(atoms[at], 0), len(atoms) - at), 1, -1)
        size = next((n for n in sizes if tuple(atoms[at : at + n]) in kinds), 1) if sizes else 1
        phrase, at = tuple(atoms[at : at + size]), at + size
        following = atoms[at] if at < len(atoms) else ""
        named = following == ":" and len(phrase[0]) > 1 and re.search("[aeiou]", typed[at - 1])
        if phrase[0] not in _QUOTES:
            found.append(_token(phrase, defined, bool(named), following == "is"))
    return found


@lru_cache(maxsize=20_000)
def _token(phrase: tuple[str, ...], defined: frozenset[str], named: bool, subject: bool) -> Token:
    """One object for one token, so that parsers know it again. A `subject` comes before "is"."""
    own = _lexicon()[0].get(phrase, {})
    if len(phrase) == 1:
        own = _by_its_form(phrase[0], own, defined, named) | ({} if phrase[0] in defined else own)
        if subject:
            own.pop("article", None)
    return Token(" ".join(phrase), own)


@lru_cache(maxsize=4096)
def kinds_in(text: str) -> frozenset[str]:
    return frozenset().union(*(token.kinds for token in tokens(text)))


def _by_its_form(
    atom: str, listed: dict[str, Any], defined: frozenset[str], named: bool
) -> dict[str, Any]:
    if atom.isascii() and atom.isdecimal():
        return {"digits": atom} | ({"number": int(atom)} if len(atom) < 3 else {})
    if atom in defined:
        return {"mark": atom}
    if len(atom) == 1 and (atom.isascii() or not atom.isalpha()):
        return _of_a_sign(atom, listed)
    own: dict[str, Any] = {} if listed else {"unknown": atom}
    # BWW is three marks, but the Bob of "Bob:" is a name.
    letters = set(atom) - defined
    if 1 < len(atom) <= 10 and not named and any(letters <= s.roles.keys() for s in SCHEMES):
        own["marks"] = tuple(atom)
    return own


def _of_a_sign(atom: str, listed: dict[str, Any]) -> dict[str, Any]:
    if "─" <= atom <= "╿":
        return {"link": True}
    if not atom.isprintable():
        return {"unknown": atom}
    if listed.keys() & {"link", "pause", "bracket", "win", "nothing"} or atom == "&":
        return {}
    return {"mark": atom, "letter" if atom.isalpha() else "sign": atom}
