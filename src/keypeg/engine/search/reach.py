"""The *reach* of a set, worked out for 512 mixes at a time with one mix in each bit of a vector.

If a mix has 0, 1 and 2 matches with four, one and five secrets, none of its guesses makes more than
1 + 1 + 3 groups of those ten. The reach is the highest such sum of any mix, with a win counted
twice. `docs/bounds.md` proves what follows from it.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.adders import binary_sum
from keypeg.engine.kernels.structs import Ints, where
from keypeg.engine.kernels.vectors import BITS, I32, I64, Writer, call
from keypeg.engine.search.state import Search


@compiler.helper
def reach_of(search: Search, members: Ints, count: int, enough: int) -> int:
    """min(reach, enough)."""
    mixes = search.mixes
    search.effort.work += 20 + 2 * count * mixes.blocks
    tables = where(mixes.of_code), where(mixes.match_bits), mixes.blocks
    reach: int = call(mixes.reacher, (where(members), count, enough) + tables)  # noqa: RUF005
    return min(reach, enough)


def _reach(w: Writer, pegs: int, members: Any, count: Any, enough: Any, *tables: Any) -> Any:
    mix_of, match_bits, blocks = tables
    entry, highest = ir.ArrayType(BITS, pegs + 1), w.variable(I64(0))
    with w.loop(blocks) as block:
        first = w.at(w.pointer(match_bits), entry, block.index)
        # Plane j of a class has the mixes with more than j secrets in it, up to its answers.
        planes = [
            [w.variable(BITS(None)) for _ in range(min(k + 1, pegs))] for k in range(pegs + 1)
        ]
        for classes in _passes(planes, w.registers * 3 // 4):
            with w.loop(count) as index:
                member = w.zext(w.get(w.pointer(members), I32, index.index), I64)
                mix = w.zext(w.get(w.pointer(mix_of), I32, member), I64)
                rows = w.at(first, entry, w.mul(mix, blocks))
                for k in classes:
                    row, old = w.get(rows, BITS, k), [w.load(plane) for plane in planes[k]]
                    for j, plane in enumerate(planes[k]):
                        w.store(w.or_(old[j], w.and_(old[j - 1], row) if j else row), plane)
        column = [w.load(plane) for own in (*planes, planes[pegs][:1]) for plane in own]
        w.store(w.llvm("umax", w.load(highest), _highest(w, binary_sum(w, column))), highest)
        with w.if_then(w.icmp_signed(">=", w.load(highest), enough)):
            block.do_break()
    return w.load(highest)


def _passes(planes: list[list[Any]], most: int) -> list[list[int]]:
    """The classes, as many at a time as can keep their planes in registers."""
    passes: list[list[int]] = [[]]
    for k, own in enumerate(planes):
        if passes[-1] and len(own) + sum(len(planes[other]) for other in passes[-1]) > most:
            passes.append([])
        passes[-1].append(k)
    return passes


def _highest(w: Writer, digits: list[Any]) -> Any:
    """The highest of the numbers whose binary digits these are, lowest first."""
    leaders, number = w.not_(BITS(None)), I64(0)
    for digit in reversed(digits):
        both = w.and_(leaders, digit)
        some = w.icmp_unsigned("!=", w.llvm("vector.reduce.or", both), I64(0))
        leaders, number = (
            w.select(some, both, leaders),
            w.add(w.add(number, number), w.zext(some, I64)),
        )
    return number


_reaching = Writer.instruction(_reach)


@compiler.callback
def reacher(pegs: int) -> Callable[..., Any]:
    def reach(members: int, count: int, enough: int, mix_of: int, bits: int, blocks: int) -> Any:
        return _reaching(pegs, (members, count, enough, mix_of, bits, blocks))

    return reach
