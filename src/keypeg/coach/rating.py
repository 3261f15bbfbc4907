"""A finished game, guess by guess, against best play."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from keypeg.coach import wording
from keypeg.coach.hints import HINT_WORK
from keypeg.coach.losses import Rating, rated
from keypeg.coach.nudges import hard_objection
from keypeg.coach.position import (
    ClueLike,
    as_clues,
    barred_by_terms,
)
from keypeg.engine.answers import answers
from keypeg.engine.arrays import as_rows
from keypeg.engine.candidates import Candidates, candidates_for
from keypeg.rules import Board, Code, Feedback, IllegalError, NoSuchCodeError, Terms
from keypeg.rules.english import counted
from keypeg.rules.feedback import answer_number
from keypeg.rules.messages import Message, joined
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.analyser import Analyser, is_listed
from keypeg.strategy.notebook import html_table

# On a large board, the seconds for counting the codes of all the rows.
_COUNTING_SECONDS = 7.0
# However long a game is, only about this many of its positions are slow to count.
_SLOW_ROWS = 10


@dataclass(frozen=True)
class RatedGuess:
    """One guess of a game. `row` counts from 1.

    `lost` is the expected number of guesses given away against best play, and `better` a guess
    that gives away none; `estimated` says that the search did not prove them. `luck` is the
    number of guesses by which the answer was kinder than this guess could expect. `ignored` are
    the earlier rows that show that it could not be the secret, which best play sometimes does on
    purpose. `counts_estimated` is about `before` and `after`, and `luck_estimated` about `luck`.
    `text` is the verdict.
    """

    row: int
    guess: Code
    feedback: Feedback
    before: int
    after: int
    lost: float
    estimated: bool
    better: Code | None
    ignored: tuple[int, ...]
    luck: float
    luck_estimated: bool
    counts_estimated: bool
    text: Message = field(default=Message(), repr=False)


@dataclass(frozen=True)
class Review:
    """A game's guesses. A won game took `expected + lost - luck` of them, where `expected` is what
    best play needs on average, unless the codemaker `dodged`: its answers hold no luck."""

    rows: tuple[RatedGuess, ...]
    expected: float
    dodged: bool = False

    @property
    def lost(self) -> float:
        return sum(move.lost for move in self.rows)

    @property
    def luck(self) -> float:
        return sum(move.luck for move in self.rows)

    @property
    def estimated(self) -> bool:
        return any(move.estimated or move.luck_estimated for move in self.rows)

    @property
    def weakest(self) -> int | None:
        """The row that lost the most; None if none lost anything."""
        return max(self.rows, key=lambda move: move.lost).row if self.lost else None

    def table(self) -> list[list[str]]:
        """The headings, and a line for each guess. ~ marks an estimate."""
        answer = self.rows[0].guess.board.rule.shape.headings if self.rows else ()
        lines = [["Row", "Guess", *answer, "Before", "After", "Lost", "Luck"]]
        lines += [
            [
                *map(str, (move.row, move.guess)),
                *move.guess.board.rule.shape.cells(move.feedback),
                wording.amount(move.before, move.counts_estimated),
                wording.amount(move.after, move.counts_estimated),
                f"{'~' * move.estimated}{move.lost:.3f}",
                f"{'~' * move.luck_estimated}{move.luck:+z.2f}",
            ]
            for move in self.rows
        ]
        return [line[:-1] if self.dodged else line for line in lines]

    def _repr_html_(self) -> str:
        verdicts = ["Verdict", *(move.text for move in self.rows)]
        lines = [[*line, verdict] for line, verdict in zip(self.table(), verdicts, strict=True)]
        return html_table(self.text, lines)

    @property
    def text(self) -> Message:
        """The whole game in a few sentences."""
        about, cost = "about " * self.estimated, Message("gave nothing away")
        if self.weakest:
            amount = f"{about}{self.lost:.2f}" if self.lost >= 0.005 else "under 0.01"
            cost = Message(
                f"gave away {amount}, most of all in ", wording.rows_named([self.weakest])
            )
        best = f"takes {about}{self.expected:.2f} guesses on average. Skill: these guesses "
        if self.dodged:
            return Message(
                "The codemaker dodged, choosing each answer to leave the most, so there is no "
                f"luck in this game. Against a secret that stays put, best play {best}",
                cost,
                ".",
            )
        luck = f"{'saved' if self.luck >= 0 else 'cost'} {about}{abs(self.luck):.2f}"
        return Message(f"Best play {best}", cost, f". Luck: the answers {luck}.")


def review_game(
    board: Board,
    clues: Iterable[ClueLike],
    *,
    terms: Terms = FREE_PLAY,
    guess_limit: int | None = None,
    consistent_only: bool = False,
    hard: bool = False,
    dodged: bool = False,
    time_limit: float | None = None,
) -> Review:
    """Rate each guess of a game, won or not. Raises `NoSuchCodeError` if no code fits.

    `guess_limit`, the most guesses allowed, `consistent_only` and `hard` amend the `terms`.
    `dodged` says that the codemaker chose its answers, as Absurdle does, so that none was luck.
    With no `time_limit` the work is fixed, so the verdicts repeat.
    """
    rows, terms = as_clues(board, clues), terms.amended(guess_limit, consistent_only, hard)
    if terms.limit and len(rows) > terms.limit:
        raise IllegalError(
            f"the game has {counted(len(rows), 'row')}, more than the limit of {terms.limit}"
        )
    terms.check(board.rules)
    for row, clue in enumerate(rows if terms.hard else (), 1):
        if objection := hard_objection(clue.guess, rows[: row - 1]):
            raise IllegalError(Message(wording.rows_named([row]), " breaks hard mode: ", objection))
    deadline = time.monotonic() + (time_limit or 0)
    counting = (time_limit or _COUNTING_SECONDS) / (2 * min(len(rows), _SLOW_ROWS) + 2)
    positions = [_start(board, counting)]
    for clue in rows:
        # Count first: once they prove to be few, a large board narrows them in no time.
        _ = positions[-1].count
        positions.append(positions[-1].narrow(clue))
    if not positions[-1].count:
        raise NoSuchCodeError

    # Backwards, so that the quick late moves leave their time to the early ones.
    ratings: list[Rating] = []
    won = bool(rows) and rows[-1].feedback.wins
    for index in reversed(range(len(positions) - won)):
        share = time_limit and max(deadline - time.monotonic(), 0.01) / (index + 1) / 2
        played = rows[index].guess if index < len(rows) else None
        rating = rated(Analyser(board, "best", terms, share, HINT_WORK), positions[index], played)
        if played and ratings and positions[index].count == positions[index + 1].count:
            # Only one answer was possible, so whatever two estimates differ by is not luck.
            rating = rating._replace(expected=1 + ratings[0].expected - rating.lost)
        ratings.insert(0, rating)

    guesses = as_rows(board, (clue.guess for clue in rows))
    given = np.array([answer_number(clue.feedback) for clue in rows])
    broken = answers(board.rules, guesses[:, None], guesses[None]) != given[:, None]
    moves = []
    for index, (guess, feedback) in enumerate(rows):
        rating, before, after = ratings[index], positions[index], positions[index + 1]
        to_come, proven = (0.0, True) if feedback.wins else ratings[index + 1][1:3]
        move = RatedGuess(
            row=index + 1,
            guess=guess,
            feedback=feedback,
            before=before.count,
            after=after.count,
            lost=rating.lost,
            estimated=rating.estimated,
            better=rating.best if rating.lost else None,
            ignored=tuple((np.flatnonzero(broken[:index, index]) + 1).tolist()),
            luck=round(rating.expected + rating.lost - 1 - to_come, 12) + 0.0,
            luck_estimated=rating.estimated or not (proven and rating.proven),
            counts_estimated=before.estimated or after.estimated,
        )
        if dodged:
            move = replace(move, luck=0.0, luck_estimated=False)
        moves.append(replace(move, text=_verdict(move, rating)))
    return Review(tuple(moves), ratings[0].expected, dodged)


@lru_cache(maxsize=4)
def _listed_start(board: Board) -> Candidates:
    """Every game starts from the same position, whose values are then found only once."""
    return candidates_for(board)


def _start(board: Board, seconds: float) -> Candidates:
    start = candidates_for(board, time_limit=seconds)
    return _listed_start(board) if is_listed(start) else start


def _verdict(move: RatedGuess, rating: Rating) -> Message:
    parts: list[str]
    if move.better is None and move.estimated and rating.best != move.guess:
        parts = [Message("About equal to ", rating.best, ", within the error of the estimate.")]
    elif move.better is None:
        parts = ["As good as any guess tried." if move.estimated else "Best play."]
    elif rating.reason:
        parts = [Message(move.better, f" was better: {rating.reason}.")]
    else:
        cost = f"about {move.lost:.2f}" if move.estimated else f"{move.lost:.2f}"
        cost = "under 0.01" if move.lost < 0.01 else cost
        parts = [Message(move.better, f" was better, by {cost} guesses on average.")]
    could_not = Message(move.guess, f" could not be the {move.guess.board.spelling.noun}")
    worth = ", but it was worth playing as a test" * (move.better is None)
    if move.ignored:
        parts.append(
            Message("Given ", wording.some_rows(move.ignored), ", ", could_not, worth, ".")
        )
    elif barred := barred_by_terms(move.guess):
        parts.append(Message(could_not, f" ({barred}){worth}."))
    if abs(move.luck) >= 0.25:
        parts.append("The answer was lucky." if move.luck > 0 else "The answer was unlucky.")
    return joined(parts)
