"""The most guesses that Knuth's method needs, so that no request has to build a tree to say it.

Each is the depth of `keypeg tree --strategy knuth`. Every classic board of up to 40,000 codes is
here, and the tests build some of the trees again.
"""

from keypeg.rules import Rules

# For each number of pegs: the depth with the fewest colours allowed, with one more, and so on.
_WITH_REPEATS = {
    2: "3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14 15 15",
    3: "4 4 4 5 5 6 6 7 7 7 8 8 8 9 9 9 10 10 10 11 11 11 12 12 12",
    4: "4 4 4 5 5 6 6 7 7 8 8 9 9",
    5: "5 4 5 6 6 7 7",
    6: "5 5 6 7",
    7: "6 5 6",
    8: "7 6",
    9: "7 7",
    10: "8",
}
_WITHOUT_REPEATS = {
    2: "2 3 3 4 4 5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12 13 13 14 14",
    3: "4 4 4 5 5 6 6 6 7 7 8 8 9 9 9 10 10 10 11 11 11 12 12 12",
    4: "5 5 5 6 6 7 7 8 8 9 9 9",
    5: "6 6 7 7 8 8",
    6: "7 8 8",
    7: "8",
}

KNUTH_DEPTHS = {
    Rules(pegs, colors, repeats=repeats): int(depth)
    for repeats, table in ((True, _WITH_REPEATS), (False, _WITHOUT_REPEATS))
    for pegs, depths in table.items()
    for colors, depth in enumerate(depths.split(), 2 if repeats else pegs)
}
