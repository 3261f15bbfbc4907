"""A game in the terminal, a line at a time: against the AI, or between two at one keyboard."""

from keypeg.cli.playing.prompts import ask, explain, legend, pegs, row, say
from keypeg.cli.terminal.pegs import known_letters
from keypeg.coach.marks import explain_marks
from keypeg.coach.steps import HINT_KINDS
from keypeg.game import coaching, moves
from keypeg.game.bots.levels import longest_in
from keypeg.game.errors import OutOfTurnError
from keypeg.game.referee import Referee
from keypeg.game.sentences import narration, verdicts
from keypeg.game.table import standings
from keypeg.game.table.seats import AI, YOU, Kind, Move, Seat
from keypeg.game.table.table import Table
from keypeg.notation.prompts import answer_help, read_answer
from keypeg.rules import Board, Code, Feedback, IllegalError, MalformedError, OutOfTimeError

_COMMANDS = ("hint", "another", "board", "help", "resign", "quit")
_HELP = """\
hint        a nudge; again for a deduction; again for the best guess
hint CODE   whether CODE fits your clues
another     another deduction
board       the rows so far
resign      give up and see the code
quit        leave; `keypeg play --resume` goes on from here
A command may start with /, and must if it is also a word of the game, as in /board.
`keypeg play --help` lists the other modes, the levels and the boards."""


def play_on(referee: Referee, table: Table) -> None:
    """Play at `table` to its end, and others like it for as long as the player wants."""
    while True:
        terminal = _Terminal(referee, table)
        try:
            terminal.play()
        except (EOFError, KeyboardInterrupt) as leaving:
            print("Your game is saved: `keypeg play --resume` goes on from here.")
            if isinstance(leaving, KeyboardInterrupt):
                raise
            return
        if not terminal.wants_another():
            return
        print()
        if table.setup.together:
            table = referee.play(terminal.table, terminal.table.step(0), Move(0, "again"))
        else:
            table = referee.open(table.setup.afresh())


def _secrets(board: Board) -> str:
    if board.words:
        return "it must be a word that this game can hide"
    return f"type {board.pegs} of the colours, within the rules above"


class _Terminal:
    def __init__(self, referee: Referee, table: Table) -> None:
        self.referee, self.table = referee, table
        self.together = table.setup.together
        self.hints_given = self.deductions_given = 0

    def play(self) -> None:
        self._introduce()
        while not self.table.over:
            try:
                self._take_turn(next(s for s in self.table.seats if self.table.due(s.number)))
            except OutOfTurnError as error:
                explain(error)
                self.table = self.referee.store.load(self.table.key).on(self.table.board)
                self._print_rows()
            except (IllegalError, MalformedError) as error:
                explain(error)
        self._conclude()

    def wants_another(self) -> bool:
        while True:
            try:
                answer = ask("Type review, again or quit: ").lower().removeprefix("/")
            except EOFError:
                return False
            if answer in ("again", "a", "quit", "q", ""):
                return answer.startswith("a")
            if answer in ("review", "r"):
                self._review()

    def _introduce(self) -> None:
        setup, board = self.table.setup, self.table.board
        print(narration.title(setup))
        say(narration.challenge(setup, longest_in(setup)))
        if board.words:
            print(f"A word has {board.pegs} letters.")
        else:
            palette = Code(board, tuple(range(board.colors)))
            print(f"A code is {board.pegs} of these colours: {pegs(palette)}")
        say(f"{board.rule.explanation(board.spelling)} {legend(board)}".rstrip())
        print(f"Type help at any time, for {'hints and ' * setup.hints}the other commands.\n")
        self._print_rows()

    def _take_turn(self, seat: Seat) -> None:
        table, due = self.table, self.table.due(seat.number)
        if seat.bot:
            return self._let_bot_guess()
        unseen = self.together and due == "hide"
        text = ask(self._prompt(seat), hidden=unseen)
        if self._obeyed(seat, text):
            return None
        if due == "score":
            self._play(seat, "score", answer=read_answer(text, table.board))
            return print()
        if due == "guess":
            self._play(seat, "guess", text)
            self.hints_given = self.deductions_given = 0
            return self._print_answer(self.table.seats[seat.number])
        try:
            self._play(seat, "hide", text)
        except (IllegalError, MalformedError) as error:
            if not unseen or isinstance(error, OutOfTurnError):
                raise
            # The usual refusal would show the other player nearly all of it.
            raise IllegalError(
                f"that cannot be the {table.board.spelling.noun} here: {_secrets(table.board)}"
            ) from None
        return say("Hidden." if unseen else f"To score a guess, type {answer_help(table.board)}.")

    def _play(self, seat: Seat, kind: Kind, code: str = "", answer: Feedback | None = None) -> None:
        move = moves.move_of(self.table, seat.number, kind, code)
        self._show(self.referee.play(self.table, self.table.step(seat.number), move, answer))

    def _show(self, table: Table) -> None:
        if table.sampled and not self.table.sampled:
            say(narration.SAMPLING)
        self.table = table

    def _let_bot_guess(self) -> None:
        table = self.table
        if table.setup.mode == "ai-guesses":
            print(self._row_of(table.seats[AI]), flush=True)
        move = moves.bots_move(moves.bots_thinking(table)())
        self._show(self.referee.play(table, table.step(AI), move))
        self._print_pending()

    def _row_of(self, seat: Seat) -> str:
        number, last = len(seat.clues) + 1, self.table.last_row
        said = f"Round {number} of {last}{', the last' * (number == last)}."
        return narration.to_match(self.table) + said

    def _prompt(self, seat: Seat) -> str:
        board, due = self.table.board, self.table.due(seat.number)
        if due == "score":
            return ", ".join(board.rule.shape.headings).capitalize() + ": "
        if due == "guess":
            return f"{self._row_of(seat)} {self._whose(seat)} guess: "
        if self.together:
            return f"{seat.name}, hide a {board.spelling.noun}. It will not show as you type: "
        return f"Your {board.spelling.noun}, which {self.table.seats[AI].name} will not see: "

    def _whose(self, seat: Seat) -> str:
        return f"{seat.name}'s" if seat.name else "Your"

    def _obeyed(self, seat: Seat, text: str) -> bool:
        """Carry out `text` if it is a command."""
        word, _, rest = text.removeprefix("/").partition(" ")
        command = {"?": "hint", "exit": "quit"}.get(word.lower(), word.lower())
        if command not in _COMMANDS or self._is_code(text):
            return not text
        if command == "quit":
            raise EOFError
        if command == "help":
            print(_HELP)
        elif command == "board":
            self._print_rows()
        elif command == "resign":
            self._play(seat, "resign")
        elif self.table.due(seat.number) != "guess":
            raise IllegalError("hints are for when you are guessing")
        else:
            self._hint(seat, rest.strip(), command == "another")
        return True

    def _is_code(self, text: str) -> bool:
        """A word of the game's list is a guess. Among lettered pegs, HINT in capitals is one."""
        try:
            self.table.board.code(text)
        except (IllegalError, MalformedError):
            return False
        return not text.startswith("/") and (text.isupper() or bool(self.table.board.words))

    def _hint(self, seat: Seat, draft: str, another: bool) -> None:
        step = HINT_KINDS.index("deduction") if another else 0 if draft else self.hints_given
        step %= len(HINT_KINDS)
        colors = self.table.board_for(seat.number).code(draft).colors if draft else ()
        skip = self.deductions_given if another else 0
        try:
            hint = coaching.hint(self.table, seat.number, HINT_KINDS[step], colors, skip)()
        except OutOfTimeError as error:
            return explain(error)
        self.referee.mark_hinted(self.table, seat.number)
        more = " Type another for more." * (hint.more > 0)
        say(f"Hint {step + 1} of {len(HINT_KINDS)}: {hint.text}{more}")
        self.hints_given = step + 1
        if HINT_KINDS[step] == "deduction":
            self.deductions_given = skip + 1

    def _print_answer(self, seat: Seat) -> None:
        board, clue = self.table.board, seat.clues[-1]
        print(row(len(seat.clues), clue))
        if remark := explain_marks(clue):
            say(remark)
        if clue.feedback.marks and board.words and not self.table.done(seat):
            print(f"      {known_letters(board, seat.clues)}")

    def _print_rows(self) -> None:
        for seat in self.table.seats:
            if seat.clues:
                rows = (row(number, clue) for number, clue in enumerate(seat.clues, 1))
                print(f"{self._whose(seat)} guesses:", *rows, sep="\n")
        self._print_pending()

    def _print_pending(self) -> None:
        you, ai = self.table.seats
        if ai.pending and you.code and not self.table.over:
            label, own = f"{ai.name} guesses:", f"Your {self.table.board.spelling.noun}:"
            print(f"  {own:<{len(label)}} {pegs(you.code)}\n  {label} {pegs(ai.pending)}")

    def _conclude(self) -> None:
        table, code = self.table, self.table.board.spelling.noun
        print()
        say(verdicts.in_one_line(verdicts.verdict(table, YOU, longest_in(table.setup))))
        was = "could have been" if table.setup.dodging and not table.seats[YOU].found else "was"
        for seat in table.seats if self.together else table.seats[AI:]:
            if seat.code:
                whose = self._whose(seat) if self.together else "The"
                print(f"{whose} {code} {was} {pegs(seat.code)}")
        if self.together:
            won = standings.points_won(table)
            score = (f"{seat.name} {seat.points + won[seat.number]}" for seat in table.seats)
            print(f"Match score: {', '.join(score)}")
        elif table.seats[YOU].breaks is not None:
            print(f"A friend can try it with: keypeg play --game-id {table.setup.game_id}")

    def _review(self) -> None:
        from keypeg.cli.assistant.review import print_review

        for seat in self.table.breakers[: 2 if self.together else 1]:
            print(end=f"{seat.name}\n" * self.together)
            try:
                print_review(coaching.review(self.table, seat.number)())
            except (IllegalError, OutOfTimeError) as error:
                explain(error)
