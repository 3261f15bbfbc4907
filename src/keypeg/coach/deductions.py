"""The second step of a hint: what follows from the rows, in plain words or as a grid."""

import itertools
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

import numpy as np

from keypeg.coach import squares, wording
from keypeg.coach.evidence import Evidence, Proof, known_bounds
from keypeg.coach.facts import Fact, bits
from keypeg.coach.position import ClueLike, as_clues, fitting
from keypeg.coach.prover import Bounds
from keypeg.engine import answers, arrays
from keypeg.engine.candidates import Candidates
from keypeg.rules import Board, Clue
from keypeg.rules.english import spelled
from keypeg.rules.messages import Message, Piece, sentence
from keypeg.strategy.analyser import is_listed

Span = tuple[int, int]

# From the most telling to the least.
_KINDS = ("absent", "at", "exactly", "at-least", "one-of", "not-at", "among", "at-most")
_SECONDS = 0.5
# Finding the rows behind a fact takes a look at every code, so a larger board cites only so many.
_ALL_CITED, _CITED = 200_000, 16
_EASY = 4  # the most rows that a person can hold in mind
_LONG = 20  # squares are read in a game's first so many rows
# The most letters that are worth naming as a choice: in one position, and anywhere in the word.
_FEW_HERE, _FEW = 8, 5
_COMMON = 10  # the letters among which those are looked for


@dataclass(frozen=True)
class Deduction:
    """Something true of every possible code, with the `rows` (counted from 1) that prove it.

    By `kind`, the `colors` (counted from 0) are "absent"; "at" or "not-at" the `positions`
    (counted from 1); there "exactly", "at-least" or "at-most" `count` times; or from `count` to
    `most` of those "among" them are in the code; or "one-of" them is, at the position if there is
    one. It is `new` unless the rows before the last one already showed it.
    """

    text: Message
    rows: tuple[int, ...]
    kind: str
    colors: tuple[int, ...]
    positions: tuple[int, ...] = ()
    count: int = 0
    most: int = 0
    new: bool = True

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Notes:
    """`possible[position][color]`, both from 0, is False only where that is proven.

    `complete` says that each True is proven too: some possible code has that peg.
    """

    possible: tuple[tuple[bool, ...], ...]
    complete: bool


def notes(board: Board, clues: Iterable[ClueLike], *, time_limit: float | None = None) -> Notes:
    """The notes grid, filled by deduction. Raises `NoSuchCodeError` if no code fits."""
    candidates = fitting(board, as_clues(board, clues), time_limit)
    bounds, complete = known_bounds(candidates, time.monotonic() + (time_limit or _SECONDS))
    return Notes(
        tuple(
            tuple(bool(places >> peg & 1) for places in bounds.places) for peg in range(board.pegs)
        ),
        complete,
    )


def deduce(
    board: Board,
    clues: Iterable[ClueLike],
    *,
    names: Sequence[str] | None = None,
    time_limit: float | None = None,
) -> list[Deduction]:
    """What the rows prove, the most helpful first. It is empty before the first row.

    `names` are what to call the colours, such as "red"; the default is the board's symbols.
    Raises `NoSuchCodeError` if no code fits.
    """
    rows, palette = as_clues(board, clues), wording.Palette(board, names)
    candidates, seconds = fitting(board, rows, time_limit), (time_limit or _SECONDS) / 2
    if not rows:
        return []
    bounds, _ = known_bounds(candidates, time.monotonic() + seconds)
    evidence = Evidence(candidates, time.monotonic() + seconds)
    facts = sorted(_facts(board, bounds), key=lambda fact: _KINDS.index(fact.kind))
    deductions, played = list(_among(candidates, palette)), _played(rows)
    if board.words:
        # Of a letter that nobody has played, these say little but that it is rare.
        rare = ("not-at", "at-most")
        facts = [fact for fact in facts if fact.kind not in rare or fact.color in played]
        facts += _choices(candidates, bounds)
    marked = bool(board.words) and squares.has_squares(board)
    absent: dict[tuple[Proof, bool], list[int]] = {}
    for fact in facts if board.size <= _ALL_CITED else facts[:_CITED]:
        proof = evidence.proof_of(fact)
        if proof.rows and fact.kind == "absent":
            absent.setdefault((proof, marked and fact.color in played), []).append(fact.color)
        elif proof.rows:
            deductions.append(_worded(fact, proof, palette))
    for ((cited, new), _), colors in absent.items():
        text = _says(board, cited, "rule", "out ", palette.named(colors))
        deductions.append(Deduction(text, cited, "absent", tuple(colors), new=new))

    def worth(deduction: Deduction) -> tuple[bool, bool, bool, int]:
        # A player who asks after every row should hear something new, and easy to follow.
        strength = _KINDS.index(deduction.kind)
        if deduction.kind in ("absent", "not-at") and board.words:
            strength = _KINDS.index("not-at") if played & {*deduction.colors} else len(_KINDS)
        strength += deduction.kind == "one-of" and len(deduction.colors) > 3
        weak = strength >= _KINDS.index("among") or len(deduction.rows) > _EASY
        return not deduction.new, _on_view(deduction, rows), weak, strength + len(deduction.rows)

    deductions.sort(key=worth)
    if not marked:
        return deductions
    placings = [*_placings(rows, palette)]
    told = {(own.kind, own.colors) for own in placings}
    news = [d for d in deductions if not _on_view(d, rows) and (d.kind, d.colors) not in told]
    return sorted([*placings, *news], key=lambda own: not own.new) or deductions


def _played(clues: Sequence[Clue]) -> set[int]:
    return {color for clue in clues for color in clue.guess.colors}


def _placings(clues: Sequence[Clue], palette: wording.Palette) -> Iterator[Deduction]:
    """The letters that the squares alone leave no choice of position, or little."""
    rows, pegs = [*range(1, len(clues) + 1)][:_LONG], palette.board.pegs

    def room(color: int, rows: Sequence[int]) -> squares.Room | None:
        return squares.rooms([clues[row - 1] for row in rows]).get(color)

    def shows(color: int, rows: Sequence[int], whole: squares.Room) -> bool:
        return (part := room(color, rows)) is not None and part[:2] == whole[:2]

    for color, whole in sorted(squares.rooms(clues).items(), key=lambda own: len(own[1].free)):
        sure = len(whole.free) == whole.copies
        if not (sure or len(whole.free) <= min(3, pegs - 2)) or not shows(color, rows, whole):
            continue
        cited = rows
        for row in reversed(rows):
            if shows(color, fewer := [other for other in cited if other != row], whole):
                cited = fewer
        _, free, tried, taken = room(color, cited) or whole
        why = [f"it is not in {_positions(tried, 'or')}"] if tried else []
        why += [f"{_positions(taken)} {'are' if len(taken) > 1 else 'is'} taken"] if taken else []
        text = sentence(
            wording.rows_do(cited, "leave"),
            f" only {_positions(free, 'and' if sure else 'or')} for ",
            "another " * (color in taken.values()),
            palette.named([color]),
            f": {', and '.join(why)}",
        )
        barred = [peg for peg in range(pegs) if peg not in free and taken.get(peg) != color]
        kind, places = ("at", free) if sure else ("not-at", barred)
        positions, new = tuple(peg + 1 for peg in places), len(clues) in cited
        yield Deduction(text, tuple(cited), kind, (color,), positions, new=new)


def _positions(pegs: Iterable[int], last: str = "and") -> str:
    numbers = sorted(peg + 1 for peg in pegs)
    return f"position{'s' * (len(numbers) > 1 and last == 'and')} {wording.listed(numbers, last)}"


def _choices(candidates: Candidates, bounds: Bounds) -> Iterator[Fact]:
    """A few letters of which the word needs one: in some position, or anywhere, as with vowels."""
    for peg in range(candidates.board.pegs):
        first, *others = (color for color, places in enumerate(bounds.places) if places >> peg & 1)
        if 0 < len(others) < _FEW_HERE:
            yield Fact("at", first, 0, (peg,), tuple(others))
    words, played = candidates.rows(candidates.count), _played(candidates.clues)
    has = {
        color: bits((words == color).any(axis=1))
        for color, least in enumerate(bounds.least)
        if not least and color not in played
    }
    common = sorted(has, key=lambda color: -has[color].bit_count())[:_COMMON]
    # Of a handful of words, some few letters are always needed.
    for size in range(2, min(_FEW, len(words) // 4) + 1):
        for first, *others in itertools.combinations(sorted(common), size):
            if reduce(or_, map(has.__getitem__, others), has[first]).bit_count() == len(words):
                yield Fact("at-least", first, 1, (), tuple(others))
                return


def _on_view(deduction: Deduction, clues: Sequence[Clue]) -> bool:
    """Whether it only repeats or counts the marks of single pegs, which a player can see."""
    marked = [clue.guess.colors for clue in clues if clue.feedback.marks]
    if deduction.kind == "at-most":
        return bool(marked)
    return deduction.count < 2 and all(
        any(row[position - 1] == color if position else color in row for row in marked)
        for color in deduction.colors
        for position in deduction.positions or [0]
    )


def _facts(board: Board, bounds: Bounds) -> Iterator[Fact]:
    settled, pegs, repeats = bounds.settled(), range(board.pegs), not board.distinct_secrets
    for color, places in enumerate(bounds.places):
        least, most = bounds.least[color], bounds.most[color]
        if not most:
            yield Fact("absent", color)
            continue
        sure = [peg for peg in pegs if (places & settled) >> peg & 1]
        for peg in sure:
            yield Fact("at", color, places=(peg,))
        if least == most > len(sure) and repeats:
            yield Fact("exactly", color, least)
        elif least > len(sure):
            yield Fact("at-least", color, least)
        elif least < most < board.pegs and repeats:
            yield Fact("at-most", color, most)
        barred = tuple(peg for peg in pegs if not (places | settled) >> peg & 1)
        if barred and most > len(sure):
            yield Fact("not-at", color, places=barred)


def _worded(fact: Fact, proof: Proof, palette: wording.Palette) -> Deduction:
    positions = tuple(place + 1 for place in fact.places)
    text = _says(palette.board, proof.rows, "show", "that ", fact.claim(palette))
    kind, colors = "one-of" if fact.others else fact.kind, (fact.color, *fact.others)
    return Deduction(text, proof.rows, kind, colors, positions, fact.count, 0, proof.new)


def _among(candidates: Candidates, palette: wording.Palette) -> Iterator[Deduction]:
    """The last row's matches, exact or near, limit how many of its colours are in the code."""
    board, (*earlier, clue) = candidates.board, candidates.clues
    colors, rows = tuple(sorted(set(clue.guess.colors))), (len(candidates.clues),)
    if board.rule.shape.by_peg:
        return
    span, before = _listed_spans(clue) if is_listed(candidates) else _counted_spans(clue)
    least, most = span
    if 0 < least < len(colors) and (least > before[0] or most < before[1]):
        between = f"{spelled(least)} {'or' if most == least + 1 else 'to'} {spelled(most)}"
        amount = f"exactly {spelled(least)}" if least == most else between
        if least + 1 < most == len(colors):
            amount = f"at least {spelled(least)}"
        claim = f" {'is' if amount.endswith('one') else 'are'} in the {board.spelling.noun}"
        text = _says(board, rows, "show", f"that {amount} of ", palette.named(colors), claim)
        yield Deduction(text, rows, "among", colors, (), least, most, new=clue not in earlier)


def _listed_spans(clue: Clue) -> tuple[Span, Span]:
    """How many of the guess's colours a code has that fits the clue, and how many any code has."""
    codes = arrays.all_codes(clue.guess.board)
    present = np.zeros(len(codes), np.uint8)
    for color in set(clue.guess.colors):
        present += Fact("at-least", color, 1).holds(codes)
    own = present[answers.fitting(codes, [clue])]
    return (int(own.min()), int(own.max())), (int(present.min()), int(present.max()))


def _counted_spans(clue: Clue) -> tuple[Span, Span]:
    """The same under `counts`, with no list of codes."""
    board, copies = clue.guess.board, Counter(clue.guess.colors)
    matches, others = board.pegs - clue.feedback.miss, board.colors - len(copies)
    if board.distinct_secrets:
        return (matches, matches), (max(board.pegs - others, 0), len(copies))
    earned = itertools.accumulate(sorted(copies.values(), reverse=True), initial=0)
    span = sum(pegs < matches for pegs in earned), min(matches, len(copies))
    return span, (int(not others), len(copies))


def _says(board: Board, rows: tuple[int, ...], verb: str, *rest: Piece) -> Message:
    # Most of what follows in a word game follows only because so few rows of letters are words.
    given = "given the word list, " if board.words else ""
    return sentence(given, wording.rows_do(rows, verb), " ", *rest)
