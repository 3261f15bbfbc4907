"""The fields by which a request says what game it means."""

from keypeg.game.errors import NoSuchGameError
from keypeg.game.setup.boards import BLANK, digits_from_zero, with_blank
from keypeg.game.storage.store import Store
from keypeg.rules import Board, IllegalError
from keypeg.rules.board import Secrets, with_rule, word_list
from keypeg.rules.editions import amended_terms, edition
from keypeg.web.models.boards import Request, Text


class BoardChoices(Request):
    """The other fields amend the `edition`. `blank` makes the last colour the empty hole, and
    `words` is the id of a word list that has been sent to `/api/word-lists`."""

    edition: Text | None = None
    board: Text | None = None
    repeats: bool = True
    rule: Text | None = None
    secrets: Secrets | None = None
    leading_zero: bool = True
    blank: bool = False
    words: Text | None = None

    def chosen(self, store: Store, usual: Board | None = None) -> Board:
        """The board that they describe. What they leave open is as in the edition, or `usual`."""
        base = (usual or Board()) if self.edition is None else edition(self.edition)
        terms = amended_terms(base, self.rule, self.repeats, self.secrets, self.leading_zero)
        listed = base if self.words is None else _listed(store, self.words)
        if words := word_list(listed):
            if self.board is not None or self.blank:
                raise IllegalError("a word list settles the size of the board and its letters")
            if terms["repeats"] and terms["secrets"] == "any" and terms["leading_zero"]:
                return with_rule(listed, terms["rule"])
            return Board.from_words(words.secrets, words.guesses, **terms)
        size = f"{base.pegs}x{base.colors}" if self.board is None else self.board
        symbols = None if terms["leading_zero"] else digits_from_zero(Board.parse(size).colors)
        board = Board.parse(size, symbols=symbols, **terms)
        return with_blank(board) if self.blank or BLANK in base.symbols else board


def _listed(store: Store, words: str) -> Board:
    board = store.find_list(words)
    if board is None:
        raise NoSuchGameError("the server does not have that word list: send it again")
    return board
