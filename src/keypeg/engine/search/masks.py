"""How one guess splits a set, with one member in each bit of a word.

It is the kernel of `kernels.counters` turned round: here the members are stored as bit rows, and
the guess picks its rows. Few of a guess's groups are ever looked into, so they stay as bit masks.
"""

from collections.abc import Callable
from typing import Any

from keypeg.engine import compiler
from keypeg.engine.answers import groups
from keypeg.engine.kernels.adders import by_sum
from keypeg.engine.kernels.vectors import BLOCK, I16, I32, I64, Writer

# An offset into a block of guesses, shifted by this, is the number of its row.
ROW_SHIFT = (BLOCK // 8).bit_length() - 1


def _mask(w: Writer, pegs: int, words: Any, stride: Any, *addresses: Any) -> Any:
    """A word has `stride` rows, of which the last has a bit for each member that there is."""
    bits, offsets, masks, sizes = map(w.pointer, addresses)
    pairs = groups(pegs)
    rows = [
        w.lshr(w.zext(w.get(offsets, I16, row), I64), I64(ROW_SHIFT)) for row in range(2 * pegs)
    ]
    counts = [w.variable(I64(0)) for _ in pairs]
    with w.loop(words) as word:
        own = w.at(bits, I64, w.mul(word.index, stride))
        picked = [w.get(own, I64, row) for row in rows]
        exact, every = by_sum(w, picked[:pegs]), by_sum(w, picked[pegs:])
        every[0] = w.and_(every[0], w.get(own, I64, w.sub(stride, I64(1))))
        into = w.at(masks, I64, w.mul(word.index, I64(len(pairs))))
        for group, (e, a) in enumerate(pairs):
            mask = w.and_(exact[e], every[a])
            w.put(into, group, mask)
            w.store(w.add(w.load(counts[group]), w.ctpop(mask)), counts[group])
    for group, count in enumerate(counts):
        w.put(sizes, group, w.trunc(w.load(count), I32))
    return I64(0)


_masker = Writer.instruction(_mask)


@compiler.callback
def group_masker(pegs: int) -> Callable[..., Any]:
    def mask(words: int, stride: int, bits: int, offsets: int, masks: int, sizes: int) -> Any:
        return _masker(pegs, (words, stride, bits, offsets, masks, sizes))

    return mask
