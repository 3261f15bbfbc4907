"""One guess against one set: its answers, its groups, and the quick bounds on a group."""

from keypeg.engine.compiler import helper
from keypeg.engine.kernels.blocks import packed_answer
from keypeg.engine.kernels.structs import Ints, advanced, where
from keypeg.engine.kernels.symmetry import is_lowest, keep_symmetries
from keypeg.engine.kernels.vectors import (
    call,
    lowest_bit,
    popcount,
    wrapping_add,
    wrapping_multiply,
)
from keypeg.engine.search.hard_mode import pass_on_rows, revealed_key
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
    otherwise `grid.met` has the answers, and `grid.answers` each member's.
    """
    game = search.game
    count, members, split = node.count, node.members, node.split
    if search.bits.lanes:
        words, width, own_rows = (count + 63) >> 6, 2 * game.pegs, search.bits.own_rows
        stride, bits = width * game.colors + 1, split.bits
        if not split.has_bits:
            split.has_bits = 1
            for place in range(words * stride):
                bits[place] = 0
            for index in range(count):
                first, bit = (index >> 6) * stride, 1 << (index & 63)
                bits[first + stride - 1] |= bit
                for row in range(members[index] * width, (members[index] + 1) * width):
                    bits[first + (own_rows[row] >> ROW_SHIFT)] |= bit
        search.effort.work += 80 + 25 * words
        rows, masks, sizes = where(advanced(own_rows, guess * width)), split.masks, split.sizes
        call(
            search.bits.group_masker, (words, stride, where(bits), rows, where(masks), where(sizes))
        )
        return game.groups - 1
    search.effort.work += 20 + 4 * count
    tally, met, answers, parts = search.grid.tally, search.grid.met, search.grid.answers, 0
    tally[game.win] = 1
    for index in range(count):
        answers[index] = met[parts] = number = answer(search, guess, members[index])
        parts += tally[number] == 0
        tally[number] += 1
    for part in range(parts):
        split.sizes[part], tally[met[part]] = tally[met[part]], 0
    return parts


@helper
def split_by(search: Search, node: Node, guess: int) -> int:
    """Fill `node.split` with the groups of `guess`, each bounded by its *size*.

    In a narrow search, it returns a signature of which answer has how many codes.
    """
    split, floors, narrow = node.split, search.by_size.floors, search.by_size.widths[node.count]
    sizes, labels, bounds = split.sizes, split.labels, split.bounds
    starts, settled, known = split.starts, split.settled, split.known
    total, parts, largest, signature, counted = node.count, 0, 0, 0, search.bits.lanes
    for group in range(measure(search, node, guess)):
        size, label = sizes[group], group if counted else search.grid.met[group]
        floor = floors[size]
        total, largest = total + floor, max(largest, size)
        if narrow:
            signature = wrapping_add(signature, scrambled(size << 16 | label))
        # Each group is written down, and the next one replaces it unless it needs a search.
        sizes[parts], labels[parts], bounds[parts] = size, label, floor
        starts[parts], settled[parts], known[parts] = -1, 0, 0
        parts += size > 2
    fits = largest <= search.by_size.capacity[node_at(node.child).depth]
    split.total, split.largest = total if fits else IMPOSSIBLE, largest
    split.parts, split.sorted_end = parts, 0
    if not counted:
        _list_every_group(search, node)
    if search.hard.row_words:
        pass_on_rows(search, node, guess)
    return signature


@helper
def scrambled(number: int) -> int:
    number = wrapping_multiply(number, 0x1E3779B97F4A7C15)
    return wrapping_multiply(number ^ number >> 29, 0x3F58476D1CE4E5B9)  # type: ignore[no-any-return]


@helper
def _list_every_group(search: Search, node: Node) -> None:
    """`tally` says where each answer's next member goes, counting from 1."""
    split, tally, answers = node.split, search.grid.tally, search.grid.answers
    for part in range(split.parts):
        split.starts[part], tally[split.labels[part]] = split.sorted_end, split.sorted_end + 1
        split.sorted_end += split.sizes[part]
    tally[search.game.win] = 0
    for index in range(node.count):
        place = tally[answers[index]]
        if place:
            split.sorted[place - 1], tally[answers[index]] = node.members[index], place + 1
    for part in range(split.parts):
        tally[split.labels[part]] = 0


@helper
def members_of(search: Search, node: Node, part: int) -> Ints:
    """A group's members, which are listed when they are first needed."""
    split = node.split
    if split.starts[part] < 0:
        listed, masks = (
            advanced(split.sorted, split.sorted_end),
            advanced(split.masks, split.labels[part]),
        )
        split.starts[part] = split.sorted_end
        split.sorted_end += split.sizes[part]
        for word in range((node.count + 63) >> 6):
            mask, members = masks[word * search.game.groups], advanced(node.members, word << 6)
            listed = _list_word(mask, members, listed)
    return advanced(split.sorted, split.starts[part])


@helper
def _list_word(mask: int, members: Ints, listed: Ints) -> Ints:
    """Eight at a time, even past the last, which is quicker than a branch for each."""
    end = advanced(listed, popcount(mask))
    while True:
        for place in range(8):
            listed[place], mask = members[lowest_bit(mask)], mask & wrapping_add(mask, -1)
        if not mask:
            return end
        listed = advanced(listed, 8)


@helper
def partition_signature(search: Search, node: Node) -> int:
    """*Twins*: the same for two guesses whose groups of three or more, and floors, are the same.

    Smaller groups cost just their floors, so such guesses have the same total. In hard mode, the
    same must also have been revealed to each group.
    """
    signature = scrambled(node.visit << 32 | node.split.total)
    for part in range(node.split.parts):
        members, key = members_of(search, node, part), 0
        if search.hard.row_words:
            key = revealed_key(search, node_at(node.child), members[0])[0]
        for index in range(node.split.sizes[part]):
            key = wrapping_add(key, search.table.keys[2 * members[index]])
        signature = wrapping_add(signature, scrambled(key))
    return signature


@helper
def pass_on_symmetries(search: Search, node: Node, guess: int) -> None:
    """Give the child those of the node's symmetries that leave the guess as it is."""
    game = search.game
    child, code = node_at(node.child), advanced(game.codes, guess * game.pegs)
    child.symmetry.start = end = node.symmetry.end
    child.symmetry.end = keep_symmetries(
        search.symmetries, node.symmetry.start, end, code, game.pegs, game.colors
    )


@helper
def least_score(search: Search, node: Node) -> int:
    """Only a guess that takes 2n - 1 scores that, so a floor of 2n holds for every score."""
    return max(min(node.floor, 2 * node.count), search.by_size.floors[node.count])


@helper
def is_wanted(search: Search, node: Node, guess: int) -> bool:
    """*Symmetry*: whether the guess is the lowest of its class, where that is worth asking."""
    symmetry, game = node.symmetry, search.game
    if symmetry.start == symmetry.end or node.task == QUICK_BOUND:
        return True
    if symmetry.absent < 0:
        symmetry.absent = (1 << game.colors) - 1
        for index in range(node.count):
            for peg in range(game.pegs):
                symmetry.absent &= ~(1 << game.codes[node.members[index] * game.pegs + peg])
    code, rows = advanced(game.codes, guess * game.pegs), search.symmetries
    start, end, repeats = symmetry.start, symmetry.end, game.repeats != 0
    return is_lowest(rows, start, end, code, game.pegs, game.colors, symmetry.absent, repeats)


@helper
def inspect(search: Search, members: Ints, count: int, depth: int) -> tuple[int, bool]:
    """*Members*: a bound r ≤ T on a small set, and whether r = T.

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
    """*Anagrams*: the total of a set that has to be guessed one by one; for any other, 0."""
    for index in range(1, count):
        if search.table.keys[2 * members[index]] != search.table.keys[2 * members[0]]:
            return 0
    return count * (count + 1) // 2 if count <= depth or depth == ANY_DEPTH else IMPOSSIBLE
