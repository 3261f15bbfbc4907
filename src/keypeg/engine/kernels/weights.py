"""How guesses split secrets of which some are likelier than others."""

from keypeg.engine.compiler import kernel
from keypeg.engine.kernels.vectors import Array

STEPS = 4  # entries of `slower` for each whole secret


@kernel
def weigh_groups(
    grid: Array,
    secrets: Array,
    guesses: Array,
    weights: Array,
    slower: Array,
    room: Array,
    sums: Array,
) -> None:
    """For some rows and columns of `grid[secret, guess]`. The likeliest of `secrets` is first.

    `sums[0]` gets the weight that each guess does not find. `sums[1]` gets what is left of that
    without the likeliest of each group, and `sums[2]` the same with each group's rest multiplied by
    `slower` at its effective size, which is its size if its weights are equal.
    `room` has a row of four for every answer number, and is zero between calls.
    """
    win = len(room) - 1
    for at in range(len(guesses)):
        guess, groups = guesses[at], 0
        for row in range(len(secrets)):
            answer, weight = grid[secrets[row], guess], weights[secrets[row]]
            if room[answer, 0]:
                room[answer, 1] += weight
                room[answer, 2] += weight * weight
            elif answer != win:
                room[answer, 0], room[groups, 3] = weight, answer
                groups += 1
        missed = rests = slowed = 0.0
        for group in range(groups):
            own = int(room[group, 3])
            rest = room[own, 1]
            missed += room[own, 0] + rest
            if rest:
                rests += rest
                slowed += rest * slower[int(STEPS * rest * rest / room[own, 2])]
            room[own, 0] = room[own, 1] = room[own, 2] = 0.0
        sums[0, at], sums[1, at], sums[2, at] = missed, rests, slowed
