"""Saved games. A move is on disk before anyone is told that it was played."""

import sqlite3
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import platformdirs

from keypeg.game.errors import NoSuchGameError
from keypeg.game.setup.defaults import list_id
from keypeg.game.setup.ids import deck
from keypeg.game.storage import retention, rows
from keypeg.game.storage.database import Database
from keypeg.game.table.table import Table
from keypeg.rules.editions import edition, vocabulary
from keypeg.rules.terms import ALLOWED
from keypeg.rules.wordlists import WordList

FILE_NAME = "games.sqlite3"

_LATEST = (
    "SELECT * FROM games WHERE key = ? AND round = coalesce(?, round) ORDER BY round DESC LIMIT 1"
)
_SAME_DEAL = "player = ? AND seed = ? AND deck = ?"

T = TypeVar("T")


class Store:
    """Games in play are also kept in memory, and used while the file has the same revision."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or platformdirs.user_data_path("keypeg", appauthor=False)
        self.path = folder.expanduser() / FILE_NAME
        self.database = Database(self.path)
        # Both are changed only inside a transaction on the main connection, which has a lock.
        self._games = _Recent[Table](1000)
        self._lists = _Recent[WordList](16)

    def close(self) -> None:
        self.database.close()

    def add(self, table: Table) -> Table:
        """Save a new game, or return the one with its key, or the player's own if it is under way
        or a daily code."""
        table, player = replace(table, active=time.time()), table.seats[0].player
        assert player is not None
        with self.database.writing() as db:
            if row := db.execute(_LATEST, (table.key, None)).fetchone():
                return self._read(db, row)
            if table.setup.between_people:
                retention.admit_room(db, player)
                rows.insert_game(db, table)
                return table
            if table.setup.day:
                # A daily game that was only opened, as by a friend's link, has fixed no terms.
                db.execute(
                    f"DELETE FROM games WHERE {_SAME_DEAL} AND NOT hinted AND allowed != ?"
                    " AND NOT EXISTS (SELECT 1 FROM moves WHERE game = id)",
                    (*_deal(table), ALLOWED.index(table.setup.terms.allowed)),
                )
            earlier = _dealt_before(db, table)
            for row in earlier:
                if _resumes(table, row):
                    return self._read(db, row)
            table = replace(table, replay=bool(earlier))
            rows.insert_game(db, table)
            retention.trim_history(db, player)
        return table

    def load(self, key: str, round: int | None = None) -> Table:
        """The game under this key: its latest round, unless `round` names another."""
        with self.database.reading() as db:
            return self._read(db, _row(db, key, round))

    def update(self, key: str, change: Callable[[Table], Table]) -> Table:
        """Read a game, apply `change` and save the result, with no other writer in between."""
        with self.database.writing() as db:
            row = _row(db, key)
            before = self._read(db, row)
            table = change(before)
            if table is before:
                return table
            table = replace(table, revision=before.revision + 1, active=time.time())
            if table.has_bot and table.seats[0].player != row["player"]:
                table = replace(table, replay=table.replay or bool(_dealt_before(db, table)))
            if table.round == before.round:
                rows.update_game(db, row["id"], before, table)
            else:
                rows.insert_game(db, table)
            db.commit()
            return self._games.keep(f"{key} {table.round}", table)

    def rooms_of(self, player: str) -> list[Table]:
        """The rooms in which the player has a seat: the unfinished first, each from the latest."""
        query = """
            SELECT DISTINCT games.* FROM seats CROSS JOIN games ON id = game
            WHERE seats.player = ? AND name != '' AND NOT gone AND games.player IS NULL
            AND round = (SELECT max(round) FROM games AS rounds WHERE rounds.key = games.key)
            ORDER BY over, active DESC LIMIT 50"""
        with self.database.reading() as db:
            return [self._read(db, row) for row in db.execute(query, [player]).fetchall()]

    def key_of(self, short_code: str) -> str:
        typed = "".join(filter(str.isalnum, short_code.upper()))
        with self.database.reading() as db:
            query = "SELECT key FROM games WHERE short_code = ? ORDER BY id DESC"
            row = db.execute(query, [typed]).fetchone()
        if row is None:
            raise NoSuchGameError("no room has that code")
        return str(row["key"])

    def add_list(self, words: WordList, player: str) -> None:
        """Keep a word list, so that a game can be started with its id."""
        with self.database.writing() as db:
            retention.admit_list(db, player)
            rows.insert_list(db, words)
            self._keep_list(words)

    def find_list(self, start: str) -> WordList | None:
        """The word list whose id begins with `start`, if there is one."""
        if len(start) < 8 or not start.isalnum():
            return None
        with self.database.reading() as db:
            query = "SELECT id FROM word_lists WHERE id GLOB ?"
            if row := db.execute(query, [f"{start}*"]).fetchone():
                return self._list(db, row["id"])
        english = edition("word").words, vocabulary()
        return next((own for own in english if own and list_id(own).startswith(start)), None)

    def tidy(self) -> None:
        """Delete what has expired."""
        with self.database.reading(long=True) as db:
            batches = retention.expired_games(db)
        for batch in batches:
            with self.database.writing() as db:
                db.executemany("DELETE FROM games WHERE id = ?", zip(batch))
        with self.database.writing() as db:
            retention.drop_unused_lists(db)

    def _read(self, db: sqlite3.Connection, row: sqlite3.Row) -> Table:
        name = f"{row['key']} {row['round']}"
        table = self._games.get(name)
        if table is None or table.revision != row["revision"]:
            with self.database.decoding():
                words = row["word_list"] and self._list(db, row["word_list"])
                table = rows.read_game(db, row, rows.read_board(row["board"], words))
        return self._games.keep(name, table)

    def _list(self, db: sqlite3.Connection, name: str) -> WordList:
        query = "SELECT * FROM word_lists WHERE id = ?"
        words = self._lists.get(name) or rows.read_list(db.execute(query, [name]).fetchone())
        return self._keep_list(words)

    def _keep_list(self, words: WordList) -> WordList:
        """A word list is slow to read and large, so a few are kept, and only their games."""
        known = list_id(words) in self._lists
        self._lists.keep(list_id(words), words)
        for name, table in [] if known else [*self._games.items()]:
            if table.board.words and list_id(table.board.words) not in self._lists:
                del self._games[name]
        return words


class _Recent(dict[str, T]):
    def __init__(self, most: int) -> None:
        self._most = most

    def keep(self, name: str, value: T) -> T:
        self.pop(name, None)
        self[name] = value
        if len(self) > self._most:
            del self[next(iter(self))]
        return value


def _row(db: sqlite3.Connection, key: str, round: int | None = None) -> sqlite3.Row:
    row: sqlite3.Row | None = db.execute(_LATEST, (key, round)).fetchone()
    if row is None:
        raise NoSuchGameError
    return row


def _deal(table: Table) -> tuple[str | None, int, str]:
    return table.seats[0].player, table.setup.seed, deck(table.board.rules)


def _dealt_before(db: sqlite3.Connection, table: Table) -> list[sqlite3.Row]:
    query = f"SELECT * FROM games WHERE {_SAME_DEAL} ORDER BY id"
    return db.execute(query, _deal(table)).fetchall()


def _resumes(table: Table, earlier: sqlite3.Row) -> bool:
    setup, allowed = table.setup, ALLOWED.index(table.setup.terms.allowed)
    if setup.day and earlier["day"] == setup.day:
        return True
    terms = tuple(earlier[name] for name in ("mode", "level", "guess_limit", "allowed"))
    return not earlier["over"] and terms == (setup.mode, setup.level, setup.limit, allowed)
