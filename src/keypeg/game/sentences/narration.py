"""What the game says before and during play, the same in the page and in the terminal."""

from keypeg.game.bots.levels import MEMORIES
from keypeg.game.setup.defaults import board_name
from keypeg.game.setup.modes import LEVEL_NAMES, MODE_NAMES, MODES, Level, Mode, Name, Way
from keypeg.game.setup.setup import Setup
from keypeg.game.table.handover import may_admit
from keypeg.game.table.seats import YOU
from keypeg.game.table.table import Table
from keypeg.rules.editions import edition_name
from keypeg.rules.english import counted
from keypeg.rules.terms import Allowed

SAMPLING = "This board is too large to weigh every code, so the AI chose from a sample."
HINT_NAMES = {
    "nudge": Name("Nudge", "Whether your row fits the clues, and how many codes remain."),
    "deduction": Name("Deduction", "Something that the rows so far prove."),
    "guess": Name("Best guess", "What the solver would play."),
}
_ALLOWED_NAMES = {"any": [], "consistent": ["strict"], "hard": ["hard mode"]}


def guesses(number: int) -> str:
    return counted(number, "guess", "guesses")


def title(setup: Setup) -> str:
    daily = setup.day and f"{setup.board.spelling.noun} {setup.day}"
    return titled(setup.mode, setup.level, board_name(setup.board), daily, setup.terms.allowed)


def titled(mode: Mode | Way, level: Level, board: str, daily: str | None, allowed: Allowed) -> str:
    names = [MODE_NAMES[mode].title, *[LEVEL_NAMES[level].title] * (mode in MODES)]
    return " · ".join([*([f"Daily {daily}"] if daily else names), board, *_ALLOWED_NAMES[allowed]])


def _conditions(setup: Setup) -> str:
    """What is known of the code that a person has to find, and what their guesses must be."""
    board = setup.dealt_board
    thing, code = board.spelling.unit, board.spelling.noun
    said = [f"{thing.title()}s may repeat."]
    if board.distinct_secrets:
        said = [f"The {code} has no repeated {thing}."]
    if edition_name(board) == "bulls-and-cows":
        said = ["Its digits all differ. An exact one is a bull, and a near one a cow."]
    if board.spelling.has_blank:
        said.append("A position may be empty.")
    if (barred := board.barred_first) is not None:
        said.append(f"No code starts with {board.symbols[barred]}.")
    if setup.terms.consistent_only:
        said.append("Each guess has to fit the clues.")
    if setup.terms.hard:
        said.append(f"Exact {thing}s have to stay in place, and near ones have to be used again.")
    return " ".join(said)


def cannot_lose(setup: Setup, longest: int | None) -> bool:
    """Whether the AI is known to find every code within its limit."""
    return setup.mode == "ai-guesses" and (longest or setup.board.size) <= setup.limit


def challenge(setup: Setup, longest: int | None = None) -> str:
    """What the player is up against, said before the first move.

    Where the AI alone guesses, `longest` is the most guesses that it can need, if that is known.
    """
    level, limit = LEVEL_NAMES[setup.level].title, guesses(setup.limit)
    code, conditions = setup.board.spelling.noun, _conditions(setup)
    if setup.dodging:
        first = ", before it finds yours" * (setup.mode == "duel")
        return (
            f"{level} never settles on a {code}: each answer is true, and leaves as many {code}s "
            f"as it can. Corner it in {limit}{first}. {conditions}"
        )
    if setup.mode == "you-guess":
        return f"Find the AI's {code} in {limit}. {conditions}"
    if setup.mode == "duel":
        return f"Find {level}'s {code} before it finds yours, in at most {limit}. {conditions}"
    if setup.between_people:
        return f"The {code} has to be found in {limit}. {conditions}"
    if cannot_lose(setup, longest):
        return (
            f"{level} cannot lose here: it never needs more than "
            f"{guesses(longest or setup.board.size)}. The challenge is how long your {code} lasts."
        )
    usual = f"{level} has {limit} to find your {code}. If it holds out, you win."
    if longest is None and setup.level not in MEMORIES:
        return (
            f"{usual} Keypeg has not worked out whether any {code} can: see how long yours lasts."
        )
    return usual


def status(table: Table, number: int) -> str:
    """What a seat is doing, or waiting for."""
    seat, due, code = table.seats[number], table.due(number), table.board.spelling.noun
    if table.over:
        return "This round is over."
    if due == "guess":
        row, last = len(seat.clues) + 1, table.last_row
        return f"{to_match(table)}{'Your last guess' if row == last else f'Guess {row} of {last}'}."
    if table.has_bot:
        return _status_with_bot(table)
    if due == "hide":
        return f"Hide a {code}{', and then send the link' * (len(table.seats) == 1)}."
    if due == "start":
        return "Start the race when everyone is in."
    if table.setup.mode == "challenge":
        return "You have finished." if table.outcome(number) else "Send the link to anyone."
    if table.setup.mode == "race":
        if seat.breaks is None:
            return "The race is on."
        return "Waiting for the others to finish." if table.begun else "Waiting for the start."
    if len(table.seats) < 2:
        return "Waiting for your friend to open the link."
    other = table.seats[1 - number].name
    return f"{other} is guessing." if table.begun else f"{other} is choosing a {code}."


def to_match(table: Table) -> str:
    """Why a duel now has fewer rows than its limit, to go before the number of the row."""
    if table.last_row == table.setup.limit:
        return ""
    return f"{table.finders[0].name} needed {guesses(table.last_row)}. "


def awaiting(table: Table, own: list[int]) -> str | None:
    """What others are waiting for the player of these seats to do, if anything."""
    askers = (s for s in table.seats if s.asking and may_admit(table, own, s.number))
    if asking := next(askers, None):
        return f"Someone asks to go on as {asking.name}."
    if rival := next((s for s in table.seats if s.made("again") and s.number not in own), None):
        return f"{rival.name} wants a rematch."
    return next((status(table, number) for number in own if table.due(number)), None)


def _status_with_bot(table: Table) -> str:
    (you, bot), due = table.seats, table.due(YOU)
    if due == "hide":
        return f"Set a {table.board.spelling.noun} for {bot.name} to find."
    if due is None:
        return f"{bot.name} is thinking…"
    if you.found:
        return f"You found it! Score {bot.name}’s last try."
    return f"Score guess {len(bot.clues) + 1} of {table.setup.limit}."
