"""Why a repeated colour or letter gets different marks. It needs neither the secret nor NumPy."""

from collections.abc import Sequence

from keypeg.coach import wording
from keypeg.rules import Clue, messages
from keypeg.rules.messages import Message, joined


def explain_marks(clue: Clue, names: Sequence[str] | None = None) -> Message | None:
    """Under `per-peg`, why some copies of a colour earned a mark and others missed."""
    guess, feedback = clue
    if not (feedback.marks and guess.board.rule.credits_once) or clue.impossibility():
        return None
    palette, sentences = wording.Palette(guess.board, names), []
    for color in dict.fromkeys(guess.colors):
        marked = {
            mark: [
                position
                for position, peg in enumerate(zip(guess.colors, feedback.marks, strict=True), 1)
                if peg == (color, mark)
            ]
            for mark in ("exact", "near", "miss")
        }
        if marked["miss"] and (marked["exact"] or marked["near"]):
            sentences += _explained(palette, color, **marked)
    return joined(sentences) if sentences else None


def _explained(
    palette: wording.Palette, color: int, exact: list[int], near: list[int], miss: list[int]
) -> list[Message]:
    held = len(exact) + len(near)
    amounts = messages.sentence(
        palette.named([color]),
        f" is in the guess {wording.times(held + len(miss))}, but in the ",
        f"{palette.board.spelling.noun} only {wording.times(held)}",
    )
    earned = [Message(_at(exact), " ", messages.term("exact"))] if exact else []
    earned += [Message(_at(near), " ", messages.term("near"))] if near else []
    order = "exact ones first and then from the left" if exact and near else ""
    order = order or ("exact ones first" if exact else "from the left")
    credit = messages.sentence(
        f"each copy there earns one mark, {order}: ",
        wording.listed(earned),
        f", so {_at(miss)} {'a ' * (len(miss) == 1)}",
        messages.term("miss"),
        "es" * (len(miss) > 1),
    )
    return [amounts, credit]


def _at(positions: list[int]) -> str:
    many = len(positions) > 1
    return f"position{'s' * many} {wording.listed(positions)} {'are' if many else 'is'}"
