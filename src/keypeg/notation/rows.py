"""From records to rows: one alphabet and length for the text, and each guess with its answer."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from keypeg.notation.answers import Said
from keypeg.notation.colors import SPELLINGS
from keypeg.notation.guesses import Alphabet, is_squares
from keypeg.notation.known import LONGEST_CLUE, Record
from keypeg.notation.lines import LOUD, Reading, answer_alone, readings
from keypeg.notation.statements import statement_in
from keypeg.notation.vocabulary import kinds_in

Options = dict[Record, list[Reading]]
Found = dict[tuple[str, int], Options]  # for each alphabet and length
Alone = Callable[[Record], Reading | None]


class Layout(NamedTuple):
    """One way to read the text. A row may lack its answer; `loose` are answers with no guess."""

    alphabet: str
    pegs: int
    style: str = "plain"
    rows: Sequence[Reading] = ()
    loose: Sequence[Reading] = ()

    @property
    def saids(self) -> list[Said]:
        return [row.said for row in self.rows if row.said]

    @property
    def several(self) -> bool:
        """Whether the game is on several boards at once."""
        return any(row.full and row.boards > 1 for row in self.rows)

    def explained(self) -> int:
        """How many records went into whole rows. Bare numbers count only if they run in turn."""
        whole = [row for row in self.rows if row.said]
        turns = [[*range(n, n + len(whole))][::way] for n in (0, 1) for way in (1, -1)]
        if self.style == "numbered" and [row.number for row in whole] not in turns:
            return 0
        return sum(1 + len(row.echo) for row in whole)

    def possible(self) -> bool:
        saids = (row.said for row in self.rows if row.said and not row.full)
        return all(sum(said.bare) + len(said.signs) <= self.pegs for said in saids)


def _is_cut_short(row: Reading) -> bool:
    """Whether the answer is just the end of a spaced word: the T E of S L A T E."""
    first, *later = row.guess.pegs
    gap = row.record.text[row.guess.start + len(first) :].partition([*later, "\n"][0])[0]
    start, *more = row.record.text[row.guess.end :].split(gap or "\n")
    alike = all(own in SPELLINGS or (len(own) == 1 and not own.isdecimal()) for own in more)
    return row.guess.spaced and bool(more) and alike and not start


def _is_in_turn(layout: Layout) -> bool:
    numbers = [row.number for row in layout.rows if row.number is not None]
    return all(abs(one - other) == 1 for one, other in pairwise(numbers))


# What is usual, the weightiest first. Each keeps the layouts that it holds for, if there are any.
_CONVENTIONS: list[Callable[[Layout], bool]] = [
    lambda layout: not any(row.remark == LOUD for row in layout.rows),
    Layout.possible,
    _is_in_turn,
    lambda layout: not all("answer" in kinds_in(row.guess.word) for row in layout.rows),
    lambda layout: not any(row.remark for row in layout.rows),
    lambda layout: all(row.style == layout.style for row in layout.rows),
    lambda layout: not any(map(_is_cut_short, layout.rows)),
    lambda layout: layout.style != "numbered" or len(layout.rows) > 1,
    lambda layout: layout.style != "answer first",
    lambda layout: layout.alphabet == "the game's symbols",
    lambda layout: layout.alphabet == "digits",
    lambda layout: (
        not any(map(str.isalpha, layout.rows[0].record.text[: layout.rows[0].guess.start]))
    ),
    lambda layout: layout.pegs == 4 and (layout.style != "numbered" or len(layout.rows) > 2),
    lambda layout: layout.alphabet == "letters",
]


def all_readings(
    records: Sequence[Record], alphabets: list[Alphabet], defined: frozenset[str], fewest: int
) -> Found:
    found: Found = defaultdict(lambda: defaultdict(list))
    for record in (own for own in records if _may_be_a_clue(own) and not is_squares(own.text)):
        for alphabet in alphabets:
            guesses = dict.fromkeys(alphabet.guesses(record.text))
            # A number that is too short may have lost its leading zero, which is worth saying.
            long = (own for own in guesses if len(own.pegs) + own.numeral >= fewest)
            every = [own for guess in long for own in readings(record, guess, defined)]
            for own in every:
                found[alphabet.name, len(own.guess.pegs)][record].append(own)
            if any(map(_is_certain, every)):
                break
    return found


def _may_be_a_clue(record: Record) -> bool:
    return not record.comment and len(record.text) <= LONGEST_CLUE


def _is_certain(own: Reading) -> bool:
    """A run of digits with its answer, or of whole names with counts, needs no other reading."""
    if not own.said or own.remark or len(own.guess.pegs) < 3:
        return False
    names = (len(peg) > 2 and peg in SPELLINGS for peg in own.guess.spelled)
    return own.guess.numeral or (bool(own.said.numbers) and all(names))


def layouts(
    records: Sequence[Record], found: Found, defined: frozenset[str], stated_pegs: int | None
) -> list[Layout]:
    """The layouts that explain most of the text, and of those the most usual."""
    made = [
        _laid_out(Layout(*key, style), records, options, defined)
        for key, options in found.items()
        for style in sorted({own.style for every in options.values() for own in every})
    ]
    most = max(map(Layout.explained, made), default=0)
    surviving = [layout for layout in made if layout.explained() == most > 0]
    for usual in (lambda layout: layout.pegs == stated_pegs, *_CONVENTIONS):
        surviving = [*filter(usual, surviving)] or surviving
    return surviving


def _laid_out(
    layout: Layout, records: Sequence[Record], options: Options, defined: frozenset[str]
) -> Layout:
    like = next(iter(options.values()))[0].guess

    def alone(record: Record) -> Reading | None:
        fit = _may_be_a_clue(record) and not record.in_table
        return answer_alone(record, like, defined) if fit else None

    items = _items(records, _chosen(options, layout.style), alone)
    # In a shared grid, all the answers stand in one block and all the guesses in another.
    if grid := _grid(items) or _grid([own for own in items if own.said or not _is_chatter(own)]):
        return layout._replace(rows=grid)
    rows, loose = _paired([*_continued(items, alone)])
    kept = [row for row in rows if row.said or not (_is_chatter(row) or _is_a_sentence(row))]
    return layout._replace(rows=kept, loose=loose)


def _chosen(options: Options, style: str) -> dict[Record, Reading]:
    """The most usual reading of each record."""
    styles = (style, "plain", "answer first")
    kept = [[own for own in every if own.style in styles] for every in options.values()]
    clues = [[own for own in every if own.said] for every in kept]
    signed = any(own.said and "+" in own.said.marks for every in clues for own in every)
    linked = _are_linked([every for every in kept if any(own.said for own in every)])

    def oddities(own: Reading) -> tuple[int, ...]:
        usual = not own.said, own.style != style, own.remark, not own.full, own.linked == signed
        return linked and not own.linked, *usual, own.number is None

    return {every[0].record: min(every, key=oddities) for every in kept if every}


def _are_linked(clues: list[list[Reading]]) -> bool:
    """A dash leads up to the answer if it does so on every line, and is not needed as a mark."""
    everywhere = all(any(own.linked for own in every) for every in clues)
    needed = all(any(own.full and not own.linked for own in every) for every in clues)
    leads = any(own.linked and own.said for every in clues for own in every)
    return everywhere and leads and not needed


def _items(records: Sequence[Record], chosen: dict[Record, Reading], alone: Alone) -> list[Reading]:
    """The reading of each record that has one. A guess that waits may be echoed, or answered."""
    items: list[Reading] = []
    for record in records:
        best, last = chosen.get(record), items[-1] if items else None
        if best is None:
            best = alone(record)
        elif last is None or last.said:
            pass
        elif best.guess.spelled == last.guess.spelled:
            echo = (*last.echo, items.pop().record)
            best = best._replace(number=best.number or last.number, echo=echo)
        elif not best.said or "answer" in kinds_in(best.guess.word):
            best = alone(record) or best
        items += [best] if best else []
    return items


def _pattern(items: list[Reading]) -> str:
    """A letter for each: A for an answer, G for a guess, and C for a whole clue."""
    return "".join("A" if not own.guess.pegs else "C" if own.said else "G" for own in items)


def _grid(items: list[Reading]) -> list[Reading]:
    guesses = [own for own in items if own.guess.pegs]
    half = len(guesses)
    cases = {(own.guess.word.isupper(), own.guess.word.islower()) for own in guesses}
    blocks = ("A" * half + "G" * half, "G" * half + "A" * half)
    if half < 2 or len(cases) > 1 or _pattern(items) not in blocks:
        return []
    return [*map(_joined, guesses, (own for own in items if own.said))]


def _paired(items: list[Reading]) -> tuple[list[Reading], list[Reading]]:
    """Each guess with its answer, and the answers that belong to none."""
    if items and _pattern(items) == "AG" * (len(items) // 2):
        return [*map(_joined, items[1::2], items[::2])], []
    rows: list[Reading] = []
    loose = []
    for item in items:
        if item.guess.pegs:
            rows.append(item)
        elif rows and not rows[-1].said:
            rows[-1] = _joined(rows[-1], item)
        else:
            loose.append(item)
    return rows, loose


def _is_chatter(own: Reading) -> bool:
    """Whether a word with no answer is just a word, or a code is the secret and no guess."""
    guess, text = own.guess, own.record.text
    talk = guess.wordy and (guess.word.istitle() or text[: guess.start].endswith((" to ", " a ")))
    return talk or bool(statement_in(text).terms.keys() & {"aside", "symbols"})


def _is_a_sentence(own: Reading) -> bool:
    return own.guess.wordy and bool(own.remark)


def _joined(guess: Reading, answer: Reading) -> Reading:
    echo, remark = (*guess.echo, answer.record, *answer.echo), max(guess.remark, answer.remark)
    return guess._replace(said=answer.said, answer=answer.answer, remark=remark, echo=echo)


def _continued(items: list[Reading], alone: Alone) -> Iterator[Reading]:
    """Counts may go on in the next sentence, or line, if they have lines of their own."""
    last = None
    for item in items:
        both = _together(last, item, alone) if last and not item.guess.pegs else None
        if last and not both:
            yield last
        last = both or item
    yield from [last] if last else []


def _together(last: Reading, more: Reading, alone: Alone) -> Reading | None:
    stopped = last.answer.rstrip().endswith(".") and more.said and more.said.prose
    apart = last.guess.pegs and last.record.line != more.record.line and not stopped
    if apart or not last.said or not last.said.counts:
        return None
    for text in (more.answer, re.sub(r"^[^:]*:", "", more.answer)):
        both = alone(more.record._replace(text=f"{last.answer} , {text}"))
        if both and both.said and len({*both.said.marks}) == len(both.said.marks):
            return _joined(last, both._replace(record=more.record))
    return None
