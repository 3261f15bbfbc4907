"""The transposition table: the total, or a lower bound, of sets of codes that were met before.

A set is known by a 128-bit key, all of which is stored and compared. Threads share the table
without locks: the key is stored mixed with its data, so a half-written entry matches nothing.

A bucket is one cache line with two entries. The first keeps the larger set, which took longer to
solve, and the second takes whatever comes.
"""

from keypeg.engine.compiler import helper
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.vectors import call, wrapping_add
from keypeg.engine.search.hard_mode import revealed_key
from keypeg.engine.search.state import Node, Search

BUCKET_WORDS = 8
_SIZE_SHIFT = 40

Key = tuple[int, int]


@helper
def key_of(search: Search, node: Node) -> Key:
    table = search.table
    count, members = node.count, node.members
    narrow = search.by_size.widths[count] > 0
    low = high = table.salts[2 * node.depth + narrow]
    if search.hard.row_words:
        revealed = revealed_key(search, node, members[0])
        low, high = wrapping_add(low, revealed[0]), wrapping_add(high, revealed[1])
    # A narrow search breaks ties by rank, so its result may change with a renaming.
    if count >= table.renamed_from and not narrow:
        call(search.steps.canonical_key, (where(search), where(node)))
        return wrapping_add(low, search.spare[0]), wrapping_add(high, search.spare[1])
    for index in range(count):
        low = wrapping_add(low, table.keys[2 * members[index]])
        high = wrapping_add(high, table.keys[2 * members[index] + 1])
    return low, high


@helper
def recall(search: Search, key: Key) -> tuple[int, bool]:
    """*Table*: a bound r ≤ T on the set, and whether r = T; 0 for a set that is not there."""
    low, high = key
    bucket = advanced(
        search.table.entries, ((low & 0xFFFFFFFF) * search.table.buckets >> 32) * BUCKET_WORDS
    )
    for slot in range(0, 6, 3):
        data = bucket[slot + 2]
        if bucket[slot] ^ data == low and bucket[slot + 1] ^ data == high:
            return (data & (1 << _SIZE_SHIFT) - 1) >> 1, data & 1 == 1
    return 0, False


@helper
def remember(search: Search, key: Key, size: int, bound: int, settled: bool) -> None:
    low, high = key
    bucket = advanced(
        search.table.entries, ((low & 0xFFFFFFFF) * search.table.buckets >> 32) * BUCKET_WORDS
    )
    slot = 0 if size >= bucket[2] >> _SIZE_SHIFT else 3
    if slot == 0 and bucket[0] ^ bucket[2] != low:
        for word in range(3):
            bucket[3 + word] = bucket[word]
    data = size << _SIZE_SHIFT | bound << 1 | settled
    bucket[slot] = low ^ data
    bucket[slot + 1] = high ^ data
    bucket[slot + 2] = data
