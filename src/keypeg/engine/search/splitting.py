"""One guess against one set: its answers, its groups, and the quick bounds on a group."""

from keypeg.engine.compiler import helper
from keypeg.engine.kernels.blocks import packed_answer
from keypeg.engine.kernels.structs import Ints, advanced, where
from keypeg.engine.kernels.symmetry import is_lowest, keep_symmetries
from keypeg.engine.kernels.vectors import call, lowest_bit, wrapping_add, wrapping_multiply
from keypeg.engine.search.masks import ROW_SHIFT
from keypeg.engine.search.state import ANY_DEPTH, IMPOSSIBLE, QUICK_BOUND, Node, Search, node_at


@helper
def answer(search: Search, guess: int, secret: int) -> int:
    if not search.bits.lanes:
        grid = search.grid
        place = grid.row_starts[secret] + guess
        return grid.wide_answers[place] + 0 if grid.wide else grid.narrow_answers[place] + 0  # type: ignore[no-any-return]
    return packed_answer(search.bits.packed, guess, secret, search.game.pegs)


@helper
def measure(search: Search, node: Node, guess: int) -> int:
    """Write the sizes of the groups of `guess` into `split.sizes`, and return how many it wrote.

    The win is left out. Under `counts` every group has its place, though it may be empty;
    otherwise `search.grid.met` has the answers, and `search.grid.answers` each member's.
    """
    count, members = node.count, node.members
    if search.bits.lanes:
        words, width = (count + 63) >> 6, 2 * search.game.pegs
        stride = width * search.game.colors + 1
        if not node.split.has_bits:
            node.split.has_bits, bits = 1, node.split.bits
            for place in range(words * stride):
                bits[place] = 0
            for index in range(count):
                first, bit = (index >> 6) * stride, 1 << (index & 63)
                bits[first + stride - 1] |= bit
                for row in range(members[index] * width, (members[index] + 1) * width):
                    bits[first + (search.bits.own_rows[row] >> ROW_SHIFT)] |= bit
        search.effort.work += 80 + 25 * words
        rows = where(advanced(search.bits.own_rows, guess * width))
        masks, sizes = where(node.split.masks), where(node.split.sizes)
        call(search.bits.group_masker, (words, stride, where(node.split.bits), rows, masks, sizes))
        return search.game.groups - 1
    search.effort.work += 20 + 4 * count
    tally, met, answers, parts = search.grid.tally, search.grid.met, search.grid.answers, 0
    tally[search.game.win] = 1
    for index in range(count):
        answers[index] = met[parts] = number = answer(search, guess, members[index])
        parts += tally[number] == 0
        tally[number] += 1
    for part in range(parts):
        node.split.sizes[part], tally[met[part]] = tally[met[part]], 0
    return parts


@helper
def split(search: Search, node: Node, guess: int, depth: int) -> tuple[int, int]:
    """Note the groups of `guess` with their floors, for games of at most `depth` more guesses.

    Returns the largest group's size, and a signature of which answer has how many codes.
    """
    sizes, floors, capacity = (
        node.split.sizes,
        search.by_size.floors,
        search.by_size.capacity[depth],
    )
    total, parts, largest, signature = node.count, 0, 0, 0
    for group in range(measure(search, node, guess)):
        size, label = sizes[group], group if search.bits.lanes else search.grid.met[group]
        total += floors[size]
        largest = max(largest, size)
        signature = wrapping_add(signature, scrambled(size << 16 | label))
        # Each group is written down, and the next one replaces it unless it needs a search.
        sizes[parts], node.split.labels[parts], node.split.bounds[parts] = size, label, floors[size]
        node.split.starts[parts], node.split.settled[parts], node.split.known[parts] = -1, 0, 0
        parts += size > 2
    node.split.total, node.split.parts, node.split.sorted_end = (
        total if largest <= capacity else IMPOSSIBLE,
        parts,
        0,
    )
    if not search.bits.lanes:
        _list_every_group(search, node)
    return largest, signature


@helper
def scrambled(number: int) -> int:
    number = wrapping_multiply(number, 0x1E3779B97F4A7C15)
    return wrapping_multiply(number ^ number >> 29, 0x3F58476D1CE4E5B9)  # type: ignore[no-any-return]


@helper
def _list_every_group(search: Search, node: Node) -> None:
    """`tally` says where each answer's next member goes, counting from 1."""
    tally = search.grid.tally
    for part in range(node.split.parts):
        node.split.starts[part], tally[node.split.labels[part]] = (
            node.split.sorted_end,
            node.split.sorted_end + 1,
        )
        node.split.sorted_end += node.split.sizes[part]
    tally[search.game.win] = 0
    for index in range(node.count):
        place = tally[search.grid.answers[index]]
        if place:
            node.split.sorted[place - 1], tally[search.grid.answers[index]] = (
                node.members[index],
                place + 1,
            )
    for part in range(node.split.parts):
        tally[node.split.labels[part]] = 0


@helper
def members_of(search: Search, node: Node, part: int) -> Ints:
    """A group's members, which are listed when they are first needed."""
    if node.split.starts[part] < 0:
        end = node.split.starts[part] = node.split.sorted_end
        for word in range((node.count + 63) >> 6):
            mask = node.split.masks[word * search.game.groups + node.split.labels[part]]
            while mask:
                node.split.sorted[end] = node.members[word << 6 | lowest_bit(mask)]
                mask, end = mask & mask - 1, end + 1
        node.split.sorted_end = end
    return advanced(node.split.sorted, node.split.starts[part])


@helper
def partition_signature(search: Search, node: Node) -> int:
    """The same for two guesses whose groups of three or more, and whose floors, are the same.

    Smaller groups cost just their floors, so such guesses have the same total.
    """
    signature = scrambled(node.visit << 32 | node.split.total)
    for part in range(node.split.parts):
        members, key = members_of(search, node, part), 0
        for index in range(node.split.sizes[part]):
            key = wrapping_add(key, search.table.keys[2 * members[index]])
        signature = wrapping_add(signature, scrambled(key))
    return signature


@helper
def pass_on_symmetries(search: Search, node: Node, guess: int) -> None:
    """Give the child those of the node's symmetries that leave the guess as it is."""
    child, code = node_at(node.child), advanced(search.game.codes, guess * search.game.pegs)
    child.symmetry.start = end = node.symmetry.end
    child.symmetry.end = keep_symmetries(
        search.symmetries, node.symmetry.start, end, code, search.game.pegs, search.game.colors
    )


@helper
def least_score(search: Search, node: Node) -> int:
    """Only a guess that takes 2n - 1 scores that, so a floor of 2n holds for every score."""
    return max(min(node.floor, 2 * node.count), search.by_size.floors[node.count])


@helper
def is_wanted(search: Search, node: Node, guess: int) -> bool:
    """Whether the guess is the lowest of its symmetry class, where that is worth asking."""
    if node.symmetry.start == node.symmetry.end or node.task == QUICK_BOUND:
        return True
    if node.symmetry.absent < 0:
        node.symmetry.absent = (1 << search.game.colors) - 1
        for index in range(node.count):
            for peg in range(search.game.pegs):
                node.symmetry.absent &= ~(
                    1 << search.game.codes[node.members[index] * search.game.pegs + peg]
                )
    code, rows = advanced(search.game.codes, guess * search.game.pegs), search.symmetries
    start, end, repeats = node.symmetry.start, node.symmetry.end, search.game.repeats != 0
    return is_lowest(
        rows, start, end, code, search.game.pegs, search.game.colors, node.symmetry.absent, repeats
    )


@helper
def inspect(search: Search, members: Ints, count: int, depth: int) -> tuple[int, bool]:
    """What guessing members shows of a small set: a lower bound, and whether it is the total.

    A member that tells all apart costs 2n - 1. Nothing else costs less than 2n, and a member that
    leaves a single pair costs just that.
    """
    fewest, stamps, stamp = 2, search.stamps, search.stamp
    search.stamp += count
    search.effort.work += 25 * count
    for index in range(count):
        clashes, stamp = 0, stamp + 1
        for other in range(count):
            number = answer(search, members[index], members[other])
            clashes += stamps[number] == stamp
            stamps[number] = stamp
            if clashes >= fewest:
                break
        fewest = min(fewest, clashes)
        if fewest == 0:
            return 2 * count - 1, True
    return 2 * count, fewest == 1 and depth > 2


@helper
def anagram_total(search: Search, members: Ints, count: int, depth: int) -> int:
    """The total of a set that no answer can split, which is guessed one by one; otherwise 0."""
    for index in range(1, count):
        if search.table.keys[2 * members[index]] != search.table.keys[2 * members[0]]:
            return 0
    return count * (count + 1) // 2 if count <= depth or depth == ANY_DEPTH else IMPOSSIBLE
