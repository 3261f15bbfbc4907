"""A board as plain JSON data, for every file, game and reply that has to carry its rules."""

from collections.abc import Mapping
from typing import Any

from keypeg.rules.board import Board
from keypeg.rules.errors import IllegalError, MalformedError
from keypeg.rules.options import GameOptions
from keypeg.rules.scoring import COUNTS, RULES


def board_data(board: Board) -> dict[str, Any]:
    """The whole board, its words included. What is as in classic Mastermind is left out."""
    if board.rule not in RULES.values():
        raise IllegalError(f"a game under your own rule, {board.rule}, cannot be saved")
    data: dict[str, Any] = {
        "pegs": board.pegs,
        "colors": board.colors,
        "repeats": board.repeats,
        "symbols": list(board.symbols),
    }
    if board.rule != COUNTS:
        data["rule"] = board.rule.name
    if board.secrets != "any":
        data["secrets"] = board.secrets
    if board.barred_first is not None:
        data["barred_first"] = board.barred_first
    if words := board.words:
        data["words"] = list(words.secrets)
        data["guesses"] = sorted(set(words.guesses) - set(words.secrets))
        data |= {"weights": words.weights} if words.weights else {}
    return data


def board_from_data(data: Mapping[str, Any]) -> Board:
    """The board that `board_data` wrote. A field of the wrong kind is named in the error."""

    def field(name: str, kind: type, described: str, default: Any = None) -> Any:
        value = data.get(name, default)
        if type(value) is not kind or (
            isinstance(value, list) and any(type(v) is not str for v in value)
        ):
            raise MalformedError(f'expected "{name}", as {described}')
        return value

    options: dict[str, Any] = {
        "repeats": field("repeats", bool, "true or false"),
        "rule": field("rule", str, "text", "counts"),
        "secrets": field("secrets", str, "text", "any"),
        "pegs": field("pegs", int, "a whole number"),
    }
    if "words" in data:
        options |= {name: field(name, list, "a list of texts", []) for name in ("words", "guesses")}
        options["weights"] = data.get("weights")
    else:
        options["symbols"] = field("symbols", list, "a list of texts")
        options["colors"] = field("colors", int, "a whole number")
        options["barred_first"] = data.get("barred_first")
    return GameOptions(**options).board()
