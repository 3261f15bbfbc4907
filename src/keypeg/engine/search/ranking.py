"""Handing out a node's guesses in order of their scores, lowest first.

A score is a lower bound on the guess's total, less `base`; in a narrow search of a large set
it is an estimate instead. Guesses are scored a block at a time, and a block is scored only once a
cheaper bound on it no longer puts it behind the others.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir

from keypeg.engine.compiler import callback, helper, instruction
from keypeg.engine.kernels.blocks import count_wide
from keypeg.engine.kernels.counters import MOST_SECRETS, SURCHARGES
from keypeg.engine.kernels.scores import NO_SCORE, PIECE, first_at_most, lowest
from keypeg.engine.kernels.structs import Bytes, Ints, Shorts, advanced, where
from keypeg.engine.kernels.vectors import (
    BLOCK,
    I32,
    Writer,
    call,
)
from keypeg.engine.search.hard_mode import list_allowed
from keypeg.engine.search.splitting import is_wanted, least_score, measure
from keypeg.engine.search.state import (
    LEVELS,
    Node,
    Search,
    node_at,
    search_at,
    stopped,
)

_PIECES = BLOCK // PIECE


def next_guess(search_address: int, node_address: int, best: int) -> int:
    """The next guess, or -1 if none is left that can cost less than `best`.

    Of each symmetry class, the lowest guess is handed out once. Afterwards, with G the total of
    that guess or of any that is left, and unless the ranking is `by_estimate`:

        base + score ≤ G
        base + score < best     if a guess is returned
        base + score ≥ best     if not, or else the score is NO_SCORE and every G is impossible
    """
    search, node = search_at(search_address), node_at(node_address)
    ranking = node.ranking
    if not ranking.blocks:
        _begin(search, node)
    while ranking.score < NO_SCORE and (ranking.by_estimate or ranking.base + ranking.score < best):
        block = ranking.block
        if block == ranking.blocks:
            ranking.block, ranking.score = 0, NO_SCORE
            for block in range(ranking.blocks):
                ranking.score = min(ranking.score, ranking.minima[block])
        elif ranking.minima[block] > ranking.score:
            ranking.block += 1
        elif not ranking.scored[block]:
            if stopped(search):
                break
            ranking.scored[block], ranking.minima[block] = (1, _score_block(search, node, block))
        else:
            scores = advanced(ranking.scores, block * BLOCK)
            lane = first_at_most(scores, ranking.score)
            scores[lane], lane = NO_SCORE, block * BLOCK + lane
            ranking.minima[block] = lowest(scores, _PIECES)
            if lane < ranking.choices and is_wanted(search, node, ranking.order[lane]):
                return ranking.order[lane]  # type: ignore[no-any-return]
    return -1


@helper
def _begin(search: Search, node: Node) -> None:
    ranking = node.ranking
    count, narrow = node.count, search.by_size.widths[node.count] > 0
    ranking.by_estimate = narrow and count > search.by_size.parts_limit
    # Sixteen bits must hold a score, so that of a large set is counted from the set's floor.
    ranking.base = search.by_size.floors[count] if count > MOST_SECRETS else 0
    ranking.order, ranking.choices = search.game.ranks, search.game.guesses
    if search.game.consistent_only:
        ranking.order, ranking.choices = node.members, count
    if search.hard.row_words:
        list_allowed(search, node)
    ranking.blocks, ranking.block = (ranking.choices + BLOCK - 1) // BLOCK, 0
    node.symmetry.absent = -1
    ranking.score = 0 if ranking.by_estimate else least_score(search, node) - ranking.base
    for block in range(ranking.blocks):
        wanted = not node.lone_block or node.lone_block == block + 1
        ranking.scored[block], ranking.minima[block] = 0, ranking.score if wanted else NO_SCORE


@helper
def _score_block(search: Search, node: Node, block: int) -> int:
    """Write the scores of a block's guesses, and return the lowest."""
    ranking, count = node.ranking, node.count
    counted = count <= max(search.by_size.parts_limit, search.grid.counted_to)
    by_parts, scores = counted and not ranking.by_estimate, advanced(ranking.scores, block * BLOCK)
    if search.bits.lanes and not search.game.consistent_only:
        return _score_by_bits(search, node, block, by_parts, scores)
    if by_parts and not search.bits.lanes:
        return _score_by_grid(search, node, block, scores)
    return _score_one_by_one(search, node, block, False)


@helper
def _score_by_grid(search: Search, node: Node, block: int, scores: Shorts) -> int:
    grid, count, members, starts = search.grid, node.count, node.members, search.grid.picked_starts
    lanes, rows = min(node.ranking.choices - block * BLOCK, BLOCK), where(grid.gathered)
    if where(node.ranking.order) == where(search.game.ranks):
        rows = where(grid.narrow_answers) + (block * BLOCK << grid.wide)
        for index in range(count):
            starts[index] = grid.row_starts[members[index]]
    else:
        guesses = advanced(node.ranking.order, block * BLOCK)
        search.effort.work += count * lanes // 2
        for index in range(count):
            starts[index], row = index * BLOCK, grid.row_starts[members[index]]
            if grid.wide:
                _gather(
                    advanced(grid.wide_gathered, index * BLOCK),
                    advanced(grid.wide_answers, row),
                    guesses,
                    lanes,
                )
            else:
                _gather(
                    advanced(grid.gathered, index * BLOCK),
                    advanced(grid.narrow_answers, row),
                    guesses,
                    lanes,
                )
    search.effort.work += (
        100 + count * (40 + (count if grid.wide else min(count, 60))) * lanes // BLOCK
    )
    win, base, counter = search.game.win, node.ranking.base, grid.parts_counter
    arguments = rows, where(starts), count, lanes, win, node.budget, base, where(scores)
    least: int = call(counter, arguments)
    for lane in range(lanes, BLOCK):
        scores[lane] = NO_SCORE
    return least if lanes == BLOCK else lowest(scores, _PIECES)


@helper
def _gather(into: Bytes, answers: Bytes, guesses: Ints, count: int) -> None:
    for lane in range(count):
        into[lane] = answers[guesses[lane]]


@helper
def _score_by_bits(search: Search, node: Node, block: int, by_parts: bool, scores: Shorts) -> int:
    ranking, bits, count, width = node.ranking, search.bits, node.count, 2 * search.game.pegs
    if bits.picked != node.visit:
        bits.picked = node.visit
        for index in range(count):
            own = advanced(bits.own_rows, node.members[index] * width)
            for row in range(width):
                bits.picked_rows[index * width + row] = own[row]
    search.effort.work += (100 + 25 * count) if by_parts else (400 + 60 * count)
    rows = bits.lanes + block * bits.block_bytes
    if count > MOST_SECRETS:
        secrets, spare = (bits.picked_rows, width, count), (bits.no_hinges, scores)
        wide, groups = bits.wide_sizes, search.game.groups
        count_wide(bits.sizes_counter, rows, secrets, spare, bits.sizes, wide, groups)
        if ranking.by_estimate:
            return _score_one_by_one(search, node, block, True)
        return _wide_floors(search, count, count - ranking.base, scores)
    counter = bits.parts_counter if by_parts else bits.sizes_counter
    hinges = where(bits.estimate_hinges if ranking.by_estimate else bits.floor_hinges)
    picked = where(bits.picked_rows)
    return call(counter, (rows, picked, count, hinges, where(bits.sizes), where(scores)))  # type: ignore[no-any-return]


@helper
def _score_one_by_one(search: Search, node: Node, block: int, counted: bool) -> int:
    """From `wide_sizes` if they are `counted`, and otherwise by measuring each guess."""
    ranking = node.ranking
    count, scores = node.count, advanced(ranking.scores, block * BLOCK)
    costs, scale, start = search.by_size.floors, 1.0, count - ranking.base
    if ranking.by_estimate:
        costs, start = search.by_size.estimates, 0
        scale = (NO_SCORE - 1) / (costs[count] + search.by_size.unit * count)
    for lane in range(BLOCK):
        scores[lane] = NO_SCORE
    for lane in range(min(BLOCK, ranking.choices - block * BLOCK)):
        sizes, stride = advanced(search.bits.wide_sizes, lane), BLOCK
        groups = search.game.groups - 1
        if not counted:
            sizes, stride = node.split.sizes, 1
            groups = measure(search, node, ranking.order[block * BLOCK + lane])
        total = start
        for group in range(groups):
            size = sizes[group * stride]
            total += costs[size]
            if ranking.by_estimate and search.bits.lanes:
                total += search.bits.estimate_hinges[SURCHARGES + group] * max(size - 2, 0)
        scores[lane] = max(min(int(total * scale), NO_SCORE - 1), 0)
    return lowest(scores, _PIECES)  # type: ignore[no-any-return]


@helper
def _wide_floors(search: Search, count: int, start: int, scores: Shorts) -> int:
    """Each code costs one guess more for each depth whose capacity its group exceeds."""
    totals, wide = search.bits.wide_totals, search.bits.wide_sizes
    for lane in range(BLOCK):
        totals[lane] = start
    depth = 0
    while search.by_size.capacity[depth] < count and depth < LEVELS:
        capacity = search.by_size.capacity[depth]
        for group in range(search.game.groups - 1):
            _add_excess(totals, advanced(wide, group * BLOCK), capacity)
        depth += 1
    for lane in range(BLOCK):
        scores[lane] = max(min(totals[lane], NO_SCORE - 1), 0)
    return lowest(scores, _PIECES)  # type: ignore[no-any-return]


@instruction
def _add_excess(types: Any, totals: Any, sizes: Any, capacity: Any) -> Any:
    """Add to each of a block's totals how far its size exceeds `capacity`."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        w, kind = Writer(builder), ir.VectorType(I32, 32)
        with w.loop(BLOCK // kind.count) as piece:
            size = w.get(values[1], kind, piece.index)
            excess = w.llvm("usub.sat", size, w.splat(kind, values[2]))
            w.put(values[0], piece.index, w.add(w.get(values[0], kind, piece.index), excess))

    return types.none(totals, sizes, types.int64), write


@callback
def compiled_next_guess() -> Callable[[int, int, int], int]:
    return next_guess
