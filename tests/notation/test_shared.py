"""The sample games in ../shared, if they are there."""

import json
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared" / "transcripts"
LATER = {"column-tree"}  # it needs more than the reader
SAMPLES = [
    pytest.param(listing.parent, name, expected, id=name)
    for listing in sorted(SHARED.glob("**/expected.json"))
    for name, expected in json.loads(listing.read_text("utf-8")).items()
    if name not in LATER
]


@pytest.mark.parametrize(("folder", "name", "expected"), SAMPLES)
def test_a_sample_game(keypeg, monkeypatch, folder, name, expected):
    monkeypatch.chdir(folder)
    args = expected["args"].split()
    command = args if args[:1] == ["hint"] else ["hint", name, *args]
    quick = [] if "boards" in expected else ["--strategy", "first"]
    status, out, err = keypeg(*command, *quick, "--json")
    if status == 2 and expected.get("may_ask"):
        assert "line " in err
        return
    assert status == expected["exit"], err
    found = json.loads(out or "{}")
    codes = sorted(map(str.upper, found.get("codes", ())))
    for field in {"remaining", "rule"} & expected.keys():
        assert found[field] == expected[field]
    assert codes == sorted(map(str.upper, expected.get("codes", codes)))
    assert {*expected.get("includes", ())} <= {*codes}
    boards = [{"remaining": own["remaining"]} for own in found.get("boards", ())]
    assert boards == expected.get("boards", [])
    assert "clues" not in expected or len(found["rows"]) == expected["clues"]
    for repair in expected.get("repairs", ()):
        assert any(repair.items() <= own.items() for own in found["repairs"])
