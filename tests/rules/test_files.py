import os
import subprocess
import sys
from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from keypeg.rules import files
from keypeg.rules.files import write_whole


def test_a_failed_write_leaves_the_old_file_and_no_draft(tmp_path, monkeypatch):
    file = tmp_path / "tree.json"
    file.write_text("old")

    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*tree\.json"):
        write_whole(file, b"new")
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_text() == "old"


def test_a_link_and_the_permissions_survive(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.write_text("old")
    file.chmod(0o600)
    link.symlink_to(file)
    write_whole(link, b"new")
    assert (link.is_symlink(), file.read_text(), file.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_the_draft_of_a_killed_save_is_cleared_and_that_of_a_running_one_is_not(tmp_path):
    program = (
        "import os, pathlib, sys; from keypeg.rules.files import write_whole;"
        "os.fsync = lambda _: (print(flush=True), sys.stdin.read());"
        "write_whole(pathlib.Path('theirs'), b'theirs')"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", program], cwd=tmp_path, **pipes) as saving:
        saving.stdout.readline()
        write_whole(tmp_path / "mine", b"")
        assert len(list(tmp_path.glob(".keypeg-*.tmp"))) == 1
        saving.kill()
    write_whole(tmp_path / "mine", b"")
    assert [path.name for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(("refusals", "left"), [(3, "new"), (99, "old")])
def test_on_windows_a_save_waits_for_a_reader(tmp_path, monkeypatch, refusals, left):
    """With a stand-in for Windows, whose `os.replace` fails while the file is open."""
    file, waits, replace = tmp_path / "tree.json", [], os.replace
    file.write_text("old")

    def replace_unless_open(draft, path):
        if len(waits) < refusals:
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "time", SimpleNamespace(sleep=waits.append))
    monkeypatch.setattr(os, "replace", replace_unless_open)
    with nullcontext() if left == "new" else pytest.raises(OSError, match=r"denied.*tree\.json"):
        write_whole(file, b"new")
    assert (file.read_text(), list(tmp_path.iterdir())) == (left, [file])
    assert sum(waits) < 6
