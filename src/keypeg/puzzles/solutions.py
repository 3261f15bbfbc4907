"""A puzzle's worked solution, in words."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from keypeg.coach import wording
from keypeg.coach.facts import Fact
from keypeg.puzzles.bitsets import Grid, code_sets
from keypeg.puzzles.reasoning import Inference, Reasoner
from keypeg.rules import Board, Clue, Code
from keypeg.rules.messages import Message, joined, sentence


@dataclass(frozen=True)
class Step:
    """What the `rows` (counted from 1) show, given the steps before.

    `possible[position][color]`, both from 0, is the notes grid after this step.
    """

    text: Message
    rows: tuple[int, ...]
    possible: Grid = field(repr=False)

    def __str__(self) -> str:
        return self.text


def worked_solution(clues: Sequence[Clue], answer: Code, unit: str = "") -> tuple[Step, ...]:
    """`unit` is what to call a symbol, if not what the coach calls it."""
    sets, palette = code_sets(answer.board.rules), wording.Palette(answer.board)
    palette.unit = palette.unit and (unit or palette.unit)
    inferences = Reasoner(sets, [sets.fitting(clue) for clue in clues]).solution()
    known, steps = sets.every, list[Step]()
    for inference in inferences:
        known = sets.keeping(inference.facts, known)
        if inference.supposed:
            text = _trial(inference.supposed, inference, palette)
        else:
            text = sentence(
                shows(_numbers(inference), inference.facts, palette, "now" * bool(steps))
            )
        if inference is inferences[-1]:
            text = Message(text, " So the code is ", answer, ".")
        rows = {row for link in (*inference.chain, inference) for row in _numbers(link)}
        steps.append(Step(text, tuple(sorted(rows)), sets.grid(known)))
    return tuple(steps)


def shows(
    rows: Sequence[int], facts: Sequence[Fact], palette: wording.Palette, adverb: str = ""
) -> Message:
    """ "row 2 now rules out red, and shows that blue is in position 1"."""
    together = "together, taken case by case," * (len(rows) > 1)
    said = [wording.rows_named(rows), together, adverb, _does(facts, palette, len(rows) == 1)]
    return joined(filter(None, said))


def _does(facts: Sequence[Fact], palette: wording.Palette, singular: bool) -> Message:
    absent = [fact.color for fact in facts if fact.kind == "absent"]
    others = _claims([fact for fact in facts if fact.kind != "absent"], palette)
    ending, does = "s" * singular, []
    if absent:
        does.append(Message(f"rule{ending} out ", palette.named(absent)))
    if others:
        last = ", and that " if len(others) > 2 else " and that "
        does.append(Message(f"show{ending} that ", joined(others, ", that ", last)))
    return joined(does, ", and ")


def _claims(facts: Sequence[Fact], palette: wording.Palette) -> list[Message]:
    """A clause for each colour, or for several of which the same is true."""
    alike: dict[str, list[int]] = {}
    for color in dict.fromkeys(fact.color for fact in facts):
        alike.setdefault(_predicate(facts, [color], palette.board), []).append(color)
    return [
        Message(palette.named(colors), " ", _predicate(facts, colors, palette.board))
        for colors in alike.values()
    ]


def _predicate(facts: Sequence[Fact], colors: Sequence[int], board: Board) -> str:
    """All that the facts say of the first colour: "is in the code but is not in position 1"."""
    merged: dict[str, Fact] = {}
    for fact in (fact for fact in facts if fact.color == colors[0]):
        before = merged.get(fact.kind, fact)
        merged[fact.kind] = replace(before, places=tuple(sorted({*before.places, *fact.places})))
    said = {kind: fact.predicate(board, len(colors) > 1) for kind, fact in merged.items()}
    barred = said.pop("not-at", "")
    return " but ".join(filter(None, [" and ".join(said.values()), barred]))


def _trial(supposed: Fact, trial: Inference, palette: wording.Palette) -> Message:
    links = [shows(_numbers(link), link.facts, palette, "then") for link in trial.chain]
    denial, *further = trial.facts
    which = Message(", which ", _does(further, palette, True)) if further else ""
    parts = [
        Message("suppose that ", supposed.claim(palette)),
        *links,
        Message("but then no code fits ", wording.rows_named(_numbers(trial))),
        Message("so ", denial.claim(palette), which),
    ]
    return joined(map(sentence, parts))


def _numbers(inference: Inference) -> list[int]:
    return [row + 1 for row in inference.rows]
