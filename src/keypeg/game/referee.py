"""The one middle layer under the page and the terminal: it checks, plays and saves moves."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from keypeg.game import moves
from keypeg.game.errors import NoSuchGameError, NotYourSeatError, OutOfTurnError
from keypeg.game.setup.ids import hashed
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.history import History, Selection
from keypeg.game.storage.store import Store
from keypeg.game.table import joining
from keypeg.game.table.seats import LOCAL_PLAYER, Move
from keypeg.game.table.table import Table
from keypeg.rules import Feedback
from keypeg.strategy.analyser import Choice


@dataclass(frozen=True)
class Referee:
    """All that one player can do at any table.

    Everyone at a private server is the same `player`, with one history of games against the AI.
    Between people they have to be told apart, so there `browser` holds the seats if it is given.
    """

    store: Store
    player: str = LOCAL_PLAYER
    browser: str | None = None

    def open(self, setup: Setup, names: Sequence[str] = (), request: str | None = None) -> Table:
        """A new table. If the player has this very game against the AI under way, it is resumed.

        The same `request` always gives the same table, so it is safe to send again.
        """
        table = joining.new_table(setup, self.holder(setup), names)
        if request:
            table = replace(table, key=f"{hashed(f'{self.holder(setup)} {request!a}'):064x}"[:16])
        return self._visible(self.store.add(table))

    def table(self, key: str, round: int | None = None) -> Table:
        """The table as it stands, or as an earlier round ended.

        Whoever has its key may look at a table between people. One against the AI is private.
        """
        now = self._visible(self.store.load(key))
        past = round not in (None, now.round)
        return joining.recalled(self.store.load(key, round), now) if past else now

    def join(self, key: str, name: str) -> Table:
        self.table(key)
        return self.reseat(key, lambda table, player: joining.joined(table, player, name))

    def reseat(self, key: str, change: Callable[[Table, str], Table]) -> Table:
        """Change who sits where. `change` is given the table and the player."""
        return self.store.update(
            key, lambda now: self._visible(change(now, self.holder(now.setup)))
        )

    def seats_at(self, table: Table) -> list[int]:
        """The player's seats: two at one device, or for a host who races too."""
        return table.seats_of(self.holder(table.setup))

    def seat_at(self, table: Table) -> int | None:
        """The player's last seat. At one device, the one whose move is due."""
        own = self.seats_at(table)
        if own and table.setup.together:
            return next(filter(table.due, own), table.breakers[0].number)
        return max(own, default=None)

    def check_seat(self, table: Table, seat: int) -> None:
        if seat not in self.seats_at(table):
            raise NotYourSeatError("that seat is not yours")

    def play(
        self,
        table: Table,
        step: int,
        move: Move,
        answer: Feedback | None = None,
        dodge: Choice | None = None,
    ) -> Table:
        """Check and save a move of the player's, or of the bot that faces the player.

        `step` is the seat's `Table.step` as the player last saw it. So a move that arrives twice is
        played once, and one made on a stale board is refused. The table comes back in the symbols
        in which it was passed.
        """
        by_bot = 0 <= move.seat < len(table.seats) and table.seats[move.seat].bot

        def played(saved: Table) -> Table:
            self.check_seat(saved, 1 - move.seat if by_bot else move.seat)
            if is_played(saved, table.round, step, move):
                return saved
            moves.check(saved.on(table.board), move, answer)
            return moves.played(saved, move._replace(at=time.time()), dodge)

        saved = self.store.update(table.key, played)
        if move.kind == "again":
            saved = self.store.update(table.key, joining.next_round)
        return saved.on(table.board)

    def mark_hinted(self, table: Table, seat: int) -> Table:
        return self.store.update(
            table.key,
            lambda now: now.with_seat(seat, hinted=True) if now.round == table.round else now,
        )

    @property
    def history(self) -> History:
        return History(self.store.database, self.player)

    def rooms(self) -> list[Table]:
        """The player's games between people: the unfinished first, each from the latest."""
        return self.store.rooms_of(self.browser or self.player)

    def last_unfinished(self) -> Table:
        """The game played last that is not over, against the AI or at one device."""
        keys = [game.key for game in self.history.page(Selection(unfinished=True), count=1)]
        together = (room for room in self.rooms() if room.setup.together and not room.over)
        tables = [*map(self.table, keys), *together]
        if not tables:
            raise NoSuchGameError("there is no unfinished game to resume")
        return max(tables, key=lambda table: table.active)

    def holder(self, setup: Setup) -> str:
        """The name under which the player holds a seat in such a game."""
        return self.browser if self.browser and setup.between_people else self.player

    def _visible(self, table: Table) -> Table:
        if not (table.setup.between_people or self.seats_at(table)):
            raise NoSuchGameError
        return table


def is_played(table: Table, round: int, step: int, move: Move) -> bool:
    """Whether `move` was played at this round and step. If it was not, they must be the latest."""
    if round != table.round:
        if move.kind == "again":
            return True
        raise OutOfTurnError("that round is over")
    seen = table.seen_by(move.seat)
    alike = step < len(seen) and seen[step][:2] == move[:2]
    # When two tabs both ask the bot to think, the first answer stands.
    if alike and (table.seats[move.seat].bot or seen[step].colors == move.colors):
        return True
    if step != len(seen):
        raise OutOfTurnError("this game has moved on in another tab or window")
    return False
