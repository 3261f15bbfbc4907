"""What a console program does with answers that no code fits. It should say so, or stop."""

import re
from typing import NamedTuple

from keypeg.engine.candidates import Candidates, candidates_for
from keypeg.rules import Clue, Code, Feedback
from keypeg.strategy.own.console import Output
from keypeg.strategy.own.process import Fault, Limits
from keypeg.strategy.own.program import ProgramStrategy
from keypeg.strategy.own.strategy import IDLE_GUESSES, OwnStrategy

_FEW = 5000  # candidates, among which every answer is tried
_WORD = re.compile(r"[^\W\d]{2,}")
# An uncaught exception gives status 1, as a polite refusal may. These tell them apart.
_CRASH = re.compile(
    r"^(Traceback \(most|Exception in thread|Unhandled exception|panic:|thread .* panicked"
    r"|\s+at .*:\d+|.*:\d+:in )",
    re.MULTILINE | re.IGNORECASE,
)


class Reaction(NamedTuple):
    """`verdict` is "says so" or "stops"; "crashes", "loops" or "hangs"; or "not tested"."""

    verdict: str
    notes: list[str]  # on that, and on anything else in its games that deserves a look


def reaction_of(program: ProgramStrategy) -> Reaction:
    """After its honest games, since a complaint is known by words that they never had."""
    process, usual, lied = program.process, set(program.labels), False
    process.limits = Limits(process.limits.move_seconds, memory=process.limits.memory)
    candidates, notes = candidates_for(program.board), [*filter(None, [program.repetition])]
    try:
        output = program.begin()
        while not lied and not output.ended and (guess := output.guess.code):
            if len(candidates.clues) > IDLE_GUESSES or not (answer := _answer(candidates, guess)):
                break
            candidates = candidates.narrow(Clue(guess, answer))
            if lied := not candidates.count:
                # No code is left to weigh, so a loop need not be given all the time of a move.
                brief = min(process.limits.move_seconds, 2 + 5 * process.slowest)
                process.limits = process.limits._replace(move_seconds=brief)
            output = program.tell(answer)
        verdict = _verdict(program, output, usual) if lied else "not tested"
        for _ in range(IDLE_GUESSES):
            if verdict == "loops" and (guess := output.guess.code):
                output = program.tell(_answer(candidates, guess) or candidates.clues[-1].feedback)
                verdict = _verdict(program, output, usual)
    except Fault as fault:
        verdict = "crashes" if fault.kind == "memory" else "loops"
        if not lied:
            verdict = "not tested"
        elif fault.kind == "time" and _complains(program.output, usual):
            verdict = "says so"  # and waits in a way that cannot be seen
    finally:
        process.stop()
    if verdict not in ("says so", "stops", "not tested"):
        lie = f"{OwnStrategy.history(program, candidates.clues)}. It printed {program.output}"
        notes.append(f"{program.__name__} {verdict} on impossible answers{lie}")
    return Reaction(verdict, notes)


def _answer(candidates: Candidates, guess: Code) -> Feedback | None:
    """An answer that this guess can get, but from no candidate; until there is one, a true one."""
    board = guess.board
    answers = [answer for answer in board.rule.shape.answers(board.pegs) if not answer.wins]
    answers = [answer for answer in answers if not Clue(guess, answer).impossibility()]
    true = [board.score(guess, code) for code in candidates.codes(_FEW)]
    false = sorted({*answers} - {*true}, key=answers.index) if len(true) < _FEW else []
    return next((answer for answer in [*false, *true] if not answer.wins), None)


def _verdict(program: ProgramStrategy, output: Output, usual: set[str]) -> str:
    status = program.process.status() or 0 if output.ended else 0
    # Windows reports a crash as a large status, and a shell as 128 plus the signal.
    if (
        status < 0
        or 128 < status < 160
        or status > 2**30
        or (status and _CRASH.search(output.text))
    ):
        return "crashes"
    if _complains(output, usual):
        return "says so"
    return "stops" if output.ended else "loops" if output.text else "hangs"


def _complains(output: Output, usual: set[str]) -> bool:
    """Whether a line has new words, and is not just a guess of nothing, such as "Guess: None"."""
    known = {*_WORD.findall(" ".join(usual)), "None", "null", "nil", "undefined", "NaN"}
    return any({*_WORD.findall(line.label)} - known for line in output.lines)
