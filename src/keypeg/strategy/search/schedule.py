"""Which jobs come next: narrow searches of growing width, and then the proof."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from keypeg.engine.answers import is_counted
from keypeg.engine.costs import WIDTH_LIMIT
from keypeg.engine.search.searcher import IMPOSSIBLE
from keypeg.strategy.search.jobs import Choice, Job
from keypeg.strategy.search.proof import open_jobs
from keypeg.strategy.search.state import Branch, Group, State

_BEHIND = 0.01  # the share by which an opening may trail, and still get a second narrow search
_LARGE = 20_000  # on more codes than this, a proof is worth a wider search to start from


class Round(NamedTuple):
    """It is over when it has no jobs to hand out and no worker is busy."""

    jobs: Callable[[], Iterator[Job]]  # those that are needed now, though a worker may have them
    proves: bool = False


def rounds(state: State) -> Iterator[Round]:
    """The first round gives a valid tree of the first opening, and each later one may improve it.

    Guesses race: many are tried in a narrow search, and only the best go on to a wider one. Each
    stage has one more width, four times the last, and lets three times as many guesses in.
    """
    problem = state.problem
    yield _narrow(state.openings[:1], [1], 1)
    widths = _widths(_proof_start(state) if problem.proof else problem.width or WIDTH_LIMIT)
    for stage in range(len(widths)):
        # Results of later stages, which a checkpoint may hold, must not change who takes part.
        ranked = sorted(state.openings, key=partial(_total_at, widths[:stage]))
        openings = ranked[: max(6 - 2 * stage, 1 + (stage < 4))]
        if problem.proof:
            # The further an opening is behind, the less it matters how good its tree is.
            last = ranked[: problem.top or 1][-1]
            most = _total_at(widths[:stage], last) * (1 + _BEHIND / max(stage, 1) ** 2)
            openings = [own for own in ranked if _total_at(widths[:stage], own) <= most]
        for step in range(stage + 1):
            yield _narrow(openings, widths[: step + 1], 3 ** (stage - step + 1))
    if problem.proof:
        yield Round(partial(open_jobs, state), proves=True)


def _proof_start(state: State) -> int:
    """The width of the search that a proof starts from, whose totals set its targets."""
    if len(state.openings) == 1 and not is_counted(state.problem.rules):
        return 1
    return 16 if state.problem.rules.size > _LARGE else 4


def _widths(widest: int) -> list[int]:
    return [*(4**power for power in range(7) if 4**power < widest), widest]


def _total_at(widths: list[int], opening: Branch) -> int:
    """An opening's total at the end of the stage that has these widths."""
    if not widths:
        return 0
    total = 0
    for group in opening.groups:
        finalists = _entrants(group, widths, 3) if group.needs_search else []
        results = group.results.get(widths[-1], {})
        total += min((results.get(guess, IMPOSSIBLE) for guess in finalists), default=group.total)
    return total


def _entrants(group: Group, widths: list[int], count: int) -> list[Choice]:
    """The `count` guesses that go into a search of the last of `widths`."""
    if len(widths) == 1:
        return group.guesses[:count]
    results = group.results.get(widths[-2], {})
    earlier = _entrants(group, widths[:-1], 3 * count)
    return sorted(earlier, key=lambda guess: results.get(guess, IMPOSSIBLE))[:count]


def _narrow(openings: list[Branch], widths: list[int], count: int) -> Round:
    def jobs() -> Iterator[Job]:
        width = widths[-1]
        for opening in openings:
            # The largest first, so that no worker is left with a long job at the end.
            for group in reversed(opening.groups):
                if group.needs_search:
                    done = group.results.get(width, {})
                    for guess in _entrants(group, widths, count + group.wanted - 1):
                        if guess not in done:
                            yield group.job(guess, width, group.budget(guess, width))

    return Round(jobs)
