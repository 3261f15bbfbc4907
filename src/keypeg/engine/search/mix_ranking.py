"""Handing out a node's guesses in order of their floors, a mix at a time. Only a proof uses it.

Each mix starts with its *crowding* floor, and moves on a stage only when no other mix has a lower
one. Most mixes never leave the first stage.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.scores import NO_SCORE, PIECE, first_at_most, lowest
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.symmetry import UNPLAYED
from keypeg.engine.kernels.vectors import WORD, call
from keypeg.engine.search.classes import class_floor, list_classes, note_kinds
from keypeg.engine.search.mix_bounds import mix_floors
from keypeg.engine.search.splitting import is_wanted, least_score
from keypeg.engine.search.state import RUN, Node, Search, node_at, search_at

# A mix has its crowding floor; or each of its classes has its own reach; or each of its guesses
# has a score.
_ROUGH, _CLASSED, _SCORED = range(3)


def next_by_mix(search_address: int, node_address: int, best: int) -> int:
    """It keeps to the contract of `ranking.next_guess`. Here a `block` is a mix."""
    search, node = search_at(search_address), node_at(node_address)
    mixes, ranking, minima = search.mixes, node.ranking, node.mixes.minima
    if not ranking.blocks:
        _begin(search, node)
    while ranking.score < min(best, NO_SCORE):
        mix = ranking.block
        if minima[mix] > ranking.score:
            # The scan ends at the latest on the zero that follows the padding.
            mix += 1 + first_at_most(advanced(minima, mix + 1), ranking.score)
            ranking.block = mix
        if mix >= mixes.count:
            search.effort.work += 10 + 2 * mixes.pieces
            ranking.block, ranking.score = 0, lowest(minima, mixes.pieces * WORD // PIECE)
        elif node.mixes.stages[mix] != _SCORED:
            _advance(search, node, mix)
        else:
            start, end = mixes.starts[mix], mixes.starts[mix + 1]
            scores = advanced(ranking.scores, start)
            lane = first_at_most(scores, ranking.score)
            scores[lane], guess = NO_SCORE, mixes.order[start + lane]
            minima[mix] = lowest(scores, (end - start) // PIECE)
            if _stands_alone(node, mixes.colors[mix]) or is_wanted(search, node, guess):
                return guess  # type: ignore[no-any-return]
    return -1


@helper
def _begin(search: Search, node: Node) -> None:
    ranking, symmetry, stages = node.ranking, node.symmetry, node.mixes.stages
    ranking.score = max(mix_floors(search, node, node.mixes.minima), least_score(search, node))
    ranking.blocks, ranking.block, ranking.base, ranking.by_estimate = search.mixes.count, 0, 0, 0
    for mix in range(search.mixes.count):
        stages[mix] = _ROUGH
    note_kinds(search, node)
    symmetry.unplayed, pegs, colors = 0, search.game.pegs, search.game.colors
    if symmetry.start < symmetry.end:
        images = advanced(search.symmetries, symmetry.start * (pegs + colors) + pegs)
        for color in range(colors):
            symmetry.unplayed |= (images[color] == UNPLAYED) << color


@helper
def _advance(search: Search, node: Node, mix: int) -> None:
    minima, stages = node.mixes.minima, node.mixes.stages
    if _has_lower_twin(search, node, search.mixes.colors[mix]):
        minima[mix] = NO_SCORE
        return
    if stages[mix] == _ROUGH:
        stages[mix], minima[mix] = _CLASSED, max(class_floor(search, node, mix), minima[mix])
    if minima[mix] <= node.ranking.score:
        stages[mix], minima[mix] = _SCORED, _score_guesses(search, node, mix)


@helper
def _has_lower_twin(search: Search, node: Node, colors: int) -> bool:
    """*Symmetry*: whether one of a mix's `colors` can give way to a lower one that plays alike."""
    symmetry = node.symmetry
    if symmetry.start == symmetry.end:
        return False
    skipped = symmetry.unplayed & ~colors
    above = -(skipped & -skipped)  # every colour from the lowest skipped one up
    later_absent = symmetry.absent & symmetry.absent - 1 if search.game.repeats else 0
    return colors & (symmetry.unplayed & above | later_absent) != 0


@helper
def _stands_alone(node: Node, colors: int) -> bool:
    """Whether it is plain that no two guesses of a mix with these `colors` play alike."""
    unplayed = colors & node.symmetry.unplayed
    return node.symmetry.end - node.symmetry.start <= 1 and not unplayed & unplayed - 1


@helper
def _score_guesses(search: Search, node: Node, mix: int) -> int:
    mixes, pegs, count = search.mixes, search.game.pegs, node.count
    start, lanes = mixes.starts[mix], mixes.starts[mix + 1] - mixes.starts[mix]
    list_classes(search, node, mix)
    search.effort.work += 10 + lanes // PIECE * (20 + count) // 2
    guesses = where(mixes.columns) + start * pegs, lanes, search.game.colors
    secrets = count, node.depth, where(search.bits.own_rows)
    classes = where(search.tally.class_lists), mixes.limit + RUN, where(search.tally.class_sizes)
    places = (
        where(node.mixes.class_reach) + mix * (pegs + 1),
        where(node.ranking.scores) + 2 * start,
    )
    return call(mixes.scorer, guesses + secrets + classes + places)  # type: ignore[no-any-return]


@callback
def compiled_next_by_mix() -> Callable[[int, int, int], int]:
    return next_by_mix
