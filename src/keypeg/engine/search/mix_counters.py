"""The vector loops behind the bounds by mixes, with a mix or a guess in each byte of a piece.

`docs/bounds.md` proves the *crowding* and *three guesses* bounds that they work out. Throughout, p
is a set's *reach*: no guess makes more groups of it, or of any part of it, counting a win twice.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.scores import PIECE, PIECE_SCORES
from keypeg.engine.kernels.vectors import I8, I32, I64, Writer

_BYTES = ir.VectorType(I8, PIECE)


def _pointer(w: Writer, address: Any) -> Any:
    return w.inttoptr(address, I8.as_pointer())


def _spread(w: Writer, base: Any, index: int) -> Any:
    """A piece of the byte that the 32-bit word at `index` has four times: a plain load on x86."""
    return w.bitcast(w.splat(ir.VectorType(I32, PIECE // 4), w.get(base, I32, index)), _BYTES)


def _equal(w: Writer, lanes: Any, other: Any) -> Any:
    """-1 in the lanes that are equal, and 0 in the others."""
    return w.sext(w.icmp_unsigned("==", lanes, other), _BYTES)


def _capped(w: Writer, lanes: Any, most: Any) -> Any:
    return w.llvm("umin", lanes, w.splat(_BYTES, most))


def _sum(w: Writer, terms: list[Any]) -> Any:
    return reduce(w.add, [w.zext(term, PIECE_SCORES) for term in terms])


def _room(w: Writer, pegs: int, reach: Any, depth: Any) -> Any:
    """How many codes a group can hold before it is crowded, as `mix_bounds.room` works it out."""
    outsiders = I64(pegs * (pegs + 1) // 2)
    spare = w.and_(w.icmp_signed("<=", depth, I64(3)), w.icmp_signed("<=", reach, outsiders))
    return w.add(w.sub(reach, I64(1)), w.zext(spare, I64))


def _floors(w: Writer, count: Any, depth: Any, groups: Any, housed: Any) -> Any:
    """Each code that its group has no room for costs a guess more. Within three, it is no score."""
    crowded = w.sub(w.splat(PIECE_SCORES, count), housed)
    floors = w.add(w.sub(w.splat(PIECE_SCORES, w.mul(count, I64(3))), groups), crowded)
    allowed = w.splat(PIECE_SCORES, w.select(w.icmp_signed(">", depth, I64(3)), count, I64(0)))
    return w.or_(floors, w.sext(w.icmp_unsigned(">", crowded, allowed), PIECE_SCORES))


def _count_classes(w: Writer, pegs: int, terms: Any, kinds: Any, pieces: Any, out: Any) -> Any:
    """Write the sizes of each mix's classes and then its bound on p. Return the highest bound.

    A term is the address of a row of matches, and how many secrets have that row, in every byte.
    """
    highest = w.variable(_BYTES(None))
    with w.loop(pieces) as piece:
        slots = [w.variable(_BYTES(None)) for _ in range(pegs + 1)]
        with w.loop(kinds) as kind:
            term = w.at(_pointer(w, terms), ir.ArrayType(I64, 2), kind.index)
            matches = w.get(_pointer(w, w.get(term, I64)), _BYTES, piece.index)
            for k, slot in enumerate(slots):
                more = w.and_(_equal(w, matches, w.splat(_BYTES, k)), _spread(w, term, 2))
                w.store(w.llvm("uadd.sat", w.load(slot), more), slot)
        sizes = [w.load(slot) for slot in slots]
        # With every peg matched, one of them cannot be the only one out of place.
        answers = [_capped(w, size, min(k + 1, pegs)) for k, size in enumerate(sizes)]
        bound = reduce(w.add, answers, _capped(w, sizes[pegs], 1))
        into = w.at(_pointer(w, out), ir.ArrayType(_BYTES, pegs + 2), piece.index)
        for place, lanes in enumerate([*sizes, bound]):
            w.put(into, place, lanes)
        w.store(w.llvm("umax", w.load(highest), bound), highest)
    return w.zext(w.llvm("vector.reduce.umax", w.load(highest)), I64)


def _mix_floors(w: Writer, pegs: int, counts: Any, pieces: Any, count: Any, *rest: Any) -> Any:
    """From what `_count_classes` wrote, write a floor for each mix. Return the lowest."""
    depth, most, out = rest
    each = _room(w, pegs, most, depth)
    rooms = [w.mul(each, I64(k + 1)) for k in range(pegs)]
    rooms.append(w.add(w.mul(each, I64(pegs - 1)), I64(1)))
    rooms = [w.select(w.icmp_signed(">", room, I64(255)), I64(255), room) for room in rooms]
    least = w.variable(w.splat(PIECE_SCORES, -1))
    with w.loop(pieces) as piece:
        own = w.at(_pointer(w, counts), ir.ArrayType(_BYTES, pegs + 2), piece.index)
        housed = [_capped(w, w.get(own, _BYTES, k), room) for k, room in enumerate(rooms)]
        floors = _floors(w, count, depth, _sum(w, [w.get(own, _BYTES, pegs + 1)]), _sum(w, housed))
        w.put(_pointer(w, out), piece.index, floors)
        w.store(w.llvm("umin", w.load(least), floors), least)
    return w.zext(w.llvm("vector.reduce.umin", w.load(least)), I64)


def _score_mix(w: Writer, pegs: int, columns: Any, pieces: Any, count: Any, *rest: Any) -> Any:
    """Write a floor for each guess of one mix, and return the lowest.

    Class k has `sizes[k]` secrets, whose addresses are in row k of `lists`. Its p is `limits[k]`.
    """
    depth, lists, stride, sizes, limits, out = rest
    least = w.variable(w.splat(PIECE_SCORES, -1))
    with w.loop(pieces) as piece:
        own = w.at(_pointer(w, columns), ir.ArrayType(_BYTES, pegs), piece.index)
        colors = [w.get(own, _BYTES, peg) for peg in range(pegs)]
        groups, housed = _BYTES(None), PIECE_SCORES(None)
        for k in range(pegs + 1):
            secrets = w.at(_pointer(w, lists), I64, w.mul(stride, I64(k)))
            exacts = [exact for exact in range(k + 1) if (exact, k) != (pegs - 1, pegs)]
            # A group's count stops at 127, which is more than two guesses can find.
            slots = [w.variable(_BYTES(None)) for _ in exacts]
            with w.loop(w.get(_pointer(w, sizes), I64, k)) as index:
                secret = _pointer(w, w.get(secrets, I64, index.index))
                hits = [_equal(w, own, _spread(w, secret, peg)) for peg, own in enumerate(colors)]
                negated = reduce(w.add, hits) if k else _BYTES(None)
                for exact, slot in zip(exacts, slots, strict=True):
                    given = _equal(w, negated, w.splat(_BYTES, -exact))
                    w.store(w.llvm("ssub.sat", w.load(slot), given), slot)
            parts, p = [w.load(slot) for slot in slots], w.get(_pointer(w, limits), I8, k)
            met = [_capped(w, part, 1) for part in parts + parts[-1:] * (k == pegs)]
            groups, room = reduce(w.add, met, groups), _room(w, pegs, w.zext(p, I64), depth)
            housed = w.add(housed, _sum(w, [_capped(w, part, room) for part in parts]))
        floors = _floors(w, count, depth, _sum(w, [groups]), housed)
        w.put(_pointer(w, out), piece.index, floors)
        w.store(w.llvm("umin", w.load(least), floors), least)
    return w.zext(w.llvm("vector.reduce.umin", w.load(least)), I64)


def _written_by(body: Callable[..., Any]) -> Callable[..., Any]:
    def operation(types: Any, pegs: Any, arguments: Any) -> Any:
        def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
            w = Writer(builder)
            return body(w, pegs.literal_value, *w.fields(values[1]))

        return types.int64(pegs, arguments), write

    return compiler.instruction(operation)


_counting = _written_by(_count_classes)
_flooring = _written_by(_mix_floors)
_scoring = _written_by(_score_mix)


@compiler.callback
def class_counter(pegs: int) -> Callable[..., Any]:
    def count(terms: int, kinds: int, pieces: int, out: int) -> Any:
        return _counting(pegs, (terms, kinds, pieces, out))

    return count


@compiler.callback
def mix_floors(pegs: int) -> Callable[..., Any]:
    def floors(counts: int, pieces: int, count: int, depth: int, most: int, out: int) -> Any:
        return _flooring(pegs, (counts, pieces, count, depth, most, out))

    return floors


@compiler.callback
def mix_scorer(pegs: int) -> Callable[..., Any]:
    def score(
        columns: int,
        pieces: int,
        count: int,
        depth: int,
        lists: int,
        stride: int,
        sizes: int,
        limits: int,
        out: int,
    ) -> Any:
        return _scoring(pegs, (columns, pieces, count, depth, lists, stride, sizes, limits, out))

    return score
