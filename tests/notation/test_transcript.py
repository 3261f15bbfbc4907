import codecs
import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keypeg import Board, KeypegError, MalformedError, TooLargeError
from keypeg.notation.transcript import read_transcript

GAME = [((0, 0, 1, 1), 1, 0), ((0, 2, 3, 3), 0, 1), ((2, 4, 1, 5), 1, 2)]
PLAIN = "1122 1 0\n1344 0 1\n3526 1 2\n"
NAMES = ["red", "green", "blue", "yellow", "orange", "purple"]
WORDS = ["no", "one", "two", "three", "four"]


def read(source, board=None, **options):
    clues = read_transcript(source, board, **options).clues
    return [(guess.colors, feedback.exact, feedback.near) for guess, feedback in clues]


CODES = [
    (gap, symbols)
    for symbols in (
        "123456",
        "ABCDEF",
        "rgbyop",
        NAMES,
        "🟥🟩🟦🟨🟧🟪",
        "🔴🟢🔵🟡🟠🟣",
        "１２３４５６",
    )
    for gap in ("", " ", ",", ", ", "-")
]
ANSWERS = [
    lambda e, n: f"{e} {n}",
    lambda e, n: f"({e},{n})",
    lambda e, n: f"{e}/{n}",
    lambda e, n: f"{e}-{n}",
    lambda e, n: f"{e}{n}",
    lambda e, n: "B" * e + "w" * n or "-",
    lambda e, n: ("X" * e + "O" * n).ljust(4, "."),
    lambda e, n: "⚫️" * e + "⚪" * n or "none",
    lambda e, n: "●" * e + "○" * n or "0",
    lambda e, n: f"{e}A{n}B",
    lambda e, n: f"{n}B{e}A",
    lambda e, n: f"{e}b {n}c",
    lambda e, n: f"{n}B {e}S",
    lambda e, n: f"{e}H{n}B",
    lambda e, n: f"W{n} B{e}",
    lambda e, n: f"{n} cows and {e} bulls",
    lambda e, n: f"{e} strikes, {n} balls",
    lambda e, n: f"Blow: {n}, Hit: {e}",
    lambda e, n: f"{WORDS[e]} black, {WORDS[n]} white",
    lambda e, n: f"{e} right place, {n} wrong place",
    lambda e, n: f"{e} exact, {n} near, {4 - e - n} miss",
]
LINES = [
    "{code} {answer}",
    "{row}. {code} -> {answer}",
    "Guess {row}: {code} = {answer}",
    "| {row} | {code} | {answer} |",
    "{answer} : {code}",
    "{row}) {answer}\t{code}",
    "[25/12/2024, 10:3{row}] Ann: {code} → {answer}",
    "- **{code}** {answer}",
]


def test_every_code_answer_and_line_form_combine():
    rng = random.Random(1)
    board = Board()
    # Each set of symbols meets each form of answer, and so does each gap.
    pairs = itertools.product(enumerate(CODES), enumerate(ANSWERS))
    for (gap, symbols), answer in ((c, a) for (i, c), (j, a) in pairs if (i + j + i // 5) % 5 == 0):
        secret, line = board.code(rng.choices(range(6), k=4)), rng.choice(LINES)
        guesses = [colors for colors, _, _ in GAME] + [tuple(rng.choices(range(6), k=4))]
        game = [(colors, *board.score(board.code(colors), secret)[:2]) for colors in guesses]
        game[2] = (game[2][0], 1, 2)
        game = [row for row in game if row[1] < 4]  # a row that contradicts a win is another game
        text = "\n".join(
            line.format(row=row, code=gap.join(symbols[c] for c in colors), answer=answer(e, n))
            for row, (colors, e, n) in enumerate(game, 1)
        )
        assert read(text) == game, text


@pytest.mark.parametrize(
    "text",
    [
        "1122 10\n1344 1\n3526 12",
        "1122 B\n1344 w\n3526 BWW",
        "1122b\n1344w\n3526bww",
        "1122: 1 bull, 0 cows\n1344: 1 cow\n3526: a bull and 2 cows",
        "1122 1B\n1344 1C\n3526 1B2C",
        "1122 1A\n1344 1B\n3526 1A2B",
        "1122 1 hit\n1344 1B\n3526 1 hit 2 blows",
        "1122 1S 3O\n1344 1B 3O\n3526 1S 2B 1O",
        "1122 1 red\n1344 1 white\n3526 red white white",
        "1122 🟩⬛⬛⬛\n1344 🟨⬜⬜⬜\n3526 🟩🟨🟨⬛",
        "1122 1+0\n1344 0+1\n3526 1+2",
        "1122 1.0\n1344 0.1\n3526 1.2",
        "1122 1:0\n1344 0:1\n3526 1:2",
        "1122-1-0\n1344-0-1\n3526-1-2",
        "1122 1 0 3\n1344 0 1 3\n3526 1 2 1",
        "1122 1 0\n0 1 1344\n3526 BWW",
        "1 0 1122\n0 1 1344\n1 2 3526",
        "10 1122\n1 1344\n12 3526",
        "1 1122 1 0\n2 1344 0 1\n3 3526 1 2\n4\t\t\n",
        "1 1 1 2 2 1 0\n2 1 3 4 4 0 1\n3 3 5 2 6 1 2",
        "1,1,2,2,1,0\n1,3,4,4,0,1\n3,5,2,6,1,2",
        "1 0 1 1 2 2\n0 1 1 3 4 4\n1 2 3 5 2 6",
        "#1 1122 1 0\n#2 1344 0 1\n#3 3526 1 2",
        "1.1122 1 0\n2.1344 0 1\n3.3526 1 2",
        "① １１２２　１Ａ０Ｂ\n② １３４４　０Ａ１Ｂ\n③ ３５２６　１Ａ２Ｂ",
        "1️⃣1️⃣2️⃣2️⃣ ⚫\n1️⃣3️⃣4️⃣4️⃣ ⚪\n3️⃣5️⃣2️⃣6️⃣ ⚫⚪⚪",
        "🟥🟥🟩🟩⚫\n🟥🟦🟨🟨⚪\n🟦🟧🟩🟪⚫⚪⚪",
        "❤️❤️💚💚 1 0\nred blue yellow yellow 0 1\nBlue, orange, green and purple: 1 2",
        "rrgg10\nrbyy01\nbogp12",
        "1122 1 0; 1344 0 1; 3526 1 2",
        "Ann: 1122\nBob: 1 black\nAnn: 1344\nBob: one white\nAnn: 3526\nBob: BWW",
        "Guess 1: 1122\n10\n256 codes remain\nGuess 2: 1344\n1\nGuess 3: 3526\n12",
        "I guessed 1122 and got 1 black\nthen 1344: 1 white\n3526 gave 1 black and 2 white",
        "1122 1 0 # opening\n1344 0 1 (hmm)\n// 1111 0 0\n3526 1 2 getting warmer",
        "Cows and Bulls\nGame 12, 2024-12-25\nMastermind 4x6\n=====\n" + PLAIN + "Secret: 3632",
        "W = white, B = black\n1 = red, 2 = green\nDec 25, 2024\n" + PLAIN + "Solved in 5!",
        "Guess the code with white and black pegs\n" + PLAIN + "that was close",
        "Sunday game;;\r\n;;\r\nGuess;White;Black\r\n1122;0;1\r\n1344;1;0\r\n\r\n3526;2;1\r\n",
        "sep=;\nGuess;Black;White\n1122;1;\n1344;;1\n3526;1;2\n;;",
        "Guess White Black\n1122 0 1\n1344 1 0\n3526 2 1",
        "# cows bulls guess\n0 1 1122\n1 0 1344\n2 1 3526",
        "Guess  Wrong place  Right place\n1122  0  1\n1344  1  0\n3526  2  1",
        "Guess\tB\tA\n1122\t0\t1\n1344\t1\t0\n3526\t2\t1",
        "guess,exact,total\n1122,1,1\n1344,0,1\n3526,1,3",
        "Guess,Result (W/B)\n1122,0/1\n1344,1/0\n3526,2/1",
        'Turn,Black,Guess,White,Left,Note\n1,1,1122,0,256,"a, b"\n2,0,1344,1,44,\n3,1,3526,2,7,2 b',
        "Guess,Code,Score\n1,1122,B\n2,1344,W\n3,3526,BWW\n4,,",
        "P1,P2,P3,P4,Near,Exact\n1,1,2,2,0,1\n1,3,4,4,1,0\n3,5,2,6,2,1",
        "Guess,,,,White pegs,Black pegs\n1,1,2,2,0,1\n1,3,4,4,1,0\n3,5,2,6,2,1",
        ",guess,exact,near\n0,1122.0,1.0,0.0\n1,1344.0,0.0,1.0\n2,3526.0,1.0,2.0",
        'guess,exact,near\n"1,122",1,0\n="1344",0,1\n\'3526,1,2',
        "| Guess | ⚪ | ⚫ |\n|---|:-:|---|\n| 1122 | 0 | 1 |\n| 1344 | 1 | 0 |\n| 3526 | 2 | 1 |",
        "┌──────┬───┬───┐\n│ 1122 │ 1 │ 0 │\n│ 1344 │ 0 │ 1 │\n│ 3526 │ 1 │ 2 │\n└──────┴───┴───┘",
        "guess,whitePegs,blackPegs\n1122,0,1\n1344,1,0\n3526,2,1",
        "Guess;Black;White\n1.122;1;0\n1 344;0;1\n3.526;1;2",
        "🟥 🟥 🟩 🟩 W0 B1\n🟥 🟦 🟨 🟨 W1 B0\n🟦 🟧 🟩 🟪 W2 B1\n",
        "Pattern,White,Black\n1122,0,1\n1344,1,0\n3526,2,1",
        "Pattern White Black\n1122 0 1\n1344 1 0\n3526 2 1",
        "Turn,Input,White,Black\n1,1122,0,1\n2,1344,1,0\n3,3526,2,1",
        "Who;What;White;Black\n1122;0;1\n1344;1;0\n3526;2;1",
        "第1次 1122 1A0B\n2回目 1344 0H1B\n3회 3526 1S2B",
        "a) 1122 1 0\nii. 1344 0 1\nThird 3526 1 2",
        "- [x] 1122 1 0 (256 left)\n- [ ] 1344 0 1 (44 codes remain)\n3526? 1 2",
        "Me vs Dad 3-2\n4 pegs, 6 colours\n*** Sunday ***\n" + PLAIN,
        "<ann> 1122\n<bob> 1A0B\nIs it 1344? One white.\nGuess: 3526\nWhite: 2\nBlack: 1",
        "3. 3526 1 2\n2. 1344 0 1\n1. 1122 1 0",
        "Guess 1 of 10: 1122 1 0\nTurn 2/10 1344 0 1\nComputer guesses 3526: 1 bull(s) 2 cow(s)",
        "[25.12.26, 09:11:33] Ann: 1122 1 0\n[11:21, 12/25/2026] user1234: 1344 0 1\n"
        "2026. 12. 25. 11:21, Ann : 3526 1 2",
        "12-11-21\nAnn 11:21\n1122 1 0 11:22\n09:12 1 3 4 4 0 1\n+44 7700 900123: 3526 1 2",
        "Bill: 1122\nTony: 1 0\nBill: 1344\nTony: 0 1\nBill: 3526\nTony: 1 2",
        "Guess: 1122\nBulls: 1\nCows: 0\nGuess: 1344\n1 cow\nGuess: 3526\nCows: 2\nBulls: 1",
        "RRGG 1 0\nRBYY 0 1\nBOGP 1 2\nGood luck",
        "1A2B game\nColours: 1 2 3 4 5 6\n" + PLAIN,
        "Colours: R G B Y O P\nRRGG 1 0\nRBYY 0 1, 44 codes remain\nBOGP 1 2",
        "n,guess,n_white,n_black\n1,1122,0,1\n2,1344,1,0\n3,3526,2,1",
        "Format: guess (cows, bulls)\n1122 (0, 1)\n1344 (1, 0)\n3526 (2, 1)",
        "Row Guess Near Exact Left\n1 1122 0 1 256\n2 1344 1 0 44\n3 3526 2 1 7",
        "Guess,Black,White\n1122,I,.\n1344,,I\n3526,I,II",
        "1122 ✓xxx\n1344 oxxx\n3526 ✓oox",
        "1122 ✅❌❌❌\n1344 ⭕❌❌❌\n3526 ✅⭕⭕❌",
        "1122 one digit is right and in its place\n1344 1 correct but not in the right position\n"
        "3526 3 right, 1 of them in position",
        "3 3526 BWW\n2 1344 W\n1 1122 B",
        "1122 *\n1344 o\n3526 *oo",
        ":red_circle::red_circle::green_circle::green_circle: :black_circle:\n"
        ":red_square: :large_blue_square: :yellow_square: :yellow_square: :white_large_square:\n"
        "🟦🟧🟩🟪 1 2",
        '{"guess": "1122", "exact": 1, "near": 0}\n[1, 3, 4, 4] 0 1\n("3526", 1, 2),',
    ],
)
def test_the_same_game_however_it_is_written(text):
    assert read(text) == GAME


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_encodings_and_line_ends(encoding, end):
    assert read(("Café\n" + PLAIN).replace("\n", end).encode(encoding)) == GAME


def test_old_windows_text_and_big_endian_marks():
    assert read("Café\n1122 – 1 0\n1344\xa00 1\n3526 1 2\x1a".encode("cp1252")) == GAME
    assert read(codecs.BOM_UTF16_BE + PLAIN.encode("utf-16-be")) == GAME


@pytest.mark.parametrize(
    ("text", "board", "rows"),
    [
        ("042 1 0", Board(3, 10), [((0, 4, 2), 1, 0)]),
        ("682 One number is correct and well placed", Board(3, 10), [((6, 8, 2), 1, 0)]),
        ("206 two numbers are correct but wrongly placed", Board(3, 10), [((2, 0, 6), 0, 2)]),
        ("738 Nothing is correct", Board(3, 10), [((7, 3, 8), 0, 0)]),
        ("1 12 3 10 - 1 2", Board(4, 12), [((0, 11, 2, 9), 1, 2)]),
        ("ABCD EFGL 3 4", Board(8, 12), [((0, 1, 2, 3, 4, 5, 6, 11), 3, 4)]),
        ("AAAAAAAAAA 10 0", Board(10, 12), [((0,) * 10, 10, 0)]),
        ("TURN 1 0", Board(4, 26), [((19, 20, 17, 13), 1, 0)]),
        ("🟥🟩🟦🟦 1 0\nred blue b G 0 1", Board(symbols="RGBYOP"), None),
        ("BBWW BW", Board(symbols="RGBYWK"), [((2, 2, 4, 4), 1, 1)]),
        ("BW BBWW", Board(symbols="RGBYWK"), [((2, 2, 4, 4), 1, 1)]),
        ("⚫⚪🔴🔴 ⚫⚪", Board(), [((5, 4, 0, 0), 1, 1)]),
        ("black white red red 1 black 2 white", Board(), [((5, 4, 0, 0), 1, 2)]),
        ("🍎🍎🍌🍇 1 0", Board(4, 3), [((2, 2, 1, 0), 1, 0)]),
        ("3632 BBBB correct!\n3632 win\n3632 4 0 🎉", Board(), [((2, 5, 2, 1), 4, 0)] * 3),
        ("5566\n1122 BW", Board(), [((4, 4, 5, 5), 0, 0), ((0, 0, 1, 1), 1, 1)]),
        ("1344 3 1\n1344 4 4", Board(), [((0, 2, 3, 3), 3, 1), ((0, 2, 3, 3), 4, 4)]),
        ("1122 Bxxx\n5555 xxxx", Board(), [((0, 0, 1, 1), 1, 0), ((4, 4, 4, 4), 0, 0)]),
        ("1122 Booo\n5555 oooo", Board(), [((0, 0, 1, 1), 1, 0), ((4, 4, 4, 4), 0, 0)]),
        ("RRGG\nBBWW\nRGRG\nBBBB", Board(), [((0, 0, 1, 1), 2, 2), ((0, 1, 0, 1), 4, 0)]),
        ("206 two are right, but both are in the wrong place", Board(3, 10), [((2, 0, 6), 0, 2)]),
        ("12:10\n1-2-10", Board(2, 3), [((0, 1), 1, 0)] * 2),
        ("1122\nblack white\n5566\n0", Board(), [((0, 0, 1, 1), 1, 1), ((4, 4, 5, 5), 0, 0)]),
        ("Ann: TURN\nBob: 0 bulls 1 cows", Board(4, 26), [((19, 20, 17, 13), 0, 1)]),
        ("COWS 1 0", Board(4, 26), [((2, 14, 22, 18), 1, 0)]),
        ("AAAAAAAAAA\nblack black white", Board(10, 12), [((0,) * 10, 2, 1)]),
        ("1. 4 2 none\n2. 4 1 X", Board(2, 4), [((3, 1), 0, 0), ((3, 0), 1, 0)]),
        ("", Board(), []),
        ("Sunday\nGuess,Black,White\n", Board(), []),
        ("Row,Guess,B,W\n#REF!,1122,1,0\nTotal,,1,0", Board(), [((0, 0, 1, 1), 1, 0)]),
    ],
)
def test_other_boards_and_corners(text, board, rows):
    assert read(text, board) == (
        rows or ([((0, 1, 2, 2), 1, 0), ((0, 2, 2, 1), 0, 1)] if rows is None else [])
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("134 0 1", "line 2 has three pegs, the board has four"),
        ("134 1 1", "line 2 has three pegs"),
        ("2. 13445 -> 0A1B", "line 2 has five pegs"),
        ("1 3 4 1 1", "line 2 has three pegs"),
        ("1 3 4 4 5 0 1", "line 2 has five pegs"),
        ("1347 0 1", "line 2: '7' is not a colour"),
        ("13x4 BW", "line 2: '13x4 BW' is not understood"),
        ("zzzz bw", "line 2 has letters, where line 1 has digits"),
        ("1344", "line 2 has a guess but no answer"),
        ("2. 1344", "line 2 has a guess but no answer"),
        ("- 1344", "line 2 has a guess but no answer"),
        ("1344 1", "line 2 has one number"),
        ("1344 -1 0", "line 2: '-1 0' is not an answer"),
        ("1344 1 0 9", "line 2"),
        ("1344 1 valkoinen", "line 2: '1 valkoinen' is not an answer"),
        ("1344 1 black 2 whte", "line 2"),
        ("1344 1 2 total", "line 2"),
        ("1344 1 black 1 bull", "line 2: the answer counts the exact pegs twice"),
        ("maybe 1344 0 1", "line 2"),
        ("134401", "line 2"),
        ("1344 1 O", "line 2: its mark may be a key peg, a zero or a verdict"),
        ("1344 x", "line 2: its mark may be"),
        ("1344 X00", "line 2: 'X00' is not an answer"),
        ("1344 two are correct but one is misplaced", "line 2"),
        ("0 1", "line 2 has an answer but no guess"),
        ("1344 2B", "line 2: B may mean exact .* or near .*--b-means"),
        ("1344 0 1 " + "x" * 400, "line 2 is too long"),
        ("13\0 44", "line 2 holds binary data"),
    ],
)
def test_a_line_that_looks_like_a_clue_is_never_dropped(line, cause):
    with pytest.raises(MalformedError, match=cause):
        read(f"1122 1 0\n{line}\n3526 1 2", Board())


@pytest.mark.parametrize(
    ("text", "board", "cause"),
    [
        ("red green blue 1 0", Board(), "line 1 has three pegs"),
        ("red gren blue blue BW", Board(), "line 1: .*'gren' is not a colour"),
        ("🟥🟥🟩⚫⚪", Board(), "line 1"),
        ("🟥🟥🟩 ⚫⚪", Board(), "line 1 has three pegs"),
        ("🟥🟩🟦🟨 1 0\n🟧🟪🟫🟥 1 0", Board(), "line 2 brings the game to seven colours"),
        ("11223 1 0", Board(), "line 1 has five pegs"),
        ("42,1,0", Board(3, 10), "leading zero"),
        ("1122 1 0", Board(4, 10, repeats=False), "line 1: 1122 repeats a colour"),
        ("AAAAAAAAAA 10", Board(10, 12), "separator"),
        ("1122 1B1W\n1344 1A1B\n3526 2B", Board(), "line 1: B may mean"),
        ("Guess,Black,Mood\n1122,1,0", Board(), "not clear what 'mood' means"),
        ("Guess,Black,White\n1122,one or two,0", Board(), "line 2"),
        ("Guess,White,Black\n#DIV/0!,0,1\n1344,1,0", Board(), "line 2"),
        ("Guess,White,Black\n#N/A,0,1\n1344,1,0", Board(), "line 2"),
        ("Row,Guess,B,W\n1,Zoë Smith,0,1\n2,1344,1,0", Board(), "line 2 is a row of the table"),
        (b"1122 1 0\n1344\0 0 1\n3526 1 2\n", Board(), "line 2 holds binary data"),
        ("1122 B\n5566", Board(), "line 2 has a guess but no answer"),
        ("1122 - 1 0\n5566 -", Board(), "line 2 has a guess but no answer"),
        ("Guess,White,Black\n1344,1", Board(), "line 2 has one number, where the others have two"),
        ("Guess,White,White\n1344,1,0", Board(), "counts the near pegs twice"),
        ("1122 1A\n134 1B\n3526 1A2B", Board(), "line 2 has three pegs"),
        ("Ann: 11222 1 0\nAnn: 1344 0 1", Board(), "line 1 has five pegs"),
        ("112 1 0 // nice\n1344 0 1 // good", Board(), "line 1 has three pegs"),
        ("Ann: 112\nAnn: 1344\nBob: 0 1", Board(), "line 1: 'Ann: 112' is not understood"),
        ("⚫⚫⚪ | ⚫\n⚫🔴🔵🔵 | 1 0", Board(), "line 1"),
        ("red red green green\nblack\nred blue yellow yello\nwhite", Board(), "line 3"),
        ("682 Fermi\n6144 Pico", Board(3, 10), "line 2 has four pegs"),
        ("Dear diary", Board(), "line 1: 'Dear diary' is not a clue"),
        (b"PK\x03\x04", Board(), "save it as plain text"),
    ],
)
def test_errors_name_the_line_and_the_cause(text, board, cause):
    with pytest.raises(MalformedError, match=cause):
        read(text, board)


def test_options_settle_what_is_unclear():
    assert read("1122 2B", b_means="exact") == [((0, 0, 1, 1), 2, 0)]
    assert read("1122 2B", b_means="near") == [((0, 0, 1, 1), 0, 2)]
    assert read("1122 0 1\n1344 1 0\n3526 2 1", swapped=True) == GAME
    assert read("1122 1 1\n1344 0 1\n3526 1 3", second_is_total=True) == GAME
    with pytest.raises(MalformedError, match="line 1: 0 matches in all cannot include 1 exact"):
        read(PLAIN, second_is_total=True)


def test_whatever_is_skipped_or_assumed_is_noted():
    transcript = read_transcript("My \x07game\n🔴🔴🟢🟢 BB\n\n🔴🔵🔵🔵 B (oh dear)")
    assert transcript.lines == (2, 4)
    assert transcript.notes == (
        "The colours are taken to be 🔴 🟢 🔵 🟡 🟠 🟣.",
        "The marks are read with B as exact.",
        "Line 1 is not a clue: 'My \\x07game'",
        "The remark on line 4 is ignored: '🔴🔵🔵🔵 B (oh dear)'",
    )
    assert read("black white guess\n1 2 3 4 1 1") == [((2, 3, 0, 0), 1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "Whites first, then blacks\n1122 0 1",
        "1122 0 1\n(white, black)",
        "Guess White Black\n1122 0 1",
        "1122 Correct digits: 1, correct positions: 1",
    ],
)
def test_what_the_text_says_of_its_numbers_is_obeyed(text):
    assert read(text) == GAME[:1]


def test_limits():
    assert len(read("1122 1 0\n" * 1000)) == 1000
    for text in ("1122 1 0\n" * 1001, "a\n" * 400_000, " " * 1_000_001):
        with pytest.raises(TooLargeError, match="the limit is"):
            read(text)


PIECES = [
    *'0123456789abwxo ,;:|-.#()"\t\n\n🟥⚫⚪²٣İß\0\ufeff',
    *["1122", "red", "black", "white", " 1 0", "guess", "cows", "total", "1A2B", "and", "win"],
]
BOARDS = [Board(), Board(1, 2), Board(3, 10, repeats=False), Board(10, 12), Board(2, symbols=NAMES)]


@settings(max_examples=300)
@given(
    st.one_of(st.binary(), st.text(), st.lists(st.sampled_from(PIECES), max_size=30).map("".join)),
    st.sampled_from(BOARDS),
)
def test_any_input_gives_a_result_or_a_clear_error(source, board):
    try:
        transcript = read_transcript(source, board)
    except KeypegError as error:
        said = [str(error)]
    else:
        said = transcript.notes
        assert all(len(clue.guess.colors) == board.pegs for clue in transcript.clues)
    assert all(text and text.isprintable() for text in said)


def test_rows_of_one_peg():
    game = read_transcript("C 0 0\nQ 0 0", Board(1, 26))
    assert [(str(guess), answer.exact) for guess, answer in game.clues] == [("C", 0), ("Q", 0)]
