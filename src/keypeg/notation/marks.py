"""The role of each mark: from the legend, then from what the rows allow, then from convention."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from keypeg.notation.answers import ALL, Said
from keypeg.notation.known import question
from keypeg.notation.vocabulary import HOLES, SCHEMES, Scheme
from keypeg.rules import MalformedError
from keypeg.rules.english import counted, quoted
from keypeg.rules.messages import option
from keypeg.rules.scoring import Rule

EXACT, NEAR, MISS, TOTAL = "exact", "near", "miss", "total"
ROLES = (EXACT, NEAR, MISS)
# These say that a peg is right, but not where. Their company shows which count they are.
VAGUE = ("correct", "colour", "present")
PLAIN = {name: name for name in (*ROLES, TOTAL, *VAGUE)} | {"likeness": EXACT}
WORDS = {"black", "white", "bull", "cow", "strike", "ball"}

Counts = list[tuple[int, str]]  # each number with its role


class Answer(NamedTuple):
    line: int
    said: Said

    def in_roles(self, roles: Mapping[str, str], pegs: int) -> Counts:
        said = self.said
        if not said.marks:
            return [*zip(said.numbers or divmod(int(said.digits), 10), ROLES, strict=False)]
        numbers = [pegs if n == ALL else n for n in said.numbers] or [1] * len(said.marks)
        return [(n, roles[name]) for n, name in zip(numbers, said.marks, strict=True)]


class Setting(NamedTuple):
    """What is known of the game. Its `rule` holds if it is `fixed`, and else if the answers fit."""

    pegs: int
    rule: Rule
    fixed: bool
    words: bool
    legend: Mapping[str, str]
    bare: Rule | None = None  # the rule under which one bare digit is an answer; None for counts
    totalled: bool = False  # whether the caller takes exact from the second number

    @property
    def tiled(self) -> bool:
        return self.words or self.rule.shape.by_peg


def scheme_of(told: Sequence[Answer], game: Setting) -> Scheme:
    """The most usual set of marks that the legend and every row allow."""
    used = {name: own.line for own in reversed(told) for name in own.said.marks}
    fitting = _fitting(frozenset(used), (*game.legend.items(),), game.tiled)
    faults = [_first_fault(told, own, game.pegs) for own in fitting]
    surviving = [own for own, fault in zip(fitting, faults, strict=True) if not fault]
    readings = {tuple(map(own.roles.get, used)) for own in surviving}
    if len(readings) == 1 or (readings and not _is_contested({*used} - {*ROLES}, told, game)):
        return surviving[0]
    raise _why_not([] if readings else [*zip(fitting, faults, strict=True)], used, game)


def _why_not(
    failed: list[tuple[Scheme, MalformedError | None]], used: Mapping[str, int], game: Setting
) -> MalformedError:
    """The fault under the most usual set of marks, unless it is unlikely to be the one meant."""
    for scheme, fault in failed[:1]:
        if fault and (not scheme.tiles or game.tiled or "green" in used):
            return fault
    return _unclear(used, game)


def _is_contested(names: set[str], told: Sequence[Answer], game: Setting) -> bool:
    """Whether no convention is settled. B is black to some and a ball to others, and among plus
    signs a dash may be near or a miss."""
    counts = any(own.said.counts for own in told)
    if names == {"b"}:
        return counts or (game.rule.shape.by_peg and not game.words)
    if names == {"+", "-"}:
        return bool(game.legend) or not counts
    return bool(game.legend) and not any(names <= own.roles.keys() for own in SCHEMES)


def _unclear(used: Mapping[str, int], game: Setting) -> MalformedError:
    """The question about the strangest of the marks."""

    def familiar(name: str) -> tuple[bool, ...]:
        known = any(name in own.roles for own in SCHEMES)
        return name in PLAIN or name in game.legend, known, name in ("+", "white", "w")

    if (name := min(used, key=familiar)) == "b":
        doubt = ": B may mean exact (black, bull) or near (1A2B, ball, blow)"
        return question(used[name], doubt, option(b_means=EXACT), option(b_means=NEAR))
    choices = (option(means=f"{name}={role}") for role in ROLES)
    return question(used[name], f": it is not clear what {quoted(name)} means here", *choices)


@lru_cache(maxsize=256)
def _fitting(
    used: frozenset[str], legend: tuple[tuple[str, str], ...], tiled: bool
) -> list[Scheme]:
    """The sets that have all the `used` marks. Of those that read them alike, the first."""
    found: dict[object, Scheme] = {}
    for own in _schemes({*used} - PLAIN.keys(), dict(legend), tiled):
        if used <= own.roles.keys():
            found.setdefault((*map(own.roles.get, used), "+" in own.roles), own)
    return [*found.values()]


def _schemes(marks: set[str], legend: dict[str, str], tiled: bool) -> Iterator[Scheme]:
    """The usual sets of marks that agree with the legend, and those that the legend leaves."""
    plain = PLAIN | dict.fromkeys(HOLES, MISS)
    told, free = {name: legend[name] for name in marks & legend.keys()}, marks - legend.keys()
    taken = {*legend.values()} - {MISS}
    for roles, tiles in sorted(SCHEMES, key=lambda own: tiled > own.tiles):
        # A word such as "ball" may mean what the legend's B means, but another sign may not.
        shared = {role for _, role in legend.items() & roles.items()}
        rivals = (name for name in free if name not in WORDS or roles.get(name) not in shared)
        others = {*map(roles.get, rivals)}
        if told.items() <= (told | roles).items() and taken.isdisjoint(others):
            yield Scheme(plain | roles | legend, tiles)
    if told and len(free := free - HOLES) < 2:
        for role in [own for own in ROLES if own not in taken] if free else [MISS]:
            yield Scheme(plain | dict.fromkeys(free, role) | legend, False)


def _first_fault(told: Sequence[Answer], scheme: Scheme, pegs: int) -> MalformedError | None:
    for own in told:
        check = _fault_in_counts if own.said.numbers else _fault_in_signs
        named = [scheme.roles[name] for name in {*own.said.marks}]
        twice = [f"counts the {role} pegs twice" for role in ROLES if named.count(role) > 1]
        if fault := twice[0] if twice else MISS in named and check(own.said, scheme, pegs):
            return question(own.line, f": the answer {fault}")
    return None


def _fault_in_counts(said: Said, scheme: Scheme, pegs: int) -> str | None:
    """Counts that include the misses add up to the pegs."""
    whole = min(said.numbers) >= 0 and not {TOTAL, *VAGUE} & {*said.marks}
    unsaid = (0, MISS) in zip(said.numbers, said.marks, strict=True)
    wrong = whole and not unsaid and sum(said.numbers) != pegs
    return f"does not add up to {counted(pegs, 'peg')}" if wrong else None


def _fault_in_signs(said: Said, scheme: Scheme, pegs: int) -> str | None:
    """A hole or two may follow the key pegs, but any other miss needs a mark for every peg."""
    misses = [name for name in said.marks if scheme.roles[name] == MISS]
    holes = {*misses} <= {MISS, *HOLES} and len(misses) < max(2, len(said.marks))
    if len(said.marks) == pegs or (holes and "+" not in scheme.roles):
        return None
    return f"has {counted(len(said.marks), 'mark')}, for {counted(pegs, 'peg')}"


def role_of(role: str, row: Counts) -> str:
    """The role of one mark of several. Beside "exact", "correct" has only the colour right."""
    if role == "correct" and all(other != EXACT for _, other in row):
        return EXACT
    return role if role in ROLES else NEAR
