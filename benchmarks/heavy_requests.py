"""The heaviest requests that the server takes, for `players.py` to send beside its players."""

import math
import random
import string
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from keypeg import Board
from keypeg.game.caps import LIST_WORDS
from keypeg.notation.colors import COLOR_NAMES
from keypeg.notation.known import MAX_CLUES
from keypeg.web.workers.thinking import PUBLIC_BUDGET

SUPER, LARGEST = Board(5, 8), Board(10, 12)
SMALL_HINT = "small: a hint, 4x6"
_BEST = {"kind": "guess"}
# The longest list that a public server searches, and the longest that it takes.
_WORDS = (math.isqrt(PUBLIC_BUDGET.table_limit), LIST_WORDS)
_STRATEGIES = ("knuth", "entropy", "expected-size", "most-parts")


class Heavy(NamedTuple):
    """`then` makes the request that follows this one's reply."""

    name: str
    path: str
    body: object = None
    then: Callable[[Any], "Heavy"] | None = None


def heavy_requests(rng: random.Random) -> list[Heavy]:
    """One of each kind. All but the tree are about positions that no cache has seen."""
    board, strategy = rng.choice(["5x8", "word"]), rng.choice([*_STRATEGIES, "first", "best"])
    notes = "".join(f"{row.replace('-', ' ')}\n" for row in _rows(SUPER, MAX_CLUES, rng))
    chatter = notes.replace("\n", "\n" + ("# " + "and so on " * 29 + "\n") * 3)
    puzzles = f"board=5x8&difficulty=hard&count=20&seed={rng.randrange(10**6)}"
    return [
        Heavy("review of 1,000 rows, 5x8", _position(SUPER, MAX_CLUES, rng) + "/review"),
        Heavy("review of 1,000 rows, 10x12", _position(LARGEST, MAX_CLUES, rng) + "/review"),
        Heavy("a mistake in 1,000 rows, 5x8", _position(SUPER, MAX_CLUES, rng, slip=True)),
        Heavy("a mistake in 12 rows, 10x12", _position(LARGEST, 12, rng, slip=True)),
        Heavy("best guess, 10x12", _position(LARGEST, 6, rng) + "/hint", _BEST),
        Heavy("deduction, 10x12", _position(LARGEST, 8, rng) + "/hint", {"kind": "deduction"}),
        Heavy("a megabyte of notes", _assistant(SUPER), {"text": chatter}),
        Heavy("a tree, 5x8 or words", f"/api/lab/tree?board={board}&strategy={strategy}"),
        Heavy("20 hard puzzles, 5x8", f"/api/puzzles/worksheet?{puzzles}"),
        *(_word_game(count, rng) for count in _WORDS),
    ]


def small_requests(rng: random.Random) -> list[Heavy]:
    """What an ordinary visitor asks meanwhile."""
    strategy = rng.choice(_STRATEGIES)
    return [
        Heavy("small: a tree, 4x6", f"/api/lab/tree?board=4x6&strategy={strategy}"),
        Heavy(SMALL_HINT, _position(Board(), 2, rng) + "/hint", _BEST),
    ]


def warming_requests(rng: random.Random) -> list[Heavy]:
    """These compile the engine, as the first visitors to a new installation do."""
    positions = [_position(board, 3, rng) for board in (Board(), SUPER, LARGEST)]
    return [
        *(Heavy("warming", f"{position}/hint", _BEST) for position in positions),
        *(Heavy("warming", f"{position}/review") for position in positions),
        *(Heavy("warming", f"/api/lab/tree?board={board}") for board in ("3x4", "5x8", "word")),
        _word_game(500, rng),
    ]


def _word_game(count: int, rng: random.Random) -> Heavy:
    """A new list of random words, and the best opening for it."""
    letters = "".join(rng.choices(string.ascii_lowercase, k=5 * count))
    words = "\n".join(letters[start : start + 5] for start in range(0, len(letters), 5))

    def hint(game: Any) -> Heavy:
        return Heavy(f"best guess, {count:,} words", f"/api/games/{game['key']}/hint", _BEST)

    def start(saved: Any) -> Heavy:
        terms = {"words": saved["words"], "rule": "per-peg"}
        return Heavy(f"a new game, {count:,} words", "/api/games", terms, hint)

    return Heavy(f"a list of {count:,} words", "/api/word-lists", {"words": words}, start)


def _assistant(board: Board) -> str:
    return f"/api/assistant/{board}/{','.join(COLOR_NAMES[: board.colors])}"


def _position(board: Board, count: int, rng: random.Random, slip: bool = False) -> str:
    rows = [*_rows(board, count, rng)]
    if slip:
        rows[count // 2] = f"{rows[count // 2].split('-')[0]}-{board.pegs - 1}-0"
    return f"{_assistant(board)}/{','.join(rows)}"


def _rows(board: Board, count: int, rng: random.Random) -> Iterator[str]:
    secret = random_code(board, rng)
    for _ in range(count):
        while (guess := random_code(board, rng)) == secret:
            pass
        answer = board.score(guess, secret)
        yield f"{guess}-{answer.exact}-{answer.near}"


def random_code(board: Board, rng: random.Random) -> str:
    return "".join(rng.choices(board.symbols, k=board.pegs))
