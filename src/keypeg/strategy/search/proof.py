"""The jobs that a proof still needs, the most urgent first."""

import math
from collections.abc import Iterator

from keypeg.engine.search.searcher import IMPOSSIBLE
from keypeg.strategy.search.jobs import ANY_GUESS, Job
from keypeg.strategy.search.state import Branch, Group, State

BRIEF = 0.3  # seconds of work after which a guess counts as slow
_PROBE = 4  # the width of the search that estimates the groups of a slow guess
_TILT = 0.03  # the extra slack for each code of a group that is e times as large; fitted by trial


def open_jobs(state: State) -> Iterator[Job]:
    for group, target in open_groups(state):
        yield from _jobs(group, target)


def _jobs(group: Group, target: int) -> Iterator[Job]:
    """The jobs that will raise the group's bound to `target`."""
    if not group.branching:
        for guess in group.open_guesses(target):
            yield group.job(guess, 0, min(target, group.budget(guess, 0)))
        return
    # Most guesses are ruled out in a moment. The others are estimated, and taken best first.
    probed = group.results.get(_PROBE, {})
    target = min(target, min(probed.values(), default=IMPOSSIBLE) + 1)
    guesses = list(group.open_guesses(target))
    fresh = [guess for guess in guesses if guess not in probed]
    yield from (group.job(guess, _PROBE, 0) for guess in fresh if guess in group.slow)
    for guess in fresh:
        if guess not in group.slow:
            yield group.job(guess, 0, min(target, group.budget(guess, 0)), BRIEF)
    for guess in sorted((guess for guess in guesses if guess in probed), key=probed.__getitem__):
        yield from _branch_jobs(group.branch(guess), min(target, group.budget(guess, 0)))


def _branch_jobs(branch: Branch, rival: int) -> Iterator[Job]:
    branch.rival = rival
    unknown = [own for own in branch.groups if own.needs_search and _PROBE not in own.results]
    yield from (group.job(ANY_GUESS, _PROBE, IMPOSSIBLE) for group in reversed(unknown))
    if not unknown:
        for group, target in _open_targets(branch, rival):
            yield from _jobs(group, target)


def open_groups(state: State) -> Iterator[tuple[Group, int]]:
    """The groups whose bounds have yet to reach their targets, the leading opening's first."""
    ranked, wanted = state.ranked(), state.problem.top or 1
    for opening in ranked:
        rival = IMPOSSIBLE
        if len(ranked) >= wanted:
            # An opening that would win a tie has to be shown to cost more, not merely as much.
            last = ranked[wanted - 1]
            rival = min(last.total + (state.place(opening) <= state.place(last)), IMPOSSIBLE)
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
    for place, group in enumerate(branch.groups):
        if spare < 0:
            yield group, IMPOSSIBLE  # its total is wanted
            continue
        share = _share(spare, [len(own.ranks) for own in branch.groups[place:]])
        yield group, group.total - share
        spare -= min(share, group.total - group.lower)


def _share(spare: int, sizes: list[int]) -> int:
    """The first group's part of `spare`, which it has to share with these larger ones.

    The work on a group grows as a power of its size, and falls exponentially with its slack for
    each code. The sum is then least when that slack goes by the logarithm of the size.
    """
    behind = sum(size * math.log(size / sizes[0]) for size in sizes)
    return max(int((spare - _TILT * behind) * sizes[0] / sum(sizes)), 0)
