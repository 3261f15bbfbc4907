"""The board, which pairs a game's rules with their spelling, and its codes and clues."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from keypeg.rules.english import counted, quoted, spelled
from keypeg.rules.errors import (
    IllegalError,
    MalformedError,
    NoSuchCodeError,
    TooLargeError,
    whole_number,
)
from keypeg.rules.feedback import Feedback
from keypeg.rules.messages import Part
from keypeg.rules.ruleset import MAX_PEGS, Rules, Secrets, check_size
from keypeg.rules.scoring import COUNTS, Rule, RuleLike, as_rule
from keypeg.rules.shapes import AnswerLike
from keypeg.rules.spelling import Spelling, SymbolsLike, default_symbols, folded
from keypeg.rules.wordlists import WordList

_SCORED_ONE_BY_ONE = 100_000


@dataclass(frozen=True, slots=True, init=False, repr=False, eq=False)
class Board:
    """A game's `rules`, and the `spelling` in which its codes are read and written.

    `repeats=False` keeps a repeated colour out of guesses and secrets, and `secrets="distinct"`
    out of secrets alone. `leading_zero=False` keeps the symbol 0 out of the first position of both.
    `symbols` are how the colours are written, and change nothing else.
    """

    rules: Rules = field(init=False)
    spelling: Spelling = field(init=False)
    # The arguments, as those two have them. `dataclasses.replace` passes them all on, so the last
    # two keep the barred colour when the symbols change, and the list of a game of words.
    pegs: int
    colors: int
    repeats: bool
    symbols: tuple[str, ...]
    rule: Rule
    secrets: Secrets
    leading_zero: bool
    barred_first: int | None
    words: WordList | None

    def __init__(
        self,
        pegs: int = 4,
        colors: int = 6,
        *,
        repeats: bool = True,
        symbols: SymbolsLike | None = None,
        rule: RuleLike = "counts",
        secrets: Secrets = "any",
        leading_zero: bool = True,
        barred_first: int | None = None,
        words: WordList | None = None,
    ) -> None:
        pegs, colors = whole_number(pegs, "pegs"), whole_number(colors, "colors")
        if secrets not in ("any", "distinct"):
            raise MalformedError(f"secrets must be any or distinct, not {quoted(str(secrets))}")
        repeats, distinct = bool(repeats), not repeats or secrets == "distinct"
        spelling: Spelling
        if words is None:
            check_size(pegs, colors, distinct)
            spelling = Spelling.of(symbols, colors)
            barred_first = None if leading_zero else _barred(spelling.symbols, barred_first)
        else:
            _check_list(words, pegs, colors, symbols)
            words = words.keeping(repeats, distinct, bool(leading_zero))
            spelling, colors, barred_first = words.alphabet, len(words.alphabet.symbols), None
        secrets = secrets if repeats else "any"
        rules = Rules(pegs, colors, repeats, as_rule(rule, pegs), secrets, barred_first, words)
        self._pair(rules, spelling)

    @staticmethod
    def of(rules: Rules, spelling: Spelling | None = None) -> "Board":
        """The board of a game's `rules`: by default in its list's letters or the usual symbols."""
        board = object.__new__(Board)
        usual = rules.words.alphabet if rules.words else None
        board._pair(rules, usual or spelling or Spelling.usual(rules.colors))
        return board

    def _pair(self, rules: Rules, spelling: Spelling) -> None:
        assign = object.__setattr__
        assign(self, "rules", rules)
        assign(self, "spelling", spelling)
        assign(self, "symbols", spelling.symbols)
        assign(self, "leading_zero", rules.barred_first is None)
        for name, value in zip(rules._fields, rules, strict=True):
            assign(self, name, value)

    @classmethod
    def parse(
        cls,
        text: str,
        *,
        repeats: bool = True,
        symbols: SymbolsLike | None = None,
        rule: RuleLike = "counts",
        secrets: Secrets = "any",
        leading_zero: bool = True,
    ) -> "Board":
        """The board written as `PEGSxCOLOURS`."""
        return cls(
            *parse_size(text),
            repeats=repeats,
            symbols=symbols,
            rule=rule,
            secrets=secrets,
            leading_zero=leading_zero,
        )

    @classmethod
    def from_words(
        cls,
        words: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        rule: RuleLike = "counts",
        length: int | None = None,
        weights: Mapping[str, float] | None = None,
        repeats: bool = True,
        secrets: Secrets = "any",
        leading_zero: bool = True,
    ) -> "Board":
        """The game whose secrets are `words`, with `guesses` as further words to guess.

        A list of mixed lengths needs `length`. `weights` say how likely each word is, by a count or
        a share. The last three options leave words out of the list.
        """
        return cls.on_list(
            WordList(words, guesses, length, weights),
            repeats=repeats,
            rule=rule,
            secrets=secrets,
            leading_zero=leading_zero,
        )

    @classmethod
    def on_list(cls, words: WordList, **options: Any) -> "Board":
        """As `from_words`, for a list that has already been made."""
        letters = words.alphabet.symbols
        return cls(words.length, len(letters), symbols=letters, words=words, **options)

    def written_in(self, symbols: SymbolsLike | None) -> "Board":
        """The same game in other symbols, or with None the default ones. Words keep their own."""
        return self if self.words else Board.of(self.rules, Spelling.of(symbols, self.colors))

    def with_rule(self, rule: RuleLike) -> "Board":
        return Board.of(self.rules._replace(rule=as_rule(rule, self.pegs)), self.spelling)

    def with_words(self, words: WordList) -> "Board":
        """The same game on another list."""
        return Board.on_list(words, rule=self.rule, repeats=self.repeats, secrets=self.secrets)

    def knowing(self, word: str) -> "Board":
        """The game in which `word` has won. A weighted list is a guess, so it learns the word."""
        words = self.words
        if not (words and words.weights) or word in words.weights:
            return self
        weights = {**words.weights, word: 1}
        return self.with_words(WordList(weights, words.guesses, self.pegs, weights))

    def nothing_fits(self) -> NoSuchCodeError:
        if not self.words:
            return NoSuchCodeError()
        if not self.rules.weighted:
            return NoSuchCodeError(f"{NoSuchCodeError()}, or your word is not in the list")
        return NoSuchCodeError(
            "No word that I know fits: it may be a word that I do not know, or a mistaken answer"
        )

    @property
    def size(self) -> int:
        """The number of possible secrets."""
        return self.rules.size

    @property
    def guess_count(self) -> int:
        """The number of codes that may be guessed. Every possible secret is one of them."""
        return self.rules.guess_count

    @property
    def distinct_secrets(self) -> bool:
        """Whether the secret is sure to have no repeated colour."""
        return self.rules.distinct_secrets

    def row(self, code: "Code | str | Iterable[int]") -> "Code":
        """A row of the right length in the board's colours, though it may be no legal guess."""
        if isinstance(code, Code):
            code = str(code) if self.words and code.board.words else code.colors
        if isinstance(code, str):
            colors = self.spelling.read(code)
        elif isinstance(code, Iterable):
            colors = tuple([whole_number(color, "a colour") for color in code])
            if colors and not 0 <= min(colors) <= max(colors) < self.colors:
                raise IllegalError(f"colour numbers run from 0 to {self.colors - 1} on this board")
        else:
            raise MalformedError(f"{code!r} is not a code: give it as text, in quotes")
        row = Code(self, colors)
        if len(colors) != self.pegs:
            raise MalformedError(
                f"{quoted(str(row))} has {counted(len(colors), self.spelling.piece)}, "
                f"{'the words have' if self.words else 'the board has'} {spelled(self.pegs)}"
            )
        return row

    def code(self, code: "Code | str | Iterable[int]") -> "Code":
        """The checked guess for a text such as "1122", or for colour numbers counted from 0."""
        if isinstance(code, Code) and code.board is self:
            return code
        row = self.row(code)
        if not self.repeats and len(set(row.colors)) < self.pegs:
            raise IllegalError(
                f"{row} repeats a {self.spelling.unit}, and this board has no repeats"
            )
        if row.colors[0] == self.barred_first:
            zero = self.symbols[row.colors[0]]
            raise IllegalError(f"{row} starts with {zero}, and on this board no code does")
        if self.words and row.colors not in self.words.guess_rows:
            raise IllegalError(f"{row} is not in the word list")
        return row

    def secret(self, code: "Code | str | Iterable[int]") -> "Code":
        """As `code`, for one that is to be hidden."""
        secret = self.code(code)
        if self.rules.can_be_secret(secret.colors):
            return secret
        if self.distinct_secrets and len(set(secret.colors)) < self.pegs:
            unit = self.spelling.unit
            raise IllegalError(f"{secret} repeats a {unit}, which a secret here never does")
        raise IllegalError(f"{secret} may be guessed, but it is not one of the possible secrets")

    def codes(self) -> Iterator["Code"]:
        """Every possible secret, lowest first."""
        return (Code(self, row) for row in self.rules.secret_rows())

    def score(self, guess: "Code | str", secret: "Code | str") -> Feedback:
        return self.rule.score(self.code(guess).colors, self.secret(secret).colors)

    def answers(self, guess: "Code | str") -> frozenset[Feedback]:
        """Every feedback that some secret gives to `guess`.

        Above 100,000 secrets, a variant's set may also hold an answer that only the rule allows.
        """
        row, rules = self.code(guess).colors, self.rules
        if self.size > _SCORED_ONE_BY_ONE or (self.rule == COUNTS and rules.symmetries.colors):
            return frozenset(rules.allowed_answers(row))
        return frozenset(self.rule.score(row, secret) for secret in rules.secret_rows())

    def clue(self, guess: "Code | str", exact: int, near: int) -> "Clue":
        """A guess with its two counts. An answer that no code gives to this guess is refused."""
        return self.answered(guess, (exact, near))

    def answered(self, guess: "Code | str", answer: AnswerLike) -> "Clue":
        """As `clue`, under any rule: `answer` is a `Feedback`, two counts, one number, or marks."""
        clue = Clue(self.code(guess), self.rule.answer(answer, self.pegs))
        if why := clue.impossibility():
            raise IllegalError(why)
        return clue

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self is other or (self.symbols, self.rules) == (other.symbols, other.rules)

    def __hash__(self) -> int:
        return hash((self.pegs, self.symbols, self.rule, self.words))

    def __reduce__(self) -> tuple[object, ...]:
        return Board.of, (self.rules, None if self.words else self.spelling)

    def __str__(self) -> str:
        return str(self.rules)

    def __repr__(self) -> str:
        if self.words:
            return f"<Board {self}>"
        options = [
            *["repeats=False"] * (not self.repeats),
            *[f"symbols={self.symbols!r}"] * (self.symbols != default_symbols(self.colors)),
            *[f"rule={self.rule!r}"] * (self.rule != COUNTS),
            *["secrets='distinct'"] * (self.secrets == "distinct"),
            *["leading_zero=False"] * (self.barred_first is not None),
        ]
        return f"Board({', '.join([f'pegs={self.pegs}', f'colors={self.colors}', *options])})"


@dataclass(frozen=True, slots=True, repr=False)
class Code:
    """A row of pegs, as colour numbers counted from 0. `Board.code` makes one and checks it."""

    board: Board
    colors: tuple[int, ...]

    @property
    def can_be_secret(self) -> bool:
        """Whether the rules, before any clue, let it be the secret."""
        return self.board.rules.can_be_secret(self.colors)

    @property
    def parts(self) -> tuple[Part, ...]:
        """What it is in a `Message`."""
        return (Part("code", str(self), self.colors),)

    def __hash__(self) -> int:
        return hash(self.colors)

    def __lt__(self, other: "Code") -> bool:
        return self.colors < other.colors

    def __str__(self) -> str:
        return self.board.spelling.write(self.colors)

    def __repr__(self) -> str:
        return f"<Code {self}>"


class Clue(NamedTuple):
    """A guess with its feedback."""

    guess: Code
    feedback: Feedback

    def fits(self, secret: Code) -> bool:
        """Whether `secret` would have given this feedback."""
        return self.guess.board.rule.score(self.guess.colors, secret.colors) == self.feedback

    def impossibility(self) -> str | None:
        """Why the rule lets no secret give this answer, or None if it may."""
        (guess, feedback), board = self, self.guess.board
        if board.rules.allows(guess.colors, feedback):
            return None
        said = board.rule.shape.in_a_sentence(feedback)
        if feedback.miss < 0 or (board.rule == COUNTS and feedback[:2] == (board.pegs - 1, 1)):
            return f"{said} cannot happen with {counted(board.pegs, 'peg')}"
        return f"no code gives {said} to {guess}"


def parse_size(text: str) -> tuple[int, int]:
    """The pegs and the colours of `PEGSxCOLOURS`."""
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×]\s*(\d{1,9})\s*", folded(str(text)))
    if not match:
        raise MalformedError(f"{quoted(str(text))} is not a board: write PEGSxCOLOURS, such as 4x6")
    return int(match[1]), int(match[2])


def checked_board(board: object) -> Board:
    if not isinstance(board, Board):
        raise MalformedError(f"{board!r} is not a Board: make one with Board.parse('4x6')")
    return board


def _barred(symbols: tuple[str, ...], color: int | None) -> int:
    """The colour that no code starts with: the one given, or else the one that is written 0."""
    if color is not None:
        if not 0 <= whole_number(color, "a colour") < len(symbols):
            raise IllegalError(f"colour numbers run from 0 to {len(symbols) - 1} on this board")
        return color
    if "0" not in symbols:
        raise IllegalError(
            f"a leading zero cannot be barred, since no colour is written 0: {' '.join(symbols)}"
        )
    return symbols.index("0")


def _check_list(words: object, pegs: int, colors: int, symbols: object) -> None:
    if not isinstance(words, WordList):
        raise MalformedError("make a game of words with Board.from_words")
    letters = words.alphabet.symbols
    if (pegs, colors, symbols) != (words.length, len(letters), letters):
        raise IllegalError("a word list sets the pegs, the colours and the symbols")
    if pegs > MAX_PEGS:
        raise TooLargeError(f"the words are too long: the limit is {MAX_PEGS} letters")
