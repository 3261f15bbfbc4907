"""Handing out a node's guesses in order of their floors, a mix at a time. Only a proof uses it.

Each mix starts with a rough floor, and moves on a stage only when no other mix has a lower one.
Most mixes never leave the first stage.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.scores import NO_SCORE, PIECE, first_at_most, lowest
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.mix_bounds import (
    floors_of,
    most_among_kinds,
    most_groups,
    room,
    set_term,
    tally_kinds,
)
from keypeg.engine.search.splitting import is_wanted, least_score
from keypeg.engine.search.state import MOST_KINDS, Node, Search, node_at, search_at

# A mix has its rough floor; or each of its classes has a limit on its groups; or each of its
# guesses has a score.
_ROUGH, _LIMITED, _SCORED = range(3)


def next_by_mix(search_address: int, node_address: int, best: int) -> int:
    """As `ranking.next_guess`. Here `node.ranking.block` is a mix."""
    search, node = search_at(search_address), node_at(node_address)
    if not node.ranking.blocks:
        _begin(search, node)
    minima, stages = node.mixes.minima, node.mixes.stages
    while node.ranking.score < min(best, NO_SCORE):
        mix = node.ranking.block
        start, end = search.mixes.starts[mix], search.mixes.starts[mix + 1]
        scores, pieces = advanced(node.ranking.scores, start), (end - start) // PIECE
        if minima[mix] > node.ranking.score:
            search.effort.work += 10 + search.mixes.pieces
            node.ranking.score = max(lowest(minima, search.mixes.pieces), node.ranking.score)
            node.ranking.block = first_at_most(minima, node.ranking.score)
        elif stages[mix] == _ROUGH:
            stages[mix], minima[mix] = _LIMITED, max(_limit_classes(search, node, mix), minima[mix])
        elif stages[mix] == _LIMITED:
            stages[mix], minima[mix] = _SCORED, _score_guesses(search, node, mix, start, pieces)
        else:
            lane = first_at_most(scores, node.ranking.score)
            scores[lane], guess = NO_SCORE, search.mixes.order[start + lane]
            minima[mix] = lowest(scores, pieces)
            if guess >= 0 and is_wanted(search, node, guess):
                return guess  # type: ignore[no-any-return]
    return -1


@helper
def _begin(search: Search, node: Node) -> None:
    count, kinds = node.count, tally_kinds(search, node.members, node.count)
    node.mixes.reach = most_groups(search, kinds)
    floor = floors_of(search, node, node.mixes.reach, node.mixes.minima)
    node.ranking.blocks, node.ranking.block, node.ranking.base, node.ranking.by_estimate = (
        search.mixes.count,
        0,
        0,
        0,
    )
    node.ranking.score, node.symmetry.absent = (
        max(floor, least_score(search, node)),
        (1 << search.game.colors) - 1,
    )
    for mix in range(search.mixes.count):
        node.mixes.stages[mix] = _ROUGH
    for padding in range(search.mixes.count, search.mixes.pieces * PIECE):
        node.mixes.minima[padding] = NO_SCORE
    for kind in range(kinds):
        node.symmetry.absent &= ~search.mixes.colors[search.tally.mixes[kind]]
    # Limits by kinds are never under `outsider_groups`, so they pay only on large classes.
    if count > 3 * search.mixes.outsider_groups and kinds <= MOST_KINDS:
        _keep_kinds(search, node, kinds)


@helper
def _keep_kinds(search: Search, node: Node, kinds: int) -> None:
    node.kinds.count, met = kinds, search.tally.mixes
    search.effort.work += kinds * kinds // 2
    for kind in range(kinds):
        node.kinds.mixes[kind], node.kinds.sizes[kind] = met[kind], search.tally.sizes[kind]
        node.kinds.of_mix[met[kind]] = kind
        own = advanced(node.kinds.matches, kind * MOST_KINDS)
        row = advanced(search.mixes.matches, met[kind] * search.mixes.pieces * PIECE)
        for other in range(MOST_KINDS):
            own[other] = 255
        for other in range(kinds):
            own[other] = row[met[other]]


@helper
def _limit_classes(search: Search, node: Node, mix: int) -> int:
    """Note the most groups that a later guess can make in each class, and return a floor."""
    # Colours that no member has are alike, so only the lowest of them need be played.
    alike = search.game.repeats and node.symmetry.start < node.symmetry.end
    if alike and search.mixes.colors[mix] & node.symmetry.absent & node.symmetry.absent - 1:
        return NO_SCORE
    pegs, sizes, kinds = search.game.pegs, search.tally.class_sizes, search.tally.class_kinds
    limits = advanced(node.mixes.class_reach, mix * (pegs + 1))
    for k in range(pegs + 1):
        limits[k], sizes[k], kinds[k] = node.mixes.reach, 0, 0
    if not node.kinds.count:
        return 0
    matches = advanced(search.mixes.matches, mix * search.mixes.pieces * PIECE)
    for kind in range(node.kinds.count):
        k, row = matches[node.kinds.mixes[kind]], where(node.kinds.matches) + MOST_KINDS * kind
        set_term(search, k * MOST_KINDS + kinds[k], row, node.kinds.sizes[kind])
        sizes[k] += node.kinds.sizes[kind]
        kinds[k] += 1
    search.effort.work += 20 + 2 * node.kinds.count
    wins = min(sizes[pegs], 1)
    floor, crowded, sizes[pegs] = 3 * node.count - 2 * wins, 0, sizes[pegs] - wins
    for k in range(pegs + 1):
        if sizes[k] > search.mixes.outsider_groups:
            groups = most_among_kinds(search, node, k * MOST_KINDS, kinds[k])
            limits[k] = min(max(groups, search.mixes.outsider_groups), limits[k])
        answers = k + 1 if k < pegs else pegs - 1
        floor -= min(sizes[k], answers)
        crowded += max(sizes[k] - answers * room(search, limits[k], node.depth), 0)
    return NO_SCORE if crowded and node.depth <= 3 else floor + crowded


@helper
def _score_guesses(search: Search, node: Node, mix: int, start: int, pieces: int) -> int:
    pegs, count, members, stride = search.game.pegs, node.count, node.members, search.mixes.limit
    lists, sizes, mix_of = search.tally.class_lists, search.tally.class_sizes, search.mixes.of_code
    matches = advanced(search.mixes.matches, mix * search.mixes.pieces * PIECE)
    codes = where(search.mixes.spread_codes)
    for k in range(pegs + 1):
        sizes[k] = 0
    for index in range(count):
        k = matches[mix_of[members[index]]]
        lists[k * stride + sizes[k]] = codes + 4 * pegs * members[index]
        sizes[k] += 1
    search.effort.work += 30 + count + pieces * (20 + count)
    guesses = where(search.mixes.columns) + start * pegs, pieces, count, node.depth
    classes = where(lists), stride, where(sizes), where(node.mixes.class_reach) + mix * (pegs + 1)
    scores = (where(node.ranking.scores) + 2 * start,)
    return call(search.mixes.scorer, guesses + classes + scores)  # type: ignore[no-any-return]


@callback
def compiled_next_by_mix() -> Callable[[int, int, int], int]:
    return next_by_mix
