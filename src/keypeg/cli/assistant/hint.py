"""`keypeg hint`."""

import json
import textwrap
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from keypeg.cli import options
from keypeg.cli.assistant import transcripts
from keypeg.cli.assistant.diagnosis import diagnosis_fields, print_diagnosis
from keypeg.cli.assistant.listings import code_fields, listing
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.terminal.pegs import shown
from keypeg.coach import steps
from keypeg.coach.marks import explain_marks
from keypeg.coach.steps import MAX_TOP, HintKind
from keypeg.coach.wording import codes_remain
from keypeg.rules import IllegalError, Terms
from keypeg.rules.editions import word_limit
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.coach.ranking import RankedGuess, Ranking
    from keypeg.notation.transcript import Transcript


@with_board_options
def hint(
    file: transcripts.FileArgument,
    game: BoardOptions,
    step: Annotated[HintKind, typer.Option("--step", help="How much to give away.")] = "guess",
    draft: Annotated[
        str | None,
        typer.Option("--draft", metavar="CODE", help="Check and rate your next row."),
    ] = None,
    skip: Annotated[
        int, typer.Option("--skip", min=0, metavar="N", help="Pass over this many deductions.")
    ] = 0,
    guesses_left: Annotated[
        int | None,
        typer.Option("--guesses-left", min=1, metavar="N", help="Counting the next one."),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option("--top", min=1, max=MAX_TOP, metavar="N", help="Rank the N best guesses."),
    ] = None,
    strategy: options.StrategyOption = "best",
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
    notes = transcripts.read(transcripts.contents(file), replace(known, several=True))
    if notes.boards:
        if step != "guess" or draft or top or plan != "best" or consistent_only or hard:
            raise IllegalError("on several boards there is only the best guess, in free play")
        return _hint_for_all(notes, guesses_left, as_json)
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
        "chances": [],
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
    terms = Terms(word_limit(board, len(clues))).amended(None, consistent_only, hard)
    terms = terms.with_left(guesses_left, len(clues))
    best = give(step, terms=terms, strategy=plan)
    assert best.guess
    ranking = None
    if top or row:
        from keypeg.coach.ranking import rank_guesses

        ranking = rank_guesses(board, clues, top or 1, row, terms=terms, time_limit=seconds)
    codes = code_fields(candidates)
    result |= codes | {"guess": str(best.guess), "sampled": best.sampled}
    if as_json:
        result["text"] = f"{nudged} {best.text}" if row else best.text
        result |= {"top": [*map(_fields, ranking.best)]} if ranking and top else {}
        result |= {"draft": _fields(ranking.own)} if ranking and ranking.own else {}
        print(json.dumps(result))
        return
    if clues and (explained := explain_marks(clues[-1])):
        print(textwrap.fill(f"In row {len(clues)}: {explained}", 79), end="\n\n")
    print(nudged if row else codes_remain(candidates.count, candidates.estimated, board))
    print(*listing(board, candidates.count, **codes), f"Best guess: {shown(best.guess)}", sep="\n")
    print(textwrap.fill(best.text, 79))
    if ranking:
        _print_ranking(ranking)


def _hint_for_all(notes: "Transcript", guesses_left: int | None, as_json: bool) -> None:
    from keypeg.coach.repairs import diagnose
    from keypeg.coach.several import advise, is_solved

    board, played = notes.board, max(map(len, notes.boards))
    terms = Terms(word_limit(board, played, len(notes.boards))).with_left(guesses_left, played)
    advice, boards = advise(board, notes.boards, terms.limit), []
    if not as_json:
        transcripts.echo(notes)
    for number, own in enumerate(advice.boards, 1):
        diagnosis = diagnose(board, own.clues)
        codes = code_fields(own)
        fields = {"remaining": own.count, **codes, "solved": is_solved(own)}
        boards.append(fields if own.count else fields | diagnosis_fields(diagnosis, board.rule))
        if not as_json:
            state = (
                "solved" if own.count and is_solved(own) else codes_remain(own.count, False, board)
            )
            print(f"Board {number}: {state}", *listing(board, own.count, **codes), sep="\n")
            if not own.count:
                print_diagnosis(diagnosis)
    if as_json:
        found = {"boards": boards, "guess": advice.guess and str(advice.guess), "text": advice.text}
        print(json.dumps(found | transcripts.game_fields(notes)))
    else:
        guess = [f"Best guess: {shown(advice.guess)}"] if advice.guess else []
        print(*guess, textwrap.fill(advice.text, 79), sep="\n")
    if not all(own.count for own in advice.boards):
        raise typer.Exit(1)


def _fields(ranked: "RankedGuess") -> dict[str, Any]:
    return ranked._asdict() | {"guess": str(ranked.guess)}


def _print_ranking(ranking: "Ranking") -> None:
    print("\nThe guesses still to come, on average:")
    rows = [(f"{place}.", own) for place, own in enumerate(ranking.best, 1)]
    for place, own in rows + ([("Yours", ranking.own)] if ranking.own else []):
        print(f"{place:>5} {shown(own.guess)}  {own.expected:.3f}  {own.remarks}")


def _deduction(found: steps.Hint, skip: int) -> str:
    return found.text + f" For another, add --skip {skip + 1}." * bool(found.more)
