"""What the marks of single pegs say by themselves, with no look at the codes or the word list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg.coach.facts import Fact
from keypeg.rules import Board, Clue
from keypeg.rules.terms import Revealed


class Room(NamedTuple):
    """`copies` of a colour have yet to be placed. Each position, counted from 0, is `free` for
    them, `tried` with that colour in vain, or `taken`, perhaps by the colour itself."""

    copies: int
    free: tuple[int, ...]
    tried: tuple[int, ...]
    taken: dict[int, int]


def has_squares(board: Board) -> bool:
    """Whether each peg gets a mark as in Wordle, which is all that this module can read."""
    return board.rule.shape.by_peg and board.rule.credits_once


def shown_copies(clues: Sequence[Clue]) -> Counter[int]:
    """How many copies of each colour the marks have shown."""
    copies: Counter[int] = Counter()
    for clue in clues:
        copies |= Revealed.by(clue).copies
    return copies


def facts_of(clue: Clue) -> Iterator[Fact]:
    """All that a row's marks say."""
    colors, marks, credited = clue.guess.colors, clue.feedback.marks, shown_copies([clue])
    for color in dict.fromkeys(colors):
        own = {peg: marks[peg] for peg in range(len(colors)) if colors[peg] == color}
        if not credited[color]:
            yield Fact("absent", color)
            continue
        if "miss" in own.values():
            yield Fact("exactly", color, credited[color])
        elif "near" in own.values():
            yield Fact("at-least", color, credited[color])
        for peg, mark in own.items():
            if mark == "exact" or "near" in own.values():
                yield Fact("at" if mark == "exact" else "not-at", color, 0, (peg,))


def rooms(clues: Sequence[Clue]) -> dict[int, Room]:
    """The room left for each colour that is known but not placed. One that has no choice takes its
    positions, which leaves less room for the others."""
    taken = {peg: color for clue in clues for peg, color in Revealed.by(clue).placed.items()}
    waiting, found = shown_copies(clues) - Counter(taken.values()), {}
    while waiting:
        for color, copies in waiting.items():
            pegs = [peg for peg in range(clues[0].guess.board.pegs) if peg not in taken]
            tried = tuple(p for p in pegs if any(own.guess.colors[p] == color for own in clues))
            free = tuple(peg for peg in pegs if peg not in tried)
            found[color] = Room(copies, free, tried, taken.copy())
            if len(free) == copies:
                taken |= dict.fromkeys(free, color)
                del waiting[color]
                break
        else:
            break
    return found
