"""The examples in the manual run, and its links lead somewhere."""

import doctest
import json
import re
import shlex
from itertools import pairwise
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from keypeg.game.storage.store import Store
from keypeg.web.app import create_app

ROOT = Path(__file__).parents[1]
# A command has to succeed, unless the example goes on to show its status.
_STATUS = "echo $?"
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if ">>>" in page.read_text("utf-8")], ids=lambda page: page.name
)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A closing fence would be taken for the last line of the output.
    text = page.read_text("utf-8").replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried
    assert not failed


def sessions():
    """Each `console` block, as its commands and what each of them shows."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
            steps = [step.partition("\n")[::2] for step in re.split(r"(?m)^\$ ", block)[1:]]
            yield pytest.param(steps, id=f"{page.name}: {steps[0][0]}")


@pytest.mark.parametrize("steps", list(sessions()))
def test_commands(steps, keypeg, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("knuth.txt").write_text("1122 1 0\n1344 0 1\n3526 1 2\n1462 1 1\n3632 4 0\n")
    key = "KEY"
    for (command, shown), (following, told) in pairwise([*steps, ("", "")]):
        if command == _STATUS:
            continue
        piped, _, command = command.rpartition(" | ")
        program, *words = shlex.split(command)
        if program == "curl":
            client = TestClient(create_app(Store(tmp_path)), base_url="http://localhost")
            path = words[1].removeprefix("localhost:8456").replace("KEY", key)
            reply = client.post(path, json=json.loads(words[3])) if words[2:] else client.get(path)
            assert reply.is_success
            key = reply.json().get("key", key)
            printed = reply.text.replace(key, "KEY")
        else:
            typed = re.findall(r"(?m)^> (.*\n)", shown)
            shown = re.sub(r"(?m)^> .*\n", "", shown)
            status, printed, _ = keypeg(*words, stdin=piped.removeprefix("echo ") + "".join(typed))
            assert status == (int(told) if following == _STATUS else 0), command
        # An ellipsis stands for anything, and so does silence.
        pieces = ["".join(piece.split()) for piece in re.split(r"…|\.\.\.", shown or "…")]
        assert re.fullmatch(".*".join(map(re.escape, pieces)), "".join(printed.split())), printed


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for path, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)
