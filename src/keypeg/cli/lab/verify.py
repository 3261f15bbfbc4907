"""`keypeg verify`."""

import json
from typing import Annotated

import typer

from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab.tree_files import read_tree
from keypeg.cli.terminal.figures import board_fields, figures, print_figures
from keypeg.rules import Code
from keypeg.rules.english import counted
from keypeg.strategy.trees import formats
from keypeg.strategy.trees import verify as checker
from keypeg.strategy.trees.formats.braces import letters
from keypeg.strategy.trees.nodes import guess_count
from keypeg.strategy.trees.tree import Tree


@with_board_options
def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A json or braces tree; - for standard input.")
    ],
    game: BoardOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Replay a tree against every secret: its figures, or the first secret that it fails on."""
    found = read_tree(file, game)
    try:
        tree = checker.verify(found.tree)
    except checker.IncompleteTreeError as failure:
        if as_json:
            _print_json(found, valid=False, secret=str(failure.secret), game=_rows(failure))
        else:
            _print_failure(found, failure)
        raise typer.Exit(1) from None
    if as_json:
        _print_json(found, valid=True, **figures(tree))
    else:
        _print_success(found, tree)


def _print_json(found: formats.TreeFile[Tree], **fields: object) -> None:
    print(json.dumps({**fields, **board_fields(found.tree.board), "inferred": found.inferred}))


def _rows(failure: checker.IncompleteTreeError) -> list[dict[str, object]]:
    return [
        {"guess": str(guess), **guess.board.rule.shape.fields(feedback)}
        for guess, feedback in failure.clues
    ]


def _print_success(found: formats.TreeFile[Tree], tree: Tree) -> None:
    print(f"Valid: the tree finds every secret on {tree.board}.")
    _print_inference(found)
    if found.claims_proof:
        print("The file calls this tree optimal. A replay cannot check that.")
    if unused := guess_count(found.tree) - guess_count(tree):
        print(f"No secret reaches {counted(unused, 'guess', 'guesses')} in the file.")
    print()
    print_figures(tree)


def _print_failure(found: formats.TreeFile[Tree], failure: checker.IncompleteTreeError) -> None:
    def shown(code: Code) -> str:
        differs = found.format == "braces" and letters(code) != str(code)
        return f"{code} ({letters(code)})" if differs else str(code)

    print(f"The tree fails on the secret {shown(failure.secret)} of {found.tree.board}.")
    _print_inference(found)
    print()
    for number, (guess, feedback) in enumerate(failure.clues, 1):
        print(f"Guess {number}: {shown(guess)} gets {guess.board.rule.shape.words(feedback)}")
    print("There is no branch for that answer.")


def _print_inference(found: formats.TreeFile[Tree]) -> None:
    if found.inferred:
        print("That board was inferred from the guesses; --board and --no-repeats set another.")
