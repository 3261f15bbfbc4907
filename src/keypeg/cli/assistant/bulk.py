"""`keypeg review` of many games: a row for each game or each move, and a summary."""

import csv
import io
import itertools
import json
import math
import multiprocessing
import os
import re
import signal
import statistics
import sys
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, NamedTuple

from keypeg.cli.assistant import game_logs
from keypeg.cli.assistant.game_logs import Log
from keypeg.coach.rating import RatedGuess, Review, review_game
from keypeg.notation.known import Known
from keypeg.notation.transcript import Transcript
from keypeg.rules import KeypegError, Terms, TooLargeError
from keypeg.rules.cells import csv_cell
from keypeg.rules.editions import word_limit
from keypeg.rules.english import counted
from keypeg.strategy.names import printable

Row = dict[str, Any]

COLUMNS = {
    "game": "file,line,id,board,won,guesses,expected,lost,luck,ignored,estimated,notes,error",
    "move": "file,line,id,board,row,guess,answer,before,after,lost,luck,ignored,better,estimated,"
    "error",
}
# What the summary gives the mean of, for each game.
_MEASURES = {
    "won": "Share won",
    "guesses": "Guesses played",
    "lost": "Guesses lost",
    "luck": "Luck",
    "ignored": "Guesses that ignored a clue",
}
_BATCH = 10  # games that a process takes at a time
_MOST_NAMED = 20  # of the bad games, on standard error


@dataclass(frozen=True)
class Reviewer:
    """The options of the command, as they apply to each game."""

    known: Known
    secret: str | None
    terms: Terms
    dodged: bool
    seconds: float | None

    def review(self, notes: Transcript) -> Review:
        limit = self.terms.limit or word_limit(notes.board, len(notes.clues) - 1)
        terms, seconds = self.terms.amended(limit), self.seconds
        return review_game(
            notes.board, notes.clues, terms=terms, dodged=self.dodged, time_limit=seconds
        )


class Result(NamedTuple):
    """The row of a game and those of its moves, and how many bytes it was."""

    game: Row
    moves: list[Row]
    size: int


def result_of(reviewer: Reviewer, log: Log) -> Result:
    named: Row = {"file": printable(log.file), "line": log.line, "id": game_logs.id_of(log)}
    size = len(log.text) if isinstance(log.text, bytes) else 0
    try:
        notes = game_logs.read(log.text, reviewer.known, reviewer.secret)
        named["board"] = str(notes.board)
        review = reviewer.review(notes)
    except (KeypegError, OSError) as error:
        cause = str(getattr(error, "strerror", None) or error)
        if log.line:  # the game has no lines of its own, and --ignore would apply to every game
            cause = re.sub(r"^line \d+: |; settle it with --ignore.*", "", cause)
        failed = {**named, "error": cause}
        return Result(failed, [failed], size)
    game = {
        **named,
        "won": notes.clues[-1].feedback.wins,
        "guesses": len(review.rows),
        **{name: getattr(review, name) for name in ("expected", "lost", "luck", "estimated")},
        "ignored": sum(bool(move.ignored) for move in review.rows),
        "notes": " ".join(notes.notes),
    }
    return Result(game, [named | _move(move) for move in review.rows], size)


def _move(move: RatedGuess) -> Row:
    return {
        **{name: getattr(move, name) for name in ("row", "before", "after", "lost", "luck")},
        "guess": str(move.guess),
        "answer": str(move.guess.board.rule.shape.words(move.feedback)),
        "ignored": bool(move.ignored),
        "better": move.better and str(move.better),
        "estimated": move.estimated or move.luck_estimated or move.counts_estimated,
    }


@contextmanager
def results(reviewer: Reviewer, logs: Iterator[Log], cores: int) -> Iterator[Iterator[Result]]:
    """In the order of the `logs`. A process is started only if there is work enough for it."""
    first = [*itertools.islice(logs, 3 * _BATCH * cores)]
    logs, processes = itertools.chain(first, logs), len(first) // (3 * _BATCH)
    if processes < 2:
        yield (result_of(reviewer, log) for log in logs)
        return
    spawn, batches = multiprocessing.get_context("spawn"), _batches(logs)
    with ProcessPoolExecutor(processes, spawn, _adopt, (reviewer,)) as pool:
        # The processes inherit this, so that Ctrl-C is left to this one.
        handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
        try:
            begun = deque(pool.submit(_work, next(batches)) for _ in range(3 * processes))
            signal.signal(signal.SIGINT, handler)
            yield _in_order(pool, begun, batches)
        except BrokenProcessPool:
            raise TooLargeError(
                "the system ended a process, perhaps for lack of memory: try --threads 1"
            ) from None
        finally:
            signal.signal(signal.SIGINT, handler)
            for child in multiprocessing.active_children():
                child.terminate()  # or it would first finish its games


def _batches(logs: Iterator[Log]) -> Iterator[list[Log]]:
    return iter(lambda: [*itertools.islice(logs, _BATCH)], [])


def _in_order(
    pool: ProcessPoolExecutor, begun: deque[Future[list[Result]]], batches: Iterator[list[Log]]
) -> Iterator[Result]:
    for batch in batches:
        begun.append(pool.submit(_work, batch))
        yield from begun.popleft().result()
    for future in begun:
        yield from future.result()


_adopted: list[Reviewer] = []  # in a process of the pool, which is sent any word list only once


def _adopt(reviewer: Reviewer) -> None:
    _adopted.append(reviewer)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(logs: list[Log]) -> list[Result]:
    return [result_of(_adopted[0], log) for log in logs]


class Report:
    """The rows as `text`, in CSV or JSON Lines, and the figures of the games for a summary."""

    def __init__(self, by: str, format: str) -> None:
        self._by, self._format, self.text = by, format, io.StringIO()
        self._columns = COLUMNS[by].split(",")
        self._csv = csv.writer(self.text, lineterminator="\n")
        if format == "csv":
            print(COLUMNS[by], file=self.text)
        self._boards = defaultdict[str, defaultdict[str, list[float]]](lambda: defaultdict(list))
        self.reviewed = self.failed = 0

    def add(self, result: Result) -> None:
        game = result.game
        for row in [game] if self._by == "game" else result.moves:
            cells = {name: row.get(name) for name in self._columns}
            if self._format == "csv":
                self._csv.writerow(map(csv_cell, cells.values()))
            else:
                print(json.dumps(cells), file=self.text)
        if "error" in game:
            self.failed += 1
            if self.failed <= _MOST_NAMED:
                line = f", line {game['line']}" * bool(game["line"])
                print(f"{game['file']}{line} was left out ({game['error']})", file=sys.stderr)
            return
        self.reviewed += 1
        for name in (*_MEASURES, "estimated"):
            self._boards[game["board"]][name].append(float(game[name]))

    def summary(self) -> Row:
        """Games on different boards are not comparable, so each board has its own figures."""
        boards = [
            {
                "board": board,
                "games": len(values["won"]),
                "estimated": int(sum(values["estimated"])),
                **{name: _mean(values[name]) for name in _MEASURES},
            }
            for board, values in self._boards.items()
        ]
        return {"reviewed": self.reviewed, "failed": self.failed, "boards": boards}

    def summary_lines(self) -> Iterator[str]:
        left_out = f", and left out {self.failed:,}: see the rows with an error" * bool(self.failed)
        yield f"Reviewed {counted(self.reviewed, 'game')}{left_out}."
        for board in self.summary()["boards"]:
            rough = f", {board['estimated']:,} with estimates" * bool(board["estimated"])
            yield f"\n{board['board']}: {counted(board['games'], 'game')}{rough}"
            yield f"{'For each game':27}  {'Mean':>7}  Standard error"
            for name, title in _MEASURES.items():
                mean, error = board[name].values()
                yield f"{title:27}  {mean:z7.3f}" + ("" if error is None else f"{error:16.3f}")
        if len(self._boards) > 1:
            yield "\nEach game's board was read from its notes. If they share one, give --board."


def _mean(values: list[float]) -> Row:
    error = statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else None
    return {"mean": statistics.fmean(values), "standard_error": error}
