"""`keypeg score`."""

import json
from typing import Annotated

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.rules import Board, MalformedError
from keypeg.rules.english import quoted
from keypeg.rules.wordlists import is_word, letters_of


@with_board_options
def score(
    guess: Annotated[str, typer.Argument(help="The code that was played.")],
    secret: Annotated[str, typer.Argument(help="The hidden code.")],
    game: BoardOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Score a guess against a secret."""
    board = game.chosen(_two_words(guess, secret) if game.given == ["--rule"] else None)
    feedback = board.score(guess, secret)
    if as_json:
        print(json.dumps(feedback._asdict() | board.rule.shape.fields(feedback)))
    else:
        print(feedback if board.rule.shape.numbers == 2 else board.rule.shape.words(feedback))


def _two_words(guess: str, secret: str) -> Board | None:
    """Two words, in any alphabet, need no list to be scored."""
    if not (is_word(guess) and is_word(secret)) or any(map(str.isdigit, guess + secret)):
        return None
    if len(letters_of(guess)) != len(letters_of(secret)):
        raise MalformedError(f"{quoted(guess)} and {quoted(secret)} differ in length")
    return Board.from_words([guess, secret])
