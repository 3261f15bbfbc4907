"""What the store refuses and what it lets go, by the caps in `caps`."""

import sqlite3
import time

from keypeg.game import caps
from keypeg.game.errors import FullError
from keypeg.game.table.seats import LOCAL_PLAYER

# In a room, each browser on the machine itself is "local" followed by a name of its own.
_LOCAL = f"GLOB '{LOCAL_PLAYER}*'"
_HAS_LOCAL_SEAT = f"EXISTS (SELECT 1 FROM seats WHERE game = games.id AND player {_LOCAL})"
_LIFE = f"CASE mode WHEN 'challenge' THEN {caps.CHALLENGE_LIFE} ELSE {caps.ROOM_LIFE} END"
_OPEN_ROOM = f"games.player IS NULL AND NOT over AND active > :now - {_LIFE}"
_UNUSED_LIST = "NOT EXISTS (SELECT 1 FROM games WHERE word_list = word_lists.id)"
_BATCH = 200


def is_local(player: str) -> bool:
    return player.startswith(LOCAL_PLAYER)


def admit_room(db: sqlite3.Connection, player: str) -> None:
    if is_local(player):
        return
    query = f"""
        SELECT count(*), total(seats.player = :player)
        FROM games JOIN seats ON game = id AND number = 0 WHERE {_OPEN_ROOM}"""
    rooms, own = db.execute(query, {"player": player, "now": time.time()}).fetchone()
    if own >= caps.OPEN_ROOMS_EACH:
        raise FullError(f"you have {caps.OPEN_ROOMS_EACH} rooms open: end one of them first")
    if rooms >= caps.OPEN_ROOMS:
        raise FullError("this server has no room free: try again later")


def admit_list(db: sqlite3.Connection, player: str) -> None:
    """At the cap an unused list makes way, or else one that only visitors' idle games use."""
    (lists,) = db.execute("SELECT count(*) FROM word_lists").fetchone()
    if lists < caps.WORD_LISTS or is_local(player):
        return
    needed = f"word_list = word_lists.id AND (active > :now - {_LIFE} OR {_HAS_LOCAL_SEAT})"
    spare = db.execute(
        f"""SELECT id FROM word_lists WHERE NOT EXISTS (SELECT 1 FROM games WHERE {needed})
        ORDER BY {_UNUSED_LIST} DESC, added LIMIT 1""",
        {"now": time.time()},
    ).fetchone()
    if spare is None:
        raise FullError("this server holds as many word lists as it may: try again later")
    db.execute("DELETE FROM games WHERE word_list = ?", [spare["id"]])
    db.execute("DELETE FROM word_lists WHERE id = ?", [spare["id"]])


def trim_history(db: sqlite3.Connection, player: str) -> None:
    """A visitor's oldest games make way for new ones."""
    if not is_local(player):
        old = "SELECT id FROM games WHERE player = ? ORDER BY touched DESC LIMIT -1 OFFSET ?"
        db.execute(f"DELETE FROM games WHERE id IN ({old})", (player, caps.GAMES_EACH))


def expired_games(db: sqlite3.Connection) -> list[list[int]]:
    """Abandoned rooms, and visitors' oldest games beyond the cap, in batches small enough to
    delete between two moves. A local player loses only an unfinished game with a friend."""
    abandoned = f"""
        SELECT id FROM games WHERE player IS NULL
        AND (SELECT max(active) FROM games AS rounds WHERE rounds.key = games.key) < :now - {_LIFE}
        AND NOT ({_HAS_LOCAL_SEAT} AND (over OR mode IN ('race', 'challenge')))"""
    surplus = f"""
        SELECT id FROM games WHERE NOT {_HAS_LOCAL_SEAT}
        ORDER BY active DESC LIMIT -1 OFFSET {caps.GAMES}"""
    now = {"now": time.time()}
    ids = [row[0] for query in (abandoned, surplus) for row in db.execute(query, now)]
    return [ids[start : start + _BATCH] for start in range(0, len(ids), _BATCH)]


def drop_unused_lists(db: sqlite3.Connection) -> None:
    stale = time.time() - caps.UNUSED_LIST_LIFE
    db.execute(f"DELETE FROM word_lists WHERE added < ? AND {_UNUSED_LIST}", [stale])
