"""The few pieces that the grammars need beyond those of `parsy`: they work on tokens."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from parsy import Parser, Result, fail, seq, success

from keypeg.notation.vocabulary import Token

_REMEMBERED = 30  # The lines of a game end alike, so what is made of so few tokens is kept.


class Parsed(NamedTuple):
    value: Any
    rest: list[Token]


def parsed(parser: Parser, stream: list[Token]) -> Parsed | None:
    """What `parser` makes of the start of `stream`, and the tokens that it leaves."""
    return (
        _parsed(parser, *stream)
        if len(stream) < _REMEMBERED
        else _parsed.__wrapped__(parser, *stream)
    )


@lru_cache(maxsize=20_000)
def _parsed(parser: Parser, *stream: Token) -> Parsed | None:
    result = parser(stream, 0)
    return Parsed(result.value, [*stream[result.index :]]) if result.status else None


def _failure(at: int) -> Result:
    return Result(False, -1, None, at, frozenset())


def kind(*names: str) -> Parser:
    """A token of one of these kinds, which gives its value; or one that is written as a 'name'."""
    texts = {name[1:-1] for name in names if name[0] == "'"}

    def parse(stream: Sequence[Token], at: int) -> Result:
        for token in stream[at : at + 1]:
            for name in names:
                if name in token.kinds or token.text in texts or name == "any":
                    return Result.success(at + 1, token.kinds.get(name, token.text))
        return _failure(at)

    return Parser(parse)


def such(parser: Parser, test: Callable[[Any], object]) -> Parser:
    return parser.bind(lambda value: success(value) if test(value) else fail(""))


def no(parser: Parser) -> Parser:
    """Goes on only where `parser` would not."""
    return parser.should_fail("")


def one_or_more(first: Parser, later: Parser) -> Parser:
    return seq(first, later.many()).combine(lambda head, others: [head, *others])


def either(*parsers: Parser) -> Parser:
    """The first of `parsers` that fits. Those that a token rules out are never retried."""

    @lru_cache(maxsize=4096)
    def possible(token: Token) -> list[Parser]:
        return [parser for parser in parsers if _may_start_with(parser, token)]

    def parse(stream: Sequence[Token], at: int) -> Result:
        for token in stream[at : at + 1]:
            for parser in possible(token):
                if (result := parser(stream, at)).status:
                    return result
        return _failure(at)

    return Parser(parse)


class _FirstOnly(list[Token]):
    """A stream of one token, which raises IndexError at any look past it."""

    def __getitem__(self, at: Any) -> Any:
        if isinstance(at, slice) and at.start:
            raise IndexError
        return super().__getitem__(at)


def _may_start_with(parser: Parser, token: Token) -> bool:
    try:
        return bool(parser(_FirstOnly([token]), 0).status)
    except IndexError:
        return True


word = kind("any")
end = no(word)
