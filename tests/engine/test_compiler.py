"""The kernels in fresh processes: other processors, and every state of the compile cache."""

import contextlib
import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import psutil
import pytest
import toy_kernels

import keypeg
from keypeg.engine.compiler import cache, call_at

PROGRAM = """
import json, logging, sys
from keypeg import Board, build_tree
logging.basicConfig(format="%(message)s")
logging.getLogger("keypeg").setLevel(logging.INFO)
rules = ["knuth", "expected-size", "entropy", "most-parts", "optimal"]
print(json.dumps([build_tree(Board(), rule).total for rule in rules]))
assert "numba" not in sys.modules
"""
TOYS = f"""
import json, logging, os, sys
sys.path.append({str(Path(toy_kernels.__file__).parent)!r})
logging.basicConfig(format="%(message)s")
logging.getLogger("keypeg").setLevel(logging.INFO)
from keypeg.engine.compiler import call_at
from toy_kernels import adder, fibonacci
"""
SUMS = "print([fibonacci(10), *(call_at(adder(n), 10) for n in range(4))])"
RIGHT = [55, 10, 11, 12, 13]
TOTALS = [5801, 5696, 5722, 5668, 5625]
NOTICE = "Compiling the engine for this machine, just once…\n"


def run(program, **environment):
    done = subprocess.run(
        [sys.executable, "-c", program],
        env=os.environ | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout), done.stderr


def test_a_generic_processor_on_a_cold_and_then_a_warm_cache(tmp_path):
    settings = {"NUMBA_CPU_NAME": "generic", "NUMBA_CACHE_DIR": tmp_path}
    program = "from keypeg.engine.search import layout; layout.SHORTCUTS_FROM = 0" + PROGRAM
    assert run(program, **settings) == (TOTALS, NOTICE)
    assert run(program, **settings) == (TOTALS, "")


def test_avx2_with_bounds_checked(tmp_path):
    import llvmlite.binding

    x86 = platform.machine().lower() in ("x86_64", "amd64")
    if not (x86 and llvmlite.binding.get_host_cpu_features().get("avx2")):
        pytest.skip("this processor cannot run AVX2")
    settings = {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "", "NUMBA_BOUNDSCHECK": 1}
    overrun = """
import numpy, pytest, toy_kernels
with pytest.raises(RuntimeError, match="item raised"):
    toy_kernels.item(numpy.zeros(4, int)[:2], 2)
"""
    assert run(TOYS + PROGRAM + overrun, NUMBA_CACHE_DIR=tmp_path, **settings)[0] == TOTALS


def test_every_kind_of_damage_is_compiled_again(tmp_path):
    assert run(TOYS + SUMS, NUMBA_CACHE_DIR=tmp_path) == (RIGHT, NOTICE)
    empty, cut, zeroed, swapped, other = files = sorted(tmp_path.glob("kernels/*"))
    empty.write_bytes(b"")
    cut.write_bytes(cut.read_bytes()[:300])
    zeroed.write_bytes(zeroed.read_bytes()[:96] + bytes(64) + zeroed.read_bytes()[160:])
    swapped.write_bytes(other.read_bytes())
    assert run(TOYS + SUMS, NUMBA_CACHE_DIR=tmp_path) == (RIGHT, NOTICE)
    assert run(TOYS + SUMS, NUMBA_CACHE_DIR=tmp_path) == (RIGHT, "")
    assert sorted(tmp_path.glob("kernels/*")) == files


def test_a_change_to_any_byte_of_the_cache_is_seen(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    cache.write("name", b"machine code")
    assert cache.read("name") == b"machine code"
    (file,) = tmp_path.glob("kernels/*")
    whole = file.read_bytes()
    for place in range(len(whole)):
        for damaged in (
            whole[:place],
            whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :],
        ):
            file.write_bytes(damaged)
            assert cache.read("name") is None


def test_a_cache_folder_that_cannot_be_made_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "cache"))
    assert call_at(toy_kernels.adder(1000), 1) == 1001


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_costs_only_time(tmp_path):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))\n"
    # The second variable makes the compiling process print a great deal.
    noisy = "os.environ['PYTHONVERBOSE'] = '1'\n"
    settings = {"NUMBA_CACHE_DIR": tmp_path, "PYTHONDONTWRITEBYTECODE": 1}
    assert run(TOYS + full + noisy + SUMS, **settings) == (RIGHT, NOTICE)
    assert {file.stat().st_size for file in tmp_path.glob("kernels/*")} == {100}


def test_a_compiler_that_cannot_run_says_why(tmp_path):
    (tmp_path / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    program = f"""
sys.path.insert(0, {str(tmp_path)!r})
from keypeg import KeypegError
errors = []
for sys.executable in sys.executable, {str(tmp_path / "python")!r}:
    try:
        fibonacci(1)
    except KeypegError as error:
        errors.append(str(error))
print(json.dumps(errors))
"""
    broken, missing = run(TOYS + program, NUMBA_CACHE_DIR=tmp_path)[0]
    assert broken == "cannot compile the engine: ImportError: Numba needs another NumPy"
    assert missing.startswith("cannot start Python to compile the engine: ")


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_the_compiler_ends_with_a_program_that_is_killed(tmp_path):
    program = """
import psutil, time
adder.prepare(1)
while not (started := psutil.Process().children()):
    time.sleep(0.01)
print(started[0].pid, flush=True)
time.sleep(60)
"""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    command = [sys.executable, "-c", TOYS + program]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        compiler = psutil.Process(int(process.stdout.readline()))
        process.send_signal(signal.SIGKILL)
    with contextlib.suppress(psutil.NoSuchProcess):
        deadline = time.monotonic() + 60
        while compiler.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_an_edit_compiles_again_just_the_kernels_that_use_it(tmp_path):
    shutil.copytree(Path(keypeg.__file__).parent, tmp_path / "keypeg")
    program = """
import json
from keypeg.engine.compiler.cache import fingerprint
from keypeg.engine.kernels import blocks
from keypeg.engine.search import solving
print(json.dumps([fingerprint(module.__name__) for module in (blocks, solving)]))
"""
    before = run(program, PYTHONPATH=tmp_path)[0]
    for edited, changes in [
        ("search/state.py", [False, True]),
        ("large/census.py", [False, False]),
        ("kernels/vectors.py", [True, True]),
        ("compiler/translation.py", [True, True]),
    ]:
        with (tmp_path / "keypeg" / "engine" / edited).open("a") as source:
            source.write("# edited\n")
        after = run(program, PYTHONPATH=tmp_path)[0]
        assert [old != new for old, new in zip(before, after, strict=True)] == changes
        before = after


def test_every_kind_of_argument_arrives():
    grid = np.arange(-12, 12, dtype=np.int16).reshape(4, 6)
    for view in grid, grid[::-2, 1:], grid.T, grid[:0]:
        for negated in False, np.True_:
            terms = toy_kernels.Terms(view, 2.5, negated)
            expected = int(2.5 * (view * np.arange(view.shape[1])).sum()) * (-1 if negated else 1)
            assert toy_kernels.weighted_sum(terms, np.int64(-(2**62))) == expected - 2**62


def test_what_a_kernel_cannot_do_is_an_error_and_never_a_crash():
    assert toy_kernels.steps(2) == 5
    with pytest.raises(RuntimeError, match="steps raised an exception"):
        toy_kernels.steps(0)
    with pytest.raises(RuntimeError, match="only Numba's runtime or Python"):
        toy_kernels.raising()
    with pytest.raises(TypeError):
        toy_kernels.steps("2")
