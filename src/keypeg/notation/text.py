"""From the bytes of a file to plain lines, without the ornaments of chats and spreadsheets."""

import re
import unicodedata

from keypeg.notation.colors import CIRCLE, HEART, INITIALS, SPANISH, SPELLINGS, SQUARE, STYLES
from keypeg.notation.vocabulary import any_of, line_words
from keypeg.rules import MalformedError, TooLargeError, decoding

MAX_BYTES = 1_000_000
LONGEST = 300  # the characters of one clue
SQUARES = "🟩🟨⬛⬜🟧🟦"

_ESCAPES = re.compile(r"\x1b\[[\d;]*[a-z]|[\x1a\u20e3\ufe0e\ufe0f]")
# Chats export 🔴 as :red_circle:.
_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)_(?:large_|medium_)?(square|circle|heart):")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−➖", "-") | dict(zip("➕、。’‘", "+,.''", strict=True)) | {"🔟": "10"}
)
_IN_SPANISH = any_of(text for styles in STYLES.values() for own in styles[SPANISH:] for text in own)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_STAMP = re.compile(
    r"(?<![\d.:/-])(?:(?:19|20)\d\d([-/.])\d\d\1\d\dt?|\d\d?([-/.])\d\d?\2(?:19|20)\d\d"
    r"|\d\d?([-/.])\d\d?\3\d\d(?=[, ]+\d\d?:\d\d)"
    r"|[012]?\d:[0-5]\d(?: ?[ap]m)?, \d\d?[-/.]\d\d?[-/.]\d\d(?:\d\d)?"
    r"|(?:19|20)\d\d\. \d\d?\. \d\d?\.(?= \d\d?:)"
    r"|[012]?\d:[0-5]\d(?::\d\d)?"
    r"(?: ?[ap]m\b|(?=\W*[^\W\d]|\W+\d{3}|\W+(?:\d\W+){3}|[] -]*[☀-🫿]))"
    rf"|(?:\d\d?\w{{0,2}} )?\b{_MONTH}(?: \d\d?\w{{0,2}})?,? (?:19|20)\d\d)"
    r"(?: ?[012]?\d:[0-5]\d(?::\d\d)?z?)?(?!\d)"
)
# With one or two pegs, these could be a code and its answer.
_CLOSING_STAMP = re.compile(
    r"(?<![\d.:/-])(?:(?:[012]\d|(?<=[a-z]{2} )[1-9]):[0-5]\d|\d\d?([-/.])\d\d?\1\d\d)\W*$"
)
# Rare ways to write a part of a line, each with the usual way to say the same.
_RARITIES = (
    (r"^\s*[第제]?\s*(\d+)\s*(?:回目|手目|ターン目?|회차?|차|번째|[次回轮輪局])", r"row \1: "),
    (r"^\s*(?:\(?(?:[a-z]|[ivx]{2,4})\)|(?:[a-z]|[ivx]{2,4})\.)\s+(?=\S\S)", "row: "),
    (rf"(\b{line_words('row')}[ #]*\d\d?)(?: of | out of |/)\d\d?\b(?![/.]\d)", r"\1"),
    (r"^\s*(?:[-*] \[[ x]\]|```[a-z]*\s*$)", ""),
    (r"^\W*\+\d[\d ()-]{7,20}:", "someone:"),
    (r"<([^\W\d][^<>\d]{0,30})>(?= )", r"\1:"),
    (r"(?:^|\s)<?https?://\S+", " # a link"),
    (r"\bn° ?(?=\d)", "#"),
    (rf"\b({_IN_SPANISH}) y (?={_IN_SPANISH})", r"\1 and "),
    (r"\b(?:light|lt)[ .-]*(blue|green)", r"light\1"),
    (r"\b(?:dark|dk)[ .-]*(blue|green)", r"dark\1"),
    (r"\b\d\d?[ -]?(?:digit|peg|letter)s? (?=code|key|number|comb|lock|pin|pass|word)", ""),
    # How many codes were left, after an answer or in a Wordle share.
    (r"(?:\(|[,;] )\d+(?:,\d{3})* (?:\w+ )?(?:left|remain(?:s|ing)?)\)?\s*$", ""),
    (rf"^(\s*[{SQUARES}]{{4,}}[\s|>!]*[^\W\d]{{4,}})[\s|<!(]+[\d,]+\)?\s*$", r"\1"),
)
# A row of stars after a code is key pegs, as old programs print them. Other stars are Markdown.
_STARS = re.compile(r"([^*]*\w{3}[\s:,;|=>-]+)((?:[o.-] ?)*\*[*o. -]*)")
_INTERLEAVED = re.compile(rf"\s*(?:(?:\w ?[{SQUARES}] *){{3,}}|(?:[{SQUARES}] ?\w *){{3,}})")
_DECIMAL = re.compile(r"(?<![\d.])(\d+)\.0+(?![\d.])")


def decoded(source: str | bytes) -> str:
    """The text of a file, in whichever encoding an editor or a spreadsheet saved it."""
    if not isinstance(source, str | bytes | bytearray):
        raise MalformedError("a transcript is text or bytes: for a file, give path.read_bytes()")
    size = len(source.encode(errors="replace") if isinstance(source, str) else source)
    if size > MAX_BYTES:
        raise TooLargeError("the transcript is too large: the limit is 1 MB")
    text = source if isinstance(source, str) else decoding.decoded(source)
    text = text.rstrip("\0").removeprefix("\ufeff")
    if "\0" in text:
        line = len(text[: text.index("\0") + 1].splitlines())
        raise MalformedError(f"line {line} holds binary data: save the file as text or CSV")
    return text


def plain(line: str) -> str:
    """`line` in lower case, with ASCII digits and dashes and nothing invisible."""
    line = _SHORTCODE.sub(_emoji, _ESCAPES.sub("", unicodedata.normalize("NFKC", line).lower()))
    if line.isascii():
        return line
    return "".join(
        str(unicodedata.decimal(char, char))
        for char in line.translate(_LOOKALIKES)
        if unicodedata.category(char) != "Cf"
    )


def tidied(typed: str, pegs: int) -> str:
    """A plain line without its dates and times, rare ornaments or a spreadsheet's decimal zeros."""
    line = _STAMP.sub("", plain(re.sub(r"\b(?:[A-Z][a-z]{0,5}){3,10}\b", _apart, typed)))
    if len(line) <= LONGEST:
        line = _CLOSING_STAMP.sub("", line) if pegs > 2 else line
        for rare, usual in _RARITIES:
            line = re.sub(rare, usual, line)
        line = re.sub(r"\b(\d)[.,](\d+)e\+0?(\d)\b", _written_out, line)
        if starred := _STARS.fullmatch(line):
            line = starred[1] + starred[2].replace("*", "x")
        if _INTERLEAVED.fullmatch(line):
            line = re.sub(r"\W", "", line) + " " + re.sub(r"[\w ]", "", line)
    return _DECIMAL.sub(r"\1", line) if len(_DECIMAL.findall(line)) > 1 else line


def _written_out(number: re.Match[str]) -> str:
    """A spreadsheet's 1.122E+03 as 1122, unless it has lost digits."""
    digits = number[2].rstrip("0").ljust(int(number[3]), "0")
    whole = len(number[2]) >= len(digits) == int(number[3])
    return number[1] + digits if whole else number[0]


def _apart(word: re.Match[str]) -> str:
    """RBkWW as R Bk W W: only the capitals show where these names end."""
    names = [name.lower() for name in re.findall("[A-Z][a-z]*", word[0])]
    known = all(name in SPELLINGS or name in INITIALS for name in names)
    return " ".join(names) if known and not word[0].isupper() else word[0]


def _emoji(shortcode: re.Match[str]) -> str:
    style = {"square": SQUARE, "circle": CIRCLE, "heart": HEART}[shortcode[2]]
    found = [text for cell in STYLES.get(shortcode[1], [])[style:][:1] for text in cell]
    return found[0] if found else shortcode[0]
