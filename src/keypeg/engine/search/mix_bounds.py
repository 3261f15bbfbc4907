"""The *crowding* floor of each mix on a set, without looking at any single guess.

The mixes that a set's members have are its *kinds*. They are few, so each is counted once, with a
weight.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.structs import Longs, Shorts, where
from keypeg.engine.kernels.vectors import WORD, call
from keypeg.engine.search.state import Node, Search, node_at, search_at


def crowding_floor(search_address: int, node_address: int) -> int:
    """A bound r ≤ T on the node's members."""
    search = search_at(search_address)
    return mix_floors(search, node_at(node_address), search.tally.floors)


@helper
def mix_floors(search: Search, node: Node, floors: Shorts) -> int:
    """Write for each mix a bound on the totals of its guesses, and return the lowest.

    It also notes the node's kinds, its reach and its absent colours.
    """
    mixes, members, count = search.mixes, node.members, node.count
    tally, met, mix_of = search.tally.by_mix, node.kinds.mixes, mixes.of_code
    kinds, absent = 0, (1 << search.game.colors) - 1
    for index in range(count):
        met[kinds] = mix = mix_of[members[index]]
        kinds += tally[mix] == 0
        tally[mix] += 1
    terms, sizes, node.kinds.count = search.tally.terms, node.kinds.sizes, kinds
    for kind in range(kinds):
        mix = met[kind]
        set_term(terms, kind, where(mixes.matches) + mix * mixes.pieces * WORD, tally[mix])
        sizes[kind], tally[mix] = tally[mix], 0
        absent &= ~mixes.colors[mix]
    search.effort.work += 20 + 2 * count + mixes.pieces * (2 * kinds + 8)
    counts = where(search.tally.class_counts)
    reach = call(mixes.class_counter, (where(terms), kinds, mixes.pieces, counts))
    node.mixes.reach, node.symmetry.absent = reach, absent
    return call(mixes.floorer, (counts, mixes.pieces, count, node.depth, reach, where(floors)))  # type: ignore[no-any-return]


@helper
def set_term(terms: Longs, place: int, row: int, secrets: int) -> None:
    terms[2 * place], terms[2 * place + 1] = row, min(secrets, 255) * 0x01010101


@helper
def room(search: Search, reach: int, depth: int) -> int:
    """How many codes a group can hold before it is crowded, in a set with this many guesses left.

    A group of `reach` codes already costs a guess more than its floor. Yet two guesses may find
    them all, if the first is an outsider that gives each its own answer.
    """
    return reach - 1 + (depth <= 3 and reach <= search.mixes.outsider_groups)


@callback
def compiled_crowding_floor() -> Callable[[int, int], int]:
    return crowding_floor
