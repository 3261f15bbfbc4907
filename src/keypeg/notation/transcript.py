"""A whole game, as someone wrote it down. The reading flows one way:

1. `text` and `records` cut it into lines, sentences and the rows of tables.
2. `lines` finds every way to read each record, by the grammar in `answers`.
3. `rows` keeps the layouts, an alphabet and a length, that explain the most records.
4. `accounts` takes the terms that the other records state, by the grammar in `statements`.
5. `boards` settles the board, and `meanings` the rule and each answer.

Whatever is not understood, or can be read in two ways, ends the reading with a question.
"""

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from keypeg.notation.accounts import Audit, Stated
from keypeg.notation.boards import board_of
from keypeg.notation.colors import SPELLINGS
from keypeg.notation.guesses import alphabets
from keypeg.notation.known import (
    MAX_BYTES,
    MAX_CLUES,
    Known,
    Notes,
    Record,
    another_game,
    options_of,
    question,
    too_many,
)
from keypeg.notation.lines import Reading
from keypeg.notation.marks import EXACT, MISS, NEAR, ROLES, TOTAL, VAGUE
from keypeg.notation.meanings import answers_of, feedbacks, setting_of
from keypeg.notation.records import records_of
from keypeg.notation.rereading import reread
from keypeg.notation.rows import Layout, all_readings, layouts
from keypeg.notation.several import by_board, one_set_a_row
from keypeg.notation.statements import Terms, legend_in, statement_in
from keypeg.notation.text import decoded, plain
from keypeg.notation.vocabulary import tokens
from keypeg.rules import MAX_PEGS, Board, Clue, IllegalError, MalformedError, TooLargeError
from keypeg.rules.board import checked_board
from keypeg.rules.english import quoted, spelled
from keypeg.rules.messages import Message, message_of, option
from keypeg.rules.options import GameOptions
from keypeg.rules.scoring import COUNTS, RuleLike

_OPENING, _LONG = 10_000, 50_000


@dataclass(frozen=True)
class Transcript:
    """The `clues` of a game, and the number of the line that each is on.

    `board` has the game's rule, and the symbols that it is written in. `notes` tell of every line
    that was skipped and everything that was assumed. Counts that cannot happen are kept.
    A game on several boards has the rows of each in `boards`, and no `clues`.
    """

    board: Board
    clues: tuple[Clue, ...]
    lines: tuple[int, ...]
    notes: tuple[str, ...]
    boards: tuple[tuple[Clue, ...], ...] = ()


def read_transcript(
    source: str | bytes,
    board: Board | None = None,
    *,
    b_means: str | None = None,
    swapped: bool = False,
    second_is_total: bool = False,
    rule: RuleLike | None = None,
    means: Mapping[str, str] | None = None,
    ignore: str = "",
) -> Transcript:
    """Read a game from text, or from the bytes of a file.

    With no `board` it is worked out from the notes. So is the rule from the answers, unless `rule`
    is given or the board's is not `counts`. `means` gives the colour of a spelling or the meaning
    of a mark, such as {"G": "grey", "O": "exact"}. `b_means`, "exact" or "near", settles a B.
    `swapped` exchanges the two numbers of each answer, and `second_is_total` reads the second as
    all matches. `ignore` has lines to pass over, such as "3,7-9".
    Raises `MalformedError` with the line, what was unclear and what settles it, or `TooLargeError`.
    """
    options = GameOptions() if board is None else options_of(checked_board(board))
    options = replace(options, rule=rule or (options.rule if options.rule != COUNTS else None))
    settled = means or {}, b_means, swapped, second_is_total, str(ignore)
    return read_notes(source, Known(options, board or Board(), (), *settled, dealt=bool(board)))


def read_notes(source: str | bytes, known: Known) -> Transcript:
    """As `read_transcript`, for a caller that knows only some of the game's terms."""
    notes, known = Notes(), _checked(known)
    records = records_of(_text(source), known, notes)
    _check_opening(records, known)
    written, others = _accounted(records, known, notes)
    if not written.rows:
        board = known.played_on(known.options.over(known.usual).board())
        return Transcript(board, (), (), notes.in_order())
    layout, stated = one_set_a_row(written, known), Stated(others, known)
    known = replace(known, means={**_legend(stated), **known.means})
    answers = answers_of(layout, stated, known, notes)
    board, guesses = board_of(layout, stated, known, notes)
    if written.several:
        board, stated["rule"] = board.with_rule("per-peg"), "per-peg"
    rule, found = feedbacks(answers, setting_of(board, answers, stated, known), notes)
    board = known.played_on(board.with_rule(rule))
    for guess in (own for own, given in zip(guesses, found, strict=True) if given.wins):
        board = board.knowing(board.spelling.write(guess))
    clues = (Clue(board.row(own), given) for own, given in zip(guesses, found, strict=True))
    rows = [(answer.line, clue) for answer, clue in zip(answers, clues, strict=True)]
    if written.several:
        boards = [_game(own, known, notes) for own in by_board(written, rows)]
        return Transcript(board, (), (), notes.in_order(), tuple(boards))
    game = _game(rows, known, notes)
    return Transcript(board, game, tuple(line for line, _ in rows), notes.in_order())


def _game(rows: Sequence[tuple[int, Clue]], known: Known, notes: Notes) -> tuple[Clue, ...]:
    clues = tuple(_clue(clue, line, known, notes) for line, clue in rows)
    for at, (guess, feedback) in enumerate(clues):
        if feedback.wins and not all(later.fits(guess) for later in clues[at:]):
            raise another_game(rows[at + 1][0], max(line for line, _ in rows))
    return clues


def _text(source: str | bytes) -> str:
    if not isinstance(source, str | bytes | bytearray):
        raise MalformedError("a transcript is text or bytes: for a file, give path.read_bytes()")
    if len(source.encode(errors="replace") if isinstance(source, str) else source) > MAX_BYTES:
        raise TooLargeError("the transcript is too large: the limit is 1 MB")
    return source if isinstance(source, str) else decoded(source)


def _checked(known: Known) -> Known:
    """`known` with each key of `means` as the reader spells it, and with `b_means` among them."""
    if known.b_means not in (None, EXACT, NEAR):
        raise MalformedError(f"B means exact or near, not {quoted(str(known.b_means))}")
    means = {plain(text).lower(): name.lower() for text, name in known.means.items()}
    for text, name in [*means.items()]:
        if name not in (*SPELLINGS, *ROLES, TOTAL):
            raise MalformedError(f"{quoted(name)} is not a colour, nor exact, near or miss")
        if name not in SPELLINGS and len(own := tokens(text)) == 1:
            means[own[0].kinds.get("mark", text)] = name
    options = known.options.in_full()
    if (options.words, options.guesses, options.length) != (None, None, None):
        words = options.board().words
        options = replace(
            options, word_list=words, words=None, weights=None, guesses=None, length=None
        )
    means |= {"b": known.b_means} if known.b_means else {}
    return replace(known, options=options, means=means)


def _check_opening(records: list[Record], known: Known) -> None:
    """A long text that is no game is refused before all of it is parsed."""
    sizes = [*itertools.accumulate(len(own.text) for own in records)]
    opening = [own for own, size in zip(records, sizes, strict=True) if size <= _OPENING]
    if opening and sizes[-1] > _LONG and not _audits(opening, known)[0].layout.rows:
        raise MalformedError(f"there is no clue in the first {opening[-1].line} lines")


def _legend(terms: Terms) -> dict[str, str]:
    return {key[5:]: value for key, value in terms.items() if key.startswith("mark ")}


def _audits(records: list[Record], known: Known) -> list[Audit]:
    """One for each layout that survives."""
    terms, defined, rest = _legends(records, known)
    given, words = known.options, known.options.word_list or known.usual.words
    symbols = words.alphabet.symbols if words else given.symbols or terms.get("symbols", ())
    written = alphabets([*symbols])
    pegs = given.word_list.length if given.word_list else given.pegs
    lengths = [pegs] if pegs else range(min(terms.get("pegs", known.usual.pegs), 3), MAX_PEGS + 1)
    found = all_readings(rest, written, defined, min(*lengths, 3))
    fitting = {key: own for key, own in found.items() if key[1] in lengths}
    made = layouts(rest, fitting, defined, terms.get("pegs"))
    made = made or [Layout("digits", pegs or _likely_length(rest, known))]
    named = {own.name: own for own in written}
    return [Audit(own, found, named[own.alphabet], known) for own in made]


def _legends(records: list[Record], known: Known) -> tuple[Terms, frozenset[str], list[Record]]:
    """Legends add to the vocabulary, so they come first: their terms and marks, and the rest."""
    told = {own: legend_in(own.text) for own in records if not own.in_table}
    terms = {key: value for own in told.values() for key, value in own.items()}
    means = {**_legend(terms), **known.means}
    defined = frozenset(text for text, name in means.items() if name not in SPELLINGS) - {*VAGUE}
    return terms, defined, [own for own in records if told.get(own, {}).keys() <= {"pegs"}]


def _likely_length(records: list[Record], known: Known) -> int:
    """For a text without one whole clue, from which to ask about its lines."""
    starts = (own.kinds.get("digits", "") for record in records for own in tokens(record.text)[:1])
    return next((len(own) for own in starts if 2 < len(own) < 11), known.usual.pegs)


def _accounted(records: list[Record], known: Known, notes: Notes) -> tuple[Layout, list[Record]]:
    """The one layout that the text allows, and the records that are in none of its rows."""
    audit, *rivals = _audits(records, known)
    layout = audit.layout
    if len(layout.rows) > MAX_CLUES:
        raise too_many()
    used = {record for row in layout.rows for record in (row.record, *row.echo)}
    others = [own for own in records if own not in used]
    audit.account_for(others, notes)
    for rival in (own.layout for own in rivals if own.layout.pegs != layout.pegs):
        sizes = (f"{own.pegs}x{known.options.colors or _colors(own)}" for own in (layout, rival))
        doubt = f" may be a guess of {spelled(layout.pegs)} pegs or of {spelled(rival.pegs)}"
        raise question(layout.rows[0].record.line, doubt, *(option(board=own) for own in sizes))
    if not layout.rows and not notes.headed:
        _check_silent(others, known)
    return layout._replace(rows=_in_order(layout.rows)), others


def _check_silent(records: list[Record], known: Known) -> None:
    """A text with no clue is a game that has not begun, but only if it says nothing else."""
    for own in records:
        if not own.comment and not statement_in(own.text).terms:
            example = f"{next(known.usual.codes())} 1 0"
            doubt = f": {own.shown} is not a clue, nor is any other line"
            advice = f"write a guess and its answer on each, such as {example}"
            raise question(own.line, f"{doubt}; {advice}")


def _colors(layout: Layout) -> int:
    used = {peg for row in layout.rows for peg in row.guess.spelled}
    return 10 if used & {"0", "9"} else 8 if used & {"7", "8"} or len(used) > 6 else 6


def _in_order(rows: Sequence[Reading]) -> Sequence[Reading]:
    """Rows numbered downwards are read from the bottom. Numbers that restart are another game."""
    if [row.number for row in rows] == [*range(len(rows), 0, -1)]:
        return rows[::-1]
    for before, row in itertools.pairwise(row for row in rows if row.number is not None):
        if row.number == 1 < (before.number or 0):
            raise another_game(row.record.line, rows[-1].record.line)
    return rows


def _clue(clue: Clue, line: int, known: Known, notes: Notes) -> Clue:
    guess, board = clue.guess, clue.guess.board
    try:
        if board.words and guess.colors not in board.words.guess_rows:
            notes.add(
                line, f"Line {line}: ", guess, " is not in the word list, but its answer is used."
            )
        else:
            board.code(guess.colors)
        if known.rereads and board.rule.shape.numbers != 2:
            raise IllegalError("in this game an answer does not have two numbers to reread")
        if clue.feedback.marks and clue.impossibility():
            raise IllegalError(_impossible_marks(clue))
        if known.rereads and not clue.feedback.wins:
            return reread(clue, known.swapped, known.second_is_total)
    except IllegalError as error:
        raise question(line, Message(": ", message_of(error))) from None
    return clue


def _impossible_marks(clue: Clue) -> str:
    guess, feedback = clue
    for color in dict.fromkeys(guess.colors):
        marked = zip(guess.colors, feedback.marks, strict=True)
        own: list[str] = [mark for peg, mark in marked if peg == color and mark != EXACT]
        if MISS in own[: own.count(NEAR)]:
            return (
                f"of {spelled(len(own))} {guess.board.symbols[color].upper()}s in the wrong place, "
                "the first is the one that is marked near, so no secret gives these marks"
            )
    return f"no secret gives {guess} the marks {feedback}: a near one has no place to go"
