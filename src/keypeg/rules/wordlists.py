"""A list of words as the codes of a game, in any alphabet and any case."""

import bisect
import hashlib
import itertools
import logging
import math
import numbers
import re
import string
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from keypeg.rules.english import counted, quoted
from keypeg.rules.errors import IllegalError, MalformedError, TooLargeError, whole_number
from keypeg.rules.spelling import Spelling

MAX_LETTERS = 250
MAX_WORDS = 200_000
_HEAVIEST = 10**9  # so that sums of weights, times guesses, are exact as floats

_SUM = re.compile(r"(?=\D*\d)[-+*/=^().!×÷\d]+")
# In Turkish the capital of i is İ, and I is the capital of ı.
_TURKISH = str.maketrans("Iİ", "ıi")
# Accents that a game may ignore. It never ignores the tilde of ñ.
_ACCENTS = re.compile("(?!(?<=n)\u0303)[\u0300-\u036f]")


class MixedLengthsError(IllegalError):
    """A front end adds how the length is chosen there."""


def letters_of(word: str) -> tuple[str, ...]:
    """The letters of `word` in lower case, each with its accents."""
    if word.isascii():
        return tuple(word.lower())
    letters: list[str] = []
    for char in _lowered(word):
        if letters and _is_accent(char):
            letters[-1] += char
        else:
            letters.append(char)
    return tuple(letters)


def is_word(entry: str) -> bool:
    """Whether `entry` is letters, with their accents, and digits; or is a sum such as 2*9=18."""
    if entry.isalnum() or _SUM.fullmatch(entry):
        return True
    accented = not entry.isascii() and entry[0].isalnum()
    return accented and all(char.isalnum() or _is_accent(char) for char in entry)


@dataclass(frozen=True)
class Alphabet(Spelling):
    """The spelling of a game of words: its symbols are the letters of the list."""

    words: tuple[str, ...] = field(default=(), compare=False, repr=False)

    unit = piece = "letter"
    noun = "word"
    _gap = ""

    def read(self, text: str) -> tuple[int, ...]:
        """The colour numbers that `text` spells, whether or not it is one of the words.

        Typed without its accents, a word is the one word of the list that it could be.
        """
        word = self.lowered("".join(text.split()))
        accented = not all(map(str.isascii, self.symbols))
        if accented and len(alike := self._alike.get(_bare(word), [])) == 1:
            word = alike[0] if word.replace("ı", "i") == _bare(word) else word
        letters = letters_of(word)
        for letter in letters:
            if letter not in self.symbols:
                raise MalformedError(
                    f"{quoted(letter)} in {quoted(text)} is not a letter of the word list"
                )
        return tuple(map(self.symbols.index, letters))

    def lowered(self, text: str) -> str:
        return _lowered(text, turkish="ı" in self.symbols)

    @cached_property
    def _alike(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for word in self.words:
            found.setdefault(_bare(word), []).append(word)
        return found


class WordList:
    """The possible `secrets`, and the `guesses`, which include them: both sorted, as text.

    Words of another length, and entries that are neither words nor sums, are left out. With
    no `length`, the secrets must all have the same one. If some secrets are likelier than others,
    `weights` has a whole number for each, of at least 1, in proportion to the numbers given.
    """

    def __init__(
        self,
        secrets: Iterable[str],
        guesses: Iterable[str] = (),
        length: int | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        if length is not None and whole_number(length, "the length") < 1:
            raise IllegalError(f"the length of the words must be at least 1, not {length}")
        entries = _entries(secrets), _entries(guesses)
        turkish = bool(re.search("[ıİ]", "".join(map("".join, entries))))
        hidden, others = (_spelled_out(own, turkish) for own in entries)
        self.length = _common_length(hidden) if length is None else int(length)
        fitting = {word: own for word, own in (hidden | others).items() if len(own) == self.length}
        if len(fitting) > MAX_WORDS:
            raise TooLargeError(f"the list has {len(fitting):,} words: the limit is {MAX_WORDS:,}")
        # Sorted by letter, since an accent that is a character of its own would sort as one.
        plain = all(isinstance(letters, str) for letters in fitting.values())
        self.guesses = tuple(sorted(fitting, key=None if plain else letters_of))
        self.secrets = tuple(word for word in self.guesses if word in hidden)
        if not self.secrets:
            raise IllegalError(f"the list has no word of {counted(self.length, 'letter')}")
        self.weights = None if weights is None else _weights_of(self.secrets, weights, turkish)
        _check_guesses(others, self.length, asked=length is not None)
        used = set[str]().union(*fitting.values())
        if len(used) > MAX_LETTERS:
            raise TooLargeError(
                f"the list has {len(used):,} different letters: the limit is {MAX_LETTERS}"
            )
        # Notes may hold a word that this list lacks, and a keyboard should have all its keys.
        latin = set(string.ascii_lowercase)
        symbols = sorted(used | latin if used & latin else used)
        self.alphabet = Alphabet(tuple(symbols), self.guesses)

    def keeping(self, repeats: bool, distinct_secrets: bool, leading_zero: bool) -> "WordList":
        """The list without the words that these terms of a game forbid."""
        if repeats and leading_zero and not distinct_secrets:
            return self

        def kept(words: Iterable[str], distinct: bool) -> list[str]:
            whole = (w for w in words if not distinct or len(set(letters_of(w))) == self.length)
            return [word for word in whole if leading_zero or word[0] != "0"]

        if not (secrets := kept(self.secrets, distinct_secrets)):
            causes = ["repeats a letter"] * distinct_secrets
            causes += ["starts with 0"] * (not leading_zero)
            raise IllegalError(f"no secret is left, since every word {' or '.join(causes)}")
        return WordList(secrets, kept(self.guesses, not repeats), self.length, self.weights)

    def as_typed(self, typed: Sequence[str]) -> "WordList":
        """The list without accents, if these guesses show a game that ignores them; else itself.

        They do if none has an accent, and one is a word of the list only once it has some.
        """
        words = {*map(self.alphabet.lowered, typed)}
        if "ı" in self.alphabet.symbols or any(_unaccented(word) != word for word in words):
            return self
        plain = [*map(_unaccented, self.guesses)]
        if not words.difference(self.guesses).intersection(plain):
            return self
        weights = self.weights and _summed((_unaccented(w), n) for w, n in self.weights.items())
        return WordList(map(_unaccented, self.secrets), plain, self.length, weights)

    def without(self, words: Iterable[str]) -> "WordList":
        """The list of a game that does not accept these words."""
        refused = {*map(self.alphabet.lowered, words)}.__contains__
        if not (secrets := [*itertools.filterfalse(refused, self.secrets)]):
            raise IllegalError("that would leave the list with no possible answer")
        guesses = itertools.filterfalse(refused, self.guesses)
        kept = WordList(secrets, guesses, self.length, self.weights)
        if kept.alphabet.symbols != self.alphabet.symbols:
            raise IllegalError("that would leave out the last word with one of the list's letters")
        return kept

    def amended(
        self,
        secrets: Iterable[str] | None,
        guesses: Iterable[str],
        length: int | None = None,
        weights: Mapping[str, float] | None = None,
    ) -> "WordList":
        """The list with further `guesses`, and with other `secrets` and `weights` if given.

        Beside other secrets, its own words stay as guesses if they have their length and letters.
        """
        if secrets is None:
            return WordList(self.secrets, [*self.guesses, *guesses], length, self.weights)
        own = WordList(secrets, guesses, length, weights)
        letters = set(own.alphabet.symbols)
        kept = [word for word in self.guesses if letters.issuperset(letters_of(word))]
        return WordList(own.secrets, [*own.guesses, *kept], own.length, own.weights)

    def drawn(self, number: int) -> str:
        """The secret that a huge random number picks, each as often as its weight says."""
        ends = self._summed_weights
        return self.secrets[bisect.bisect(ends, number % ends[-1])]

    @cached_property
    def _summed_weights(self) -> Sequence[int]:
        if self.weights:
            return [*itertools.accumulate(self.weights.values())]
        return range(1, len(self.secrets) + 1)

    @cached_property
    def texts(self) -> tuple[str, str]:
        """For `list_from_texts`: the secrets, with their weights if any, and the other guesses."""
        weighted = self.weights and [f"{word} {weight}" for word, weight in self.weights.items()]
        others = sorted(set(self.guesses) - set(self.secrets))
        return "\n".join(weighted or self.secrets), "\n".join(others)

    @cached_property
    def digest(self) -> str:
        """Names the contents, whichever file they came from."""
        weights = map(str, (self.weights or {}).values())
        text = " ".join([*self.secrets, "/", *self.guesses, *weights])
        return hashlib.sha256(text.encode()).hexdigest()

    @cached_property
    def secret_rows(self) -> dict[tuple[int, ...], int]:
        """The secrets as colour numbers, lowest first, each with its place in that order."""
        return self.guess_rows if self.secrets == self.guesses else self._rows(self.secrets)

    @cached_property
    def guess_rows(self) -> dict[tuple[int, ...], int]:
        return self._rows(self.guesses)

    def _rows(self, words: Iterable[str]) -> dict[tuple[int, ...], int]:
        color = {letter: number for number, letter in enumerate(self.alphabet.symbols)}.__getitem__
        return {tuple(map(color, letters_of(word))): place for place, word in enumerate(words)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordList) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[object, ...]:
        return list_from_texts, (*self.texts, self.length)

    def __repr__(self) -> str:
        return f"<{len(self.secrets):,} words, {len(self.guesses):,} guesses>"


@lru_cache(maxsize=4)
def list_from_texts(secrets: str, guesses: str, length: int) -> WordList:
    """A process that is sent one list many times builds it, and its tables, once."""
    cells = secrets.split()
    if " " not in secrets:
        return WordList(cells, guesses.split(), length)
    weights = dict(zip(cells[::2], map(int, cells[1::2]), strict=True))
    return WordList(weights, guesses.split(), length, weights)


def _summed(pairs: Iterable[tuple[str, float]]) -> dict[str, float]:
    sums: dict[str, float] = {}
    for word, weight in pairs:
        sums[word] = sums.get(word, 0) + weight
    return sums


def _weights_of(
    secrets: Sequence[str], given: Mapping[str, float], turkish: bool
) -> dict[str, int]:
    """Spellings of one word add up, and a word that was never counted is still possible."""
    if not isinstance(given, Mapping):
        raise MalformedError("the weights are a mapping from each word to its number")
    for word, n in given.items():
        if not (type(n) is int or isinstance(n, numbers.Real)) or not 0 <= n < math.inf:
            raise MalformedError(
                f"the weight of {quoted(str(word))} is {n!r}: give a number from 0"
            )
    words = (_lowered(word, turkish) for word in _entries(given))
    sums = _summed(zip(words, given.values(), strict=True))
    if missing := next((word for word in secrets if word not in sums), None):
        raise MalformedError(f"{quoted(missing)} has no weight")
    own = [sums[word] for word in secrets]
    scale = _HEAVIEST / max(own) if max(own) > _HEAVIEST or any(n % 1 for n in own) else 1
    return {word: max(round(n * scale), 1) for word, n in zip(secrets, own, strict=True)}


def _lowered(text: str, turkish: bool = False) -> str:
    if text.isascii() and not turkish:
        return text.lower()
    text = unicodedata.normalize("NFKC", text)
    lower = (text.translate(_TURKISH) if turkish else text).lower()
    # A Greek sigma is one letter, though it is written differently at the end of a word.
    return unicodedata.normalize("NFKC", lower).replace("ς", "σ")


def _unaccented(word: str) -> str:
    if word.isascii():
        return word
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))


def _bare(word: str) -> str:
    """As a keyboard with no accents at all would type it."""
    return _unaccented(word).replace("ñ", "n").replace("ı", "i")


def _is_accent(char: str) -> bool:
    return unicodedata.category(char).startswith("M")


def _entries(words: Iterable[str]) -> list[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise MalformedError(f"{quoted(str(words))} is not a list of words")
    return [word.strip() if isinstance(word, str) else _digits(word) for word in words]


def _spelled_out(entries: list[str], turkish: bool) -> dict[str, Sequence[str]]:
    """Each word in lower case, with its letters: mostly the word itself, which is quicker."""
    lowered = (_lowered(own, turkish) for own in entries)
    return {
        word: word if word.isalnum() or word.isascii() else letters_of(word)
        for word in lowered
        if is_word(word)
    }


def _digits(entry: object) -> str:
    """A number is its digits. An empty cell of a table must not become the word none, or nan."""
    if not str(entry).isdigit():
        raise MalformedError(f"{quoted(repr(entry))} in the list is not text")
    return str(entry)


def _common_length(words: dict[str, Sequence[str]]) -> int:
    lengths = Counter(map(len, words.values()))
    if not lengths:
        raise MalformedError("the list has no words")
    usual = lengths.most_common(1)[0][0]
    if len(lengths) > 1:
        odd = next(word for word, letters in words.items() if len(letters) != usual)
        raise MixedLengthsError(
            f"the list has words of {min(lengths)} to {max(lengths)} letters, {quoted(odd)} among "
            f"them: choose a length, such as {5 if 5 in lengths else usual}"
        )
    return usual


def _check_guesses(guesses: dict[str, Sequence[str]], length: int, asked: bool) -> None:
    """Guesses of another length are no surprise only if a length was asked for."""
    unfit = [word for word, letters in guesses.items() if len(letters) != length]
    size = counted(length, "letter")
    if unfit and len(unfit) == len(guesses):
        raise IllegalError(f"the secrets have {size}, and none of the further guesses has")
    if unfit and not asked:
        logging.getLogger("keypeg").warning(
            f"Left out {counted(len(unfit), 'guess', 'guesses')} of other than {size}, "
            f"such as {quoted(unfit[0])}."
        )
