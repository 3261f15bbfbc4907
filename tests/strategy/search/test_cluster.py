import os
import signal
import socket

import pytest
from distributed import Client, LocalCluster
from variants import random_words

from keypeg import Board, IllegalError, build_tree
from keypeg.strategy.search import crews
from keypeg.strategy.search.problem import Problem

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}


@pytest.fixture(scope="module")
def cluster():
    build_tree(Board(), "optimal")  # or each worker would compile the engine for itself
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as running:
        yield running


def test_a_cluster_builds_the_same_tree(cluster, keypeg, tmp_path):
    options = ["--board", "4x5", "--strategy", "optimal", "--cluster", cluster.scheduler_address]
    assert keypeg("tree", *options, "-o", tmp_path / "tree.json").status == 0
    assert (tmp_path / "tree.json").read_text().strip() == build_tree(
        Board(4, 5), "optimal"
    ).dumps()
    with Client(cluster) as client:
        assert not any(client.run(lambda: len(crews._current)).values())


def test_a_cluster_ranks_the_same_openings_in_hard_mode(cluster):
    board, options = random_words(1, "per-peg", length=5, secrets=200), {"top": 3, "hard": True}
    alone = build_tree(board, "optimal", **options)
    shared = build_tree(board, "optimal", cluster=cluster.scheduler_address, **options)
    assert (shared, shared.openings) == (alone, alone.openings)


def test_a_worker_may_be_killed_midway(cluster):
    with Client(cluster) as client:
        victims = list(client.run(os.getpid).values())[:1]

    def kill_one(best, lower):
        if victims and best and lower > 5300:
            os.kill(victims.pop(), signal.SIGKILL)

    tree = build_tree(Board(), "optimal", cluster=cluster.scheduler_address, on_bounds=kill_one)
    assert not victims
    assert tree == build_tree(Board(), "optimal")
    assert tree.total == 5625


def test_the_batches_in_hand_follow_the_number_of_workers(cluster, monkeypatch):
    monkeypatch.setattr(crews, "_RECOUNT", 0)
    with crews.cluster(
        Problem(Board().rules, proof=True), cluster.scheduler_address, 2**20
    ) as crew:
        assert crew.slots() == 2 * len(cluster.scheduler.workers)
        monkeypatch.setattr(Client, "nthreads", lambda client: dict.fromkeys(range(100), 1))
        assert crew.slots() == 200


def test_an_address_where_nothing_listens(monkeypatch):
    monkeypatch.setattr(crews, "_PATIENCE", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with pytest.raises(IllegalError, match="no Dask scheduler answers"):
            build_tree(Board(), "optimal", cluster=f"tcp://127.0.0.1:{closed.getsockname()[1]}")


@pytest.mark.parametrize(("loss", "cause"), [("workers", "no workers left"), ("all", "cluster")])
def test_a_cluster_that_is_lost_ends_the_run_and_keeps_the_work(loss, cause, monkeypatch, tmp_path):
    monkeypatch.setattr(crews, "_ABANDONED", 0.5)
    options = {"strategy": "optimal", "checkpoint": tmp_path / "run.json"}
    monkeypatch.setattr(crews, "_PATIENCE", 2)
    in_process = {"processes": False, "protocol": "tcp://", **LOOPBACK}
    with LocalCluster(n_workers=1, threads_per_worker=1, **in_process) as doomed:

        def lose(best, lower):
            if best and doomed.workers:
                doomed.close() if loss == "all" else doomed.scale(0)

        with pytest.raises(IllegalError, match=cause):
            build_tree(Board(), cluster=doomed.scheduler_address, on_bounds=lose, **options)
    assert build_tree(Board(), **options).total == 5625
