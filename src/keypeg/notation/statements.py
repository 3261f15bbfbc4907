"""The grammar of a line that is no clue: what it states of the game, and what it leaves in doubt.

Each production gives terms. Their keys are the fields of `GameOptions`, "title", "mark X" for a
legend, and "order 1" and "order 2" for the two numbers of an answer.
"""

import re
import string
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

from parsy import Parser, peek, seq

from keypeg.notation.answers import (
    attribute,
    color,
    description,
    label,
    mark,
    not_,
    noun,
    place,
    placed,
    spoken,
    thing,
    verdict,
)
from keypeg.notation.colors import INITIALS, SPELLINGS
from keypeg.notation.parsing import either, end, kind, no, one_or_more, parsed, such, word
from keypeg.notation.vocabulary import Token, kinds_in, tokens

Terms = dict[str, Any]
_FIRM = ("exact", "near", "miss")
_STATING = {"thing", "color", "place", "present", "length", "title", "right", "wrong", "means"}
_NAMED = {"exact", "black", "white", "red", "bull", "cow", "strike", "ball"}
_EITHER_WAY = {"secrets", "repeats", "leading_zero", "blank"}
_STOPS = {*",;:.!?()[]|"}
_SIGNS = ("tick", "cross")
_HARMLESS = {"title", "lock", "aside", "next_game", "several"}


class Statement(NamedTuple):
    """The `terms` of a line. `doubt` is what was not understood, and `figures` may be guesses."""

    terms: Terms
    doubt: str | None = None
    figures: tuple[str, ...] = ()
    left: frozenset[str] = frozenset()  # the kinds and 'texts' of the words that nothing took


def says(parser: Parser, **terms: Any) -> Parser:
    return parser.result(terms)


number, digits, code, hue = kind("number"), kind("digits"), kind("code"), kind("hue")
many = such(number, lambda n: n >= 3)
colon, dash = kind("':'", "'='", "'?'"), kind("'-'")
yes = kind("may", "'on'") | kind("'y'", "'✅'", "'✓'", "'✔'") << end
denied = kind("without", "not") | such(number, (0).__eq__) | kind("'n'", "'❌'", "'✗'") << end
repeat, distinct = kind("repeat"), kind("distinct")

# Legends: "O = right place", "black is a right digit in its place", "G (green): …", "R = red".

means = kind("means").at_least(1)
named_mark = such(mark, lambda name: name not in ("exact", "near", "miss", "total"))
gloss = kind("'('") >> (mark | kind("wrong")) << kind("')'")
subject = (named_mark | kind("'!'", "'='", "'>'") << peek(kind("means"))) << (
    gloss | noun.many() << kind("')'").optional()
)
told = kind("article", "'one'", "bracket").many() >> description
firm = such(told, lambda name: name in ("exact", "near"))
named = hue | such(mark, lambda name: len(name) > 1)
alias = (named | kind("article") >> named) << no(mark >> no(kind("'='")))
legend = either(
    seq(subject << means, told | alias) << no(kind("':'") >> number),
    seq(such(subject, lambda name: name not in "-./!=>i"), firm << no(kind("'='") >> mark)),
    seq(such(digits, lambda text: len(text) == 1) << means << no(number), told | alias),
    seq(such(subject, lambda name: name not in "-.!?ai") << peek(kind("article")), alias),
    seq(kind("','", "';'") >> kind("'-'"), told),
    seq(kind("unknown") << kind("'='", "'means'"), told),
    seq(
        description
        << (means | kind("bracket", "'with'")).optional()
        << (kind("article") << peek(mark)).optional(),
        such(named_mark, lambda name: name not in ".?-")
        << no(number)
        << peek(kind("pause", "bracket", "and", "thing", "'.'") | end),
    ).combine(lambda meaning, name: (name, meaning)),
).combine(lambda name, meaning: {f"mark {name}": meaning})

# The order of the numbers: "first is white", "whites first", "cows then bulls", "(white, black)".

count_of = (
    such(label, lambda name: name in "bwca" or (name[1:] and name not in _SIGNS)) << noun.many()
)
ordinal = such(kind("ordinal"), lambda n: n < 3)
spare = noun | kind("means", "answer", "'column'", "'one'", "verb", "lead", "unknown")
filler = (no(kind("then")) >> spare).times(0, 3)
order = either(
    seq(ordinal << filler, count_of),
    seq(count_of << filler, ordinal).combine(lambda name, n: (n, name)),
).combine(lambda n, name: {f"order {n}": name})
first = such(ordinal, (1).__eq__).optional()
parted = kind("','", "'/'", "'-'", "'|'", "';'").optional()
pair = either(
    such(seq(attribute << parted, attribute), lambda both: {*both} == {"exact", "near"})
    << no(kind("means")),
    kind("answer") >> (colon | kind("bracket")).many() >> seq(count_of << kind("and"), count_of),
    seq(count_of << filler << kind("'after'"), count_of).map(lambda both: both[::-1]),
    seq(count_of << first << parted << kind("and").optional() << filler << kind("then"), count_of),
    seq(count_of << parted, count_of) << no(such(mark, ".".__ne__) | number | kind("means")),
)
orders = such(pair, lambda both: both[0] != both[1]).combine(
    lambda first, second: {"order 1": first, "order 2": second}
)

# The board: "5x8", "8 colours", "a 3-digit lock", "digits 0 to 9", "Colours: R G B Y O P".

all_different = says(distinct, secrets="distinct").optional({})
pin = says(many >> thing >> kind("'pin'"), lock=True)
size = seq(
    such(number, lambda n: 0 < n <= 10) << such(mark, "x".__eq__),
    such(number, lambda n: 1 < n <= 26),
    (kind("without") >> repeat).result(False).optional(),
).combine(lambda pegs, colors, repeats: {"pegs": pegs, "colors": colors, "repeats": repeats})
piece, spare_word = thing | place, kind("may", "unknown").optional()
a_code, whole = (
    kind("'code'", "'secret'", "'sequence'", "'combination'"),
    kind("code", "lock", "thing"),
)
# "Four different colours" is the length only beside a word such as "code".
length = either(
    seq(a_code >> many, all_different << spare_word << (piece | color) << no(attribute)),
    seq(many, all_different << spare_word << (piece | color << peek(whole)) << no(attribute)),
).combine(lambda n, apart: {"pegs": n, **apart}) | seq(
    many, distinct.optional() << spare_word << color << no(attribute)
).combine(lambda n, apart: {"colors": n, "different": apart})
setting = either(
    (kind("length") >> colon.optional() | piece >> colon) >> many.map(lambda n: {"pegs": n}),
    color >> kind("may", "present").many() >> colon.optional() >> many.map(lambda n: {"colors": n}),
) << no(kind("to", "digits", "'x'") | kind("','") >> digits >> kind("','"))
bound = digits | kind("letter") | number.map(str)


def _span(first: str, last: str) -> Terms | None:
    if {*last} == {"9"} and len(first) == len(last) > 2 and {*first[1:]} == {"0"}:
        return {"symbols": (*string.digits,), "pegs": len(last), "leading_zero": first[0] == "0"}
    if first in ("0", "1") and last.isdecimal() and 2 < int(last[:3]) <= 26:
        return {"symbols": tuple(map(str, range(int(first), int(last) + 1)))}
    if first == "a" and len(last) == 1 and "c" <= last <= "z":
        return {"symbols": (*string.ascii_uppercase[: ord(last) - 96],)}
    return None


span = such(
    seq(bound << (kind("to").at_least(1) | kind("'.'").at_least(2)), bound).combine(_span), bool
)
listing = (kind("','", "and", "'/'", "'-'", "bracket") << no(end)).many()
item = such(word, lambda text: text[0].isalnum() or text == "_" or text in SPELLINGS or text > "☀")
some = one_or_more(item, item | listing >> item)


def _symbols(items: list[str]) -> Terms | None:
    items = [text for text in items if text not in ("and", "or", "und", "et")]
    items = [*items[0]] if len(items) == 1 and items[0] not in SPELLINGS else items
    single = all(len(text) < 3 for text in items)
    names = tuple(text.capitalize() if single and text.isalpha() else text for text in items)
    return {"symbols": names} if 2 < len(names) == len({*names}) <= 26 else None


one_hue = such(word, lambda text: text in SPELLINGS or text in INITIALS)
symbols = either(
    noun
    >> kind("may", "present", "unknown").many()
    >> colon
    >> kind("bracket").many()
    >> no(span)
    >> such(some.map(_symbols), bool)
    << kind("bracket", "'.'").many()
    << end,
    such(one_hue.sep_by(listing << no(kind("'.'")), min=5).map(_symbols), bool),
    such(such(digits, lambda text: len(text) < 3).sep_by(listing, min=5).map(_symbols), bool),
)

# Repeats: "no digit repeats", "Repeats: no", "all different", "a colour may be used twice".

loosely = (noun | kind("present", "all", "article", "code", "'same'", "may", "'use'")).many()
answered = (noun | colon | dash | kind("'('", "code")).many()
refused = yes.many() >> colon.optional() >> denied << yes.many()
repeats = either(
    says(kind("'guess'", "'guesses'") >> loosely >> repeat),
    says(denied >> kind("'necessarily'", "'need'", "all").many() >> distinct, secrets="any"),
    says(distinct >> answered >> denied << no(repeat | noun), secrets="any"),
    says(repeat >> answered >> refused << no(kind("zero_first", "blank")), secrets="distinct"),
    says(
        denied >> kind("'two'").optional() >> loosely >> repeat << noun.many() << yes.many(),
        secrets="distinct",
    ),
    says(many >> noun >> distinct << no(attribute | place), secrets="distinct"),
    says(repeat >> answered >> yes << (colon >> yes).optional(), secrets="any"),
    says((yes | kind("and")) >> loosely >> repeat << no(answered >> denied), secrets="any"),
    says(
        noun
        >> (loosely >> kind("only", "'most'")).many()
        >> loosely
        >> kind("distinct", "once")
        << kind("only").optional()
        | no(kind("wrong")) >> distinct >> (noun | code)
        | kind("all") >> distinct,
        secrets="distinct",
    )
    << no(answered >> denied << end),
)
others = either(
    says(denied >> loosely >> kind("zero_first") | kind("no_zero_first"), leading_zero=False),
    says(kind("zero_first") >> answered >> denied << yes.many(), leading_zero=False),
    says(kind("zero_first") >> answered >> yes | yes >> kind("zero_first"), lock=True),
    says(denied >> kind("blank") | kind("blank") >> answered >> denied, blank=False),
    says(kind("blank") >> answered >> yes | kind("and", "may") >> kind("blank"), blank=True),
    (kind("'rule'") >> colon.optional() >> kind("rule") | kind("','") >> kind("rule") << end).map(
        lambda name: {"rule": name}
    ),
    says(kind("lock"), lock=True),
)

# What has the look of a clue or a statement, and is neither: "Game 12", "Secret: 3632", "7 left".

tally = (
    digits | kind("','", "'.'", "'/'", "'#'", "'x'", "'?'", "'*'") << no(number >> color)
).many()
title = either(
    such(kind("name"), "word".__eq__) << tally,
    kind("name") << (kind("'#'") >> digits).optional(),
    seq(such(number, (1).__eq__), kind("'a'"), such(number, (2).__eq__), kind("'b'")).result(
        "balls"
    ),
).map(lambda name: {"title": name})
secret = (code | kind("'answer'")) >> kind("link", "bracket").many()
harmless = either(
    says(kind("several") << tally, several=True),
    says(kind("'vs'", "'versus'") >> (no(kind("pause")) >> word).many()),
    says(kind("win", "'player'", "'level'") >> number),
    says(kind("example") >> (no(kind("and", "but")) >> word).many(), aside=True),
    says(
        kind("'format'", "'form'", "'like'") >> kind("link", "bracket").many() >> digits.at_least(1)
    ),
    says(kind("turns") >> kind("left", "link").many() >> digits | number >> kind("turns")),
    says(kind("game") >> kind("'#'").optional() >> digits << no(mark | noun), next_game=True),
    says(kind("'new'", "'next'", "'another'", "'second'") >> kind("game"), next_game=True),
    says(
        no(number)
        >> kind("title")
        >> colon.optional()
        >> no(size | length | number >> label)
        >> digits
        >> tally
    ),
    says(
        no(number)
        >> kind("row")
        >> kind("'#'").optional()
        >> number
        << no(noun)
        << (kind("'/'") >> number).optional()
    ),
    says(
        secret
        >> (such(digits, lambda text: len(text) > 2) | (hue | digits).sep_by(listing, min=3))
        << no(mark | number),
        aside=True,
    ),
    says(
        digits
        >> tally
        >> (kind("unknown", "code").optional() >> kind("left") | kind("'%'", "'words'"))
    ),
    says(digits >> (kind("','") >> such(digits, lambda text: len(text) == 3)).at_least(1)),
)

# A legend may be a numbered list.
STATEMENTS = either(
    says(digits >> kind("'.'", "')'") >> no(digits | kind("'.'"))),
    legend,
    title,
    size,
    pin,
    repeats,
    span,
    length,
    setting,
    symbols,
    others,
    harmless,
    orders,
    order,
)

# What must not be passed over: the game's vocabulary, in an arrangement that was not understood.

DOUBTS = either(
    kind("doubt", "repeat", "zero_first"),
    such(number, bool) >> such(label, str.isalpha),
    such(number, (0).__eq__) >> (hue | digits | yes),
    digits >> digits,
    verdict >> placed,
    mark
    >> no(kind("link", "'-'", "'for'") << no(kind("'='") | end) | colon << end)
    >> kind("means"),
    mark >> kind("'='"),
    kind("ordinal") >> noun >> not_.optional() >> kind("article").optional() >> (digits | hue),
    code
    >> not_.optional()
    >> kind("article").optional()
    >> (hue | digits << no(noun | kind("unknown"))),
    such(such(mark, "<".__ne__).at_least(3), lambda names: len({*names}) > 1 or names[0].isalpha()),
)
# Kinds of word that are in doubt together, wherever they stand.
_TOGETHER: dict[str, tuple[str, ...]] = {
    "color": ("digits", "length", "distinct", "once", "place", "ordinal", "match"),
    "role": ("match", "thing", "color", "place", "then", "ordinal"),
    "hedge": ("digits", "named", "role"),
    "thing": ("fact", "distinct", "once"),
    "code": ("fact",),
    "place": ("right", "wrong"),
    "fact": ("number", "digits", "named"),
    "digits": ("present", "not"),
    "answer": ("ordinal", "wrong"),
    "named": ("ordinal", "then", "'after'"),
}


@lru_cache(maxsize=4096)
def statement_in(text: str) -> Statement:
    # "Usually six colours, but today eight colours" states what comes after "but".
    stream = spoken(text)
    start = next((at for at, token in enumerate(stream) if "usually" in token), len(stream))
    turn = next((at for at in range(start, len(stream)) if "but" in stream[at]), len(stream))
    usual, found = _scanned(stream[start:turn]), _scanned(stream[:start] + stream[turn + 1 :])
    # A capital that stands alone, as in "there is no R", is a peg or a letter of the word.
    for letter in re.findall(r"(?<![\w'])[B-HJ-NP-XZ](?![\w'.])|(?<= )[B-Z](?=\W*$)", text):
        if f"'{letter.lower()}'" in found.left:
            return found._replace(doubt=found.doubt or letter)
    if "wrong" in found.left and re.search(r"(?i)\b(?:row|line|guess|turn) #?\d", text):
        return found._replace(doubt=found.doubt or "wrong")
    left_open = usual.terms.keys() - found.terms.keys() - {"title"}
    return found._replace(doubt=found.doubt or stream[start].text) if left_open else found


def legend_in(text: str) -> Terms:
    """The terms that must be known before any row is read: marks, symbols and the length."""
    kinds, first = kinds_in(text), tokens(text)[:1]
    if not kinds & _STATING and not any(own.kinds.get("mark") in _FIRM for own in tokens(text)):
        return {}
    # In "SHELL - wrong again", a guess is followed by a remark.
    if "unknown" in first[0] and text.split()[0].isupper() and len(first[0].text) > 3:
        return {}
    # In "red, red, green = ●", the last peg of a guess is followed by its answer.
    if (guessed := _has_a_guess(text)) and kinds.isdisjoint(_STATING - {"means"}):
        return {}
    terms, doubt, figures, _ = statement_in(text)
    if guessed:
        terms = {key: own for key, own in terms.items() if key in ("symbols", "pegs")}
    listed = first[0].kinds.keys() & {"thing", "color"}
    wanted = ("pegs",) if doubt or figures else ("pegs", "mark ", *["symbols"] * bool(listed))
    return {key: value for key, value in terms.items() if key.startswith(wanted)}


def _has_a_guess(text: str) -> bool:
    words = (own for own in tokens(text) if own.text not in (",", "-"))
    return "ppp" in "".join("p" if own.kinds.keys() & {"hue", "letter"} else " " for own in words)


def _scanned(stream: list[Token]) -> Statement:
    terms: Terms = {}
    left: list[Token] = []
    doubts: list[str] = []
    stray: list[str] = []  # numbers that count nothing
    clause = _clause_on_repeats(stream)
    while stream:
        if found := parsed(STATEMENTS, stream):
            own = {key: value for key, value in found.value.items() if value is not None}
            if not own.items() <= (own | terms).items():
                doubts.append(_text(stream, found.rest))
            terms, stream = terms | own, found.rest
            continue
        if doubt := parsed(DOUBTS, stream):
            doubts.append(_text(stream, doubt.rest))
        if "digits" in stream[0] and not any(own.text.isalpha() for own in stream[1:2]):
            stray.append(stream[0].text)
        left, stream = [*left, stream[0]], stream[1:]
    doubts += _doubts_in(left, stray, stating=bool(terms.keys() - _HARMLESS))
    if terms.keys() & _EITHER_WAY:
        doubts += [own.text for own in left if _may_reverse(own, own in clause)]
    figures = tuple(token.text for token in left if "digits" in token)
    kinds = frozenset(kind for token in left for kind in (*token.kinds, f"'{token.text}'"))
    return Statement(terms, next(iter(doubts), None), figures, kinds)


def _clause_on_repeats(stream: list[Token]) -> list[Token]:
    clauses = ([*own] for _, own in groupby(stream, lambda own: own.text in _STOPS))
    return [own for clause in clauses if any("repeat" in one for one in clause) for own in clause]


def _may_reverse(token: Token, in_clause: bool) -> bool:
    """One word turns "no repeats" round, as in "we dropped no repeats", so none may be skipped."""
    return ("unknown" in token and in_clause) or "but" in token or token.text == "if"


def _kinds_of(token: Token) -> list[str]:
    named = (token.text in SPELLINGS and len(token.text) > 2) or token.kinds.get("mark") in _NAMED
    role = token.kinds.get("mark") in ("exact", "near")
    return [*token.kinds, *["named"] * named, *["role"] * role]


def _doubts_in(left: list[Token], stray: list[str], stating: bool) -> list[str]:
    """Among the words that no production took. Beside a statement, fewer of them may pass."""
    kinds = {name: token.text for token in left for name in _kinds_of(token)}
    hues = [own.text for own in left if own.text in SPELLINGS and own.text not in ("or", "_")]
    doubts = [kinds[one] for one in sorted(kinds) if kinds.keys() & _TOGETHER.get(one, ())]
    if stating:
        doubts += map(kinds.__getitem__, sorted(kinds.keys() & {"not", "hedge", "without"}))
        doubts += stray + [own.text for own in left if own.kinds.keys() == {"mark", "letter"}]
    return doubts + hues[2 - stating :] + [text for text in stray if len(text) == 1]


def _text(stream: list[Token], rest: list[Token]) -> str:
    return " ".join(token.text for token in stream[: len(stream) - len(rest)])
