"""The process in which a user's file or program runs, under limits on time and memory.

This keeps one player's accidents from the others. It is no sandbox: the process can do whatever the
user who runs it can.
"""

import math
import os
import secrets
import select
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Literal, NamedTuple

import psutil

from keypeg.rules import IllegalError

_POSIX = os.name == "posix"
_LINUX = sys.platform == "linux"
_SPELL = 0.025  # seconds between looks at a process
_CHUNK = 2**16

# Only Linux tells a process that is `reading` its input from one that is `idle` for another reason.
Activity = Literal["busy", "idle", "reading"]


class Limits(NamedTuple):
    move_seconds: float = 20
    seconds: float = math.inf  # for all of its moves together
    memory: int = 2**30


class StrategyError(IllegalError):
    """A user's strategy has failed. The message names it, with its line or its position."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind  # that of its `Fault`


class Fault(Exception):
    """What a process did wrong. Its strategy knows where, and makes a `StrategyError` of it."""

    def __init__(self, kind: str, cause: str) -> None:
        super().__init__(cause)
        self.kind = kind


class Process:
    """A command that may be started many times, and is timed over them all.

    Whatever it starts counts towards its memory, and ends with it. That also covers Windows, where
    a virtual environment's python.exe only launches the real one.
    """

    def __init__(
        self, command: Sequence[str], settings: Mapping[str, str], limits: Limits, terminal: bool
    ) -> None:
        self.limits, self.spent, self.slowest, self.running = limits, 0.0, 0.0, False
        self._command, self._terminal = command, terminal and _POSIX
        self._mark = f"KEYPEG_PLAYER_{secrets.token_hex(8).upper()}"
        self._environment = os.environ | settings | {self._mark: "1"}
        self._errors = subprocess.STDOUT if terminal else subprocess.DEVNULL
        self._deadline = self._next_look = self._next_search = self._cpu_seconds = 0.0
        self._family: set[psutil.Process] = set()
        self._strays = True  # whether it may leave a process behind, outside its group
        self._cleanup = ExitStack()
        weakref.finalize(self, self._cleanup.close)

    def start(self) -> None:
        self.stop()
        self._child = self._in_terminal() if self._terminal else self._on_pipes()
        self._cleanup.callback(_end, self._child, self._family)
        self.running, self._next_search = True, time.monotonic() + 2 * _SPELL

    def stop(self, last: bool = False) -> None:
        """A search for strays is slow: after one that finds none, only the `last` stop has one."""
        if self.running and not self._terminal:
            self._members()
        self._cleanup.close()
        if last or (self.running and self._strays):
            self._strays = _end_marked(self._mark)
        self.running = False

    @contextmanager
    def move(self, grace: float = 0) -> Iterator[float]:
        """Yields the seconds that the move may take. Any error ends the process."""
        started = time.monotonic()
        seconds = min(self.limits.move_seconds, self.limits.seconds - self.spent)
        self._deadline = started + seconds + grace
        try:
            yield seconds
        except BaseException:
            self.stop()  # or its late reply would pass for that to the next request
            raise
        taken = time.monotonic() - started
        self.spent, self.slowest = self.spent + taken, max(self.slowest, taken)

    def send(self, line: str) -> None:
        unsent = f"{line}\n".encode()
        with suppress(OSError):  # if it has ended, `receive` says so
            while unsent:
                unsent = unsent[os.write(self._input, unsent) :]

    def receive(self) -> bytes | None:
        """What it writes next: None after a quiet spell, and nothing once it has ended."""
        if (now := time.monotonic()) > self._deadline:
            raise self.fault("time")
        if now > self._next_search:
            before = time.thread_time()
            self._members()  # which lists every process, and so can take a while
            self._next_search = now + max(2 * _SPELL, 100 * (time.thread_time() - before))
        if now > self._next_look:
            self._next_look = now + 2 * _SPELL
            self._check_memory()
        ended = self._child.poll() is not None  # though a child of its own may keep the stream open
        if not select.select([self._output], [], [], _SPELL)[0]:
            return b"" if ended else None
        try:
            output = self._output
            return os.read(output, _CHUNK) if isinstance(output, int) else output.recv(_CHUNK)
        except OSError:  # which is how a terminal ends
            return b""

    def activity(self) -> Activity:
        members = self._members()
        self._check_memory()
        if _LINUX:
            tasks = (Path(f"/proc/{member.pid}/task").glob("*") for member in members)
            found = {_task_activity(task) for own in tasks for task in own}
            if "busy" in found or ("asleep" in found and "reading" not in found):
                return "busy"
            # Beside a sleeper, which may yet print, only a pause shows that it waits.
            return "reading" if found - {"idle"} == {"reading"} else "idle"
        before, self._cpu_seconds = self._cpu_seconds, 0.0
        for member in members:
            with suppress(psutil.Error):
                self._cpu_seconds += sum(member.cpu_times()[:2])
        return "idle" if self._cpu_seconds == before else "busy"

    def status(self) -> int | None:
        """Once it has ended: its exit status, or the signal that ended it as a negative number."""
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(5)
        return self._child.returncode

    def fault(self, kind: str) -> Fault:
        """Of the kind "memory", "exit" or "time". That of all its moves becomes "total time"."""
        move, total, memory = self.limits
        if kind == "memory":
            return Fault(kind, f"needs more than {memory / 2**20:,.0f} MB of memory")
        if kind == "exit":
            if (status := self.status()) is None:
                return Fault(kind, "closed its output")
            how = f"status {status}" if status >= 0 else f"a signal ({signal.strsignal(-status)})"
            return Fault(kind, f"its process ended with {how}")
        if move <= total - self.spent:
            return Fault(kind, f"still running after {move:g} s, the limit for one move")
        return Fault("total time", f"still running after {total:g} s, the limit for all its moves")

    def _members(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            if self._child.returncode is None:
                first = psutil.Process(self._child.pid)
                self._family.update([first, *first.children(recursive=True)])
        self._family -= {member for member in self._family if not member.is_running()}
        return [*self._family]

    def _check_memory(self) -> None:
        used = 0
        for member in self._family:
            with suppress(psutil.Error):
                used += member.memory_info().rss
        if used > self.limits.memory:
            raise self.fault("memory")

    def _spawn(self, command: Sequence[str], streams: int) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            command,
            stdin=streams,
            stdout=streams,
            stderr=self._errors,
            env=self._environment,
            start_new_session=True,
        )

    def _in_terminal(self) -> "subprocess.Popen[bytes]":
        """There a program shows its output before it reads, with no flush in its source."""
        import termios

        ours, theirs = os.openpty()
        self._cleanup.callback(os.close, ours)
        self._input = ours
        self._output: int | socket.socket = ours
        try:
            modes = termios.tcgetattr(theirs)
            modes[3] &= ~termios.ECHO
            termios.tcsetattr(theirs, termios.TCSANOW, modes)
            # Opening it by name makes it the program's own, which hangs up if Keypeg is killed.
            opening = ["/bin/sh", "-c", 'exec "$@" <>"$0"', os.ttyname(theirs)]
            return self._spawn([*opening, *self._command], theirs)
        finally:
            os.close(theirs)

    def _on_pipes(self) -> "subprocess.Popen[bytes]":
        child = self._spawn(self._command, subprocess.PIPE)
        assert child.stdin
        assert child.stdout
        self._input = self._cleanup.enter_context(child.stdin).fileno()
        if _POSIX:
            self._output = self._cleanup.enter_context(child.stdout).fileno()
        else:
            ours, relayed = socket.socketpair()
            self._output = self._cleanup.enter_context(ours)
            threading.Thread(target=_relay, args=[child.stdout, relayed], daemon=True).start()
        return child


def _relay(pipe: IO[bytes], relayed: socket.socket) -> None:
    """Windows can wait on a socket with a timeout, but not on a pipe."""
    with pipe, relayed, suppress(OSError):
        while chunk := os.read(pipe.fileno(), _CHUNK):
            relayed.sendall(chunk)


def _task_activity(task: Path) -> Activity | Literal["asleep"]:
    """By where in the kernel a thread waits, and the first argument of its system call."""
    with suppress(OSError):
        state = (task / "stat").read_bytes().rpartition(b")")[2].split()[0]
        place = (task / "wchan").read_text()
        if state in b"RD":
            return "busy"
        if "nanosleep" in place:
            return "asleep"
        on_input = (task / "syscall").read_text().split()[1:2] == ["0x0"]
        if on_input and place in ("wait_woken", "n_tty_read"):
            return "reading"
    return "idle"


def _end(child: "subprocess.Popen[bytes]", family: set[psutil.Process]) -> None:
    with suppress(OSError):
        os.killpg(child.pid, signal.SIGKILL) if _POSIX else child.kill()
    while family:
        with suppress(psutil.Error):
            family.pop().kill()
    child.wait()


def _end_marked(mark: str) -> bool:
    """Whether there were any. A daemon has no parent or group to trace, but inherits the mark."""
    ended: set[psutil.Process] = set()
    while marked := {own for own in psutil.process_iter() if _has(mark, own)} - ended:
        ended |= marked
        for own in marked:
            with suppress(psutil.Error):
                own.kill()
    return bool(ended)


def _has(mark: str, process: psutil.Process) -> bool:
    with suppress(psutil.Error, OSError):
        return mark in process.environ()
    return False
