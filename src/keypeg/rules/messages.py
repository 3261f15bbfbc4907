"""Sentences in typed parts, so that each front end can draw codes, colours and options its way.

A `Message` is a string, its plain wording, which is what the library and every JSON `text` field
give. Its `parts` are for a front end that can do better: the page draws pegs for a code, and offers
a button where the terminal names a flag. An error may carry one as its argument.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol, Self

PartKind = Literal["text", "code", "color", "row", "count", "term", "option"]


class Part(NamedTuple):
    """`value` is, by `kind`: a code's colour numbers; a colour's number, from 0; a row's number,
    from 1; a count; "exact", "near" or "miss"; or the options to set, such as {"swapped": True}."""

    kind: PartKind
    text: str
    value: Any = None


class HasParts(Protocol):
    """A `Message` or a `Code`."""

    @property
    def parts(self) -> tuple[Part, ...]: ...


Piece = str | Part | HasParts


class Message(str):
    """Plain text that remembers its parts. A `Code` among the pieces becomes a part of its own."""

    parts: tuple[Part, ...]

    def __new__(cls, *pieces: Piece) -> Self:
        parts: list[Part] = []
        for part in (part for piece in pieces for part in _parts(piece) if part.text):
            if parts and parts[-1].kind == part.kind == "text":
                part = Part("text", parts.pop().text + part.text)
            parts.append(part)
        message = super().__new__(cls, "".join(part.text for part in parts))
        message.parts = tuple(parts)
        return message

    def __reduce__(self) -> tuple[object, ...]:
        return Message, self.parts


def _parts(piece: Piece) -> tuple[Part, ...]:
    if isinstance(piece, Part):
        return (piece,)
    if isinstance(piece, str) and not isinstance(piece, Message):
        return (Part("text", piece),)
    return piece.parts


def color(number: int, name: str) -> Part:
    return Part("color", name, number)


def row(number: int) -> Part:
    """The number alone: the word "row" is ordinary text."""
    return Part("row", str(number), number)


def count(number: int) -> Part:
    return Part("count", str(number), number)


def term(name: Literal["exact", "near", "miss"]) -> Part:
    return Part("term", name, name)


def option(**settings: str | bool) -> Part:
    """`option(rule="loose")` reads "--rule loose", and `option(swapped=True)` "--swapped"."""
    flags = (
        f"--{name.replace('_', '-')}" + ("" if value is True else f" {value}")
        for name, value in settings.items()
    )
    return Part("option", " ".join(flags), settings)


def joined(pieces: Iterable[Piece], between: str = " ", last: str | None = None) -> Message:
    """`joined(names, ", ", " and ")` gives "a, b and c"."""
    result: list[Piece] = []
    for piece in pieces:
        result += [between, piece]
    if last is not None and len(result) > 2:
        result[-2] = last
    return Message(*result[1:])


def sentence(*pieces: Piece) -> Message:
    """With a capital, unless it starts with a code, and with a full stop."""
    first, *rest = Message(*pieces).parts
    if first.kind not in ("code", "option"):
        first = first._replace(text=first.text[0].upper() + first.text[1:])
    return Message(first, *rest, ".")


def message_of(source: str | Exception) -> Message:
    """The message that a text or an error holds, with its parts if it has any."""
    if isinstance(source, Exception):
        carried = source.args[0] if source.args else None
        return carried if isinstance(carried, Message) else Message(str(source))
    return Message(source)
