"""A player's games against the AI: read a page at a time, and summed up by SQLite."""

import sqlite3
from dataclasses import asdict, dataclass
from datetime import datetime

from keypeg.game.sentences.narration import titled
from keypeg.game.setup.modes import LEVELS, MODES, Level, Mode
from keypeg.game.storage.database import Database
from keypeg.game.table.table import Outcome
from keypeg.rules.errors import check_name
from keypeg.rules.terms import ALLOWED

_COUNTS = "outcome IS NOT NULL AND NOT replay"


@dataclass(frozen=True)
class Selection:
    """Which games; None stands for any. A daily code has no level."""

    mode: Mode | None = None
    level: Level | None = None
    board: str | None = None
    daily: bool | None = None
    unfinished: bool = False

    @property
    def sql(self) -> str:
        tests = {
            "player = :player": True,
            "mode = :mode": self.mode,
            "level = :level AND day IS NULL": self.level,
            "board_name = :board": self.board is not None,
            "(day IS NOT NULL) = :daily": self.daily is not None,
            "NOT over": self.unfinished,
        }
        return " AND ".join(test for test, wanted in tests.items() if wanted)


@dataclass(frozen=True, slots=True)
class Summary:
    """One line in the list of past games."""

    key: str
    title: str
    mode: Mode
    level: Level
    board: str
    day: str | None
    started: str
    outcome: Outcome | None
    length: int
    found: bool
    hinted: bool
    replay: bool


@dataclass(frozen=True, slots=True)
class Statistics:
    """Unfinished games and replays do not count.

    `games_by_length[0]` counts the codes that the player found in one guess, and so on. `lasted`
    does the same for the AI's finds where it alone guessed, and `held_out` counts the codes that it
    never found. For the mode `ai-guesses` alone, `games_by_length` is `lasted`. `boards` names
    every board that the player has used, whatever the selection.
    """

    games: int
    wins: int
    draws: int
    hinted: int
    streak: int
    best_streak: int
    games_by_length: list[int]
    lasted: list[int]
    held_out: int
    boards: list[str]


@dataclass(frozen=True)
class History:
    database: Database
    player: str

    def page(self, which: Selection, offset: int = 0, count: int = 50) -> list[Summary]:
        """The one played last first."""
        query = f"SELECT * FROM games WHERE {which.sql} ORDER BY touched DESC LIMIT :n OFFSET :skip"
        rows = self._rows(query, which, n=count, skip=min(offset, 2**62))
        with self.database.decoding():
            return [_summary(row) for row in rows]

    def kinds(self, which: Selection) -> list[Selection]:
        """A selection for each mode, level and board among these games."""
        query = f"""
            SELECT DISTINCT mode, CASE WHEN day IS NULL THEN level END, board_name
            FROM games WHERE {which.sql}"""
        with self.database.decoding():
            rows = sorted(
                map(tuple, self._rows(query, which)),
                key=lambda kind: (MODES.index(kind[0]), (*LEVELS, None).index(kind[1]), kind[2]),
            )
        return [Selection(mode, level, board, level is None) for mode, level, board in rows]

    def statistics(self, which: Selection) -> Statistics:
        counted = f"FROM games WHERE {which.sql} AND {_COUNTS}"
        groups = self._rows(
            f"""SELECT mode = 'ai-guesses' AS hiding, outcome, found, length,
            count(*) AS games, sum(hinted) AS hinted {counted} GROUP BY 1, 2, 3, 4""",
            which,
        )
        # Each game that is no win starts a new run, so the run with the last number is the streak.
        ((streak, best_streak),) = self._rows(
            f"""WITH numbered AS (
                SELECT outcome = 'win' AS won, sum(outcome != 'win') OVER (ORDER BY touched) AS run
                {counted}
            ), runs AS (SELECT run, sum(won) AS wins FROM numbered GROUP BY run)
            SELECT (SELECT wins FROM runs ORDER BY run DESC LIMIT 1), max(wins) FROM runs""",
            which,
        )
        boards = self._rows(f"SELECT DISTINCT board_name FROM games WHERE {Selection().sql}", which)

        def games(**wanted: object) -> int:
            return sum(g["games"] for g in groups if all(g[k] == v for k, v in wanted.items()))

        def by_length(hiding: bool) -> list[int]:
            found = [g["length"] for g in groups if g["found"] and g["hiding"] == hiding]
            lengths = range(1, max(found, default=0) + 1)
            return [games(hiding=hiding, found=True, length=length) for length in lengths]

        return Statistics(
            games=games(),
            wins=games(outcome="win"),
            draws=games(outcome="draw"),
            hinted=sum(group["hinted"] for group in groups),
            streak=streak or 0,
            best_streak=best_streak or 0,
            games_by_length=by_length(which.mode == "ai-guesses"),
            lasted=by_length(True),
            held_out=games(hiding=True, outcome="win"),
            boards=sorted(name for (name,) in boards),
        )

    def _rows(self, query: str, which: Selection, **more: int) -> list[sqlite3.Row]:
        with self.database.reading(long=True) as db:
            return db.execute(query, {"player": self.player, **asdict(which), **more}).fetchall()


def _summary(row: sqlite3.Row) -> Summary:
    check_name("mode", row["mode"], MODES)
    check_name("level", row["level"], LEVELS)
    datetime.fromisoformat(row["started"])
    names = ("key", "mode", "level", "day", "started", "outcome", "length")
    fields = {name: row[name] for name in names}
    fields |= {name: bool(row[name]) for name in ("found", "hinted", "replay")}
    daily = row["day"] and f"{'word' if row['word_list'] else 'code'} {row['day']}"
    title = titled(row["mode"], row["level"], row["board_name"], daily, ALLOWED[row["allowed"]])
    return Summary(title=title, board=row["board_name"], **fields)
