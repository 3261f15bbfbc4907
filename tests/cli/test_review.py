import csv
import json
import multiprocessing
import statistics

import pytest
from counted_time import count_time

from keypeg.cli.assistant import bulk

KNUTH = "1122 1 0\n1344 0 1\n3526 1 2\n1462 1 1\n3632 4 0\n"
ROWS = [line.split() for line in KNUTH.splitlines()]


def test_json(keypeg):
    status, out, _ = keypeg("review", "-", "--json", stdin=KNUTH)
    fields = ("guess", "before", "after", "lost", "estimated")
    assert status == 0
    assert [tuple(row[name] for name in fields) for row in json.loads(out)["rows"]] == [
        ("1122", 1296, 256, 77 / 1296, False),
        ("1344", 256, 44, 5 / 256, False),
        ("3526", 44, 7, 3 / 44, False),
        ("1462", 7, 1, 0, False),
        ("3632", 1, 1, 0, False),
    ]


def test_the_table_and_the_verdicts(keypeg):
    out = keypeg("review", "-", stdin=KNUTH).out
    assert "  3   3526      1     2      44      7  0.068  -0.25\n" in out
    assert "Row 5: Best play." in out
    assert "gave away 0.15, most of all in row 3" in " ".join(out.split())
    assert "~" not in out


def test_estimates_are_marked(keypeg, monkeypatch):
    count_time(monkeypatch)
    out = keypeg("review", "-", "--board", "8x12", "--time", "1", stdin="AAAAAAAA 3 0").out
    assert "429981696  9018856  ~0." in out
    assert "~ marks an estimate." in out


def test_an_impossible_game_gets_its_repairs(keypeg):
    game = "1122 1 1\n1122 4 0"
    status, out, _ = keypeg("review", "-", stdin=game)
    assert status == 1
    assert "row 2 as 1 exact, 1 near: 208 codes remain" in out
    status, out, _ = keypeg("review", "-", "--json", stdin=game)
    assert (status, json.loads(out)["rows"], len(json.loads(out)["repairs"])) == (1, [], 2)


def test_an_empty_game_is_refused(keypeg):
    assert keypeg("review", "-") == (2, "", "keypeg: the transcript has no guess to review\n")


def test_another_rule(keypeg):
    game, options = "112 exact miss miss\n134 exact exact exact", ["--edition", "children"]
    assert "112  exact miss  miss " in keypeg("review", "-", *options, stdin=game).out
    found = json.loads(keypeg("review", "-", *options, "--json", stdin=game).out)
    assert (found["board"], found["rule"]) == ("3x6", "per-peg")
    assert found["rows"][0]["marks"] == ["exact", "miss", "miss"]


def test_the_guess_limit(keypeg):
    out = keypeg("review", "-", "--limit", "4", stdin=KNUTH.removesuffix("3632 4 0\n")).out
    assert "only a possible code can win" in " ".join(out.split())


@pytest.mark.parametrize(
    "guesses",
    [
        "1122 1344 3526 1462 3632",
        "\ufeff1. 1122\r\n\r\n2. 1 3 4 4\r\n3526, 1462;3632  # at last\r\n",
        "[1122, 1344, 3526, 1462, 3632]",
    ],
)
def test_with_the_secret_the_guesses_are_enough(keypeg, guesses):
    scored = keypeg("review", "-", "--secret", "3632", "--json", stdin=guesses)
    assert scored == keypeg("review", "-", "--json", stdin=KNUTH)


def test_a_secret_word_is_any_that_keypeg_knows(keypeg):
    out = keypeg("review", "-", "--secret", "UNMET", "--json", stdin="CRATE\nsleet\nunmet").out
    rows = json.loads(out)["rows"]
    assert rows[1]["marks"] == ["miss", "miss", "miss", "exact", "exact"]
    assert rows[0]["before"] > 10_000


@pytest.mark.parametrize(
    ("secret", "guesses", "cause"),
    [
        ("3632", KNUTH, "line 1: '1' is not a guess on 4x6"),
        ("3632", "3632\n1122", "line 2: '1122' comes after the win"),
        ("7788", "1122", "'7788' is not on 4x6"),
    ],
)
def test_what_does_not_go_with_a_secret(keypeg, secret, guesses, cause):
    status, _, err = keypeg("review", "-", "--secret", secret, stdin=guesses)
    assert (status, cause in err) == (2, True)


FORMS = [
    {"id": "=1+1", "rows": [{"guess": g, "exact": int(e), "near": int(n)} for g, e, n in ROWS]},
    [[guess, int(exact), int(near)] for guess, exact, near in ROWS],
    {"id": 7, "transcript": KNUTH},
    KNUTH,
    {"secret": "3632", "guesses": [guess for guess, _, _ in ROWS]},
]


def test_json_lines_in_every_form_and_a_bad_game_among_them(keypeg):
    lines = ["{broken", *map(json.dumps, FORMS), "", json.dumps("1122 1 1\n1122 4 0")]
    status, out, err = keypeg("review", "-", stdin="\n".join(lines))
    broken, *games, impossible = csv.DictReader(out.splitlines())
    assert status == 0
    assert [game["id"] for game in games] == ["'=1+1", "", "7", "", ""]
    lost = str(77 / 1296 + 5 / 256 + 3 / 44)
    assert {(game["lost"], game["won"], game["ignored"]) for game in games} == {(lost, "true", "1")}
    assert (broken["line"], impossible["line"], impossible["lost"]) == ("1", "8", "")
    assert "line 8 was left out (No such code exists" in err
    assert "Reviewed five games, and left out 2" in err


GUESSES = [guess for guess, _, _ in ROWS]
PEGS = [[*map(int, guess)] for guess in GUESSES]
ANSWERS = [[int(exact), int(near)] for _, exact, near in ROWS]


def reviewed(keypeg, games, *flags):
    out = keypeg("review", "-", "--json", *flags, stdin="\n".join(map(json.dumps, games))).out
    return [*map(json.loads, out.splitlines())]


def test_a_log_names_its_fields_as_it_likes(keypeg):
    chat = [{"role": "system", "content": "1111 0 0"}]
    for guess, exact, near in ROWS:
        chat += [{"content": f"Guess: {guess}"}, {"content": f"{exact} black, {near} white"}]
    colors = ["", "red", "green", "blue", "yellow", "orange", "purple"]
    named = [[colors[peg] for peg in row] for row in PEGS]
    games = [
        {"game_id": "a", "secret_code": PEGS[-1], "guesses": PEGS, "seconds": [1, 2, 3, 4, 5]},
        {"Target": 3632, "answer": "1111", "Attempts": [" ".join(own) for own in GUESSES]},
        {"game": {"solution": "3632", "turns": [{"guess": own, "tokens": 99} for own in GUESSES]}},
        {
            "secret": "3632",
            "invalid_guesses": ["1"],
            "guesses": ",".join(GUESSES),
            "notes": "a rerun",
        },
        {"secret": "3632", "guesses": GUESSES, "feedback": ANSWERS},
        {"secret": "3632", "rows": [*zip(GUESSES, ANSWERS, strict=True)]},
        {"secret": "3632", "rows": KNUTH.splitlines()},
        {"secret": "3632", "messages": chat},
        {"secret": named[-1], "guesses": named},
        {"secret": "2521", "guesses": [[peg - 1 for peg in row] for row in PEGS]},
    ]
    rows = reviewed(keypeg, games)
    assert [row["error"] or row["lost"] for row in rows] == [77 / 1296 + 5 / 256 + 3 / 44] * 10
    assert rows[0]["id"] == "a"


def test_a_log_states_its_board_and_a_wrong_one_says_which_guess(keypeg):
    causes = {
        "2x2": {"secret": "RG", "guesses": ["RR", "RG"], "colors": ["R", "G"], "pegs": 2},
        "3x4": {"secret": "123", "guesses": ["123"], "num_colors": 4, "code_length": 3},
        "guess 2: 'I give up' is not a guess on 4x6": {
            "secret": 3632,
            "moves": [1122, "I give up"],
        },
        "guess 1: the secret '3631' does not give 1 exact, 0 near for 1122": {
            "secret": "3631",
            "log": KNUTH,
        },
        "the secret '3838' is not on 4x6: name the board": {"secret": "3838", "log": "1122 0 0"},
        "'1122' comes after the win": {"log": KNUTH + KNUTH},
    }
    assert [row["error"] or row["board"] for row in reviewed(keypeg, causes.values())] == [*causes]


@pytest.mark.parametrize("more", [{"secret": "3632"}, {"exact": 1, "near": 0}])
def test_lines_that_are_moves_are_gathered_by_the_game_that_they_name(keypeg, more):
    moves = [("a", "1122"), ("b", "1122"), ("a", "1612")]
    rows = reviewed(keypeg, [{"game_id": game, "guess": own, **more} for game, own in moves])
    assert [(row["id"], row["line"], row["guesses"]) for row in rows] == [("a", 1, 2), ("b", 2, 1)]


def test_a_game_is_not_reviewed_without_one_of_its_moves(keypeg):
    moves = [(1.0, 1), (None, 1), (2, 2)]
    games = [
        {"game": game, "turn": turn, "guess": "1122", "secret": 3632.0} for game, turn in moves
    ]
    assert [row["error"] for row in reviewed(keypeg, games)] == [
        "it is not a guess with the id of its game",
        None,
        "a move of game 2 is missing, repeated or out of order",
    ]


def test_a_process_that_the_system_ends_is_reported(keypeg, monkeypatch):
    def batches(logs, batches=bulk._batches):
        for number, batch in enumerate(batches(logs)):
            if number == 6:
                multiprocessing.active_children()[0].kill()
            yield batch

    monkeypatch.setattr(bulk, "_batches", batches)
    done = keypeg("review", "-", "--threads", 2, stdin=f"{json.dumps(KNUTH)}\n" * 200)
    assert (done.status, "the system ended a process" in done.err) == (2, True)


def test_the_games_as_an_array_or_in_a_fence(keypeg):
    fenced = "\r".join(["```", *map(json.dumps, FORMS), "```"])
    for text in (json.dumps(FORMS, indent=1), fenced):
        assert keypeg("review", "-", stdin=text).err.startswith("Reviewed five games.")


def test_json_lines_of_rows_are_one_game(keypeg):
    for rows in ([{**row, "text": "Let me\nthink"} for row in FORMS[0]["rows"]], FORMS[1]):
        for text in ("\n".join(map(json.dumps, rows)), json.dumps(rows)):
            assert len(json.loads(keypeg("review", "-", "--json", stdin=text).out)["rows"]) == 5


def test_a_folder_by_move_with_its_summary(keypeg, tmp_path):
    (tmp_path / "logs" / "more").mkdir(parents=True)
    games = {"10.txt": KNUTH, "2.txt": "1111 0 0\n1112 0 0", "more/a": "1234 4 0", ".hidden": "?"}
    for name, text in games.items():
        (tmp_path / "logs" / name).write_text(text)
    output = tmp_path / "moves.jsonl"
    done = keypeg("review", tmp_path / "logs", "--by", "move", "-o", output, "--json")
    moves = [*map(json.loads, output.read_text().splitlines())]
    assert [(move["row"], move["ignored"]) for move in moves[:3]] == [(1, 0), (2, 1), (1, 0)]
    (board,) = json.loads(done.out)["boards"]
    error = statistics.stdev([5, 2, 1]) / 3**0.5
    assert board["guesses"] == {"mean": 8 / 3, "standard_error": pytest.approx(error)}
    assert board["lost"]["mean"] == pytest.approx(sum(move["lost"] for move in moves) / 3)

    for name, cause in (("logs/2.txt", "would replace"), ("out.xlsx", "end the name in .csv")):
        assert cause in keypeg("review", tmp_path / "logs", "-o", tmp_path / name).err
    assert keypeg("review", tmp_path / "logs" / "2.txt", tmp_path / "none").out.count("\n") == 3


def test_a_long_file_on_two_processes_gives_the_same_rows(keypeg, tmp_path):
    games = [{"id": n, "prompt": "x" * 20_000, "log": f"11{n % 6 + 1}2 1 0"} for n in range(60)]
    games[55]["prompt"] *= 150
    (file := tmp_path / "games.jsonl").write_text("\n".join(map(json.dumps, games)))
    one, two = (keypeg("review", file, "--json", "--threads", count).out for count in ("1", "2"))
    rows = [*map(json.loads, one.splitlines())]
    assert one == two
    assert [row["id"] for row in rows if not row["error"]] == [*range(55), *range(56, 60)]
    assert "the limit is 1 MB" in rows[55]["error"]
