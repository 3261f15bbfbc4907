"""A rule that Keypeg does not have, in a module of its own so that a worker can import it."""

from keypeg.rules import Feedback
from keypeg.rules.scoring import NamedRule


class CountLow(NamedRule):
    """Its name starts like `counts`, and it has neither symmetry."""

    name = "count-low"
    summary = "how many pegs are exact, and as near how many are too low"

    def score(self, guess, secret):
        exact = sum(g == s for g, s in zip(guess, secret, strict=True))
        low = sum(g < s for g, s in zip(guess, secret, strict=True))
        return Feedback(exact, low, len(guess) - exact - low)
