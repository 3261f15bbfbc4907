"""Time one proof on a Dask cluster on this machine, with one worker and then with two.

    python benchmarks/cluster.py [--board 5x7] [--memory 1G] [--workers 1 2]

Each worker is a process with one thread. The time is that of `keypeg tree`, once the workers are
up and have loaded the engine, on a small board with as many pegs. Every run must give the same
tree.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path

from distributed import LocalCluster
from speed import KEYPEG, timed

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--board", default="5x7")
    parser.add_argument("--memory", default="1G", help="for each worker")
    parser.add_argument("--workers", type=int, nargs="+", default=[1, 2])
    given = parser.parse_args()
    print("| Workers | Total | Nodes | Time | Speed |\n" + "| --- " * 5 + "|")
    trees, times = set(), []
    for count in given.workers:
        with (
            LocalCluster(n_workers=count, threads_per_worker=1, **LOOPBACK) as cluster,
            tempfile.TemporaryDirectory() as folder,
        ):
            file = Path(folder, "tree.json")
            command = [*KEYPEG, "tree", "--strategy", "optimal", "--memory", given.memory]
            command += ["--cluster", cluster.scheduler_address, "--json", "-o", str(file)]
            timed([*command, "--board", given.board.partition("x")[0] + "x5"])
            run = timed([*command, "--board", given.board])
            trees.add(file.read_text("utf-8"))
        times.append(run.seconds)
        found, speed = json.loads(run.output), times[0] / run.seconds
        cells = count, found["total"], found["nodes"], f"{run.seconds:.1f} s", f"{speed:.2f}"
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    if len(trees) > 1:
        sys.exit("the trees differ")


if __name__ == "__main__":
    main()
