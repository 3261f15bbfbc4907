"""What a checkpoint says, read apart from the code that wrote it. The manual has the format."""

import hashlib
import json
import lzma
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple

from keypeg.rules import (
    Board,
    Code,
    IllegalError,
    KeypegError,
    MalformedError,
    Terms,
    TooLargeError,
)
from keypeg.rules.english import quoted
from keypeg.rules.options import GameOptions

NEWEST = 3
IMPOSSIBLE = 2**30  # the total of a set that cannot be solved in the guesses left
MAX_BYTES = 256 * 2**20
_MAX_GUESSES = 120_000  # no larger game is searched
_XZ = b"\xfd7zXZ\0"
# Any other field is refused, since it might change what the file proves.
_FIELDS = {
    *("format", "version", "checksum", "board", "word list", "barred first colour", "strategy"),
    *("first", "max-depth", "consistent-only", "hard", "top", "width", "depth", "nodes", "groups"),
    "runs",
}
_BOARD = re.compile(
    r"(?:(?P<pegs>\d{1,2})x(?P<colors>\d{1,2})|[\d,]+ words? of \w+ letters?)"
    r"(?P<unrepeated> without repeats)?(?P<distinct>, distinct secrets)?(, no leading zero)?"
    r"(?:, (?P<rule>.+))?"
)

# The guess after each run of answers. Where there is none, the lowest possible code is played.
Plan = dict[tuple[int, ...], int]


class Record(NamedTuple):
    """What was found for one group of one opening."""

    total: int  # of the plan
    plan: Plan
    whole: int  # a lower bound on the group
    bounds: dict[int, int]  # lower bounds on it with each of some next guesses
    solved: list[tuple[int, Plan]]  # more totals and plans, when several openings are ranked


class Checkpoint(NamedTuple):
    version: int
    board: Board
    terms: Terms
    exhaustive: bool  # False for a limited search
    first: Code | None  # a forced opening
    least: bool  # whether it claims that no smaller limit can be met
    top: int | None  # how many of the best openings it claims to rank
    # By opening and then by answer. The opening None has one group, of all the secrets.
    records: dict[int | None, dict[int, Record]]


def is_checkpoint(contents: bytes) -> bool:
    """Whether a file is meant as one, though it may be damaged or saved again as UTF-16."""
    return contents.startswith(_XZ) or b'"keypeg-checkpoint"' in contents.replace(b"\0", b"")


def read(contents: bytes, flags: GameOptions) -> Checkpoint:
    """`flags` must agree with the file. They supply a word list, of which it has only a hash."""
    stored = _parsed(contents)
    board, version = _board(stored, flags), stored["version"]
    least = stored.get("max-depth") == "least"
    limit = stored.get("depth" if least else "max-depth")
    if least or limit is not None:
        _number(limit, "the depth", 1)
    if stored.get("depth", limit) != limit:
        raise MalformedError('"depth" and "max-depth" disagree')
    if stored.get("strategy") not in ("optimal", "search"):
        raise MalformedError('expected "strategy", as optimal or search')
    consistent, hard = stored.get("consistent-only"), stored.get("hard", False)
    if not (isinstance(consistent, bool) and isinstance(hard, bool)):
        raise MalformedError('expected "consistent-only" and "hard", as true or false')
    terms = Terms(limit).amended(consistent_only=consistent, hard=hard)
    terms.check(board.rules)
    top = None if stored.get("top") is None else _number(stored["top"], '"top"', 1)
    try:
        records = _records(stored["groups"], version, board.guess_count)
    except KeypegError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError):
        raise MalformedError('its "groups" are not laid out as those of a checkpoint') from None
    exhaustive = stored["strategy"] == "optimal"
    return Checkpoint(version, board, terms, exhaustive, _first(stored, board), least, top, records)


def _parsed(contents: bytes) -> dict[str, Any]:
    try:
        if contents.startswith(_XZ):
            contents = lzma.LZMADecompressor().decompress(contents, MAX_BYTES + 1)
        stored = json.loads(contents) if len(contents) <= MAX_BYTES else None
    except (ValueError, RecursionError, lzma.LZMAError):
        raise MalformedError("the checkpoint is damaged or cut short") from None
    if len(contents) > MAX_BYTES:
        raise TooLargeError(f"the file is too large: the limit is {MAX_BYTES >> 20} MB")
    if not isinstance(stored, dict) or stored.get("format") != "keypeg-checkpoint":
        raise MalformedError("this is not a checkpoint; if it is a compressed tree, unpack it")
    if (version := _number(stored.get("version"), "the version", 1)) > NEWEST:
        raise IllegalError(f"it has version {version}, and this Keypeg checks up to {NEWEST}")
    checksum = stored.pop("checksum", None)
    if checksum != hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest():
        raise MalformedError("the checkpoint is damaged: its checksum does not match")
    if unknown := sorted(stored.keys() - _FIELDS):
        raise IllegalError(f"the checker does not know what the field {quoted(unknown[0])} means")
    return stored


def _board(stored: dict[str, Any], flags: GameOptions) -> Board:
    name, digest = str(stored.get("board")), stored.get("word list")
    if not (said := _BOARD.fullmatch(name)):
        raise MalformedError(f"{quoted(name)} is not a game")
    own = GameOptions(
        rule=said["rule"] or "counts",
        repeats=not said["unrepeated"],
        secrets="distinct" if said["distinct"] else "any",
    )
    if said["pegs"]:
        barred = stored.get("barred first colour")
        own = replace(own, pegs=int(said["pegs"]), colors=int(said["colors"]), barred_first=barred)
    elif flags.words is None:
        own = replace(own, edition="word")
    board = flags.over(own).board()
    if digest and digest != (board.words and board.words.digest[:16]):
        raise IllegalError(
            f"the checkpoint is for {quoted(name, 80)}, and holds only a hash of that list: "
            "give the --words and --guesses that were searched"
        )
    if (str(board), board.barred_first) != (name, own.barred_first) or (board.words and not digest):
        raise IllegalError(f"the checkpoint is for {quoted(name, 80)}, not {board}")
    if board.guess_count > _MAX_GUESSES:
        raise TooLargeError(f"{board} is too large: the limit is {_MAX_GUESSES:,} codes")
    return board


def _first(stored: dict[str, Any], board: Board) -> Code | None:
    """Before version 3 it is written in the symbols of whoever ran the search."""
    if stored.get("first") is None:
        return None
    spelled = Board.of(board.rules) if stored["version"] >= 3 else board
    try:
        return Code(board, spelled.code(str(stored["first"])).colors)
    except KeypegError as error:
        raise MalformedError(f"its forced opening may need --symbols: {error}") from None


def _records(groups: Any, version: int, count: int) -> dict[int | None, dict[int, Record]]:
    """A group's own `groups` are work in hand, and whatever they showed is among its results."""
    no_opening, any_guess = (None, "any") if version >= 3 else (-1, -1)

    def code(value: object) -> int:
        return _number(value, "a code", 0, count - 1)

    def plan(pairs: Iterable[tuple[Iterable[object], object]]) -> Plan:
        return {tuple(_number(a, "an answer") for a in run): code(guess) for run, guess in pairs}

    records: dict[int | None, dict[int, Record]] = {}
    for group in groups:
        pairs = group["plan"]
        if version == 1:
            pairs = [(bytes.fromhex(run), guess) for run, guess in pairs.items()]
        proven = dict(dict(group["results"]).get(0, ()))
        whole = _number(proven.pop(any_guess, 0), "a bound")
        bounds = {code(guess): _number(bound, "a bound") for guess, bound in proven.items()}
        solved = [
            (_number(total, "a total"), plan(own)) for _, total, own in group.get("solved", ())
        ]
        record = Record(_number(group["total"], "a total"), plan(pairs), whole, bounds, solved)
        opening = None if group["opening"] == no_opening else code(group["opening"])
        answer = 0 if opening is None else _number(group["answer"], "an answer")
        if records.setdefault(opening, {}).setdefault(answer, record) is not record:
            raise MalformedError(f"the answer {answer} to the opening {opening} is given twice")
    return records


def _number(value: object, name: str, least: int = 0, most: int = IMPOSSIBLE) -> int:
    if type(value) is not int or not least <= value <= most:
        raise MalformedError(f"{name} is {quoted(str(value))}, not a number from {least} to {most}")
    return value
