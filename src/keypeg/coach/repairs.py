"""When no code fits: which row is wrong and what it should have been, or which rule is meant."""

import bisect
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from keypeg.coach import wording
from keypeg.coach.diagnosis import Diagnosis, OtherRule, Repair, Rereading
from keypeg.coach.position import ClueLike, as_clues, barred_by_terms, groups, narrowed
from keypeg.engine import answers, arrays
from keypeg.engine.candidates import Candidates, candidates_for
from keypeg.notation.rereading import reread
from keypeg.rules import Board, Clue, Code, Feedback, IllegalError, OutOfTimeError, TooLargeError
from keypeg.rules.errors import check_time
from keypeg.rules.messages import Message
from keypeg.rules.scoring import RULES, Rule
from keypeg.strategy.analyser import is_listed

_SECONDS = 5.0
_LISTABLE = 20_000
# How much less likely each further wrong key peg makes a mistake.
_SLIP = Fraction(1, 50)


def diagnose(
    board: Board, clues: Iterable[ClueLike], *, time_limit: float | None = None
) -> Diagnosis:
    """Find the mistake in a game that no code fits.

    `time_limit` matters on large boards only. Raises `OutOfTimeError` if it passes before it is
    known whether any code fits.
    """
    rows = as_clues(board, clues)
    check_time(time_limit)
    impossible = dict(_impossible(rows))
    if not impossible and narrowed(board, rows, time_limit).count:
        return Diagnosis()
    inquiry = _Inquiry(board, time_limit or _SECONDS)
    clash = [min(impossible)] if impossible else inquiry.clash(rows)
    # A correction has to break every clash, so only the rows of this one can hold it.
    suspects = clash if len(impossible) < 2 else []
    repairs = dict(found for row in suspects for found in inquiry.repairs(rows, row))
    rereadings, other_rules = inquiry.rereadings(rows), inquiry.other_rules(rows)
    return Diagnosis(
        tuple(impossible.values()),
        _ranked(repairs, rows),
        tuple(row + 1 for row in clash),
        tuple(rereadings),
        inquiry.complete,
        tuple(other_rules),
        _outsider(board, rows),
        str(board.nothing_fits()),
    )


def slips_between(given: Feedback, right: Feedback) -> int:
    """The fewest key pegs to add, remove or exchange to turn one answer into the other."""
    if given.marks:
        return sum(a != b for a, b in zip(given.marks, right.marks, strict=True))
    return max(abs(a - b) for a, b in zip(given, right, strict=True))


def _ranked(repairs: dict[Repair, int], clues: Sequence[Clue]) -> tuple[Repair, ...]:
    """A repair is as likely as its slip, times the weight of the codes that it leaves."""

    def chance(repair: Repair) -> Fraction:
        return _SLIP**repair.slips * repairs[repair]

    of_row: defaultdict[int, Fraction] = defaultdict(Fraction)
    for repair in repairs:
        of_row[repair.row] += chance(repair)

    def order(repair: Repair) -> tuple[object, ...]:
        # A win is checked against the uncovered code, so it is the last row to suspect.
        won = clues[repair.row - 1].feedback.wins
        return won, -of_row[repair.row], repair.row, -chance(repair), repair.exact, repair.near

    return tuple(sorted(repairs, key=order))


def _impossible(clues: Sequence[Clue]) -> Iterator[tuple[int, Message]]:
    for row, clue in enumerate(clues):
        if why := clue.impossibility():
            yield row, Message(wording.rows_named([row + 1]), f": {why}")


def _outsider(board: Board, clues: Sequence[Clue]) -> Message | None:
    if board.size < board.guess_count <= arrays.LIST_LIMIT:
        rows = arrays.guess_rows(board.rules)
        for clue in clues:
            rows = rows[answers.fitting(rows, [clue])] if len(rows) else rows
        for code in arrays.as_codes(board, rows[:1]):
            return Message(code, f" fits every row, but {barred_by_terms(code)}")
    return None


def _under(rule: Rule, board: Board, clues: Sequence[Clue]) -> list[Clue]:
    """The rows with the same numbers under another rule. `IllegalError` if they cannot be."""
    other, single = board.with_rule(rule), rule.shape.numbers == board.rule.shape.numbers == 1
    read = []
    for row, (guess, (exact, near, _)) in enumerate(clues, 1):
        won = exact == board.pegs and row == len(clues)
        answer = rule.answer(exact + near if single and not won else (exact, near), board.pegs)
        read.append(Clue(Code(other, guess.colors), answer))
    return read


class _Inquiry:
    """Questions to the engine that share one deadline, and note when one goes unanswered."""

    def __init__(self, board: Board, seconds: float) -> None:
        self.board = board
        self.complete = True
        self._seconds = seconds
        self._deadline = time.monotonic() + seconds

    def _after(self, clues: Sequence[Clue]) -> Candidates:
        board = clues[0].guess.board if clues else self.board
        return candidates_for(board, clues, time_limit=self._seconds / 10)

    def _count(self, candidates: Candidates) -> int | None:
        if is_listed(candidates) or time.monotonic() < self._deadline:
            try:
                return candidates.count
            except OutOfTimeError:
                pass
        self.complete = False
        return None

    def clash(self, clues: Sequence[Clue]) -> list[int]:
        """Indexes of rows that clash. The shortest start of the game that clashes with the rows
        found so far ends in one more row that is needed."""
        needed: list[int] = []

        def clashes(length: int) -> bool:
            return self._count(self._after([*(clues[r] for r in needed), *clues[:length]])) == 0

        length = len(clues)
        while length := bisect.bisect_left(range(length), True, key=clashes):
            length -= 1
            needed.insert(0, length)
        return needed

    def repairs(self, clues: Sequence[Clue], row: int) -> Iterator[tuple[Repair, int]]:
        """Each with the weight of its codes."""
        guess, given = clues[row]
        board = self.board

        def repair(answer: Feedback, remaining: int, estimated: bool) -> Repair:
            said = board.rule.shape.words(answer)
            left = wording.codes_remain(remaining, estimated, board)
            text = Message(wording.rows_named([row + 1]), " as ", said, ": ", left)
            slips = slips_between(given, answer)
            return Repair(row + 1, *answer[:2], remaining, estimated, answer, slips, text)

        others = self._after([*clues[:row], *clues[row + 1 :]])
        count = self._count(others)
        if count == 0:
            return
        if count and (is_listed(others) or (count <= _LISTABLE and not others.estimated)):
            for answer, size in groups(guess, others.rows(count)).items():
                weight = others.narrow(Clue(guess, answer)).weight if board.rules.weighted else size
                yield repair(answer, size, False), weight
            return
        for answer in sorted(
            guess.board.rules.allowed_answers(guess.colors),
            key=lambda own: slips_between(given, own),
        ):
            mended = others.narrow(Clue(guess, answer))
            if answer != given and (remaining := self._count(mended)):
                yield repair(answer, remaining, mended.estimated), remaining

    def rereadings(self, clues: Sequence[Clue]) -> list[Rereading]:
        # The repairs may have used up the time, and these few questions deserve their own.
        self._deadline = time.monotonic() + self._seconds / 3
        found: list[Rereading] = []
        for swapped, total in ((True, False), (False, True), (True, True)):
            if self.board.rule.shape.numbers != 2 or (swapped and total and found):
                break
            try:
                read = tuple(reread(clue, swapped, total) for clue in clues)
            except IllegalError:
                continue
            if fit := self._fit(read):
                found.append(Rereading(swapped, total, *fit, read))
        return found

    def other_rules(self, clues: Sequence[Clue]) -> list[OtherRule]:
        found = []
        for name, rule in RULES.items():
            # Counts cannot be read as marks, nor one number as two.
            widened = self.board.rule.shape.numbers == 1 < rule.shape.numbers
            if rule == self.board.rule or rule.shape.by_peg or widened:
                continue
            try:
                read = tuple(_under(rule, self.board, clues))
                if fit := self._fit(read):
                    found.append(OtherRule(name, *fit, read))
            except (IllegalError, TooLargeError):
                continue
        return found

    def _fit(self, clues: Sequence[Clue]) -> tuple[int, bool, Code] | None:
        candidates = self._after(clues)
        remaining = self._count(candidates)
        return (remaining, candidates.estimated, candidates.codes(1)[0]) if remaining else None
