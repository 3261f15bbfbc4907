"""A search's state in a file. `docs/search.md` describes it."""

import hashlib
import json
import lzma
from pathlib import Path
from typing import Any

from keypeg.engine import arrays
from keypeg.rules import Board, IllegalError, MalformedError
from keypeg.rules.files import write_whole
from keypeg.strategy.search.problem import Problem
from keypeg.strategy.search.state import Group, State

FORMAT, VERSION = "keypeg-checkpoint", 2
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
        "width": problem.width,
    }


def _checksum(stored: dict[str, Any]) -> str:
    rest = {key: value for key, value in stored.items() if key != "checksum"}
    return hashlib.sha256(json.dumps(rest, sort_keys=True).encode()).hexdigest()


def _group_fields(group: Group) -> dict[str, Any]:
    fields = {
        "opening": group.route[-1][0],
        "answer": group.route[-1][1],
        "total": group.total,
        "width": group.width,
        "plan": list(group.plan.items()),
        "results": [[width, list(found.items())] for width, found in group.results.items()],
    }
    inner = [own for branch in group.branches.values() for own in branch.groups if own.results]
    return fields | ({"groups": [*map(_group_fields, inner)]} if inner else {})


def save(path: Path, state: State) -> None:
    groups = [_group_fields(group) for group in state.groups.values() if group.results]
    stored = {"format": FORMAT, "version": VERSION, **_settings(state.problem), "groups": groups}
    stored |= {"depth": state.problem.terms.limit, "nodes": state.nodes}
    stored["checksum"] = _checksum(stored)
    contents = json.dumps(stored, separators=(",", ":")).encode()
    write_whole(path, lzma.compress(contents, preset=1) if path.suffix == ".xz" else contents)


def read(path: Path, problem: Problem) -> dict[str, Any]:
    """The saved fields, or none if there is no file yet. A refused file is left as it is."""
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
    if stored.get("checksum") != _checksum(stored):
        raise MalformedError(f"the checkpoint {path} is damaged: its checksum does not match")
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


def restore(state: State, stored: dict[str, Any]) -> None:
    state.nodes = stored.get("nodes", 0)
    for saved in stored.get("groups", ()):
        if stored["version"] == 1:
            saved["plan"] = [(bytes.fromhex(run), guess) for run, guess in saved["plan"].items()]
        group = state.groups[saved["opening"], saved["answer"]]
        _restore_group(group, saved)
        for inner in saved.get("groups", ()):
            _restore_group(group.branch(inner["opening"]).by_answer[inner["answer"]], inner)


def _restore_group(group: Group, saved: dict[str, Any]) -> None:
    group.total, group.width = saved["total"], saved["width"]
    group.plan = {tuple(answers): guess for answers, guess in saved["plan"]}
    for width, found in saved["results"]:
        group.take_in(width, dict(found))
