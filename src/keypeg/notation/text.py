"""From the bytes of a file to plain lines, without the ornaments of chats and spreadsheets."""

import re
import unicodedata

from keypeg.notation.colors import CIRCLE, HEART, INITIALS, SPELLINGS, SQUARE, STYLES
from keypeg.rules import MalformedError

# What editors and spreadsheets save. With fewer to choose from, a short file is seldom mistaken.
_ENCODINGS = [
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp932", "cp949", "gb18030"),
]
_BINARY = re.compile("[\0-\x06]|\\A(?:%PDF|\\{\\\\rtf)")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―−➖", "-")
    | dict(zip("➕、。’‘〜", "+,.''~", strict=True))
    | dict.fromkeys("\x1a\u20e3\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060\u00ad", "")
    | {"🔟": "10"}
)
_DATE = r"\d{4}[-/.] ?\d\d?[-/.] ?\d\d?\.?|\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d"
_TIME = r"[012]?\d:[0-5]\d(?::\d\d)?(?: ?[ap]m\b|z\b)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_SQUARE = "[🟩🟨⬛⬜🟧🟦]"
_SHAPES = {"square": SQUARE, "circle": CIRCLE, "heart": HEART}


def decoded(data: bytes) -> str:
    """The text of a file, in whichever encoding an editor or a spreadsheet saved it."""
    import chardet

    # Old editors end a file with Ctrl-Z, and a terminal colours its lines with escapes.
    sample = data.translate(bytes.maketrans(b"\x1a\x1b", b"  "))
    detected = chardet.detect(sample, max_bytes=len(data) or 1, include_encodings=_ENCODINGS)
    if (encoding := detected["encoding"]) is None:
        raise MalformedError("this is binary data or a document: save it as plain text or CSV")
    return data.decode(encoding, errors="replace").removeprefix("\ufeff")


def plain(text: str) -> str:
    """`text` with ASCII digits and dashes, and nothing invisible."""
    if binary := _BINARY.search(text := text.rstrip("\0")):
        line = len(text[: binary.end()].splitlines())
        raise MalformedError(f"line {line} holds binary data: save it as plain text or CSV")
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)


def _emoji(shortcode: re.Match[str]) -> str:
    styles = STYLES.get(shortcode[1].lower(), [])[_SHAPES[shortcode[2].lower()] :]
    return styles[0][0] if styles and styles[0] else shortcode[0]


def _apart(word: re.Match[str]) -> str:
    """RBkWW as R Bk W W: only the capitals show where these names end."""
    names = re.findall("[A-Z][a-z]*", word[0])
    known = all(name.lower() in SPELLINGS or name.lower() in INITIALS for name in names)
    return " ".join(names) if known and not word[0].isupper() else word[0]


def _written_out(number: re.Match[str]) -> str:
    """A spreadsheet's 1.122E+03 as 1122, unless it has lost digits."""
    digits = number[2].rstrip("0").ljust(int(number[3]), "0")
    return number[1] + digits if len(number[2]) >= len(digits) == int(number[3]) else number[0]


def _unmixed(row: re.Match[str]) -> str:
    """Letters that each have their mark beside them, as the word and then its marks."""
    pieces = re.findall(rf"[^\W\d]+|{_SQUARE}", row[0])
    letters = [own for own in pieces if len(own) == 1 and own.isalpha()]
    return " ".join(["".join(letters), *(own for own in pieces if own not in letters)])


# Ornaments, each with what takes its place.
_ORNAMENTS = [
    (r"\x1b\[[\d;]*[a-z]|^\s*```[a-z]*\s*$|\(s\)|<?https?://\S+", ""),
    # A tick box, which says "not so" of words if it is empty, and a line ruled under a heading.
    (r"^\s*(?:[-*] )?\[ \](?= *[^\W\d]{2})", "☐"),
    (r"^\s*(?:[-*] \[[ x]\]|\[x\](?= *[^\W\d]{2})|[-=]{6,}\s*$)", ""),
    # The worked solution that Keypeg prints under a puzzle.
    (r"^# (?:step \d+: |answer: |  \S).*", ""),
    (r"</?(?:guess|answer|feedback)>", " "),
    (r"(?:\b[a-z] ?[(:=] ?(?:green|yellow|gr[ae]y|black)\b\W*){4,}", _unmixed),
    (r":(?:large_)?([a-z]+)_(?:large_|medium_)?(square|circle|heart):", _emoji),
    (r"[😀-🙏🤐-🤗🤠-🤯🥰-🥺🧐👀👍👏💪🔥💡🔒🔓🔐🔑]", " "),
    # Markdown's bold and italics, and the spoilers of chats.
    (r"(?<![\w*])(\*\*?)([\w☀-🫿](?:[^*]*[\w.:!?☀-🫿])?)\1(?![\w*])", r"\2"),
    (r"^\s*\|\|(?!\|)|(?<!\|)\|\|\s*$|(?<= )\|\||\|\|(?= )|>!|!<|\[/?spoiler\]", " "),
    # Dates and times. With one or two pegs, a time alone could be a code and its answer.
    (rf"(?<![\d.:/-])(?:(?:{_DATE}|\d\d?[-/.]\d\d?[-/.]\d\d)[, t]+{_TIME})", ""),
    (
        rf"(?<![\d.:/-])(?:(?:{_TIME}, )?(?:\d\d?[-/.]\d\d?[-/.]|(?=(?:19|20)\d\d.\d\d.\d\d))"
        rf"(?:19|20)\d\d(?:[-/.]\d\d[-/.]\d\d)?)(?!\d)|^\s*\d\d([-/.])\d\d\1\d\d\s*$",
        "",
    ),
    (rf"(?:\b\d\d?\w{{0,2}} )?\b{_MONTH}(?: \d\d?\w{{0,2}})?,? (?:19|20)\d\d\b", ""),
    (rf"(?<![\d.:/-]){_TIME}(?=\W*[^\W\d]|\W+\d{{3}}|\W+(?:\d\W+){{3}}|[] -]*[☀-🫿])", ""),
    (rf"(?<=\S) +{_TIME}\W*$", ""),
    # Who is speaking in a chat.
    (r"^\W*\+\d[\d ()-]{7,20}:", "Someone:"),
    (r"<([^\W\d][^<>\d]{0,30})>(?= )", r"\1:"),
    (r"\b([a-z]{3,})\d{2,}:(?= )", r"\1:"),
    (r"(?-i:\b(?:[A-Z][a-z]{0,5}){3,10}\b)", _apart),
    (r"\b(?:light|lt)[ .-]*(blue|green)", r"light\1"),
    (r"\b(?:dark|dk)[ .-]*(blue|green)", r"dark\1"),
    (r"\b(\d)[.,](\d+)e\+0?(\d)\b", _written_out),
    (rf"^\s*(?:(?:\w ?{_SQUARE} *){{3,}}|(?:{_SQUARE} ?\w *){{3,}})$", _unmixed),
]


_COMPILED = [(re.compile(ornament, re.IGNORECASE), instead) for ornament, instead in _ORNAMENTS]


def tidied(line: str) -> str:
    for ornament, instead in _COMPILED:
        line = ornament.sub(instead, line)  # type: ignore[call-overload]
    return line
