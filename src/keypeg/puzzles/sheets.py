"""Puzzles as a worksheet: one HTML page for A4 or Letter, with the answer key on its own page.

Nothing on it depends on colour or on printed backgrounds: each peg carries its symbol, and key pegs
are drawn full or hollow.
"""

from collections.abc import Sequence
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING

from keypeg.coach.wording import Palette
from keypeg.notation.colors import COLOR_NAMES, INITIALS, names_of
from keypeg.puzzles import texts
from keypeg.rules import Board, Clue, Code, IllegalError

if TYPE_CHECKING:
    from keypeg.puzzles.puzzle import Puzzle

_KEYS = {
    "exact": '<circle cx="6" cy="6" r="5" fill="#000" stroke="#000"/>',
    "near": '<circle cx="6" cy="6" r="4.7" fill="#fff" stroke="#000" stroke-width="1.4"/>',
    "miss": '<path d="M3 3l6 6M9 3l-6 6" stroke="#555" stroke-width="1.2"/>',
}
_CSS_COLORS = {"mint": "#98e0c0", "green": "#1a9e4a", "blue": "#2563eb", "blank": "white"}
_GRID_COLORS = 12  # with more, a grid for notes is too wide to print


def worksheet(puzzles: Sequence["Puzzle"], style: str = "pegs") -> str:
    """The puzzles, which share one board, as `pegs` or as `padlock` riddles in words."""
    texts.check_style(style)
    if len({puzzle.board for puzzle in puzzles}) != 1:
        raise IllegalError("a worksheet needs at least one puzzle, and all of them on one board")
    board, numbered = puzzles[0].board, list(enumerate(puzzles, 1))
    sheet = _Sheet(board, style == "padlock")
    title = "Open the lock" if sheet.riddles else "Break the code"
    wide = board.pegs > 5 or (sheet.riddles and board.pegs > 4) or board.colors > 10
    answers = (f"<li><b>{n}.</b> {sheet.pegs(puzzle.answer)}</li>" for n, puzzle in numbered)
    solutions = (_solution(number, puzzle, style) for number, puzzle in numbered)
    return f"""<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>{Path(__file__).with_name("sheet.css").read_text("utf-8")}</style></head>
<body class="{style}{" words" * bool(board.words)}">
<header><h1>{title}</h1><p class="name">Name</p></header>
<p>{escape(texts.terms(board, sheet.unit))} {sheet.legend()}</p>{sheet.palette()}
<main class="{"wide" if wide and not board.words else ""}">
{"".join(sheet.card(number, puzzle) for number, puzzle in numbered)}
</main>
<section class="answers"><h1>Answer key</h1><ul>{"".join(answers)}</ul>
<div class="solutions">{"".join(solutions)}</div>
</section></body></html>
"""


class _Sheet:
    def __init__(self, board: Board, riddles: bool) -> None:
        self.board, self.riddles = board, riddles
        self.unit = texts.piece(board) if riddles else Palette(board).unit or "colour"
        named = [None] * board.colors if board.words else names_of(board.symbols)
        # Coloured squares look alike in grey, and a long name does not fit on a peg.
        self._names = [
            symbol if symbol.isascii() else name or symbol
            for symbol, name in zip(board.symbols, named, strict=True)
        ]
        self._labels = self._names if board.words else _shortened(self._names)
        plain = any(named) or riddles or board.colors > 8 or board.words
        self._tints: Sequence[str | None] = named if plain else COLOR_NAMES

    def peg(self, color: int) -> str:
        tint = self._tints[color]
        style = f' style="--tint:{_CSS_COLORS.get(tint, tint)}"' if tint else ""
        label = self._labels[color]
        return f'<span class="peg{" long" * (len(label) > 1)}"{style}>{escape(label)}</span>'

    def pegs(self, code: Code) -> str:
        return f'<span class="row">{"".join(map(self.peg, code.colors))}</span>'

    def palette(self) -> str:
        if self._labels == self._names:
            return ""
        entries = (
            f"<span>{self.peg(n)} {escape(name)}</span>" for n, name in enumerate(self._names)
        )
        return f'<p class="palette">{"".join(entries)}</p>'

    def legend(self) -> str:
        """How to read the answers, as HTML."""
        rule, shape, unit = self.board.rule, self.board.rule.shape, self.unit
        exact = f"{_key('exact')} is exact: a right {unit} in the right position."
        near = f"{_key('near')} is near: a right {unit} in the wrong position."
        once = f"Each {unit} of the answer counts for only one {unit} of a row"
        if shape.by_peg:
            said = [f"Each {unit} has its own mark below it.", exact, near]
            said.append(f"{_key('miss')} is a miss.")
            usual = f"{once}: exact ones first, and then from the left."
        elif shape.tells_near:
            worded = f"A row tells of all its correct {unit}s, wherever they stand."
            said = [worded] if self.riddles else [exact, near, "Their order means nothing."]
            usual = f"{once}."
        elif shape.tells_exact:
            said = [] if self.riddles else [exact, "It does not say which one."]
            usual = f"Nothing is said of a right {unit} in the wrong position."
        else:
            said = [
                f"A row says how many {unit}s it has in common with the answer, in any position."
            ]
            usual = f"{once}, and no row is the answer itself."
        return " ".join([*said, escape(rule.note(unit, "answer")) or usual])

    def card(self, number: int, puzzle: "Puzzle") -> str:
        rows = (
            f"<tr><th>{row}</th>{self._clue(clue)}</tr>" for row, clue in enumerate(puzzle.clues, 1)
        )
        slots = '<span class="peg slot"></span>' * self.board.pegs
        return (
            f"<article><h2>Puzzle {number} <small>{puzzle.difficulty}</small></h2>"
            f'<div><table class="clues">{"".join(rows)}<tr class="guess"><th>?</th>'
            f'<td><span class="row">{slots}</span></td><td></td></tr></table>'
            f"{self._notes()}</div></article>"
        )

    def _clue(self, clue: Clue) -> str:
        if not clue.feedback.marks:
            return f"<td>{self.pegs(clue.guess)}</td><td>{self._answer(clue)}</td>"
        pegs = zip(clue.guess.colors, clue.feedback.marks, strict=True)
        marked = (f'<span class="marked">{self.peg(own)}{_key(mark)}</span>' for own, mark in pegs)
        return f'<td><span class="row">{"".join(marked)}</span></td><td></td>'

    def _answer(self, clue: Clue) -> str:
        shape, (exact, near, _) = self.board.rule.shape, clue.feedback
        if self.riddles:
            return escape(texts.riddle(clue))
        if not shape.tells_exact:
            return shape.words(clue.feedback)
        return _key("exact") * exact + _key("near") * near or "none"

    def _notes(self) -> str:
        """Every colour under every position, to be crossed out."""
        if self.board.colors > _GRID_COLORS or self.board.words or self.riddles:
            return ""
        rows = (
            f"<tr>{f'<td>{escape(label)}</td>' * self.board.pegs}</tr>" for label in self._labels
        )
        return f'<table class="notes">{"".join(rows)}</table>'


def _solution(number: int, puzzle: "Puzzle", style: str) -> str:
    steps = "".join(f"<li>{escape(step.text)}</li>" for step in texts.solution_in(puzzle, style))
    heading = f"Puzzle {number} <small>{puzzle.difficulty}, seed {puzzle.seed}</small>"
    return f"<div><h2>{heading}</h2><ol>{steps}</ol></div>"


def _key(mark: str) -> str:
    return (
        f'<svg class="key" viewBox="0 0 12 12" role="img" aria-label="{mark}">{_KEYS[mark]}</svg>'
    )


def _shortened(names: list[str]) -> list[str]:
    """Labels that fit on a peg: a letter each where that will do, or else two, or else numbers."""
    if max(map(len, names)) <= 2:
        return names
    usual = {name: initial for initial, name in INITIALS.items()}
    starts = [name[0].lower() for name in names]
    initials = [
        start if starts.count(start) == 1 else usual.get(name.lower(), name[0] + name[-1])
        for start, name in zip(starts, names, strict=True)
    ]
    for spellings in (initials, [name[:2] for name in names]):
        labels = [spelling.capitalize() for spelling in spellings]
        if len(set(labels)) == len(names):
            return labels
    return [str(number) for number in range(1, len(names) + 1)]
