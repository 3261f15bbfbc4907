"""How many groups 512 guesses make of a few secrets, read from a table of answers.

Each secret's answers are compared with those of every earlier secret, many guesses at a time. That
takes n²/2 steps, but each is one vector instruction, however many different answers there are.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from keypeg.engine import compiler
from keypeg.engine.kernels.vectors import BLOCK, I8, I16, I64, Writer

_LANES = 128


def _count_parts(
    w: Writer, wide_answers: bool, rows: Any, starts: Any, count: Any, *rest: Any
) -> Any:
    """Score 3·count − groups − (1 if the guess can win): the total if no group exceeds two.

    Once every score in a piece is sure to be `hopeless`, lower bounds are written for them.
    """
    (win, hopeless, scores), item = rest, I16 if wide_answers else I8
    spare = w.sub(hopeless, w.mul(count, I64(2)))
    vector, wide = ir.VectorType(item, _LANES), ir.VectorType(I16, _LANES)
    lowest = w.variable(w.splat(wide, -1))
    with w.loop(BLOCK // _LANES) as piece:
        first = w.at(w.pointer(rows), vector, piece.index)

        def answers(secret: Any) -> Any:
            start = w.get(w.pointer(starts), I64, secret)
            return w.get(w.at(first, item, start), vector)

        repeats, highest = w.variable(vector(None)), w.variable(vector(None))
        with w.loop(count) as secret:
            own, repeated = answers(secret.index), w.variable(vector(None))
            w.store(w.llvm("umax", w.load(highest), own), highest)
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


_counter = Writer.instruction(_count_parts)


@compiler.callback
def parts_counter(wide: bool) -> Callable[..., Any]:
    """It is called as the counters of `kernels.counters` are."""

    def count(rows: int, starts: int, secrets: int, win: int, hopeless: int, scores: int) -> Any:
        return _counter(wide, (rows, starts, secrets, win, hopeless, scores))

    return count
