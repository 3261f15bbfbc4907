"""Jobs below the second guess. Only large boards have them, so here the limits are lowered."""

import json
import math

import pytest

from keypeg import Board, ImpossibleError, build_tree
from keypeg.strategy.search import proof, state
from keypeg.strategy.search.jobs import BestOf, Worker
from keypeg.strategy.trees.tree import verify


@pytest.fixture
def jobs(monkeypatch):
    """Every job that is run."""
    monkeypatch.setattr(state, "BRANCHING_FROM", 100)
    monkeypatch.setattr(state, "IN_BLOCKS_FROM", 30)
    monkeypatch.setattr(proof, "BRIEF", 1e-4)
    done, run = [], Worker.run
    monkeypatch.setattr(Worker, "run", lambda self, job: (done.append(job), run(self, job))[1])
    return done


@pytest.mark.parametrize(
    ("options", "total"), [({}, 5625), ({"max_depth": 5}, 5626), ({"first": "1122"}, 5702)], ids=str
)
def test_published_optima(options, total, jobs):
    tree = build_tree(Board(), "optimal", **options)
    assert (verify(tree).total, tree.proven) == (total, True)
    assert tree.depth <= options.get("max_depth", math.inf)
    assert any(len(job.route) == 2 and job.guess == BestOf(0) for job in jobs)


@pytest.mark.parametrize(
    "board", [Board(3, 8), Board(2, 7, symbols="0123456", leading_zero=False)], ids=str
)
def test_against_the_search_without_branches(board, jobs, monkeypatch):
    monkeypatch.setattr(state, "BRANCHING_FROM", 30)
    branched = build_tree(board, "optimal")
    assert any(len(job.route) == 1 + board.rules.symmetries.positions for job in jobs)
    monkeypatch.setattr(state, "BRANCHING_FROM", math.inf)
    assert verify(branched).total == build_tree(board, "optimal").total


def test_too_few_guesses(jobs):
    with pytest.raises(ImpossibleError):
        build_tree(Board(4, 7), "optimal", max_depth=5)
    assert any(len(job.route) == 2 for job in jobs)


def test_the_tree_does_not_depend_on_which_guesses_were_slow(jobs, monkeypatch):
    one = build_tree(Board(), "optimal", threads=1)
    for seconds in (1e-7, 100):
        monkeypatch.setattr(proof, "BRIEF", seconds)
        assert build_tree(Board(), "optimal", threads=4) == one


def test_a_checkpoint_keeps_the_work_on_a_branch(jobs, tmp_path):
    def stop_now_and_then(best, lower):
        if len(jobs) > 150:
            jobs.clear()
            raise KeyboardInterrupt

    file, kept, tree = tmp_path / "run.json", [], None
    while tree is None:
        try:
            tree = build_tree(
                Board(), "optimal", threads=1, checkpoint=file, on_bounds=stop_now_and_then
            )
        except KeyboardInterrupt:
            kept.append(any("groups" in group for group in json.loads(file.read_text())["groups"]))
            assert len(kept) < 100
    assert any(kept)
    assert not any("groups" in group for group in json.loads(file.read_text())["groups"])
    assert tree == build_tree(Board(), "optimal")
