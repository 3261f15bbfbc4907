"""The tree checker. It uses the rules alone, so that it can share no mistake with the engine."""

from keypeg.rules import Clue, Code, Feedback, IllegalError, Terms
from keypeg.strategy.trees.nodes import Node

# Every answer that some secret gave to a guess, each with the answers that came after it.
Answers = dict[Feedback, "Answers"]


class IncompleteTreeError(IllegalError):
    """The game against `secret` went as in `clues`, and the tree has no next guess, or only one
    that is `forbidden`."""

    def __init__(self, secret: Code, clues: list[Clue], forbidden: Code | None = None) -> None:
        super().__init__(secret, clues, forbidden)
        self.secret, self.clues, self.forbidden = secret, clues, forbidden

    def __str__(self) -> str:
        guess, feedback = self.clues[-1]
        return (
            f"the tree fails on the secret {self.secret}: it has no "
            f"{'allowed guess' if self.forbidden else 'branch'} for "
            f"{guess.board.rule.shape.words(feedback)} after guess {len(self.clues)}, {guess}"
        )


def replay(tree: Node, terms: Terms) -> Answers:
    """Play `tree` against every secret, lowest first. Only its guesses and branches are trusted.

    The first failure ends the replay, so the work is bounded by the size of the tree, however
    large its board.
    """
    seen: Answers = {}
    board = tree.guess.board
    for secret in board.codes():
        node, answers = tree, seen
        while True:
            feedback = board.rule.score(node.guess.colors, secret.colors)
            answers = answers.setdefault(feedback, {})
            if feedback.wins:
                break
            if feedback not in node.branches:
                raise IncompleteTreeError(secret, game(tree, secret))
            node = node.branches[feedback]
        clues = game(tree, secret) if terms.restricted else []
        for turn, (guess, _) in enumerate(clues):
            if terms.forbidding(guess, clues[:turn]):
                raise IncompleteTreeError(secret, clues[:turn], guess)
    return seen


def game(tree: Node, secret: Code) -> list[Clue]:
    """The game that `tree` plays against `secret`, as far as it goes."""
    clues, rule = [], secret.board.rule
    node: Node | None = tree
    while node:
        clues.append(Clue(node.guess, rule.score(node.guess.colors, secret.colors)))
        node = node.branches.get(clues[-1].feedback)
    return clues
