import hashlib
import json
import re
import shutil
import signal
import subprocess
import sys
import time
from importlib import metadata
from pathlib import Path

import pytest
from variants import random_words

from keypeg import Board, KeypegError, build_tree
from keypeg.engine.search import searcher
from keypeg.strategy.search.jobs import Worker

SAVED = Path(__file__).parents[2] / "saved" / "checkpoint-v1.json"
NEWEST = SAVED.with_name("checkpoint-v3.json")
# Each job is slowed, so that the run is sure to be under way when the signal comes.
SLOWLY = """
import time
from keypeg.cli.app import main
from keypeg.strategy.search.jobs import Worker
run = Worker.run_batch
Worker.run_batch = lambda self, jobs, seconds: (time.sleep(0.02), run(self, jobs[:2], seconds))[1]
main()
"""


@pytest.fixture
def jobs(monkeypatch):
    """Every job that is run."""
    done, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", lambda self, job: (done.append(job), run(self, job))[1])
    return done


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda s: s.name)
def test_a_run_that_is_ended_resumes_to_the_same_tree(tmp_path, ending, jobs):
    file = tmp_path / "run.json"
    command = [sys.executable, "-c", SLOWLY, "tree", "--strategy", "optimal", "--checkpoint", file]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        while not (file.exists() and len(json.loads(file.read_text())["groups"]) > 20):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(ending)
        said = process.communicate()[1]
    if ending == signal.SIGINT:
        assert process.returncode == 130
        assert said.endswith(f"Stopped. The same command resumes from {file}.\n")
    resumed = build_tree(Board(), "optimal", checkpoint=file)
    after_resuming = len(jobs)
    assert resumed == build_tree(Board(), "optimal")
    assert 0 < after_resuming < len(jobs) - after_resuming


@pytest.mark.parametrize(("strategy", "options"), [("optimal", {}), ("search", {"width": 4})])
def test_a_run_may_be_stopped_again_and_again(tmp_path, strategy, options, jobs):
    def stop_now_and_then(best, lower):
        if len(jobs) > 50:
            jobs.clear()
            raise KeyboardInterrupt

    options, stops, tree = {**options, "threads": 2}, -1, None
    while tree is None:
        stops += 1
        try:
            tree = build_tree(
                Board(), strategy, checkpoint=tmp_path / "c", on_bounds=stop_now_and_then, **options
            )
        except KeyboardInterrupt:
            assert stops < 100
    assert stops > 2
    time.sleep(0.1)
    jobs.clear()
    assert build_tree(Board(), strategy, checkpoint=tmp_path / "c", **options) == tree
    assert not jobs
    assert build_tree(Board(), strategy, **options) == tree


@pytest.mark.parametrize("saved", [SAVED, NEWEST], ids=lambda path: path.stem)
def test_the_saved_checkpoint_still_resumes(tmp_path, saved):
    seen, file = [], shutil.copy(saved, tmp_path)
    tree = build_tree(Board(4, 5), "optimal", checkpoint=file, on_bounds=lambda *b: seen.append(b))
    assert tree.total == 2463
    assert seen[0][0] == 2463, "the tree that it held is there from the start"


def test_the_saved_checkpoint_of_a_word_game_resumes_with_that_list_alone(tmp_path, jobs):
    file = shutil.copy(SAVED.with_name("checkpoint-v2.json.xz"), tmp_path)
    board = random_words(2, "per-peg", length=6, letters="abc", secrets=300, guesses=50)
    tree = build_tree(board, "optimal", first=next(board.codes()), checkpoint=file)
    assert not jobs
    assert tree == build_tree(board, "optimal", first=tree.guess)
    other = random_words(3, "per-peg", length=6, letters="abc", secrets=300, guesses=50)
    with pytest.raises(KeypegError, match="its word list"):
        build_tree(other, "optimal", checkpoint=file)


def replaced(old, new):
    return lambda text: text.replace(old, new, 1)


@pytest.mark.parametrize(
    ("change", "options", "cause"),
    [
        (str, {"board": Board(4, 6)}, "its board is 4x5, and this one's is 4x6"),
        (str, {"board": Board(4, 5, repeats=False)}, "4x5 without repeats"),
        (str, {"strategy": "search"}, "its strategy is optimal"),
        (str, {"first": "1122"}, "its first is not set, and this one's is 1122"),
        (str, {"max_depth": 5}, "max-depth"),
        (str, {"consistent_only": True}, "its consistent-only is off"),
        (replaced('"version":1', '"version":4'), {}, "has version 4"),
        (replaced('"total":', '"total":1'), {}, "checksum"),
        (lambda text: text[:500], {}, "cut short"),
        (lambda text: "my notes", {}, "not a Keypeg checkpoint"),
        (lambda text: "[" * 100_000, {}, "not a Keypeg checkpoint"),
    ],
)
def test_a_checkpoint_that_does_not_fit_is_refused_and_kept(tmp_path, change, options, cause):
    file, text = tmp_path / "run.json", change(SAVED.read_text())
    file.write_text(text)
    with pytest.raises(KeypegError, match=cause):
        build_tree(**{"board": Board(4, 5), "strategy": "optimal", **options}, checkpoint=file)
    assert file.read_text() == text


def test_each_run_that_saves_is_recorded(tmp_path):
    file = Path(shutil.copy(SAVED, tmp_path))
    build_tree(Board(4, 5), "optimal", checkpoint=file, seed=7, threads=1, time_limit=60)
    finished = file.read_text()
    unknown, run = json.loads(finished)["runs"]
    assert unknown == dict.fromkeys(run)
    assert re.fullmatch("[0-9a-f]{40}(-dirty)?|None", str(run.pop("commit")))
    options = {"seed": 7, "threads": 1, "memory": None, "time": 60, "cluster": False}
    assert run == {"keypeg": metadata.version("keypeg"), **options}
    build_tree(Board(4, 5), "optimal", checkpoint=file)
    assert file.read_text() == finished


def test_the_seed_draws_the_keys_and_leaves_the_tree_alone(monkeypatch):
    seeds, keys_of = set(), searcher.keys_of
    monkeypatch.setattr(searcher, "keys_of", lambda *given: seeds.add(given[1]) or keys_of(*given))
    assert build_tree(Board(3, 4), "optimal", seed=5) == build_tree(Board(3, 4), "optimal")
    assert seeds == {0, 5}


def test_a_saved_tree_has_to_keep_to_hard_mode(tmp_path):
    board, file = random_words(1, "per-peg", letters="abcdefgh", secrets=200), tmp_path / "run.json"
    build_tree(board, "search", width=1, checkpoint=file)
    with pytest.raises(KeypegError, match="its hard is off"):
        build_tree(board, "search", width=1, hard=True, checkpoint=file)
    altered(file, ["hard"], True, file)
    with pytest.raises(KeypegError, match="a guess that is not allowed"):
        build_tree(board, "search", width=1, hard=True, checkpoint=file)


def altered(file, place, value, source=NEWEST):
    """Write a checkpoint with one value changed, and a checksum that fits."""
    holder = stored = json.loads(source.read_text())
    for key in place[:-1]:
        holder = holder[key]
    holder[place[-1]] = value
    del stored["checksum"]
    checksum = hashlib.sha256(json.dumps(stored, sort_keys=True).encode()).hexdigest()
    file.write_text(json.dumps(stored | {"checksum": checksum}))
    return file.read_text()


@pytest.mark.parametrize(
    ("place", "value"),
    [
        (["groups"], 3),
        (["runs"], "mine"),
        (["nodes"], -1),
        (["depth"], 4),
        (["groups", 0], []),
        (["groups", 0, "opening"], 624),
        (["groups", 0, "answer"], None),
        (["groups", 0, "total"], 5),
        (["groups", 0, "width"], "wide"),
        (["groups", 0, "plan"], []),
        (["groups", 0, "plan", 0, 1], 625),
        (["groups", 0, "results", 0, 1, 0, 0], -1),
        (["groups", 0, "results", 0, 1, 0, 1], 1.5),
        (["groups", 0, "results"], [[0, [[guess, 9999] for guess in [*range(625), "any"]]]]),
        (["groups", 0, "groups"], [{"opening": 3}]),
    ],
    ids=lambda given: str(given)[:40],
)
def test_impossible_contents_are_refused_and_kept(tmp_path, place, value):
    text = altered(file := tmp_path / "run.json", place, value)
    with pytest.raises(KeypegError, match="has impossible contents"):
        build_tree(Board(4, 5), "optimal", checkpoint=file)
    assert file.read_text() == text
