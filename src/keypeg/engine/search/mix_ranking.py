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
    """As `ranking.next_guess`. Here `node.block` is a mix."""
    search, node = search_at(search_address), node_at(node_address)
    if not node.blocks:
        _begin(search, node)
    minima, stages = node.mix_minima, node.mix_stages
    while node.score < min(best, NO_SCORE):
        mix = node.block
        start, end = search.mix_starts[mix], search.mix_starts[mix + 1]
        scores, pieces = advanced(node.scores, start), (end - start) // PIECE
        if minima[mix] > node.score:
            search.work += 10 + search.mix_pieces
            node.score = max(lowest(minima, search.mix_pieces), node.score)
            node.block = first_at_most(minima, node.score)
        elif stages[mix] == _ROUGH:
            stages[mix], minima[mix] = _LIMITED, max(_limit_classes(search, node, mix), minima[mix])
        elif stages[mix] == _LIMITED:
            stages[mix], minima[mix] = _SCORED, _score_guesses(search, node, mix, start, pieces)
        else:
            lane = first_at_most(scores, node.score)
            scores[lane], guess = NO_SCORE, search.mix_order[start + lane]
            minima[mix] = lowest(scores, pieces)
            if guess >= 0 and is_wanted(search, node, guess):
                return guess  # type: ignore[no-any-return]
    return -1


@helper
def _begin(search: Search, node: Node) -> None:
    count, kinds = node.count, tally_kinds(search, node.members, node.count)
    node.most_groups = most_groups(search, kinds)
    floor = floors_of(search, node, node.most_groups, node.mix_minima)
    node.blocks, node.block, node.base, node.by_estimate = search.mixes, 0, 0, 0
    node.score, node.absent = max(floor, least_score(search, node)), (1 << search.colors) - 1
    for mix in range(search.mixes):
        node.mix_stages[mix] = _ROUGH
    for padding in range(search.mixes, search.mix_pieces * PIECE):
        node.mix_minima[padding] = NO_SCORE
    for kind in range(kinds):
        node.absent &= ~search.mix_colors[search.met_mixes[kind]]
    # Limits by kinds are never under `outsider_groups`, so they pay only on large classes.
    if count > 3 * search.outsider_groups and kinds <= MOST_KINDS:
        _keep_kinds(search, node, kinds)


@helper
def _keep_kinds(search: Search, node: Node, kinds: int) -> None:
    node.kinds, met = kinds, search.met_mixes
    search.work += kinds * kinds // 2
    for kind in range(kinds):
        node.kind_mixes[kind], node.kind_sizes[kind] = met[kind], search.met_sizes[kind]
        node.kind_of[met[kind]] = kind
        own = advanced(node.kind_matches, kind * MOST_KINDS)
        row = advanced(search.mix_matches, met[kind] * search.mix_pieces * PIECE)
        for other in range(MOST_KINDS):
            own[other] = 255
        for other in range(kinds):
            own[other] = row[met[other]]


@helper
def _limit_classes(search: Search, node: Node, mix: int) -> int:
    """Note the most groups that a later guess can make in each class, and return a floor."""
    # Colours that no member has are alike, so only the lowest of them need be played.
    alike = search.repeats and node.symmetry_start < node.symmetry_end
    if alike and search.mix_colors[mix] & node.absent & node.absent - 1:
        return NO_SCORE
    pegs, sizes, kinds = search.pegs, search.class_sizes, search.class_kinds
    limits = advanced(node.class_groups, mix * (pegs + 1))
    for k in range(pegs + 1):
        limits[k], sizes[k], kinds[k] = node.most_groups, 0, 0
    if not node.kinds:
        return 0
    matches = advanced(search.mix_matches, mix * search.mix_pieces * PIECE)
    for kind in range(node.kinds):
        k, row = matches[node.kind_mixes[kind]], where(node.kind_matches) + MOST_KINDS * kind
        set_term(search, k * MOST_KINDS + kinds[k], row, node.kind_sizes[kind])
        sizes[k] += node.kind_sizes[kind]
        kinds[k] += 1
    search.work += 20 + 2 * node.kinds
    wins = min(sizes[pegs], 1)
    floor, crowded, sizes[pegs] = 3 * node.count - 2 * wins, 0, sizes[pegs] - wins
    for k in range(pegs + 1):
        if sizes[k] > search.outsider_groups:
            groups = most_among_kinds(search, node, k * MOST_KINDS, kinds[k])
            limits[k] = min(max(groups, search.outsider_groups), limits[k])
        answers = k + 1 if k < pegs else pegs - 1
        floor -= min(sizes[k], answers)
        crowded += max(sizes[k] - answers * room(search, limits[k], node.depth), 0)
    return NO_SCORE if crowded and node.depth <= 3 else floor + crowded


@helper
def _score_guesses(search: Search, node: Node, mix: int, start: int, pieces: int) -> int:
    pegs, count, members, stride = search.pegs, node.count, node.members, search.mix_limit
    lists, sizes, mix_of = search.class_lists, search.class_sizes, search.mix_of
    matches = advanced(search.mix_matches, mix * search.mix_pieces * PIECE)
    codes = where(search.spread_codes)
    for k in range(pegs + 1):
        sizes[k] = 0
    for index in range(count):
        k = matches[mix_of[members[index]]]
        lists[k * stride + sizes[k]] = codes + 4 * pegs * members[index]
        sizes[k] += 1
    search.work += 30 + count + pieces * (20 + count)
    guesses = where(search.mix_columns) + start * pegs, pieces, count, node.depth
    classes = where(lists), stride, where(sizes), where(node.class_groups) + mix * (pegs + 1)
    scores = (where(node.scores) + 2 * start,)
    return call(search.mix_scorer, guesses + classes + scores)  # type: ignore[no-any-return]


@callback
def compiled_next_by_mix() -> Callable[[int, int, int], int]:
    return next_by_mix
