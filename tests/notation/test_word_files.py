import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keypeg import Board, KeypegError, TooLargeError
from keypeg.notation import word_files
from keypeg.notation.word_files import read_words, words_in

WORDS = ["apple", "guess", "crane"]


@pytest.mark.parametrize(
    "text",
    [
        "apple\nguess\ncrane\n",
        "\ufeffapple\r\n\r\n guess \r\ncrane\x1a",
        "apple guess crane",
        "apple, guess, crane",
        "apple,guess\ncrane",
        '"apple",\n"guess",\n"crane",\n',
        "['apple', 'guess', 'crane']",
        '[\n"apple",\n"guess",\n"crane",\n];',
        "# fruit, birds\napple  # a comment\n// another one\nguess\ncrane",
        "- apple\n- guess\n- crane",
        "1. apple\n2. guess\n3. crane",
        "apple 12345\nguess 54321\ncrane 11111",
        "apple;0,5\nguess;1,25\ncrane;1e-05",
        'apple,"1,200"\nguess,30\ncrane,4',
        "word,count\napple,12345\nguess,1\ncrane,2",
        "My list,,\n,,\n#,Answer,Date\n1,apple,2024-01-02\n2,guess,\n3,crane,x",
        'sep=;\nkind;Word\n"a; b";apple\nverb;guess\nbird;crane',
        "word\tmeaning\napple\ta fruit, round\nguess\tto try, say\ncrane\ta bird, tall",
        "| Word | Rank |\n| apple | 1 |\n| guess | 2 |\n| crane | 3 |",
        "3\napple/SM\nguess\ncrane/DGS",
        json.dumps(WORDS),
        json.dumps({"name": "mine", "words": WORDS}),
        json.dumps(dict.fromkeys(WORDS, 1)),
        json.dumps([{"count": 1, "word": word} for word in WORDS]),
        json.dumps([[word, 0.5] for word in WORDS]),
    ],
)
def test_a_list_in_any_layout(text):
    assert words_in(text) == (WORDS, [], [], None)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("words\napple\nguess\ncrane", "took 'words' for a heading"),
        ("words,notes\napple,fruit\nguess,think\ncrane,birds", "took 'words' for a heading"),
        ("apple,1\nguess,2\ncrane,3\nTotal,6", "'Total', for a sum"),
        ("Guess\napple\nguess\ncrane", "took 'Guess' for a heading"),
        ("solutions\napple\nguess\ncrane", "took 'solutions' for a heading"),
        ("motto,usage\napple,1\nguess,2\ncrane,3", "took 'motto usage' for a heading"),
        ("apple\napple's\nguess\nice cream\ncrane", "left out two entries that are no words"),
        ("apple\nguess\n12345\ncrane", "such as '12345'"),
    ],
)
def test_what_is_left_out_is_said(text, note):
    words, notes, *_ = words_in(text)
    assert words == WORDS
    assert note in "".join(notes)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("guess\napple\ncrane", ["guess", "apple", "crane"]),
        ("0012\n3456", ["0012", "3456"]),
        ("code,uses\n0012,1000\n3456,2000", ["0012", "3456"]),
        ("[1234, 5678]", ["1234", "5678"]),
    ],
)
def test_what_only_looks_like_a_heading_or_a_count_is_kept(text, words):
    assert words_in(text) == (words, [], [], None)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("# nothing\n", "there are no words"),
        ("apple,noun\nguess,verb\ncrane,bird", "cannot tell which of 'apple, noun' are the words"),
        ("apple a round fruit\ncrane a bird", "head the column"),
        ("1234,7\n5678,1000", "cannot tell"),
        ('{"easy": ["apple"], "hard": ["crane"]}', "several lists"),
        ('["apple", "gue', "not valid JSON"),
        ('["apple", null]', "expected a word"),
        ("\x7fELF\x02\x01\x01", "binary data"),
    ],
)
def test_what_is_unclear_is_refused(text, says):
    with pytest.raises(KeypegError, match=says):
        words_in(text)


@given(st.text(alphabet='ab1é,;\t|"[]{}:#/ \n\r\0', max_size=30))
def test_any_text_gives_words_or_a_clear_error(text):
    try:
        assert words_in(text).words
    except KeypegError as error:
        assert str(error).isprintable()  # noqa: PT017


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_encoding_and_case(tmp_path, encoding):
    (tmp_path / "list").write_bytes("ÉCOLE\r\nécole\r\nNiños\r\n".encode(encoding))
    board = Board.from_words(read_words(tmp_path / "list").words)
    assert [str(code) for code in board.codes()] == ["niños", "école"]


def test_errors_and_notes_name_the_file(tmp_path, monkeypatch, caplog):
    file = tmp_path / "list"
    file.write_text("apple\nit's\ncrane")
    read_words(file)
    assert caplog.messages == [f'{file}: left out one entry that is no word, such as "it\'s"']
    monkeypatch.setattr(word_files, "MAX_CELLS", 1)
    with pytest.raises(TooLargeError, match="list: the list is too long: the limit is 1 line"):
        read_words(file)
    monkeypatch.setattr(word_files, "MAX_BYTES", 10)
    with pytest.raises(TooLargeError, match="list: the file is too large"):
        read_words(file)


@pytest.mark.parametrize(
    ("words", "pegs", "size"),
    [
        (["e\u0301te\u0301", "ÉTÉ"], 3, 1),
        (["ΛΟΓΟΣ", "λογος"], 5, 1),
        (["किताब", "कमल"], 3, 2),
        (["ＡＢ", "ab"], 2, 1),
    ],
)
def test_a_letter_is_one_position_however_it_is_written(words, pegs, size):
    board = Board.from_words(words)
    assert (board.pegs, board.size) == (pegs, size)
    assert {board.code(word) for word in words} == set(board.codes())
    assert list(board.codes()) == sorted(board.codes())


def test_words_of_other_lengths_are_never_dropped_unasked(caplog):
    with pytest.raises(KeypegError, match=r"'fig' among them: choose a length, such as 5$"):
        Board.from_words([*WORDS, "fig"])
    with pytest.raises(KeypegError, match="none of the further guesses"):
        Board.from_words(WORDS, ["fig"])
    assert Board.from_words([*WORDS, "fig"], ["plum", "lemon"], length=5).words.guesses == (
        *("apple", "crane", "guess", "lemon"),
    )
    assert not caplog.messages
    Board.from_words(WORDS, ["plum", "lemon"])
    assert caplog.messages == ["Left out one guess of other than five letters, such as 'plum'."]


@pytest.mark.parametrize(
    "text",
    [
        "apple 1200\nguess 30\ncrane 6",
        "1200 apple\n30 guess\n6 crane",
        'Word,Rank,Count\napple,1,"1,200"\nguess,2,30\ncrane,3,6\nTotal,,"1,236"',
        "1;apple;1.200\n2;guess;30\n3;crane;6",
        "word\tlength\tfrequency\napple\t5\t1 200\nguess\t5\t30\ncrane\t5\t6",
        "apple;0,12\nguess;0,003\ncrane;6e-4",
        "apple,12%\nguess,0.3%\ncrane,0.06%",
        "apple 1000\nguess 30\ncrane 6\napple 200",
        '{"apple": 1200, "guess": 30, "crane": 6}',
        '[["apple", 1200], ["guess", 30], ["crane", 6]]',
        '[{"word": "apple", "n": 200}, {"word": "guess", "n": 5}, {"word": "crane", "n": 1}]',
    ],
)
def test_counts_in_any_layout(text):
    weights = words_in(text, weighted=True).weights
    assert [weights[word] / weights["crane"] for word in WORDS] == pytest.approx([200, 5, 1])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("apple\nguess\ncrane", "no column of counts"),
        ("1 apple\n2 guess\n3 crane", "which numbers are the counts"),
        ("word,zipf\napple,4.7\nguess,5.2\ncrane,3.9", "which numbers are the counts"),
        ("apple,4,7\nguess,5,2\ncrane,3,9", "which numbers are the counts"),
        ("word,count\napple,4\nguess,\ncrane,3", "'guess' has no count"),
        ("word,count\napple,-4\nguess,2\ncrane,3", "'apple' has no count"),
    ],
)
def test_counts_that_are_not_clear(text, cause):
    with pytest.raises(KeypegError, match=cause):
        words_in(text, weighted=True)
