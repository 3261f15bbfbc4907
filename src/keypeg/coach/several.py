"""One guess for several boards at once, as in Dordle and Quordle."""

from collections.abc import Sequence
from typing import NamedTuple

from keypeg.coach import wording
from keypeg.coach.hints import suggest
from keypeg.coach.position import contradicted
from keypeg.engine.candidates import Listed
from keypeg.rules import Board, Clue, Code, Terms
from keypeg.rules.messages import Message, joined
from keypeg.strategy.weighted import guess_for_all


class Advice(NamedTuple):
    """The candidates of each board. There is no `guess` if every board is solved or has none."""

    boards: list[Listed]
    guess: Code | None
    text: Message


def is_solved(candidates: Listed) -> bool:
    return any(clue.feedback.wins for clue in candidates.clues)


def advise(board: Board, games: Sequence[Sequence[Clue]], limit: int | None = None) -> Advice:
    """`games` are the rows of each board, up to its win. `limit` is for the whole game."""
    boards = [Listed.of(board, clues) for clues in games]
    unsolved = {n: own for n, own in enumerate(boards, 1) if own.count and not is_solved(own)}
    if not unsolved:
        return Advice(boards, None, Message("Every board is solved." * all(map(is_solved, boards))))
    if len(unsolved) == 1:
        [(number, last)] = unsolved.items()
        best = suggest(board, last.clues, terms=Terms(limit))
        return Advice(boards, best.guess, Message(f"For board {number}: ", best.text))
    guess = guess_for_all([*unsolved.values()], Terms(limit).left(max(map(len, games))))
    fits = [n for n, own in unsolved.items() if not contradicted(own.clues, guess)]
    if not (fits and guess.can_be_secret):
        said = Message(
            guess, " solves no board: it is played for what it tells you about them all."
        )
    elif sure := [n for n in fits if unsolved[n].count == 1]:
        known = "that I know" if board.rules.weighted else "in the list"
        said = Message(guess, f" is the only word {known} that fits board {sure[0]}.")
    else:
        named = wording.listed(fits, "or")
        said = joined(
            [Message(guess, " could solve board ", named, ","), "and it tests the others."]
        )
    return Advice(boards, guess, said)
