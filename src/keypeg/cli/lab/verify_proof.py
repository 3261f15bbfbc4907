"""`keypeg verify`, on a checkpoint."""

import json
from collections import Counter
from contextlib import suppress

import typer

from keypeg.checker.proof import NoProofError, Proof
from keypeg.checker.reading import IMPOSSIBLE, Checkpoint
from keypeg.checker.recheck import BANDS, Recheck
from keypeg.cli.terminal.figures import board_fields, terms_fields, terms_title
from keypeg.cli.terminal.progress import progress_bar, progress_log
from keypeg.rules.english import counted
from keypeg.rules.scoring import COUNTS

_MOST_OPENINGS = 12  # in a table, besides those that are ranked


def verify_proof(checkpoint: Checkpoint, seconds: float | None, seed: int, as_json: bool) -> None:
    game = board_fields(checkpoint.board) | terms_fields(checkpoint.terms)
    try:
        recheck = Recheck(Proof(checkpoint), seed)
        whole = seconds is None or _rechecked(recheck, seconds)
    except NoProofError as fault:
        failure = {"valid": False, "total": None, "reason": str(fault), **game}
        print(json.dumps(failure) if as_json else f"Not a proof: {fault}.")
        raise typer.Exit(1) from None
    if as_json:
        print(json.dumps(_fields(recheck, seconds is not None) | game))
    else:
        _print_claim(recheck)
        _print_trust(recheck, seconds is not None)
    if not whole:
        raise typer.Exit(130)


def _rechecked(recheck: Recheck, seconds: float) -> bool:
    """False after Ctrl-C."""
    count, log = len(recheck.proof.trusted), progress_log()

    def progress() -> None:
        done = len(recheck.confirmed)
        status = f"Rechecked {done:,} of {count:,} bounds"
        update(max(recheck.seconds / seconds, done / count), 1, status)
        log(status)

    with suppress(KeyboardInterrupt), progress_bar("Rechecking") as update:
        recheck.run(seconds, progress)
        return True
    return False


def _fields(recheck: Recheck, rechecked: bool) -> dict[str, object]:
    proof, left = recheck.proof, recheck.left
    fields: dict[str, object] = {"valid": True, "total": None}
    if proof.best:
        best = proof.best[0]
        games = best.games or Counter()
        fields |= {
            "total": best.total,
            "mean": best.total / games.total(),
            "depth": max(games),
            "games_by_length": [games[length + 1] for length in range(max(games))],
            "first": str(proof.code(best.guess)),
        }
    fields |= {
        "proven": not left,
        "openings": [{"guess": str(proof.code(o.guess)), "total": o.total} for o in proof.best],
        "max_depth": proof.checkpoint.terms.limit,
        "bounds": len(proof.trusted),
        "rechecked": len(recheck.confirmed),
        "trusted": left,
    }
    if rechecked:
        fields |= {"seed": recheck.seed, "seconds": round(recheck.seconds, 1)}
    return fields | {"by_size": _bands(recheck)}


def _bands(recheck: Recheck) -> list[dict[str, int]]:
    return [
        {
            "from": band,
            "bounds": len(numbers),
            "tried": len(recheck.tried.intersection(numbers)),
            "rechecked": len(recheck.confirmed.intersection(numbers)),
        }
        for band, numbers in sorted(recheck.bands.items())
    ]


def _print_claim(recheck: Recheck) -> None:
    proof = recheck.proof
    checkpoint, limit = proof.checkpoint, proof.checkpoint.terms.limit
    print("Valid" + ", if the bounds taken on trust are true" * bool(recheck.left), end=":\n")
    game = f"{checkpoint.board}{terms_title(checkpoint.terms)}"
    game += f", opening with {checkpoint.first}" * (checkpoint.first is not None)
    game += f", within {counted(limit, 'guess', 'guesses')}" if limit else ""
    game += ", the fewest that suffice" * checkpoint.least
    if proof.best:
        best = proof.best[0]
        print(f"the lowest total on {game} is {best.total}, from {proof.code(best.guess)}.")
    else:
        print(f"no strategy finds every secret on {game}.")
    print()
    shown = proof.openings[: max(_MOST_OPENINGS, len(proof.best))]
    if proof.best:
        print(f"{'Opening':<12}{'At least':>11}{'Its tree':>11}")
        for own in shown:
            lower = own.lower if own.lower < IMPOSSIBLE else "impossible"
            print(f"{proof.code(own.guess)!s:<12}{lower:>11}{own.total if own.games else '-':>11}")
        print(f"and {len(proof.openings) - len(shown):,} more\n" if shown != proof.openings else "")
    classes = counted(len(proof.openings), "class", "classes")
    print(f"Checked: every tree, by replay; {classes} of openings, and those of the guesses after")
    print(f"them; the floors, which alone rule out {proof.floored:,} guesses; and the sums.")


def _print_trust(recheck: Recheck, rechecked: bool) -> None:
    proof, done = recheck.proof, len(recheck.confirmed)
    count, checkpoint = len(proof.trusted), proof.checkpoint
    if rechecked and count:
        sizes = [len(bound.position.codes) for bound in proof.trusted]
        weighed = sum(sizes[number] for number in recheck.confirmed) / sum(sizes)
        print(
            f"Rechecked: {done:,} of {count:,} bounds ({_share(done / count)}, or "
            f"{_share(weighed)} weighted by their groups' sizes),\nin {recheck.seconds:.1f} s of "
            f"CPU time with seed {recheck.seed}. None was found false."
        )
    if done == count:
        print("Taken on trust: nothing.")
        return
    print(f"Taken on trust: {count - done:,} of the lower bounds that the search recorded.")
    if checkpoint.version < 3 and checkpoint.terms.limit and checkpoint.board.rule == COUNTS:
        print("The release that wrote this file could make them too high under a depth limit.")
    print(f"\n{'Codes in the group':<20}{'Bounds':>8}" + "   Tried  Rechecked" * rechecked)
    ends = dict(zip(BANDS, [*(f"to {end - 1:,}" for end in BANDS[1:]), "or more"], strict=True))
    for band in _bands(recheck):
        line = f"{band['from']:,} {ends[band['from']]}".ljust(20) + f"{band['bounds']:>8,}"
        print(line + f"{band['tried']:>8,}{band['rechecked']:>11,}" * rechecked)
    if not rechecked:
        print("\n--recheck SECONDS solves a sample of them again, or all if there is time.")


def _share(share: float) -> str:
    """Rounded down, so that only the whole is 100%."""
    return f"{int(share * 1000) / 10:g}%"
