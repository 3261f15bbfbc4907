"""A floor for a set from the mixes of its members, without looking at any single guess.

If a mix has 0, 1 and 2 matches with four, one and five secrets, none of its guesses makes more than
1 + 1 + 3 groups of those ten. The mixes that a set's members have are its *kinds*. They are few,
so each is counted once, with a weight.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.scores import PIECE
from keypeg.engine.kernels.structs import Ints, Shorts, where
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.state import MOST_KINDS, Node, Search, node_at, search_at


def floor_by_mixes(search_address: int, node_address: int, child_address: int) -> int:
    """A floor for the child, whose members are some of the node's."""
    search, node, child = search_at(search_address), node_at(node_address), node_at(child_address)
    count, kinds = child.count, tally_kinds(search, child.members, child.count)
    small = count <= 4 * search.by_size.capacity[2]
    if node.kinds.count and small and count > search.mixes.outsider_groups + 1:
        for kind in range(kinds):
            row = (
                where(node.kinds.matches) + MOST_KINDS * node.kinds.of_mix[search.tally.mixes[kind]]
            )
            set_term(search, kind, row, search.tally.sizes[kind])
        groups = most_among_kinds(search, node, 0, kinds)
        if groups >= search.mixes.outsider_groups:
            return 3 * count - groups
    groups = most_groups(search, kinds)
    return 3 * count - groups if small else floors_of(search, child, groups, search.tally.floors)


@helper
def tally_kinds(search: Search, members: Ints, count: int) -> int:
    """Fill `search.tally.mixes` and `search.tally.sizes`, and return how many kinds there are."""
    tally, met, mix_of, kinds = search.tally.by_mix, search.tally.mixes, search.mixes.of_code, 0
    for index in range(count):
        met[kinds] = mix = mix_of[members[index]]
        kinds += tally[mix] == 0
        tally[mix] += 1
    for kind in range(kinds):
        search.tally.sizes[kind], tally[met[kind]] = tally[met[kind]], 0
    search.effort.work += 20 + 2 * count
    return kinds


@helper
def set_term(search: Search, place: int, row: int, secrets: int) -> None:
    search.tally.terms[2 * place], search.tally.terms[2 * place + 1] = (
        row,
        min(secrets, 255) * 0x01010101,
    )


@helper
def most_groups(search: Search, kinds: int) -> int:
    """No guess makes more groups of the set that was just tallied, counting a win twice."""
    pieces = search.mixes.pieces
    for kind in range(kinds):
        row = where(search.mixes.matches) + search.tally.mixes[kind] * pieces * PIECE
        set_term(search, kind, row, search.tally.sizes[kind])
    search.effort.work += pieces * (2 * kinds + 3)
    arguments = where(search.tally.terms), kinds, pieces, where(search.tally.class_counts)
    return call(search.mixes.class_counter, arguments)  # type: ignore[no-any-return]


@helper
def most_among_kinds(search: Search, node: Node, first: int, terms: int) -> int:
    """As `most_groups`, of some terms, for the guesses whose mix is one of the node's kinds.

    No other guess matches a member in full, so none makes more than `search.mixes.outsider_groups`.
    """
    pieces = (node.kinds.count + PIECE - 1) // PIECE
    search.effort.work += 10 + pieces * (2 * terms + 3)
    arguments = (
        where(search.tally.terms) + 16 * first,
        terms,
        pieces,
        where(search.tally.class_counts),
    )
    return call(search.mixes.class_counter, arguments)  # type: ignore[no-any-return]


@helper
def room(search: Search, reach: int, depth: int) -> int:
    """How many codes a group can hold before it is crowded, in a set with this many guesses left.

    A group of `reach` codes already costs a guess more than its floor. Yet two guesses may find
    them all, if the first is an outsider that gives each its own answer.
    """
    return reach - 1 + (depth <= 3 and reach <= search.mixes.outsider_groups)


@helper
def floors_of(search: Search, node: Node, groups: int, floors: Shorts) -> int:
    """After `most_groups` has returned `groups`: write each mix's floor, and return the lowest."""
    search.effort.work += 3 * search.mixes.pieces
    counts, pieces = where(search.tally.class_counts), search.mixes.pieces
    arguments = counts, pieces, node.count, node.depth, groups, where(floors)
    return call(search.mixes.floorer, arguments)  # type: ignore[no-any-return]


@callback
def compiled_floor_by_mixes() -> Callable[[int, int, int], int]:
    return floor_by_mixes
