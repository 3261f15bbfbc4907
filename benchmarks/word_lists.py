"""The CPU time and peak memory that the largest word lists take to read."""

import itertools
import json
import os
import string
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from keypeg.notation.word_files import MAX_BYTES, MAX_CELLS

READ = """import sys, pathlib, keypeg
from keypeg.notation.word_files import read_words
try:
    print(keypeg.Board.from_words(read_words(pathlib.Path(sys.argv[1])).words, length=5).size)
except keypeg.KeypegError as error:
    print(str(error).rpartition("list: ")[2][-70:])
"""


def files() -> Iterator[tuple[str, str]]:
    """Each is as large as the limits allow, but for the first, which is past them."""
    runs = (itertools.product(string.ascii_lowercase, repeat=n) for n in (5, 6))
    five, six = (map("".join, run) for run in runs)
    words = [*itertools.islice(five, 200_000), *itertools.islice(six, MAX_CELLS - 200_010)]
    yield "11 million short lines", "ab\n" * (MAX_BYTES // 3)
    yield "plain", "\n".join(words)
    yield "accented", "\n".join(word.replace("a", "é") for word in words)
    yield "with counts", "\n".join(f"{word},{n}" for n, word in enumerate(words[: len(words) // 2]))
    yield "JSON", json.dumps(words, separators=(",", ":"))
    yield "script", f"export const WORDS = {json.dumps(words, separators=(',', ':'))};"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "list")
        for name, text in files():
            path.write_text(text, "utf-8")
            with subprocess.Popen(
                [sys.executable, "-c", READ, path], stdout=subprocess.PIPE
            ) as child:
                said, usage = child.stdout.read().decode().strip(), os.wait4(child.pid, 0)[2]
            seconds = usage.ru_utime + usage.ru_stime
            print(f"{name:24}{seconds:5.1f} s {usage.ru_maxrss / 1024:5.0f} MB  {said}", flush=True)


if __name__ == "__main__":
    main()
