"""A game as rows of the database, and back. A word list is kept once, for all its games."""

import json
import sqlite3
import time
from functools import lru_cache
from typing import Any

from keypeg.game.setup.defaults import board_name, list_id
from keypeg.game.setup.ids import deck
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import STORED, YOU, Move, Seat, new_seat
from keypeg.game.table.table import Table
from keypeg.rules import Board, Terms
from keypeg.rules.options import GameOptions
from keypeg.rules.stored import board_data, board_from_data
from keypeg.rules.terms import ALLOWED
from keypeg.rules.wordlists import WordList, list_from_texts

_OF_THE_SETUP = ("mode", "level", "seed", "day", "hints", "together", "maker")
_NEXT_TOUCH = "(SELECT coalesce(max(touched), 0) + 1 FROM games WHERE player = :player)"


def insert_game(db: sqlite3.Connection, table: Table) -> None:
    """A game that has its first seats and no move yet."""
    setup, words = table.setup, table.board.words
    if words:
        insert_list(db, words)
    values = {
        **{name: getattr(table, name) for name in ("key", "round", "short_code", "started")},
        **{name: getattr(setup, name) for name in _OF_THE_SETUP},
        "board": _board_text(table.board),
        "board_name": board_name(table.board),
        "deck": deck(table.board.rules),
        "word_list": list_id(words) if words else None,
        "guess_limit": setup.limit,
        "allowed": ALLOWED.index(setup.terms.allowed),
        **_standing(table),
    }
    number = db.execute(
        f"INSERT INTO games (touched, {', '.join(values)}) "
        f"VALUES ({_NEXT_TOUCH}, :{', :'.join(values)})",
        values,
    ).lastrowid
    for seat in table.seats:
        _save_seat(db, number, seat)


def update_game(db: sqlite3.Connection, number: int, before: Table, table: Table) -> None:
    """Write what has changed since `before`."""
    for place, move in enumerate(table.moves[len(before.moves) :], len(before.moves)):
        row = (number, place, move.seat, move.kind, json.dumps(move.colors), move.sampled, move.at)
        db.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?)", row)
    for seat in table.seats:
        if seat.number >= len(before.seats) or seat is not before.seats[seat.number]:
            _save_seat(db, number, seat)
    values = _standing(table)
    changes = ", ".join(f"{name} = :{name}" for name in values)
    query = f"UPDATE games SET touched = {_NEXT_TOUCH}, {changes} WHERE id = :id"
    db.execute(query, {"id": number, **values})


def read_game(db: sqlite3.Connection, row: sqlite3.Row, board: Board) -> Table:
    """Playing the moves again checks every one of them against the rules."""
    terms = Terms(row["guess_limit"], ALLOWED[row["allowed"]])
    setup = Setup(row["mode"], row["level"], board, terms, row["seed"], row["day"])
    setup = setup.for_people(bool(row["hints"]), bool(row["together"]), row["maker"])
    query = f"SELECT {', '.join(STORED)} FROM seats WHERE game = ? ORDER BY number"
    seats = tuple(new_seat(setup, **_flagged(seat)) for seat in db.execute(query, [row["id"]]))
    if not seats or [seat.number for seat in seats] != list(range(len(seats))):
        raise ValueError("a seat is missing")
    names = ("started", "round", "short_code", "revision", "active", "replay", "locked")
    table = Table(row["key"], setup, seats, **_flagged({name: row[name] for name in names}))
    for seat, kind, colors, sampled, at in db.execute(
        "SELECT seat, kind, colors, sampled, at FROM moves WHERE game = ? ORDER BY number",
        [row["id"]],
    ):
        # Whose turn it was in a crowd depends on who was there just then, which is not kept.
        if not setup.has_crowd:
            table.expect(seat, kind)
        table = table.after(Move(seat, kind, tuple(json.loads(colors)), bool(sampled), at))
    return table


def read_board(text: str, words: WordList | None) -> Board:
    data = json.loads(text)
    if "list" not in data:
        return board_from_data(data)
    options = {name: data.get(name) for name in ("rule", "repeats", "secrets")}
    return GameOptions(word_list=words, length=data["pegs"], **options).board()


def read_list(row: sqlite3.Row) -> WordList:
    return list_from_texts(row["secrets"], row["guesses"], row["length"])


def insert_list(db: sqlite3.Connection, words: WordList) -> None:
    touch = "UPDATE word_lists SET added = ? WHERE id = ?"
    if not db.execute(touch, (time.time(), list_id(words))).rowcount:
        row = (list_id(words), time.time(), words.length, *words.texts)
        db.execute("INSERT INTO word_lists VALUES (?, ?, ?, ?, ?)", row)


@lru_cache(maxsize=16)
def _board_text(board: Board) -> str:
    data = board_data(board)
    if words := board.words:
        data = {key: own for key, own in data.items() if key not in ("words", "guesses", "weights")}
        data["list"] = list_id(words)
    return json.dumps(data)


def _standing(table: Table) -> dict[str, Any]:
    """The columns that change during a round. Only a game against the AI is in a history."""
    names = ("active", "revision", "over", "replay", "locked")
    fields = {name: getattr(table, name) for name in names}
    if table.setup.between_people:
        return fields | {"player": None, "outcome": None, "hinted": 0, "length": 0, "found": 0}
    you, breaker = table.seats[YOU], table.breakers[0]
    return fields | {
        "player": you.player,
        "outcome": table.outcome(YOU),
        "hinted": you.hinted,
        "length": len(breaker.clues),
        "found": breaker.found,
    }


def _save_seat(db: sqlite3.Connection, game: int | None, seat: Seat) -> None:
    query = f"REPLACE INTO seats (game, {', '.join(STORED)}) VALUES (:game, :{', :'.join(STORED)})"
    db.execute(query, {"game": game, **seat.stored})


def _flagged(row: sqlite3.Row | dict[str, Any]) -> dict[str, Any]:
    """SQLite gives a flag back as a number."""
    flags = ("hinted", "gone", "out", "readmitted", "replay", "locked")
    return {name: bool(value) if name in flags else value for name, value in dict(row).items()}
