"""The compiled search's state: one `Search` for each thread, and one `Node` for each level."""

from keypeg.engine.compiler import helper
from keypeg.engine.kernels.structs import Bytes, Ints, Longs, Shorts, caster, raised

IMPOSSIBLE = 1 << 30  # the total of a set that cannot be solved within the depth
LEVELS = 64
ANY_DEPTH = LEVELS  # as a depth, it is never counted down
MOST_KINDS = 256  # of a set whose classes get a reach of their own
RUN = 8  # members that are copied at once
PARTITIONS = 1 << 14  # places in `Grid.partitions`

# What is asked of a node: its total; its total and the guess that reaches it; only the bound that
# ranking its guesses gives; or the total of playing `Node.guess`.
TOTAL, TOTAL_AND_GUESS, QUICK_BOUND, ONE_GUESS = range(4)


class Steps:
    """The addresses of the steps that are compiled on their own, and so may call each other."""

    solve: int
    next_guess: int
    next_by_mix: int
    try_guess: int
    crowding_floor: int
    canonical_key: int
    write_plan: int


class Effort:
    """How much has been done, and when to give up."""

    stop: Bytes
    nodes: int  # how many sets have been asked about
    work: int  # a measure of the time taken that is the same on every machine
    most_work: int  # past this, the search stops as it does for the flag
    too_deep: int


class Game:
    pegs: int
    colors: int
    repeats: int
    consistent_only: int
    guesses: int
    codes: Bytes  # [guess, peg]
    ranks: Ints  # 0, 1, 2, …
    win: int  # the highest answer number
    groups: int  # the most groups that a guess can make, the win included
    anagrams: int  # whether secrets that share a key are told apart by a win alone


class BySize:
    """What the size of a set says about it, and how a set of that size is treated."""

    floors: Longs  # [size]: no set of that size costs less
    capacity: Longs  # [depth]: no larger set can be solved within it
    estimates: Longs  # [size]
    unit: int  # one guess, in an estimate
    hardness: Longs  # [size]: how large a share of the slack a group is given
    widths: Longs  # [size]: how many guesses to try, or 0 for all
    parts_limit: int  # up to this many codes, the number of groups is bound enough
    ranked_from: int  # groups of these sizes can get a `QUICK_BOUND` before any is searched
    ranked_to: int
    always_ranked_to: int  # a larger one gets it only where the depth is what binds


class Table:
    """See `table` and `renaming`."""

    entries: Longs
    buckets: int
    keys: Longs  # [code, 2]: a set's key is the sum of its members'
    salts: Longs  # [depth, 2]: keeps apart the keys of full and of narrow searches
    looked_up_from: int  # a smaller group is quicker to bound afresh than to find in the table
    renamed_from: int  # from this size on, sets that are each other's image share a key
    renames_positions: int


class BitRows:
    """Pegs under `counts` are answered from their bits. See `kernels.counters` and `masks`."""

    lanes: int  # the address of the guesses' blocks, or 0 for any other game
    block_bytes: int
    packed: Longs  # [code, 3]
    own_rows: Shorts  # [code, 2 * pegs]: the bit rows that it picks
    sizes_counter: int
    parts_counter: int
    group_masker: int
    floor_hinges: Longs  # floors and estimates again, for the counter
    estimate_hinges: Longs
    no_hinges: Longs
    # Scratch space.
    picked: int  # the visit whose members `picked_rows` are of
    picked_rows: Shorts
    sizes: Bytes  # [group, lane]
    wide_sizes: Ints  # [group, lane]
    wide_totals: Ints  # [lane]


class Grid:
    """Any other game has a table of answers, of bytes unless it is `wide`. See `repeats`."""

    narrow_answers: Bytes  # [secret, guess]
    wide_answers: Shorts
    wide: int
    counted_to: int  # if not 0, it stands for `parts_limit` where guesses are scored
    row_starts: Longs  # [code]: where its row of the table starts
    parts_counter: int
    partitions: Longs  # signatures of the ways in which sets have been split
    # Scratch space.
    picked_starts: Longs
    gathered: Bytes  # [member, lane]: the answers to a block of guesses that are not neighbours
    wide_gathered: Shorts
    answers: Ints  # [member]
    tally: Ints  # [answer], all zero between steps
    met: Ints  # [group]: the answers that a guess has had


class HardTables:
    """See `hard_mode`. These are all 0 under any other terms."""

    rows: Shorts  # [code, 2 * pegs]
    having: Longs  # [row, word]: a bit for each guess that has it
    keys: Longs  # [row, 2]
    row_words: int  # in a set of rows
    guess_words: int  # in a set of guesses
    allowed: Longs  # scratch space


class MixTables:
    """See `mixes`. These are all 0 on a board that does without them."""

    limit: int  # the largest set that they are used on
    count: int
    pieces: int  # of 64 mixes
    blocks: int  # of 512
    of_code: Ints  # [code]: its mix
    samples: Ints  # [mix]: one of its codes
    matches: Bytes  # [mix, mix], padded to whole pieces
    match_bits: Bytes  # [mix, block, number of matches]: the mixes that have so many, one a bit
    colors: Longs  # [mix]: a bit for each of its colours
    starts: Ints  # [mix]: the first lane of its guesses
    order: Ints  # [lane]: the guess, or -1
    columns: Bytes  # [piece, peg, lane]: the guess's colour
    group_class: Bytes  # [group]: its number of matches
    outsider_groups: int  # the answers in which not every peg is matched
    reacher: int
    class_counter: int
    floorer: int
    scorer: int


class MixTally:
    """Scratch space for counting a set by its kinds and classes. See `mix_bounds`."""

    by_mix: Ints  # [mix], all zero between steps
    having: Bytes  # [row, kind]: whether it has that row's copy of a colour
    terms: Longs  # [kind, 2]
    floors: Shorts  # [mix]
    class_counts: Bytes  # [piece, class, mix]
    class_lists: Ints  # [class, member]
    class_sizes: Longs  # [class]
    class_kinds: Longs  # [class]


class Search:
    """The game, the tables and one thread's scratch space, which no deeper call leaves as it is."""

    steps: Steps
    effort: Effort
    game: Game
    by_size: BySize
    table: Table
    bits: BitRows
    grid: Grid
    hard: HardTables
    mixes: MixTables
    tally: MixTally
    symmetries: Bytes  # the rows of every node
    plan: Ints  # [entry, 3]
    stamps: Longs  # [answer]: the last `stamp` under which it was met
    stamp: int
    spare: Longs


class Symmetry:
    """Which guesses are alike on a node's set. See `kernels.symmetry`."""

    start: int  # its rows of `Search.symmetries`
    end: int
    absent: int  # a bit for each colour that no member has, or -1 until that is needed
    unplayed: int  # and for each that no guess has had, where `mix_ranking` has noted them


class HardPath:
    """What hard mode needs to know of the way to a node."""

    played: Longs  # a bit for each row that an earlier guess has had
    allowed: Ints  # [lane]: the guess


class Ranking:
    """A node's guesses, which `ranking` scores a block at a time."""

    blocks: int  # 0 until the ranking has begun
    order: Ints  # [lane]: the guess
    choices: int  # how many lanes hold one
    by_estimate: int
    base: int  # added to a score, it gives a lower bound
    scores: Shorts  # [lane]
    minima: Longs  # [block]: its lowest score, or a lower bound until it is `scored`
    scored: Bytes
    score: int  # every guess that scores less has been taken
    block: int  # and so has every guess with that score in an earlier block
    signatures: Longs  # of the splits that a narrow search has tried


class MixRanking:
    """A node's guesses again, if `mix_ranking` hands them out instead."""

    in_use: int
    reach: int  # no guess makes more groups, counting a win twice
    minima: Shorts  # [mix]: as `Ranking.minima`
    stages: Bytes  # [mix]
    class_reach: Bytes  # [mix, class]: as `reach`, of that class


class Kinds:
    """The mixes that a node's members have."""

    count: int
    mixes: Ints  # [kind]
    sizes: Ints  # [kind]: how many members have it
    members: Ints  # kind after kind
    pieces: int  # in a row of `matches`, or 0 if they are not kept
    matches: Bytes  # [kind, kind]


class Split:
    """The guess that is being tried on a node's set, and its parts: the groups of three or more."""

    largest: int  # the size of its largest group
    total: int  # the bounds of all its groups, plus the size of the set
    limit: int  # the total that it has to stay under
    parts: int
    labels: Ints  # [part]: its group in `masks`, or its answer
    sizes: Ints  # [part]
    bounds: Ints  # [part]
    settled: Ints  # [part]: whether the bound is its total
    known: Ints  # [part]: whether the table has it
    starts: Ints  # [part]: where it is in `sorted`, or -1 until its members are listed
    sorted: Ints  # the members, part after part
    sorted_end: int
    has_bits: int
    bits: Longs  # [word, row]: the members as bit rows, 64 to a word
    masks: Longs  # [word, group]: the members that give each answer


class Node:
    """One set of codes, what is asked about it, and the work on it so far."""

    child: int  # the address of the next level's node, or 0
    members: Ints
    count: int
    depth: int  # the guesses left
    task: int
    floor: int  # the set is known to cost at least this
    budget: int  # only a total under this is of interest
    guess: int
    lone_block: int  # if it is not 0, only the guesses of this block, counting from 1, are tried
    visit: int  # `Effort.nodes` when its turn came
    symmetry: Symmetry
    hard: HardPath
    ranking: Ranking
    mixes: MixRanking
    kinds: Kinds
    split: Split


search_at = caster(Search)
node_at = caster(Node)


@helper
def stopped(search: Search) -> bool:
    return raised(search.effort.stop) or search.effort.work > search.effort.most_work
