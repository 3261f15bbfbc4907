"""Why the player's score for the AI's guess is wrong."""

from collections import Counter

from keypeg.coach.wording import Palette, answer_named, noun
from keypeg.rules import Code, Feedback
from keypeg.rules.board import unit, word_list
from keypeg.rules.messages import Message, Piece, joined, sentence, term


def misscored(guess: Code, code: Code, given: Feedback) -> Message:
    """Why `given` is not what `guess` earns against `code`, peg by peg."""
    board, rule = guess.board, guess.board.rule
    truth = rule.score(guess.colors, code.colors)
    if truth.wins:
        return sentence(f"that guess is your {noun(board)}, so every position is ", term("exact"))
    names = [Palette(board).named([color]) for color in range(board.colors)]
    pairs = list(zip(guess.colors, code.colors, strict=True))
    placed = [
        Message(names[a], f" in position {at}") for at, (a, b) in enumerate(pairs, 1) if a == b
    ]
    loose = Counter(a for a, b in pairs if a != b)
    astray = loose & Counter(b for a, b in pairs if a != b)
    if rule.name == "loose":
        astray = Counter(peg for peg in loose.elements() if peg in code.colors)
    earned, claimed = answer_named(truth, rule), answer_named(given, rule)
    said = [sentence("that guess earns ", earned, "; you gave ", claimed)]
    if rule.shape == "total":
        common = Counter(guess.colors) & Counter(code.colors)
        said.append(_list("in common", [names[peg] for peg in common.elements()]))
    else:
        said.append(_list(term("exact"), [*placed]))
    if rule.shape in ("counts", "marks"):
        said.append(_list(term("near"), [names[peg] for peg in astray.elements()]))
    spare = [names[peg] for peg in loose - astray if peg in code.colors]
    if spare and rule.shape != "exact" and given.miss < truth.miss:
        part = unit(board) if word_list(board) else "peg"
        once = f"each {part} of your {noun(board)} counts once, so a further "
        said.append(sentence(once, joined(spare, ", ", " or "), " earns nothing"))
    elif given.marks and given[:] == truth[:] and any(loose[peg] > astray[peg] for peg in astray):
        said.append(sentence(f"the copies of a repeated {unit(board)} are credited from the left"))
    return joined(said)


def _list(heading: Piece, items: list[Piece]) -> Message:
    return sentence(heading, ": ", joined(items or ["nothing"], ", ", " and "))
