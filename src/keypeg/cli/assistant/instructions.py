"""What `keypeg solve` says of the game, and of how to answer in it."""

import textwrap

from keypeg.rules import Board, Code
from keypeg.rules.editions import edition_name
from keypeg.rules.english import counted

COMMANDS = """\
  played GUESS     you played another guess: its answer may follow on the line
  reject [WORD]    your game does not accept my word, or that one
  undo             take back the last answer
  edit ROW ANSWER  change an earlier answer, and keep the later rows
  fix N            take a correction, when no code fits
  rows             show the game so far
  quit             leave"""


def introduction(board: Board, limit: int | None) -> str:
    ways_out = (
        "If you play another guess than mine, type played and the guess.\n"
        + "If your game does not accept my word, type reject.\n" * bool(board.words)
        + "Type undo to take an answer back, help for more, or quit."
    )
    within = f" I have {counted(limit, 'guess', 'guesses')}." if limit else ""
    return f"{textwrap.fill(_request(board) + within, 79)}\n{how_to_answer(board)}\n{ways_out}\n"


def _request(board: Board) -> str:
    if board.rules.weighted and edition_name(board):
        return "Think of any English word of five letters."
    if board.words:
        listed = f"{board.size:,} word{'s' * (board.size > 1)}"
        return f"Think of a word of {counted(board.pegs, 'letter')} from the list of {listed}."
    said = [f"Think of a code of {counted(board.pegs, 'peg')} from these colours:"]
    said += [" ".join(board.symbols) + ".", *["_ is an empty hole."] * board.spelling.has_blank]
    if not board.distinct_secrets:
        said.append("A colour may repeat.")
    else:
        said.append(
            "No colour may repeat" + " in your code, but may in a guess" * board.repeats + "."
        )
    if (zero := board.barred_first) is not None:
        said.append(f"No code starts with {board.symbols[zero]}.")
    return " ".join(said)


def how_to_answer(board: Board) -> str:
    shape, unit, noun = board.rule.shape, board.spelling.unit, board.spelling.noun
    ask = f"{shape.request(board.spelling)}. {board.rule.note(unit, noun)}".strip()
    guess, secret = _example(board)
    answer, win = board.score(guess, secret), shape.typed(shape.win(board.pegs))
    meaning = shape.words(answer, " and ")
    winning = "Type win if it is right" if win == "win" else f"{win} wins"
    return textwrap.fill(
        f"Answer each guess with {ask} If your {noun} were {secret}, the guess {guess} would get "
        f"{shape.typed(answer)}: {meaning}. {winning}, "
        "and 0 is nothing right."
        + " Squares work too, and so do g, y and - for green, yellow and grey."
        * bool(answer.marks),
        79,
    )


def _example(board: Board) -> tuple[Code, Code]:
    """A guess and a secret whose answer shows as many kinds of mark as the board allows."""
    if board.words:
        weights = board.words.weights or {}
        words = sorted(board.words.secrets, key=lambda word: -weights.get(word, 0))
        words = words[:200] if weights else words[:: board.size // 200 + 1]
        codes = [*map(board.code, words)]
        secret = codes[len(codes) // 2]
    else:
        order = sorted(range(board.colors), key=lambda color: color == board.barred_first)
        row = [order[peg % board.colors] for peg in range(board.pegs)]
        secret = board.code(row)
        # Swapping the last two pegs and changing the one before shows both kinds of key peg.
        row[-2:] = row[-2:][::-1]
        if board.pegs > 3 and board.colors > board.pegs:
            row[-3] = order[-1]
        codes = [secret if row[0] == board.barred_first else board.code(row)]
    return max(codes, key=lambda code: sum(map(bool, board.score(code, secret)))), secret
