"""From options to a game. Flags, requests, game ids, stored boards and notes all come this way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from keypeg.rules.board import Board, parse_size
from keypeg.rules.editions import edition
from keypeg.rules.errors import IllegalError
from keypeg.rules.messages import Message, option
from keypeg.rules.ruleset import Secrets
from keypeg.rules.scoring import RuleLike
from keypeg.rules.spelling import Spelling, SymbolsLike, parse_symbols
from keypeg.rules.terms import FREE_PLAY, Allowed, Terms
from keypeg.rules.wordlists import WordList

_OF_PEGS = ("pegs", "colors", "symbols", "blank", "barred_first")
_OF_WORDS = ("word_list", "words", "weights", "guesses", "length")
_OF_BOTH = ("rule", "repeats", "secrets", "leading_zero", "barred_first")


@dataclass(frozen=True, kw_only=True)
class GameOptions:
    """What one source says of a game. None is "not said", and is then as in classic Mastermind.

    The other options amend the `edition`. `blank` makes the last colour the empty position.
    `leading_zero=False` bars the symbol 0 from the first position, and `barred_first` a colour by
    its number. `word_list` is a finished list. `words` are other secrets for it, or a list of
    their own, with their `weights` if they have any. `guesses` are further words, and `length` is
    the length to take from both.
    """

    edition: str | None = None
    pegs: int | None = None
    colors: int | None = None
    rule: RuleLike | None = None
    repeats: bool | None = None
    secrets: Secrets | None = None
    leading_zero: bool | None = None
    barred_first: int | None = None
    blank: bool | None = None
    symbols: SymbolsLike | None = None
    word_list: WordList | None = None
    words: Sequence[str] | None = None
    weights: Mapping[str, float] | None = None
    guesses: Sequence[str] | None = None
    length: int | None = None
    limit: int | None = None
    allowed: Allowed | None = None

    @staticmethod
    def of(board: Board, terms: Terms = FREE_PLAY) -> "GameOptions":
        """The options that make this game. Symbols are said only if they are not the usual ones."""
        options = GameOptions(
            rule=board.rule,
            repeats=board.repeats,
            secrets=board.secrets,
            leading_zero=board.leading_zero,
            limit=terms.limit,
            allowed=terms.allowed if terms.restricted else None,
        )
        if board.words:
            return replace(options, word_list=board.words)
        options = replace(
            options,
            pegs=board.pegs,
            colors=board.colors,
            barred_first=board.barred_first,
            blank=board.spelling.has_blank,
        )
        usual = options._spelling(board.colors) == board.spelling
        return options if usual else replace(options, symbols=board.symbols)

    def sized(self, size: str | None) -> "GameOptions":
        """With the pegs and the colours of a text such as "4x6", if one is given."""
        if size is None:
            return self
        pegs, colors = parse_size(size)
        return replace(self, pegs=pegs, colors=colors)

    def over(self, lower: "GameOptions | Board | None") -> "GameOptions":
        """These options, and those of a `lower` authority wherever they do not conflict.

        `flags.over(statements).over(usual)` is the game that a user means.
        """
        if isinstance(lower, Board):
            lower = GameOptions.of(lower)
        return self.in_full()._on(lower.in_full()) if lower else self.in_full()

    def in_full(self) -> "GameOptions":
        """With all that the edition and the other options imply said outright."""
        named = None if self.edition is None else GameOptions.of(edition(self.edition))
        if self._has_colors and (self._has_words or (named and named._has_words)):
            raise IllegalError("a word list settles the size of the board and its letters")
        said = self._said("edition")
        if self.symbols is not None:
            said["symbols"] = parse_symbols(self.symbols)
            said.setdefault("colors", len(said["symbols"]))
        if self.secrets is not None:
            # To speak of the secrets alone is to let guesses repeat, whatever the edition does.
            said.setdefault("repeats", True)
        if self.barred_first is not None:
            said.setdefault("leading_zero", False)
        own = GameOptions(**said)
        return own._on(named) if named else own

    def board(self) -> Board:
        own = self.in_full()
        pegs, colors = _or(own.pegs, 4), _or(own.colors, 6)
        shared = {name: value for name, value in own._said().items() if name in _OF_BOTH}
        if words := own._words():
            return Board.on_list(words, **shared)
        return Board(pegs, colors, symbols=own._spelling(colors).symbols, **shared)

    def terms(self) -> Terms:
        return Terms(self.limit, _or(self.allowed, "any"))

    def _said(self, *apart_from: str) -> dict[str, Any]:
        said = vars(self).items()
        return {name: own for name, own in said if own is not None and name not in apart_from}

    @property
    def _has_words(self) -> bool:
        return self.word_list is not None or self.words is not None

    @property
    def _has_colors(self) -> bool:
        return bool(self.blank) or (self.colors, self.symbols, self.barred_first) != (None,) * 3

    def _on(self, lower: "GameOptions") -> "GameOptions":
        """What `lower` says of a game that this one is not is dropped."""
        dropped: list[str] = []
        if self._has_words:
            dropped += [*_OF_PEGS, "weights"]
        if self._has_colors or self.word_list is not None:
            dropped += _OF_WORDS
        if self.colors not in (None, lower.colors):
            dropped += ["symbols", "barred_first"]
        if self.symbols is not None:
            dropped += ["blank"]
        if self.leading_zero is not None:
            dropped += ["barred_first"]
        return GameOptions(**lower._said(*dropped) | self._said())

    def _spelling(self, colors: int) -> Spelling:
        if self.symbols is not None:
            spelling = Spelling(parse_symbols(self.symbols))
            return spelling.with_blank() if self.blank else spelling
        from_zero = self.leading_zero is False and not self.barred_first
        return Spelling.usual(colors, from_zero=from_zero, blank=bool(self.blank))

    def _words(self) -> WordList | None:
        listed, length = self.word_list, _or(self.length, self.pegs)
        given = self.guesses or (), length, self.weights
        if listed is not None:
            same = self.words is None and not self.guesses and length in (None, listed.length)
            return listed if same else listed.amended(self.words, *given)
        if self.words is not None:
            return WordList(self.words, *given)
        if self.guesses is not None or self.length is not None:
            what = "a length goes" if self.guesses is None else "further guesses go"
            raise IllegalError(Message(f"{what} with a word list: add ", option(words="FILE")))
        return None


def _or(said: Any, usual: Any) -> Any:
    return usual if said is None else said
