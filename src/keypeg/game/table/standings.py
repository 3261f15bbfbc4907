"""Who is ahead: the ranking of a race, the score of a match, and the results as CSV."""

import csv
import io
from collections import Counter
from collections.abc import Iterable

from keypeg.game.table.seats import Seat
from keypeg.game.table.table import Table
from keypeg.rules.cells import csv_cell


def ranking(table: Table) -> list[Seat]:
    """Those who found the code: fewest guesses first, and among equals whoever was quicker."""
    return sorted(table.finders, key=lambda seat: (len(seat.clues), _elapsed(table, seat)))


def seconds_taken(table: Table, seat: Seat) -> float | None:
    """The time to find the code: in a race from when it could begin, else from its first guess."""
    return round(_elapsed(table, seat), 1) if seat.found else None


def points_won(table: Table) -> Counter[int]:
    """What each seat adds to its match score. As on the wooden board, a lone codemaker earns a
    point for each guess, and one more if the code holds out. A friend who gives up concedes that
    much, and keeps what they have earned. Otherwise a win is a point."""
    if not table.over or len(table.seats) < 2 or table.has_bot:
        return Counter()
    if table.setup.has_crowd:
        return Counter(seat.number for seat in ranking(table)[:1])
    if table.setup.mode == "friend-duel":
        return Counter(seat.number for seat in table.seats if table.outcome(seat.number) == "win")
    maker, breaker = table.seats[table.setup.maker], table.breakers[0]
    earned, most = len(breaker.clues), table.setup.limit + 1
    if maker.resigned:
        return Counter({maker.number: earned, breaker.number: most})
    return Counter({maker.number: earned if breaker.found else most})


def progress(table: Table, seat: Seat) -> str:
    """How a seat stands, in a word or three."""
    if seat.out:
        return "waiting"
    if seat.hides and seat.code is None and not table.over:
        return "choosing"
    if seat.found:
        return "found"
    if seat.resigned and not seat.walked_away:
        return "gave up"
    if len(seat.clues) >= table.setup.limit:
        return "out of guesses"
    return "unfinished" if table.over else "playing" if table.begun else "waiting"


def results_csv(rounds: Iterable[Table]) -> str:
    """One line for each codebreaker of each round, in the order of its ranking."""
    text = io.StringIO()
    sheet = csv.writer(text)
    sheet.writerow(["rank", "name", "result", "guesses", "seconds", "hints", "rows", "round"])
    for table in rounds:
        others = (seat for seat in table.breakers if not seat.found)
        sheet.writerows(
            [
                place if seat.found else "",
                csv_cell(seat.name),
                progress(table, seat),
                len(seat.clues),
                seconds_taken(table, seat),
                "yes" if seat.hinted else "no",
                # The brackets keep a spreadsheet from reading a lone 0123 as a number.
                " ".join(f"[{clue.guess}]" for clue in seat.clues),
                table.round,
            ]
            for place, seat in enumerate([*ranking(table), *others], 1)
        )
    return text.getvalue()


def _elapsed(table: Table, seat: Seat) -> float:
    last = seat.made("guess")
    since = table.moves if table.setup.mode == "race" else seat.moves
    start = next(move.at for move in since if move.kind in ("start", "guess"))
    return (last.at if last else 0) - max(start, seat.joined)
