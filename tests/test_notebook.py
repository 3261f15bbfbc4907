from xml.etree import ElementTree

from plain_games import KNUTH

from keypeg import Board, build_tree, compare, review_game


def cells(result):
    table = ElementTree.fromstring(result._repr_html_())
    return [[cell.text for cell in row] for row in table.iter("tr")]


def test_a_tree_a_review_and_a_comparison_are_tables():
    board = Board(2, 3, symbols="<&>")
    tree = build_tree(board, "knuth")
    assert sum(int(line[1]) for line in cells(tree)[1:]) == board.size - 1
    assert cells(review_game(Board(), KNUTH))[3][:7] == ["3", "3526", "1", "2", "44", "7", "0.068"]
    lines = cells(compare(board, {"<b>": "knuth"}))
    assert lines[1][:3] == ["<b>", str(tree.guess), str(tree.total)]
