"""Console programs, with `--run`."""

import csv
import json
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from plain_trees import plain_tree

from keypeg import Board, MalformedError, edition
from keypeg.strategy.lab.results import record_of_games
from keypeg.strategy.own import playing, process
from keypeg.strategy.own.console import Output, line_reader, reply_writer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the programs are built for Linux")

PROGRAMS = Path(__file__).parents[1] / "programs"
PYTHON = f"{shlex.quote(sys.executable)} -SE"
TINY = plain_tree(Board(3, 2))
# What the programs in Python share: the codes `left`, whose first they guess, and `hear`.
SOLVER = """
import os, sys, time
def reset(): left[:] = [a + b + c for a in "12" for b in "12" for c in "12"]
def score(a, b):
    exact = sum(map(str.__eq__, a, b))
    return f"{exact}{sum(min(a.count(c), b.count(c)) for c in '12') - exact}"
def hear(answer):
    left[:] = [code for code in left if score(left[0], code) == answer]
    return answer != "30"
left = []
reset()
"""
PLAIN = "while hear(input(left[0] + '\\n')): pass"


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class").mkdir()


@pytest.fixture(scope="module")
def in_c(tmp_path_factory):
    if not shutil.which("gcc"):
        pytest.skip("gcc is not installed")
    program = tmp_path_factory.mktemp("c") / "lowest"
    subprocess.run(["gcc", "-o", program, PROGRAMS / "lowest.c"], check=True)
    return program


@pytest.fixture
def judged(keypeg):
    def judged(*flags, **programs):
        for name, source in programs.items():
            Path("class", f"{name}.py").write_text(SOLVER + source)
        flags = ["--run", f"{PYTHON} {{}}.py", "--board", "3x2", "--seed", 1, *flags]
        rows = json.loads(keypeg("compare", "class", "--json", *flags).out)["strategies"]
        return {row["strategy"].removesuffix(".py"): row for row in rows}

    return judged


def test_a_c_program_that_never_flushes_is_compared_simulated_and_made_a_tree(keypeg, in_c):
    flags, tree = ["--run", f"{in_c} 3 3", "--board", "3x3"], plain_tree(Board(3, 3))
    (row,) = json.loads(keypeg("compare", *flags, "--json").out)["strategies"]
    assert (row["games_by_length"], row["impossible_answers"]) == (tree.games_by_length, "says so")
    assert (row["chance"], row["sampled"], row["note"]) == (False, False, None)
    assert keypeg("tree", *flags, "--format", "braces").out.strip() == tree.dumps("braces")
    own, first = (
        json.loads(keypeg("simulate", *more, "--games", 9, "--seed", 1, "--json").out)
        for more in (flags, ["--strategy", "first", "--board", "3x3"])
    )
    assert own["games_by_length"] == first["games_by_length"]
    assert "cannot be made to open with 123" in keypeg("tree", *flags, "--first", 123).err


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
def test_a_javascript_program_that_plays_on_is_kept(keypeg, monkeypatch):
    starts, start = [], process.Process.start
    monkeypatch.setattr(process.Process, "start", lambda self: starts.append(start(self)))
    flags = ["--run", f"node {PROGRAMS / 'lowest.cjs'}", "--reply", "1 2", "--board", "3x3"]
    out = keypeg("compare", *flags, "--seed", 1).out
    assert re.search(rf"111 +{plain_tree(Board(3, 3)).total} .* crashes", out)
    assert re.search(r"crashes on impossible answers, after 111 \(2 exact.*TypeError", out)
    # Once more after the game whose secret is its opening, where its next line could be a boast.
    assert len(starts) == 2


def test_keypeg_solve_passes(keypeg):
    solve = f"{shlex.quote(sys.executable)} -m keypeg solve"
    out = keypeg("compare", "--run", solve, "--games", 2, "--seed", 1, "--json").out
    (row,) = json.loads(out)["strategies"]
    assert (row["first"], row["games"], row["impossible_answers"]) == ("1123", 2, "says so")


def test_programs_in_many_styles_get_the_same_figures_and_their_own_verdicts(judged):
    styles = {
        "banner": (
            "print('I guess codes like 222'); time.sleep(0.02); input('Press Enter')\n"
            "while left:\n"
            " print(f'\\33[1mGuess #{8 - len(left)}:', *left[0], '\\33[0m\\nLeft:', *left)\n"
            " if not hear(input('Score: ')): break\n"
            "print(f'It is {left[0]}' if left else 'You cheated')",
            "says so",
        ),
        "again": (
            "while hear(input(f'{[*map(int, left[0])]}? ')): pass\n"
            "print('Won:', left[0]); input('Play again? ')",
            "crashes",
        ),
        "names_the_last": (
            "while left:\n"
            " reset()\n"
            " while len(left) > 1: hear(input(f'Try {left[0]}\\n'))\n"
            " left and print('It must be', left[0])",
            "stops",
        ),
        "stubborn": (
            "while True:\n"
            " kept = left[:]\n"
            " if not hear(input(left[0] + ' ')): break\n"
            " left[:] = left or kept",
            "loops",
        ),
    }
    rows = judged(**{name: source for name, (source, _) in styles.items()})
    assert {name: (row["error"] or row["games_by_length"]) for name, row in rows.items()} == (
        dict.fromkeys(styles, TINY.games_by_length)
    )
    assert {name: row["impossible_answers"] for name, row in rows.items()} == {
        name: verdict for name, (_, verdict) in styles.items()
    }


def test_an_answer_on_two_lines_may_be_cut_short_by_a_win(judged):
    source = (
        "while True:\n"
        " black = input(f'Guess: {left[0]}\\nBlack? ')\n"
        " reset() if black == '3' else hear(black + input(f'White for {left[0]}? '))"
    )
    assert judged("--reply", "1\\n2", ann=source)["ann"]["total"] == TINY.total


def test_a_failure_or_a_misunderstanding_gives_the_secret_and_the_exchange(judged):
    failures = {
        "crash": ("input('111\\n'); os.abort()", r"Aborted.*printed '111'; was told '\d\d'"),
        "illegal": ("input('Guess: 000\\n')", r"the guess '000' is illegal.*--symbols"),
        "silent": ("input('111\\n'); input('White?')", r"waits for input.*--reply.*'White\?'"),
        "flood": ("while True: print('x' * 99999)", "printed over 4 MB"),
        "greedy": ("a = b'x' * 2**27; input('111\\n')", "more than 100 MB"),
        "name": ("input('Codes are like 222\\nName?')\n" + PLAIN, "not clear that 222 was a guess"),
        "twice": ("input('111\\n'); input('Sure of 111?')", "asks about 111 a second time"),
        "endless": ("while True: input('111\\n')", "for ever"),
    }
    sources = {name: source for name, (source, _) in failures.items()}
    rows = judged("--memory", "100M", good=PLAIN, **sources)
    assert rows.pop("good")["total"] == TINY.total
    for name, row in rows.items():
        assert re.search(rf"{failures[name][1]}.*\. The secret was [12]{{3}}$", row["error"])


def test_a_repeated_guess_counts_and_is_pointed_out(judged):
    ann = judged(ann="input('111\\n')\n" + PLAIN)["ann"]
    assert (ann["total"], "repeats 111, which counts" in ann["note"]) == (TINY.total + 7, True)


def test_a_program_that_says_nothing_runs_out_of_time(judged):
    assert "after 0.2 s" in judged("--move-time", 0.2, ann="time.sleep(60)")["ann"]["error"]


def test_a_program_that_uses_chance_is_an_estimate_and_has_no_tree(judged, keypeg):
    source = "left.sort(key=lambda _: os.urandom(8))\n" + PLAIN
    ann = judged("--rounds", 2, ann=source)["ann"]
    assert (ann["chance"], ann["games"], "may not repeat" in ann["note"]) == (True, 16, True)
    status, _, err = keypeg("tree", "--run", f"{PYTHON} class/ann.py", "--board", "3x2")
    assert (status, "has no one tree" in err) == (2, True)


def test_a_slow_starter_plays_a_seeded_sample(keypeg, in_c, monkeypatch):
    def start(self, start=process.Process.start):
        self.spent += 100
        start(self)

    monkeypatch.setattr(process.Process, "start", start)
    monkeypatch.setattr(playing, "_SAMPLES", (3, 10, 30))
    flags = ["compare", "--run", in_c, "--seed", 5]
    out = keypeg(*flags, "--time", 2000).out
    assert re.search(r"≈\d+ +\d\.\d+ ± 0\.\d+ .* ≥\d", out)
    assert "on a sample of the secrets, ± its standard error (--games 10 --seed 5)" in out
    assert keypeg(*flags, "--time", 2000, "--games", 10).out == out


def test_a_samples_error_shrinks_to_nothing_as_it_takes_in_every_secret():
    lengths = dict(zip(Board(2, 3).codes(), [1, 2, 2, 4, 3, 3], strict=False))
    record = record_of_games(lengths, min(lengths), chance=False)
    assert (record.total, str(record.worst), record.sampled) == (round(15 / 6 * 9), "21", True)
    error = statistics.stdev(lengths.values()) / 6**0.5
    assert record.standard_error == pytest.approx(error * (1 - 6 / 9) ** 0.5)


def test_a_folder_takes_a_pattern_and_what_is_left_out_is_named(keypeg, in_c):
    awkward = "-a b; touch $(hacked) '{}"
    for folder in (awkward, "empty"):
        Path("class", folder).mkdir()
    shutil.copy(in_c, Path("class", awkward, "solver"))
    for name in ("dan.c", "_shared.py", ".hidden"):
        Path("class", name).touch()
    flags = ["compare", "class", "--run", "{}/solver 3 2", "--board", "3x2", "-o", "all.csv"]
    err = keypeg(*flags).err
    rows = {
        row["strategy"]: row for row in csv.DictReader(Path("all.csv").read_text().splitlines())
    }
    assert rows.pop(f"'{awkward}")["total"] == str(TINY.total)
    assert [*rows] == ["_shared.py", "dan.c", "empty"]
    assert all(f"Left out: {name}: {row['left_out']}" in err for name, row in rows.items())
    Path("class/ann.py").touch()
    out = keypeg("compare", "class", "--board", "3x2").out
    assert "Left out: dan.c: it is no Python file, so it needs a command" in out
    assert "Left out: empty: it is a folder" in out


def gone(pids):
    deadline = time.monotonic() + 30
    for pid in map(int, pids):
        try:
            while psutil.Process(pid).status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)
        except psutil.NoSuchProcess:
            pass
    return True


@pytest.mark.parametrize("leaving", ["None", "os.setsid()", "os.setsid(); os.fork() and exit()"])
def test_its_children_end_with_it(judged, leaving):
    source = (
        "exit, (listed, told) = lambda: os._exit(0), os.pipe()\n"
        f"if not os.fork(): {leaving}; os.write(told, b'%d ' % os.getpid()); time.sleep(99)\n"
        "open('pids', 'ab', 0).write(os.read(listed, 99))\n"
    )
    assert judged("--games", 3, "--move-time", 999, ann=source + PLAIN)["ann"]["games"] == 3
    assert gone(Path("pids").read_text().split())


@pytest.mark.parametrize("player", [["ann.py"], ["--run", f"{PYTHON} ann.py"]])
def test_a_player_in_the_middle_of_a_move_ends_when_keypeg_is_killed(player):
    """By the end of its input or its terminal, since on Windows `getppid` would not change."""
    Path("ann.py").write_text(
        "import os, time\nos.symlink(str(os.getpid()), 'pid')\ntime.sleep(99)"
    )
    with subprocess.Popen([sys.executable, "-m", "keypeg", "compare", *player]) as judge:
        while not Path("pid").is_symlink():
            assert judge.poll() is None
            time.sleep(0.01)
        judge.kill()
    assert gone([Path("pid").readlink().name])


def test_with_stand_ins_for_windows_pipes_serve_and_a_launchers_child_is_watched(
    judged, monkeypatch
):
    monkeypatch.setattr(process, "_POSIX", False)
    monkeypatch.setattr(process, "_LINUX", False)
    launcher = "if pid := os.fork(): print(pid, file=open('pid', 'w'), flush=True); os.wait()\n"
    rows = judged("--memory", "100M", ann=PLAIN, bob=launcher + "a = b'x' * 2**27; input()")
    assert (rows["ann"]["total"], "more than 100 MB" in rows["bob"]["error"]) == (TINY.total, True)
    assert gone([Path("pid").read_text()])


@pytest.mark.parametrize(
    ("board", "printed", "guess"),
    [
        (Board(), "Guess #3: 1 1 2 2\r\n", "1122"),
        (Board(), "Colours: 1 2 3 4 5 6\n", None),
        (Board(), "Guess 3: 1 1 2\n", None),
        (Board(), "Is it 1122? Then type the score: ", None),
        (Board(), "Guess: 1122\nCodes left: 1111\nBlack (0 1 2 3 4): ", "1122"),
        (Board(), "I guess codes such as 1234\n(6, 5, 4, 3)\n1296 left of 1296\n", "6543"),
        (Board(symbols="RGBYOP"), "Colours: R G B Y O P\nr-r-g-g!\nSCORE:", "RRGG"),
        (Board(2, 2, symbols="red,blue"), "I try Red, Blue.", "red blue"),
        (Board(2, 2, symbols="🔴🔵"), "Guess: 🔵🔴", "🔵🔴"),
        (edition("word"), "Guess: CRANE\nType the marks: ", "crane"),
    ],
)
def test_the_guess_among_its_lines_however_they_arrive(board, printed, guess):
    whole, bytewise = Output(line_reader(board)), Output(line_reader(board))
    whole.add(printed.encode())
    for byte in printed.replace("\r", "").encode():
        bytewise.add(bytes([byte]))
    assert (whole.guess.code and str(whole.guess.code)) == guess
    assert (bytewise.guess, bytewise.shape) == (whole.guess, whole.shape)


def test_the_forms_of_an_answer():
    forms = {
        None: "20",
        "1 2": "2 0",
        "21": "02",
        "1A2B": "2A0B",
        "BWW": "BB",
        "X O O -": "X X - -",
    }
    answer = Board().score("1122", "1133")
    assert {form: reply_writer(Board(), form)(answer) for form in forms} == forms
    marked, forms = Board(rule="per-peg"), {None: "enmm", "GYB": "GYBB", "2 1 0": "2 1 0 0"}
    answer = marked.score("1234", "1525")
    assert {form: reply_writer(marked, form)(answer) for form in forms} == forms
    with pytest.raises(MalformedError, match="exact, near and miss"):
        reply_writer(marked, "12")


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("compare --run ''", "needs a command"),
        ('compare --run "a \'b"', "no closing quotation"),
        ("compare --run 'make && ./a'", "needs a shell"),
        ("compare --run 'node {}.js'", "needs the folder"),
        ("""compare class --run 'sh -c "cc {}.c"'""", "could be run as a command"),
        ("compare class --run 'sh -c {}'", "could be run as a command"),
        ("compare class --run 'node {}.js'", "nothing that --run takes"),
        ("compare --run cat --reply 13", "one exact and two near"),
        ("compare knuth --reply 12", "no --run"),
        ("tree --run ./nothing", "not a program that can be run"),
        ("simulate --run cat --strategy knuth", "not both"),
    ],
)
def test_bad_input_gets_one_line(keypeg, arguments, says):
    status, out, err = keypeg(*shlex.split(arguments))
    assert (status, out, err.count("\n"), says in err) == (2, "", 1, True)
