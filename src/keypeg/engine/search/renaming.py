"""A key that is the same for sets that differ only by the names of colours and positions.

Playing 1123 and then 1245 leaves the same sets, renamed, as playing them in the other order. So a
set is renamed to a standard form, chosen by how often each colour stands in each position, and the
key is that form's. Whatever the choice, it is the key of a set with the same total.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.structs import Longs, advanced
from keypeg.engine.kernels.vectors import wrapping_add, wrapping_multiply
from keypeg.engine.search.splitting import scrambled
from keypeg.engine.search.state import Node, Search, node_at, search_at

SPARE_WORDS = 512


@helper
def _canonical_key(search: Search, node: Node, pegs: int) -> int:
    """Leave the two halves of the key of the node's members at the start of `search.spare`."""
    colors, codes, keys = search.game.colors, search.game.codes, search.table.keys
    members = node.members
    marks, peg_places = advanced(search.spare, 32), advanced(search.spare, 64)
    color_places, counts = advanced(search.spare, 96), advanced(search.spare, 128)
    search.effort.work += 200 + 6 * node.count
    for cell in range(pegs * colors):
        counts[cell] = 0
    for index in range(node.count):
        code = advanced(codes, members[index] * pegs)
        for peg in range(pegs):
            counts[peg * colors + code[peg]] += 1

    # A position is known by its counts, each with all the counts of that colour.
    for peg in range(pegs):
        marks[peg] = 0
    for color in range(colors * search.table.renames_positions):
        whole = 0
        for peg in range(pegs):
            whole = wrapping_add(whole, scrambled(counts[peg * colors + color]))
        for peg in range(pegs):
            mark = scrambled(wrapping_add(whole, counts[peg * colors + color]))
            marks[peg] = wrapping_add(marks[peg], mark)
    _place_in_order(marks, pegs, peg_places)

    # A colour is known by its counts in the positions, once those are in order.
    for color in range(colors):
        marks[color] = 0
        for peg in range(pegs):
            mark = wrapping_multiply(counts[peg * colors + color], scrambled(peg_places[peg] + 1))
            marks[color] = wrapping_add(marks[color], mark)
    _place_in_order(marks, colors, color_places)

    # The counts give way to what each peg adds to the rank of the renamed code.
    for peg in range(pegs):
        value = 1
        for _ in range(pegs - 1 - peg_places[peg]):
            value *= colors
        for color in range(colors):
            counts[peg * colors + color] = color_places[color] * value
    low = high = 0
    for index in range(node.count):
        code = advanced(codes, members[index] * pegs)
        image = 0
        for peg in range(pegs):
            image += counts[peg * colors + code[peg]]
        low = wrapping_add(low, keys[2 * image])
        high = wrapping_add(high, keys[2 * image + 1])
    search.spare[0], search.spare[1] = low, high
    return 0


@helper
def _place_in_order(marks: Longs, count: int, places: Longs) -> None:
    for one in range(count):
        places[one] = 0
        for other in range(count):
            places[one] += marks[other] < marks[one] or (marks[other] == marks[one] and other < one)


@callback
def canonical_key(pegs: int) -> Callable[[int, int], int]:
    """It is compiled for each number of pegs, so that the loops over them are written out."""

    def key(search_address: int, node_address: int) -> int:
        return _canonical_key(search_at(search_address), node_at(node_address), pegs)

    return key
