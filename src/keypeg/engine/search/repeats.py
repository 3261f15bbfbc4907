"""How many groups 512 guesses make of a set, read from a table of answers.

In a small set, each secret's answers are compared with those of every earlier secret, many guesses
at a time. That takes n²/2 vector instructions, however many different answers there are. In a
larger one, if an answer fits a byte, each guess keeps a bit for every answer that it has had.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.vectors import BLOCK, I8, I16, I32, I64, Writer

_BITS_FROM = 40  # secrets
_LANES = 128
_BIT_LANES = 32


def _count_parts(
    w: Writer, wide_answers: bool, rows: Any, starts: Any, count: Any, lanes: Any, *rest: Any
) -> Any:
    """Score 3·count − groups − (1 if the guess can win): the total if no group exceeds two.

    Once every score in a piece is sure to be `hopeless`, lower bounds are written for them.
    """
    (win, hopeless, scores), item = rest, I16 if wide_answers else I8
    spare = w.sub(hopeless, w.mul(count, I64(2)))
    vector, wide = ir.VectorType(item, _LANES), ir.VectorType(I16, _LANES)
    lowest = w.variable(w.splat(wide, -1))
    with w.loop(_pieces(w, lanes, _LANES)) as piece:
        first = w.at(w.pointer(rows), vector, piece.index)

        def answers(secret: Any) -> Any:
            start = w.get(w.pointer(starts), I64, secret)
            return w.get(w.at(first, item, start), vector)

        repeats, highest = w.variable(vector(None)), w.variable(vector(None))
        with w.loop(count) as secret:
            own, repeated = answers(secret.index), w.variable(vector(None))
            w.store(w.llvm("umax", w.load(highest), own), highest)
            start = w.get(w.pointer(starts), I64, secret.index)
            for lane in (BLOCK, BLOCK + 64):
                _prefetch(w, w.at(w.at(first, item, w.add(start, I64(lane))), I8, 0))
            with w.loop(secret.index) as earlier:
                same = w.sext(w.icmp_unsigned("==", own, answers(earlier.index)), vector)
                w.store(w.or_(w.load(repeated), same), repeated)
            w.store(w.sub(w.load(repeats), w.load(repeated)), repeats)
            with w.if_then(w.icmp_signed(">", secret.index, spare)):
                fewest = w.zext(w.llvm("vector.reduce.umin", w.load(repeats)), I64)
                with w.if_then(w.icmp_signed(">", fewest, spare)):
                    w.store(w.splat(vector, win), highest)
                    secret.do_break()
        wins = w.sext(w.icmp_unsigned("==", w.load(highest), w.splat(vector, win)), wide)
        extra = w.add(w.zext(w.load(repeats), wide) if item == I8 else w.load(repeats), wins)
        lanes = w.add(w.splat(wide, w.mul(count, I64(2))), extra)
        w.put(w.pointer(scores), piece.index, lanes)
        w.store(w.llvm("umin", w.load(lowest), lanes), lowest)
    return w.zext(w.llvm("vector.reduce.umin", w.load(lowest)), I64)


def _count_bits(
    w: Writer, _: bool, rows: Any, starts: Any, count: Any, lanes: Any, *rest: Any
) -> Any:
    """The same score less `base`, or 0. Answer a is bit a % 16 of word a // 16."""
    win, base, scores = rest
    narrow, wide = ir.VectorType(I8, _BIT_LANES), ir.VectorType(I16, _BIT_LANES)
    lowest = w.variable(w.splat(wide, -1))
    with w.loop(_pieces(w, lanes, _BIT_LANES)) as piece:
        first = w.at(w.pointer(rows), narrow, piece.index)
        highest, *words = (w.variable(wide(None)) for _ in range(17))
        with w.loop(count) as secret:
            start = w.get(w.pointer(starts), I64, secret.index)
            own = w.zext(w.get(w.at(first, I8, start), narrow), wide)
            _prefetch(w, w.at(first, I8, w.add(start, I64(BLOCK))))
            w.store(w.llvm("umax", w.load(highest), own), highest)
            bit = w.shl(w.splat(wide, 1), w.and_(own, w.splat(wide, 15)))
            place = w.lshr(own, w.splat(wide, 4))
            for number, word in enumerate(words):
                here = w.icmp_unsigned("==", place, w.splat(wide, number))
                w.store(w.or_(w.load(word), w.select(here, bit, wide(None))), word)
        saved = w.zext(w.icmp_unsigned("==", w.load(highest), w.splat(wide, win)), wide)
        for word in words:
            saved = w.add(saved, w.llvm("ctpop", w.load(word)))
        lanes = w.llvm("usub.sat", w.splat(wide, w.sub(w.mul(count, I64(3)), base)), saved)
        w.put(w.pointer(scores), piece.index, lanes)
        w.store(w.llvm("umin", w.load(lowest), lanes), lowest)
    return w.zext(w.llvm("vector.reduce.umin", w.load(lowest)), I64)


def _pieces(w: Writer, lanes: Any, each: int) -> Any:
    return w.udiv(w.add(lanes, I64(each - 1)), I64(each))


def _prefetch(w: Writer, address: Any) -> None:
    """Rows lie too far apart for the processor to see that their next block will be read."""
    kind = ir.FunctionType(ir.VoidType(), [address.type, I32, I32, I32])
    hint = w.module.declare_intrinsic("llvm.prefetch.p0", fnty=kind)
    w.call(hint, [address, I32(0), I32(2), I32(1)])  # to read, into the second cache, as data


_by_pairs, _by_bits = Writer.instruction(_count_parts), Writer.instruction(_count_bits)


@compiler.callback
def parts_counter(wide: bool) -> Callable[..., Any]:
    """It scores at least the first `lanes`. Only a set counted by bits may have a `base`."""

    def count(
        rows: int,
        starts: int,
        secrets: int,
        lanes: int,
        win: int,
        hopeless: int,
        base: int,
        scores: int,
    ) -> Any:
        if not wide and secrets >= _BITS_FROM:
            return _by_bits(wide, (rows, starts, secrets, lanes, win, base, scores))
        return _by_pairs(wide, (rows, starts, secrets, lanes, win, hopeless, scores))

    return count
