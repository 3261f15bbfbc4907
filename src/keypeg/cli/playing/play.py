"""`keypeg play`."""

from contextlib import closing
from dataclasses import fields, replace
from datetime import date
from typing import TYPE_CHECKING, Annotated, cast

import typer

from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.options import HardOption
from keypeg.cli.playing.web import DataDirOption
from keypeg.game.setup.modes import LEVELS, MODES, Level, Mode
from keypeg.rules import Board, IllegalError
from keypeg.rules.errors import check_name
from keypeg.rules.terms import FREE_PLAY
from keypeg.rules.wordlists import WordList

if TYPE_CHECKING:
    from keypeg.game.storage.store import Store

_TWO_PLAYERS = ("friend", "friend-duel")
_BOARD_FLAGS = [f"--{field.name.replace('_', '-')}" for field in fields(BoardOptions)]
# The first of these that is given, and what may go with it.
_COMPANIONS = {
    "--resume": ["--symbols"],
    "--stats": ["--mode", "--level", "--daily", *_BOARD_FLAGS],
    "--game-id": ["--mode", "--symbols", "--words", "--guesses", "--length"],
    "--daily": ["--strict", "--hard", *_BOARD_FLAGS],
}


@with_board_options
def play(
    game: BoardOptions,
    mode: Annotated[
        str | None,
        typer.Option(
            "--mode",
            metavar="MODE",
            help=f"{', '.join(MODES)}; or for two at this keyboard, {' or '.join(_TWO_PLAYERS)}.",
            show_default="you-guess",
        ),
    ] = None,
    level: Annotated[
        str | None,
        typer.Option(
            "--level", metavar="LEVEL", help=f"{', '.join(LEVELS)}.", show_default="amateur"
        ),
    ] = None,
    limit: Annotated[int | None, typer.Option(metavar="N", help="The guesses allowed.")] = None,
    strict: Annotated[
        bool, typer.Option("--strict", help="Each guess must fit the clues.")
    ] = False,
    hard: HardOption = False,
    names: Annotated[
        str | None,
        typer.Option(metavar="NAME,NAME", help="The two players. The first hides first."),
    ] = None,
    hints: Annotated[bool, typer.Option("--hints", help="Allow two players hints.")] = False,
    daily: Annotated[bool, typer.Option("--daily", help="Play today's code.")] = False,
    game_id: Annotated[
        str | None, typer.Option(metavar="ID", help="Play the same code as a friend.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with your last game.")] = False,
    stats: Annotated[bool, typer.Option("--stats", help="Show your statistics.")] = False,
    data_dir: DataDirOption = None,
) -> None:
    """Play in the terminal."""
    from keypeg.cli.playing import statistics, turns
    from keypeg.game.referee import Referee
    from keypeg.game.setup.defaults import board_for, board_name
    from keypeg.game.setup.setup import Setup
    from keypeg.game.storage.history import Selection
    from keypeg.game.storage.store import Store

    values = {
        **{"--resume": resume, "--stats": stats, "--game-id": game_id, "--daily": daily},
        **{"--mode": mode, "--level": level, "--limit": limit, "--strict": strict},
        **{"--hard": hard, "--names": names, "--hints": hints},
    }
    given = [flag for flag, value in values.items() if value is not None and value is not False]
    the_mode = cast(Mode, "you-guess" if mode is None else mode.lower())
    the_level = cast(Level, "amateur" if level is None else level.lower())
    check_name("mode", the_mode, (*MODES, *_TWO_PLAYERS))
    check_name("level", the_level, LEVELS)
    _check_together([*given, *game.given], the_mode in _TWO_PLAYERS)
    if not resume and game_id is None:
        terms = FREE_PLAY.amended(limit, strict, hard)
        setup = Setup.new(the_mode, the_level, game.chosen(board_for(the_level)), terms)

    with closing(Store(data_dir)) as store:
        referee = Referee(store)
        if stats:
            board = board_name(setup.board) if game.given else None
            only = Selection(
                (mode and the_mode) or None, (level and the_level) or None, board, daily or None
            )
            return statistics.print_record(referee.history, only)
        if game_id is not None:
            setup = Setup.from_game_id(game_id, the_mode, lambda start: _list(game, store, start))
            setup = replace(setup, board=_written(setup.board, game.symbols))
        if resume:
            table = referee.last_unfinished()
        elif setup.between_people:
            table = referee.open(setup.for_people(hints, together=True), _two(names))
        else:
            table = referee.open(
                Setup.daily(date.today(), setup.board, setup.terms) if daily else setup
            )
        return turns.play_on(referee, table.on(_written(table.board, game.symbols)))


def _check_together(given: list[str], two_players: bool) -> None:
    """Refuse an option that would be ignored."""
    for flag in given[1:]:
        if given[0] in _COMPANIONS and flag not in _COMPANIONS[given[0]]:
            raise IllegalError(f"{flag} cannot be used with {given[0]}")
    for flag in given:
        if two_players and flag in ("--level", "--stats", "--game-id"):
            raise IllegalError(f"{flag} is for games against the AI")
        if not two_players and flag in ("--names", "--hints"):
            raise IllegalError(f"{flag} goes with --mode {' or '.join(_TWO_PLAYERS)}")
    sized = {"--board", "--edition", "--words"}.intersection(given)
    for flag in given if "--stats" in given and not sized else ():
        if flag in _BOARD_FLAGS:
            raise IllegalError(f"with --stats, {flag} needs the --board that it describes")


def _list(game: BoardOptions, store: "Store", start: str) -> WordList | None:
    """The word list that a game id asks for: the one given, or one that was played before."""
    return game.chosen().words if game.words else store.find_list(start)


def _written(board: Board, symbols: str | None) -> Board:
    if symbols is not None and board.words:
        raise IllegalError("--symbols cannot be used with a word game")
    return board if symbols is None else board.written_in(symbols)


def _two(names: str | None) -> list[str]:
    both = ["Player 1", "Player 2"] if names is None else names.split(",")
    if len(both) != 2:
        raise IllegalError("--names needs two names with a comma between them, such as Ann,Ben")
    return both
