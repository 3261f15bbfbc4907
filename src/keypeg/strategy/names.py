"""The names of the strategies. The command line reads them without loading the engine."""

from functools import partial

from keypeg.rules import errors

# Rules that score how each guess splits the candidates.
SCORED = ("knuth", "expected-size", "entropy", "most-parts")
ONE_STEP = ("first", "random", *SCORED)
SOLVER_STRATEGIES = ("best", *ONE_STEP)
TREE_STRATEGIES = (*SOLVER_STRATEGIES, "optimal", "search")

check_name = partial(errors.check_name, "strategy")


def printable(name: str) -> str:
    """A file's name as a strategy's: control characters are escaped."""
    return name if name.isprintable() else ascii(name)


def is_python_file(name: str) -> bool:
    return name.lower().endswith(".py")
