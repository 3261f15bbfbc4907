"""`keypeg simulate`."""

import json
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab.programs import ReplyOption, RunOption, strategy_or_program
from keypeg.cli.terminal.figures import (
    board_fields,
    board_title,
    histogram,
    terms_fields,
    terms_title,
)
from keypeg.cli.terminal.progress import progress_bar
from keypeg.rules import Board, IllegalError
from keypeg.rules.editions import undealt, word_limit
from keypeg.rules.terms import Terms
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.strategy.lab.simulation import Simulation

_NAMED = 20


@with_board_options
def simulate(
    game: BoardOptions,
    strategy: options.StrategyOption = "best",
    run: RunOption = None,
    reply: ReplyOption = None,
    games: Annotated[
        int | None, typer.Option("--games", min=1, help="How many to play.", show_default="100")
    ] = None,
    answers: Annotated[
        Path | None,
        typer.Option("--answers", metavar="FILE", help="Play these secrets, unseen by the solver."),
    ] = None,
    limit: options.LimitOption = None,
    seed: options.SeedOption = None,
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    time_limit: options.TimeOption = None,
    threads: options.ThreadsOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Play a strategy against random secrets, on a board of any size."""
    from keypeg.notation.word_files import read_words

    if answers and games:
        raise IllegalError(
            "each of the answers is played once: give --answers or --games, not both"
        )
    played = undealt(game.chosen()) if answers else game.chosen()
    terms = Terms(limit or word_limit(played)).amended(None, consistent_only, hard)
    listed = read_words(answers).words if answers else None
    seed = secrets.randbelow(10**9) if seed is None else seed
    from keypeg.strategy.lab import simulation

    with (
        strategy_or_program(strategy, run, reply, played, seed, time_limit) as chosen,
        progress_bar("Playing") as progress,
    ):
        result = simulation.simulate(
            played,
            chosen,
            games=games or 100,
            answers=listed,
            seed=seed,
            terms=terms,
            time_limit=time_limit,
            threads=threads,
            progress=progress,
        )
    print((_json if as_json else _report)(played, run or strategy, terms, result))


def _json(board: Board, strategy: str, terms: Terms, result: "Simulation") -> str:
    fields = {
        **board_fields(board),
        "strategy": strategy,
        **terms_fields(terms),
        "sampled": result.sampled,
        "games": result.games + result.unknown,
        "seed": result.seed,
        "mean": result.mean,
        "standard_error": result.standard_error,
        "games_by_length": result.games_by_length,
        "move_seconds": {name: round(s, 6) for name, s in result.move_seconds._asdict().items()},
    }
    if terms.limit or result.lost:
        fields |= {"limit": terms.limit, "lost": len(result.lost), "lost_secrets": result.lost}
    return json.dumps(fields)


def _losses(terms: Terms, result: "Simulation") -> str:
    said = f"Lost      {len(result.lost):,}" + f" not won within {terms.limit}" * bool(terms.limit)
    if result.unknown:
        said += f", of which {result.unknown:,} not in the list and left out of the mean"
    named = " ".join([*result.lost[:_NAMED], *["..."] * (len(result.lost) > _NAMED)])
    return f"{said}: {named}" if named else said


def _report(board: Board, strategy: str, terms: Terms, result: "Simulation") -> str:
    manner = terms_title(terms) + ", sampled" * result.sampled
    error = result.standard_error
    spread = "" if error is None else f" ± {error:.3f} (standard error)"
    mean, median, p95, slowest = (f"{1000 * seconds:,.1f} ms" for seconds in result.move_seconds)
    lines = [
        f"Board     {board_title(board)}",
        f"Strategy  {names.printable(strategy)}{manner}",
        f"Games     {result.games + result.unknown:,}, seed {result.seed}",
        f"Mean      {result.mean:.3f}{spread}",
        *[_losses(terms, result)] * bool(terms.limit or result.lost),
        f"Moves     mean {mean}, median {median}, 95% within {p95}, slowest {slowest}",
        "",
        histogram(result.games_by_length),
    ]
    return "\n".join(lines)
