"""Exact and near, from counts of other things: a total, "the rest", or "two are right"."""

from collections import Counter
from collections.abc import Mapping

from keypeg.notation.answers import REST
from keypeg.notation.known import Notes, question
from keypeg.notation.marks import EXACT, MISS, NEAR, TOTAL, VAGUE, Answer, Counts, Setting, role_of
from keypeg.rules import MalformedError
from keypeg.rules.english import quoted
from keypeg.rules.messages import option

Pairs = dict[Answer, tuple[int, int]]


def exact_and_near(rows: Mapping[Answer, Counts], game: Setting, notes: Notes) -> Pairs:
    """Beside exact, "2 right" may be the near ones or all matches. The rows may rule one out."""
    located = any(own.said.prose or EXACT in _roles(row) for own, row in rows.items())
    beside = [*filter(lambda own: own.said.numbers and _is_vague(rows[own]), rows)]
    surviving, faults = {}, []
    for vague in (NEAR, TOTAL) if beside and not game.totalled else (NEAR,):
        try:
            surviving[vague] = _pairs(rows, vague, located, game.pegs)
        except MalformedError as fault:
            faults.append(fault)
    if not surviving:
        raise faults[-1]
    near, total = surviving.get(NEAR), surviving.get(TOTAL)
    if near and total and near != total and max(sum(near[own]) for own in beside) <= game.pegs:
        _offer_near(beside[0], notes)
    return total or surviving[NEAR]


def _roles(row: Counts) -> set[str]:
    return {role for _, role in row} - {MISS}


def _is_vague(row: Counts) -> bool:
    return EXACT in _roles(row) and not _roles(row).isdisjoint(VAGUE)


def _pairs(rows: Mapping[Answer, Counts], vague: str, located: bool, pegs: int) -> Pairs:
    return {
        own: _pair(own, _firm(own, row, vague, located, pegs), pegs) for own, row in rows.items()
    }


def _offer_near(answer: Answer, notes: Notes) -> None:
    """In "two correct, one in place" the first number is a total by convention."""
    name = next((name for name in answer.said.marks if name in VAGUE), answer.said.marks[0])
    if name != answer.said.marks[0] or name == "colour":
        doubt = f": the {quoted(name)} ones may or may not include those that are in place"
        choices = option(means=f"{name}=total"), option(means=f"{name}=near")
        raise question(answer.line, doubt, *choices)
    said = "The right ones are taken to include those in place. If not"
    notes.offer(said, option(means=f"{name}=near"))


def _firm(answer: Answer, row: Counts, vague: str, located: bool, pegs: int) -> Counts:
    """The row without vague roles. `located` says that other answers speak of places."""
    if not answer.said.numbers:
        return [(n, role_of(role, row)) for n, role in row]
    names = _roles(row)
    meant = dict.fromkeys(VAGUE, vague if EXACT in names or len(names) == 1 else NEAR)
    if "correct" in names and EXACT not in names:
        _check_correct(answer, row, located, pegs)
        meant["correct"] = EXACT
    return [(n, meant.get(role, role)) for n, role in row]


def _check_correct(answer: Answer, row: Counts, located: bool, pegs: int) -> None:
    """ "Two are right, one is misplaced" may be two pegs or three."""
    right = next(n for n, role in row if role == "correct")
    others = [n for n, role in row if role not in ("correct", MISS)]
    within = answer.said.prose and 0 < sum(others) <= right
    if 0 < right < pegs and (within or (located and not others)):
        doubt = ": it is not clear how many of the right ones are in place"
        raise question(answer.line, doubt, option(means="correct=exact"))


def _pair(answer: Answer, row: Counts, pegs: int) -> tuple[int, int]:
    counts: Counter[str] = Counter()
    for n, role in row:
        if answer.said.numbers and role in counts and role != MISS:
            raise question(answer.line, f": the answer counts the {role} pegs twice")
        counts[role] += n
    for role in [role for role, n in counts.items() if n == REST]:
        counts[role] = counts.get(TOTAL, pegs) - max(0, counts[EXACT]) - max(0, counts[NEAR])
    if TOTAL not in counts:
        return counts[EXACT], counts[NEAR]
    if counts[TOTAL] and not counts.keys() & {EXACT, NEAR}:
        doubt = ": a total does not say how many are exact"
        raise question(answer.line, doubt, option(rule="total-only"))
    exact = counts.get(EXACT, counts[TOTAL] - counts[NEAR])
    near = counts[TOTAL] - exact
    if min(exact, near) < 0 or counts.get(NEAR, near) != near:
        raise question(answer.line, ": the total does not agree with the other numbers")
    return exact, near
