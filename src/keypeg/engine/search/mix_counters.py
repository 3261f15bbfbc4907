"""The vector loops behind the bounds by mixes, with a mix or a guess in each byte of a vector.

`docs/bounds.md` proves the *crowding* and *three guesses* bounds that they work out.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.scores import PIECE
from keypeg.engine.kernels.vectors import BYTES, I8, I16, I32, I64, SCORES, WORD, Writer
from keypeg.rules import MAX_COLORS

NOTHING = 255  # as a colour or a number of matches, it pads a vector


def guesses_at_once(pegs: int) -> int:
    """Up to four pegs, a mix has at most 24 guesses."""
    return PIECE if pegs <= 4 else WORD


def _equal(w: Writer, lanes: Any, value: Any) -> Any:
    return w.icmp_unsigned("==", lanes, w.splat(lanes.type, value))


def _capped(w: Writer, lanes: Any, most: Any) -> Any:
    return w.llvm("umin", lanes, w.splat(lanes.type, most))


def _add_where(w: Writer, slot: Any, chosen: Any, more: Any) -> None:
    """A count stops at 255, which `Mixes` makes sure is more than a class has room for."""
    old = w.load(slot)
    w.store(w.select(chosen, w.llvm("uadd.sat", old, more), old), slot)


def _sum(w: Writer, terms: list[Any]) -> Any:
    return reduce(w.add, [w.zext(term, ir.VectorType(I16, term.type.count)) for term in terms])


def _room(w: Writer, pegs: int, reach: Any, depth: Any) -> Any:
    """How many codes a group can hold before it is crowded, as `mix_bounds.room` works it out."""
    outsiders = I64(pegs * (pegs + 1) // 2)
    spare = w.and_(w.icmp_signed("<=", depth, I64(3)), w.icmp_signed("<=", reach, outsiders))
    return w.add(w.sub(reach, I64(1)), w.zext(spare, I64))


def _floors(w: Writer, count: Any, depth: Any, groups: Any, housed: Any, padding: Any) -> Any:
    """3·count − groups + crowded. Within three guesses, a crowded lane has no score."""
    kind = housed.type
    crowded = w.sub(w.splat(kind, count), housed)
    floors = w.add(w.sub(w.splat(kind, w.mul(count, I64(3))), w.zext(groups, kind)), crowded)
    allowed = w.splat(kind, w.select(w.icmp_signed(">", depth, I64(3)), count, I64(0)))
    return w.or_(floors, w.sext(w.or_(w.icmp_unsigned(">", crowded, allowed), padding), kind))


def _count_classes(w: Writer, pegs: int, terms: Any, kinds: Any, pieces: Any, out: Any) -> Any:
    """Write the sizes of each mix's classes and then its most groups. Return the reach.

    A term is the address of a row of matches, and how many secrets have that row, in four bytes.
    """
    highest = w.variable(BYTES(None))
    with w.loop(pieces) as piece:
        slots = [w.variable(BYTES(None)) for _ in range(pegs + 1)]
        with w.loop(kinds) as kind:
            term = w.at(w.pointer(terms), ir.ArrayType(I64, 2), kind.index)
            matches = w.get(w.pointer(w.get(term, I64)), BYTES, piece.index)
            secrets = w.bitcast(w.splat(ir.VectorType(I32, WORD // 4), w.get(term, I32, 2)), BYTES)
            for k, slot in enumerate(slots):
                _add_where(w, slot, _equal(w, matches, k), secrets)
        sizes = [w.load(slot) for slot in slots]
        # With every peg matched, one of them cannot be the only one out of place.
        answers = [_capped(w, size, min(k + 1, pegs)) for k, size in enumerate(sizes)]
        groups = reduce(w.add, answers, _capped(w, sizes[pegs], 1))
        into = w.at(w.pointer(out), ir.ArrayType(BYTES, pegs + 2), piece.index)
        for place, lanes in enumerate([*sizes, groups]):
            w.put(into, place, lanes)
        w.store(w.llvm("umax", w.load(highest), groups), highest)
    return w.zext(w.llvm("vector.reduce.umax", w.load(highest)), I64)


def _mix_floors(w: Writer, pegs: int, counts: Any, pieces: Any, count: Any, *rest: Any) -> Any:
    """From what `_count_classes` wrote, write a floor for each mix. Return the lowest."""
    depth, reach, out = rest
    each = _room(w, pegs, reach, depth)
    rooms = [w.mul(each, I64(k + 1)) for k in range(pegs)]
    rooms.append(w.add(w.mul(each, I64(pegs - 1)), I64(1)))
    rooms = [w.llvm("umin", room, I64(255)) for room in rooms]
    least = w.variable(w.splat(SCORES, -1))
    with w.loop(pieces) as piece:
        own = w.at(w.pointer(counts), ir.ArrayType(BYTES, pegs + 2), piece.index)
        housed = _sum(w, [_capped(w, w.get(own, BYTES, k), room) for k, room in enumerate(rooms)])
        groups = w.get(own, BYTES, pegs + 1)
        floors = _floors(w, count, depth, groups, housed, _equal(w, groups, 0))
        w.put(w.pointer(out), piece.index, floors)
        w.store(w.llvm("umin", w.load(least), floors), least)
    return w.zext(w.llvm("vector.reduce.umin", w.load(least)), I64)


def _score_mix(w: Writer, pegs: int, columns: Any, lanes: Any, colors: Any, *rest: Any) -> Any:
    """Write a floor for each guess of one mix, and return the lowest.

    Class k has the `sizes[k]` secrets in row k of `lists`, and its reach is `reaches[k]`.
    """
    count, depth, own_rows, lists, stride, sizes, reaches, out = rest
    kind = ir.VectorType(I8, guesses_at_once(pegs))
    least = w.variable(w.splat(ir.VectorType(I16, kind.count), -1))
    # A row for each (peg, colour), where `own_rows` looks for it: -1 for the guesses that have it.
    hits = w.room(BYTES, pegs * MAX_COLORS)
    with w.loop(w.udiv(lanes, I64(kind.count))) as piece:
        own = w.at(w.pointer(columns), ir.ArrayType(kind, pegs), piece.index)
        pegs_colors = [w.get(own, kind, peg) for peg in range(pegs)]
        with w.loop(colors) as color:
            for peg, column in enumerate(pegs_colors):
                row = w.at(hits, BYTES, w.add(w.mul(colors, I64(peg)), color.index))
                w.put(row, 0, w.sext(_equal(w, column, color.index), kind))
        groups, housed = kind(None), []
        for k in range(pegs + 1):
            secrets = w.at(w.pointer(lists), I32, w.mul(stride, I64(k)))
            parts = _count_groups(
                w, pegs, k, hits, own_rows, secrets, w.get(w.pointer(sizes), I64, k)
            )
            met = [_capped(w, part, 1) for part in parts + parts[-1:] * (k == pegs)]
            room = _room(w, pegs, w.zext(w.get(w.pointer(reaches), I8, k), I64), depth)
            groups = reduce(w.add, met, groups)
            housed.append(reduce(w.add, [_capped(w, part, room) for part in parts]))
        floors = _floors(
            w, count, depth, groups, _sum(w, housed), _equal(w, pegs_colors[0], NOTHING)
        )
        w.put(w.pointer(out), piece.index, floors)
        w.store(w.llvm("umin", w.load(least), floors), least)
    return w.zext(w.llvm("vector.reduce.umin", w.load(least)), I64)


def _count_groups(
    w: Writer, pegs: int, k: int, hits: Any, own_rows: Any, *listed: Any
) -> list[Any]:
    """The size of each group that the guesses make of a class, by its number of exact matches."""
    (secrets, size), kind = listed, ir.VectorType(I8, guesses_at_once(pegs))
    if not k:
        return [w.splat(kind, w.llvm("umin", size, I64(255)))]
    exacts = [exact for exact in range(k + 1) if (exact, k) != (pegs - 1, pegs)]
    slots = [w.variable(kind(None)) for _ in exacts]
    with w.loop(size) as index:
        secret = w.zext(w.get(secrets, I32, index.index), I64)
        offsets = w.at(w.pointer(own_rows), ir.ArrayType(I16, 2 * pegs), secret)
        rows = [w.at(hits, I8, w.zext(w.get(offsets, I16, peg), I64)) for peg in range(pegs)]
        negated = reduce(w.add, [w.get(row, kind) for row in rows])
        for exact, slot in zip(exacts, slots, strict=True):
            _add_where(w, slot, _equal(w, negated, -exact), w.splat(kind, 1))
    return [w.load(slot) for slot in slots]


_counting = Writer.instruction(_count_classes)
_flooring = Writer.instruction(_mix_floors)
_scoring = Writer.instruction(_score_mix)


@compiler.callback
def class_counter(pegs: int) -> Callable[..., Any]:
    def count(terms: int, kinds: int, pieces: int, out: int) -> Any:
        return _counting(pegs, (terms, kinds, pieces, out))

    return count


@compiler.callback
def floorer(pegs: int) -> Callable[..., Any]:
    def floors(counts: int, pieces: int, count: int, depth: int, reach: int, out: int) -> Any:
        return _flooring(pegs, (counts, pieces, count, depth, reach, out))

    return floors


@compiler.callback
def scorer(pegs: int) -> Callable[..., Any]:
    def score(
        columns: int,
        lanes: int,
        colors: int,
        count: int,
        depth: int,
        rows: int,
        lists: int,
        stride: int,
        sizes: int,
        reaches: int,
        out: int,
    ) -> Any:
        guesses, classes = (columns, lanes, colors), (lists, stride, sizes, reaches, out)
        return _scoring(pegs, guesses + (count, depth, rows) + classes)  # noqa: RUF005

    return score
