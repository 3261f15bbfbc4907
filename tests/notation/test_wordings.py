"""Notes as they come, with no options: riddles, shares, terminals, data and other languages."""

import json
import textwrap

import pytest

from keypeg import Board, MalformedError, edition
from keypeg.notation.known import Known
from keypeg.notation.transcript import read_notes, read_transcript
from keypeg.rules.messages import message_of

GAME = [("1122", 1, 0), ("1344", 0, 1), ("3526", 1, 2)]
LOCK = [("591", 1, 0), ("537", 0, 1), ("185", 0, 2), ("024", 0, 0)]


def rows(transcript):
    return [(str(guess), feedback.exact, feedback.near) for guess, feedback in transcript.clues]


def marks(transcript):
    return [(str(g), "".join(mark[0] for mark in f.marks)) for g, f in transcript.clues]


def offered(*messages):
    parts = (part for message in messages for part in message_of(message).parts)
    return [part.value for part in parts if part.kind == "option"]


PROSE = {
    (1, 0): """One number is correct and well placed
        one digit is right and in its place
        1 digit is correct and in the correct position
        One correct digit, in the right spot
        one number is correct and correctly placed.
        Only one of the digits is right, and it is in the right place
        contains one correct digit in the correct location
        One is correct & properly positioned
        A single digit is right and in place
        exactly one of these numbers is correct and perfectly placed
        one digit is in the code and in the right position
        One digit is right and well-placed, the others are wrong
        1 correct, well placed
        one right (right place)
        Eine Zahl ist richtig und an der richtigen Stelle
        eine Ziffer ist korrekt und richtig platziert
        1 richtig platziert
        Un chiffre est correct et bien placé
        un chiffre est bon et à la bonne place
        1 bien place
        Un número es correcto y está bien colocado
        un dígito correcto y en su lugar
        una cifra es correcta y está en la posición correcta""",
    (0, 1): """One number is correct but wrong placed
        One number is correct but in the wrong place
        one digit is right, but it's in the wrong position
        One digit is correct but misplaced
        one correct number, wrongly placed
        One digit is right but not in its place
        one is correct but isn't in the right spot
        one digit is correct, but in a different position
        has one right digit in a wrong place
        One digit is in the code but out of place
        one digit appears elsewhere
        1 right but incorrectly positioned
        one digit is correct but not well placed
        one digit is correct but badly placed
        Eine Zahl ist richtig, aber an der falschen Stelle
        eine Ziffer stimmt, ist aber falsch platziert
        eine Zahl ist richtig, steht aber nicht an der richtigen Stelle
        Un chiffre est correct mais mal placé
        un chiffre est bon mais n'est pas à sa place
        Un número es correcto pero está mal colocado
        un dígito es correcto pero está en el lugar equivocado
        un número correcto pero no está en su lugar""",
    (0, 2): """Two numbers are correct but wrongly placed
        two digits are right, but both are in the wrong place
        Two are correct but neither is in the right position
        2 correct digits in wrong positions
        two digits are correct, but none is well placed
        Zwei Zahlen sind richtig, aber falsch platziert
        Deux chiffres sont corrects mais mal placés
        Dos números son correctos pero están mal ubicados""",
    (0, 0): """Nothing is correct
        nothing is right
        All digits are wrong
        All numbers are incorrect
        all three digits are wrong
        No digit is correct
        No numbers are correct
        none of the digits are correct
        None of these is in the code
        none are right
        has no correct digits
        Not a single digit is right
        nothing matches
        no matches
        everything is wrong
        nothing at all
        all wrong
        Nichts ist richtig
        keine Zahl ist richtig
        alles falsch
        Rien n'est correct
        aucun chiffre n'est bon
        Nada es correcto
        ningún número es correcto
        no hay ningún dígito correcto""",
    (1, 1): """Two digits are correct, one is well placed and the other is wrongly placed
        Two numbers are correct but only one is in the right place
        two correct digits, one in the right position
        two are right, one of them misplaced
        one digit is right and well placed, and another is right but wrongly placed
        one is correct and well placed; one is correct but wrongly placed
        Two digits are right: one is in its place and one is not
        1 well placed, 1 misplaced
        2 richtig, davon 1 an der richtigen Stelle
        1 bien placé et 1 mal placé
        1 bien colocado y 1 mal colocado""",
    (0, 3): """All digits are correct but wrongly placed
        all three digits are right, but none is in the right place
        Three digits are correct but all are in the wrong position""",
}


@pytest.mark.parametrize("answer", PROSE)
def test_the_ways_to_say_an_answer(answer):
    for wording in map(str.strip, PROSE[answer].splitlines()):
        text = f"079: {wording}\n185: two are right but wrongly placed"
        assert rows(read_transcript(text)) == [("079", *answer), ("185", 0, 2)], wording


SAID = [
    "one digit is right and in the right place",
    "one digit is right but in the wrong place",
    "two digits are right but in the wrong places",
    "nothing is right",
]


def riddle(form, between):
    clues = enumerate(zip(LOCK, SAID, strict=True), 1)
    return between.join(
        form.format(n=n, code=code, spaced=" ".join(code), said=said, Said=said.capitalize())
        for n, ((code, *_), said) in clues
    )


@pytest.mark.parametrize("between", ["\n", " ", "\r\n\r\n"])
@pytest.mark.parametrize(
    "form",
    [
        "In {code} {said}.",
        "{code}: {said}.",
        "{code} - {Said}",
        "{code} ({said}),",
        "{n}. {code} – {said}.",
        "Clue {n}: {code}, {said};",
        "If you try {code}, {said}.",
        "Hint {n}: [{spaced}] {Said}.",
        "{code}. {Said}.",
        "Tom dials {code} and {said}!",
        "{Said} in {code}.",
        "For the number {code}, {said}.",
    ],
)
def test_a_riddle_in_lines_or_in_a_paragraph(form, between):
    text = f"A lock has a 3-digit code.{between}{riddle(form, between)}\nCan you open it?"
    read = read_transcript(text)
    assert (rows(read), str(read.board)) == (LOCK, "3x10")


@pytest.mark.parametrize("width", range(40, 80, 3))
def test_a_paragraph_wrapped_at_any_width(width):
    text = textwrap.fill(
        f"Crack the lock. {riddle('In {code} {said}.', ' ')} What opens it?", width
    )
    assert rows(read_transcript(text)) == LOCK


@pytest.mark.parametrize("form", ["{spaced} {Said}", "{spaced}\n{Said}", "{Said}\n{code}"])
def test_a_riddle_as_its_picture_has_it(form):
    title = "CRACK THE CODE\nA numeric lock has a 3 digit key\nYou get only 4 hints"
    text = f"{title}\n{riddle(form, chr(10))}\nWhat is the 3 digit code? ___\n# 1. Row 1 shows a 5"
    assert rows(read_transcript(text)) == LOCK


def test_a_clue_may_take_two_sentences_or_hold_its_code():
    text = (
        "One digit of 591 is right and well placed. In 537 one digit is right. It is in the wrong "
        "place. Two of the digits in 185 are correct but misplaced. Nothing in 024 is right."
    )
    assert rows(read_transcript(text)) == LOCK


@pytest.mark.parametrize(
    "text",
    [
        "1122 +1 -0\n1344 +0 -1\n3526 +1 -2",
        "1122: +1\n1344: -1\n3526: +1-2",
        "1122 (+1, -0)\n1344 (-1)\n3526 (-2/+1)",
        "1122 1+\n1344 1-\n3526 1+ 2-",
        "1122 +\n1344 -\n3526 +--",
        "1122 - +\n1344 - -\n3526 - +--",
        "1122 +---\n1344 ?---\n3526 +??-",
        "1122 1 red\n1344 1 grey peg\n3526 red gray gray",
        "1122 1 black\n1344 1 gray\n3526 1 black 2 grays",
        "1122 R\n1344 G\n3526 RGG",
        "[{'guess': '1122', 'black': 1}, {'guess': '1344', 'white': 1}, ('3526', 1, 2)]",
        "```csv\n1.122E+03,1,\n1344,,1\n3526,1,2\n```",
        "1122 | 1 |\n1344 | | 1\n3526 | 1 | 2",
        "Guess,Red,Gray\n1122,1,0\n1344,0,1\n3526,1,2",
        "1122 1 schwarz\n1344 1 weiß\n3526 1 Schwarzer, 2 Weiße",
        "1122 S\n1344 W\n3526 SWW",
        "Versuch;Weiß;Schwarz\n1122;0;1\n1344;1;0\n3526;2;1",
        "1122 1 noir\n1344 1 blanc\n3526 1 noir et 2 blancs",
        "1122 1N 0B\n1344 0N 1B\n3526 1N 2B",
        "Essai;Mal placés;Bien placés\n1122;0;1\n1344;1;0\n3526;2;1",
        "Essai 1 : 1122 → 1 BP\nEssai 2 : 1344 → 1 MP\nEssai 3 : 3526 → 1 BP 2 MP",
        "1122 1 negra\n1344 una blanca\n3526 1 negra y 2 blancas",
        "1122 1 fija\n1344 1 pica\n3526 2 picas y 1 fija",
        "Intento,Heridos,Muertos\n1122,0,1\n1344,1,0\n3526,2,1",
        "1122 1스트라이크\n1344 1볼\n3526 2볼 1스트라이크",
        "숫자 야구 게임을 시작합니다.\n숫자를 입력해주세요 : 1122\n1스트라이크\n"
        "숫자를 입력해주세요 : 1344\n1볼\n숫자를 입력해주세요 : 3526\n2볼 1스트라이크",
        "1회 1122 원스트라이크\n2회 1344 노스트라이크 원볼\n3회 3526 1스 2볼",
        "1122 1ヒット0ブロー\n1344 ヒット0 ブロー1\n3526 １ヒット、２ブロー",
        "1回目 1122 → 1EAT 0BITE\n2回目 1344 → 1バイト\n3回目 3526 → 1イート2バイト",
        "予想,ブロー,ヒット\n1122,0,1\n1344,1,0\n3526,2,1",
        "1122\t1\t\n1344\t\t1\n3526\t1\t2",
        "1122\t1\n1344\t\t1\n3526\t1\t2",
        "1122,1,\r\n1344,,1\r\n3526,1,2\r\n,,\r\n",
        "My game;;\n1122;1;\n1344;;1\n3526;1;2",
        '"1122","1",""\n"1344","","1"\n"3526","1","2"',
        "1,1122,1,\n2,1344,,1\n3,3526,1,2",
        "1,1,2,2,1,\n1,3,4,4,,1\n3,5,2,6,1,2",
        "| 1122 | 1 |   |\n| 1344 |   | 1 |\n| 3526 | 1 | 2 |",
        "Guess\tBlack\tWhite\n1122\t1\n1344\t\t1\n3526\t1\t2",
        "Guess  Black  White\n1122   1\n1344          1\n3526   1      2",
        "Guess,Color,Position\n1122,0,1\n1344,1,0\n3526,2,1",
        "Guess Colours Positions\n1122 0 1\n1344 1 0\n3526 2 1",
        "Try;Guess;Right place;Right colour\n1;1122;1;0\n2;1344;0;1\n3;3526;1;2",
        "Tipp;Farbe;Position\n1122;0;1\n1344;1;0\n3526;2;1",
        "Guess,Colour only,Colour and position\n1122,0,1\n1344,1,0\n3526,2,1",
        "guess,correctColor,correctPosition\n1122,0,1\n1344,1,0\n3526,2,1",
    ],
)
def test_the_same_game_in_other_marks_languages_and_tables(text):
    assert rows(read_transcript(text)) == GAME


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "shape",
    [
        lambda g, e, n: {"guess": g, "black": e, "white": n},
        lambda g, e, n: {"whitePegs": n, "blackPegs": e, "guess": [*map(int, g)], "turn": 7},
        lambda g, e, n: {"code": int(g), "bulls": e or None, "cows": n},
        lambda g, e, n: {"guess": [*g], "feedback": {"near": n, "exact": e}, "won": False},
        lambda g, e, n: {"guess": g, "score": [e, n], "time": "2024-12-25T10:31:00"},
        lambda g, e, n: {"Guess": g, "Result": "B" * e + "W" * n},
        lambda g, e, n: {"guess": g, "hints": ["black"] * e + ["white"] * n},
        lambda g, e, n: {"attempt": 1, "guess": g, "correct_position": e, "wrong_position": n},
        lambda g, e, n: {"guess": g, "exactMatches": e, "partialMatches": n},
        lambda g, e, n: {"row": [*map(int, g)], "hits": e, "pseudoHits": n},
        lambda g, e, n: [g, e, n],
        lambda g, e, n: [[*map(int, g)], [e, n]],
    ],
)
def test_json(shape, indent):
    game = [shape(*row) for row in GAME]
    texts = [
        json.dumps(game, indent=indent),
        json.dumps({"player": "Ann", "code": "3632", "history": game}, indent=indent),
        "\r\n".join(json.dumps(row, indent=indent) for row in game),
        f"```json\n// my game\n{json.dumps(game, indent=indent)}\n```",
    ]
    for text in texts:
        assert rows(read_transcript(text.encode("utf-8-sig"))) == GAME, text
    assert read_transcript("\n".join(map(json.dumps, game))).lines == (1, 2, 3)


@pytest.mark.parametrize(
    "data",
    [
        {"1122": [1, 0], "1344": [0, 1], "3526": [1, 2]},
        {"guesses": ["1122", "1344", "3526"], "white": [0, 1, 2], "black": [1, 0, 1]},
        {"guesses": [[1, 1, 2, 2], [1, 3, 4, 4], [3, 5, 2, 6]], "results": ["B", "W", "BWW"]},
        ["1122 1 0", "1344 0 1", "3526 1 2"],
    ],
)
def test_json_without_an_object_for_each_row(data):
    assert rows(read_transcript(json.dumps(data, indent=1))) == GAME


def test_keypegs_own_json_is_read_back(keypeg):
    text = "1234 🟩⬛🟨⬛\n3155 🟨🟨🟨⬛"
    printed = keypeg("hint", "-", "--board", "4x7", "--json", "--step", "nudge", stdin=text).out
    assert read_transcript(printed).clues == read_transcript(text, Board(4, 7)).clues


@pytest.mark.parametrize(
    ("text", "symbols"),
    [
        ("red red grn grn 1 0\nred blu yel yel 0 1", "red grn blu yel org pur"),
        ("R R Bl Bl 1 0\nR Bk W W 0 1", "R G Bl Y W Bk"),
        ("RRBlBl 1 0\nRBkWW 0 1", "R G Bl Y W Bk"),
        ("Rd,Rd,Bu,Bu,1,\nRd,Bl,Wh,Wh,,1", "Rd grn Bu yel Wh Bl"),
        ("rot rot grün grün 1 0\nRot blau gelb gelb 0 1", "rot grün blau gelb orange lila"),
        ("rouge, rouge, vert, vert : 1 0\nrouge bleu jaune et jaune : 0 1", None),
        ("rojo rojo verde verde 1 0\nrojo azul amarillo amarillo 0 1", None),
        ("RRVV 1 0\nRBJJ 0 1", "R G B Y V J"),
        ("11__ 1 0\n1344 0 1", "1 2 3 4 5 6 _"),
        ("R R _ _ 1 0\nR B Y Y 0 1", "R G B Y O P _"),
        ("red red empty empty 1 0\nred blue yellow yellow 0 1", None),
        ('[[["red", "red", null, null], 1, 0], [["red", "blue", "pink", "pink"], 0, 1]]', None),
        ("red red light blue light blue 1 0\nred dark blue green green 0 1", None),
        ("0011 1 0\n0233 0 1", "0 1 2 3 4 5"),
        ("1177 1 0\n1344 0 1", "1 2 3 4 5 6 7 8"),
        ("1 1 9 9 1 0\n1 3 4 4 0 1", "1 2 3 4 5 6 7 8 9"),
        ("0066 1 0\n0344 0 1", "0 1 2 3 4 5 6 7 8 9"),
        ("AAHH 1 0\nACDD 0 1", "A B C D E F G H"),
        ("1 1 12 12 - 1 0\n1 3 4 4 - 0 1", "1 2 3 4 5 6 7 8 9 10 11 12"),
        ("Colours: 1 2 3 4 5 6 7\n1122 1 0\n1344 0 1", "1 2 3 4 5 6 7"),
        ("Mastermind 4x8\n1122 1 0\n1344 0 1", "1 2 3 4 5 6 7 8"),
        ("The digits run from 0 to 9.\n1122 1 0\n1344 0 1", "0 1 2 3 4 5 6 7 8 9"),
    ],
)
def test_the_colours_are_worked_out(text, symbols):
    read = read_transcript(text)
    (first, one), (second, other) = read.clues
    a, b, c, d = first.colors[0], first.colors[2], second.colors[1], second.colors[2]
    assert (first.colors, second.colors, len({a, b, c, d})) == ((a, a, b, b), (a, c, d, d), 4)
    assert (one[:2], other[:2]) == ((1, 0), (0, 1))
    assert symbols in (None, " ".join(read.board.symbols))
    assert read.notes


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("11234 0 2\n56778 0 3", "5x8"),
        ("1 1 2 3 4 0 2\n5 6 7 7 8 0 3", "5x8"),
        ("6 8 2 1 0\n6 1 4 0 1", "3x8"),
        ("red green blue white black 1 0\nred red pink pink brown 0 1", "5x8"),
        ("🟥🟩🟦🟨🟧 ⚫⚪\n🟥🟥🟦🟦🟪 ⚪", "5x6"),
        ("cows 1 bull\nbird 2 cows", "4x26"),
        ("The digits are all different.\n907 1 0", "3x10, distinct secrets"),
        ("No digit repeats, and it does not start with 0.\n1234 1A1B", None),
        ("Board: 4x10 without repeats, loose\n1234 1 1", "4x10 without repeats, loose"),
        ("Digits may repeat.\n907 1 0", "3x10"),
    ],
)
def test_the_board_is_worked_out(text, board):
    expected = board or "4x10, distinct secrets, no leading zero"
    assert str(read_transcript(text).board) == expected


@pytest.mark.parametrize(
    "text",
    [
        "CRANE ⬛⬛🟨⬛🟨\nSPEAK 🟩⬛🟨🟨⬛",
        "Wordle 1,234 3/6*\n\n⬜⬜🟨⬜🟨 crane\n🟩⬜🟨🟨⬜ speak",
        "⬛⬛🟨⬛🟨 ||CRANE|| (211)\n🟩⬛🟨🟨⬛ >!SPEAK!< 4",
        "CRANE\n⬛⬛🟨⬛🟨\nSPEAK\n🟩⬛🟨🟨⬛",
        "Wordle 987 X/6\n⬛⬛🟨⬛🟨\n🟩⬛🟨🟨⬛\n\ncrane\nspeak",
        "1. C R A N E  ⬛ ⬛ 🟨 ⬛ 🟨\n2. S P E A K  🟩 ⬛ 🟨 🟨 ⬛",
        "C⬛R⬛A🟨N⬛E🟨\nS🟩P⬛E🟨A🟨K⬛",
        "crane ⬛⬛🟦⬛🟦\nspeak 🟧⬛🟦🟦⬛",
        "Crane: bbyby\nSpeak: gbyyb",
        "crane --y-y\nspeak g-yy-",
        "crane XXYXY\nspeak GXYYX",
        "crane 00101\nspeak 20110",
        "crane miss, miss, near, miss, near\nspeak exact, miss, near, near, miss",
        "crane gray gray yellow gray yellow\nspeak green gray yellow yellow gray",
        "Guess,Result\ncrane,..Y.Y\nspeak,G.YY.",
        '{"word": "crane", "result": ["absent", "absent", "present", "absent", "present"]}\n'
        '{"word": "speak", "result": ["correct", "absent", "present", "present", "absent"]}',
    ],
)
def test_a_word_game(text):
    for board in (None, edition("word"), Board.from_words(["crane", "speak", "sated"])):
        read = read_transcript(text, board)
        assert marks(read) == [("crane", "mmnmn"), ("speak", "emnnm")]
        assert read.board.rule.name == "per-peg"


def test_words_that_the_reader_knows_can_be_guesses():
    words = ["white", "green", "right", "guess", "round", "score", "total", "first", "black"]
    text = "\n".join(f"{word} ⬛⬛⬛⬛⬛" for word in words)
    for board in (None, edition("word")):
        assert marks(read_transcript(text, board)) == [(word, "mmmmm") for word in words]


def test_a_code_that_is_also_a_small_word_keeps_its_row():
    text = "Board: 2x12\nFA Nothing is correct.\nLA One letter is correct but wrongly placed."
    assert rows(read_transcript(text)) == [("FA", 0, 0), ("LA", 0, 1)]
    assert rows(read_transcript("house 1 exact\nthere 2 near")) == [
        ("house", 1, 0),
        ("there", 0, 2),
    ]


def test_squares_are_marks_only_if_some_are_out_of_order():
    either = read_transcript("1234 🟩🟨⬛⬛\n3155 🟨⬛⬛⬛")
    assert (either.board, offered(*either.notes)) == (Board(), [{"rule": "per-peg"}])
    assert marks(read_transcript("1234 🟩🟨⬛⬛", rule="per-peg")) == [("1234", "enmm")]
    assert marks(read_transcript("1234 ⬛🟨⬛⬛")) == [("1234", "mnmm")]
    assert rows(read_transcript("1234 ⬛🟩⬛🟨", rule="counts")) == [("1234", 1, 1)]
    assert read_transcript("1234 ⚪⚫⚪⚫").board == Board()


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("90342 ;2 correct\n70794 ;0 correct", "exact-only"),
        ("90342 (2 correct)\n70794 (0 correct)", "exact-only"),
        ("90342 2\n70794 0", "exact-only"),
        ("90342: 2 in the right place\n70794: 0 in the right place", "exact-only"),
        ("Guess,Correct\n90342,2\n70794,0", "exact-only"),
        ("90342 2/5\n70794 0/5", "exact-only"),
        ('[{"guess": "90342", "correct": 2}, {"guess": "70794", "correct": 0}]', "exact-only"),
        ("1234 2 correct\n5566 none correct", "exact-only"),
        ("90342 2 in common\n70794 0 in common", "total-only"),
        ("house 2 letters in common\nprick 0", "total-only"),
        ("house 2\nprick 0", "total-only"),
    ],
)
def test_one_number_on_every_row(text, rule):
    read = read_transcript(text)
    assert (read.board.rule.name, [sum(f[:2]) for _, f in read.clues]) == (rule, [2, 0])
    assert {"rule": "exact-only" if rule == "total-only" else "total-only"} in offered(*read.notes)


@pytest.mark.parametrize(
    "text",
    [
        ">BARGAIN Likeness=2\n>HARBOUR Likeness=3",
        "Welcome to ROBCO Industries (TM) Termlink\nAttempts Remaining: ■ ■\n"
        ">BARGAIN\n>Entry denied.\n>Likeness=2\n>Dud removed.\n"
        ">HARBOUR\n>Entry denied.\n>Likeness=3",
        "ENTER PASSWORD NOW\n2 ATTEMPT(S) LEFT: ■ ■\n"
        ">BARGAIN\n>Entry denied\n>2/7 correct.\n>HARBOUR\n>Entry denied\n>3/7 correct.",
        "Word\tLikeness\nBARGAIN\t2\nHARBOUR\t3",
        "BARGAIN 2/7\nHARBOUR 3/7",
        "BARGAIN 2\nHARBOUR 3",
    ],
)
def test_a_terminal(text):
    read = read_transcript(text, Board.from_words(["bargain", "harbour", "harvest"]))
    assert (rows(read), read.board.rule.name) == (
        [("bargain", 2, 0), ("harbour", 3, 0)],
        "exact-only",
    )


def test_a_terminal_without_its_words_asks_for_them(keypeg):
    status, _, err = keypeg("hint", "-", stdin=">BARRAGE Likeness=2\n>SETTLES Likeness=1")
    assert (status, "--words" in err) == (2, True)


def test_bare_digits_on_the_usual_board_stay_counts_with_a_note():
    read = read_transcript("1122 1\n1344 2")
    assert rows(read) == [("1122", 0, 1), ("1344", 0, 2)]
    assert offered(*read.notes) == [{"rule": "exact-only"}]


def test_nothing_right_on_a_line_of_its_own():
    for text in ("3, 3, 6, 6\nno black, no white", "Ann: 3366\nBob: -"):
        assert rows(read_transcript(text)) == [("3366", 0, 0)]


def test_spaced_digits_that_read_two_ways():
    assert rows(read_transcript("0 1 2 3 1 1\n2 1 3 4 0 1")) == [("0123", 1, 1), ("2134", 0, 1)]
    assert rows(read_transcript("1 2 3 1 0\n4 5 6 1 1")) == [("123", 1, 0), ("456", 1, 1)]


MINE = ("red", "blue", "green", "yellow", "orange", "pink", "white", "grey")


def test_a_persons_own_colours_come_first():
    text = "RRBB 1 1\nGGYY 0 0\nPPOO 1 0\nWPRB 3 0"
    with pytest.raises(MalformedError, match="line 2: G may be green or grey") as error:
        read_notes(text, Known(usual=Board(4, 8), palette=MINE))
    assert offered(error.value) == [{"means": "G=green"}, {"means": "G=grey"}]
    read = read_notes(text, Known(usual=Board(4, 8), palette=MINE, means={"G": "green"}))
    assert read.board.symbols == MINE
    assert str(read.clues[3].guess) == "white pink red blue"
    assert rows(read_notes("1188 1 0", Known(usual=Board(4, 8), palette=MINE))) == [("1188", 1, 0)]


def test_a_colour_that_the_person_lacks_is_noted():
    read = read_notes("red brown red red 1 0", Known(usual=Board(4, 8), palette=MINE))
    assert read.board.symbols == (*MINE, "brown")
    assert "Your colours do not include brown." in read.notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("red red green green 1 0\n1344 0 1", "line 1 has colour names, where line 2 has digits"),
        ("1344 0 1\nred red green green 1 0", "line 2 has colour names, where line 1 has digits"),
        ("1344 0 1\nRRGG 1 0", "line 2 has colour names, where line 1 has digits"),
        ("red red grean green 1 0\nred red red red 0 1", "line 1: .*'grean' is not a colour"),
        ("red red red red 0 1\nred mauvish blue blue 1 0", "line 2: .*'mauvish' is not a colour"),
        ("591: one digit is right and snugly placed", "the word 'snugly' is unknown"),
        ("In 591 one is right. It is roughly in its place. In 537 none is right.", "'roughly'"),
        ("591: at least one digit is right\n537: none is right", "the word 'least'"),
        ("11234 0 2\n5677 0 3\n25817 0 5", "line 2 has four pegs, where line 1 has five"),
        ("salet ⬛⬛🟨🟨🟨\ntitle ⬛🟨🟨🟨🟩", "line 2: of two Ts in the wrong place, the first"),
        ("crane 🟩🟩🟩🟩🟨", "line 1: no secret gives crane the marks"),
        ("crane ⬛⬛🟨⬛🟨\nspeak 🟩⬛🟨🟨", "line 2: the answer has four marks"),
        ("crane ⬛⬛🟨⬛🟨\nspek 🟩⬛🟨🟨⬛", "line 2 has four letters"),
        ("Wordle 987 3/6\n\n⬛⬛🟨⬛🟨\n🟩⬛🟨🟨⬛\n🟩🟩🟩🟩🟩", "line 3 has squares but no guess"),
        ('[\n {\n  "guess": [\n   1, 1, 2, 2],\n  "black": 1\n', "the JSON is broken"),
        ('{"guess": "1122", "black": 1, "warm": 2}', "not clear what 'warm' means"),
        ('[{"guess": "1122", "black": 1}, {"black": 0, "white": 1}]', "line 1"),
        ("red red red red 0 1\nred pinc blue blue 1 0", "line 2: .*'pinc' is not a colour"),
        ("Guess;Black;White\n682;1;\n24;;", "line 3 has two pegs.*leading zero"),
        ("682;1;\n24;;", "line 2 has two pegs.*leading zero"),
        ("crane ⬛⬛🟨⬛🟨\nspeak green gray yelow yellow gray", "line 2.*'yelow' is unknown"),
        ("3 3 6 6\n4 4 2 5", "line 1 has a guess but no answer"),
        ("red blue purpel green 1 1", "line 1: .*'purpel' is not a colour"),
        ("5616185650518293 ;2 correct", "16 digits: the limit is 10"),
        ("hallo ⬛🟨⬛⬛🟩\näpfel ⬛⬛⬛⬛🟨", "line 2: 'ä' is not one of A to Z"),
        ("Guess,Black,White\n1122,1,0\n3344,,", "line 3 has a guess but no answer"),
    ],
)
def test_errors_name_the_real_cause(text, cause):
    with pytest.raises(MalformedError, match=cause):
        read_transcript(text)
