import runpy
from functools import partial
from pathlib import Path

import pytest

from keypeg.rules.editions import ENGLISH, edition, vocabulary

SCOWL = Path("/usr/share/dict/scowl")
WORDS = edition("word").words


def test_the_list_that_game_ids_and_the_book_rest_on_is_unchanged():
    assert (len(WORDS.secrets), len(WORDS.guesses)) == (2195, 11411)
    assert WORDS.digest == "62f73d18dde883d8023ed9c82f400ead41a243c9a83c13f7055399f136b4b928"


def test_secrets_are_plain_words_and_their_inflections_are_guesses():
    assert {"those", "dread", "chess", "thing", "speed"} <= set(WORDS.secrets)
    assert {"geese", "added", "cakes", "nicer", "fibre"} <= set(WORDS.guesses) - set(WORDS.secrets)
    assert "Kevin Atkinson" in (ENGLISH / "NOTICE").read_text("utf-8")
    assert "CC BY-SA 4.0" in (ENGLISH / "vocabulary.txt").read_text("utf-8")[:1000]


@pytest.mark.skipif(not SCOWL.is_dir(), reason="needs Debian's scowl")
def test_the_script_makes_the_shipped_lists():
    script = runpy.run_path(str(Path(__file__).parents[2] / "tools/words.py"))
    secrets, guesses = script["english_lists"](SCOWL)
    assert (secrets, secrets | guesses) == (set(WORDS.secrets), set(WORDS.guesses))
    wordfreq = pytest.importorskip("wordfreq")
    zipf, used = partial(wordfreq.zipf_frequency, lang="en"), wordfreq.top_n_list("en", 10**6)
    assert script["vocabulary"](SCOWL, zipf, used) == vocabulary().weights
