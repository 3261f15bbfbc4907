"""The few pieces that the grammars need beyond those of `parsy`: they work on tokens."""

import itertools
from collections.abc import Callable
from typing import Any, NamedTuple

from parsy import Parser, Result, alt, fail, seq, success

from keypeg.notation.vocabulary import Token

_END = Token("", {})
_FAILURE = Result(False, -1, None, -1, frozenset())

# For each parser, a tree of the runs of tokens that it has looked at, with its results as leaves.
_memory: dict[Parser, dict[Token, Any]] = {}
_remembered, _MOST_REMEMBERED = itertools.count(1), 100_000


class Parsed(NamedTuple):
    value: Any
    rest: list[Token]


class _Stream(list[Token]):
    seen = 0  # the last place that a parser has looked at


def parsed(parser: Parser, tokens: list[Token]) -> Parsed | None:
    """What `parser` makes of the start of `tokens`, and those that it leaves."""
    result = _recalled(parser, _Stream([*tokens, _END]), 0)
    return Parsed(result.value, tokens[result.index :]) if result.status else None


def either(*parsers: Parser) -> Parser:
    """The first of `parsers` that fits. It is remembered, and so is each of them."""
    return _remembering(alt(*map(_remembering, parsers)))


def _remembering(parser: Parser) -> Parser:
    return Parser(lambda stream, at: _recalled(parser, stream, at))


def _recalled(parser: Parser, stream: _Stream, at: int) -> Result:
    """A result depends only on the tokens that were looked at, and the lines of games are alike."""
    known: Any = _memory.get(parser, {})
    last = at - 1
    while type(known) is dict:
        known = known.get(stream[last := last + 1])
    outer = stream.seen
    if known is None:
        stream.seen = at
        result = parser(stream, at)
        last, known = stream.seen, (result.index - at, result.value) if result.status else ()
        if not next(_remembered) % _MOST_REMEMBERED:
            _memory.clear()
        branch = _memory.setdefault(parser, {})
        for token in stream[at:last]:
            branch = branch.setdefault(token, {})
        branch[stream[last]] = known
    stream.seen = max(outer, last)
    return Result.success(at + known[0], known[1]) if known else _FAILURE


def kind(*names: str) -> Parser:
    """A token of one of these kinds, which gives its value; or one that is written as a 'name'."""
    texts = {name[1:-1] for name in names if name[0] == "'"}

    def parse(stream: _Stream, at: int) -> Result:
        token, stream.seen = stream[at], max(stream.seen, at)
        for name in names if token is not _END else ():
            if name in token.kinds or token.text in texts or name == "any":
                return Result.success(at + 1, token.kinds.get(name, token.text))
        return _FAILURE

    return Parser(parse)


def such(parser: Parser, test: Callable[[Any], object]) -> Parser:
    return parser.bind(lambda value: success(value) if test(value) else fail(""))


def no(parser: Parser) -> Parser:
    """Goes on only where `parser` would not."""
    return parser.should_fail("")


def one_or_more(first: Parser, later: Parser) -> Parser:
    return seq(first, later.many()).combine(lambda head, others: [head, *others])


word = kind("any")
end = no(word)
