"""What `repairs.diagnose` finds, and how it is said. Importing it loads no NumPy."""

import itertools
from dataclasses import dataclass, field

from keypeg.coach import wording
from keypeg.rules import Clue, Code, Feedback
from keypeg.rules.messages import Message, sentence
from keypeg.rules.scoring import RULES

_OF_A_ROW = 5


@dataclass(frozen=True)
class Repair:
    """With this answer in `row` (counted from 1), `remaining` codes fit the whole game.

    `slips` is the number of key pegs that would have been added, left out or of the wrong kind.
    """

    row: int
    exact: int
    near: int
    remaining: int
    estimated: bool
    feedback: Feedback
    slips: int
    text: Message = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Rereading:
    """Another way to read every answer, under which `remaining` codes fit, `code` among them.

    `clues` are the rows as they then read.
    """

    swapped: bool
    second_is_total: bool
    remaining: int
    estimated: bool
    code: Code
    clues: tuple[Clue, ...] = field(repr=False)

    @property
    def flags(self) -> str:
        """The options that read a transcript this way."""
        return " ".join(["--swapped"] * self.swapped + ["--second-is-total"] * self.second_is_total)

    @property
    def text(self) -> Message:
        ways = ["the two numbers are swapped"] * self.swapped
        ways += ["the second number counts all matches"] * self.second_is_total
        return Message(f"the rows fit if {' and then '.join(ways)} (", _left(self), ")")

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class OtherRule:
    """The name of a rule under which `remaining` codes fit every row, `code` among them.

    `clues` are the rows as they read under it.
    """

    rule: str
    remaining: int
    estimated: bool
    code: Code
    clues: tuple[Clue, ...] = field(repr=False)

    @property
    def text(self) -> Message:
        told = RULES[self.rule].summary
        return sentence(f"every row fits if an answer tells {told} (", _left(self), ")")

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Diagnosis:
    """Why no code fits. Every field is empty if one does.

    `impossible` names the rows whose answer no code could give. `repairs` are the corrections of
    a single row: those of the row most likely to be wrong first, and in each row the likeliest
    first. `clash` is a set of rows that no code fits, from which none can be dropped. `outsider`
    names a guess that fits every row, though the game's terms keep it from being the secret.
    `complete` is False if time ran out on a large board: all that is listed still holds, but there
    may be more repairs, or a smaller clash. `verdict` says that nothing fits, and what that means.
    """

    impossible: tuple[Message, ...] = ()
    repairs: tuple[Repair, ...] = ()
    clash: tuple[int, ...] = ()
    rereadings: tuple[Rereading, ...] = ()
    complete: bool = True
    other_rules: tuple[OtherRule, ...] = ()
    outsider: Message | None = None
    verdict: str = ""

    @property
    def likeliest_repairs(self) -> list[Repair]:
        """With a mark for each peg there may be a hundred for one row, so a few stand for them."""
        rows = itertools.groupby(self.repairs, key=lambda repair: repair.row)
        most = _OF_A_ROW if any(repair.feedback.marks for repair in self.repairs) else None
        return [repair for _, own in rows for repair in itertools.islice(own, most)]

    @property
    def findings(self) -> list[Message]:
        """All but the repairs, the rereadings and the other rules, as sentences."""
        found = [*self.impossible, *filter(None, [self.outsider])]
        if len(self.clash) > 1 and not self.repairs and not self.impossible:
            all_of = "both" if len(self.clash) == 2 else "all"
            clash = Message(wording.rows_named(self.clash), f" cannot {all_of} be right")
            if self.complete:
                rest = ", though without any one of them the others agree"
                clash = Message("no one correction is enough: ", clash, rest)
            found.append(clash)
        elif self.clash and not self.repairs and not self.impossible:
            alone = wording.rows_named(self.clash)
            found.append(Message(alone, " cannot be right, and correcting it is not enough"))
        if not self.complete:
            found.append(Message("time ran out, so there may be corrections that are not listed"))
        return list(map(sentence, found))


def _left(way: Rereading | OtherRule) -> Message:
    if way.remaining == 1 and not way.estimated:
        return Message(way.code)
    return wording.codes_remain(way.remaining, way.estimated, way.code.board)
