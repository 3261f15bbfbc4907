"""Solving a proof's trusted bounds again, for as long as the time lasts."""

import random
import time
from bisect import bisect
from collections.abc import Callable

from keypeg.checker.proof import Bound, NoProofError, Proof
from keypeg.checker.solver import Solver

# The smallest group of each band. Large groups are far slower, so each band has its own share of
# the time, and its own line in the report.
BANDS = (1, 100, 300, 1000, 3000)


class Recheck:
    """`seconds` are CPU time, so the share reached does not depend on what else is running."""

    def __init__(self, proof: Proof, seed: int) -> None:
        self.proof, self.seed = proof, seed
        self.confirmed: set[int] = set()  # by their places in `proof.trusted`
        self.tried: set[int] = set()
        self.bands: dict[int, list[int]] = {}
        for number, bound in enumerate(proof.trusted):
            band = BANDS[bisect(BANDS, len(bound.position.codes)) - 1]
            self.bands.setdefault(band, []).append(number)
        self._spent = dict.fromkeys(self.bands, 0.0)

    @property
    def seconds(self) -> float:
        return sum(self._spent.values())

    @property
    def left(self) -> int:
        """How many bounds are still taken on trust."""
        return len(self.proof.trusted) - len(self.confirmed)

    def run(self, seconds: float, progress: Callable[[], None]) -> None:
        """A bound that takes too long waits until all others have had a try, and then gets longer.

        Raises `NoProofError` if one is false. What was confirmed outlasts an interruption.
        """
        solver, chance = Solver(self.proof.game), random.Random(self.seed)
        order = {band: chance.sample(own, len(own)) for band, own in sorted(self.bands.items())}
        allowance = seconds**0.5 / 10  # a tenth of a run of a second, and six seconds of an hour
        while self.left:
            waiting = {b: [n for n in own if n not in self.confirmed] for b, own in order.items()}
            while bands := [band for band, own in waiting.items() if own]:
                if self.seconds >= seconds:
                    return
                band, started = min(bands, key=self._spent.__getitem__), time.process_time()
                solver.deadline = started + min(allowance, seconds - self.seconds)
                number = waiting[band].pop()
                try:
                    self._confirm(self.proof.trusted[number], solver)
                    self.confirmed.add(number)
                except TimeoutError:
                    pass
                finally:
                    self.tried.add(number)
                    self._spent[band] += time.process_time() - started
                progress()
            allowance *= 2

    def _confirm(self, bound: Bound, solver: Solver) -> None:
        place, position, guess, least = bound
        if guess is None:
            total = solver.total(position, least)
        else:
            total = solver.after(position, guess, least)
            place += f", with {self.proof.code(guess)} next"
        if total < least:
            raise NoProofError(f"a bound is false: {place}, a tree of {total} exists")
