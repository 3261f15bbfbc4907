"""The total of one guess: raising the bounds of its groups until they rule it out, or are exact.

Nearly every guess is ruled out, so the cheapest ways to raise a bound come first, and each step
ends the work as soon as the bounds add up to the limit.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.reach import reach_of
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
    """A bound r on the total G of the guess that `split_by` left in the node.

        G < limit:   r = G
        G ≥ limit:   limit ≤ r ≤ G

    Throughout, each part's bound is at most its total, so `split.total` ≤ G.
    """
    search, node = search_at(search_address), node_at(node_address)
    split = node.split
    split.limit = limit
    # Step 1. Add up what is known already.
    if split.total >= limit or _bound_by_class(search, node, guess):
        return split.total
    # With nothing to beat but a depth, the largest group is the likeliest to have no tree at all.
    downwards = node.depth != ANY_DEPTH and limit > node.depth * node.count
    if (downwards and _too_large(search, node, guess)) or _bound_groups(search, node):
        return IMPOSSIBLE if stopped(search) else split.total
    pass_on_symmetries(search, node, guess)
    _sort_groups(node)
    # Step 5. A group's best split bounds it. Step 6. The groups are searched.
    if not _rank_groups(search, node, downwards):
        _search_groups(search, node, downwards)
    return IMPOSSIBLE if stopped(search) else split.total


@helper
def _too_large(search: Search, node: Node, guess: int) -> bool:
    """Whether no guess splits the largest group finely enough for the depth."""
    split = node.split
    largest = 0
    for part in range(split.parts):
        largest = part if split.sizes[part] > split.sizes[largest] else largest
    if not split.parts or not _can_rank(search, split.sizes[largest]):
        return False
    pass_on_symmetries(search, node, guess)
    return _solve_group(search, node, largest, QUICK_BOUND, IMPOSSIBLE)


@helper
def _can_rank(search: Search, size: int) -> bool:
    """A narrow search ranks the guesses of a large set by estimates, which bound nothing."""
    by_size = search.by_size
    estimated = by_size.widths[size] and size > by_size.parts_limit
    return by_size.ranked_from <= size <= by_size.ranked_to and not estimated


@helper
def _bound_groups(search: Search, node: Node) -> bool:
    branches, largest = search.by_size.capacity[2] - 1, node.split.largest
    return (
        # Step 2. Large groups may be in the table.
        (largest >= search.table.looked_up_from and _look_up(search, node))
        # Step 3. A floor assumes that some guess gets every answer, and the mixes show that none
        # does. That gains most on large groups, and on those of about one code for each answer.
        or (largest >= 8 * branches and _bound_by_crowding(search, node, 8 * branches))
        or _bound_by_reach(search, node, branches - 2, 2 * branches)
        or _bound_by_reach(search, node, branches // 3 + 1, branches - 3)
        # Step 4. Guessing its members settles a small group, or adds one.
        or _inspect_groups(search, node)
        or _bound_by_reach(search, node, 2 * branches + 1, 5 * branches)
    )


@helper
def _raise(node: Node, part: int, bound: int, settled: bool) -> bool:
    """Take in a bound on a group, and say whether the guess is now ruled out.

    *Deadline*: within d guesses, a group of n codes costs at most d·n if it can be solved at all.
    """
    split = node.split
    depth = node_at(node.child).depth
    if depth != ANY_DEPTH and bound > depth * split.sizes[part]:
        bound = IMPOSSIBLE
    split.total += max(bound - split.bounds[part], 0)
    split.bounds[part] = max(bound, split.bounds[part])
    split.settled[part] |= settled
    return split.total >= split.limit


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
def _bound_by_class(search: Search, node: Node, guess: int) -> bool:
    """*Reach*: that of a class holds for each of its groups."""
    split, mixes = node.split, search.mixes
    if node.mixes.in_use:
        reaches = advanced(node.mixes.class_reach, mixes.of_code[guess] * (search.game.pegs + 1))
        sizes, labels, bounds, total = split.sizes, split.labels, split.bounds, split.total
        for part in range(split.parts):
            rise = max(3 * sizes[part] - reaches[mixes.group_class[labels[part]]] - bounds[part], 0)
            bounds[part] += rise
            total += rise
        split.total = total
    return split.total >= split.limit


@helper
def _bound_by_crowding(search: Search, node: Node, smallest: int) -> bool:
    for part in range(node.split.parts):
        if smallest <= node.split.sizes[part] <= search.mixes.limit and not node.split.known[part]:
            child = _child_for(search, node, part)
            bound = call(search.steps.crowding_floor, (where(search), where(child)))
            if _raise(node, part, bound, False):
                return True
    return False


@helper
def _bound_by_reach(search: Search, node: Node, smallest: int, largest: int) -> bool:
    if not search.mixes.limit:
        return False
    split, chosen, count = node.split, search.spare, 0
    for part in range(split.parts):
        chosen[count] = part
        count += (smallest <= split.sizes[part]) & (split.sizes[part] <= largest)
    for index in range(count):
        part = chosen[index]
        size = split.sizes[part]
        enough = 3 * size - split.bounds[part]
        reach = reach_of(search, members_of(search, node, part), size, enough)
        if _raise(node, part, 3 * size - reach, False):
            return True
    return False


@helper
def _inspect_groups(search: Search, node: Node) -> bool:
    split, depth = node.split, node_at(node.child).depth
    for part in range(split.parts):
        size, bound, settled = split.sizes[part], 0, False
        if search.game.anagrams:
            bound = anagram_total(search, members_of(search, node, part), size, depth)
            settled = bound > 0
        if not (settled or split.settled[part]) and split.bounds[part] < 2 * size:
            bound, settled = inspect(search, members_of(search, node, part), size, depth)
        if bound and _raise(node, part, bound, settled):
            return True
    return False


@helper
def _sort_groups(node: Node) -> None:
    """Smallest first, without those that are settled."""
    split = node.split
    kept = 0
    for part in range(split.parts):
        if not split.settled[part]:
            _swap(node, kept, part)
            split.settled[kept], place = 0, kept
            while place and split.sizes[place - 1] > split.sizes[place]:
                _swap(node, place - 1, place)
                place -= 1
            kept += 1
    split.parts = kept


@helper
def _swap(node: Node, a: int, b: int) -> None:
    split = node.split
    split.sizes[a], split.sizes[b] = split.sizes[b], split.sizes[a]
    split.starts[a], split.starts[b] = split.starts[b], split.starts[a]
    split.labels[a], split.labels[b] = split.labels[b], split.labels[a]
    split.bounds[a], split.bounds[b] = split.bounds[b], split.bounds[a]
    split.known[a], split.known[b] = split.known[b], split.known[a]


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
def _rank_groups(search: Search, node: Node, downwards: bool) -> bool:
    """Ranking a large group seldom spares its search, unless it shows that no tree fits."""
    split = node.split
    # On a table of answers, the time to rank a large group grows more slowly than what it gains.
    largest_first = search.grid.counted_to and node.count > search.by_size.parts_limit
    for step in range(split.parts):
        part = split.parts - 1 - step if largest_first else step
        worthwhile = _can_rank(search, split.sizes[part]) and not split.known[part]
        worthwhile &= downwards or split.sizes[part] <= search.by_size.always_ranked_to
        if worthwhile and _solve_group(search, node, part, QUICK_BOUND, split.limit - split.total):
            return True
    return False


@helper
def _search_groups(search: Search, node: Node, downwards: bool) -> None:
    """Go round the groups until the guess is ruled out or every group is settled."""
    split = node.split
    for round in range(_SHARED_ROUNDS + 1):
        for step in range(split.parts):
            part = split.parts - 1 - step if downwards else step
            if not split.settled[part]:
                rise = split.limit - split.total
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
    split, by_size = node.split, search.by_size
    gaps, slack, weight = search.spare, -needed * by_size.unit, 0
    for part in range(first, split.parts):
        size = split.sizes[part]
        gap = by_size.estimates[size] - split.bounds[part] * by_size.unit
        gaps[part] = 0 if split.settled[part] else max(gap, by_size.unit * (size + 75) // 250)
        slack += gaps[part]
        weight += by_size.hardness[size] * (gaps[part] > 0)
    if slack <= 0 or weight == by_size.hardness[split.sizes[first]]:
        return needed
    # No group can use more slack than its gap, and what it cannot use goes to the others.
    rate = slack / weight
    for _ in range(3):
        left, weight = slack, 0
        for part in range(first, split.parts):
            if rate * by_size.hardness[split.sizes[part]] >= gaps[part]:
                left -= gaps[part]
            else:
                weight += by_size.hardness[split.sizes[part]]
        rate = left / weight if weight else rate
    rise = gaps[first] - rate * by_size.hardness[split.sizes[first]]
    if rise > 0.95 * gaps[first]:
        return needed
    return max(min(int(rise / by_size.unit + 0.5), needed), 0)


@callback
def compiled_try_guess() -> Callable[[int, int, int, int], int]:
    return try_guess
