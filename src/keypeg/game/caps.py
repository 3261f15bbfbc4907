"""How much a server keeps, and for how long. The local player's games are outside these caps."""

MAX_RACERS = 100
# A seat that was left keeps its place in the earlier rounds, so a room has more of them.
MAX_SEATS = 300
MAX_NAME = 24
OPEN_ROOMS = 10_000
OPEN_ROOMS_EACH = 30
GAMES_EACH = 5_000
GAMES = 500_000
WORD_LISTS = 200
LIST_WORDS = 15_000

_MINUTE, _DAY = 60, 24 * 60 * 60
# How long nobody must have moved before those who wait may end a game, or start a hostless race.
PATIENCE = 5 * _MINUTE
LOBBY_PATIENCE = 15 * _MINUTE
ROOM_LIFE = 7 * _DAY
CHALLENGE_LIFE = 30 * _DAY
UNUSED_LIST_LIFE = _DAY
