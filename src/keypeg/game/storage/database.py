"""The SQLite file: opening it safely, upgrading it, and its transactions."""

import sqlite3
import stat
import struct
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from keypeg.game.errors import StoreError
from keypeg.game.storage.schema import UPGRADES, VERSION
from keypeg.rules import KeypegError

APPLICATION_ID = int.from_bytes(b"KPEG")
_OLDEST_SQLITE = (3, 25)  # which can rename a column
_TRIAL_BYTES = 2**16  # more than a new game or a move writes
_TRIAL_SECONDS = 10  # between trial writes, since anyone may ask for one


class Database:
    """Safe to share between threads, and between the server and a terminal game.

    Long reads have a connection of their own, so that they never hold up a move.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[tuple[threading.Lock, sqlite3.Connection]] = []
        self._next_trial = 0.0
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
            raise StoreError(
                f"saved games need SQLite 3.25 or later, and Python has {sqlite3.sqlite_version}"
            )
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            self._check_header()
            _make_private(path)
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

    def check(self) -> None:
        """Raise `StoreError` unless it can be read, and there is room to save a game."""
        due = time.monotonic() >= self._next_trial
        with self.writing() if due else self.reading() as db:
            db.execute("SELECT 1 FROM games LIMIT 1").fetchone()
            if due:
                self._next_trial = time.monotonic() + _TRIAL_SECONDS
                db.execute(f"CREATE TABLE trial AS SELECT zeroblob({_TRIAL_BYTES})")
                db.execute("DROP TABLE trial")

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
            self._next_trial = 0.0
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            lacking = str(error).startswith(("no such table", "no such column"))
            if lacking or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._unusable(f"is damaged ({error})") from None
            if code == sqlite3.SQLITE_ERROR:
                raise StoreError(
                    f"SQLite {sqlite3.sqlite_version} refused one of Keypeg's statements "
                    f"({error}), which is no fault of {self.path}"
                ) from None
            raise StoreError(f"cannot use {self.path}: {error}") from None

    def _unusable(self, problem: str, remedy: str = "move it away") -> StoreError:
        return StoreError(
            f"{self.path} {problem}. It was left untouched: {remedy}, or use another --data-dir"
        )


def _make_private(path: Path) -> None:
    """It holds the players' cookies. SQLite gives new files beside it the same permissions.

    A folder that has other uses, such as /tmp or a home, is not Keypeg's to close.
    """
    if not path.exists():
        path.touch(0o600)
    folder, own = path.parent, [*path.parent.glob(f"{path.name}*")]
    has_others = folder.stat().st_mode & stat.S_ISVTX or len([*folder.iterdir()]) > len(own)
    for private in own if has_others and folder.name != "keypeg" else [*own, folder]:
        with suppress(OSError):  # only its owner may, and some file systems have no permissions
            private.chmod(private.stat().st_mode & ~0o077)


def _connect(path: Path) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=10, isolation_level=None, check_same_thread=False)
    db.row_factory = sqlite3.Row
    return db
