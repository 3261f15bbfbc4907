"""Rows with the marks of several boards, as in Dordle and Quordle."""

from collections.abc import Sequence

from keypeg.notation.answers import Said
from keypeg.notation.known import MAX_BOARDS, Known, question
from keypeg.notation.rows import Layout
from keypeg.rules import Clue
from keypeg.rules.english import counted, spelled

Row = tuple[int, Clue]  # with its line


def one_set_a_row(layout: Layout, known: Known) -> Layout:
    """The layout with each row once for each of its sets of marks."""
    if not layout.several:
        return layout
    first, pegs, rows = layout.rows[0], layout.pegs, []
    if not known.several:
        raise question(first.record.line, " is of a game on several boards: give one board's rows")
    if first.boards > MAX_BOARDS:
        raise question(first.record.line, f" has {first.boards} boards: the limit is {MAX_BOARDS}")
    for row in layout.rows:
        if not (row.said and row.boards):
            raise question(row.record.line, f" needs {spelled(pegs)} marks for each board")
        sets = (row.said.signs[at : at + pegs] for at in range(0, row.boards * pegs, pegs))
        rows += [row._replace(said=Said(marks=marks)) for marks in sets]
    return layout._replace(rows=rows)


def by_board(layout: Layout, rows: Sequence[Row]) -> list[list[Row]]:
    """The `rows` of `one_set_a_row`, for each board up to its win.

    A board that is solved may be left out of the later rows, or have any marks in them.
    """
    boards: list[list[Row]] = [[] for _ in range(layout.rows[0].boards)]
    for row in layout.rows:
        sets, rows = rows[: row.boards], rows[row.boards :]
        unsolved = [own for own in boards if not (own and own[-1][1].feedback.wins)]
        if len(sets) not in (len(boards), len(unsolved)):
            sizes = f"{counted(len(sets), 'board')}, where {spelled(len(unsolved))} are unsolved"
            raise question(row.record.line, f" has the marks of {sizes}")
        for own, marks in zip(boards if len(sets) == len(boards) else unsolved, sets, strict=True):
            own += [marks] * any(own is other for other in unsolved)
    return boards
