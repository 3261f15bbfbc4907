"""`keypeg play --stats`."""

from collections.abc import Sequence
from datetime import datetime

from keypeg.cli.terminal.figures import histogram
from keypeg.game.setup.modes import LEVEL_NAMES, MODE_NAMES
from keypeg.game.storage.history import History, Selection, Statistics, Summary

_LISTED = 10


def print_record(history: History, which: Selection) -> None:
    """Figures for each mode, level and board, a chart of lengths, and the latest games."""
    latest = history.page(which, count=_LISTED)
    if not latest:
        print("No games yet.")
        return
    table = [["Mode", "Level", "Board", "Games", "Wins", "Streak", "Best streak"]]
    table += [[*_kind(kind), *_figures(history.statistics(kind))] for kind in history.kinds(which)]
    all_told = history.statistics(which)
    _print_table([*table, ["All", "", "", *_figures(all_told)]])
    if all_told.games_by_length and which.mode != "ai-guesses":
        print(f"\nThe codes that you found\n{histogram(all_told.games_by_length)}")
    if all_told.lasted or all_told.held_out:
        print("\nHow long your codes lasted")
        print(end=f"{histogram(all_told.lasted)}\n" if all_told.lasted else "")
        print(f"Held out to the end: {all_told.held_out}")
    print("\nLatest games")
    _print_table([_line(game) for game in latest])


def _kind(kind: Selection) -> list[str]:
    level = LEVEL_NAMES[kind.level].title if kind.level else "Daily"
    return [MODE_NAMES[kind.mode].title if kind.mode else "", level, kind.board or ""]


def _figures(figures: Statistics) -> list[str]:
    return [*map(str, (figures.games, figures.wins, figures.streak, figures.best_streak))]


def _line(game: Summary) -> list[str]:
    when = datetime.fromisoformat(game.started).astimezone().strftime("%Y-%m-%d %H:%M")
    marks = {"with hints": game.hinted, "replay": game.replay}
    how = [f"{game.outcome or 'unfinished'} after {game.length}", *filter(marks.get, marks)]
    kind = Selection(game.mode, None if game.day else game.level, game.board)
    return [when, *_kind(kind), ", ".join(how)]


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
