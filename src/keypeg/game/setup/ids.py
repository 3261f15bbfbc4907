"""Game ids, and the secrets that they deal. A hash, unlike a random generator, never changes.

`k1-4x6n-a10-…` is a classic board. `k2-4x6-pds-a10-…` adds a letter for the rule and for each other
term, and has `w` and the start of a word list's id in place of the size.
"""

import hashlib
import itertools
import re
from collections.abc import Callable
from typing import NamedTuple

from keypeg.game.setup.boards import BLANK, digits_from_zero, list_id, with_blank
from keypeg.game.setup.modes import LEVELS, Level
from keypeg.rules import Board, Code, IllegalError, MalformedError
from keypeg.rules.board import barred_first, with_barred_first, with_rule, word_list, written_in
from keypeg.rules.editions import edition
from keypeg.rules.english import quoted
from keypeg.rules.scoring import RULES
from keypeg.rules.symbols import folded

SEED_BITS = 40
# Crockford's base 32: no letter can be taken for a digit.
DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"

_RULES = {"c": "counts", "p": "per-peg", "e": "exact-only", "t": "total-only", "l": "loose"}
_SIZE = "[0-9]{1,2}x[0-9]{1,2}"
_TAIL = f"-(?P<level>[baiem])(?P<limit>[0-9]{{1,2}})-(?P<seed>[{DIGITS}]{{8}})[{DIGITS}]{{2}}"
_VERSIONS = (
    re.compile(f"k1-(?P<size>{_SIZE})(?P<terms>n?){_TAIL}"),
    re.compile(
        f"k2-(?:(?P<size>{_SIZE})|w(?P<list>[0-9a-f]{{8}}))-(?P<rule>[cpetl])"
        f"(?P<terms>n?d?(?:z(?P<barred>[0-9]{{1,2}}))?b?s?){_TAIL}"
    ),
)

# Given the start of a word list's id, a board with that list, or None.
ListFinder = Callable[[str], Board | None]


class Deal(NamedTuple):
    """All that a game id holds."""

    level: Level
    board: Board
    limit: int
    seed: int
    strict: bool = False


def game_id(deal: Deal) -> str:
    level, board, limit, seed, strict = deal
    extras = "b" * (board.symbols[-1] == BLANK) + "s" * strict
    classic = _is_classic(board) and not extras
    terms = f"k1-{deck(board)}" if classic else f"k2-{_terms(board)}{extras}"
    return _with_check(f"{terms}-{level[0]}{limit}-{_base32(seed, SEED_BITS // 5)}")


def read_game_id(text: str, find_list: ListFinder | None = None) -> Deal:
    """The id may be pasted with the result text around it."""
    plain = folded(text)
    match = next(filter(None, (version.search(plain) for version in _VERSIONS)), None)
    if not match:
        example = game_id(Deal("amateur", Board(), 10, 123456789012))
        what = (
            f"{quoted(text)} is not a game id, which" if text.strip() else "give a game id, which"
        )
        raise MalformedError(f"{what} looks like {example}")
    if match[0] != _with_check(match[0][:-2]):
        raise MalformedError(f"the game id {match[0]} has a typing mistake")
    level = next(level for level in LEVELS if level[0] == match["level"])
    seed = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(match["seed"]))
    board = _board(match.groupdict(), find_list)
    return Deal(level, board, int(match["limit"]), seed, "s" in match["terms"])


def deck(board: Board) -> str:
    """Names the secrets and the rule. One seed deals related codes only within one deck."""
    if _is_classic(board):
        return f"{board.pegs}x{board.colors}{'' if board.repeats else 'n'}"
    return _terms(board)


def dealt(board: Board, seed: int, distinct: bool) -> Code:
    """The secret that `seed` deals, each as likely as any other. `distinct` is for pegs."""
    name = f"{board.pegs}x{board.colors}" if _is_classic(board) else _terms(board)
    if words := word_list(board):
        return board.code(words.secrets[hashed(f"secret {name} {seed}") % board.size])
    draws = (f"secret {name} {seed}" + " again" * tries for tries in itertools.count())
    rows = (_drawn_row(board, hashed(draw), distinct) for draw in draws)
    return Code(board, next(row for row in rows if row[0] != barred_first(board)))


def hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(f"keypeg {text}".encode()).digest())


def _drawn_row(board: Board, number: int, distinct: bool) -> tuple[int, ...]:
    palette, colors = list(range(board.colors)), []
    for _ in range(board.pegs):
        number, index = divmod(number, len(palette))
        colors.append(palette.pop(index) if distinct else index)
    return tuple(colors)


def _is_classic(board: Board) -> bool:
    usual = board.rule.name == "counts" and board.secrets == "any"
    return usual and not word_list(board) and barred_first(board) is None


def _terms(board: Board) -> str:
    words, barred = word_list(board), barred_first(board)
    size = f"w{list_id(words)[:8]}" if words else f"{board.pegs}x{board.colors}"
    rule = board.rule.name[0] if board.rule in RULES.values() else "?"
    flags = "n" * (not board.repeats) + "d" * (board.secrets == "distinct")
    return f"{size}-{rule}{flags}" + ("" if barred is None else f"z{barred}")


def _board(fields: dict[str, str | None], find_list: ListFinder | None) -> Board:
    flags, rule = fields["terms"] or "", _RULES[fields.get("rule") or "c"]
    repeats, distinct = "n" not in flags, "d" in flags
    if wanted := fields.get("list"):
        return with_rule(_word_board(wanted, repeats, distinct, find_list), rule)
    size = fields["size"] or ""
    board = Board.parse(size, repeats=repeats, rule=rule, secrets="distinct" if distinct else "any")
    if barred := fields.get("barred"):
        board = with_barred_first(board, int(barred))
        board = written_in(board, digits_from_zero(board.colors) if barred == "0" else None)
    return with_blank(board) if "b" in flags else board


def _word_board(wanted: str, repeats: bool, distinct: bool, find_list: ListFinder | None) -> Board:
    for board in filter(None, (find_list and find_list(wanted), edition("word"))):
        words = word_list(board)
        if words and (board.repeats, board.secrets == "distinct") != (repeats, distinct):
            board = Board.from_words(
                words.secrets,
                words.guesses,
                repeats=repeats,
                secrets="distinct" if distinct else "any",
            )
            words = word_list(board)
        if words and list_id(words).startswith(wanted):
            return board
    raise IllegalError(
        "this game id needs the word list that it was played with, which is not here"
    )


def _base32(number: int, digits: int) -> str:
    return "".join(DIGITS[number >> 5 * place & 31] for place in range(digits))


def _with_check(text: str) -> str:
    return text + _base32(hashed(text), 2)
