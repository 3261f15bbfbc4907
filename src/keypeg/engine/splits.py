"""How guesses split a set of secrets: the plain functions in front of the compiled counters."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

from keypeg.engine import arrays, scorings
from keypeg.engine.answers import answer_grid, groups, is_counted, win_number
from keypeg.engine.arrays import Ranks, Rows
from keypeg.engine.kernels import blocks, counters
from keypeg.engine.kernels.tallies import tally_groups
from keypeg.engine.kernels.vectors import BLOCK
from keypeg.engine.workers import Stop, interruptibly, run_all
from keypeg.rules import Rules

R = TypeVar("R")

_NO_HINGES = scorings.hinges()
# Guess–secret pairs that take too little time for Ctrl-C to need a second thread.
_BRIEF = 50_000_000
_GRID = 8_000_000  # answers held at a time


def aligned(shape: tuple[int, int], dtype: DTypeLike) -> NDArray[Any]:
    """Zeros that start on a cache line; a vector that straddles two is read at half the speed."""
    size = shape[0] * shape[1] * np.dtype(dtype).itemsize
    room = np.zeros(size + 64, np.uint8)
    return np.ndarray(shape, dtype, room, -room.ctypes.data % 64)


def row_offsets(rules: Rules, codes: Rows) -> NDArray[np.uint16]:
    """Where, in a block of guesses, the bit rows are that each code picks."""
    offsets = np.empty((len(codes), 2 * rules.pegs), np.uint16)
    blocks.fill_offsets(np.ascontiguousarray(codes, np.uint8), rules.colors, offsets)
    return offsets


def lanes_of(rules: Rules, guesses: Rows) -> Rows:
    """The guesses as blocks of bit rows."""
    as_many = len(guesses) == rules.guess_count <= arrays.LIST_LIMIT
    if as_many and guesses is arrays.guess_rows(rules):
        return _board_lanes(rules)
    return _lanes(rules, guesses)


@lru_cache(maxsize=8)
def _board_lanes(rules: Rules) -> Rows:
    return _lanes(rules, arrays.guess_rows(rules))


def _lanes(rules: Rules, guesses: Rows) -> Rows:
    shape = -(-len(guesses) // BLOCK), 2 * rules.pegs * rules.colors * blocks.ROW_BYTES
    lanes = aligned(shape, np.uint8)
    blocks.fill_lanes(row_offsets(rules, guesses), lanes)
    return lanes


@lru_cache(maxsize=8)
def packed_codes(rules: Rules) -> NDArray[np.int64]:
    """Every code in the three words that `blocks.packed_answer` reads."""
    codes, width = arrays.guess_rows(rules), rules.pegs
    words = np.zeros((len(codes), 3), np.int64)
    for peg in range(rules.pegs):
        words[:, 0] |= codes[:, peg].astype(np.int64) << 6 * peg
    # A board that can be listed has at most 26 × 4 (colour, nth copy) bits.
    for row in row_offsets(rules, codes)[:, width:].T:
        bit = row.astype(np.int64) // blocks.ROW_BYTES - width * rules.colors
        words[:, 1] |= (bit < 64) << (bit & 63)
        words[:, 2] |= (bit >= 64) << (bit & 63)
    return words


def _no_blocks(guesses: Rows) -> NDArray[np.bool_]:
    return np.zeros(-(-len(guesses) // BLOCK), bool)


def _workspace(rules: Rules, stop: Stop, offsets: NDArray[np.uint16]) -> blocks.Workspace:
    shape = len(groups(rules.pegs)), BLOCK
    return blocks.Workspace(
        counters.sizes_counter(rules.pegs),
        counters.parts_counter(rules.pegs),
        offsets,
        aligned(shape, np.uint8),
        np.empty(shape, np.int32),
        np.empty(BLOCK, np.uint16),
        _NO_HINGES,
        stop.flag,
    )


def _weigh(
    rules: Rules,
    guesses: Rows,
    secrets: Rows,
    stop: Stop | None,
    work: Callable[[blocks.Workspace, Rows], R],
) -> R:
    def run(stop: Stop) -> R:
        space = _workspace(rules, stop, row_offsets(rules, secrets))
        result = work(space, lanes_of(rules, guesses))
        stop.check()
        return result

    if stop is None and len(guesses) * len(secrets) > _BRIEF:
        return interruptibly(run)
    return run(stop or Stop())


def _tallied(
    rules: Rules, guesses: Rows, secrets: Rows, stop: Stop | None, use: Callable[[Ranks], R]
) -> list[R]:
    """What `use` makes of `group_sizes` under any rule, some guesses at a time."""
    width = min(len(secrets) + 1, len(rules.rule.shape.answers(rules.pegs)))
    step = max(_GRID // max(len(secrets), 8 * width), 1)

    def work(start: int, stop: Stop) -> R:
        stop.check()
        grid = answer_grid(rules, guesses[start : start + step], secrets)
        sizes = np.zeros((grid.shape[1], width), np.int32)
        tally_groups(grid, np.full(win_number(rules) + 1, -1, np.int32), sizes)
        return use(sizes)

    starts = range(0, len(guesses), step)
    # A caller with a stop flag has threads of its own, and a user's rule holds the GIL.
    if stop or len(starts) < 2 or not rules.rule.colors_alike:
        return [work(start, stop or Stop()) for start in starts]
    return list(run_all(work, starts, 2))


def group_sizes(rules: Rules, guesses: Rows, secrets: Rows, stop: Stop | None = None) -> Ranks:
    """`sizes[guess, group]`. The win is last, and under `counts` all are in order of answer."""
    if not is_counted(rules):
        return np.vstack(_tallied(rules, guesses, secrets, stop, np.asarray))
    sizes = np.empty((len(guesses), len(groups(rules.pegs))), np.int32)
    _weigh(rules, guesses, secrets, stop, partial(blocks.fill_sizes, sizes))
    return sizes


def best_guess(
    rules: Rules,
    guesses: Rows,
    secrets: Rows,
    scorer: str,
    preferred: NDArray[np.bool_],
    stop: Stop | None = None,
) -> int:
    """The index of the guess that `scorer` scores best; of equals, the first that is preferred."""
    scoring, flags = scorings.scoring(scorer, len(secrets)), np.ascontiguousarray(preferred, bool)
    if not is_counted(rules):
        total = np.max if scoring.largest else np.sum
        parts = _tallied(rules, guesses, secrets, stop, lambda s: total(scoring.cost.take(s), 1))
        scores = np.concatenate(parts)
        return int(np.argmin(2 * scores + ~flags))
    work = partial(blocks.best_split, flags, scoring, -1, _no_blocks(guesses))
    return _weigh(rules, guesses, secrets, stop, work)


def best_guesses(
    rules: Rules, ranks: Ranks, starts: NDArray[np.intp], chosen: Ranks, scorer: str, stop: Stop
) -> Ranks:
    """`best_guess` among all codes, in one call, for the `chosen` sets of `perfect_members`.

    They must be sets for which that found none.
    """
    codes, largest = arrays.guess_rows(rules), int((starts[chosen + 1] - starts[chosen]).max())
    all_rows, found = len(codes) == rules.colors**rules.pegs, chosen.astype(np.int32)
    sets = blocks.Sets(codes, rules.colors, ranks, starts, all_rows, _no_blocks(codes))
    space = _workspace(rules, stop, np.empty((largest, 2 * rules.pegs), np.uint16))
    flags, scoring = np.zeros(len(codes), bool), scorings.scoring(scorer, largest)
    blocks.best_splits(sets, found, flags, scoring, space, lanes_of(rules, codes))
    stop.check()
    return found


def perfect_members(rules: Rules, ranks: Ranks, starts: NDArray[np.intp]) -> Ranks:
    """For each set `ranks[starts[i]:starts[i + 1]]`, its lowest perfect splitter, or -1."""
    found = np.full(len(starts) - 1, -1, np.int32)
    blocks.find_perfect(packed_codes(rules), rules.pegs, ranks, starts, found)
    return found
