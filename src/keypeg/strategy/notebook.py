"""Results as a notebook shows them, through their `_repr_html_`."""

from collections.abc import Sequence
from html import escape


def html_table(caption: str, lines: Sequence[Sequence[object]]) -> str:
    """The first line is the headings."""

    def row(tag: str, cells: Sequence[object]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(str(cell))}</{tag}>' for cell in cells)}</tr>"

    body = "".join(row("td", line) for line in lines[1:])
    return (
        f"<table><caption>{escape(caption)}</caption>"
        f"<thead>{row('th', lines[0])}</thead><tbody>{body}</tbody></table>"
    )
