"""A comparison as text: a table for the terminal, Markdown or LaTeX; CSV; JSON; or bars."""

import csv
import io
import json
import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from keypeg.cli.terminal.figures import (
    board_fields,
    board_title,
    histogram,
    in_bands,
    terms_fields,
    terms_title,
)
from keypeg.rules import Board, Code, Terms
from keypeg.rules.cells import csv_cell

if TYPE_CHECKING:
    from keypeg.strategy.lab.results import Record, Results, Target

_TEXT_COLUMNS = ("Strategy", "First", "Worst secret", "Impossible answers")
_LATEX = {
    **{char: f"\\{char}" for char in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "*": "{*}",
    "±": r"$\pm$",
    "≈": r"$\approx$",
    "≥": r"$\geq$",
}


@dataclass(frozen=True)
class Report:
    """A `ranked` report is sorted, and gives each strategy's worst secret and its distance."""

    board: Board
    results: "Results"
    ranked: bool
    target: "Target | None"
    seed: int
    terms: Terms
    first: Code | None
    left_out: dict[str, str]  # what a folder holds besides its strategies, with the reasons

    @property
    def title(self) -> str:
        opening = f", opening with {self.first}" if self.first else ""
        return board_title(self.board) + terms_title(self.terms) + opening

    @cached_property
    def records(self) -> dict[str, "Record"]:
        order = self.results.ranks() if self.ranked else self.results.records
        return {name: self.results.records[name] for name in order}

    @property
    def depth(self) -> int:
        return max((record.depth for record in self.records.values()), default=0)

    @property
    def chance(self) -> bool:
        return any(record.chance for record in self.records.values())

    def cells(self) -> list[dict[str, str]]:
        """A row of the table for each strategy, by heading."""
        ranks, rows = self.results.ranks(), []
        for name, record in self.records.items():
            about = "≈" * record.estimated
            row = {"Rank": str(ranks[name])} if self.ranked else {}
            row |= {
                "Strategy": name + "*" * record.proven,
                "First": str(record.first),
                "Total": f"{about}{record.total}",
                "Mean": mean_text(record),
            }
            if self.target:
                excess = record.total - self.target.total
                row["Distance"] = f"{about}{excess:+} ({excess / self.target.total:+.1%})"
            row["Depth"] = "≥" * record.sampled + str(record.depth)
            if self.ranked:
                row["Worst secret"] = str(record.worst)
            else:
                bands = in_bands(record.games_by_length, self.depth)
                row |= {length: str(games or "-") for length, games in bands.items()}
            if reactions := self.results.reactions:
                row["Impossible answers"] = reactions.get(name, "")
            rows.append(row)
        return rows

    def heading(self) -> str:
        if not self.ranked:
            return f"{self.title}. The numbered columns count games of that length."
        if not self.target:
            return f"{self.title}."
        kind = "the optimum" if self.target.proven else "the best total known here"
        return f"{self.title}. Distance is from {kind}, {self.target.total}."

    def footnotes(self) -> list[str]:
        proven = any(record.proven for record in self.records.values())
        samples = {name: own.games for name, own in self.records.items() if own.sampled}
        estimate = f"≈ uses chance: an estimate, ± its standard error (--seed {self.seed})"
        return [
            *["* proven optimal"] * proven,
            *[estimate] * self.chance,
            *(
                f"≈ on a sample of the secrets, ± its standard error (--games {games} "
                f"--seed {self.seed}): {', '.join(n for n in samples if samples[n] == games)}"
                for games in sorted({*samples.values()})
            ),
            *(f"Note: {note}" for notes in self.results.notes.values() for note in notes),
            *self.absences(),
        ]

    def absences(self) -> list[str]:
        failed = [f"Failed: {failure}" for failure in self.results.failures.values()]
        return failed + [f"Left out: {name}: {why}" for name, why in self.left_out.items()]

    def fields(self) -> list[dict[str, Any]]:
        """For JSON and CSV. A strategy that failed has only its name and its error."""
        ranks, rows = self.results.ranks(), []
        for name, record in self.records.items():
            row: dict[str, Any] = {
                "strategy": name,
                "total": record.total,
                "mean": record.mean,
                "depth": record.depth,
                "games_by_length": record.games_by_length,
                "first": str(record.first),
                "proven": record.proven,
            }
            if self.ranked or record.chance:
                error = record.standard_error
                row |= {"chance": record.chance, "games": record.games, "standard_error": error}
            if self.ranked:
                row |= {
                    "rank": ranks[name],
                    "distance": record.total - self.target.total if self.target else None,
                    "worst_secret": str(record.worst),
                    "note": "; ".join(self.results.notes.get(name, ())) or None,
                    "error": None,
                    "sampled": record.sampled,
                    "impossible_answers": self.results.reactions.get(name),
                }
            rows.append(row)
        return rows + [{"strategy": name, "error": e} for name, e in self.results.failures.items()]


def mean_text(record: "Record") -> str:
    error = record.standard_error
    return f"{record.mean:.4f}" + ("" if error is None else f" ± {error:.4f}")


def _aligned(report: Report, escaped: Callable[[str], str] = str) -> list[list[str]]:
    """The headings and the rows, padded into columns."""
    cells = report.cells()
    columns = []
    for heading in cells[0] if cells else ():
        column = [heading, *(escaped(row[heading]) for row in cells)]
        pad = str.ljust if heading in _TEXT_COLUMNS else str.rjust
        columns.append([pad(cell, max(map(len, column))) for cell in column])
    return [list(row) for row in zip(*columns, strict=True)]


def _paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def table(report: Report) -> str:
    lines = ["  ".join(row).rstrip() for row in _aligned(report)]
    return _paragraphs(report.heading(), "\n".join(lines), "\n".join(report.footnotes()))


def markdown(report: Report) -> str:
    def escaped(text: str) -> str:
        return re.sub(r"[\\`*_\[\]<>|&~$]", r"\\\g<0>", text)

    rows = _aligned(report, escaped)
    if rows:
        rules = [
            "-" * max(len(cell) - 1, 2) + ("-" if cell.strip() in _TEXT_COLUMNS else ":")
            for cell in rows[0]
        ]
        rows.insert(1, rules)
    lines = "\n".join(f"| {' | '.join(row)} |" for row in rows)
    return _paragraphs(escaped(report.heading()), lines, *map(escaped, report.footnotes()))


def latex(report: Report) -> str:
    """A `tabular` that needs no package. The words around it are comments."""
    rows = _aligned(report, lambda text: text.translate(str.maketrans(_LATEX)))
    lines = [f"% {line}" for line in [report.heading(), *report.footnotes()]]
    if rows:
        shape = "".join("l" if cell.strip() in _TEXT_COLUMNS else "r" for cell in rows[0])
        head, *body = (" & ".join(row) + r" \\" for row in rows)
        rule = r"\hline"
        lines += [rf"\begin{{tabular}}{{{shape}}}", rule, head, rule, *body, rule, r"\end{tabular}"]
    return "\n".join(lines)


def as_csv(report: Report) -> str:
    rows = report.fields()
    rows += [{"strategy": name, "left_out": why} for name, why in report.left_out.items()]
    for row in rows:
        if games := row.pop("games_by_length", None):
            padded = games + [0] * (report.depth - len(games))
            row |= {f"games_{length}": count for length, count in enumerate(padded, 1)}
    named = dict.fromkeys(name for row in rows for name in row)
    text = io.StringIO()
    headings = sorted(named, key=lambda name: name.startswith("games_"))
    writer = csv.DictWriter(text, headings, lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: csv_cell(value) for name, value in row.items()} for row in rows)
    return text.getvalue().removesuffix("\n")


def as_json(report: Report) -> str:
    fields = {**board_fields(report.board), **terms_fields(report.terms)}
    if report.ranked or report.chance:
        fields["seed"] = report.seed
    if report.ranked:
        fields["target"] = report.target and report.target._asdict()
        fields["left_out"] = report.left_out
    return json.dumps({**fields, "strategies": report.fields()})


def summary(record: "Record", target: "Target | None") -> str:
    distance = f" ({record.total - target.total:+})" if target else ""
    worst = f" (secret {record.worst})" if record.worst else ""
    total = f"{'≈' * record.estimated}{record.total}{distance}"
    return f"total {total}, mean {mean_text(record)}, depth {record.depth}{worst}"


def bars(report: Report) -> str:
    games = {
        name: [math.ceil(count / record.rounds) for count in record.games_by_length]
        for name, record in report.records.items()
    }
    most = max(map(max, games.values()), default=0)
    charts = [
        f"{name}: {summary(record, report.target)}\n{histogram(games[name], most)}"
        for name, record in report.records.items()
    ]
    if not (report.ranked or report.chance):
        return _paragraphs(report.title, *charts)
    title = report.heading() if report.ranked else report.title
    return _paragraphs(title, *charts, "\n".join(report.footnotes()))


WRITERS: dict[str, Callable[[Report], str]] = {
    "table": table,
    "csv": as_csv,
    "json": as_json,
    "chart": bars,
    "markdown": markdown,
    "latex": latex,
}
