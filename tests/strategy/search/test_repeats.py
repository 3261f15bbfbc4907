"""The count of groups from a table of answers, against Python's sets."""

import numpy as np
import pytest

from keypeg.engine.compiler import call_at
from keypeg.engine.kernels.vectors import BLOCK
from keypeg.engine.search.repeats import parts_counter


@pytest.mark.parametrize(
    ("win", "count", "base"),
    [(242, 3, 0), (242, 39, 0), (242, 40, 0), (255, 255, 0), (242, 2000, 5800), (728, 200, 0)],
)
def test_each_guess_scores_by_its_number_of_answers(win, count, base):
    rng, wide = np.random.default_rng(count), win > 255
    # Each guess draws its answers from a range of its own, and only some ranges reach the win.
    table = rng.integers(0, np.linspace(1, win + 1, BLOCK).astype(int), (count, BLOCK))
    table[0, ::7] = win
    table = table.astype(np.uint16 if wide else np.uint8)
    starts, scores = rng.permutation(count) * BLOCK, np.zeros(BLOCK, np.uint16)
    arguments = table.ctypes.data, starts.ctypes.data, count, BLOCK, win, 2**30, base
    lowest = call_at(parts_counter(wide), *arguments, scores.ctypes.data)
    expected = [max(3 * count - len(set(own)) - (win in own) - base, 0) for own in table.T.tolist()]
    assert (scores.tolist(), lowest) == (expected, min(expected))
