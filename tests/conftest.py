"""Fixtures shared by the whole suite."""

import gc
import io
import sys
from typing import NamedTuple

import pytest
from hypothesis import settings

from keypeg.cli.app import run

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
# Oracles make millions of small tuples, and by default the collector keeps going over them.
gc.set_threshold(100_000)


class Result(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def keypeg(capsys, monkeypatch):
    """Run a command line in this process: `keypeg("solve", stdin="12\\n")`."""

    def call(*arguments, stdin=""):
        typed = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8", "replace"))
        status = run([str(argument) for argument in arguments])
        return Result(status, *capsys.readouterr())

    return call
