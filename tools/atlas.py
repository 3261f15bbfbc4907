"""Work out the atlas afresh, and rewrite its data and its tables in docs/atlas.md.

    python tools/atlas.py                    every board
    python tools/atlas.py 5x7 4x9n -t 600    only these, with ten minutes for each question

A question that is not settled in its time leaves bounds, and bounds only ever narrow.
"""

import argparse
import json
from contextlib import suppress
from pathlib import Path

from keypeg import Board, ImpossibleError, OutOfTimeError, build_tree
from keypeg.strategy.books import atlas, find_book
from keypeg.strategy.books.atlas import Entry

PAGE = Path(__file__).parents[1] / "docs" / "atlas.md"
MARK = "<!-- tools/atlas.py writes the rest of this page. -->"

# For each number of pegs, the most colours: with repeats, and without.
REACH = {2: (10, 10), 3: (10, 10), 4: (10, 10), 5: (8, 8), 6: (4, 7), 7: (3, 0), 8: (2, 0)}

_MMSTRAT = "mmstrat"
SOURCES = {
    **dict.fromkeys(
        ["2x3", "2x6", "3x3", "3x4", "3x6", "3x9", "4x3", "4x4", "4x5", "5x3", "4x6n", "4x7n"],
        _MMSTRAT,
    ),
    "4x6": "Koyama and Lai, 1993",
    "4x7": "Ville, 2013",
    "4x8": "arfst23, within seven guesses",
    "4x10n": "the known optimum of Bulls and Cows",
}

BOARDS = {
    f"{pegs}x{colors}{'' if repeats else 'n'}": Board(pegs, colors, repeats=repeats)
    for repeats in (True, False)
    for pegs, most in REACH.items()
    for colors in range(2 if repeats else pegs, most[not repeats] + 1)
}


class _Enough(Exception):
    """Some tree keeps within the depth, and its total does not matter."""


def _stop_at_a_tree(best: int | None, lower: int) -> None:
    if best:
        raise _Enough


def worked_out(name: str, seconds: float, threads: int | None) -> Entry:
    board, options = BOARDS[name], {"time_limit": seconds, "threads": threads}
    tree = build_tree(board) if find_book(board.rules) else build_tree(board, "optimal", **options)
    low = tree.lower_bound or tree.total

    def fits(depth: int) -> bool:
        try:
            build_tree(board, "optimal", max_depth=depth, on_bounds=_stop_at_a_tree, **options)
        except _Enough:
            return True
        except ImpossibleError:
            return False
        return True

    too_few, enough = 0, tree.depth
    for depth in reversed(range(1, tree.depth)):
        with suppress(OutOfTimeError):
            if not fits(depth):
                too_few = depth
                break
            enough = depth
    shape = board.pegs, board.colors, board.repeats, board.size
    return Entry(*shape, low, tree.total, too_few + 1, enough, str(tree.guess), "")


def narrowest(old: Entry, new: Entry) -> Entry:
    return min(new, old, key=lambda entry: entry.total_high)._replace(
        total_low=max(old.total_low, new.total_low),
        depth_low=max(old.depth_low, new.depth_low),
        depth_high=min(old.depth_high, new.depth_high),
    )


def tables(entries: list[Entry]) -> str:
    def span(low: int, high: int) -> str:
        return str(high) if low == high else f"{low} to {high}"

    lines = []
    for repeats, title in ((True, "With repeats"), (False, "Without repeats")):
        lines += ["", f"## {title}", ""]
        lines += [
            "| Board | Codes | Total | Mean | First | Least worst case | Source |",
            "| --- " * 7 + "|",
        ]
        for e in entries:
            mean = f"{'≤ ' * (e.total_low < e.total_high)}{e.total_high / e.codes:.3f}"
            total, depth = span(e.total_low, e.total_high), span(e.depth_low, e.depth_high)
            cells = (f"{e.pegs}x{e.colors}", f"{e.codes:,}", total, mean, e.first, depth, e.source)
            lines += [f"| {' | '.join(cells)} |"] * (e.repeats == repeats)
    return "\n".join(lines) + "\n"


def save(known: dict[str, Entry]) -> None:
    entries = [
        known[name]._replace(source=SOURCES.get(name, "")) for name in BOARDS if name in known
    ]
    rows = ",\n".join(json.dumps(entry._asdict()) for entry in entries)
    atlas.FILE.write_text(f'{{"version": {atlas.VERSION}, "boards": [\n{rows}\n]}}\n', "utf-8")
    PAGE.write_text(
        PAGE.read_text("utf-8").partition(MARK)[0] + f"{MARK}\n{tables(entries)}", "utf-8"
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="BOARD", help="4x6, or 4x10n without repeats")
    parser.add_argument("-t", "--time", type=float, default=120, metavar="SECONDS")
    parser.add_argument("--threads", type=int)
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BOARDS):
        parser.error(f"the atlas has no board {unknown.pop()}")
    kept = atlas.entries() if atlas.FILE.exists() else ()
    known = {f"{e.pegs}x{e.colors}{'' if e.repeats else 'n'}": e for e in kept}
    for name in arguments.names or BOARDS:
        new = worked_out(name, arguments.time, arguments.threads)
        known[name] = narrowest(known.get(name, new), new)
        print(known[name], flush=True)
        save(known)


if __name__ == "__main__":
    main()
