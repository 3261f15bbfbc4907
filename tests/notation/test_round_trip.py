"""Random games, written in every notation and read back with no options."""

import json
import random

import pytest

from keypeg import Board, edition
from keypeg.notation.transcript import read_transcript
from keypeg.rules.scoring import RULES

NUMBERS = ["no", "one", "two", "three", "four", "five", "six"]
SYMBOLS = [
    "123456",
    "012345",
    "12345678",
    "0123456789",
    "123456_",
    "ABCDEFGH",
    "RGBYOP",
    "🟥🟩🟦🟨🟧🟪",
    "🔴🟢🔵🟡🟠🟣",
    *map(
        str.split,
        [
            "red green blue yellow orange purple white black",
            "red grn blu yel org pur",
            "R G Bl Y W Bk",
            "rot grün blau gelb weiß schwarz",
            "rouge vert bleu jaune orange violet",
            "rojo verde azul amarillo naranja morado",
        ],
    ),
]


def in_words(e, n):
    exact = f"{NUMBERS[e]} {'is' if e == 1 else 'are'} right and in the right place"
    near = f"{NUMBERS[n]} {'is' if n == 1 else 'are'} right but wrongly placed"
    return ", and ".join([exact] * bool(e) + [near] * bool(n)) or "nothing is right"


COUNTS = [
    lambda e, n: f"{e} {n}",
    lambda e, n: f"({e}, {n})",
    lambda e, n: "B" * e + "W" * n or "none",
    lambda e, n: "⚪" * n + "⚫" * e or "none",
    lambda e, n: f"{e}A{n}B",
    lambda e, n: f"+{e} -{n}",
    lambda e, n: f"{n} cows, {e} bulls",
    lambda e, n: f"{e} red, {n} gray",
    lambda e, n: f"{e} schwarz {n} weiß",
    lambda e, n: f"{e} bien placés, {n} mal placés",
    lambda e, n: f"{n} mal colocados y {e} bien colocados",
    lambda e, n: " ".join([f"{n}볼"] * bool(n) + [f"{e}스트라이크"] * bool(e)) or "낫싱",
    lambda e, n: f"{e}ヒット{n}ブロー",
    in_words,
]
LINES = ["{code} : {answer}", "{row}. {code} -> {answer}", "Guess {row}: {code} = {answer}"]


def lines(rng, rows):
    form, answer = rng.choice(LINES), rng.choice(COUNTS)
    return [
        form.format(row=row, code=code, answer=answer(e, n))
        for row, (code, e, n) in enumerate(rows, 1)
    ]


def table(rng, rows):
    gap, blank = rng.choice("\t;,"), rng.choice(["", "0"])
    cells = [[code, str(e or blank), str(n or blank)] for code, e, n in rows]
    headers = [[], ["Guess", "Black", "White"], ["Essai", "Bien placés", "Mal placés"]]
    return [gap.join(row) for row in (rng.choice(headers), *cells)]


def data(rng, rows):
    found = [
        {"guess": code.split() if " " in code else code, "whitePegs": n, "blackPegs": e}
        for code, e, n in rows
    ]
    return rng.choice([[json.dumps(found, indent=1)], [*map(json.dumps, found)]])


def saved(rng, text):
    return (
        rng.choice(["\n", "\r\n"]).join(text).encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))
    )


def played(rng, board):
    def code():
        return board.code(rng.choices(range(board.colors), k=board.pegs))

    secret = code()
    return [board.answered(g, board.score(g, secret)) for g in [code() for _ in range(5)]]


def written(clues):
    return [(str(guess).lower(), feedback) for guess, feedback in clues]


@pytest.mark.parametrize("write", [lines, table, data])
@pytest.mark.parametrize("symbols", SYMBOLS, ids=" ".join)
def test_counts(symbols, write):
    rng = random.Random(f"{symbols}{write.__name__}")
    for _ in range(len(COUNTS) // 2 if write is lines else 2):
        board = Board(rng.choice([3, 4, 4, 5, 6]), len(symbols), symbols=symbols)
        clues = played(rng, board)
        text = write(rng, [(str(guess), *feedback[:2]) for guess, feedback in clues])
        assert written(read_transcript(saved(rng, text)).clues) == written(clues), text


@pytest.mark.parametrize("marks", ["⬛🟨🟩", "⬜🟦🟧", "byg", "-YG", "012", "mne"])
def test_marks(marks):
    rng, board = random.Random(marks), edition("word")
    spelled = dict(zip(["miss", "near", "exact"], marks, strict=True))
    for _ in range(5):
        *guesses, secret = rng.sample(list(board.codes()), 5)
        clues = [board.answered(guess, board.score(guess, secret)) for guess in [*guesses, secret]]
        text = [f"{guess} {''.join(map(spelled.get, answer.marks))}" for guess, answer in clues]
        assert str(read_transcript(saved(rng, text)).clues) == str(tuple(clues)), text
        assert list(read_transcript("\n".join(text), board).clues) == clues


@pytest.mark.parametrize("rule", RULES)
def test_what_keypeg_prints_under_each_rule(rule):
    rng = random.Random(rule)
    for symbols in SYMBOLS[::2]:
        board = Board(rng.choice([3, 4, 5]), len(symbols), symbols=symbols, rule=rule)
        clues = played(rng, board)
        texts = (
            [f"{g}  {board.rule.shape.words(answer)}" for g, answer in clues],
            [json.dumps({"guess": str(g), **board.rule.shape.fields(own)}) for g, own in clues],
        )
        for text in texts:
            assert list(read_transcript(saved(rng, text), board).clues) == clues, text
