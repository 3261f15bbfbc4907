"""A record that the layout leaves over: is it a title to pass, or a clue with something wrong?"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher

from keypeg.notation.alphabets import Alphabet, alphabets_for
from keypeg.notation.answers import Said, kinds, read_said, tokens
from keypeg.notation.colors import SPELLINGS
from keypeg.notation.known import Known, error_on
from keypeg.notation.layout import Layout
from keypeg.notation.readings import NUMBERED, is_blank, is_title, lead_of, readings
from keypeg.notation.records import Record
from keypeg.notation.text import LONGEST, SQUARES
from keypeg.notation.vocabulary import PUNCTUATION, unaccented
from keypeg.rules import MAX_PEGS, MalformedError
from keypeg.rules.english import counted, quoted, spelled

_COUNTED = re.compile(
    r"\b\d\d? ?(?:bull|cow|black|white|exact|near|strike|ball|hit|blow)|\b\d[abhs]\W*\d[bcw]\b"
    r"|likeness\W*\d"
)
_SPEAKER = re.compile(r"^\W*[^\W\d][^:\d]{0,30}:\s+")
_ALIKE = 0.7  # a slip in one of four pegs leaves 0.75


def fault_in(layout: Layout, known: Known) -> MalformedError | None:
    """The error in the first record that is not a clue, but was meant as one."""
    clues = [record for record, _ in layout.clues]
    records = [*clues, *(record for record, _ in layout.others)]
    grid = [record for record in records if re.fullmatch(rf"[{SQUARES}\s]{{4,}}", record.text)]
    saids = (reading.said for _, own in layout.clues for reading in own if reading.said)
    shared = set(clues) <= set(grid) and all(len(said.labels) == layout.pegs for said in saids)
    if shared and any("🟩" in record.text for record in grid):
        first = min(record.number for record in grid)
        return error_on(first, " has squares but no guess: write each guess before its squares")
    for record, above in layout.others:
        if problem := _Inquiry(record, above, layout, known).fault():
            return error_on(record.number, problem)
    return None


class _Inquiry:
    """Each method gives what follows "line N" in an error, or None if it finds nothing wrong."""

    def __init__(self, record: Record, above: int, layout: Layout, known: Known) -> None:
        self.record, self.line, self.known = record, record.text, known
        self.alphabet, self.pegs, self.among_clues = layout.alphabet, layout.pegs, above > 0
        self.beside = [clue for clue, _ in layout.clues[max(above - 1, 0) : above + 1]]
        self.wordy = self.alphabet.name == "words"

    def fault(self) -> str | None:
        line = self.line
        if len(line) > LONGEST:
            runs = self.alphabet.codes(line[: 10 * LONGEST])
            coded = not self.wordy and any(len(run.pegs) == self.pegs for run in runs)
            return f" is too long for a clue: the limit is {LONGEST} characters" if coded else None
        if is_title(line) and not self.record.tabled:
            return self._in_the_code(titled=True)
        return (
            self._no_guess()
            or self._in_the_answer(spaced=False)
            or self._in_the_code(titled=False)
            or self._in_the_answer(spaced=True)
            or self._like_a_clue()
        )

    def _no_guess(self) -> str | None:
        said, shape = read_said(self.line), kinds(tokens(self.line))
        coded = self.alphabet.name != "digits" and said and len(said.labels) >= self.pegs
        if (
            said
            and said.pegs in (None, self.pegs)
            and _is_terse(self.line)
            and not (coded and not self.wordy)
        ):
            return " has an answer but no guess"
        # The rest of a clue in words must not be lost as a remark.
        same_line = self.among_clues and self.beside[0].number == self.record.number
        placed = (re.search("L|[RWN].*P", shape) or re.match(r"\d\b", self.line)) and (
            same_line or (said and "P" in shape)
        )
        if placed and self.among_clues and not re.search(r"\d{3}|\?\s*$", self.line):
            return _not_an_answer(self.line)
        return None

    def _in_the_answer(self, spaced: bool) -> str | None:
        """What is wrong around a good code. A spaced one may really be part of a longer code."""
        for code in self.alphabet.codes(self.line):
            before, after = self.line[: code.start], self.line[code.end :]
            if len(code.pegs) != self.pegs or code.spaced != spaced or is_blank(after):
                continue
            initials = self.alphabet.name == "colour names" and code.pegs[0].isalpha()
            terse = re.match(r"\W*(?:\d|[☀-🫿]|[^\Waeiou]+\W*$)", after)
            answerlike = terse or re.match("[-,]*L|9[LRWT]", kinds(tokens(after)))
            if (self.wordy or (initials and not spaced)) and not answerlike:
                continue  # any sentence starts with a word
            if lead_of(before):
                return _not_an_answer(after)
            if read_said(after) and before[-1:].isspace() and not self.wordy:
                return f": {quoted(before.strip())} before the code cannot be read"
        return None

    def _in_the_code(self, titled: bool) -> str | None:
        for code, said in _halves(self.line):
            words = re.findall(r"[^\W\d]{2,}", code)
            sentence = len(words) > 2 and 2 * len(SPELLINGS.keys() & words) < len({*words})
            scored = self.among_clues and said.form == "counts" and re.search(r"\d", self.line)
            if sentence and not scored and not re.search(r"\d{3}", code):
                continue
            # Above the game, a few words and a pair of numbers are a title: "Ann against Bob 3-2".
            codelike = self.among_clues or len(code.split()) in (1, self.pegs)
            unmistakable = said.form == "counts" or (said.form == "pair" and codelike)
            plausible = said.form != "win" and (said.form == "digits" or " " not in code)
            tiled = len(said.labels) > 3 and " " not in code
            meant = unmistakable or tiled or (plausible and self.among_clues)
            meant = (self._mostly_symbols(code) and len(code) > 1) or (meant and not titled)
            if meant and (problem := self._wrong_code(re.sub(r"^\d\d?\W+(?=\w{3,}$)", "", code))):
                return problem
        return None

    def _wrong_code(self, code: str) -> str | None:
        code = _SPEAKER.sub("", code)
        if code.isdecimal() and len(code) > MAX_PEGS:
            return f" has a code of {len(code)} digits: the limit is {MAX_PEGS}"
        stranger, board = self.alphabet.stranger(code), self.known.board
        if not stranger:
            pegs = max((len(run.pegs) for run in self.alphabet.runs(code, LONGEST)), default=0)
            if pegs == self.pegs:
                return None
            zeros = "0" in board.symbols or not self.alphabet.own or self.record.tabled
            dropped = code.isdecimal() and pegs < self.pegs and zeros
            usual = self.pegs == board.pegs or not self.beside
            other = "the board has" if usual else f"where line {self.beside[0].number} has"
            advice = " (did a spreadsheet drop a leading zero?)" * dropped
            found = counted(pegs, "letter" if self.wordy else "peg")
            return f" has {found}, {other} {spelled(self.pegs)}{advice}"
        for rival in alphabets_for(self.known, code)[1:] if self.beside else ():
            if any(len(reading.code.pegs) == self.pegs for reading in readings(code, rival)):
                kind, own = (a.name.replace("words", "letters") for a in (rival, self.alphabet))
                if kind == own:
                    break
                line = self.beside[0].number
                return f" has {kind}, where line {line} has {own}: write them all one way"
        if self.wordy:
            return f": {quoted(stranger)} is not a letter"
        listed = self.alphabet.own and ("colors" in self.known.fixed or not self.beside)
        where = f" of this board ({' '.join(board.symbols)})" * listed
        return f": {quoted(stranger)} is not a colour{where}"

    def _like_a_clue(self) -> str | None:
        line, shape = self.line, kinds(tokens(self.line))
        if self.record.tabled:
            code, _, answer = line.partition(" : ")
            wrong = f" is a row of the table, but {quoted(code)} is not a guess"
            return wrong if re.search(r"\d", answer) or not self.record.header else None
        in_words = re.search(rf"(?<!\d)\d{{{max(self.pegs, 3)}}}(?!\d)", line) and re.search(
            "[RWP]", shape
        )
        symbolic = self._mostly_symbols(line) and len(line.strip()) > 2 and not self.wordy
        if in_words or symbolic or _COUNTED.search(line) or any(map(self._resembles, self.beside)):
            typed = self.record.quoted
            advice = "check its pegs and colours"
            return f" looks like a clue, but {typed} is not a guess and its answer: {advice}"
        return None

    def _resembles(self, clue: Record) -> bool:
        """Whether the line is written so like the clue beside it that it is one, with a slip."""
        answered = any(reading.said for reading in readings(clue.text, self.alphabet))
        if self.wordy or (not answered and self.alphabet.symbol.fullmatch("b")):
            return False  # any short word is like a bare code of letters
        mine, theirs = (_masked(text, self.alphabet) for text in (self.line, clue.text))
        enough = mine.count("0") >= max(self.pegs - 1, 2)
        return enough and SequenceMatcher(None, mine, theirs).ratio() >= _ALIKE

    def _mostly_symbols(self, text: str) -> bool:
        words = re.findall(r"\w+|[^\x00-\x7f]", text)
        if self.alphabet.name == "colour names":
            return 2 * sum(word in SPELLINGS for word in words) > len(words) > 1
        characters = "".join(words)
        unknown = len(re.sub(r"\d", "", self.alphabet.symbol.sub("", characters)))
        # Any word is a code on a board of many letters, so there it has to stand alone.
        alone = len(words) == 1 or not re.search("[a-z]{3}", text)
        return 2 * unknown < len(characters) and alone and not self.wordy


def _masked(text: str, alphabet: Alphabet) -> str:
    """`text` with a 0 for every symbol and digit, so that two clues look alike."""

    def masked(word: re.Match[str]) -> str:
        return word[0] if alphabet.stranger(word[0]) else alphabet.symbol.sub("0", word[0])

    return re.sub(r"\d", "0", re.sub(r"[^\W\d]+|[^\w\s]", masked, _SPEAKER.sub("", text.strip())))


def _not_an_answer(text: str) -> str:
    unknown = [token.value for token in tokens(text) if token.kind == "?"]
    words = [
        word
        for word in re.findall(r"[^\W\d_]+", text)
        if unknown and unknown[0] in unaccented(word)
    ]
    word = min(words, key=lambda word: unaccented(word) != unknown[0], default="")
    cause = f", since the word {quoted(word)} is unknown" if word not in ("", text.strip()) else ""
    answer = quoted(" ".join(text.split()).strip(" :"))
    return f": {answer} is not an answer{cause}; write exact then near, such as 1 2"


def _halves(line: str) -> Iterator[tuple[str, Said]]:
    """Each way to cut `line` into something and an answer, the longest answer first."""
    numbered = NUMBERED.match(line)
    body = line[numbered.end() :] if numbered else line
    cuts = [gap.start() for gap in re.finditer(f"[{PUNCTUATION}]+", body)]
    for code, answer in [
        *((body[:cut], body[cut:]) for cut in cuts),
        *((body[cut:], body[:cut]) for cut in reversed(cuts)),
    ]:
        code = re.sub(f"^[{PUNCTUATION}]+|[{PUNCTUATION}]+$", "", code)
        said = read_said(answer) if code and not is_blank(answer) else None
        numeral = re.fullmatch(r"(?:in |for )?(\d{2,})", code)
        in_full = (
            said
            and said.form == "counts"
            and not set(said.labels) <= {"correct", "present", "exact", "near", "miss"}
        )
        if said and (numeral or in_full or _is_terse(answer) or "white" in said.labels[1:]):
            yield numeral[1] if numeral else code, said


def _is_terse(answer: str) -> bool:
    """Whether an answer is numbers or key pegs, and not words that a sentence might end in."""
    return bool(re.search(r"\d", answer)) or not re.search("[aeiu]", answer)
