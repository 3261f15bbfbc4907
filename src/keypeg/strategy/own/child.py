"""The program in which a strategy file runs. `FileStrategy` starts it.

It answers each line of JSON on its standard input with one on its standard output. The file sees
neither stream, and no request ever holds a secret.
"""

import io
import json
import os
import queue
import signal
import sys
import threading
import time
import traceback
import types
import warnings
from collections.abc import Callable
from numbers import Rational
from pathlib import Path
from typing import Any

from keypeg.notation.text import decoded
from keypeg.rules import Board, IllegalError, KeypegError
from keypeg.rules.stored import board_from_data
from keypeg.strategy.own.functions import SeededChance, check_takes_sizes, checked_score
from keypeg.strategy.own.position import guess_in, listed_codes, position_of
from keypeg.strategy.own.state import StateWatch

Reply = dict[str, Any]


class Runner:
    function: Callable[[Any], Any]
    board: Board
    state: StateWatch
    seconds: float

    def __init__(self, path: str, memory: int) -> None:
        self.path, self.memory = path, memory
        self.requests, self.replies = open(os.dup(0), "rb"), open(os.dup(1), "wb")  # noqa: SIM115
        null = os.open(os.devnull, os.O_RDWR)
        for descriptor in (0, 1, 2):
            os.dup2(null, descriptor)
        self.printed: Reply = {}
        sys.stdout = _Unheard(self.note_print)
        sys.stderr = _Unheard(self.note_print)
        warnings.simplefilter("ignore")  # a warning is not the file's own print
        self.deadline: float | None = None
        self.sending, self.pid = threading.Lock(), os.getpid()

    def serve(self) -> None:
        threading.Thread(target=self.watch, args=[threading.get_ident()], daemon=True).start()
        lines = queue.SimpleQueue[bytes]()
        threading.Thread(target=self.listen, args=[lines], daemon=True).start()
        _limit_memory(self.memory)
        self.send({})
        chance = SeededChance()
        while True:
            request = json.loads(lines.get())
            if request["call"] == "guess" or request["seed"] != chance.seed:
                chance.reseed(request["seed"])
            self.seconds = request["seconds"]
            try:
                reply = {"value": getattr(self, request["call"])(*request["arguments"])}
            except BaseException as error:
                _limit_memory(None)
                reply = self.described(error)
            if os.getpid() != self.pid:
                os._exit(0)  # a copy that the file has forked, whose reply would be one too many
            self.send({**reply, "chance": chance.was_used(), "printed": self.printed})

    def timed(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Only the file's own code counts towards a move."""
        self.deadline = time.monotonic() + self.seconds
        try:
            return function(*arguments)
        finally:
            self.deadline = None

    def load(self) -> str:
        """Run the file, and say which of the two functions it defines."""
        source = decoded(Path(self.path).read_bytes())
        module = sys.modules["strategy_file"] = types.ModuleType("strategy_file")
        module.__file__ = self.path
        # Last, so that a classmate's random.py cannot stand in for Python's.
        sys.path.append(str(Path(self.path).parent))
        sys.argv[:] = [self.path]
        self.timed(exec, compile(source, self.path, "exec"), vars(module))
        # A file with both has a `score` of its own for `guess` to use.
        kind = next((name for name in ("guess", "score") if callable(vars(module).get(name))), None)
        if kind is None:
            raise IllegalError("it defines neither guess(position) nor score(sizes)")
        self.function = vars(module)[kind]
        if kind == "score":
            check_takes_sizes(self.function, "define guess(position)")
        self.state = StateWatch(self.function)
        return kind

    def set_board(self, data: dict[str, Any]) -> None:
        self.board = board_from_data(data)
        listed_codes(self.board)

    def guess(self, *position: Any) -> tuple[tuple[int, ...], bool]:
        guess = guess_in(self.board, self.timed(self.function, position_of(self.board, *position)))
        return guess.colors, self.state.unchanged()

    def score(self, sizes: list[int]) -> list[object]:
        score = checked_score(self.timed(self.function, tuple(sizes)))
        # In hexadecimal, since Python limits the length of a decimal number.
        return [
            [hex(part.numerator), hex(part.denominator)]
            if isinstance(part, Rational)
            else float(part)
            for part in (score if isinstance(score, tuple | list) else [score])
        ]

    def described(self, error: BaseException) -> Reply:
        line = self.line_in(reversed(list(traceback.walk_tb(error.__traceback__))))
        text = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, SyntaxError) and error.filename == self.path:
            line, text = error.lineno, f"{type(error).__name__}: {error.msg}"
        elif isinstance(error, MemoryError):
            return {"limit": "memory", "line": line}
        elif isinstance(error, KeypegError):
            text = str(error)
        elif isinstance(error, EOFError):
            text += " (a strategy cannot ask for input: play a console program with --run)"
        elif "'Position'" in text:
            text += " (a position has .board, .clues, .candidates and .guesses)"
        elif "'Code'" in text:
            text += " (str(code) is its text, and code.colors its colour numbers)"
        return {"error": text[:300], "line": line}

    def line_in(self, frames: Any) -> int | None:
        """The file's own line among frames that run from the innermost outwards."""
        return next((line for frame, line in frames if frame.f_code.co_filename == self.path), None)

    def note_print(self, text: str) -> None:
        if not self.printed and text.strip():
            line = self.line_in(traceback.walk_stack(None))
            self.printed = {"text": text.strip()[:100], "line": line}

    def listen(self, lines: "queue.SimpleQueue[bytes]") -> None:
        """On every system the requests end when Keypeg does, even in the middle of a move."""
        for line in self.requests:
            lines.put(line)
        if sys.platform != "win32":
            os.killpg(self.pid, signal.SIGKILL)
        os._exit(1)

    def watch(self, thread: int) -> None:
        """From outside, since the file could catch any exception that was meant to stop it."""
        while not (deadline := self.deadline) or time.monotonic() < deadline:
            time.sleep(0.05)
        line = self.line_in(traceback.walk_stack(sys._current_frames()[thread]))
        self.send({"limit": "time", "line": line})

    def send(self, reply: Reply) -> None:
        with self.sending:
            self.replies.write(json.dumps(reply).encode() + b"\n")
            self.replies.flush()


class _Unheard(io.TextIOWrapper):
    """A text stream that goes nowhere, and tells `listener` what is written."""

    def __init__(self, listener: Callable[[str], None]) -> None:
        super().__init__(open(os.devnull, "wb"), "utf-8")  # noqa: SIM115
        self.listener = listener

    def write(self, text: str) -> int:
        self.listener(text)
        return len(text)


def _limit_memory(limit: int | None) -> None:
    """On Linux a failed allocation shows its line. Elsewhere the parent's watch has to do."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        within = limit is not None and (hard == resource.RLIM_INFINITY or limit < hard)
        resource.setrlimit(resource.RLIMIT_DATA, (limit if limit and within else hard, hard))


if __name__ == "__main__":
    Runner(sys.argv[1], int(sys.argv[2])).serve()
