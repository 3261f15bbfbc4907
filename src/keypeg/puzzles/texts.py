"""A puzzle as plain text, which `keypeg hint` reads back."""

from typing import TYPE_CHECKING

from keypeg.puzzles import STYLES
from keypeg.rules import Board, Clue, MalformedError
from keypeg.rules.english import counted, quoted, spelled
from keypeg.rules.scoring import COUNTS
from keypeg.rules.spelling import default_symbols

if TYPE_CHECKING:
    from keypeg.puzzles.puzzle import Puzzle
    from keypeg.puzzles.solutions import Step


def as_text(puzzle: "Puzzle", style: str = "pegs") -> str:
    """The terms of the game, and a line for each clue."""
    check_style(style)
    board = puzzle.board
    # A riddle that never says "wrongly placed" could be taken for one that tells only the exact.
    lines = [f"Board: {board}" + ", counts" * (style == "padlock" and board.rule == COUNTS)]
    if not board.words and board.symbols != default_symbols(board.colors):
        lines.append(f"Colours: {' '.join(board.symbols)}")
    for clue in puzzle.clues:
        said = riddle(clue) if style == "padlock" else board.rule.shape.words(clue.feedback)
        lines.append(f"{clue.guess}  {said}")
    return "\n".join(lines)


def solution_in(puzzle: "Puzzle", style: str) -> tuple["Step", ...]:
    """The worked solution, which calls the symbols what the clues in this style call them."""
    from keypeg.puzzles.solutions import worked_solution

    if style != "padlock" or puzzle.board.words:
        return puzzle.solution
    return worked_solution(puzzle.clues, puzzle.answer, piece(puzzle.board))


def check_style(style: str) -> None:
    if style not in STYLES:
        raise MalformedError(f"unknown style {quoted(str(style))}: choose {', '.join(STYLES)}")


def piece(board: Board) -> str:
    """What a riddle calls one of the board's symbols."""
    if all(map(str.isdecimal, board.symbols)):
        return "digit"
    letters = all(len(symbol) == 1 and symbol.isalpha() for symbol in board.symbols)
    return "letter" if letters or board.words else "colour"


def riddle(clue: Clue) -> str:
    """An answer as a padlock riddle words it. Marks have no such wording, and stay marks."""
    board, (exact, near, _) = clue.guess.board, clue.feedback
    shape = board.rule.shape

    def some(count: int) -> str:
        return f"{counted(count, piece(board))} {'is' if count == 1 else 'are'}"

    if shape.by_peg:
        return shape.words(clue.feedback)
    if shape.tells_exact and not shape.tells_near:
        said = f"{some(exact)} well placed" if exact else "nothing is well placed"
    elif not exact + near:
        said = "nothing is correct"
    elif not shape.tells_exact:
        said = f"{counted(near, piece(board))} in common"
    else:
        parts = [f"{some(exact)} correct and well placed"] * bool(exact)
        said = ", and ".join(parts + [f"{some(near)} correct but wrongly placed"] * bool(near))
    return f"{said.capitalize()}."


def terms(board: Board, unit: str) -> str:
    """What a solver has to know of the answer before the first clue, as whole sentences."""
    noun = board.spelling.noun
    if board.words:
        said = [f"The answer is a word of {spelled(board.pegs)} letters."]
    else:
        said = [
            f"The code has {counted(board.pegs, unit)}, each one of {', '.join(board.symbols)}."
        ]
    if board.distinct_secrets:
        said.append(f"No {unit} appears in it twice.")
    elif board.pegs > 1:
        said.append(f"A {unit} may appear in it more than once.")
    if (barred := board.barred_first) is not None:
        said.append(f"It does not start with {board.symbols[barred]}.")
    return " ".join([*said, f"Exactly one {noun} fits all the rows."])
