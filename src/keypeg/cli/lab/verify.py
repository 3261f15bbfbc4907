"""`keypeg verify`."""

import json
from typing import Annotated

import typer

from keypeg.checker import reading
from keypeg.cli import options
from keypeg.cli.board_options import BoardOptions, with_board_options
from keypeg.cli.lab.tree_files import contents_of, naming, read_tree
from keypeg.cli.terminal.figures import board_fields, figures, print_figures, terms_title
from keypeg.rules import Code, IllegalError, Terms
from keypeg.rules.english import counted
from keypeg.rules.terms import FREE_PLAY
from keypeg.strategy.trees import formats
from keypeg.strategy.trees.formats.braces import letters
from keypeg.strategy.trees.nodes import guess_count
from keypeg.strategy.trees.tree import Tree
from keypeg.strategy.trees.tree import verify as verified
from keypeg.strategy.trees.verify import IncompleteTreeError


@with_board_options
def verify(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A tree or a checkpoint; - for standard input.")
    ],
    game: BoardOptions,
    hard: options.HardOption = False,
    recheck: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            callback=options.seconds,
            help="Solve a checkpoint's bounds again, for this much CPU time at most.",
        ),
    ] = None,
    seed: options.SeedOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Replay a tree against every secret, or check the proof in a finished checkpoint."""
    contents = contents_of(file, reading.MAX_BYTES)
    if seed is not None and recheck is None:
        raise IllegalError("--seed chooses the sample for --recheck: add --recheck SECONDS")
    if reading.is_checkpoint(contents):
        from keypeg.cli.lab.verify_proof import verify_proof

        flags = game.said()
        with naming(file):
            checkpoint = reading.read(contents, flags)
            if hard and not checkpoint.terms.hard:
                raise IllegalError("the checkpoint is not from a search in hard mode")
        verify_proof(checkpoint, recheck, seed or 0, as_json)
    elif recheck:
        raise IllegalError("--recheck is for a checkpoint: a tree has no bounds to solve again")
    else:
        found = read_tree(file, contents, game)
        del contents
        _verify_tree(found, FREE_PLAY.amended(hard=hard), as_json)


def _verify_tree(found: formats.TreeFile, terms: Terms, as_json: bool) -> None:
    terms.check(found.tree.board.rules)
    said = {"hard": True} if terms.hard else {}
    try:
        tree = verified(found.tree, terms)
    except IncompleteTreeError as failure:
        if as_json:
            secret, shape = str(failure.secret), found.tree.board.rule.shape
            rows = [{"guess": str(code), **shape.fields(answer)} for code, answer in failure.clues]
            said_too = {"forbidden": str(failure.forbidden)} if failure.forbidden else {}
            _print_json(found, valid=False, secret=secret, game=rows, **said, **said_too)
        else:
            _print_failure(found, failure)
        raise typer.Exit(1) from None
    if as_json:
        _print_json(found, valid=True, **figures(tree), **said)
    else:
        _print_success(found, tree, terms)


def _print_json(found: formats.TreeFile, **fields: object) -> None:
    print(json.dumps({**fields, **board_fields(found.tree.board), "inferred": found.inferred}))


def _print_success(found: formats.TreeFile, tree: Tree, terms: Terms) -> None:
    print(f"Valid: the tree finds every secret on {tree.board}{terms_title(terms)}.")
    _print_inference(found)
    if found.claims_proof:
        print("The file calls this tree optimal. A replay cannot check that.")
    if unused := guess_count(found.tree) - guess_count(tree):
        print(f"No secret reaches {counted(unused, 'guess', 'guesses')} in the file.")
    print()
    print_figures(tree)


def _print_failure(found: formats.TreeFile, failure: IncompleteTreeError) -> None:
    def shown(code: Code) -> str:
        differs = found.format == "braces" and letters(code) != str(code)
        return f"{code} ({letters(code)})" if differs else str(code)

    print(f"The tree fails on the secret {shown(failure.secret)} of {found.tree.board}.")
    _print_inference(found)
    print()
    for number, (guess, feedback) in enumerate(failure.clues, 1):
        print(f"Guess {number}: {shown(guess)} gets {guess.board.rule.shape.words(feedback)}")
    if failure.forbidden:
        print(f"The next guess, {failure.forbidden}, leaves out something that was revealed.")
    else:
        print("There is no branch for that answer.")


def _print_inference(found: formats.TreeFile) -> None:
    if found.inferred:
        print("That board was inferred from the guesses; --board and --no-repeats set another.")
