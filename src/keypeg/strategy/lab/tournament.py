"""Ranking strategies, users' files and programs among them. One may fail, and spoils no other."""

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
from keypeg.strategy.own.console import reply_writer
from keypeg.strategy.own.impossible import reaction_of
from keypeg.strategy.own.playing import Round
from keypeg.strategy.own.process import Limits, StrategyError
from keypeg.strategy.own.program import ProgramStrategy
from keypeg.strategy.own.strategy import ChildStrategy, FileStrategy, chooses_guesses
from keypeg.strategy.trees.tree import Tree

# A round is one game against every secret. A strategy that uses chance plays several.
ROUNDS = 10
_FEWEST_ROUNDS = 3
_ENOUGH_SECONDS = 20  # after which a slow strategy starts no more rounds
_ENOUGH_FOR_PROGRAMS = 5
_PROOF_SECONDS = 5  # for the optimum, on a board with no proven book

Player = Path | tuple[str, ...]  # a Python file, or a console program's command
Entry = str | Tree | Player  # or else a built-in strategy's name, or a finished tree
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
    limits: Limits = field(default_factory=Limits)
    games: int | None = None  # a sample's, for a player that has to play whole games
    reply: str | None = None  # the form of a program's answers

    def play(self, entries: Mapping[str, Entry], progress: Progress = lambda *_: None) -> Results:
        arrays.check_size(self.board.rules, TREE_LIMIT, "for a whole tree")
        size_limits.check_table(self.board.rules, "for a whole tree")
        reply_writer(self.board, self.reply)  # a wrong form is no program's fault
        players = {name: own for name, own in entries.items() if isinstance(own, Path | tuple)}
        others = {name: own for name, own in entries.items() if isinstance(own, str | Tree)}
        results, shares = Results(), dict.fromkeys([*players, ""], 0.0)

        def report(name: str, share: float) -> None:
            shares[name] = max(shares[name], share)
            progress(int(1000 * sum(shares.values())), 1000 * len(entries))

        def play_one(name: str, stop: Stop) -> None:
            def advance(done: int, total: int) -> None:
                stop.check()
                report(name, 0.9 * done / total)

            try:
                results.records[name] = self._record(name, players[name], results, advance)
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
        list(run_all(play_one, list(players), self.threads))
        return Results(
            {name: results.records[name] for name in entries if name in results.records},
            dict(sorted(results.failures.items())),
            dict(sorted(results.notes.items())),
            results.reactions,
        )

    def target(self, records: Iterable[Record]) -> Target | None:
        """For the game itself, whatever the tournament does to the first guess or to the others."""
        if book := books.find_book(self.board.rules):
            return Target(book.total, True)
        totals = [record.total for record in records if not record.estimated]
        if size_limits.searchable(self.board.rules):
            with suppress(OutOfTimeError):
                tree = build_tree(
                    self.board, "optimal", time_limit=_PROOF_SECONDS, threads=self.threads
                )
                if tree.proven:
                    return Target(tree.total, True)
                totals.append(tree.total)
        return Target(min(totals), False) if totals else None

    def _record(self, name: str, player: Player, results: Results, progress: Progress) -> Record:
        notes = results.notes[name] = []
        patience = _ENOUGH_SECONDS if isinstance(player, Path) else _ENOUGH_FOR_PROGRAMS
        enough = time.monotonic() + patience

        def note(text: str) -> None:
            if text not in notes:
                notes.append(text)

        def play_round(seed: int) -> Record:
            with (
                FileStrategy(player, name, self.limits, seed, note)
                if isinstance(player, Path)
                else ProgramStrategy(player, name, self.board, self.limits, self.reply)
            ) as strategy:
                if not chooses_guesses(strategy):
                    record = record_of_tree(self._tree(strategy, seed, progress), self.ranked)
                    return replace(record, chance=strategy.used_chance)
                games = Round(self.board, strategy, self.first, self.terms, seed, progress)
                games.play(self.games)
                if isinstance(strategy, ProgramStrategy) and name not in results.reactions:
                    results.reactions[name], remarks = reaction_of(strategy)
                    notes.extend(remarks)
                elif isinstance(player, Path) and not games.remembered:
                    note(f"{name}: it has a state of its own, so its games were played one by one")
                if games.varied:
                    note(f"{name}: the same answers get other guesses, so its games may not repeat")
                chance = strategy.used_chance or bool(games.varied)
                return record_of_games(games.lengths, games.opening, chance)

        record = play_round(self.seed)
        if not record.chance or record.sampled:
            return record
        return combined(self._rounds(record, play_round, enough))

    def _with_spread(self, record: Record) -> Record:
        """`random` is the one tree that `tree` builds from this seed. Others give its error bar."""
        enough = time.monotonic() + _ENOUGH_SECONDS
        rounds = self._rounds(
            record, lambda seed: record_of_tree(self._tree("random", seed), False), enough
        )
        return replace(record, chance=True, standard_error=spread(rounds))

    def _rounds(self, first: Record, play: Callable[[int], Record], enough: float) -> list[Record]:
        rounds, seeds = [first], random.Random(f"rounds {self.seed}")
        while len(rounds) < (self.rounds or ROUNDS):
            if time.monotonic() > enough and not self.rounds and len(rounds) >= _FEWEST_ROUNDS:
                break
            if (record := play(seeds.getrandbits(63))).sampled:
                break  # time was short for it
            rounds.append(record)
        return rounds

    def _tree(
        self, strategy: str | ChildStrategy, seed: int, progress: Progress | None = None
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
