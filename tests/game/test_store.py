import shutil
import sqlite3
from contextlib import closing
from operator import attrgetter
from pathlib import Path

import platformdirs
import pytest
from games import Player, dealing

from keypeg import Board, edition
from keypeg.game.errors import StoreError
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import Selection
from keypeg.game.storage.store import FILE_NAME, Store
from keypeg.game.table.seats import AI, YOU

SAVED = Path(__file__).parents[1] / "saved"


@pytest.fixture
def database(tmp_path):
    return Path(shutil.copy(SAVED / "games-v3.sqlite3", tmp_path / FILE_NAME))


def run_sql(database, statement):
    with closing(sqlite3.connect(database)) as db, db:
        db.execute(statement)


def read_all(folder):
    with closing(Store(folder)) as store:
        referee = Player(store)
        return [referee.table(summary.key) for summary in referee.history.page(Selection())]


@pytest.fixture
def first_version(tmp_path):
    return Path(shutil.copy(SAVED / "games-v1.sqlite3", tmp_path / FILE_NAME))


def test_a_database_of_the_first_version_opens_whole_and_plays_on(first_version):
    with closing(sqlite3.connect(first_version)) as db:
        columns = "key, mode, level, day, started, outcome, length, found, hinted, replay"
        before = db.execute(f"SELECT {columns} FROM games ORDER BY touched DESC").fetchall()
    duel, hiding, daily, won = read_all(first_version.parent)
    you = won.seats[YOU]
    assert [str(clue.guess) for clue in you.clues] == ["1122", "1344", "3526", "1462", "3632"]
    assert (won.outcome(YOU), you.hinted, str(won.setup.secret)) == ("win", True, "3632")
    assert (daily.setup.day, daily.seats[YOU].resigned) == ("2030-01-01", True)
    assert (hiding.outcome(YOU), str(hiding.seats[YOU].code)) == ("loss", "RRGG")
    assert (duel.due(YOU), str(duel.board), str(duel.seats[YOU].code)) == ("score", "5x8", "17385")
    assert duel.seats[AI].name.lower() == duel.setup.level
    with closing(Store(first_version.parent)) as store:
        referee = Player(store)
        summaries = referee.history.page(Selection())
        assert [attrgetter(*columns.split(", "))(game) for game in summaries] == before
        assert [game.board for game in summaries] == ["5x8", "4x6", "4x6", "4x6"]
        assert referee.last_unfinished() == duel
        assert referee.score(duel, 3).due(YOU) == "guess"
        assert referee.open(won.setup).replay
        assert referee.open(daily.setup) == daily


def test_an_upgrade_that_fails_changes_nothing(first_version):
    run_sql(first_version, "ALTER TABLE moves DROP COLUMN sampled")
    before = first_version.read_bytes()
    with pytest.raises(StoreError, match="left untouched"):
        Store(first_version.parent)
    assert first_version.read_bytes() == before


def test_a_database_of_the_second_version_opens_and_plays_on(database):
    shutil.copy(SAVED / "games-v2.sqlite3", database)
    words, duel = read_all(database.parent)
    assert (str(words.board), words.setup.terms.consistent_only) == (
        "3 words of four letters, per-peg",
        True,
    )
    assert (str(words.seats[YOU].clues[0].guess), duel.due(YOU)) == ("état", "score")
    with closing(Store(database.parent)) as store:
        ann = Player(store, "ann")
        race, match = store.rooms_of("ann")
        assert (match.round, [seat.points for seat in match.seats]) == (2, [2, 0])
        assert store.key_of(race.short_code) == race.key
        assert ann.move(race.key, 0, "end").over
        assert Player(store).guess(words, 1, words.setup.secret).outcome(YOU) == "win"


def test_a_database_of_the_third_version_opens_and_plays_on(tmp_path):
    shutil.copy(SAVED / "games-v3.sqlite3", tmp_path / FILE_NAME)
    hard, words, duel = read_all(tmp_path)
    assert [game.setup.terms.allowed for game in (hard, words, duel)] == [
        "hard",
        "consistent",
        "any",
    ]
    with closing(Store(tmp_path)) as store:
        assert Player(store).guess(hard, 1, hard.setup.secret).outcome(YOU) == "win"


def test_a_word_list_is_kept_once_for_all_its_games(referee):
    for board in (edition("word"), edition("word").with_rule("total-only")) * 10:
        game = referee.open(Setup.new(board=board))
    referee.store.close()
    assert referee.store.path.stat().st_size < 200_000
    with closing(Store(referee.store.path.parent)) as store:
        assert Player(store).table(game.key) == game


def test_memory_holds_the_games_of_only_a_few_word_lists(referee):
    boards = [Board.from_words([f"word{letter}"]) for letter in "abcdefghijklmnopq"]
    games = [referee.table(referee.open(Setup.new(board=board)).key) for board in boards]
    assert [referee.store._games.get(f"{game.key} 1") for game in games] == [None, *games[1:]]
    assert referee.guess(games[0], 0, "worda").over


def test_games_go_to_the_users_data_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, **_: tmp_path / "data" / name)
    Store().close()
    assert (tmp_path / "data" / "keypeg" / FILE_NAME).exists()


def test_two_stores_on_one_file_see_each_others_moves(referee, tmp_path):
    game = referee.open(dealing("3632"))
    with closing(Store(tmp_path)) as second:
        Player(second).guess(game, 0, "1122")
    assert referee.guess(referee.table(game.key), 1, "3632").outcome(YOU) == "win"


def scribble(database):
    content = bytearray(database.read_bytes())
    content[4096:8192] = b"\xff" * 4096
    database.write_bytes(content)


DAMAGE = {
    "text": (lambda file: file.write_text("my shopping list"), "not a database"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:6000]), "is damaged"),
    "scribbled on": (scribble, "is damaged"),
    "newer": ("PRAGMA user_version = 4", "newer Keypeg .*upgrade"),
    "another program's": ("PRAGMA application_id = 7", "not a Keypeg database"),
    "a table gone": ("DROP TABLE moves", "is damaged"),
    "bad pegs": ("UPDATE moves SET colors = '[9,9,9,9]'", "damaged game"),
    "bad JSON": ("UPDATE moves SET colors = '['", "damaged game"),
    "a move gone": ("DELETE FROM moves WHERE kind = 'hide'", "damaged game"),
    "a seat gone": ("DELETE FROM seats WHERE number = 0", "damaged game"),
    "a word list gone": ("DELETE FROM word_lists", "damaged game"),
    "bad level": ("UPDATE games SET level = 'wizard'", "damaged game"),
    "bad date": ("UPDATE games SET started = 'once'", "damaged game"),
}


@pytest.mark.parametrize(("damage", "says"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_or_newer_database_is_reported_and_left_untouched(database, damage, says):
    damage(database) if callable(damage) else run_sql(database, damage)
    before = database.read_bytes()
    with pytest.raises(StoreError, match=says) as caught:
        read_all(database.parent)
    assert f"{database} " in str(caught.value)
    assert "left untouched" in str(caught.value)
    assert database.read_bytes() == before
    assert list(database.parent.iterdir()) == [database]


def test_a_database_converted_while_it_is_open_is_left_alone(referee):
    run_sql(referee.store.path, "PRAGMA user_version = 4")
    with pytest.raises(StoreError, match="newer Keypeg"):
        referee.open(dealing("3632"))


def test_an_empty_file_is_a_new_database(tmp_path):
    (tmp_path / FILE_NAME).touch()
    assert read_all(tmp_path) == []


def test_a_file_in_place_of_the_folder(database):
    with pytest.raises(StoreError, match="not a folder"):
        Store(database)


def modes(folder):
    return {path.stat().st_mode & 0o777 for path in folder.glob(f"{FILE_NAME}*")}


def test_the_database_and_its_folder_are_private_whether_new_or_old(tmp_path):
    folder = tmp_path / "new"
    with closing(Store(folder)) as store:
        Player(store).open(dealing("3632"))
        assert (len([*folder.iterdir()]), modes(folder)) == (3, {0o600})
        assert folder.stat().st_mode & 0o777 == 0o700
        for path in [folder, *folder.iterdir()]:
            path.chmod(0o755 if path.is_dir() else 0o644)
        Store(folder).close()
        assert (modes(folder), folder.stat().st_mode & 0o777) == ({0o600}, 0o700)


@pytest.mark.parametrize(("mode", "others"), [(0o1777, []), (0o755, ["index.html"])])
def test_a_folder_with_other_uses_stays_open(tmp_path, mode, others):
    tmp_path.chmod(mode)
    for name in others:
        (tmp_path / name).touch()
    Store(tmp_path).close()
    assert (modes(tmp_path), tmp_path.stat().st_mode & 0o7777) == ({0o600}, mode)


def test_an_old_sqlite_is_named_and_the_file_is_not_blamed(first_version, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 24, 0))
    with pytest.raises(StoreError, match=r"need SQLite 3\.25"):
        Store(first_version.parent)
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    with closing(Store(first_version.parent)) as store:
        refused = pytest.raises(StoreError, match=r"SQLite 3.* refused .*no such function")
        with refused, store.database.reading() as db:
            db.execute("SELECT of_a_later_release()")
