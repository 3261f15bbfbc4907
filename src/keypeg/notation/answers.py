"""The grammar of an answer, and of what may stand before and after a clue on its line.

It says what was written, in the writer's own marks. `meanings` settles what those stand for.
"""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from parsy import Parser, fail, peek, seq, success

from keypeg.notation.parsing import Parsed, either, end, kind, no, one_or_more, parsed, such
from keypeg.notation.vocabulary import Token, tokens

ALL, REST, BOTH = -1, -2, -3
_SILENT = {"glue", "is"}
_TELLING = {"mark", "number", "place", "right", "wrong", "not", "all", "thing", "row"}


class Said(NamedTuple):
    """An answer as it was written: bare `numbers`, `marks` in a row, or both, as counts."""

    numbers: tuple[int, ...] = ()
    marks: tuple[str, ...] = ()
    digits: str = ""  # bare numbers that were written as one, such as 12 or 20110
    won: bool = False
    prose: bool = False

    @property
    def bare(self) -> tuple[int, ...]:
        return () if self.marks else self.numbers

    @property
    def signs(self) -> tuple[str, ...]:
        return () if self.numbers else self.marks

    @property
    def counts(self) -> list[tuple[int, str]]:
        return [*zip(self.numbers, self.marks, strict=False)]


@lru_cache(maxsize=4096)
def spoken(text: str, defined: frozenset[str] = frozenset()) -> list[Token]:
    """The tokens of `text`, without the words that only join others."""
    found = tokens(text, defined)
    return [own for before, own in pairwise([None, *found]) if own and _counts_for(own, before)]


def _counts_for(token: Token, before: Token | None) -> bool:
    """Some small words matter in one place: "1 to 6", "A to F", "repeats on"."""
    if _SILENT.isdisjoint(token.kinds) or not _TELLING.isdisjoint(token.kinds):
        return True
    after = before.kinds.keys() if before else set()
    if "to" in token:
        return bool(after & {"number", "digits", "article"})
    return token.text == "on" and bool(after & {"repeat", "link"})


# What a count is of: "black", "well placed", "right colour but in the wrong position".

right, wrong, not_, place = kind("right"), kind("wrong"), kind("not"), kind("place")
thing, color, mark = kind("thing"), kind("color"), kind("mark")
number = no(such(kind("digits"), lambda text: text[0] == "0" != text)) >> such(
    kind("number"), lambda n: n <= 10
)
gap = kind("pause", "bracket", "and", "but", "'.'", "'/'", "'|'", "':'", "'-'")
exact, near = such(mark, "exact".__eq__), such(mark, "near".__eq__)
verdict = (not_ >> right).result(False) | right.result(True) | wrong.result(False)
noun = kind("thing", "color")

placed = either(
    not_
    >> kind("article").optional()
    >> (right | exact).optional()
    >> place
    >> right.optional()
    >> success(False),
    place >> (verdict << no(noun) | not_.result(False) << no(kind("present"))),
    (verdict | exact.result(True)) << place,
    place.result(True),
)
# In "right colour and position", one verdict serves both.
shared = verdict << kind("both").optional() << noun << kind("and", "'/'") << place << no(verdict)
attribute = either(
    shared.map(lambda good: "exact" if good else "miss"),
    verdict.optional(True)
    .bind(lambda good: placed if good else fail(""))
    .map(lambda good: "exact" if good else "near")
    << no(place),
    placed.map(lambda good: "exact" if good else "near"),
    (not_ >> kind("present", "match", "right") | wrong).result("miss"),
    (right >> color | color << right).result("colour"),
    kind("right", "match").result("correct"),
    kind("present").result("present"),
    such(mark, lambda name: name in ("exact", "near", "miss", "total")),
)


def _label(attributes: list[str]) -> Parser:
    """What a peg with all these attributes is. A word on its place outweighs one on its colour."""
    firm = {*attributes} & {"exact", "near", "miss", "total"}
    if firm == {"miss", "near"} and attributes[0] == "miss":
        return success("miss")
    if len(firm) > 1 or sum(name in firm for name in attributes) > 2:
        return fail("")
    return success(firm.pop() if firm else "colour" if "colour" in attributes else attributes[-1])


aside = thing | color << no(right) | kind("article") << no(kind("means"))
# In the legend "+ right place, - wrong place", the comma ends the first meaning.
within = no(kind("pause") >> kind("'-'")) >> gap
joint = (within | aside | kind("only") | kind("both", "all") << no(number)).many()
attributes = one_or_more(
    (aside >> (aside | kind("and", "'+'")).many()).optional() >> attribute, joint >> attribute
)
description = attributes.bind(_label) << (noun | kind("only") << no(number)).many()
label = either(
    (right.optional() >> color >> kind("only") << no(number)).result("near"),
    description,
    noun.many() >> such(mark, lambda name: name not in "./") << kind("thing", "match").many(),
    color.result("colour"),
)

# Counts: "1 black, 2 white", "B1 W2", "two are right but only one is in its place".

quantity = either(
    kind("all") >> number,
    number << kind("all").optional(),
    kind("rest").result(REST),
    (noun.many() >> kind("all")).result(ALL),
    kind("'neither'").result(0) << peek(kind("only")),
    kind("both").result(BOTH),
    kind("article").result(1) << peek(such(mark, lambda name: len(name) > 1)),
)
times = such(mark, "x".__eq__)
count_first = seq(
    kind("only").many().map(bool),
    quantity << (times << peek(such(mark, str.isalpha))).optional() << kind("link").optional(),
    (thing.many() >> kind("only")).optional().map(bool),
    label | not_.result("near"),
).combine(lambda only, n, of_them, name: (n, name, only or of_them or n in (REST, BOTH)))
label_first = seq(
    label << kind("link", "bracket", "'-'").many() << times.optional(), number
).combine(lambda name, n: (n, name, False))


def _counts(found: list[tuple[int, str, bool]]) -> Said:
    numbers, names = [n for n, _, _ in found], [name for _, name, _ in found]
    numbers = [numbers[at - 1] if n == BOTH and at else n for at, n in enumerate(numbers)]
    # "Two are right, and one of them is misplaced" begins with a total.
    if names[0] in ("correct", "present", "colour") and any(part for _, _, part in found[1:]):
        names[0] = "total"
    return Said(tuple(2 if n == BOTH else n for n in numbers), tuple(names))


counts = either(
    *(
        one_or_more(own, own | gap >> own | gap >> gap.many() >> own)
        for own in (count_first, label_first)
    )
).map(_counts)
# With no number, "right digit, wrong place" is one digit, and "wrong" is all of them.
uncounted = such(description, lambda name: name in ("exact", "near", "miss")).map(
    lambda name: Said((ALL if name == "miss" else 1,), (name,))
)

# Bare numbers: "1 2", "(1,2)", "1/2", "12", and "2/7 correct".

figure = such(kind("digits"), lambda digits: int(digits[:3]) <= 10 and len(digits) < 3).map(int)
between = kind("','", "';'", "'/'", "'-'", "'+'", "'.'", "':'", "'|'", "'│'", "and")
numbers = seq(figure, between.optional()).bind(
    lambda first: figure.sep_by(
        kind(f"'{first[1]}'") if first[1] in [*",;/-+.:|│"] else success(0), min=1, max=2
    ).map(lambda others: Said((first[0], *others)))
)
out_of = seq(figure << kind("'/'", "'out of'") << figure, label).combine(
    lambda n, name: Said((n,), (name,))
)
digits = kind("digits").map(lambda text: Said(digits=text))
# As marks: "2 0 1 1 0", and on several boards "20110 00100".
spaced_digits = either(
    such(kind("digits"), {*"012"}.__contains__).sep_by(kind("','").optional(), min=4),
    such(kind("digits"), re.compile("[012]{4,}").fullmatch).sep_by(between.optional(), min=2),
)

# Marks in a row: "BWW", "🟩⬛🟨⬛", "red gray gray", "correct, absent, present".

comma = kind("','", "';'", "'|'", "'and'").optional()
article = kind("article") >> such(mark, lambda name: len(name) > 1)
marks = (no(article) >> (mark.map(lambda name: (name,)) | kind("marks")) << thing.many()).sep_by(
    comma, min=1
)
verdicts = either(
    such(mark, lambda name: name in ("exact", "near", "miss")),
    right.result("correct"),
    kind("present").result("present"),
    wrong.result("miss"),
).sep_by(comma, min=3)

nothing = kind("nothing") | such(kind("number"), (0).__eq__) << noun.many() << kind("only").many()
win = kind("win")
_FORMS = [
    win.result(Said(won=True)),
    digits,
    nothing.result(Said()),
    spaced_digits.map(lambda found: Said(digits="".join(found))),
    numbers,
    marks.map(lambda groups: Said(marks=sum(groups, ()))),
    verdicts.map(lambda names: Said(marks=tuple(names))),
    out_of,
    counts,
    uncounted,
]

# Around a clue. A lead is what comes first on its line: a bullet, a row's number, who speaks.

link = either(
    kind("unknown") >> kind("'='"),
    kind("link", "pause", "bracket", "lead", "verb", "answer"),
    no(mark) >> kind("and"),
    kind("'i'") << no(kind("mark", "means")),
)
links = link.many()
of_all = kind("'/'", "'out of'") >> kind("number") | kind("number") << peek(
    kind("link", "'-'") | end
)
row_number = either(
    kind("row", "'#'").at_least(1)
    >> kind("'.'", "'#'", "'='").many()
    >> kind("number")
    << of_all.optional(),
    kind("number") << (kind("'.'", "')'", "':'") | kind("row").at_least(1)),
)
name = no(kind("doubt", "example")) >> kind("unknown", "lead", "game", "letter", "'-'", "'.'")
speaker = either(
    kind("'player'") >> kind("number") << peek(kind("verb")),
    seq(name.times(1, 4), kind("number").optional(), kind("':'", "']'", "'>'")),
    kind("unknown") << (kind("verb") | kind("','", "'|'", "';'")),
)
counter = kind("letter", "'ii'", "'iii'", "'iv'", "'vi'") << kind("'.'", "')'")
bullet = kind("'-'", "'*'", "'•'", "'·'") << no(kind("sign"))
lead_word = either(
    speaker,
    link,
    no(number) >> kind("row", "ordinal", "thing"),
    kind("'-'") << peek(kind("unknown", "verb", "lead", "row", "answer")),
)
lead = ((bullet | counter).optional() >> (row_number | lead_word.result(None)).many()).map(
    lambda found: next((n for n in found if n is not None), None)
)
bare_lead = links >> figure << links
ending = (kind("pause", "bracket", "link", "'.'").result(False) | win).many().map(any)
# "(256 left)" gives True. So does a number that is too large for a count and too short for a guess.
tally = kind("digits") << (kind("','", "link") >> kind("digits")).many()
called_left = kind("unknown", "code", "lead", "may").times(0, 2) >> kind("left").at_least(1)
codes_left = (
    either(tally >> called_left.map(bool), tally.map(lambda n: len(n) == 2 and n > "10"))
    << ending
    << end
)


@lru_cache(maxsize=4096)
def lead_in(text: str) -> tuple[int | None, bool] | None:
    """If `text` is a lead: the row's number, and whether nothing shows it to be one."""
    stream = spoken(text.rstrip().removesuffix(" -"))
    for parser in (lead, bare_lead):
        if (found := parsed(parser, stream)) and not found.rest:
            return found.value, parser is bare_lead
    return None


@lru_cache(maxsize=4096)
def answers_in(text: str, defined: frozenset[str], led: bool = False) -> list[Parsed]:
    """Each answer that `text` starts with, or with `led` has after a lead; the longest first."""
    stream, prose = spoken(text, defined), any("is" in token for token in tokens(text))
    starts = (parsed(opening, stream) for opening in (links, lead)[: 1 + led])
    rests = {len(start.rest): start.rest for start in starts if start and start.rest}
    found = (parsed(form, rest) for rest in rests.values() for form in _FORMS)
    answers = [Parsed(own.value._replace(prose=prose), own.rest) for own in found if own]
    return sorted(answers, key=lambda answer: len(answer.rest))
