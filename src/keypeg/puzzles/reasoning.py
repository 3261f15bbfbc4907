"""Solving a puzzle as a person does: with notes, and with as few rows at a time as will do.

| Difficulty | The solution |
| --- | --- |
| easy | reads one row at a time, with the notes so far |
| medium | also makes one or two suppositions, each of which fails on comparing two rows |
| hard | makes more suppositions or longer ones, or weighs several rows case by case |

Rows are counted from 0 here. The notes are held as the set of codes that they allow.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from keypeg.coach.facts import Fact
from keypeg.puzzles import Difficulty
from keypeg.puzzles.bitsets import Codes, CodeSets

RowSet = tuple[int, ...]


@dataclass(frozen=True)
class Inference:
    """The notes so far and these `rows` show these `facts`.

    In a trial, `supposed` leads by the `chain` to notes under which no code fits `rows`.
    """

    rows: RowSet
    facts: tuple[Fact, ...]
    supposed: Fact | None = None
    chain: tuple["Inference", ...] = ()


class Reasoner:
    """`fits` has the codes that fit each row."""

    def __init__(self, sets: CodeSets, fits: Sequence[Codes]) -> None:
        self._sets, self._fits = sets, fits
        self._rows = tuple(range(len(fits)))

    def is_easy(self) -> bool:
        return _is_one(self.settled(self._sets.every))

    def difficulty(self) -> Difficulty:
        if self.is_easy():
            return "easy"
        harder = [step for step in self.solution() if step.supposed or len(step.rows) > 1]
        short = all(step.supposed and len(step.chain) <= 1 for step in harder)
        return "medium" if short and len(harder) <= 2 else "hard"

    def settled(self, known: Codes) -> Codes:
        """The notes once no single row adds to them."""
        while step := next(self._advances(known), None):
            known = step[1]
        return known

    def solution(self) -> list[Inference]:
        """Inferences that leave one code. Each is needed, and so is each minor fact in them."""
        known, found = self._sets.every, []
        while not _is_one(known):
            found.append(self._direct(known) or self._trial(known) or self._many_rows(known))
            known = self._sets.keeping(found[-1].facts, known)
        return self._spelled_out(self._pruned(self._sets.every, found, _is_one))

    def _within(self, known: Codes, rows: RowSet) -> Codes:
        for row in rows:
            known &= self._fits[row]
        return known

    def _advances(self, known: Codes) -> Iterator[tuple[int, Codes]]:
        """Each row that adds to the notes, with the notes after it."""
        for row, fits in enumerate(self._fits):
            left = known & fits
            if left != known and (after := self._sets.noted(left) & known) != known:
                yield row, after

    def _direct(self, known: Codes) -> Inference | None:
        """The row that leaves the fewest codes. If it leaves none, there are no facts."""
        steps = self._advances(known)
        row, after = min(steps, key=lambda step: step[1].bit_count(), default=(None, 0))
        return None if row is None else Inference((row,), self._news(known, after) if after else ())

    def _news(self, known: Codes, after: Codes) -> tuple[Fact, ...]:
        facts = []
        for fact in self._sets.facts:
            if self._sets.true_of(fact, after) and not self._sets.true_of(fact, known):
                facts.append(fact)
                known = self._sets.keeping([fact], known)
        return tuple(facts)

    def _trial(self, known: Codes) -> Inference | None:
        """Of the suppositions that fail, one that fails soon and settles much."""
        failed = list(self._short_trials(known)) or list(self._long_trials(known))
        best = min(failed, key=lambda trial: self._effort(known, trial), default=None)
        if not (best and best.supposed):
            return None
        case = self._sets.keeping([best.supposed], known)
        chain = self._pruned(case, best.chain, lambda end: not self._within(end, best.rows))
        return replace(best, chain=tuple(chain))

    def _short_trials(self, known: Codes) -> Iterator[Inference]:
        for supposed, then in self._cases(known):
            case = self._sets.keeping([supposed], known)
            clashes = (
                (row, after, other)
                for row, after in self._advances(case)
                for other, fits in enumerate(self._fits)
                if not after & fits
            )
            for row, after, other in itertools.islice(clashes, 1):
                link = Inference((row,), self._news(case, after))
                yield Inference((other,), (then,), supposed, (link,))

    def _long_trials(self, known: Codes) -> Iterator[Inference]:
        for supposed, then in self._cases(known):
            case, chain = self._sets.keeping([supposed], known), []
            while (step := self._direct(case)) and step.facts:
                chain.append(step)
                case = self._sets.keeping(step.facts, case)
            if step:
                yield Inference(step.rows, (then,), supposed, tuple(chain))

    def _effort(self, known: Codes, trial: Inference) -> tuple[int, int]:
        left = self.settled(self._sets.keeping(trial.facts, known)).bit_count()
        return len(trial.chain) + left.bit_length(), left

    def _cases(self, known: Codes) -> Iterator[tuple[Fact, Fact]]:
        """Each supposition that is false, with what follows once that is shown."""
        sets, answer = self._sets, self._within(known, self._rows)
        for color in range(sets.rules.colors):
            pairs = [(Fact("absent", color), Fact("at-least", color, 1))]
            for peg in range(sets.rules.pegs):
                pairs.append((Fact("at", color, 0, (peg,)), Fact("not-at", color, 0, (peg,))))
            for one, other in [*pairs, pairs[0][::-1]]:
                if sets.keeping([one], known) and not sets.keeping([one], answer):
                    yield one, other

    def _many_rows(self, known: Codes) -> Inference:
        """The last resort: rows that add to the notes together, of which none can be dropped."""
        rows = self._rows
        for row in self._rows:
            fewer = tuple(other for other in rows if other != row)
            if self._sets.noted(self._within(known, fewer)) & known != known:
                rows = fewer
        return Inference(rows, self._news(known, self._within(known, rows)))

    def _replayed(self, known: Codes, steps: Sequence[Inference]) -> Codes | None:
        """The notes after `steps`, or None if one of them does not follow."""
        for step in steps:
            if step.supposed:
                end = self._replayed(self._sets.keeping([step.supposed], known), step.chain)
                if end is None or self._within(end, step.rows):
                    return None
            elif self._sets.keeping(step.facts, left := self._within(known, step.rows)) != left:
                return None
            known = self._sets.keeping(step.facts, known)
        return known

    def _pruned(
        self, known: Codes, steps: Sequence[Inference], done: Callable[[Codes], bool]
    ) -> list[Inference]:
        """`steps` without the facts that neither a later step nor the end relies on."""
        kept = list(steps)
        for index in reversed(range(len(kept))):
            for fact in reversed(kept[index].facts):
                facts = tuple(other for other in kept[index].facts if other != fact)
                fewer = [*kept[:index], replace(kept[index], facts=facts), *kept[index + 1 :]]
                end = self._replayed(known, [step for step in fewer if step.facts])
                if end is not None and done(end):
                    kept = fewer
        return [step for step in kept if step.facts]

    def _spelled_out(self, steps: Sequence[Inference]) -> list[Inference]:
        """Each step also names every colour that it rules out or places, as a person would.

        What a trial shows comes first among its facts.
        """
        sets, known, told = self._sets, self._sets.every, []
        for step in steps:
            if step.supposed and not sets.keeping([step.supposed], known):
                continue
            first = step.facts if step.supposed else ()
            shown = sets.keeping(first, known) if first else self._within(known, step.rows)
            news = (fact for fact in sets.facts if not sets.true_of(fact, known))
            major = [f for f in news if f.kind in ("absent", "at") and sets.true_of(f, shown)]
            facts = list(dict.fromkeys([*first, *major]))
            known = sets.keeping(facts, known)
            for fact in step.facts:
                if not sets.true_of(fact, known):
                    facts.append(fact)
                    known = sets.keeping([fact], known)
            if facts:
                told.append(replace(step, facts=tuple(facts)))
        return told


def _is_one(codes: Codes) -> bool:
    return not codes & codes - 1
