"""Who is ahead: the ranking of a race, the score of a match, and the results as CSV."""

import csv
import io
from collections import Counter

from keypeg.game.table.seats import Seat
from keypeg.game.table.table import Table


def ranking(table: Table) -> list[Seat]:
    """Those who found the code: fewest guesses first, and among equals whoever was quicker."""
    return sorted(table.finders, key=lambda seat: (len(seat.clues), _elapsed(table, seat)))


def seconds_taken(table: Table, seat: Seat) -> float | None:
    """From the start of a race, or else from the seat's first guess, until it found the code."""
    return round(_elapsed(table, seat), 1) if seat.found else None


def points_won(table: Table) -> Counter[int]:
    """What each seat adds to its match score. As on the wooden board, a lone codemaker earns a
    point for each guess, and one more if the code holds out. Otherwise a win is a point."""
    if not table.over or len(table.seats) < 2 or table.has_bot:
        return Counter()
    if table.setup.has_crowd:
        return Counter(seat.number for seat in ranking(table)[:1])
    if table.setup.mode == "friend-duel":
        return Counter(seat.number for seat in table.seats if table.outcome(seat.number) == "win")
    maker, breaker = table.seats[table.setup.maker], table.breakers[0]
    if maker.resigned or not table.begun:
        return Counter()
    return Counter({maker.number: len(breaker.clues) if breaker.found else table.setup.limit + 1})


def progress(table: Table, seat: Seat) -> str:
    """How a seat stands, in a word or three."""
    if seat.hides and seat.code is None and not table.over:
        return "choosing"
    if seat.found:
        return "found"
    if seat.resigned and not seat.walked_away:
        return "gave up"
    if len(seat.clues) >= table.setup.limit:
        return "out of guesses"
    return "unfinished" if table.over else "playing" if table.begun else "waiting"


def results_csv(table: Table) -> str:
    """One line for each codebreaker, in the order of the ranking."""
    ranked = ranking(table)
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["rank", "name", "result", "guesses", "seconds", "hints", "rows"])
    for place, seat in enumerate([*ranked, *(s for s in table.breakers if not s.found)], 1):
        sheet.writerow(
            [
                place if seat.found else "",
                _as_text(seat.name),
                progress(table, seat),
                len(seat.clues),
                seconds_taken(table, seat),
                "yes" if seat.hinted else "no",
                # The brackets keep a spreadsheet from reading a lone 0123 as a number.
                " ".join(f"[{clue.guess}]" for clue in seat.clues),
            ]
        )
    return text.getvalue()


def _elapsed(table: Table, seat: Seat) -> float:
    last = seat.made("guess")
    since = table.moves if table.setup.mode == "race" else seat.moves
    return (last.at if last else 0) - next(m.at for m in since if m.kind in ("start", "guess"))


def _as_text(name: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, also after a semicolon."""
    safe = name.replace(";", ";'") if any(sign in name for sign in "=+-@") else name
    return f"'{safe}" if name[0] in "=+-@" else safe
