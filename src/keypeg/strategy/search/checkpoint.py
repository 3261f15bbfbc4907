"""A search's state in a file. `docs/search.md` describes it."""

import hashlib
import json
import lzma
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from keypeg.engine import arrays
from keypeg.engine.answers import is_counted, split_by
from keypeg.engine.arrays import Ranks
from keypeg.engine.costs import WIDTH_LIMIT, costs_of
from keypeg.engine.search.searcher import IMPOSSIBLE, deeper
from keypeg.rules import Board, IllegalError, MalformedError
from keypeg.rules.files import write_whole
from keypeg.strategy.search.jobs import ANY_GUESS, BestOf, Choice, played_on
from keypeg.strategy.search.options import allowed
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.search.provenance import commit
from keypeg.strategy.search.state import Contest, Group, State
from keypeg.strategy.size_limits import DEPTH_LIMIT
from keypeg.strategy.trees.plans import Path as Answers
from keypeg.strategy.trees.plans import Plan
from keypeg.version import __version__

FORMAT, VERSION = "keypeg-checkpoint", 3
_MAX_BYTES = 256 * 2**20
_XZ = b"\xfd7zXZ\0"


def _settings(problem: Problem) -> dict[str, object]:
    board = Board.of(problem.rules)
    first = None if problem.first is None else str(arrays.unrank(board, problem.first))
    words = problem.rules.words
    return {
        "board": str(problem.rules),
        "word list": words.digest[:16] if words else None,
        "barred first colour": problem.rules.barred_first,
        "strategy": "optimal" if problem.proof else "search",
        "first": first,
        "max-depth": "least" if problem.least_depth else problem.terms.limit,
        "consistent-only": problem.terms.consistent_only,
        "hard": problem.terms.hard,
        "width": problem.width,
        "top": problem.top,
    }


def _checksum(stored: dict[str, Any]) -> str:
    rest = {key: value for key, value in stored.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def _group_fields(group: Group) -> dict[str, Any]:
    opening, answer = group.route[-1] if group.route else (None, None)
    fields: dict[str, Any] = {
        "opening": opening,
        "answer": answer,
        "total": group.total,
        "width": group.width,
        "plan": list(group.plan.items()),
        "results": [
            [width, [(_written(guess), total) for guess, total in found.items()]]
            for width, found in group.results.items()
        ],
    }
    if isinstance(group, Contest):
        fields["solved"] = [(g, total, [*plan.items()]) for g, (total, plan) in group.trees.items()]
    inner = [own for branch in group.branches.values() for own in branch.groups if own.results]
    return fields | ({"groups": [*map(_group_fields, inner)]} if inner else {})


def _written(choice: Choice) -> object:
    if isinstance(choice, BestOf):
        return "any" if choice == ANY_GUESS else {"block": choice.block}
    return choice


def _upgraded(saved: dict[str, Any], version: int) -> dict[str, Any]:
    """A group of an earlier version, as this one would have written it."""

    def named(guess: int) -> object:
        return _written(guess if guess >= 0 else ANY_GUESS if guess == -1 else BestOf(-2 - guess))

    if version == 1:
        saved["plan"] = [(bytes.fromhex(run), guess) for run, guess in saved["plan"].items()]
    if version <= 2:
        saved |= {"opening": None, "answer": None} if saved["opening"] == -1 else {}
        for _, found in saved["results"]:
            found[:] = [(named(guess), total) for guess, total in found]
        saved["groups"] = [_upgraded(inner, version) for inner in saved.get("groups", ())]
    return saved


class Checkpoint:
    """One run's use of a file, which need not exist yet. A refused file is left as it is."""

    def __init__(self, path: Path, problem: Problem, options: Mapping[str, object] = {}) -> None:
        """`options` are recorded with the run, and need not match those of earlier runs."""
        self.path, self._problem = path, problem
        self._stored = stored = _read(path, problem)
        self._run = {"keypeg": __version__, "commit": commit(), "seed": problem.seed, **options}
        # Versions 1 and 2 did not say who wrote them.
        self._earlier = stored.get("runs", [dict.fromkeys(self._run)] if stored else [])
        # Their bound by mixes could rule out a set that three guesses do solve.
        self._suspect = bool(stored.get("depth")) and stored["version"] < 3
        self._suspect &= is_counted(problem.rules)
        if not isinstance(self._earlier, list):
            raise self.refusal("its runs are not a list")
        if stored and not self._is_depth(stored.get("depth")):
            raise self.refusal("its depth does not fit its max-depth")

    def _is_depth(self, depth: object) -> bool:
        if self._problem.least_depth:
            return _is_within(depth, 1, DEPTH_LIMIT)
        return depth == self._problem.terms.limit

    @property
    def resumed(self) -> bool:
        return bool(self._stored)

    @property
    def least_depth(self) -> int:
        """In a search for the least depth, every limit under this has been ruled out."""
        return 1 if self._suspect else self._stored.get("depth", 1)

    def refusal(self, reason: str) -> MalformedError:
        return MalformedError(f"the checkpoint {self.path} has impossible contents: {reason}")

    def restore(self, state: State) -> None:
        """Take in the saved work, if it was done under the depth limit of `state`."""
        if not self._stored or self._stored.get("depth") != state.problem.terms.limit:
            return
        try:
            state.nodes += _number(self._stored.get("nodes", 0), "the count of sets", 0, 2**63)
            for saved in self._stored["groups"]:
                saved = _upgraded(saved, self._stored["version"])
                step = saved["opening"], saved["answer"]
                group = state.groups[() if step == (None, None) else (step,)]
                self._restore_group(group, saved)
                for inner in saved.get("groups", ()):
                    branch = group.branch(_guess(group, inner["opening"]))
                    self._restore_group(
                        branch.by_route[(*group.route, (inner["opening"], inner["answer"]))], inner
                    )
        except _Impossible as error:
            raise self.refusal(str(error)) from None
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
            raise self.refusal("its groups are not those of this search") from None

    def _restore_group(self, group: Group, saved: dict[str, Any]) -> None:
        width = _number(saved["width"], "a width", 0, WIDTH_LIMIT)
        trees = [tree for _, *tree in saved.get("solved", ())] or [(saved["total"], saved["plan"])]
        for total, pairs in trees:
            plan = {tuple(answers): _guess(group, guess) for answers, guess in pairs}
            if total != (_replayed(group, plan, group.ranks, [], ()) if plan else group.total):
                raise _Impossible("a tree does not have the total that is given for it")
            if plan:
                group.offer(int(total), plan, width)
        floor = int(costs_of(group.problem.rules).floor[len(group.ranks)])
        for width, found in saved["results"]:
            totals = {
                _choice(group, guess): _number(total, "a total", floor, IMPOSSIBLE)
                for guess, total in found
            }
            if _number(width, "a width", 0, WIDTH_LIMIT) or not self._suspect:
                group.take_in(width, totals)
        if group.lower > group.total:
            raise _Impossible("a lower bound is above the total of a tree")

    def save(self, state: State) -> None:
        groups = [_group_fields(own) for own in state.groups.values() if own.results or own.plan]
        stored = {"format": FORMAT, "version": VERSION, **_settings(state.problem)}
        stored |= {"runs": [*self._earlier, self._run], "groups": groups}
        stored |= {"depth": state.problem.terms.limit, "nodes": state.nodes}
        stored["checksum"] = _checksum(stored)
        contents = json.dumps(stored, separators=(",", ":")).encode()
        packed = self.path.suffix == ".xz"
        write_whole(self.path, lzma.compress(contents, preset=1) if packed else contents)


def _read(path: Path, problem: Problem) -> dict[str, Any]:
    """The saved fields, or none if there is no file yet."""
    if not path.exists():
        return {}
    stored = None
    if path.is_file() and path.stat().st_size <= _MAX_BYTES:
        contents = path.read_bytes()
        if not contents:
            return {}
        try:
            packed = contents.startswith(_XZ)
            text = lzma.LZMADecompressor().decompress(contents, _MAX_BYTES) if packed else contents
            stored = json.loads(text)
        except (ValueError, RecursionError, lzma.LZMAError):
            if packed or FORMAT.encode() in contents[:100]:
                raise MalformedError(f"the checkpoint {path} is damaged or cut short") from None
    if not isinstance(stored, dict) or stored.get("format") != FORMAT:
        raise MalformedError(f"{path} is not a Keypeg checkpoint")
    version = stored.get("version")
    if isinstance(version, int) and version > VERSION:
        raise IllegalError(
            f"the checkpoint {path} has version {version}, and this Keypeg reads up to {VERSION}"
        )
    if not _is_within(version, 1, VERSION):
        raise MalformedError(f"the checkpoint {path} is damaged: it has no known version")
    if stored.get("checksum") != _checksum(stored):
        raise MalformedError(f"the checkpoint {path} is damaged: its checksum does not match")
    stored.setdefault("hard", False)
    for name, wanted in _settings(problem).items():
        if stored.get(name) != wanted:
            raise IllegalError(
                f"the checkpoint {path} is from another search: its {name} is "
                f"{_shown(stored.get(name))}, and this one's is {_shown(wanted)}"
            )
    return stored


def _shown(setting: object) -> str:
    if isinstance(setting, bool):
        return "on" if setting else "off"
    return "not set" if setting is None else str(setting)


class _Impossible(Exception):
    """What no search could have written."""


def _is_within(value: object, least: int, most: int) -> bool:
    return type(value) is int and least <= value <= most


def _number(value: Any, name: str, least: int, most: int) -> int:
    if not _is_within(value, least, most):
        raise _Impossible(f"{name} is not a whole number from {least:,} to {most:,}")
    return int(value)


def _guess(group: Group, value: Any) -> int:
    return _number(value, "a guess", 0, group.problem.rules.guess_count - 1)


def _choice(group: Group, value: Any) -> Choice:
    if value == "any":
        return ANY_GUESS
    if isinstance(value, dict):
        return BestOf(_guess(group, value["block"]))
    return _guess(group, value)


def _replayed(group: Group, plan: Plan, ranks: Ranks, played: list[int], answers: Answers) -> int:
    """The total of a group's plan on the codes that are left after these guesses and answers."""
    problem, depth = group.problem, group.depth
    for _ in played:
        depth = deeper(depth)
    if depth < min(len(ranks), 2):
        raise _Impossible("a tree is deeper than the limit")
    if len(ranks) <= 2 and answers not in plan:
        return 2 * len(ranks) - 1
    guess = plan.get(answers, int(ranks[0]))
    legal = allowed(problem.rules, ranks, [*played_on(group.route), *played], problem.terms)
    if legal is not None and guess not in legal:
        raise _Impossible("a tree plays a guess that is not allowed")
    return len(ranks) + sum(
        _replayed(group, plan, part, [*played, guess], (*answers, answer))
        for answer, part in split_by(problem.rules, guess, ranks).items()
    )
