"""The board that the guesses are played on.

An option outranks a statement, which outranks a title, then the rows, and then what is usual.
"""

import string
from dataclasses import fields, replace

from keypeg.notation.accounts import SECRETS, Stated
from keypeg.notation.colors import INITIALS
from keypeg.notation.known import Known, Notes, ignore, question
from keypeg.notation.rows import Layout
from keypeg.notation.symbols import Spelled
from keypeg.notation.vocabulary import DATA, HOLES, SCHEMES, kinds_in
from keypeg.rules import MAX_COLORS, Board, MalformedError
from keypeg.rules.editions import edition
from keypeg.rules.english import counted, spelled
from keypeg.rules.messages import Message, message_of, option
from keypeg.rules.options import GameOptions
from keypeg.rules.spelling import default_symbols

Guesses = list[tuple[int, ...]]
_FIELDS = {field.name for field in fields(GameOptions)}
_FIRST_LETTERS = {*"abcdefghijkl"}  # as the colours of a board


def board_of(layout: Layout, stated: Stated, known: Known, notes: Notes) -> tuple[Board, Guesses]:
    """The board, under the rule that was said or else the usual one, and the guess of each row."""
    used: dict[str, int] = {}  # each spelling, with the first line that it is on
    for row in layout.rows:
        used = dict.fromkeys(row.guess.spelled, row.record.line) | used
    told = known.options.over(_said(stated, layout.pegs, len(used)))
    told = told.over(_titled(stated, told, layout))
    usual = GameOptions(
        rule=known.usual.rule, repeats=known.usual.repeats, secrets=known.usual.secrets
    )
    if words := _word_game(layout, told, stated, known, notes):
        usual = replace(usual, rule=None) if words.edition else usual
        return _on_words(words.over(usual).board(), layout, notes)
    if not told.colors and _are_tiled_words(layout):
        usual = replace(usual, rule="per-peg")
    riddle = layout.pegs == 3 and any(kinds_in(row.answer) & {"is", "place"} for row in layout.rows)
    used = dict(sorted(used.items(), key=lambda own: own[1]))
    lock = "lock" in stated or riddle
    symbols, spelling = Spelled(layout, used, told, lock, known, notes).symbols()
    if "0" in symbols and told.pegs is None and layout.pegs == known.usual.pegs:
        usual = replace(usual, barred_first=known.usual.barred_first)
    own = GameOptions(pegs=layout.pegs, symbols=symbols, leading_zero=told.leading_zero)
    board = own.over(told.over(usual)).board()
    _note_assumed(board, told, known, notes)
    colors = {text: symbols.index(symbol) for text, symbol in spelling.items()}
    return board, [tuple(colors[peg] for peg in row.guess.spelled) for row in layout.rows]


def _said(stated: Stated, pegs: int, used: int) -> GameOptions:
    said = {key: value for key, value in stated.items() if key in _FIELDS}
    # "Pick four colours" is about the length of a code.
    if said.get("colors") == pegs and (used > pegs or "symbols" in said):
        del said["colors"]
        said |= {"secrets": "distinct"} if "different" in stated else {}
    listed = len(said.get("symbols", ()))
    if listed == MAX_COLORS:
        del said["symbols"]
    elif listed and said.get("colors", listed) != listed:
        first, last = sorted((stated.lines["colors"], stated.lines["symbols"]))
        doubt = f" and line {first} give different numbers of colours"
        raise question(last, doubt, *map(ignore, {first, last}))
    elif said.get("blank") and not listed:
        said["colors"] = said.get("colors", 6) + 1
    return GameOptions(**said)


def _titled(stated: Stated, told: GameOptions, layout: Layout) -> GameOptions | None:
    """What the name of a game adds. It leaves the rule to the answers."""
    title = {k: v for k, v in DATA["titles"].get(stated.get("title"), {}).items() if k in _FIELDS}
    if (pegs := told.pegs or title.get("pegs", layout.pegs)) != layout.pegs:
        line = stated.lines.get("pegs") or stated.lines["title"]
        doubt = f" speaks of {counted(pegs, 'peg')}, but the guesses have {spelled(layout.pegs)}"
        raise question(line, doubt, ignore(line))
    if "pegs" not in title and layout.alphabet != "digits":
        return None
    named = GameOptions(**title).in_full()
    repeating = [row.record.line for row in layout.rows if len({*row.guess.spelled}) < pegs]
    if repeating and named.repeats is False and told.secrets is None:
        if told.colors:
            return None
        doubt = f" repeats a digit, which the game named on line {stated.lines['title']} never does"
        raise question(repeating[0], doubt, *SECRETS)
    return replace(named, pegs=None, rule=None, leading_zero=None, blank=None)


def _word_game(
    layout: Layout, told: GameOptions, stated: Stated, known: Known, notes: Notes
) -> GameOptions | None:
    if told.word_list:
        return told
    if told.colors or layout.alphabet not in ("letters", "the game's symbols"):
        return None
    if known.usual.words and known.usual.pegs == layout.pegs:
        return replace(told, word_list=known.usual.words)
    if layout.pegs != 5 or not _are_english(layout, stated):
        return None
    said = "The guesses are taken to be English words. If any five letters may be the code"
    notes.offer(said, option(board="5x26"))
    return replace(told, edition="word")


def _are_english(layout: Layout, stated: Stated) -> bool:
    words = {row.guess.word.lower() for row in layout.rows}
    english = edition("word").words
    listed = words.intersection(english.guesses if english else ())
    titled = stated.get("title") == "word" and all({*word} & {*"aeiouy"} for word in words)
    likely = 2 * len(listed) >= len(words) or titled or _are_tiled_words(layout)
    return likely and all(map(str.isascii, words))


def _are_tiled_words(layout: Layout) -> bool:
    """Whether letters that are no usual colours each have one of Wordle's tiles, as SOARE may."""
    letters = {letter for row in layout.rows for letter in row.guess.word.lower()}
    if layout.alphabet != "letters" or letters <= INITIALS.keys() or letters <= _FIRST_LETTERS:
        return False
    marks = {mark for said in layout.saids for mark in said.marks} - HOLES
    whole = all(len(said.marks) == layout.pegs and not said.numbers for said in layout.saids)
    return whole and any(own.tiles and marks <= own.roles.keys() for own in SCHEMES)


def _on_words(board: Board, layout: Layout, notes: Notes) -> tuple[Board, Guesses]:
    typed, guesses = [row.guess.word for row in layout.rows], []
    if board.words and (plain := board.words.as_typed(typed)) is not board.words:
        notes.add(0, "The guesses have no accents where the list has them, so accents are ignored.")
        board = GameOptions(word_list=plain).over(board).board()
    for row in layout.rows:
        try:
            guesses.append(board.row(row.guess.word).colors)
        except MalformedError as error:
            raise question(row.record.line, Message(": ", message_of(error))) from None
    return board, guesses


def _note_assumed(board: Board, told: GameOptions, known: Known, notes: Notes) -> None:
    usual, symbols, said = known.usual, board.symbols, []
    resized = (board.pegs, board.colors) != (usual.pegs, usual.colors)
    if resized and None in (told.pegs, told.colors):
        said.append(f"The board {board.pegs}x{board.colors} is inferred from the guesses.")
    expected = usual.symbols, known.palette, told.symbols, default_symbols(told.colors or 0)
    if symbols not in expected:
        run = "".join(symbols) in string.digits + string.ascii_uppercase
        listed = f"{symbols[0]} to {symbols[-1]}" if run else " ".join(symbols)
        said.append(f"The colours are taken to be {listed}.")
    wider = 10 if symbols[0] == "0" or board.colors >= 8 else 8
    if said and not told.colors and board.colors < 10 and (resized or wider == 10):
        said.append("If there are more colours")
        notes.offer(" ".join(said), option(board=f"{board.pegs}x{wider}"))
    elif said:
        notes.add(0, " ".join(said))
