"""`keypeg hint`."""

import json
import textwrap
from functools import partial
from typing import Annotated

import typer

from keypeg.cli import options
from keypeg.cli.assistant import transcripts
from keypeg.cli.assistant.diagnosis import diagnosis_fields, print_diagnosis
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.terminal.pegs import shown
from keypeg.coach import steps
from keypeg.coach.marks import explain_marks
from keypeg.coach.steps import HintKind
from keypeg.coach.wording import codes_remain
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import names

_FEW = 50


@with_board_options
def hint(
    file: transcripts.FileArgument,
    game: BoardOptions,
    step: Annotated[HintKind, typer.Option("--step", help="How much to give away.")] = "guess",
    draft: Annotated[
        str | None,
        typer.Option("--draft", metavar="CODE", help="Check the row you mean to play next."),
    ] = None,
    skip: Annotated[
        int, typer.Option("--skip", min=0, metavar="N", help="Pass over this many deductions.")
    ] = 0,
    guesses_left: Annotated[
        int | None,
        typer.Option("--guesses-left", min=1, metavar="N", help="Counting the next one."),
    ] = None,
    strategy: Annotated[
        str,
        typer.Option(
            "--strategy",
            metavar="NAME",
            help=f"One of {', '.join(names.SOLVER_STRATEGIES)}, or a Python file.",
        ),
    ] = "best",
    consistent_only: options.ConsistentOption = False,
    hard: options.HardOption = False,
    b_means: transcripts.BMeansOption = None,
    means: transcripts.MeansOption = None,
    swapped: transcripts.SwappedOption = False,
    second_is_total: transcripts.TotalOption = False,
    ignore: transcripts.IgnoreOption = None,
    seconds: options.TimeOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Read a game so far: the codes that remain, the best guess, or the row that is wrong."""
    plan = options.chosen_strategy(strategy, move_seconds=seconds)
    if isinstance(plan, str):
        names.check_name(plan, names.SOLVER_STRATEGIES)
    known = transcripts.known_from(game, b_means, swapped, second_is_total, means, ignore)
    notes = transcripts.read(transcripts.contents(file), known)
    from keypeg.coach.position import narrowed, played_row

    board, clues = notes.board, notes.clues
    row = None if draft is None else played_row(board, draft)
    if not as_json:
        transcripts.echo(notes)
    candidates = narrowed(board, clues, seconds)
    result: dict[str, object] = {
        "remaining": candidates.count,
        "estimated": candidates.estimated,
        "guess": None,
        "sampled": False,
        "codes": [],
        "text": "",
        "repairs": [],
        "clash": [],
        "other_rules": [],
        "rows": transcripts.row_fields(notes),
        **transcripts.game_fields(notes),
    }
    if not candidates.count:
        from keypeg.coach.repairs import diagnose

        diagnosis = diagnose(board, clues, time_limit=seconds)
        if as_json:
            print(json.dumps(result | diagnosis_fields(diagnosis, board.rule)))
        else:
            print_diagnosis(diagnosis)
        raise typer.Exit(1)

    give = partial(steps.hint, board=board, clues=clues, draft=row, time_limit=seconds)
    nudged = give("nudge").text
    if step != "guess":
        text = nudged if step == "nudge" else f"{nudged} {_deduction(give(step, skip=skip), skip)}"
        print(json.dumps(result | {"text": text}) if as_json else text)
        return
    terms = FREE_PLAY.amended(None, consistent_only, hard).with_left(guesses_left, len(clues))
    best = give(step, terms=terms, strategy=plan)
    assert best.guess
    codes = [str(code) for code in candidates.codes(_FEW)]
    if as_json:
        text = f"{nudged} {best.text}" if row else best.text
        found = {"guess": str(best.guess), "sampled": best.sampled, "codes": codes, "text": text}
        print(json.dumps(result | found))
        return
    if clues and (explained := explain_marks(clues[-1])):
        print(textwrap.fill(f"In row {len(clues)}: {explained}", 79), end="\n\n")
    print(nudged if row else codes_remain(candidates.count, candidates.estimated, board))
    if candidates.count <= _FEW:
        print(_columns(codes))
    print(f"Best guess: {shown(best.guess)}", textwrap.fill(best.text, 79), sep="\n")


def _deduction(found: steps.Hint, skip: int) -> str:
    return found.text + f" For another, add --skip {skip + 1}." * bool(found.more)


def _columns(codes: list[str]) -> str:
    width = max(map(len, codes)) + (3 if " " in codes[0] else 1)
    across = max(1, 77 // width)
    lines = (codes[start : start + across] for start in range(0, len(codes), across))
    return "\n".join("  " + "".join(code.ljust(width) for code in line).rstrip() for line in lines)
