"""Players' names: plain, visible text, and no two at a table that look alike."""

import re
import unicodedata

from keypeg.game import caps
from keypeg.game.table.table import Table
from keypeg.rules import IllegalError, MalformedError
from keypeg.rules.english import quoted

# Letters and symbols that are drawn as nothing: Hangul's fillers, and braille's and music's blank.
_BLANKS = re.compile("[\u115f\u1160\u3164\uffa0\u2800\U0001d159]")
_JOINERS = "\u200c\u200d"
# These only vary the look of their neighbours.
_UNSEEN = re.compile(
    f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)


def checked_name(table: Table, number: int, typed: str) -> str:
    """A name for this seat, without what would steer a terminal or turn a line round."""
    text = " ".join(_BLANKS.sub(" ", unicodedata.normalize("NFC", typed)).split())
    hidden = ("Cc", "Cf", "Cs")
    shown = (c for c in text if c in _JOINERS or unicodedata.category(c) not in hidden)
    name = "".join(shown).strip()
    if not any(unicodedata.category(c)[0] in "LNPS" for c in name):
        raise MalformedError("give a name, so that the others know who you are")
    if len(name) > caps.MAX_NAME:
        raise MalformedError(f"a name can have at most {caps.MAX_NAME} characters")
    # A race's host appears in no ranking, and may race under the same name.
    rivals = table.seats[1:] if table.setup.mode == "race" else table.seats
    taken = {_look(s.name) for s in rivals if s.number != number and not (s.gone and s.out)}
    if _look(name) in taken:
        raise IllegalError(f"someone here is already called {quoted(name)}: choose another name")
    return name


def _look(name: str) -> str:
    return " ".join(_UNSEEN.sub("", unicodedata.normalize("NFKC", name)).casefold().split())
