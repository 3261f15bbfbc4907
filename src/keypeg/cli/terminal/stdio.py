"""The standard streams, made safe against being closed, full, or in an old encoding."""

import io
import os
import sys
from typing import Any


class _Output(io.FileIO):
    """Redirected output, whose errors say where they happened."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            error.filename = "standard output"
            raise


def prepare_streams() -> None:
    """A closed stream becomes the null device. Output to a file or a pipe is always UTF-8."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if isinstance(sys.stderr, io.TextIOWrapper) and not sys.stderr.isatty():
        sys.stderr.reconfigure(encoding="utf-8", errors="backslashreplace")
    if (old := sys.stdout) is sys.__stdout__ and isinstance(old, io.TextIOWrapper):
        if old.isatty():
            old.reconfigure(errors="namereplace")
        else:
            output = io.BufferedWriter(_Output(old.fileno(), "w", closefd=False))
            unbuffered = old.write_through
            sys.stdout = io.TextIOWrapper(output, "utf-8", "replace", line_buffering=unbuffered)


def draws_blocks() -> bool:
    """Whether the reader expects Unicode. If not, decoration keeps to ASCII."""
    return (getattr(sys.__stdout__, "encoding", None) or "").lower().startswith("utf")
