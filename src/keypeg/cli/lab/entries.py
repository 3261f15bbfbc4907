"""Who takes part in a comparison: what the arguments and `--run` name, and what is left out."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from keypeg.cli.board_options import BoardOptions
from keypeg.cli.lab.programs import command_of
from keypeg.cli.lab.tree_files import checked_tree
from keypeg.rules import MalformedError
from keypeg.rules.english import quoted
from keypeg.strategy import names

if TYPE_CHECKING:
    from keypeg.strategy.lab.tournament import Entry

_PLACE = re.compile(r"(?:\./)?([\w./=:-]*)\{\}([\w./\\-]*)")


class Pattern:
    """A command with `{}` for a submission. `{}.js` takes such files, and `{}/a.out` such folders.

    It is cut into words before a name is put in, so a name is never read as more of the command.
    """

    def __init__(self, text: str) -> None:
        self._words = command_of(text)
        for before, word in zip(("", *self._words), self._words, strict=False):
            if "{}" in word and (re.fullmatch("-[a-z]*c", before) or not _PLACE.fullmatch(word)):
                raise MalformedError(
                    f"in {quoted(word)}, a file's name could be run as a command: "
                    "give {} as a word of its own, as in sh -c 'cc \"$0\" && ./a.out' {}.c"
                )
        self._tail = next(place[2] for word in self._words if (place := _PLACE.fullmatch(word)))

    def command(self, path: Path) -> tuple[str, ...] | None:
        """None unless it takes this submission."""
        name = os.path.join(".", path)  # so that it is neither an option nor looked for on the PATH
        if self._tail.startswith(("/", "\\")):
            if not os.path.exists(name + self._tail):
                return None
        elif not name.lower().endswith(self._tail.lower()):
            return None
        stem = name if self._tail[:1] in "/\\" else name[: -len(self._tail)]

        def filled(place: re.Match[str]) -> str:
            return place[1] + (name if stem != name and place[2] == self._tail else stem + place[2])

        words = [_PLACE.sub(filled, word) for word in self._words]
        runnable = os.path.isfile(words[0]) and os.access(words[0], os.X_OK)
        return tuple(words) if runnable or "{}" not in self._words[0] else None


class Entries:
    """Each strategy by its name in the table. A built-in name wins: write ./knuth for a file."""

    def __init__(self, arguments: list[str], runs: list[str], game: BoardOptions) -> None:
        self.taken: dict[str, Entry] = {}
        self.left_out: dict[str, str] = {}
        self.files: list[Path] = []  # all that they may read, a folder's shared modules included
        self._patterns = [Pattern(text) for text in runs if "{}" in text]
        paths = [Path(argument) for argument in arguments if not _names_in(argument)]
        if self._patterns and not paths:
            raise MalformedError("a --run with {} needs the folder whose files it stands for")
        for argument in arguments:
            path = Path(argument)
            if listed := _names_in(argument):
                self.taken.update(zip(listed, listed, strict=True))
            elif not os.path.exists(argument):
                raise MalformedError(
                    f"{quoted(argument)} is neither a file nor a strategy: "
                    f"choose {', '.join(names.TREE_STRATEGIES)}"
                )
            elif path.is_dir():
                self._add_folder(path, alone=len(paths) == 1)
            else:
                self.files.append(path)
                entry = self._player(path) or checked_tree(argument, game)
                self.taken[names.printable(argument)] = entry
        for text in (text for text in runs if "{}" not in text):
            name = names.printable(text)
            self.taken[name + " (program)" * (name in self.taken)] = words = command_of(text)
            self.files += map(Path, filter(os.path.exists, words))

    def _player(self, path: Path) -> "Entry | None":
        commands = filter(None, (pattern.command(path) for pattern in self._patterns))
        return next(commands, path if names.is_python_file(path.name) else None)

    def _add_folder(self, folder: Path, alone: bool) -> None:
        before = len(self.taken)
        for path in _visible(folder):
            name = names.printable(path.name if alone else str(path))
            self.files += [path] * bool(entry := self._player(path))
            if path.name.startswith("_"):
                self.left_out[name] = "its name starts with _, so it is for the others to import"
            elif entry:
                self.taken[name + " (program)" * (name in names.TREE_STRATEGIES)] = entry
            elif self._patterns:
                self.left_out[name] = "it is no Python file, and no --run takes it"
            else:
                kind = "a folder" if path.is_dir() else "no Python file"
                self.left_out[name] = f"it is {kind}, so it needs a command, with --run"
        if len(self.taken) == before:
            remedy = "nothing that --run takes" if self._patterns else "a program needs --run"
            raise MalformedError(
                f"the folder {quoted(str(folder))} has no Python files, and {remedy}"
            )


def _visible(folder: Path) -> Iterator[Path]:
    return (path for path in sorted(folder.glob("[!.]*")) if path.name != "__pycache__")


def _names_in(argument: str) -> list[str]:
    """The built-in strategies that it lists; none if it names a file."""
    listed = argument.split(",")
    return listed if all(name in names.TREE_STRATEGIES for name in listed) else []
