"""What a console program's lines mean, and how an answer is written for it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from keypeg.rules import Board, Code, Feedback, KeypegError, MalformedError
from keypeg.rules.english import quoted
from keypeg.rules.feedback import MARKS

_ESCAPES = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|[()]?.)")
_NUMBERS = re.compile(r"\d+")
_ANNOUNCES = re.compile(
    r"\b(guess|guesses|guessing|try|trying|attempt|is it|play)\b", re.IGNORECASE
)
_EXEMPLIFIES = re.compile(r"\b(like|such as|e\.?g|example|to|and)\W*$", re.IGNORECASE)
_LONGEST_LINE = 400  # of a longer one, only the end is read


class Line(NamedTuple):
    """`label` is the text before its code, with every number as 0, or the whole line if none.

    `refusal` says why what ends the line is no legal guess, if it looks like a code.
    """

    label: str
    code: Code | None = None
    refusal: str = ""

    @property
    def has_guess(self) -> bool:
        return bool(self.code or self.refusal)

    @property
    def is_example(self) -> bool:
        return bool(_EXEMPLIFIES.search(self.label))

    @property
    def announced(self) -> bool:
        """Whether its code is bare or is called a guess, unlike one in a banner or a prompt."""
        bare = not any(map(str.isalpha, self.label))
        return bare or (bool(_ANNOUNCES.search(self.label)) and not self.is_example)


@dataclass
class Output:
    """What a program printed in one go. Outputs of one `shape` differ only in codes and numbers."""

    read: Callable[[str], Line]
    raw: bytearray = field(default_factory=bytearray)
    lines: list[Line] = field(default_factory=lambda: [Line("")])
    shape: int = 0
    ended: bool = False
    _unread: int = 0  # where the last line starts
    _whole: int = 0  # the shape of the lines before that

    def add(self, chunk: bytes) -> None:
        # The last line, which may be a prompt, is read again now that there is more of it.
        self.raw += chunk
        unread, self._unread = self.raw[self._unread :], self.raw.rfind(b"\n") + 1
        *whole, last = map(self.read, plain_text(unread).split("\n"))
        self.lines[-1:] = *whole, last
        for line in whole:
            self._whole = hash((self._whole, line.label, not line.code))
        self.shape = hash((self._whole, last.label, not last.code, None))

    @property
    def guess(self) -> Line:
        """The last line that ends in a code, unless an earlier one is more clearly a guess."""
        guesses = (line for line in reversed(self.lines) if line.has_guess)
        return max(guesses, key=lambda line: (line.announced, bool(line.code)), default=Line(""))

    @property
    def text(self) -> str:
        return plain_text(self.raw).strip()

    def __str__(self) -> str:
        text = self.text
        return (
            repr(text if len(text) <= 200 else f"{text[:100]} … {text[-100:]}")
            if text
            else "nothing"
        )


def plain_text(output: bytearray) -> str:
    return re.sub("\r+\n?", "\n", _ESCAPES.sub("", output.decode(errors="replace")))


def line_reader(board: Board) -> Callable[[str], Line]:
    """A code may have anything but letters and digits between its pegs, and after them."""
    word = re.compile(f"[\\w{re.escape(''.join(board.symbols))}]+")

    @lru_cache(maxsize=2**14)
    def read(text: str) -> Line:
        words = [*word.finditer(text := text[-_LONGEST_LINE:])]
        pegs = words[-board.pegs :] if _are_pegs(words, board) else words[-1:]
        typed = [peg[0] for peg in pegs]
        label = _NUMBERS.sub("0", text[: pegs[0].start()] if pegs else text)
        try:
            return Line(label, board.code(" ".join(typed)))
        except KeypegError as error:
            whole = "".join(typed)
            is_word = len(whole) == board.pegs and (board.words or whole.isupper())
            if len(typed) > 1 or is_word or (whole.isdigit() and len(whole) >= board.pegs):
                return Line(label, None, f"the guess {quoted(whole)} is illegal: {error}")
            return Line(_NUMBERS.sub("0", text))

    return read


def _are_pegs(words: list[re.Match[str]], board: Board) -> bool:
    """Whether the line ends in a row of single colours, evenly parted, as long as a code."""
    names, row = {symbol.casefold() for symbol in board.symbols}, 0
    gaps: set[str] = set()
    for place, word in reversed([*enumerate(words)]):
        if row:
            gaps.add(word.string[word.end() : words[place + 1].start()])
        if len(gaps) > 1 or (len(word[0]) > 1 and word[0].casefold() not in names):
            break
        row += 1
    return row == board.pegs


def reply_writer(board: Board, form: str | None) -> Callable[[Feedback], str]:
    """`form` is an example: of one exact and two near, or of the marks exact, near and miss."""
    shape = board.rule.shape
    if form is None:
        return shape.typed
    form = form.replace("\\n", "\n")
    signs, gap = (form[::2], form[1]) if len(form) > 4 and len({*form[1::2]}) == 1 else (form, "")
    if shape.by_peg:
        if len(signs) == len({*signs}) == 3:
            sign = dict(zip(reversed(MARKS), signs, strict=True))
            return lambda answer: gap.join(sign[mark] for mark in answer.marks)
        usual = "the marks for exact, near and miss, such as GYB, 210 or 'g y -'"
    elif shape.numbers == 2:
        if sorted(filter(str.isdigit, form)) == ["1", "2"]:
            return lambda answer: re.sub("[12]", lambda n: str(answer[int(n[0]) - 1]), form)
        if len(signs) in (3, 4) and signs[1] == signs[2] and len({*signs}) == len(signs) - 1:
            keys = signs[0], signs[1], signs[3:]
            return lambda answer: gap.join(
                "".join(k * n for k, n in zip(keys, answer, strict=True))
            )
        usual = "one exact and two near, such as '1 2', '1\\n2', 21, 1A2B, BWW or XOO-"
    else:
        usual = "nothing under this rule, whose answer is one number"
    raise MalformedError(f"--reply cannot be {quoted(form)}: it shows how to write {usual}")
