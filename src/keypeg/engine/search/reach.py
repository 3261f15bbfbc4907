"""The *reach* of a set, worked out for 512 mixes at a time with one mix in each bit of a vector.

If a mix has 0, 1 and 2 matches with four, one and five secrets, none of its guesses makes more than
1 + 1 + 3 groups of those ten. The reach is the highest such sum of any mix, with a win counted
twice. `docs/bounds.md` proves what follows from it.
"""

from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.adders import binary_sum
from keypeg.engine.kernels.structs import Ints, where
from keypeg.engine.kernels.vectors import BITS, I32, I64, Writer, call
from keypeg.engine.search.state import Search


def digits_of(pegs: int) -> int:
    """The binary digits of a number of matches. All ones is no such number, and pads a block."""
    return (pegs + 1).bit_length()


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
    entry, highest = ir.ArrayType(BITS, digits_of(pegs)), w.variable(I64(0))
    with w.loop(blocks) as block:
        first = w.at(w.pointer(match_bits), entry, block.index)
        # Plane j of a class has the mixes with more than j secrets in it, up to its answers.
        planes = [
            [w.variable(BITS(None)) for _ in range(min(k + 1, pegs))] for k in range(pegs + 1)
        ]
        with w.loop(count) as index:
            member = w.zext(w.get(w.pointer(members), I32, index.index), I64)
            mix = w.zext(w.get(w.pointer(mix_of), I32, member), I64)
            rows = w.at(first, entry, w.mul(mix, blocks))
            digits = [w.get(rows, BITS, place) for place in range(entry.count)]
            for k, own in enumerate(planes):
                agree = [d if k >> place & 1 else w.not_(d) for place, d in enumerate(digits)]
                row, old = reduce(w.and_, agree), [w.load(plane) for plane in own]
                for j, plane in enumerate(own):
                    w.store(w.or_(old[j], w.and_(old[j - 1], row) if j else row), plane)
        column = [w.load(plane) for own in (*planes, planes[pegs][:1]) for plane in own]
        w.store(w.llvm("umax", w.load(highest), _highest(w, binary_sum(w, column))), highest)
        with w.if_then(w.icmp_signed(">=", w.load(highest), enough)):
            block.do_break()
    return w.load(highest)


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
