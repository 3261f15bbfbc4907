"""The shipped strategies, all proven optimal. Each `*.json.xz` records the command that made it."""

import json
import lzma
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from keypeg.engine import arrays
from keypeg.engine.candidates import Listed
from keypeg.rules import Board, Rules, Terms
from keypeg.rules.editions import edition_name
from keypeg.rules.feedback import answer_number
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.trees.plans import Path as Answers
from keypeg.strategy.trees.plans import Plan, plan_of
from keypeg.strategy.trees.tree import Tree

FOLDER = Path(__file__).parent
VERSION = 1


@dataclass(frozen=True)
class Book:
    command: str
    total: int
    depth: int
    max_depth: int | None  # the limit under which it is optimal
    plan: Plan

    def at(self, candidates: Listed) -> Plan | None:
        """The rest of the plan, if the game has followed the book so far."""
        path: Answers = ()
        position = Listed.of(candidates.board)
        for clue in candidates.clues:
            planned = arrays.unrank(candidates.board, self.plan.get(path, position.ranks[0]))
            if clue.guess.colors != planned.colors:
                return None
            path += (answer_number(clue.feedback),)
            position = position.narrow(clue)
        rest = {
            own[len(path) :]: guess for own, guess in self.plan.items() if own[: len(path)] == path
        }
        return {(): int(position.ranks[0]), **rest}


def _name(rules: Rules) -> str | None:
    """Classic Mastermind goes by its size, and any other game by its edition."""
    if not rules.is_classic:
        return edition_name(rules)
    return f"{rules.pegs}x{rules.colors}{'' if rules.repeats else '-no-repeats'}"


def find_book(rules: Rules, terms: Terms = FREE_PLAY) -> Book | None:
    """The book that is optimal among the trees that keep to the terms, if there is one."""
    name = None if terms.restricted or rules.weighted else _name(rules)
    for book in (_read(name), _read(f"{name}-within-{terms.limit}")) if name else ():
        if book and (terms.limit is None or book.depth <= terms.limit):
            return book
    return None


def book_depth(board: Board) -> int | None:
    """The most guesses that `best` needs on `board`, if it has a book."""
    book = find_book(board.rules)
    return book.depth if book else None


@cache
def _read(name: str) -> Book | None:
    file = FOLDER / f"{name}.json.xz"
    if not file.is_file():
        return None
    stored = json.loads(lzma.decompress(file.read_bytes()))
    plan = {tuple(bytes.fromhex(path)): guess for path, guess in stored["plan"].items()}
    figures = (stored[name] for name in ("command", "total", "depth", "max_depth"))
    return Book(*figures, plan=plan)  # type: ignore[misc]


def packed(tree: Tree, command: str, max_depth: int | None) -> bytes:
    """The contents of the book file for `tree`."""
    plan = {bytes(path).hex(): guess for path, guess in plan_of(tree).items()}
    figures = {"total": tree.total, "depth": tree.depth, "max_depth": max_depth}
    stored = {"version": VERSION, "command": command, **figures, "plan": plan}
    return lzma.compress(json.dumps(stored, sort_keys=True, separators=(",", ":")).encode())
