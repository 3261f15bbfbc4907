"""The tables of the store, and the steps that bring an older database up to date."""

VERSION = 3

_TABLES = (
    # `player` is null for a room. `outcome` to `found` sum a game up for its player's history,
    # and `touched` orders that history, since a clock can stand still or go back.
    # `allowed` is 0 for any guess, 1 for strict play and 2 for hard mode.
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL, round INTEGER NOT NULL, player TEXT,
        short_code TEXT, started TEXT NOT NULL, active REAL NOT NULL, revision INTEGER NOT NULL,
        mode TEXT NOT NULL, level TEXT NOT NULL, board TEXT NOT NULL, board_name TEXT NOT NULL,
        deck TEXT NOT NULL, word_list TEXT REFERENCES word_lists, guess_limit INTEGER NOT NULL,
        seed INTEGER NOT NULL, day TEXT, allowed INTEGER NOT NULL, hints INTEGER NOT NULL,
        together INTEGER NOT NULL, maker INTEGER NOT NULL, replay INTEGER NOT NULL,
        over INTEGER NOT NULL, touched INTEGER NOT NULL, outcome TEXT, hinted INTEGER NOT NULL,
        length INTEGER NOT NULL, found INTEGER NOT NULL, UNIQUE (key, round)
    )""",
    """CREATE TABLE seats (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        player TEXT, name TEXT NOT NULL, points INTEGER NOT NULL, hinted INTEGER NOT NULL,
        PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE moves (
        game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, number INTEGER NOT NULL,
        seat INTEGER NOT NULL, kind TEXT NOT NULL, colors TEXT NOT NULL, sampled INTEGER NOT NULL,
        at REAL NOT NULL, PRIMARY KEY (game, number)
    ) WITHOUT ROWID""",
    """CREATE TABLE word_lists (
        id TEXT PRIMARY KEY, added REAL NOT NULL, length INTEGER NOT NULL,
        secrets TEXT NOT NULL, guesses TEXT NOT NULL
    )""",
    "CREATE INDEX history ON games (player, touched) WHERE player IS NOT NULL",
    "CREATE INDEX unfinished ON games (player, touched) WHERE NOT over",
    "CREATE INDEX deals ON games (player, seed) WHERE player IS NOT NULL",
    "CREATE INDEX short_codes ON games (short_code) WHERE short_code IS NOT NULL",
    "CREATE INDEX lists_in_use ON games (word_list) WHERE word_list IS NOT NULL",
    "CREATE INDEX seats_by_player ON seats (player) WHERE name != ''",
)

# What version 3 added.
_COLUMNS = tuple(
    f"ALTER TABLE {column}"
    for column in (
        "games ADD locked INTEGER NOT NULL DEFAULT 0",
        "seats ADD joined REAL NOT NULL DEFAULT 0",
        *(f"seats ADD {flag} INTEGER NOT NULL DEFAULT 0" for flag in ("gone", "out", "readmitted")),
        *("seats ADD token TEXT", "seats ADD asker TEXT", "seats ADD asking INTEGER"),
    )
)

# Version 1 had one player against the AI, on a board of pegs and colours.
_FROM_VERSION_1 = (
    "ALTER TABLE games RENAME TO old_games",
    "ALTER TABLE moves RENAME TO old_moves",
    *_TABLES,
    """INSERT INTO games SELECT
        rowid, key, 1, player, NULL, started, coalesce(strftime('%s', started), 0) + touched * 1e-6,
        0, mode, level,
        printf('{"pegs": %d, "colors": %d, "repeats": %s, "symbols": %s}',
            pegs, colors, CASE WHEN repeats THEN 'true' ELSE 'false' END, symbols),
        pegs || 'x' || colors || CASE WHEN repeats THEN '' ELSE ' without repeats' END
            || CASE WHEN instr(symbols, '"_"') THEN ' with blanks' ELSE '' END,
        pegs || 'x' || colors || CASE WHEN repeats THEN '' ELSE 'n' END,
        NULL, guess_limit, seed, day, 0, 1, 0, 0, replay,
        outcome IS NOT NULL, touched, outcome, hinted, length, found
    FROM old_games""",
    "INSERT INTO seats SELECT rowid, 0, player, '', 0, hinted FROM old_games",
    """INSERT INTO seats SELECT rowid, 1, NULL, upper(substr(level, 1, 1)) || substr(level, 2), 0, 0
    FROM old_games""",
    """INSERT INTO moves SELECT
        old_games.rowid, number, kind = 'ai-guess', replace(kind, 'ai-', ''),
        old_moves.colors, sampled, 0
    FROM old_moves JOIN old_games ON key = game""",
    "DROP TABLE old_moves",
    "DROP TABLE old_games",
)

# Version 2 had no hard mode.
_FROM_VERSION_2 = ("ALTER TABLE games RENAME COLUMN strict TO allowed",)

# The statements that lead to this version from each older one. A new file has version 0.
UPGRADES = {
    version: (*steps, *_COLUMNS)
    for version, steps in enumerate([_TABLES, _FROM_VERSION_1, _FROM_VERSION_2])
}
