"""The SQLite file: opening it safely, upgrading it, and its transactions."""

import sqlite3
import struct
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from keypeg.game.errors import StoreError
from keypeg.game.storage.schema import UPGRADES, VERSION
from keypeg.rules import KeypegError

APPLICATION_ID = int.from_bytes(b"KPEG")


class Database:
    """Safe to share between threads, and between the server and a terminal game.

    Long reads have a connection of their own, so that they never hold up a move.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[tuple[threading.Lock, sqlite3.Connection]] = []
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._check_header()
            self._connections = [(threading.Lock(), _connect(path)) for _ in range(2)]
        except (OSError, sqlite3.Error) as error:
            reason = getattr(error, "strerror", error)
            reason = "it is not a folder" if isinstance(error, FileExistsError) else reason
            raise StoreError(f"cannot keep games in {path.parent}: {reason}") from None
        try:
            self._prepare()
        except StoreError:
            self.close()
            raise

    def close(self) -> None:
        for lock, db in self._connections:
            with lock:
                db.close()

    def writing(self) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction(0, "IMMEDIATE")

    def reading(self, long: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        return self._transaction(int(long), "DEFERRED")

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """Turns whatever goes wrong with a stored game into one clear error."""
        try:
            yield
        except (KeypegError, ValueError, TypeError, LookupError, AttributeError) as error:
            raise self._unusable(f"holds a damaged game ({error})") from None

    def _check_header(self) -> None:
        """Look before SQLite does, since merely opening a database can rewrite it."""
        if not self.path.exists():
            return
        with self.path.open("rb") as file:
            header = file.read(100)
        if not header:
            return
        if len(header) < 100 or not header.startswith(b"SQLite format 3\0"):
            raise self._unusable("is damaged (it is not a database)")
        version, _, application = struct.unpack_from(">iii", header, 60)
        self._check_version(version)
        if application != APPLICATION_ID or version < 1:
            raise self._unusable("is not a Keypeg database")

    def _check_version(self, version: int) -> None:
        if version > VERSION:
            raise self._unusable(
                f"comes from a newer Keypeg (format {version}; this one reads {VERSION})",
                "upgrade Keypeg",
            )

    def _prepare(self) -> None:
        with self.writing() as db:
            if db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
                raise self._unusable("is damaged (it fails SQLite's integrity check)")
            version = db.execute("PRAGMA user_version").fetchone()[0]
            if version < VERSION:
                for statement in UPGRADES[version]:
                    db.execute(statement)
                db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                db.execute(f"PRAGMA user_version = {VERSION}")
            db.execute(
                "SELECT outcome, kind, points, added FROM games, moves, seats, word_lists LIMIT 0"
            )
        with self._translating():
            # With a write-ahead log a commit costs one sync, and readers do not block it.
            for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
                db.execute(f"PRAGMA {pragma}")

    @contextmanager
    def _transaction(self, connection: int, kind: str) -> Iterator[sqlite3.Connection]:
        lock, db = self._connections[connection]
        with self._translating(), lock, db:
            db.execute(f"BEGIN {kind}")
            # A newer Keypeg may convert the file while this one has it open.
            self._check_version(db.execute("PRAGMA user_version").fetchone()[0])
            yield db

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            damage = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in damage:
                raise self._unusable(f"is damaged ({error})") from None
            raise StoreError(f"cannot use {self.path}: {error}") from None

    def _unusable(self, problem: str, remedy: str = "move it away") -> StoreError:
        return StoreError(
            f"{self.path} {problem}. It was left untouched: {remedy}, or use another --data-dir"
        )


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db
