"""Games whose secret, and whose AI, a test knows beforehand."""

from itertools import count

from keypeg import Board, Clue
from keypeg.game import moves
from keypeg.game.bots.levels import next_guess
from keypeg.game.referee import Referee
from keypeg.game.setup.defaults import usual_limit
from keypeg.game.setup.setup import Setup
from keypeg.game.table.seats import AI, YOU, Move
from keypeg.rules import Terms

CLASSIC = Board(4, 6)


class Player(Referee):
    """A referee with a method for each move, made as a front end makes it."""

    def hide(self, table, step, code):
        return self.play(table, step, moves.move_of(table, YOU, "hide", code))

    def guess(self, table, step, code):
        return self.play(table, step, moves.move_of(table, YOU, "guess", code))

    def score(self, table, step, answer=None):
        return self.play(table, step, Move(YOU, "score"), answer)

    def resign(self, table, step):
        return self.play(table, step, Move(YOU, "resign"))

    def let_ai_guess(self, table, step):
        return self.play(table, step, moves.bots_move(moves.bots_thinking(table)()))

    def move(self, key, seat, kind, code=""):
        table = self.table(key)
        return self.play(table, table.step(seat), moves.move_of(table, seat, kind, code))


def dealing(secret, mode="you-guess", level="amateur", board=CLASSIC, limit=None):
    """A setup in which the AI hides `secret`."""
    setups = (
        Setup(mode, level, board, Terms(limit or usual_limit(mode, board)), n) for n in count()
    )
    return next(setup for setup in setups if str(setup.secret) == secret)


def ai_game(level, board, secret, seed=0):
    """The clues that `level` collects on its way to `secret`, with no limit."""
    clues = []
    while not (clues and clues[-1].feedback.wins):
        guess = next_guess(level, board, clues, seed).guess
        clues.append(Clue(guess, board.score(guess, secret)))
    return clues


def played(referee, setup, guesses=(), hidden=None):
    """The game after the player's `guesses`, with the AI's turns taken and rightly scored."""
    game, guesses = referee.open(setup), list(guesses)
    while not game.over and (guesses or game.due(YOU) != "guess"):
        step, due = len(game.moves), game.due(YOU)
        if due == "hide":
            game = referee.hide(game, step, hidden)
        elif due == "guess":
            game = referee.guess(game, step, guesses.pop(0))
        elif due == "score":
            game = referee.score(game, step, game.board.score(game.seats[AI].pending, hidden))
        else:
            game = referee.let_ai_guess(game, step)
    assert referee.table(game.key) == game
    return game
