import itertools
import re
from datetime import date

import pytest
from plain_games import VARIED_BOARDS, every_code, fitting

from keypeg import Board, Code, IllegalError, MalformedError, TooLargeError, edition
from keypeg.engine.candidates import Listed
from keypeg.puzzles import DIFFICULTIES
from keypeg.puzzles.making import daily_puzzle, grades, make_puzzles
from keypeg.rules.editions import EDITIONS, undealt

PEG_BOARDS = [board for board in VARIED_BOARDS if not board.words]
WORD_BOARDS = [board for board in VARIED_BOARDS if board.words]
TIMES = {"once": 1, "twice": 2, "three times": 3, "four times": 4, "five times": 5}
NAMED = r"(?:colour|digit|letter)s? (\w(?:(?:, | and )\w\b)*)"


def meaning(text, board):
    """What the words claim, as a test of a code. They are read afresh, as a person would."""
    tests = []

    def colors(listed):
        return [board.symbols.index(symbol) for symbol in re.split(", | and ", listed)]

    for listed in re.findall(rf"rules? out {NAMED}", text):
        tests += [lambda code, c=c: c not in code for c in colors(listed)]
    for listed, said in re.findall(
        rf"(?:that|So) {NAMED} (.*?)(?=,? (?:and )?that|, which|\.|$)", text
    ):
        for c, claim in itertools.product(
            colors(listed), re.split(" but | and (?=is|ap|are|each)", said)
        ):
            claim = re.sub("^(is|are|appears|each appear) ", "", claim)
            if re.fullmatch("(not )?in the (code|word)", claim):
                tests.append(lambda code, c=c, w=claim: (c in code) != w.startswith("not"))
            elif re.fullmatch(r"(not )?in positions? \d(, \d| or \d| and \d)*", claim):
                for place in re.findall(r"\d", claim):
                    at = int(place) - 1
                    tests.append(
                        lambda code, c=c, at=at, w=claim: (code[at] == c) != w.startswith("not")
                    )
            else:
                kind, times = re.fullmatch("(exactly|at least) (.*)", claim).groups()
                allowed = range(TIMES[times], TIMES[times] + 1 if kind == "exactly" else 99)
                tests.append(lambda code, c=c, allowed=allowed: code.count(c) in allowed)
    assert tests, text
    return lambda code: all(test(code.colors) for test in tests)


def rows_in(text):
    listed = re.search(r"[Rr]ows? (\d+(?:(?:, | and | to )\d+)*)", text)[1]
    numbers = list(map(int, re.findall(r"\d+", listed)))
    return list(range(numbers[0], numbers[1] + 1)) if " to " in listed else numbers


def follow(puzzle):
    """Check each sentence by brute force, from the rows it cites and the sentences before it."""
    board, known = puzzle.board, every_code(puzzle.board)

    def fit(codes, text):
        return [c for c in codes if all(puzzle.clues[row - 1].fits(c) for row in rows_in(text))]

    def after(codes, text):
        claim = meaning(text, board)
        assert all(map(claim, fit(codes, text))), text
        return list(filter(claim, codes))

    for step in puzzle.solution:
        text, before = step.text.removesuffix(f" So the code is {puzzle.answer}."), known
        first, *rest = text.split(". ")
        if rest:
            *links, denial, conclusion = rest
            supposed = meaning(first, board)
            case = list(filter(supposed, known))
            for link in links:
                case = after(case, link)
            assert not fit(case, denial), text
            claim = meaning(conclusion, board)
            assert all(claim(code) for code in known if not supposed(code)), text
            known, cited = list(filter(claim, known)), [*links, denial]
        else:
            known, cited = after(known, text), [text]
        assert len(known) < len(before)
        assert set(step.rows) == {row for said in cited for row in rows_in(said)}
        seen = {pair for code in known for pair in enumerate(code.colors)}
        assert seen == {
            (p, c) for p, own in enumerate(step.possible) for c in range(len(own)) if own[c]
        }
    assert known == [puzzle.answer]
    assert step.text.endswith(f"So the code is {puzzle.answer}.")


def known(board):
    """All that a solver may take for the answer."""
    if not board.words:
        return every_code(board)
    return [Code(board, row) for row in undealt(board).words.guess_rows]


def check_sound(puzzle):
    board, clues = puzzle.board, list(puzzle.clues)
    codes = [code for code in known(board) if sum(not clue.fits(code) for clue in clues) <= 1]
    assert [code for code in codes if all(clue.fits(code) for clue in clues)] == [puzzle.answer]
    assert all(any(not clue.fits(code) for code in codes) for clue in clues)
    assert puzzle.answer not in [clue.guess for clue in clues]


@pytest.mark.parametrize(
    "board", [*PEG_BOARDS, Board(3, 10), Board(4, 4, rule="total-only")], ids=str
)
def test_one_answer_no_spare_clue_and_every_step_true(board):
    for puzzle in make_puzzles(board, 6, seed=1):
        check_sound(puzzle)
        follow(puzzle)


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_the_grade_is_the_reasoning_that_the_solution_needs(difficulty):
    for puzzle in make_puzzles(Board(), 6, seed=2, difficulty=difficulty):
        follow(puzzle)
        harder = [step for step in puzzle.solution if len(step.rows) > 1 or "Suppose" in step.text]
        short = len(harder) <= 2 and all(step.text.count("then") <= 2 for step in harder)
        cases = any("case by case" in step.text for step in harder)
        grade = "easy" if not harder else "medium" if short and not cases else "hard"
        assert puzzle.difficulty == difficulty == grade


@pytest.mark.parametrize("board", [*WORD_BOARDS, edition("word")], ids=str)
def test_word_puzzles(board):
    for puzzle in make_puzzles(board, 4, seed=1):
        check_sound(puzzle)
        left = known(board)
        for step in puzzle.solution:
            (row,), before = step.rows, len(left)
            left = list(filter(puzzle.clues[row - 1].fits, left))
            count = "only one fits" if len(left) == 1 else f"{len(left):,} fit"
            assert re.search(rf"Of the {before:,} words [\w ]+, {count} ", step.text)
            if board.rule.shape.by_peg and step.text.startswith("Row"):
                assert all(map(meaning(step.text.split(". ")[0], board), left))
            assert all(step.possible[peg][c] for peg, c in enumerate(puzzle.answer.colors))
            if board.rule.shape.by_peg and len(left) > 1:
                assert not any(part.kind == "code" for part in step.text.parts)
        assert step.text.endswith(f": {puzzle.answer}.")


def test_a_word_puzzle_of_an_earlier_release_keeps_its_answer():
    released = [(0, "easy", "watch"), (1, "medium", "venom"), (10, "medium", "flint")]
    for seed, difficulty, answer in [*released, (0, "hard", "wrath"), (61, "hard", "crust")]:
        (puzzle,) = make_puzzles(edition("word"), seed=seed, difficulty=difficulty)
        assert (str(puzzle.answer), puzzle.difficulty) == (answer, difficulty)
        assert Listed.of(undealt(puzzle.board), puzzle.clues).count == 1


def test_grades_in_equal_shares_and_only_those_that_a_board_has():
    mixed = make_puzzles(Board(), 4, seed=1, difficulty=["easy", "hard"])
    assert [puzzle.difficulty for puzzle in mixed] == ["easy", "easy", "hard", "hard"]
    assert grades(edition("children")) == grades(Board(1, 2)) == ("easy",)
    assert grades(Board()) == DIFFICULTIES


def test_an_easy_word_puzzle_spells_its_answer_out():
    for puzzle in make_puzzles(edition("word"), 3, seed=1, difficulty="easy"):
        orders = {Code(puzzle.board, row) for row in itertools.permutations(puzzle.answer.colors)}
        assert [row for row in orders if all(c.fits(row) for c in puzzle.clues)] == [puzzle.answer]


@pytest.mark.parametrize("name", EDITIONS)
def test_every_edition(name):
    (puzzle,) = make_puzzles(edition(name), seed=3)
    assert fitting(puzzle.board, puzzle.clues) == [puzzle.answer]
    assert puzzle.solution


def test_a_seed_gives_the_same_puzzles_everywhere():
    puzzles = make_puzzles(Board(3, 10), 5, seed=1)
    assert [str(puzzle.answer) for puzzle in puzzles] == ["616", "186", "852", "742", "334"]
    assert [(str(guess), *answer[:2]) for guess, answer in puzzles[0].clues] == [
        ("366", 1, 1),
        ("326", 1, 0),
        ("010", 1, 0),
    ]
    assert make_puzzles(Board(3, 10), 2, seed=1) == puzzles[:2]
    for puzzle in puzzles:
        assert make_puzzles(puzzle.board, seed=puzzle.seed, difficulty=puzzle.difficulty) == [
            puzzle
        ]
    lettered = make_puzzles(Board(3, 10, symbols="ABCDEFGHIJ"), seed=1)[0]
    assert lettered.answer.colors == puzzles[0].answer.colors
    assert daily_puzzle(date(2026, 1, 31), "hard").seed == 20260131


def test_a_check_names_the_rows_that_an_answer_breaks():
    (puzzle,) = make_puzzles(Board(3, 4, secrets="distinct"), seed=1)
    for code in Board(3, 4).codes():
        text, rows, solved = puzzle.check(str(code))
        assert rows == tuple(n for n, clue in enumerate(puzzle.clues, 1) if not clue.fits(code))
        assert solved == (code.colors == puzzle.answer.colors) == ("It is the code" in text)
        assert solved or ("contradicts row" if rows else "repeats a colour") in text


@pytest.mark.parametrize(
    ("board", "options", "error", "cause"),
    [
        (Board(8, 12), {}, TooLargeError, "too many for puzzles"),
        (Board(), {"count": 0}, IllegalError, "from 1 to 1000"),
        (Board(), {"difficulty": "evil"}, MalformedError, "choose easy, medium, hard"),
        (Board(1, 2), {"count": 3}, IllegalError, "only 2 different puzzles"),
        (Board(1, 2), {"difficulty": "hard"}, IllegalError, "no hard puzzle was found"),
        (Board(rule="per-peg"), {"difficulty": "hard"}, IllegalError, "every puzzle is easy"),
        (Board.from_words(["cat"]), {}, IllegalError, "at least two"),
    ],
)
def test_refusals(board, options, error, cause):
    with pytest.raises(error, match=cause):
        make_puzzles(board, seed=1, **options)
