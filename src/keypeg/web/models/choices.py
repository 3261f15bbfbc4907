"""The fields by which a request says what game it means."""

from keypeg.game.errors import NoSuchGameError
from keypeg.game.storage.store import Store
from keypeg.rules import Board
from keypeg.rules.options import GameOptions
from keypeg.rules.ruleset import Secrets
from keypeg.web.models.views import Request, Text


class BoardChoices(Request):
    """The other fields amend the `edition`. `blank` makes the last colour the empty hole, and
    `words` is the id of a word list that has been sent to `/api/word-lists`."""

    edition: Text | None = None
    board: Text | None = None
    repeats: bool | None = None
    rule: Text | None = None
    secrets: Secrets | None = None
    leading_zero: bool | None = None
    blank: bool | None = None
    words: Text | None = None

    def options(self, store: Store) -> GameOptions:
        words = None if self.words is None else store.find_list(self.words)
        if self.words is not None and words is None:
            raise NoSuchGameError("the server does not have that word list: send it again")
        same = self.model_dump(include={"edition", "repeats", "rule", "secrets", "leading_zero"})
        return GameOptions(**same, blank=self.blank, word_list=words).sized(self.board)

    def chosen(self, store: Store) -> Board:
        return self.options(store).board()
