"""From what a person or a bot asks for to a checked move. Nothing here saves anything."""

import math
from collections.abc import Callable
from functools import partial

from keypeg.coach.nudges import hard_objection, objection_to
from keypeg.game.bots import dodger, levels
from keypeg.game.errors import MisscoredError, OutOfTurnError
from keypeg.game.sentences.mistakes import misscored
from keypeg.game.table.joining import patience_left
from keypeg.game.table.seats import AI, HOST, YOU, Kind, Move
from keypeg.game.table.table import Table
from keypeg.rules import Code, Feedback, IllegalError, MalformedError, messages
from keypeg.rules.english import counted
from keypeg.rules.messages import Message
from keypeg.strategy.analyser import Choice


def move_of(table: Table, seat: int, kind: Kind, code: Code | str = "") -> Move:
    """`code` is what is hidden or guessed."""
    if kind not in ("hide", "guess"):
        return Move(seat, kind)
    # Numbers could be symbols or colours counted from 0, and [1, 1, 2, 2] is a legal row as either.
    if not isinstance(code, Code | str):
        example = str(next(table.board.codes()))
        raise MalformedError(f"give the code as text, such as {example!r}, not as {code!r}")
    return Move(seat, kind, table.board_for(seat, kind).code(code).colors)


def check(table: Table, move: Move, answer: Feedback | None = None) -> None:
    """Refuse a move that cannot be made now. `answer` goes with a score; with none, Keypeg scores.

    A saved move is not put through this again, so here are the checks that a replay cannot make.
    """
    table.expect(move.seat, move.kind)
    seat, setup = table.seats[move.seat], table.setup
    if move.kind == "guess" and not seat.bot:
        _check_guess(table, move)
    if move.kind == "start" and not table.breakers:
        raise IllegalError("nobody has joined the race yet")
    if move.kind == "score" and answer is not None:
        guess, code = table.seats[AI].pending, table.seats[YOU].code
        if guess and code and answer != table.board.rule.score(guess.colors, code.colors):
            raise MisscoredError(misscored(guess, code, answer))
    if move.kind == "hide" and setup.mode == "race" and len(table.seats_of(seat.player)) > 1:
        raise IllegalError("you are in the race, so you cannot choose its code")
    hosting = setup.has_crowd and table.seats[HOST].player == seat.player
    if move.kind in ("start", "end") and not hosting and (left := patience_left(table)):
        raise OutOfTurnError(f"not yet: give them {counted(math.ceil(left / 60), 'more minute')}")


def bots_thinking(table: Table) -> Callable[[], Choice]:
    """The work of the bot's turn, which can take seconds. It holds the bot's clues and no code."""
    if not table.has_bot:
        raise OutOfTurnError("the AI does not play in this game")
    table.expect(AI, "guess")
    setup, board = table.setup, table.board_for(AI)
    return partial(levels.next_guess, setup.level, board, table.seats[AI].clues, setup.seed)


def bots_dodging(table: Table, move: Move) -> Callable[[], Choice] | None:
    """The work that has to come before this move is answered, if any. It too can take seconds."""
    if not (table.setup.dodging and move[:2] == (YOU, "guess")):
        return None
    (you, bot), guess = table.seats, Code(table.board, move.colors)
    assert bot.code is not None
    return partial(dodger.dodge, bot.code, you.clues, guess, table.setup.seed)


def played(table: Table, move: Move, dodge: Choice | None = None) -> Table:
    """The table after a checked move. `dodge` is what `bots_dodging` gave, if it was run before."""
    if work := bots_dodging(table, move):
        code, sampled = dodge or work()
        table = table.after(Move(AI, "hide", code.colors, sampled, move.at))
    return table.after(move)


def bots_move(choice: Choice) -> Move:
    return Move(AI, "guess", choice.guess.colors, choice.sampled)


def _check_guess(table: Table, move: Move) -> None:
    """Refuse a guess that was tried before, or one that the terms do not allow."""
    guess, clues = Code(table.board, move.colors), table.seats[move.seat].clues
    for number, clue in enumerate(clues, 1):
        if clue.guess.colors == guess.colors:
            raise IllegalError(Message("you already tried that in row ", messages.row(number)))
    terms = table.terms_of(move.seat)
    if terms.hard and (objection := hard_objection(guess, clues)):
        raise IllegalError(Message("hard mode: ", objection))
    if terms.consistent_only and (objection := objection_to(guess, clues)):
        raise IllegalError(Message("in strict play a guess must fit, and ", guess, " ", objection))
