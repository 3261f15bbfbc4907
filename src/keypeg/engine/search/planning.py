"""Writing down the tree below a guess, once the search knows its total."""

from collections.abc import Callable

from keypeg.engine.compiler import callback
from keypeg.engine.kernels.structs import advanced
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.splitting import anagram_total, members_of, pass_on_symmetries, split_by
from keypeg.engine.search.state import (
    ANY_DEPTH,
    IMPOSSIBLE,
    TOTAL_AND_GUESS,
    node_at,
    search_at,
    stopped,
)


def write_plan(search_address: int, node_address: int, level: int, written: int) -> int:
    """Append (level, group, guess) to `search.plan` for each set below the node's guess, parents
    first, and return the new number of entries."""
    search, node = search_at(search_address), node_at(node_address)
    child, node.split.has_bits = node_at(node.child), 0
    child.depth = node.depth if node.depth == ANY_DEPTH else node.depth - 1
    split_by(search, node, node.guess)
    pass_on_symmetries(search, node, node.guess)
    for part in range(node.split.parts):
        child.members, child.count = members_of(search, node, part), node.split.sizes[part]
        if search.game.anagrams and anagram_total(search, child.members, child.count, child.depth):
            continue
        child.task, child.floor, child.budget = TOTAL_AND_GUESS, 0, IMPOSSIBLE
        call(search.steps.solve, (search_address, node.child))
        if stopped(search):
            break
        entry = advanced(search.plan, 3 * written)
        entry[0], entry[1], entry[2] = level, node.split.labels[part], child.guess
        written = call(
            search.steps.write_plan, (search_address, node.child, level + 1, written + 1)
        )
    return written


@callback
def compiled_write_plan() -> Callable[[int, int, int, int], int]:
    return write_plan
