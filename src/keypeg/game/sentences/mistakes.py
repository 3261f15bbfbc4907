"""Why the player's score for the AI's guess is wrong."""

from collections import Counter

from keypeg.coach.wording import Palette
from keypeg.rules import Code, Feedback
from keypeg.rules.messages import Message, Piece, joined, sentence, term


def misscored(guess: Code, code: Code, given: Feedback) -> Message:
    """Why `given` is not what `guess` earns against `code`, peg by peg where the rule allows."""
    board, rule = guess.board, guess.board.rule
    shape, spelling, truth = rule.shape, board.spelling, rule.score(guess.colors, code.colors)
    if truth.wins:
        return sentence(f"that guess is your {spelling.noun}, so every position is ", term("exact"))
    said = [sentence("that guess earns ", shape.words(truth), "; you gave ", shape.words(given))]
    if not (shares := rule.shares(guess.colors, code.colors)):
        return joined([*said, rule.note(spelling.unit, spelling.noun)])
    names = [Palette(board).named([color]) for color in range(board.colors)]
    pairs = list(zip(guess.colors, code.colors, strict=True))
    loose = Counter(a for a, b in pairs if a != b)
    near = Counter({color: share.near for color, share in shares.items()})
    credited: list[Piece] = [names[peg] for peg in near.elements()]
    if shape.tells_exact:
        placed = [(at, a) for at, (a, b) in enumerate(pairs, 1) if a == b]
        said.append(
            _list(term("exact"), [Message(names[a], f" in position {n}") for n, a in placed])
        )
    else:
        said.append(_list("in common", credited))
        loose = Counter(guess.colors)
    if shape.tells_near:
        said.append(_list(term("near"), credited))
    spare = [names[peg] for peg in loose - near if peg in code.colors]
    if not rule.credits_once or (shape.tells_exact and not shape.tells_near):
        return joined(said)
    if spare and given.miss < truth.miss:
        once = f"each {spelling.piece} of your {spelling.noun} counts once, so a further "
        said.append(sentence(once, joined(spare, ", ", " or "), " earns nothing"))
    elif given.marks and given[:] == truth[:] and any(loose[peg] > near[peg] for peg in +near):
        said.append(
            sentence(f"the copies of a repeated {spelling.unit} are credited from the left")
        )
    return joined(said)


def _list(heading: Piece, items: list[Piece]) -> Message:
    return sentence(heading, ": ", joined(items or ["nothing"], ", ", " and "))
