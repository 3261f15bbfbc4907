"""A tree's figures, for a program and for a person."""

import math
from collections.abc import Sequence

from keypeg.cli.terminal.stdio import draws_blocks
from keypeg.rules import Board, Terms
from keypeg.rules.scoring import COUNTS
from keypeg.strategy.trees.nodes import guesses_in
from keypeg.strategy.trees.tree import Tree

_BAR_WIDTH = 40
_MOST_BANDS = 30


def terms_title(terms: Terms) -> str:
    """What follows the name of a board or a strategy, where not every guess is allowed."""
    return ", consistent only" * terms.consistent_only + ", hard mode" * terms.hard


def terms_fields(terms: Terms) -> dict[str, bool]:
    return {"consistent_only": terms.consistent_only, **({"hard": True} if terms.hard else {})}


def board_fields(board: Board) -> dict[str, object]:
    """The game in a report's JSON. What is as in classic Mastermind is left out."""
    fields: dict[str, object] = {"board": f"{board.pegs}x{board.colors}", "repeats": board.repeats}
    if board.rule != COUNTS:
        fields["rule"] = board.rule.name
    if board.secrets != "any":
        fields["secrets"] = board.secrets
    if board.barred_first is not None:
        fields["leading_zero"] = False
    if board.words:
        fields |= {"words": board.size, "guesses": board.guess_count}
    return fields


def board_title(board: Board) -> str:
    return str(board) if board.words else f"{board}, {board.size:,} codes"


def figures(tree: Tree) -> dict[str, object]:
    """The fields of `tree --json`. `games_by_length` starts at one guess."""
    # Each of a tree's own figures walks it again, which shows on half a million codes.
    games = tree.games_by_length
    total = guesses_in(games)
    return {
        "total": total,
        "mean": total / sum(games),
        "depth": len(games),
        "games_by_length": games,
        "first": str(tree.guess),
        "proven": tree.proven,
    }


def print_figures(tree: Tree) -> None:
    games = tree.games_by_length
    total = guesses_in(games)
    print(f"Board  {board_title(tree.board)}")
    print(f"First  {tree.guess}")
    print(f"Total  {total} guesses" + (", proven optimal" if tree.proven else ""))
    print(f"Mean   {total / sum(games):.4f}")
    print(f"Depth  {len(games)}")
    print()
    print(histogram(games))


def in_bands(games_by_length: Sequence[int], longest: int) -> dict[str, int]:
    """The games by length up to `longest`, or by ranges of lengths if that makes too many."""
    step = 1 if longest <= _MOST_BANDS else math.ceil(longest / _MOST_BANDS / 5) * 5
    return {
        f"{low + 1}" + f"-{low + step}" * (step > 1): sum(games_by_length[low : low + step])
        for low in range(0, longest, step)
    }


def histogram(games_by_length: Sequence[int], most: int | None = None) -> str:
    """One bar for each length of game. `most` games fill the width, so that charts can compare."""
    bands = in_bands(games_by_length, len(games_by_length))
    most = max(most or 0, *bands.values())
    width = max(len("Games"), len(str(most)))
    lines = [f"Guesses  {'Games':>{width}}"]
    for length, games in bands.items():
        lines.append(f"{length:>7}  {games:>{width}}  {_bar(_BAR_WIDTH * games / most)}".rstrip())
    return "\n".join(lines)


def _bar(cells: float) -> str:
    """A length that is not zero always shows."""
    if not cells:
        return ""
    if not draws_blocks():
        return "#" * max(1, round(cells))
    whole, eighths = divmod(max(1, round(cells * 8)), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths]
