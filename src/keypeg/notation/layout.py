"""Stage 3: the records as guesses and answers, given an alphabet and a number of pegs."""

import operator
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from keypeg.notation.alphabets import Alphabet
from keypeg.notation.answers import Said, kinds, read_said, tokens
from keypeg.notation.known import Known
from keypeg.notation.readings import Reading, answers_in, readings
from keypeg.notation.records import Record
from keypeg.notation.text import LONGEST


class Layout(NamedTuple):
    """The records that are clues in this alphabet and length, each with its readings, and the
    `others`, each with the number of clues above it. `answered` counts the records that make up
    the clues that have an answer."""

    alphabet: Alphabet
    pegs: int
    clues: list[tuple[Record, list[Reading]]]
    others: list[tuple[Record, int]]
    answered: float
    # The pegs and colours of another board on which the records read as well.
    rival: tuple[int, int] | None = None


def readings_of(record: Record, alphabet: Alphabet, known: Known) -> Iterator[Reading]:
    for reading in readings(record.text, alphabet, known.board.rule.shape == "marks"):
        code = reading.code
        in_its_cell = code.end <= record.text.find(" : ") + 1 and reading.row is None
        in_its_cell &= reading.answer.lstrip().startswith(":") or not reading.said
        usual = not code.grouped or len(code.pegs) == known.board.pegs
        if usual and (in_its_cell or not record.tabled):
            yield reading


def lay_out(records: Sequence[Record], alphabet: Alphabet, pegs: int, known: Known) -> Layout:
    """Give each guess the answer that is on its line, on the lines below, or in a block apart."""
    lines = [
        (record, [r for r in readings_of(record, alphabet, known) if len(r.code.pegs) == pegs])
        for record in records
    ]
    # Where each answer has a line of its own, BBWW under a guess is not the next guess.
    apart = not any(r.said for _, found in lines for r in found if r.doubt < 3)
    clues: list[tuple[Record, list[Reading]]] = []
    others: list[tuple[Record, int]] = []
    spans: list[float] = []
    for record, found in _blocks_paired(lines) if apart else lines:
        joined = _joined(clues[-1][1], record, pegs) if clues and (apart or not found) else []
        if joined:
            clues[-1] = clues[-1][0], joined
            spans[-1] += 0.9
        elif found:
            clues.append((record, found))
            spans.append(max(_weight(reading, record, alphabet) for reading in found))
        else:
            others.append((record, len(clues)))
    if alphabet.name == "words":
        # Bare words above the game are its title, or the words that a terminal offers.
        first = next((at for at, (_, own) in enumerate(clues) if any(r.said for r in own)), 0)
        others = [(own, 0) for own, _ in clues[:first]] + [
            (r, max(n - first, 0)) for r, n in others
        ]
        clues, spans = clues[first:], spans[first:]
    answered = sum(n for n, (_, own) in zip(spans, clues, strict=True) if any(r.said for r in own))
    return Layout(alphabet, pegs, clues, others, answered)


def _weight(reading: Reading, record: Record, alphabet: Alphabet) -> float:
    """How much of a clue a reading is: less if it is likely to be something else."""
    pegs, answer, gap = reading.code.pegs, reading.answer, "".join(reading.code.gaps[-1:])
    if alphabet.name == "words" and len(pegs) < 4 and "".join(pegs).capitalize() in record.typed:
        return 0.4  # "Ann 3"
    if set(pegs) <= set("🟩🟨⬛⬜") and re.fullmatch(r"\s*[a-z]{4,}\W*", answer):
        return 0.6  # the guess BLACK and its squares
    if gap and reading.said and reading.said.form == "marks":
        between, *cells = answer.split(gap)[:: 1 if reading.code_first else -1]
        if not between and alphabet.symbol.fullmatch("".join(cells[:1])):
            return 0.6  # a longer row, with the pegs at one end taken for key pegs
    return 1.0


def _blocks_paired(
    lines: list[tuple[Record, list[Reading]]],
) -> list[tuple[Record, list[Reading]]]:
    """Answers that stand in a block, or each above its guess, put below their guesses."""
    if len(lines) > 100:
        return lines
    guesses = [at for at, (_, found) in enumerate(lines) if found]
    answers = [at for at, (own, found) in enumerate(lines) if not found and _only_an_answer(own)]
    if not len(guesses) == len(answers) > 0:
        return lines
    # A number above the first guess may be anything, but words or squares are its answer.
    first = read_said(lines[answers[0]][0].text) or Said("digit")
    above = all(map(operator.lt, answers, guesses)) and (first.labels or first.form == "nothing")
    if not (guesses[-1] < answers[0] or above):
        return lines
    paired = [at for pair in zip(guesses, answers, strict=True) for at in pair]
    return [lines[at] for at in dict.fromkeys([*range(min(paired)), *paired, *range(len(lines))])]


def _only_an_answer(record: Record) -> bool:
    said = read_said(record.text) if len(record.text) <= LONGEST else None
    return bool(said and (said.numbers or len(said.labels) > 1 or said.form == "nothing"))


def _joined(above: list[Reading], record: Record, pegs: int) -> list[Reading]:
    """The readings above, with the answer that `record` gives or finishes, if it does."""
    if len(record.text) > LONGEST or record.tabled:
        return []
    lead, text, said = next(iter(answers_in(record.text)), (None, record.text, None))
    if lead and lead["row"] and (len(lead["row"]) > 2 or all(r.said for r in above)):
        return []  # in "134 1B", the 134 is a code that lacks a peg
    if said and said.pegs not in (None, pegs):
        return []
    return [
        reading._replace(said=whole, answer=f"{reading.answer} {text}", doubt=reading.doubt % 5)
        for reading in above
        if (whole := _finished(reading, text, said) if reading.said else said)
    ]


def _finished(begun: Reading, text: str, more: Said | None) -> Said | None:
    """Two counts may take a line each, and a clue in words may take two sentences."""
    halves = [own for own in (begun.said, more) if own and own.form == "counts"]
    if len(halves) == 2 and len(halves[0].labels) == len(halves[1].labels) == 1:
        one, other = halves
        both = Said("counts", one.numbers + other.numbers, one.labels + other.labels)
        return read_said(f"{begun.answer} {text}") or (both if one.labels != other.labels else None)
    worded = re.search("[a-z]{3}", begun.answer) and " " in text.strip()
    worded = worded and begun.said != Said("nothing")
    if not worded or not re.search("[LP]", kinds(tokens(text))):
        return None
    whole = read_said(f"{begun.answer} {text}")
    return whole if whole and whole.form == "counts" else None
