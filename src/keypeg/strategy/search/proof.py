"""The jobs that a proof still needs, the most urgent first."""

from collections.abc import Iterator
from itertools import groupby, islice

from keypeg.engine.search.searcher import IMPOSSIBLE
from keypeg.strategy.search.jobs import ANY_GUESS, Busy, Choice, Job
from keypeg.strategy.search.state import Branch, Group, State

BRIEF = 0.3  # seconds of work after which a guess counts as slow
_PROBE = 4  # the width of the search that estimates the groups of a slow guess
_STEEPNESS = 3  # a group's share of the slack goes by this power of its size
_JOB_CODES = 6000  # a job takes several guesses when the group is smaller than this


def open_jobs(state: State, busy: Busy) -> Iterator[Job]:
    for group, target in open_groups(state):
        yield from _jobs(group, target, busy)


def _jobs(group: Group, target: int, busy: Busy) -> Iterator[Job]:
    """The jobs, not yet handed out, that will raise the group's bound to `target`."""
    if not group.branching:
        yield from _batches(group, group.open_guesses(target), target, busy)
        return
    # Most guesses are ruled out in a moment. The others are estimated, and taken best first.
    probed = group.results.get(_PROBE, {})
    target = min(target, min(probed.values(), default=IMPOSSIBLE) + 1)
    guesses = group.open_guesses(target)
    fresh = [guess for guess in guesses if guess not in probed]
    for guess in fresh:
        if guess in group.slow and (group.route, guess) not in busy:
            yield group.job([guess], _PROBE, 0)
    yield from _batches(group, [g for g in fresh if g not in group.slow], target, busy, BRIEF)
    for guess in sorted((guess for guess in guesses if guess in probed), key=probed.__getitem__):
        yield from _branch_jobs(group.branch(guess), min(target, group.budget(guess, 0)), busy)


def _branch_jobs(branch: Branch, rival: int, busy: Busy) -> Iterator[Job]:
    branch.rival = rival
    unknown = [own for own in branch.groups if own.needs_search and _PROBE not in own.results]
    for group in reversed(unknown):
        if (group.route, ANY_GUESS) not in busy:
            yield group.job([ANY_GUESS], _PROBE, IMPOSSIBLE)
    if not unknown:
        for group, target in _open_targets(branch, rival):
            yield from _jobs(group, target, busy)


def open_groups(state: State) -> Iterator[tuple[Group, int]]:
    """The groups whose bounds have yet to reach their targets, the leading opening's first."""
    best = state.best
    for opening in sorted(state.openings, key=lambda opening: opening.total):
        # An opening that would win a tie has to be shown to cost more, not merely as much.
        wins_ties = state.openings.index(opening) <= state.openings.index(best)
        rival = min(best.total + wins_ties, IMPOSSIBLE)
        yield from _open_targets(opening, rival)


def _open_targets(branch: Branch, rival: int) -> Iterator[tuple[Group, int]]:
    if branch.lower < rival:
        for group, target in _targets(branch, rival):
            if not group.settled and group.lower < target:
                yield group, target


def _targets(branch: Branch, rival: int) -> Iterator[tuple[Group, int]]:
    """A bound for each group, such that together they show that `branch` costs at least `rival`.

    A bound a little under a group's true total is far cheaper to prove than the total. If the
    branch's best tree costs 300 more than `rival`, its groups' targets may fall short of their
    trees by 300 in all, and the large groups, which are the slowest to prove, get most of that.
    """
    if branch.total == IMPOSSIBLE:
        # With a limit on the depth, the largest group is the likeliest to have no tree at all.
        for group in reversed(branch.groups):
            room = rival - branch.lower + group.lower if rival < IMPOSSIBLE else rival
            if group.total == IMPOSSIBLE:
                yield group, room
        return
    spare = branch.total - rival
    weight = sum(len(group.ranks) ** _STEEPNESS for group in branch.groups)
    for group in branch.groups:
        if spare < 0:
            yield group, group.total + 1
            continue
        share = spare * len(group.ranks) ** _STEEPNESS // weight
        yield group, group.total - share
        spare -= min(share, group.total - group.lower)
        weight -= len(group.ranks) ** _STEEPNESS


def _batches(
    group: Group, guesses: list[Choice], target: int, busy: Busy, seconds: float | None = None
) -> Iterator[Job]:
    """Jobs for those of the guesses that no worker has. Those of one job share their budget."""
    free = (guess for guess in guesses if (group.route, guess) not in busy)
    for budget, alike in groupby(free, lambda guess: min(group.budget(guess, 0), target)):
        while taken := list(islice(alike, _JOB_CODES // len(group.ranks) + 1)):
            yield group.job(taken, 0, budget, seconds)
