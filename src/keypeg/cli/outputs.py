"""The checks on a file that a command is to write, made before any work is spent on it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path

from keypeg.rules import IllegalError
from keypeg.rules.files import check_writable
from keypeg.rules.messages import joined
from keypeg.strategy.names import printable

# For each suffix, the formats that a file with it may hold. The first is the default.
Suffixes = Mapping[str, Sequence[str]]
_one_of = partial(joined, between=", ", last=" or ")


def check_output(output: Path, inputs: Iterable[Path | None]) -> None:
    """Refuse a file that cannot be written, or that is one of the `inputs` under any name."""
    check_writable(output)
    for read in filter(None, inputs):
        if _same_file(output, read):
            raise IllegalError(
                f"writing {printable(str(output))} would replace {printable(str(read))}, "
                "which this command reads: choose another name"
            )


def format_of(output: Path, suffixes: Suffixes, asked: str | None = None) -> str:
    """The format to write: the one `asked` for, or else the suffix's. It is never at odds with it.

    The suffix "" is that of a name without one.
    """
    suffix = output.suffix.lower()
    if suffix not in suffixes:
        raise IllegalError(
            f"this command cannot write a {printable(suffix)} file: "
            f"end the name in {_one_of(filter(None, suffixes))}"
        )
    if asked not in (None, *suffixes[suffix]):
        fitting = _one_of(own for own in suffixes if own and asked in suffixes[own])
        raise IllegalError(
            f"a {suffix} file takes the format {_one_of(suffixes[suffix])}, not {asked}: "
            f"for {asked}, end the name in {fitting}"
        )
    return asked or suffixes[suffix][0]


def _same_file(output: Path, read: Path) -> bool:
    if output.exists() and read.exists():
        # A terminal may be both read and written, and loses nothing by it.
        return output.is_file() and output.samefile(read)
    return output.resolve() == read.resolve()  # a checkpoint that is yet to be made
