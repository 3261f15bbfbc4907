"""A console program as a strategy: it prints a guess, and reads the answer."""

import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from keypeg.engine.candidates import Candidates
from keypeg.rules import Board, Clue, Code, Feedback, Terms
from keypeg.rules.english import quoted
from keypeg.strategy.own.console import Line, Output, line_reader, reply_writer
from keypeg.strategy.own.process import Fault, Limits, Process, StrategyError
from keypeg.strategy.own.strategy import ChildStrategy

_SETTINGS = {"TERM": "dumb", "NO_COLOR": "1", "PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"}
_MOST_OUTPUT = 2**22  # bytes, for one move
_PAUSE = 0.25  # seconds of idleness that pass for waiting, where the system cannot tell
_LONG_PAUSE = 2  # after what may be a banner
_ENTER = re.compile(r"\b(press|hit)\W+(enter|return|any key)\b[^\n]*$", re.IGNORECASE)

# Just started; told an answer; told part of one; or told that it has won.
Moment = Literal["start", "answer", "part", "win"]


class ProgramStrategy(ChildStrategy):
    """It has to be asked in the order of a game, and told by `finish` how each one ended.

    A code in a banner is no guess, so the output is read until the program waits. That takes a
    moment to see. Once it has been seen, output of the same shape is answered at once.
    """

    def __init__(
        self, command: Sequence[str], name: str, board: Board, limits: Limits, form: str | None
    ) -> None:
        self.__name__, self._guesses, self.board = name, True, board
        self._write, self._read = reply_writer(board, form), line_reader(board)
        if not shutil.which(command[0]):
            raise StrategyError(
                f"{name}: {quoted(command[0], 200)} is not a program that can be run"
            )
        self.process = Process(command, _SETTINGS, limits, terminal=True)
        self.output = Output(self._read)  # the latest
        self.labels: set[str] = set()  # of all the lines that it has printed
        self.repetition = ""  # a game in which it played a guess twice, as if it had misheard
        self._waits: set[tuple[Moment, int]] = set()
        self._exchange: list[tuple[str | None, Output]] = []
        self._opening = self._asked = Line("")  # the game's first guess, and its latest
        self._plays_on = self._has_won = False

    def begin(self) -> Output:
        """Start a game, in a new process unless the old one has begun the next by itself."""
        self._exchange = [(None, self.output)] * self._plays_on
        if not self._plays_on:
            with self.process.move() as seconds:
                self.process.start()
                guess = self._listen(None, "start", seconds).guess
                if (not guess.code or guess.is_example) and _ENTER.search(self.output.text):
                    self._listen("", "answer", seconds)
        self._opening, self._plays_on = self.output.guess, False
        return self.output

    def tell(self, answer: Feedback) -> Output:
        *parts, last = self._write(answer).split("\n")
        asked = self.output.guess.code
        with self.process.move() as seconds:
            for part in parts:
                # It may have no use for the rest, as after four exact.
                guess = self._listen(part, "win" if answer.wins else "part", seconds).guess
                anew = answer.wins and guess.code and guess.label == self._opening.label
                if self.output.ended or anew or guess.code not in (None, asked):
                    return self.output
            return self._listen(last, "win" if answer.wins else "answer", seconds)

    def finish(self, secret: Code) -> None:
        """Starting it again is always right, so it is kept only if it has clearly begun a game."""
        self._has_won |= (won := self._asked.code == secret)
        if won and not self.output.ended:
            with self._reporting():
                guess = self.tell(self.board.rule.shape.win(self.board.pegs)).guess
            # The secret itself may be its boast.
            begun = guess.label == self._opening.label and guess.code not in (None, secret)
            self._plays_on = begun and not self.output.ended
        if not self._plays_on:
            self.process.stop()

    def history(self, clues: Sequence[Clue] = ()) -> str:
        turns = [
            f"was told {sent!r} and printed {output}" if sent is not None else f"printed {output}"
            for sent, output in self._exchange
        ]
        shown = turns if len(turns) <= 8 else [*turns[:4], f"{len(turns) - 6} more", *turns[-2:]]
        return f". It {'; '.join(shown)}"

    def _guess(self, candidates: Candidates, terms: Terms, seed: int) -> Code:
        with self._reporting():
            if not candidates.clues:
                self._asked = self.begin().guess
            elif (clue := candidates.clues[-1]).guess != self._asked.code:
                raise Fault("opening", f"a program cannot be made to open with {clue.guess}")
            else:
                self._asked = self._after(candidates)
            if self._asked.code:
                return self._asked.code
            if self.output.ended and self.process.status():
                raise self.process.fault("exit")
            did = "ended" if self.output.ended else "waits for input"
            raise Fault("silence", f"it {did}, and printed no line that ends in a code")

    def _after(self, candidates: Candidates) -> Line:
        """Its next guess. What may not have been a guess is refused, or it would be counted."""
        clue, row = candidates.clues[-1], len(candidates.clues)
        asked, output = self._asked, self.tell(clue.feedback)
        guess = output.guess
        for line in output.lines if guess.label == self._opening.label else ():
            if line.code not in (None, guess.code) and candidates.codes(2) == [line.code]:
                earlier = (own.label for _, past in self._exchange[1:-1] for own in past.lines)
                if line.label not in earlier:
                    # It has named the only code left, and begun the next game without asking.
                    output.ended = True
                    return line
        if guess.code and guess.label != asked.label and not output.ended:
            if guess.code == asked.code:
                raise Fault("unclear", f"it asks about {guess.code} a second time, in other words")
            if row == 1 and not asked.announced and not clue.fits(guess.code):
                raise Fault("unclear", f"it is not clear that {asked.code} was a guess")
        if not self.repetition and any(guess.code == own.guess for own in candidates.clues):
            self.repetition = f"{self.__name__} repeats {guess.code}, which counts{self.history()}"
        return guess

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            refusal = fault.kind in ("time", "silence") and self.output.guess.refusal
            cause = refusal or str(fault)
            if fault.kind in ("time", "silence", "exit") and not self._has_won:
                if len(self._exchange) > 1 and not refusal:
                    cause += " (--reply sets the form of its answers)"
                elif fault.kind != "exit":
                    cause += " (--board and --symbols set the form of a code)"
            raise StrategyError(f"{self.__name__}: {cause}{self.history()}", fault.kind) from None

    def _listen(self, sent: str | None, moment: Moment, seconds: float) -> Output:
        """Send a line, and read until the program waits for the next one or has ended."""
        output = self.output = Output(self._read)
        self._exchange.append((sent, output))
        if sent is not None:
            self.process.send(sent)
        heard = worked = time.monotonic()
        waiting = False
        while (moment, output.shape) not in self._waits and not output.ended:
            if (chunk := self.process.receive()) is not None:
                output.add(chunk)
                if len(output.raw) > _MOST_OUTPUT:
                    raise Fault("flood", "printed over 4 MB without reading an answer")
                heard = worked = time.monotonic()
                waiting, output.ended = False, not chunk
            elif waiting:  # and nothing was still on its way when that was seen
                self._waits.add((moment, output.shape))
            else:
                activity, now = self.process.activity(), time.monotonic()
                worked = now if activity == "busy" else worked
                enough = moment in ("part", "win") or self._may_wait(output)
                if activity == "reading" and output.raw and enough:
                    waiting = True
                elif activity == "reading" or enough:
                    in_doubt = moment == "start" and not output.guess.announced
                    # One that is never idle may be polling for its answer.
                    pause = _LONG_PAUSE if in_doubt else _PAUSE
                    waiting = now - worked > pause or now - heard > seconds / 2
        self.labels.update(line.label for line in output.lines)
        return output

    def _may_wait(self, output: Output) -> bool:
        """Whether it has printed something to reply to, be that only an illegal guess."""
        guess = output.guess
        illegal = guess.refusal and guess.label == self._asked.label != ""
        return bool(guess.code or illegal or _ENTER.search(output.text[-200:]))
