"""Work out the atlas afresh, and rewrite its data and its tables in docs/atlas.md.

    python tools/atlas.py                     every board
    python tools/atlas.py 5x7 4x9n -t 600     only these, with ten minutes for each search
    python tools/atlas.py --only worst-case   leave the totals as they are
    python tools/atlas.py 4x12 --keep runs    keep checkpoints in that folder, and resume from them

A search that is not finished in its time leaves bounds. Bounds only ever narrow, and one that
contradicts the atlas ends the run.
"""

import argparse
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from keypeg import Board, ImpossibleError, OutOfTimeError, Tree, build_tree
from keypeg.strategy.books import atlas, find_book
from keypeg.strategy.books.atlas import Entry

PAGE = Path(__file__).parents[1] / "docs" / "atlas.md"
MARK = "<!-- tools/atlas.py writes the rest of this page. -->"

# For each number of pegs, the most colours: with repeats, and without.
REACH = {2: (10, 10), 3: (10, 10), 4: (12, 10), 5: (8, 8), 6: (5, 7), 7: (4, 0), 8: (3, 0)}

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

# Limited searches that find a shallow tree far sooner than a proof, which dwells on one opening.
SHALLOW = {"4x11": {"first": "AABC", "max_depth": 7, "width": 64}}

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


def prove(arguments: argparse.Namespace, name: str, **options: Any) -> Tree:
    """What `keypeg tree --strategy optimal` does."""
    if arguments.keep:
        within = f"-within-{options['max_depth']}" if "max_depth" in options else ""
        options["checkpoint"] = arguments.keep / f"{name}{within}.json.xz"
    options |= {"time_limit": arguments.time, "threads": arguments.threads}
    return build_tree(BOARDS[name], "optimal", **options)


def started(name: str, threads: int | None) -> Entry:
    """What the book shows, or else limited searches."""
    board = BOARDS[name]
    search = partial(build_tree, board, "search", threads=threads)
    tree = build_tree(board) if find_book(board.rules) else search(width=1)
    depth = search(**SHALLOW[name]).depth if name in SHALLOW else tree.depth
    shape = board.pegs, board.colors, board.repeats, board.size
    low = tree.total if tree.proven else tree.lower_bound or 0
    return Entry(*shape, low, tree.total, 1, depth, str(tree.guess), "")


def with_total(entry: Entry, prove: Callable[..., Tree]) -> Entry:
    if find_book(Board(entry.pegs, entry.colors, repeats=entry.repeats).rules):
        return entry
    tree = prove()
    return entry._replace(
        total_low=tree.lower_bound or tree.total,
        total_high=tree.total,
        depth_high=min(entry.depth_high, tree.depth),
        first=str(tree.guess),
    )


def with_worst_case(entry: Entry, prove: Callable[..., Tree]) -> Entry:
    """Ask for one guess fewer, until that is impossible."""
    for depth in reversed(range(1, entry.depth_high)):
        try:
            with suppress(_Enough):
                prove(max_depth=depth, on_bounds=_stop_at_a_tree)
        except ImpossibleError:
            return entry._replace(depth_low=depth + 1)
        except OutOfTimeError:
            continue
        entry = entry._replace(depth_high=depth)
    return entry


QUESTIONS = {"total": with_total, "worst-case": with_worst_case}


def narrowest(old: Entry, new: Entry) -> Entry:
    both = min(new, old, key=lambda entry: entry.total_high)._replace(
        total_low=max(old.total_low, new.total_low),
        depth_low=max(old.depth_low, new.depth_low),
        depth_high=min(old.depth_high, new.depth_high),
    )
    if both.total_low > both.total_high or both.depth_low > both.depth_high:
        sys.exit(f"the atlas has\n  {old}\nwhich cannot be true as well as\n  {new}")
    return both


def span(low: int, high: int) -> str:
    return str(high) if low == high else f"{low} to {high}"


def tables(entries: list[Entry]) -> str:
    lines = []
    for repeats, title in ((True, "With repeats"), (False, "Without repeats")):
        own = [entry for entry in entries if entry.repeats == repeats]
        cells = {
            e[:2]: f"{span(e.total_low, e.total_high)} ({span(e.depth_low, e.depth_high)})"
            for e in own
        }
        lengths = sorted({entry.pegs for entry in own})
        rows = [["Colours", *(f"{pegs} pegs" for pegs in lengths)], ["---"] * (1 + len(lengths))]
        for colors in sorted({entry.colors for entry in own}):
            rows.append([str(colors), *(cells.get((pegs, colors), "") for pegs in lengths)])
        sources = [
            f"{', '.join(f'{e.pegs}x{e.colors}' for e in own if e.source == source)}: {source}."
            for source in dict.fromkeys(entry.source for entry in own if entry.source)
        ]
        lines += ["", f"## {title}", "", *(f"| {' | '.join(row)} |" for row in rows), "", *sources]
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
    parser.add_argument("--only", choices=QUESTIONS)
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(BOARDS):
        parser.error(f"the atlas has no board {unknown.pop()}")
    kept = atlas.entries() if atlas.FILE.exists() else ()
    known = {f"{e.pegs}x{e.colors}{'' if e.repeats else 'n'}": e for e in kept}
    if arguments.keep:
        arguments.keep.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or BOARDS:
        new = started(name, arguments.threads)
        for question in [arguments.only] if arguments.only else QUESTIONS:
            before = time.process_time()
            new = QUESTIONS[question](new, partial(prove, arguments, name))
            total, depth = span(new.total_low, new.total_high), span(new.depth_low, new.depth_high)
            found, seconds = total if question == "total" else depth, time.process_time() - before
            print(f"{name}: {question} {found} ({seconds:.1f} s of CPU)", flush=True)
            known[name] = narrowest(known.get(name, new), new)
            save(known)


if __name__ == "__main__":
    main()
