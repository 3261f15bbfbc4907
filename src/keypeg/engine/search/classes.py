"""The classes into which one mix sorts a set. A kind's members stay together, and move as one."""

from typing import Any

from llvmlite import ir

from keypeg.engine.compiler import helper, instruction
from keypeg.engine.kernels.scores import NO_SCORE
from keypeg.engine.kernels.structs import advanced, where
from keypeg.engine.kernels.vectors import BYTES, I8, I16, I32, I64, WORD, Writer, call
from keypeg.engine.search.mix_bounds import room, set_term
from keypeg.engine.search.state import MOST_KINDS, RUN, Node, Search


@helper
def note_kinds(search: Search, node: Node) -> None:
    """After `mix_floors`, put the members in order of their kinds."""
    kinds, places, mix_of, end = node.kinds, search.tally.by_mix, search.mixes.of_code, 0
    mixes, members, ordered = kinds.mixes, node.members, kinds.members
    for kind in range(kinds.count):
        places[mixes[kind]], end = end, end + kinds.sizes[kind]
    for index in range(node.count):
        member = members[index]
        place = places[mix_of[member]]
        places[mix_of[member]], ordered[place] = place + 1, member
    for kind in range(kinds.count):
        places[mixes[kind]] = 0
    search.effort.work += 2 * node.count
    # A class's own reach is never put under `outsider_groups`, so it pays only on large classes.
    pays = node.count > 3 * search.mixes.outsider_groups and kinds.count <= MOST_KINDS
    kinds.pieces = (kinds.count + WORD - 1) // WORD if pays else 0
    for piece in range(kinds.pieces):
        _match_kinds(search, node, piece)


@helper
def _match_kinds(search: Search, node: Node, piece: int) -> None:
    """Two mixes have a match for each (colour, nth copy) that both have."""
    kinds, pegs, having = node.kinds, search.game.pegs, search.tally.having
    copies, cells = advanced(search.bits.own_rows, pegs), pegs * search.game.colors * WORD
    for place in range(cells, 2 * cells):
        having[place] = 0
    for kind in range(piece * WORD, min((piece + 1) * WORD, kinds.count)):
        own = advanced(copies, 2 * pegs * search.mixes.samples[kinds.mixes[kind]])
        for peg in range(pegs):
            having[own[peg] + kind % WORD] = 1
    for kind in range(kinds.count):
        own = advanced(copies, 2 * pegs * search.mixes.samples[kinds.mixes[kind]])
        _add_rows(advanced(kinds.matches, (kind * kinds.pieces + piece) * WORD), having, own, pegs)
    search.effort.work += 20 + 6 * kinds.count


@helper
def class_floor(search: Search, node: Node, mix: int) -> int:
    """Note each class's reach, and return the *crowding* floor that those give the mix."""
    kinds, mixes, tally, pegs = node.kinds, search.mixes, search.tally, search.game.pegs
    sizes, counts, terms = tally.class_sizes, tally.class_kinds, tally.terms
    reaches = advanced(node.mixes.class_reach, mix * (pegs + 1))
    for k in range(pegs + 1):
        reaches[k], sizes[k], counts[k] = node.mixes.reach, 0, 0
    if not kinds.pieces:
        return 0
    matches, row = advanced(mixes.matches, mix * mixes.pieces * WORD), where(kinds.matches)
    own_mixes, own_sizes, width = kinds.mixes, kinds.sizes, kinds.pieces * WORD
    for kind in range(kinds.count):
        k, size = matches[own_mixes[kind]], own_sizes[kind]
        place, sizes[k] = counts[k], sizes[k] + size
        counts[k] = place + 1
        set_term(terms, k * MOST_KINDS + place, row + kind * width, size)
    search.effort.work += 40 + 2 * kinds.count * (1 + kinds.pieces)
    wins = min(sizes[pegs], 1)
    floor, crowded, sizes[pegs] = 3 * node.count - 2 * wins, 0, sizes[pegs] - wins
    for k in range(pegs + 1):
        if sizes[k] > mixes.outsider_groups:
            # *Kinds*: no other mix matches a member in full, so none makes more than an outsider.
            own = where(advanced(terms, 2 * k * MOST_KINDS))
            most = call(
                mixes.class_counter, (own, counts[k], kinds.pieces, where(tally.class_counts))
            )
            reaches[k] = min(max(most, mixes.outsider_groups), reaches[k])
        answers = k + 1 if k < pegs else pegs - 1
        floor -= min(sizes[k], answers)
        crowded += max(sizes[k] - answers * room(search, reaches[k], node.depth), 0)
    return NO_SCORE if crowded and node.depth <= 3 else floor + crowded


@helper
def list_classes(search: Search, node: Node, mix: int) -> None:
    """Fill `tally.class_lists` and `tally.class_sizes`."""
    lists, sizes, stride = (
        search.tally.class_lists,
        search.tally.class_sizes,
        search.mixes.limit + RUN,
    )
    matches = advanced(search.mixes.matches, mix * search.mixes.pieces * WORD)
    own_mixes, own_sizes, members = node.kinds.mixes, node.kinds.sizes, node.kinds.members
    for k in range(search.game.pegs + 1):
        sizes[k] = 0
    for kind in range(node.kinds.count):
        k, size = matches[own_mixes[kind]], own_sizes[kind]
        into, sizes[k] = advanced(lists, k * stride + sizes[k]), sizes[k] + size
        _copy_run(into, members)
        done = RUN
        while done < size:
            _copy_run(advanced(into, done), advanced(members, done))
            done += RUN
        members = advanced(members, size)
    search.effort.work += 20 + 2 * node.kinds.count


@instruction
def _copy_run(types: Any, into: Any, members: Any) -> Any:
    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        w = Writer(builder)
        w.put(values[0], 0, w.get(values[1], ir.VectorType(I32, RUN)))

    return types.none(into, members), write


@instruction
def _add_rows(types: Any, into: Any, rows: Any, offsets: Any, count: Any) -> Any:
    """Write the sum of the rows of 64 bytes that start at some offsets."""

    def write(context: Any, builder: Any, _: Any, values: Any) -> Any:
        w = Writer(builder)
        total = w.variable(BYTES(None))
        with w.loop(values[3]) as row:
            start = w.at(values[1], I8, w.zext(w.get(values[2], I16, row.index), I64))
            w.store(w.add(w.load(total), w.get(start, BYTES)), total)
        w.put(values[0], 0, w.load(total))

    return types.none(into, rows, offsets, types.int64), write
