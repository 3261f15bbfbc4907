"""Branch and bound for the lowest total of a set of codes.

A set's total is its size, for the guess that each of its codes costs now, plus the totals of the
groups that the guess leaves. With a `width`, a large set tries only that many guesses, the best by
estimate. Which ones depends on the set alone, and pruning uses only true lower bounds, so a result
never depends on the budget, the table or the number of threads.

Here and in the other steps, T is a set's lowest total, and a name in *italics* is that of a bound
which `docs/bounds.md` proves.
"""

from collections.abc import Callable

from keypeg.engine.compiler import callback, helper
from keypeg.engine.kernels.scores import NO_SCORE
from keypeg.engine.kernels.structs import where
from keypeg.engine.kernels.vectors import call
from keypeg.engine.search.splitting import partition_signature, split_by
from keypeg.engine.search.state import (
    ANY_DEPTH,
    IMPOSSIBLE,
    ONE_GUESS,
    PARTITIONS,
    QUICK_BOUND,
    TOTAL,
    TOTAL_AND_GUESS,
    Node,
    Search,
    node_at,
    search_at,
    stopped,
)
from keypeg.engine.search.table import key_of, recall, remember


def solve(search_address: int, node_address: int) -> int:
    """Twice a bound r on the node's members, plus one if it is their lowest total, T.

    The bound keeps to:

        T < budget:   r = T
        T ≥ budget:   budget ≤ r ≤ T

    A `QUICK_BOUND` promises only r ≤ T. Once the search has `stopped`, the result means nothing,
    and nothing more is remembered.
    """
    search, node = search_at(search_address), node_at(node_address)
    search.effort.nodes += 1
    node.visit = search.effort.nodes
    node.ranking.blocks = node.split.has_bits = node.mixes.in_use = 0
    if not node.child:
        search.effort.too_deep = search.effort.stop[0] = 1
        return 2 * IMPOSSIBLE
    node_at(node.child).depth = node.depth if node.depth == ANY_DEPTH else node.depth - 1
    if node.task == ONE_GUESS:
        split_by(search, node, node.guess)
        arguments = search_address, node_address, node.guess, node.budget
        return 2 * call(search.steps.try_guess, arguments)  # type: ignore[no-any-return]
    if node.lone_block:
        # The table is for totals over every guess.
        return 2 * _try_guesses(search, node)[0]

    # Step 1. Ask the table. Where the total is known and its guess is wanted, look for no better.
    key = key_of(search, node)
    known, settled = recall(search, key)
    node.floor = max(node.floor, known)
    answered = known > 0 if node.task == QUICK_BOUND else settled and node.task == TOTAL
    if answered or node.floor >= node.budget:
        return 2 * node.floor + settled
    if settled:
        node.budget = known + 1

    # Step 2. Try the guesses, and remember what came of it.
    bound, settled = _try_guesses(search, node)
    if stopped(search):
        return 2 * IMPOSSIBLE
    remember(search, key, node.count, bound, settled)
    return 2 * bound + settled


@helper
def _try_guesses(search: Search, node: Node) -> tuple[int, bool]:
    """Take the guesses in order of their scores, until no score can beat the best total."""
    ranking = node.ranking
    count, width = node.count, search.by_size.widths[node.count]
    # Where the order of equal guesses decides the result, they have to come in order of rank.
    ordered = width or node.task == TOTAL_AND_GUESS or search.game.consistent_only
    node.mixes.in_use = count <= search.mixes.limit and not ordered
    next_guess = search.steps.next_by_mix if node.mixes.in_use else search.steps.next_guess
    # `best` is the total to beat; `least` is the lowest bound of the guesses that failed to.
    best, least, tried = node.budget, IMPOSSIBLE, 0
    while node.floor < best and not (tried and tried == width):
        if stopped(search):
            break
        guess = call(next_guess, (where(search), where(node), best))
        floor = 0 if ranking.by_estimate else ranking.base + ranking.score
        if guess < 0:
            least = least if ranking.score == NO_SCORE else min(least, floor)
            break
        if node.task != TOTAL_AND_GUESS and 0 < floor <= 2 * count and node.depth > 2:
            # The guess leaves one pair at most, and no other has a lower score.
            return floor, True
        if node.task == QUICK_BOUND:
            return max(floor, node.floor), False
        signature = split_by(search, node, guess)
        if node.split.largest == count or _is_twin(search, node, tried, signature):
            continue
        tried += 1
        total = call(search.steps.try_guess, (where(search), where(node), guess, best))
        if total < best:
            best, node.guess = total, guess
        else:
            least = min(least, total)
    return (best, True) if best < node.budget else (max(least, node.floor), False)


@helper
def _is_twin(search: Search, node: Node, tried: int, signature: int) -> bool:
    """Whether an earlier guess split the set in the same way.

    A narrow search asks only that every answer had as many codes. A proof asks for the same
    groups, and only where they are already listed.
    """
    twin = False
    if search.by_size.widths[node.count]:
        node.ranking.signatures[tried] = signature
        for earlier in range(tried):
            twin |= node.ranking.signatures[earlier] == signature
    elif not search.bits.lanes:
        signature = partition_signature(search, node)
        place = signature >> 40 & PARTITIONS - 1
        twin, search.grid.partitions[place] = search.grid.partitions[place] == signature, signature
    return twin


@callback
def compiled_solve() -> Callable[[int, int], int]:
    return solve
