"""Uniform draws from all of a board's codes, which need not be listed for it."""

import numpy as np

from keypeg.engine import arrays
from keypeg.engine.arrays import Rows
from keypeg.rules import Rules


def random_secrets(rules: Rules, size: int, rng: np.random.Generator) -> Rows:
    if rules.words:
        return rng.choice(arrays.secret_rows(rules), size)
    return _random_rows(rules, not rules.distinct_secrets, size, rng)


def random_guesses(rules: Rules, size: int, rng: np.random.Generator) -> Rows:
    if rules.words:
        return rng.choice(arrays.guess_rows(rules), size)
    return _random_rows(rules, rules.repeats, size, rng)


def _random_rows(rules: Rules, repeats: bool, size: int, rng: np.random.Generator) -> Rows:
    if repeats:
        rows = rng.integers(rules.colors, size=(size, rules.pegs), dtype=np.uint8)
    else:
        palettes = np.tile(np.arange(rules.colors, dtype=np.uint8), (size, 1))
        rows = rng.permuted(palettes, axis=1)[:, : rules.pegs].copy()
    if (barred := rules.barred_first) is not None and (again := rows[:, 0] == barred).any():
        rows[again] = _random_rows(rules, repeats, int(again.sum()), rng)
    return rows
