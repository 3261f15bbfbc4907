"""A tree as a drawing for Graphviz."""

from collections.abc import Iterator

from keypeg.strategy.trees.nodes import FlatNode, Node, flattened


def dumps(tree: Node, depth: int | None) -> str:
    board, nodes = tree.board, flattened(tree)
    caption = (
        f"{board}: total {tree.total}, mean {tree.mean:.4f}, depth {tree.depth}",
        f"An answer is {board.rule.shape.key_legend}.",
        "A shaded guess can be the secret; a dashed one goes on.",
    )
    statements = [
        f'graph [rankdir=LR, ordering=out, nodesep=0.1, ranksep=1, fontname="Helvetica", '
        f"labelloc=t, label={_label(*caption)}]",
        'node [shape=box, fontname="Helvetica", fontsize=12, color="#555555", fillcolor="#fdeeb8"]',
        'edge [fontname="Helvetica", fontsize=10, color="#888888", arrowsize=0.6]',
        *_statements(nodes, depth),
    ]
    return "digraph keypeg {\n" + "".join(f"  {line};\n" for line in statements) + "}"


def _statements(nodes: list[FlatNode], depth: int | None) -> Iterator[str]:
    board = nodes[0].guess.board
    sizes = [0] * len(nodes)
    for number, node in reversed(list(enumerate(nodes))):
        sizes[number] = node.wins + sum(sizes[child] for child in node.branches.values())
    turns = {0: 1}
    for number, node in enumerate(nodes):
        if number not in turns:
            break
        cut = turns[number] == depth and bool(node.branches)
        left = f"{sizes[number]:,} {board.spelling.noun}s"
        label = _label(str(node.guess), *[left] * bool(node.branches))
        style = "rounded" + ",filled" * node.wins + ",dashed" * cut
        yield f'n{number} [label={label}, style="{style}"]'
        for feedback, child in [] if cut else node.branches.items():
            turns[child] = turns[number] + 1
            yield f"n{number} -> n{child} [label={_label(board.rule.shape.key(feedback))}]"


def _label(*lines: str) -> str:
    """Graphviz gives a meaning to backslashes, quotes and entities, even in a plain label."""
    escapes = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})
    return '"' + "\\n".join(line.translate(escapes) for line in lines) + '"'
