"""The conversation of `keypeg solve`."""

import contextlib
import re
import sys
from collections.abc import Callable, Sequence

from keypeg.cli.assistant.instructions import COMMANDS, how_to_answer, introduction
from keypeg.cli.assistant.listings import listing
from keypeg.cli.assistant.transcripts import clue_line
from keypeg.cli.terminal.pegs import rendered, shown
from keypeg.coach.wording import codes_remain
from keypeg.notation.prompts import read_answer
from keypeg.notation.text import plain
from keypeg.rules import Board, Clue, Code, IllegalError, MalformedError, NoSuchCodeError
from keypeg.rules.english import counted
from keypeg.rules.errors import OutOfTimeError
from keypeg.rules.messages import message_of, sentence
from keypeg.strategy.solver import Solver

_LONGEST_LINE = 1000
_LIKELIEST = 5


class Conversation:
    """Guesses, reads the answers, and lets the user take back or mend them."""

    def __init__(
        self,
        board: Board,
        solver_for: Callable[[Board], Solver],
        seconds: float | None,
        limit: int | None,
        *,
        follows_a_tree: bool,
    ) -> None:
        self._solver_for, self._seconds, self._follows_a_tree = solver_for, seconds, follows_a_tree
        self._limit = limit
        # The solver before each row and after the last: going back repeats the same guess.
        self._solvers = [solver_for(board)]
        # The guess that waits for its answer; None while no code fits.
        self._guess: Code | None = None
        self._fixes: list[Sequence[Clue]] = []
        self._terminal = sys.stdin is not None and sys.stdin.isatty()
        self._told_of_sampling = False

    @property
    def _solver(self) -> Solver:
        return self._solvers[-1]

    def run(self) -> int:
        """Play to the end, and return the exit status."""
        _say(introduction(self._solver.board, self._limit))
        try:
            while True:
                self._guess = None
                try:
                    if self._won():
                        return 0
                    self._guess = self._next_guess()
                except NoSuchCodeError as error:
                    _say(sentence(str(error)))
                    self._offer_fixes()
                except OutOfTimeError as error:
                    _say(sentence(f"{error} with --time"))
                if self._guess is None and not self._terminal:
                    return 1
                if not self._listen():
                    return int(self._guess is None)
        except KeyboardInterrupt:
            _say("")
            raise

    def _won(self) -> bool:
        for row, (guess, feedback) in enumerate(self._solver.clues, 1):
            if feedback.wins:
                if not self._solver.remaining:
                    raise guess.board.nothing_fits()
                guesses = "guess" if row == 1 else "guesses"
                _say(f"Solved in {row} {guesses}: your {guess.board.spelling.noun} is {guess}.")
                return True
        return False

    def _next_guess(self) -> Code:
        solver = self._solver
        if solver.clues:
            _say(codes_remain(solver.remaining, solver.estimated, solver.board))
            if solver.board.rules.weighted and solver.remaining > 1:
                words, chances = solver.candidates(_LIKELIEST), solver.chances(_LIKELIEST)
                _say(*listing(solver.board, solver.remaining, [*map(str, words)], chances))
        if len(solver.clues) == self._limit:
            _say("That was the last guess that the game allows, but I can go on.")
        guess = solver.guess()
        if solver.sampled and not self._told_of_sampling:
            self._told_of_sampling = True
            _say("On a board this large, guesses are weighed on sampled codes, not on all of them.")
        _say(f"Guess {len(solver.clues) + 1}: {shown(guess)}")
        return guess

    def _offer_fixes(self) -> None:
        from keypeg.coach.repairs import diagnose

        clues = self._solver.clues
        try:
            diagnosis = diagnose(self._solver.board, clues, time_limit=self._seconds)
        except OutOfTimeError:
            return
        offers: list[tuple[str, Sequence[Clue]]] = [
            (fix.text, _replaced(clues, fix.row, Clue(clues[fix.row - 1].guess, fix.feedback)))
            for fix in diagnosis.likeliest_repairs
        ]
        offers += [(way.text, way.clues) for way in diagnosis.rereadings]
        offers += [
            (way.text, way.clues) for way in diagnosis.other_rules if not self._follows_a_tree
        ]
        self._fixes = [fixed for _, fixed in offers]
        self._show_rows()
        for finding in diagnosis.findings:
            _say(rendered(finding))
        if offers:
            _say("Any one of these corrections makes the game possible:")
        for number, (offer, _) in enumerate(offers, 1):
            _say(f"  fix {number}: {rendered(offer)}")

    def _listen(self) -> bool:
        """Read lines until one changes the clues; False if the user leaves."""
        ways = f"Type {'fix N, ' * bool(self._fixes)}edit ROW ANSWER, undo or quit."
        if self._guess is None:
            _say(ways)
        while (line := self._read()) is not None:
            command, rest = re.findall(r"\s*(?:i )?([a-z]*)(.*)", plain(line).lower())[0]
            command = "help" if line.strip() == "?" else command
            try:
                if command in ("quit", "exit", "q"):
                    return False
                if command == "help":
                    _say(how_to_answer(self._solver.board), COMMANDS)
                elif command == "rows":
                    self._show_rows()
                elif command not in ("undo", "u", "edit", "fix") and self._guess is None:
                    _say(ways)
                elif (clues := self._changed(command, rest.strip(), line)) is not None:
                    self._become(clues)
                    return True
            except (MalformedError, IllegalError) as error:
                question = f" What does {self._guess} score?" if self._guess else ""
                _say(rendered(sentence(message_of(error))) + question)
        return False

    def _changed(self, command: str, rest: str, line: str) -> Sequence[Clue] | None:
        """The clues as this line leaves them; None if it only names another guess."""
        clues = self._solver.clues
        if command == "edit":
            return self._edited(rest)
        if command == "fix":
            if not self._fixes:
                raise IllegalError("there is no correction to take: try edit ROW ANSWER")
            if rest not in map(str, range(1, len(self._fixes) + 1)):
                raise MalformedError(f"type fix and a number from 1 to {len(self._fixes)}")
            return self._fixes[int(rest) - 1]
        if command in ("undo", "u") or self._guess is None:
            if not clues:
                raise IllegalError("there is no answer to take back")
            return clues[:-1]
        if command in ("played", "play"):
            return self._played(rest)
        if command == "reject":
            return self._rejected(rest, self._guess)
        return [*clues, self._clue(self._guess, line)]

    def _clue(self, guess: Code, typed: str) -> Clue:
        board = guess.board
        answer = read_answer(typed, board)
        if not board.rule.shape.tells_exact and answer.near == board.pegs:
            # All in common is the code itself, if no other order of its pegs is left.
            with contextlib.suppress(IllegalError):
                if self._solver.answered(guess, answer).remaining:
                    _say(f"So it is {guess} in another order. If it was right, undo and type win.")
                    return Clue(guess, answer)
            answer = board.rule.shape.win(board.pegs)
        return board.answered(guess, answer)

    def _played(self, text: str) -> Sequence[Clue] | None:
        """Take the user's own guess in place of the one that was offered."""
        if self._follows_a_tree:
            raise IllegalError("a tree knows only its own guesses: leave out --tree to play others")
        if not text:
            raise MalformedError(f"type played and the guess, such as: played {self._guess}")
        board = self._solver.board
        row, answer = _guess_and_answer(text, board)
        if (listed := board.words) and row.colors not in listed.guess_rows:
            _say(f"{row} is not in the word list, so it is added as a guess.")
            more = board.knowing(str(row)).words or listed
            self._move_to(Board.on_list(more.amended(None, [str(row)]), rule=board.rule))
        self._guess = self._solver.board.code(row.colors)
        if answer:
            return [*self._solver.clues, self._clue(self._guess, answer)]
        _say(f"Guess {len(self._solver.clues) + 1}: {shown(self._guess)}")
        return None

    def _rejected(self, text: str, offered: Code) -> Sequence[Clue]:
        """Go on without a word that the user's game does not accept."""
        board, clues = self._solver.board, self._solver.clues
        if not board.words or self._follows_a_tree:
            raise IllegalError("only a word can be rejected, and not one of a tree")
        word = board.code(text or offered)
        if any(word == clue.guess for clue in clues):
            raise IllegalError(f"{word} has been played, so the game accepts it")
        self._move_to(board.with_words(board.words.without([str(word)])))
        _say(f"I will leave out {word}.")
        return self._solver.clues

    def _edited(self, text: str) -> Sequence[Clue]:
        clues = self._solver.clues
        match = re.fullmatch(r"(?:row\s*)?([0-9]{1,4})[.:)]?(?:\s+|(?<=\D))(.+)", text)
        if not clues:
            raise IllegalError("there is no row to edit yet")
        if not match:
            raise MalformedError("type edit, the row and its new answer, such as: edit 1 0")
        if not 1 <= (row := int(match[1])) <= len(clues):
            raise IllegalError(f"there is no row {row}: the game has {counted(len(clues), 'row')}")
        board = self._solver.board
        mended = board.answered(clues[row - 1].guess, read_answer(match[2], board))
        return _replaced(clues, row, mended)

    def _move_to(self, board: Board) -> None:
        clues, self._solvers = self._solver.clues, [self._solver_for(board)]
        for guess, feedback in clues:
            self._solvers.append(self._solver.answered(guess, feedback))

    def _become(self, clues: Sequence[Clue]) -> None:
        if clues and clues[0].guess.board.rule != self._solver.board.rule:
            self._solvers = [self._solver_for(clues[0].guess.board)]
            _say(how_to_answer(self._solver.board))
        while list(self._solver.clues) != list(clues[: len(self._solver.clues)]):
            self._solvers.pop()
        for guess, feedback in clues[len(self._solver.clues) :]:
            self._solvers.append(self._solver.answered(guess, feedback))
        self._fixes = []

    def _show_rows(self) -> None:
        rows = [clue_line(row, clue) for row, clue in enumerate(self._solver.clues, 1)]
        _say(*rows or ["No row has been answered yet."])

    def _read(self) -> str | None:
        """The next line; None at the end of the input."""
        if not self._terminal:
            line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            tail = line
            while len(tail) == _LONGEST_LINE and not tail.endswith("\n"):
                tail = sys.stdin.readline(_LONGEST_LINE)
            return line or None
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` its line editing)
        try:
            return input("> ")
        except EOFError:
            _say("")
            return None


def _guess_and_answer(text: str, board: Board) -> tuple[Code, str]:
    """The guess is one word, or a word for each peg."""
    words = text.split()
    spaced = len(words) >= board.pegs and len(words[0].rstrip(",")) == 1
    end = board.pegs if spaced or words[0].rstrip(",") in map(plain, board.symbols) else 1
    return board.row(" ".join(words[:end]).rstrip(":")), " ".join(words[end:])


def _replaced(clues: Sequence[Clue], row: int, clue: Clue) -> list[Clue]:
    return [*clues[: row - 1], clue, *clues[row:]]


def _say(*lines: str) -> None:
    print(*lines, sep="\n", flush=True)
