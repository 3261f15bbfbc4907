"""What the answers mean: the order of their numbers, the rule, and so the feedback of each row."""

from collections.abc import Mapping, Sequence
from itertools import chain

from keypeg.notation.accounts import Stated
from keypeg.notation.answers import ALL, Said
from keypeg.notation.counts import exact_and_near
from keypeg.notation.known import Known, Notes, ignore, no_answer, question
from keypeg.notation.lines import LOUD, Reading
from keypeg.notation.marks import (
    EXACT,
    MISS,
    NEAR,
    PLAIN,
    ROLES,
    TOTAL,
    VAGUE,
    WORDS,
    Answer,
    Setting,
    role_of,
    scheme_of,
)
from keypeg.notation.rows import Layout
from keypeg.notation.vocabulary import DATA, HOLES, SCHEMES, Scheme
from keypeg.rules import Board, Feedback, IllegalError, MalformedError
from keypeg.rules.editions import edition_name
from keypeg.rules.english import counted
from keypeg.rules.messages import Message, message_of, option
from keypeg.rules.scoring import COUNTS, RULES, Rule
from keypeg.rules.shapes import AnswerLike

_EXACT_ONLY, _TOTAL_ONLY = RULES["exact-only"], RULES["total-only"]
_USUAL = {name: role for own in reversed(SCHEMES) for name, role in own.roles.items()}
_SQUARES = next(own.roles for own in SCHEMES if "green" in own.roles)
_KEY_PEGS = {*"bwk", "black", "white", *PLAIN, *HOLES}


def answers_of(layout: Layout, stated: Stated, known: Known, notes: Notes) -> list[Answer]:
    """Each row's answer, in the light of its header and of the forms of the other answers."""
    rows, saids, answers = layout.rows, layout.saids, []
    numbers = any(own.numbers or own.digits for own in saids)
    pegged = not numbers and not all(row.full for row in rows if row.said)
    out_of = all(row.answer.replace(" ", "").endswith(f"/{layout.pegs}") for row in rows)
    for row in rows:
        line, said = row.record.line, row.said or Said()
        _check_row(row, pegged and row is not rows[-1], notes)
        order = row.record.order or _order(stated, known)
        _check_form(Answer(line, said), saids, len(order) > 1, known)
        if out_of and said.bare and {own.bare[:1] for own in saids} != {(0,)}:
            said = Said(said.bare[:1], ("correct",))
        answers.append(Answer(line, _labelled(said, order, line)))
    return answers


def _check_row(row: Reading, may_be_bare: bool, notes: Notes) -> None:
    line = row.record.line
    if not row.said and (row.remark or not may_be_bare):
        raise no_answer(line)
    if not row.said:
        notes.add(line, f"No key pegs on line {line}: nothing is right.")
    if row.remark == LOUD and not row.full:
        raise question(line, f": the remark in {row.record.shown} is not understood", ignore(line))
    if row.remark:
        notes.add(line, f"The remark on line {line} is ignored: {row.record.shown}")


def _check_form(answer: Answer, saids: Sequence[Said], headed: bool, known: Known) -> None:
    """Among pairs of numbers, a lone sign or a lone number may be a slip."""
    line, said = answer
    pairs = any(own.bare for own in saids)
    if pairs and said.marks in [(name,) for name in {"tick", *"xo*+?~/"} - known.means.keys()]:
        raise question(line, ": its mark may be a key peg, a zero or a verdict; write two numbers")
    if said.digits in [*"123456789"] and _have_two(saids, headed or pairs):
        raise question(line, " has one number, where the others have two: write both")


def _have_two(saids: Sequence[Said], paired: bool) -> bool:
    """Whether the answers give two counts, and not as one number in which 02 may be 2."""
    names = {name for own in saids for name in own.marks} - {"correct", "likeness", TOTAL, EXACT}
    return (paired or bool(names)) and not any(len(own.digits) == 2 for own in saids)


def _order(stated: Stated, known: Known) -> tuple[str, ...]:
    """What the notes call the two numbers. If they name only one, the other is the one left."""
    names = [stated.get("order 1", ""), stated.get("order 2", "")]
    if not (name := names[0] or names[1]):
        return ()
    role = known.means.get(name) or _USUAL.get(name, name)
    return tuple(own or (NEAR if role in (EXACT, "correct") else EXACT) for own in names)


def _labelled(said: Said, order: Sequence[str], line: int) -> Said:
    if not order or not (said.bare or said.digits):
        return said
    numbers = said.bare or (divmod(int(said.digits), 10) if order[1:] else (int(said.digits),))
    if len(numbers) > len(order) + (len(order) == 2):
        raise question(line, " has more numbers than the header names")
    return said._replace(numbers=numbers, marks=(*order, MISS)[: len(numbers)], digits="")


def setting_of(board: Board, answers: Sequence[Answer], stated: Stated, known: Known) -> Setting:
    means = {**DATA["titles"].get(stated.get("title"), {}).get("marks", {}), **known.means}
    fixed = known.options.rule is not None or "rule" in stated
    english = board.words and edition_name(board.with_rule("per-peg")) == "word"
    same = not board.words and (board.pegs, board.colors) == (known.usual.pegs, known.usual.colors)
    bare = _TOTAL_ONLY if english else None if same else _EXACT_ONLY
    rule = COUNTS if known.rereads and not fixed and board.rule.shape.numbers != 2 else board.rule
    facts = board.pegs, rule, fixed or known.rereads, bool(board.words)
    legend = _in_roles(means, {name for own in answers for name in own.said.marks})
    return Setting(*facts, _with_initials(legend), bare, known.second_is_total)


def _with_initials(legend: dict[str, str]) -> dict[str, str]:
    """What a legend says of white holds for W."""
    names = [name for name in legend if len(name) > 1 and name in _USUAL]
    initials = [name[0] for name in names]
    return {name[0]: legend[name] for name in names if initials.count(name[0]) == 1} | legend


def _in_roles(means: Mapping[str, str], used: set[str]) -> dict[str, str]:
    """ "B = black" makes B whatever black is, and "B = right" whatever no other mark is.

    Beside green or yellow, a colour is a square's if the answers use its sign, and else a peg's.
    """
    if {"green", "yellow"} & {*means.values()}:
        usual = {name: _SQUARES.get(means[name]) for name in used & means.keys()}
    else:
        usual = {name: _USUAL[own] for name, own in means.items() if own in WORDS}
    roles = {
        name: means.get(own, role) if (role := usual.get(name)) else own
        for name, own in means.items()
    }
    vague = dict.fromkeys(VAGUE, NEAR) | ({} if EXACT in roles.values() else {"correct": EXACT})
    return {name: vague.get(own, own) for name, own in roles.items() if own in PLAIN}


def feedbacks(
    answers: Sequence[Answer], game: Setting, notes: Notes
) -> tuple[Rule, list[Feedback]]:
    told = [own for own in answers if any(own.said[:3])]
    numbers = {own: n for own in told if (n := _one_number(own.said, game.pegs)) is not None}
    read: Mapping[Answer, AnswerLike] = numbers
    rule = _rule_of_one_number(numbers, game, notes) if {*told} == {*numbers} and told else None
    if rule is None:
        rule, read = _counts_or_marks([own for own in told if own.said.digits != "0"], game, notes)
    return rule, [_feedback(own, read.get(own), rule, game.pegs) for own in answers]


def _feedback(answer: Answer, read: AnswerLike | None, rule: Rule, pegs: int) -> Feedback:
    win = rule.shape.win(pegs)
    if read is None:
        return win if answer.said.won else rule.shape.numbered(0, pegs)
    try:
        feedback = rule.answer(read, pegs)
    except (IllegalError, MalformedError) as error:
        raise question(answer.line, Message(": ", message_of(error))) from None
    if answer.said.won and feedback != win:
        raise question(answer.line, " says that it wins, but its answer is not a win")
    return feedback


def _one_number(said: Said, pegs: int) -> int | None:
    """The number of an answer that has only one: 2, "2 correct" or "Likeness=2"."""
    counts = [own for own in said.counts if own[1] != MISS]
    if len(counts) == 1 and counts[0][1] in PLAIN.keys() - {NEAR}:
        return pegs if counts[0][0] == ALL else counts[0][0]
    return int(said.digits) if len(said.digits) == 1 or said.digits == str(pegs) else None


def _rule_of_one_number(numbers: Mapping[Answer, int], game: Setting, notes: Notes) -> Rule | None:
    """The rule of a game with one number on each row; None if that still stands for two counts."""
    names = {name for own in numbers for name in own.said.marks} - {MISS}
    in_common = names & {TOTAL, "present", "colour"}
    shown = _TOTAL_ONLY if in_common else _EXACT_ONLY if names else game.bare
    if game.rule.shape.numbers == 1 and (shown == game.rule or names <= {"correct"}):
        return game.rule
    if game.fixed or len(names) > 1:
        return None
    # "One is well placed" may be all that the first rows of a riddle have to say.
    if shown is None or (names == {EXACT} and _is_a_riddle(numbers)):
        said = f"The one number of each answer is read as {EXACT if names else NEAR}. If the game"
        notes.offer(f"{said} tells only how many are exact", option(rule=_EXACT_ONLY.name))
        return None
    other = ({_EXACT_ONLY, _TOTAL_ONLY} - {shown}).pop()
    said = f"The one number of each answer is read as {shown.summary}. If it is not"
    notes.offer(said, option(rule=other.name))
    return shown


def _is_a_riddle(numbers: Mapping[Answer, int]) -> bool:
    return 0 not in numbers.values() and (len(numbers) < 3 or next(iter(numbers)).said.prose)


def _counts_or_marks(
    told: Sequence[Answer], game: Setting, notes: Notes
) -> tuple[Rule, Mapping[Answer, AnswerLike]]:
    scheme = scheme_of(told, game)
    rows = {own: own.in_roles(scheme.roles, game.pegs) for own in told}
    full = [own for own in told if len(own.said.signs) == game.pegs]
    marks = {own: [role_of(role, rows[own]) for _, role in rows[own]] for own in full}
    used = {name for own in told for name in own.said.marks}
    _note_marks(used - game.legend.keys(), scheme, notes)
    rule = game.rule
    if told and not game.fixed and not (rule.shape.by_peg and full == told):
        rule = _rule_of_marks([*marks.values()], full == told, scheme, used, game, notes)
    for own in told:
        _check_shape(own, rule, game.pegs)
    if rule.shape.by_peg:
        return rule, marks
    _note_silences(told, {scheme.roles[name] for name in used}, notes)
    return rule, exact_and_near(rows, game, notes)


def _check_shape(answer: Answer, rule: Rule, pegs: int) -> None:
    line, said = answer
    if rule.shape.by_peg and not said.signs:
        raise question(line, ": the answer is in numbers, but each peg has its own mark")
    if rule.shape.by_peg and len(said.signs) != pegs:
        size = f"{counted(len(said.signs), 'mark')}, for {counted(pegs, 'peg')}"
        raise question(line, f": the answer has {size}")
    if said.digits and pegs >= 10:
        raise question(line, ": with ten pegs the two numbers need a separator, such as 1 0")


def _note_marks(used: set[str], scheme: Scheme, notes: Notes) -> None:
    signs = sorted(name for name in used if len(name) == 1 and scheme.roles[name] != MISS)
    if "".join(signs) not in ("", "bw", "ab", "bc", "w"):
        said = (f"{name.upper()} as {scheme.roles[name]}" for name in signs)
        notes.add(0, f"The marks are read with {' and '.join(said)}.")


def _note_silences(told: Sequence[Answer], roles: set[str], notes: Notes) -> None:
    if len(told) > 2 and roles == {EXACT} and all(own.said.counts for own in told):
        said = "No answer speaks of near pegs, so there are none. If the game does not tell of them"
        notes.offer(said, option(rule=_EXACT_ONLY.name))
    elif any(own.said.prose and own.said.counts in ([(0, EXACT)], [(0, NEAR)]) for own in told):
        notes.add(0, "An answer that only says that none is exact, or none near, is read as 0 0.")


def _rule_of_marks(
    full: list[list[str]], every: bool, scheme: Scheme, used: set[str], game: Setting, notes: Notes
) -> Rule:
    """Marks that are out of order belong to their own pegs, unless they are key pegs.

    `full` are the rows with a mark for every peg, and `every` says that there are no others.
    """
    counts = game.rule if game.rule.shape.numbers == 2 else COUNTS
    tiles = scheme.tiles or used <= PLAIN.keys()
    black_is_exact = scheme.roles.get("black") == EXACT
    key_pegs = black_is_exact and used <= _KEY_PEGS and not (tiles or game.legend)
    unordered = any(row != sorted(row, key=ROLES.index if tiles else MISS.__eq__) for row in full)
    marked = every or MISS in chain(*full)
    if marked and not key_pegs and (unordered or game.words):
        said = "Each square or mark is read as the mark of its own peg. If they only count key pegs"
        notes.offer(said, option(rule=counts.name))
        return RULES["per-peg"]
    if every and (tiles or unordered):
        said = "The marks are read as counts of key pegs. If each belongs to its own peg"
        notes.offer(said, option(rule="per-peg"))
    return counts
