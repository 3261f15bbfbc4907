"""One answer, typed at a prompt. It is read as the answer of a row in notes is."""

import re

from keypeg.notation.answers import Said
from keypeg.notation.guesses import Guess
from keypeg.notation.known import LONGEST_CLUE, Notes, Record
from keypeg.notation.lines import answer_alone
from keypeg.notation.marks import EXACT, Answer, Setting
from keypeg.notation.meanings import feedbacks
from keypeg.notation.text import plain, tidied
from keypeg.rules import Board, Feedback, MalformedError
from keypeg.rules.english import quoted


def answer_help(board: Board) -> str:
    """How to type an answer on this board, to follow "type"."""
    shape = board.rule.shape
    answers = shape.answers(board.pegs)
    example = max(
        answers, key=lambda own: (own.exact == 1, own.near == 2, own.marks[:1] == (EXACT,))
    )
    return f"{shape.request(board.spelling)}, such as {shape.typed(example)}"


def read_answer(text: str, board: Board) -> Feedback:
    """The answer that `text` gives under the board's rule. Among key pegs, B alone is black.

    Raises `MalformedError`. `Board.answered` says whether the answer can happen.
    """
    if not text.strip():
        raise MalformedError("the answer is empty: type 0 if nothing is right")
    by_peg, refusal = board.rule.shape.by_peg, f"{quoted(text.strip())} is not an answer"
    typed = tidied(plain(text[:LONGEST_CLUE])).strip().lower()
    like = Guess(0, 0, ("a" if by_peg else "1",) * board.pegs)
    read = answer_alone(Record(1, typed), like, frozenset(), led=False)
    # Alone, Y, N or H is meant as yes, no or help, and not as a yellow peg, a near one or a hit.
    reply = re.fullmatch("(?![bwxo])[a-z]", typed) and not (by_peg and board.pegs == 1)
    if not read or not read.said or read.remark or reply or len(text) > LONGEST_CLUE:
        raise MalformedError(f"{refusal}: give {answer_help(board)}")
    try:
        return _feedback(read.said, board, squares=not typed.isascii())
    except MalformedError as error:
        cause = re.sub(r"^line 0:? |; settle it with .*", "", str(error))
        raise MalformedError(f"{refusal} here, since {cause}. Give {answer_help(board)}") from None


def _feedback(said: Said, board: Board, squares: bool) -> Feedback:
    by_peg, answers = board.rule.shape.by_peg, [Answer(0, said)]
    black = {"b": EXACT} if {*said.marks} == {"b"} and not by_peg else {}
    game = Setting(board.pegs, board.rule, True, bool(board.words and by_peg), black)
    if not by_peg and len(said.signs) == board.pegs:
        # Squares that notes would give as the marks of pegs must not pass as counts here.
        free = game._replace(fixed=False, words=bool(board.words and squares))
        if (shown := feedbacks(answers, free, Notes())[0]).shape.by_peg:
            raise MalformedError(f"it marks each peg, which needs --rule {shown}")
    return feedbacks(answers, game, Notes())[1][0]
