"""The JSON that a table's routes take and give."""

from dataclasses import replace
from datetime import date
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from keypeg.coach.marks import explain_marks
from keypeg.game.errors import NoSuchGameError
from keypeg.game.referee import Referee
from keypeg.game.sentences import narration, verdicts
from keypeg.game.setup.defaults import board_for, board_name
from keypeg.game.setup.modes import MODES, Level, Mode, Way
from keypeg.game.setup.setup import Setup
from keypeg.game.storage.store import Store
from keypeg.game.table import handover, joining, standings
from keypeg.game.table.seats import HOST, Kind, Seat
from keypeg.game.table.sight import visible_code
from keypeg.game.table.table import Outcome, Table, Turn
from keypeg.rules import MAX_PEGS, Board, Clue, Code, Feedback, IllegalError
from keypeg.rules.editions import edition_name
from keypeg.rules.feedback import Mark
from keypeg.rules.options import GameOptions
from keypeg.rules.terms import FREE_PLAY
from keypeg.web.models.choices import BoardChoices
from keypeg.web.models.views import (
    AnswerView,
    BoardView,
    ClueView,
    Request,
    Sentence,
    Text,
    named_board,
    page_board,
    written,
)

Phase = Literal["waiting", "playing", "over"]
KeyPegs = Annotated[int, Field(ge=0, le=MAX_PEGS)]


class GameChoices(BoardChoices):
    """With no board the level chooses it, and with no `limit` the mode and the board do."""

    level: Level = "amateur"
    limit: int | None = None
    strict: bool = False
    hard: bool = False

    def options(self, store: Store) -> GameOptions:
        allowed = FREE_PLAY.amended(None, self.strict, self.hard).allowed
        return replace(super().options(store), limit=self.limit, allowed=allowed)


class Deal(GameChoices):
    """Against the AI, a `game_id` settles all but the mode, and `daily` the level and the limit.
    `again` is the key of an earlier game, whose terms are kept. A request that is sent again with
    the same `request_id`, which is any random text, starts no second game."""

    request_id: Text | None = None
    game_id: str | None = None
    daily: bool = False
    again: Text | None = None


class NewTable(Deal):
    """The fields after `way` are for games between people. With `friend_name` both sit at this
    device, and `hides` says whether you hide first."""

    way: Mode | Way = "you-guess"
    name: Text = ""
    friend_name: Text | None = None
    hides: bool = True
    hints: bool = False

    @property
    def names(self) -> list[str]:
        return [self.name] if self.friend_name is None else [self.name, self.friend_name]

    def setup(self, referee: Referee) -> Setup:
        self._check_together()
        if self.game_id is not None:
            return Setup.from_game_id(self.game_id, self.way, referee.store.find_list)
        if self.again is not None:
            earlier = referee.table(self.again).setup
            if earlier.between_people:
                raise IllegalError("between people, a rematch is the move again")
            return earlier.afresh()
        options = self.options(referee.store).over(board_for(self.level))
        board, terms = options.board(), options.terms()
        if self.daily:
            return Setup.daily(date.today(), board, terms)
        setup = Setup.new(self.way, self.level, board, terms)
        if not setup.between_people:
            return setup
        return setup.for_people(self.hints, together=len(self.names) > 1, maker=int(not self.hides))

    def _check_together(self) -> None:
        """Refuse a field that would be ignored."""
        given = self.model_dump(exclude_defaults=True).keys()
        deals = given & {"game_id", "daily", "again"}
        if self.way in MODES:
            for field in sorted(given & {"friend_name", "hides"}):
                raise IllegalError(f"{field} is for games between people")
        else:
            for field in sorted(deals | given & {"level"}):
                raise IllegalError(f"{field} is for games against the AI")
        if len(deals) > 1:
            raise IllegalError("choose either a game id, the daily code or a game to play again")
        if self.daily and self.way != "you-guess":
            raise IllegalError("the daily code is played in the mode you-guess")


class NewSeat(Request):
    name: Text


class Reseating(Request):
    """A change to the seat `number`, or with `lock` and `unlock` to the room. `rename` needs the
    `name`, `claim` a link's `token`, and `admit` and `refuse` the number that is `asking`."""

    kind: Literal["lock", "unlock", "rename", "remove", "claim", "ask", "admit", "refuse"]
    number: int = Field(default=0, ge=0)
    name: Text = ""
    token: Text = ""
    asking: int | None = None

    def apply(self, table: Table, player: str) -> Table:
        kind, number = self.kind, self.number
        if kind == "claim":
            return handover.claimed(table, player, self.token)
        if table.has_bot or number >= len(table.seats):
            raise NoSuchGameError("there is no such seat")
        if kind in ("lock", "unlock"):
            return joining.locked(table, player, kind == "lock")
        if kind == "rename":
            return joining.renamed(table, player, number, self.name)
        if kind == "remove":
            return joining.emptied(table, player, number)
        if kind == "ask":
            return handover.asked(table, player, number)
        return handover.answered(table, player, number, self.asking, kind == "admit")


class NewMove(Request):
    """`step` is as you last saw it. `ai-guess` asks the AI to take its turn, and a `score` with no
    answer is left to the server."""

    step: int = Field(ge=0)
    kind: Literal[Kind, "ai-guess"]
    code: Text = ""
    exact: KeyPegs | None = None
    near: KeyPegs | None = None
    total: KeyPegs | None = None
    marks: list[Mark] | None = Field(default=None, max_length=MAX_PEGS)

    def answer(self, board: Board) -> Feedback | None:
        fields = self.model_dump(include={"exact", "near", "total", "marks"}, exclude_none=True)
        return board.rule.answer(fields, board.pegs) if fields else None


class SeatMove(NewMove):
    """`round` is the table's, as you last saw it."""

    seat: int
    round: int


class TermsView(BaseModel):
    """What is settled before the first move. `name` is the board's, and `edition` says which
    edition it is, if any."""

    title: str
    name: str
    edition: str | None
    board: BoardView
    limit: int
    strict: bool
    hard: bool
    challenge: str
    explanation: Sentence


def terms_view(setup: Setup, longest: int | None) -> TermsView:
    board = page_board(setup.board)
    return TermsView(
        title=narration.title(setup),
        name=board_name(board),
        edition=edition_name(board),
        board=BoardView.of(board),
        limit=setup.limit,
        strict=setup.terms.consistent_only,
        hard=setup.terms.hard,
        challenge=narration.challenge(setup, longest),
        explanation=Sentence.of(board.rule.explanation(board.spelling)),
    )


class SeenClue(AnswerView):
    """`guess` is null while its colours are not for your eyes."""

    guess: str | None


class SeatView(BaseModel):
    """`pending` is a bot's guess that waits for your score. `points` is the match score, and
    `seconds` the time in which the seat found the code. `asking` is the number on the screen of
    someone who asks for this seat."""

    number: int
    name: str
    bot: bool
    hides: bool
    breaks: bool
    state: str
    clues: list[SeenClue]
    pending: str | None
    hinted: bool
    points: int
    seconds: float | None
    again: bool
    gone: bool
    asking: int | None

    @classmethod
    def of(cls, table: Table, seat: Seat, colors: bool, won: int) -> "SeatView":
        board = page_board(table.board)
        clues = [
            SeenClue(
                guess=written(guess, board) if colors else None, **board.rule.shape.fields(answer)
            )
            for guess, answer in seat.clues
        ]
        return cls(
            number=seat.number,
            name=seat.name,
            bot=seat.bot,
            hides=seat.hides,
            breaks=seat.breaks is not None and not seat.out,
            state=standings.progress(table, seat),
            clues=clues,
            pending=None if table.over else written(seat.pending, board),
            hinted=seat.hinted,
            points=seat.points + won,
            seconds=standings.seconds_taken(table, seat),
            again=bool(seat.made("again")),
            gone=seat.gone,
            asking=seat.asking,
        )


class Remark(Sentence):
    """Why the copies of a repeated letter or colour in this row got different marks."""

    row: int


class Result(BaseModel):
    """`secret` is the code that was sought. Against the AI there is a text to `share`, and a
    `game_id` if the AI hid a code."""

    outcome: Outcome | None
    headline: str
    comment: str
    secret: str | None
    game_id: str | None
    share: str | None

    @classmethod
    def of(
        cls, table: Table, viewer: int | None, longest: int | None = None, page: str | None = None
    ) -> "Result | None":
        """Someone without a seat is told what a crowd's host is."""
        number, crowd = viewer or HOST, table.setup.has_crowd
        if not (table.outcome(number) or table.over) or (viewer is None and not crowd):
            return None
        owner = HOST if crowd else table.seats[number].breaks
        secret = None if owner is None else visible_code(table, viewer, owner)
        headline, comment = verdicts.verdict(table, number, longest)
        return cls(
            outcome=table.outcome(number),
            headline=headline,
            comment=comment,
            secret=written(secret, page_board(table.board)),
            # The id gives the secret away, so it is held back for as long.
            game_id=table.setup.game_id if table.has_bot and secret else None,
            share=verdicts.share_text(table, page) if table.has_bot else None,
        )


class OwnView(BaseModel):
    """`code` is the one that you hid, and `secret` the one that you are after, once you may see it.
    `turn` is the move that the game awaits from you, and `may` lists your other moves. `last_row`
    is the limit, until the other side of a duel has found the code."""

    seat: int
    step: int
    last_row: int
    turn: Turn | None
    may: list[str]
    status: str
    code: str | None
    chose: bool
    secret: str | None
    clues: list[ClueView]
    remarks: list[Remark]
    result: Result | None

    @classmethod
    def of(cls, table: Table, number: int, longest: int | None, page: str | None) -> "OwnView":
        seat, board = table.seats[number], page_board(table.board)
        secret = None if seat.breaks is None else visible_code(table, number, seat.breaks)
        return cls(
            seat=number,
            step=table.step(number),
            last_row=table.last_row,
            turn=table.turn(number),
            may=[*table.options(number)],
            status=narration.status(table, number),
            code=written(visible_code(table, number, number), board),
            chose=bool(seat.made("hide")),
            secret=written(secret, board),
            clues=[ClueView.of(clue, board) for clue in seat.clues],
            remarks=_remarks(seat, board),
            result=Result.of(table, number, longest, page),
        )


class Standing(BaseModel):
    """`ranking` holds seat numbers. After `patience` seconds with no move, those who wait may end
    the game, or start a race whose host is away."""

    revision: int
    seats: list[SeatView]
    ranking: list[int]
    patience: float


class TableHead(TermsView):
    """`yours` are the seats that you hold, and `closed` says why nobody can join, if that is so.
    `link` invites others; `note` says why they cannot follow it, if they cannot. With no seat, you
    have the number that you are `asking` by, and the `result` of a crowd's game."""

    key: str
    way: Mode | Way
    level: Level | None
    day: str | None
    round: int
    phase: Phase
    hints: bool
    together: bool
    sampled: bool
    replay: bool
    short_code: str | None
    link: str | None
    note: str | None
    closed: str | None
    locked: bool
    asking: int | None
    result: Result | None
    yours: list[int]
    you: OwnView | None


class TableView(TableHead, Standing):
    """A table as you may see it."""


def _remarks(seat: Seat, board: Board) -> list[Remark]:
    marked = [(row, clue) for row, clue in enumerate(seat.clues, 1) if clue.feedback.marks]
    said = (
        (row, explain_marks(Clue(Code(named_board(board), guess.colors), answer)))
        for row, (guess, answer) in marked
    )
    return [Remark.of(text, row=row) for row, text in said if text]
