"""The options that say what game this is. Every command that plays one takes them all."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from keypeg.rules import Board, IllegalError
from keypeg.rules.editions import EDITIONS
from keypeg.rules.options import GameOptions
from keypeg.rules.ruleset import Secrets
from keypeg.rules.scoring import RULES


def _option(flag: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, metavar=metavar, help=text, rich_help_panel="The game")


@dataclass(frozen=True)
class BoardOptions:
    """As they were typed, so that a command can work out from its input what they leave open."""

    edition: Annotated[str | None, _option("--edition", f"{', '.join(EDITIONS)}.", "NAME")] = None
    board: Annotated[str | None, _option("--board", "Such as 4x6.", "PEGSxCOLOURS")] = None
    rule: Annotated[
        str | None, _option("--rule", f"How a guess is answered: {', '.join(RULES)}.", "NAME")
    ] = None
    no_repeats: Annotated[
        bool, _option("--no-repeats", "No colour twice, in secrets or guesses.")
    ] = False
    secrets: Annotated[
        str | None,
        _option("--secrets", "distinct: no colour twice in the secret alone.", "any|distinct"),
    ] = None
    no_leading_zero: Annotated[bool, _option("--no-leading-zero", "No code starts with 0.")] = False
    symbols: Annotated[
        str | None, _option("--symbols", "The colours: RGBYOP, or red,green,… _ is empty.", "LIST")
    ] = None
    words: Annotated[Path | None, _option("--words", "The possible secrets.", "FILE")] = None
    weighted: Annotated[
        bool, _option("--weighted", "Take how likely each secret is from the list's counts.")
    ] = False
    guesses: Annotated[Path | None, _option("--guesses", "More words to guess.", "FILE")] = None
    list: Annotated[
        str | None, _option("--list", "The secrets, in a file of several lists.", "NAME")
    ] = None
    length: Annotated[int | None, _option("--length", "The length of the words.", "N")] = None

    @property
    def given(self) -> Sequence[str]:
        """The flags that were typed."""
        names = (field.name for field in fields(self) if getattr(self, field.name) != field.default)
        return [f"--{name.replace('_', '-')}" for name in names]

    @property
    def files(self) -> Sequence[Path | None]:
        """The files that they make a command read."""
        return [self.words, self.guesses]

    def said(self) -> GameOptions:
        """What the flags say. It reads the word lists that they name."""
        return replace(
            self._words(),
            edition=self.edition,
            rule=self.rule,
            repeats=False if self.no_repeats else None,
            secrets=cast(Secrets | None, self.secrets),
            leading_zero=False if self.no_leading_zero else None,
            symbols=self.symbols,
            length=self.length,
        ).sized(self.board)

    def chosen(self, usual: Board | None = None) -> Board:
        """The board that they describe. What they leave open is as in the edition, or `usual`."""
        return self.said().over(usual).board()

    def _words(self) -> GameOptions:
        """The secrets and the further guesses. One file may hold both."""
        if self.words is None and (self.list is not None or self.weighted):
            raise IllegalError(f"--{'weighted' if self.weighted else 'list'} goes with --words")
        if self.words is None and self.guesses is None:
            return GameOptions()
        from keypeg.notation.word_files import read_words

        own = self.words and read_words(self.words, self.list, self.weighted)
        more = self.guesses and read_words(self.guesses)
        guesses = [*(own.guesses if own else ()), *(more.words + more.guesses if more else ())]
        options = GameOptions(guesses=guesses or None)
        return replace(options, words=own.words, weights=own.weights) if own else options


def with_board_options(command: Callable[..., None]) -> Callable[..., None]:
    """Offer every field of `BoardOptions` in place of the command's parameter `game`."""
    options = inspect.signature(BoardOptions).parameters

    @wraps(command)
    def spread(**given: Any) -> None:
        command(game=BoardOptions(**{name: given.pop(name) for name in options}), **given)

    parameters = [
        parameter.replace(kind=parameter.KEYWORD_ONLY)
        for own in inspect.signature(command).parameters.values()
        for parameter in (options.values() if own.name == "game" else [own])
    ]
    spread.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    spread.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return spread
