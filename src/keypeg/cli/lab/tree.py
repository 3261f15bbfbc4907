"""`keypeg tree`."""

import json
import logging
import os
import sys
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab.programs import ReplyOption, RunOption, command_of, strategy_or_program
from keypeg.cli.outputs import check_output, format_of
from keypeg.rules import IllegalError, MalformedError
from keypeg.rules.english import quoted
from keypeg.strategy.names import TREE_STRATEGIES, is_python_file

_search = partial(typer.Option, rich_help_panel="Search")
_output = partial(typer.Option, rich_help_panel="Output")
_DASK_LOGS = [
    *(f"distributed.{part}" for part in ("client", "batched", "core", "utils", "utils_comm")),
    "asyncio",
    "tornado.application",
]
_SUFFIXES = {
    ".json": ("json",),
    ".braces": ("braces",),
    **dict.fromkeys((".dot", ".gv"), ("dot",)),
    **dict.fromkeys((".txt", ""), ("json", "braces", "dot")),
}
_CHECKPOINT_SUFFIXES = dict.fromkeys((".json", ".xz", ".ckpt", ".checkpoint", ""), ("checkpoint",))


@with_board_options
def tree(
    game: BoardOptions,
    strategy: Annotated[
        str,
        typer.Option(
            metavar="NAME", help=f"One of {', '.join(TREE_STRATEGIES)}, or a Python file."
        ),
    ] = "best",
    run: RunOption = None,
    reply: ReplyOption = None,
    first: Annotated[str | None, typer.Option(metavar="CODE", help="The first guess.")] = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    seed: Annotated[
        int | None,
        typer.Option(help="Repeat the same random choices. In a search, it draws the keys."),
    ] = None,
    threads: options.ThreadsOption = None,
    max_depth: Annotated[
        str | None, _search(metavar="N|least", help="The most guesses a game may take.")
    ] = None,
    width: Annotated[
        int | None, _search(help="For `search`: guesses to try in a position.")
    ] = None,
    top: Annotated[
        int | None, _search(metavar="N", help="For `optimal`: prove the N best openings.")
    ] = None,
    time: options.TimeOption = None,
    memory: Annotated[
        str | None, _search(metavar="SIZE", help="Stay under this: 800M, 4G.")
    ] = None,
    checkpoint: Annotated[
        Path | None, _search(metavar="FILE", help="Save here, and resume.")
    ] = None,
    cluster: Annotated[str | None, _search(metavar="ADDRESS", help="A Dask scheduler.")] = None,
    as_json: options.JsonOption = False,
    output: Annotated[
        Path | None, _output("--output", "-o", metavar="FILE", help="Write the tree here.")
    ] = None,
    format: Annotated[
        str | None,
        _output(metavar="NAME", help="json, braces or dot. Without -o, the tree is printed."),
    ] = None,
    depth: Annotated[int | None, _output(help="How many guesses deep dot draws.")] = None,
) -> None:
    """Build a strategy's whole tree, and report its total, mean and depth."""
    from keypeg.cli.terminal.figures import figures, print_figures
    from keypeg.cli.terminal.progress import tree_progress
    from keypeg.strategy.lab.build import build_tree
    from keypeg.strategy.trees.formats import check_format

    chosen = game.chosen()
    printed = (output is None and format is not None) or str(output) == "-"
    if printed and as_json:
        raise IllegalError("--json and the tree cannot both be printed: add -o FILE for the tree")
    inputs = [*game.files, Path(strategy) if is_python_file(strategy) else None]
    inputs += map(Path, filter(os.path.exists, command_of(run) if run else ()))
    check_format(format or "json")
    if output and not printed:
        check_output(output, [*inputs, checkpoint])
        format = format_of(output, _SUFFIXES, format)
    format = format or "json"
    check_format(format, depth, chosen)
    if checkpoint:
        check_output(checkpoint, inputs)
        if not checkpoint.exists():  # one that is resumed is known by its contents
            format_of(checkpoint, _CHECKPOINT_SUFFIXES)

    if cluster:
        # Dask logs a lost connection with its traceback, and our own error says it in a line.
        for name in _DASK_LOGS:
            logging.getLogger(name).disabled = True
    try:
        with (
            strategy_or_program(strategy, run, reply, chosen, seed, time) as played,
            tree_progress(f"{run or strategy} on {chosen}") as (progress, on_bounds),
        ):
            built = build_tree(
                chosen,
                played,
                first=first,
                consistent_only=consistent_only,
                hard=hard,
                seed=seed,
                threads=threads,
                max_depth=_depth_limit(max_depth),
                width=width,
                time_limit=None if callable(played) else time,
                memory=None if memory is None else options.memory_bytes(memory),
                checkpoint=checkpoint,
                cluster=cluster,
                top=top,
                progress=progress,
                on_bounds=on_bounds,
            )
    except KeyboardInterrupt:
        if checkpoint and checkpoint.exists():
            print(f"Stopped. The same command resumes from {checkpoint}.", file=sys.stderr)
        raise

    if printed:
        print(built.dumps(format, depth))
        return
    if output:
        built.save(output, format, depth)
    if as_json:
        searched: dict[str, object] = {"lower_bound": built.lower_bound, "nodes": built.nodes}
        if top:
            searched["openings"] = [{"guess": str(g), "total": n} for g, n in built.openings]
        print(json.dumps(figures(built) | (searched if built.nodes is not None else {})))
        return
    print_figures(built)
    if top:
        print(f"\nThe best openings{'' if built.proven else ' so far'}:")
        for guess, total in built.openings:
            print(f"  {guess}  {total}")
    terms = [
        *[f"open with {built.guess}"] * (first is not None),
        *["guess only possible codes"] * consistent_only,
        *["keep to hard mode"] * (hard and not consistent_only),
    ]
    if max_depth not in (None, "least"):
        terms.append(f"keep to a depth of {max_depth}")
    if terms and (built.proven or strategy == "optimal"):
        print(f"\nThis is among the strategies that {' and '.join(terms)}.")
    if strategy == "optimal" and not built.proven:
        print(f"\nTime ran out. The optimum is from {built.lower_bound} to {built.total}.")
    elif built.proven and max_depth == "least":
        print(
            f"\nNo {'such ' * bool(terms)}strategy has a smaller depth, "
            f"and none within {built.depth} a lower total."
        )
    elif built.proven:
        print("\nThe depth is only this tree's: --max-depth least finds the smallest.")


def _depth_limit(text: str | None) -> int | Literal["least"] | None:
    if text is None or text == "least":
        return None if text is None else "least"
    try:
        return int(text)
    except ValueError:
        raise MalformedError(f"--max-depth is a number or least, not {quoted(text)}") from None
