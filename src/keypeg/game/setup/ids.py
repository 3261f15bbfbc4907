"""Game ids, and the secrets that they deal. A hash, unlike a random generator, never changes.

`k1-4x6n-a10-…` is a classic board. `k2-4x6-pds-a10-…` adds the rule and a letter for each other
option, and has `w` and the start of a word list's id in place of the size. Five rules have a letter
of their own, and any other has its name between dots.
"""

import hashlib
import itertools
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from keypeg.game.setup.defaults import list_id
from keypeg.game.setup.modes import LEVELS, Level
from keypeg.rules import Board, Code, IllegalError, MalformedError, Rules, Terms
from keypeg.rules.editions import edition
from keypeg.rules.english import quoted
from keypeg.rules.options import GameOptions
from keypeg.rules.scoring import RULES
from keypeg.rules.spelling import BLANK, folded
from keypeg.rules.wordlists import WordList

SEED_BITS = 40
# Crockford's base 32: no letter can be taken for a digit.
DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"

_LETTERS = {"counts": "c", "per-peg": "p", "exact-only": "e", "total-only": "t", "loose": "l"}
_SIZE = "[0-9]{1,2}x[0-9]{1,2}"
_TAIL = f"-(?P<level>[baiemd])(?P<limit>[0-9]{{1,2}})-(?P<seed>[{DIGITS}]{{8}})[{DIGITS}]{{2}}"
_VERSIONS = (
    re.compile(f"k1-(?P<size>{_SIZE})(?P<flags>n?){_TAIL}"),
    re.compile(
        f"k2-(?:(?P<size>{_SIZE})|w(?P<list>[0-9a-f]{{8}}))"
        r"-(?P<rule>[cpetl]|\.[^.\s]{1,64}\.)"
        f"(?P<flags>n?d?(?:z(?P<barred>[0-9]{{1,2}}))?b?[sh]?){_TAIL}"
    ),
)

# Given the start of a word list's id, that list, or None.
ListFinder = Callable[[str], WordList | None]


class Deal(NamedTuple):
    """All that a game id holds."""

    level: Level
    board: Board
    terms: Terms
    seed: int


def game_id(deal: Deal) -> str:
    level, board, terms, seed = deal
    extras = "b" * (board.symbols[-1] == BLANK) + "s" * terms.consistent_only + "h" * terms.hard
    classic = board.rules.is_classic and not extras
    game = f"k1-{deck(board.rules)}" if classic else f"k2-{_in_full(board.rules)}{extras}"
    return _with_check(f"{game}-{level[0]}{terms.limit}-{_base32(seed, SEED_BITS // 5)}")


def read_game_id(text: str, find_list: ListFinder | None = None) -> Deal:
    """The id may be pasted with the result text around it."""
    plain = folded(text)
    match = next(filter(None, (version.search(plain) for version in _VERSIONS)), None)
    if not match:
        example = game_id(Deal("amateur", Board(), Terms(10), 123456789012))
        what = f"{quoted(text)} is not a game id" if text.strip() else "give a game id"
        raise MalformedError(f"{what}, which looks like {example}")
    if match[0] != _with_check(match[0][:-2]):
        raise MalformedError(f"the game id {match[0]} has a typing mistake")
    level = next(level for level in LEVELS if level[0] == match["level"])
    seed = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(match["seed"]))
    fields = match.groupdict()
    options, wanted = _options(fields), fields.get("list")
    board = _word_board(options, wanted, find_list) if wanted else options.board()
    return Deal(level, board, options.terms(), seed)


def deck(rules: Rules) -> str:
    """Names the secrets and the rule. One seed deals related codes only within one deck."""
    if rules.is_classic:
        return f"{rules.pegs}x{rules.colors}{'' if rules.repeats else 'n'}"
    return _in_full(rules)


def dealt(board: Board, seed: int, distinct: bool) -> Code:
    """The secret that `seed` deals, each as likely as its weight. `distinct` is for pegs."""
    name = f"{board.pegs}x{board.colors}" if board.rules.is_classic else _in_full(board.rules)
    if board.words:
        return board.code(board.words.drawn(hashed(f"secret {name} {seed}")))
    draws = (f"secret {name} {seed}" + " again" * tries for tries in itertools.count())
    rows = (_drawn_row(board, hashed(draw), distinct) for draw in draws)
    return Code(board, next(row for row in rows if row[0] != board.barred_first))


def hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(f"keypeg {text}".encode()).digest())


def _drawn_row(board: Board, number: int, distinct: bool) -> tuple[int, ...]:
    palette, colors = list(range(board.colors)), []
    for _ in range(board.pegs):
        number, index = divmod(number, len(palette))
        colors.append(palette.pop(index) if distinct else index)
    return tuple(colors)


def _in_full(rules: Rules) -> str:
    words, barred, name = rules.words, rules.barred_first, rules.rule.name
    size = f"w{list_id(words)[:8]}" if words else f"{rules.pegs}x{rules.colors}"
    rule = _LETTERS.get(name, f".{name}.") if rules.rule in RULES.values() else "?"
    flags = "n" * (not rules.repeats) + "d" * (rules.secrets == "distinct")
    return f"{size}-{rule}{flags}" + ("" if barred is None else f"z{barred}")


def _options(fields: dict[str, str]) -> GameOptions:
    flags, rule, barred = fields["flags"], fields.get("rule", "c"), fields.get("barred")
    return GameOptions(
        rule=next((name for name, own in _LETTERS.items() if own == rule), rule.strip(".")),
        repeats="n" not in flags,
        secrets="distinct" if "d" in flags else None,
        barred_first=int(barred) if barred else None,
        blank="b" in flags or None,
        limit=int(fields["limit"]),
        allowed="consistent" if "s" in flags else "hard" if "h" in flags else None,
    ).sized(fields["size"])


def _word_board(options: GameOptions, wanted: str, find_list: ListFinder | None) -> Board:
    """The id names the list as its options have cut it down."""
    for words in filter(None, (find_list and find_list(wanted), edition("word").words)):
        board = replace(options, word_list=words).board()
        if board.words and list_id(board.words).startswith(wanted):
            return board
    raise IllegalError(
        "this game id needs the word list that it was played with, which is not here"
    )


def _base32(number: int, digits: int) -> str:
    return "".join(DIGITS[number >> 5 * place & 31] for place in range(digits))


def _with_check(text: str) -> str:
    return text + _base32(hashed(text), 2)
