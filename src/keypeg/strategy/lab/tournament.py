"""Ranking strategies, users' files among them, of which one may fail without spoiling the rest."""

import random
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from keypeg.engine import arrays
from keypeg.engine.workers import Stop, run_all
from keypeg.rules import Board, Code, OutOfTimeError, Terms
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy import books, size_limits
from keypeg.strategy.lab.build import TREE_LIMIT, build_tree
from keypeg.strategy.lab.comparison import compare
from keypeg.strategy.lab.results import (
    Record,
    Results,
    Target,
    combined,
    record_of_games,
    record_of_tree,
    spread,
)
from keypeg.strategy.own.playing import OwnGames
from keypeg.strategy.own.process import FileLimits, StrategyError
from keypeg.strategy.own.strategy import FileStrategy, chooses_guesses
from keypeg.strategy.trees.tree import Tree

# A round is one game against every secret. A strategy that uses chance plays several.
ROUNDS = 10
_FEWEST_ROUNDS = 3
_ENOUGH_SECONDS = 20  # after which a slow strategy starts no more rounds
_PROOF_SECONDS = 5  # for the optimum, on a board with no proven book

Entry = str | Tree | Path  # a built-in strategy's name, a finished tree, or a Python file
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Tournament:
    """One seed gives a strategy the same games, whoever else takes part."""

    board: Board
    seed: int
    ranked: bool = True  # if not, no worst secret is looked for
    first: Code | None = None
    terms: Terms = FREE_PLAY
    threads: int | None = None
    rounds: int | None = None
    file_limits: FileLimits = field(default_factory=FileLimits)

    def play(self, entries: Mapping[str, Entry], progress: Progress = lambda *_: None) -> Results:
        arrays.check_size(self.board.rules, TREE_LIMIT, "for a whole tree")
        size_limits.check_table(self.board.rules, "for a whole tree")
        files = {name: entry for name, entry in entries.items() if isinstance(entry, Path)}
        others = {name: entry for name, entry in entries.items() if not isinstance(entry, Path)}
        results, shares = Results(), dict.fromkeys([*files, ""], 0.0)

        def report(name: str, share: float) -> None:
            shares[name] = max(shares[name], share)
            progress(int(1000 * sum(shares.values())), 1000 * len(entries))

        def play_file(name: str, stop: Stop) -> None:
            def advance(done: int, total: int) -> None:
                stop.check()
                report(name, 0.9 * done / total)

            try:
                results.records[name] = self._file_record(name, files[name], results, advance)
            except StrategyError as error:
                results.failures[name] = str(error)
            except OSError as error:
                results.failures[name] = f"{name}: {error.strerror}"
            report(name, 1)

        trees = compare(
            self.board,
            others,
            first=self.first,
            terms=self.terms,
            seed=self.seed,
            threads=self.threads,
            progress=lambda done, total: report("", len(others) * done / total),
        )
        for name, tree in trees.items():
            record = record_of_tree(tree, self.ranked)
            results.records[name] = (
                self._with_spread(record) if others[name] == "random" else record
            )
        list(run_all(play_file, list(files), self.threads))
        return Results(
            {name: results.records[name] for name in entries if name in results.records},
            dict(sorted(results.failures.items())),
            dict(sorted(results.notes.items())),
        )

    def target(self, records: Iterable[Record]) -> Target | None:
        """For the game itself, whatever the tournament does to the first guess or to the others."""
        if book := books.find_book(self.board.rules):
            return Target(book.total, True)
        totals = [record.total for record in records if not record.chance]
        if size_limits.searchable(self.board.rules):
            with suppress(OutOfTimeError):
                tree = build_tree(
                    self.board, "optimal", time_limit=_PROOF_SECONDS, threads=self.threads
                )
                if tree.proven:
                    return Target(tree.total, True)
                totals.append(tree.total)
        return Target(min(totals), False) if totals else None

    def _file_record(self, name: str, path: Path, results: Results, progress: Progress) -> Record:
        started, one_by_one = time.monotonic(), False

        def note(text: str) -> None:
            results.notes.setdefault(name, text)

        def play_round(seed: int) -> Record:
            nonlocal one_by_one
            with FileStrategy(path, name, self.file_limits, seed, note) as strategy:
                games = OwnGames(self.board, strategy, self.first, self.terms, seed, progress)
                if one_by_one:
                    return record_of_games(games.one_by_one())
                guessing = chooses_guesses(strategy)
                tree = games.tree() if guessing else self._tree(strategy, seed, progress)
                chance = strategy.process.used_chance
                if chance or not guessing or games.repeats_itself():
                    return replace(record_of_tree(tree, self.ranked), chance=chance)
            one_by_one = True
            note(
                f"{name}: its guesses depend on more than the position and the seed, so its games "
                "were played one by one, and may not repeat"
            )
            return play_round(seed)

        record = play_round(self.seed)
        return combined(self._rounds(record, play_round, started)) if record.chance else record

    def _with_spread(self, record: Record) -> Record:
        """`random` is the one tree that `tree` builds from this seed. Others give its error bar."""
        rounds = self._rounds(
            record, lambda seed: record_of_tree(self._tree("random", seed), False), time.monotonic()
        )
        return replace(record, chance=True, standard_error=spread(rounds))

    def _rounds(self, first: Record, play: Callable[[int], Record], started: float) -> list[Record]:
        rounds, seeds = [first], random.Random(f"rounds {self.seed}")
        while len(rounds) < (self.rounds or ROUNDS):
            slow = time.monotonic() - started > _ENOUGH_SECONDS
            if slow and not self.rounds and len(rounds) >= _FEWEST_ROUNDS:
                break
            rounds.append(play(seeds.getrandbits(63)))
        return rounds

    def _tree(
        self, strategy: str | FileStrategy, seed: int, progress: Progress | None = None
    ) -> Tree:
        return build_tree(
            self.board,
            strategy,
            first=self.first,
            terms=self.terms,
            seed=seed,
            threads=1,
            progress=progress,
        )
