"""Mastermind: rules, solvers, strategy trees and a coach.

The names in `__all__` are the public library. Every other module may change between releases.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from keypeg.rules import (
    Board,
    Clue,
    Code,
    Feedback,
    IllegalError,
    ImpossibleError,
    KeypegError,
    MalformedError,
    NoSuchCodeError,
    OutOfTimeError,
    Terms,
    TooLargeError,
)
from keypeg.rules.editions import edition, undealt
from keypeg.version import __version__ as __version__

if TYPE_CHECKING:
    from keypeg.coach.deductions import deduce
    from keypeg.coach.hints import suggest
    from keypeg.coach.nudges import nudge
    from keypeg.coach.rating import review_game
    from keypeg.coach.repairs import diagnose
    from keypeg.engine.answers import answer_table, score_arrays
    from keypeg.engine.arrays import all_codes
    from keypeg.game.library import Game
    from keypeg.notation.transcript import read_transcript
    from keypeg.puzzles.making import make_puzzles
    from keypeg.strategy.lab.build import build_tree
    from keypeg.strategy.lab.comparison import compare
    from keypeg.strategy.lab.simulation import simulate
    from keypeg.strategy.own.strategy import OwnStrategy
    from keypeg.strategy.solver import Solver
    from keypeg.strategy.trees.tree import Tree

__all__ = [
    "Board",
    "Clue",
    "Code",
    "Feedback",
    "Game",
    "IllegalError",
    "ImpossibleError",
    "KeypegError",
    "MalformedError",
    "NoSuchCodeError",
    "OutOfTimeError",
    "OwnStrategy",
    "Solver",
    "Terms",
    "TooLargeError",
    "Tree",
    "all_codes",
    "answer_table",
    "build_tree",
    "compare",
    "deduce",
    "diagnose",
    "edition",
    "make_puzzles",
    "nudge",
    "read_transcript",
    "review_game",
    "score_arrays",
    "simulate",
    "suggest",
    "undealt",
]

# Imported on first use, so that `import keypeg` and the quick commands do not wait for NumPy.
_HOMES = {
    "Game": "game.library",
    "OwnStrategy": "strategy.own.strategy",
    "Solver": "strategy.solver",
    "Tree": "strategy.trees.tree",
    "all_codes": "engine.arrays",
    "answer_table": "engine.answers",
    "build_tree": "strategy.lab.build",
    "compare": "strategy.lab.comparison",
    "deduce": "coach.deductions",
    "diagnose": "coach.repairs",
    "make_puzzles": "puzzles.making",
    "nudge": "coach.nudges",
    "read_transcript": "notation.transcript",
    "review_game": "coach.rating",
    "score_arrays": "engine.answers",
    "simulate": "strategy.lab.simulation",
    "suggest": "coach.hints",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'keypeg' has no attribute {name!r}")
    return getattr(import_module(f"keypeg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
