"""The total of one guess: raising the bounds of its groups until they rule it out, or are exact.

Nearly every guess is ruled out, so the cheapest ways to raise a bound come first, and each step
ends the work as soon as the bounds add up to the limit.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.splitting import anagram_total, inspect, members_of, pass_on_symmetries
from keypeg.engine.search.state import (
    ANY_DEPTH,
    IMPOSSIBLE,
    QUICK_BOUND,
    TOTAL,
    Node,
    Search,
    node_at,
    search_at,
    stopped,
)
from keypeg.engine.search.table import key_of, recall

_SHARED_ROUNDS = 3  # after these, every group that is left is solved outright


def try_guess(search_address: int, node_address: int, guess: int, limit: int) -> int:
    """The total of the guess that `split` left in the node, or a bound of `limit` or more."""
    search, node = search_at(search_address), node_at(node_address)
    node.split.limit = limit
    # Step 1. Add up what is known already.
    if node.split.total >= limit or _limit_by_class(search, node, guess):
        return node.split.total
    # With nothing to beat but a depth, the largest group is the likeliest to have no tree at all.
    downwards = node.depth != ANY_DEPTH and limit > node.depth * node.count
    if (downwards and _too_large(search, node, guess)) or _bound_groups(search, node):
        return IMPOSSIBLE if stopped(search) else node.split.total
    pass_on_symmetries(search, node, guess)
    _sort_groups(node)
    # Step 5. A group's best split bounds it. Step 6. The groups are searched.
    if not _rank_groups(search, node):
        _search_groups(search, node, downwards)
    return IMPOSSIBLE if stopped(search) else node.split.total


@helper
def _too_large(search: Search, node: Node, guess: int) -> bool:
    """Whether no guess splits the largest group finely enough for the depth."""
    largest = 0
    for part in range(node.split.parts):
        largest = part if node.split.sizes[part] > node.split.sizes[largest] else largest
    if not node.split.parts or not _can_rank(search, node.split.sizes[largest]):
        return False
    pass_on_symmetries(search, node, guess)
    return _solve_group(search, node, largest, QUICK_BOUND, IMPOSSIBLE)


@helper
def _can_rank(search: Search, size: int) -> bool:
    """A narrow search ranks the guesses of a large set by estimates, which bound nothing."""
    estimated = search.by_size.widths[size] and size > search.by_size.parts_limit
    return search.by_size.ranked_from <= size <= search.by_size.ranked_to and not estimated


@helper
def _bound_groups(search: Search, node: Node) -> bool:
    branches = search.by_size.capacity[2] - 1
    return (
        # Step 2. Large groups may be in the table.
        _look_up(search, node)
        # Step 3. A floor assumes that some guess gets every answer, and the mixes show that none
        # does. That gains most on large groups, and on those of about one code for each answer.
        or _count_mixes(search, node, 8 * branches, IMPOSSIBLE)
        or _count_mixes(search, node, branches - 2, 2 * branches)
        or _count_mixes(search, node, branches // 2 + 1, branches - 3)
        # Step 4. Guessing its members settles a small group, or adds one.
        or _inspect_groups(search, node)
        or _count_mixes(search, node, 2 * branches + 1, 3 * branches)
    )


@helper
def _raise(node: Node, part: int, bound: int, settled: bool) -> bool:
    """Take in a bound on a group, and say whether the guess is now ruled out."""
    depth = node_at(node.child).depth
    if depth != ANY_DEPTH and bound > depth * node.split.sizes[part]:
        bound = IMPOSSIBLE
    node.split.total += max(bound - node.split.bounds[part], 0)
    node.split.bounds[part] = max(bound, node.split.bounds[part])
    node.split.settled[part] |= settled
    return node.split.total >= node.split.limit


@helper
def _child_for(search: Search, node: Node, part: int) -> Node:
    child = node_at(node.child)
    child.members, child.count = members_of(search, node, part), node.split.sizes[part]
    return child


@helper
def _look_up(search: Search, node: Node) -> bool:
    for part in range(node.split.parts):
        if node.split.sizes[part] >= search.table.looked_up_from:
            bound, settled = recall(search, key_of(search, _child_for(search, node, part)))
            node.split.known[part] = bound > 0
            if _raise(node, part, bound, settled):
                return True
    return False


@helper
def _limit_by_class(search: Search, node: Node, guess: int) -> bool:
    if node.mixes.in_use:
        limits = advanced(
            node.mixes.class_reach, search.mixes.of_code[guess] * (search.game.pegs + 1)
        )
        for part in range(node.split.parts):
            bound = (
                3 * node.split.sizes[part]
                - limits[search.mixes.group_class[node.split.labels[part]]]
            )
            _raise(node, part, bound, False)
    return node.split.total >= node.split.limit


@helper
def _count_mixes(search: Search, node: Node, smallest: int, largest: int) -> bool:
    for part in range(node.split.parts):
        size = node.split.sizes[part]
        if smallest <= size <= min(largest, search.mixes.limit) and not node.split.known[part]:
            child = _child_for(search, node, part)
            bound = call(search.steps.floor_by_mixes, (where(search), where(node), where(child)))
            if _raise(node, part, bound, False):
                return True
    return False


@helper
def _inspect_groups(search: Search, node: Node) -> bool:
    depth = node_at(node.child).depth
    for part in range(node.split.parts):
        size, bound, settled = node.split.sizes[part], 0, False
        if search.game.anagrams:
            bound = anagram_total(search, members_of(search, node, part), size, depth)
            settled = bound > 0
        if not (settled or node.split.settled[part]) and node.split.bounds[part] < 2 * size:
            bound, settled = inspect(search, members_of(search, node, part), size, depth)
        if _raise(node, part, bound, settled):
            return True
    return False


@helper
def _sort_groups(node: Node) -> None:
    """Smallest first, without those that are settled."""
    kept = 0
    for part in range(node.split.parts):
        if not node.split.settled[part]:
            _swap(node, kept, part)
            node.split.settled[kept], place = 0, kept
            while place and node.split.sizes[place - 1] > node.split.sizes[place]:
                _swap(node, place - 1, place)
                place -= 1
            kept += 1
    node.split.parts = kept


@helper
def _swap(node: Node, a: int, b: int) -> None:
    node.split.sizes[a], node.split.sizes[b] = node.split.sizes[b], node.split.sizes[a]
    node.split.starts[a], node.split.starts[b] = node.split.starts[b], node.split.starts[a]
    node.split.labels[a], node.split.labels[b] = node.split.labels[b], node.split.labels[a]
    node.split.bounds[a], node.split.bounds[b] = node.split.bounds[b], node.split.bounds[a]
    node.split.known[a], node.split.known[b] = node.split.known[b], node.split.known[a]


@helper
def _solve_group(search: Search, node: Node, part: int, task: int, rise: int) -> bool:
    """Show that a group costs `rise` more than its bound, or else find its total."""
    child = _child_for(search, node, part)
    child.task, child.floor = task, node.split.bounds[part]
    child.budget = min(child.floor + rise, IMPOSSIBLE)
    if child.depth != ANY_DEPTH:
        child.budget = min(child.budget, child.depth * child.count + 1)
    result = call(search.steps.solve, (where(search), node.child))
    return _raise(node, part, result >> 1, result & 1 == 1)


@helper
def _rank_groups(search: Search, node: Node) -> bool:
    for part in range(node.split.parts):
        worthwhile = _can_rank(search, node.split.sizes[part]) and not node.split.known[part]
        if worthwhile and _solve_group(
            search, node, part, QUICK_BOUND, node.split.limit - node.split.total
        ):
            return True
    return False


@helper
def _search_groups(search: Search, node: Node, downwards: bool) -> None:
    """Go round the groups until the guess is ruled out or every group is settled."""
    for round in range(_SHARED_ROUNDS + 1):
        for step in range(node.split.parts):
            part = node.split.parts - 1 - step if downwards else step
            if not node.split.settled[part]:
                rise = node.split.limit - node.split.total
                if round < _SHARED_ROUNDS and not downwards:
                    rise = _share(search, node, part, rise)
                if rise and _solve_group(search, node, part, TOTAL, rise):
                    return


@helper
def _share(search: Search, node: Node, first: int, needed: int) -> int:
    """How much of the `needed` rise to ask of this group, with the larger ones still to come.

    Suppose that two groups are bounded by 90 and 360, are estimated at 95 and 385, and have to
    rise by 12 together. That leaves a slack of 18. A bound well under a group's total is far
    cheaper to prove than the total, so the slack is shared out, mostly to the larger group: the
    first is asked for 4 and the second for 8.
    """
    gaps, slack, weight = search.spare, -needed * search.by_size.unit, 0
    for part in range(first, node.split.parts):
        size = node.split.sizes[part]
        gap = search.by_size.estimates[size] - node.split.bounds[part] * search.by_size.unit
        gaps[part] = (
            0 if node.split.settled[part] else max(gap, search.by_size.unit * (size + 75) // 250)
        )
        slack += gaps[part]
        weight += search.by_size.hardness[size] * (gaps[part] > 0)
    if slack <= 0 or weight == search.by_size.hardness[node.split.sizes[first]]:
        return needed
    # No group can use more slack than its gap, and what it cannot use goes to the others.
    rate = slack / weight
    for _ in range(3):
        left, weight = slack, 0
        for part in range(first, node.split.parts):
            if rate * search.by_size.hardness[node.split.sizes[part]] >= gaps[part]:
                left -= gaps[part]
            else:
                weight += search.by_size.hardness[node.split.sizes[part]]
        rate = left / weight if weight else rate
    rise = gaps[first] - rate * search.by_size.hardness[node.split.sizes[first]]
    if rise > 0.95 * gaps[first]:
        return needed
    return max(min(int(rise / search.by_size.unit + 0.5), needed), 0)


@callback
def compiled_try_guess() -> Callable[[int, int, int, int], int]:
    return try_guess
