"""The `keypeg` command: its subcommands, and how every one of them ends."""

import atexit
import contextlib
import gc
import logging
import os
import sys
from collections import Counter
from importlib import import_module
from typing import Any, Literal, NoReturn

import typer
from typer.core import TyperCommand, TyperOption

from keypeg import __version__
from keypeg.cli.terminal.stdio import prepare_streams
from keypeg.rules import IllegalError, ImpossibleError, KeypegError, NoSuchCodeError, OutOfTimeError
from keypeg.rules.wordlists import MixedLengthsError

# Each command is the function of its name, in the module of its name, in this package.
COMMANDS = {
    "web": "playing",
    "play": "playing",
    "solve": "assistant",
    "hint": "assistant",
    "review": "assistant",
    "score": "assistant",
    "puzzle": "assistant",
    "tree": "lab",
    "verify": "lab",
    "compare": "lab",
    "simulate": "lab",
}


class _Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Refuse a second value for an option that takes one, where the parser keeps the last."""
        _, _, given = self.make_parser(ctx).parse_args(list(args))
        for option, times in Counter(given).items():
            takes_one = isinstance(option, TyperOption) and not (option.multiple or option.is_flag)
            if takes_one and times > 1:
                raise IllegalError(f"{option.opts[0]} is given more than once, and takes one value")
        return super().parse_args(ctx, args)


def build_app(only: str | None = None) -> typer.Typer:
    """The commands. With `only`, the others are not even imported, so it starts sooner."""
    # The list of commands is plain text: loading Rich would take most of its time.
    markup: Literal["rich"] | None = "rich" if only in COMMANDS else None
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=markup)

    @app.callback()
    def keypeg() -> None:
        """Mastermind: a game, a solver and a strategy lab. With no command, opens the game."""

    for name in [only] if only and only in COMMANDS else COMMANDS:
        function = getattr(import_module(f"keypeg.cli.{COMMANDS[name]}.{name}"), name)
        app.command(name, cls=_Command, short_help=function.__doc__)(function)
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except BrokenPipeError:
        return 141
    except SystemExit as stop:
        # Typer and Rich turn a closed pipe into status 1, which here means that the answer is no.
        if isinstance(stop.__context__, BrokenPipeError):
            return 141
        raise
    except (ImpossibleError, NoSuchCodeError, OutOfTimeError) as error:
        return _fail(str(error), 1)
    except MixedLengthsError as error:
        return _fail(f"{error}, with --length", 2)
    except KeypegError as error:
        return _fail(str(error), 2)
    except typer.TyperException as error:
        return _fail(error.format_message(), 2)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error), 2)
    except MemoryError:
        return _fail("there is not enough memory for this", 2)
    return status if isinstance(status, int) else 0


def _dispatch(arguments: list[str]) -> object:
    if arguments == ["--version"]:
        print(f"keypeg {__version__}")
        return 0
    arguments = ["--help" if argument == "-h" else argument for argument in arguments]
    if not arguments or (arguments[0].startswith("-") and arguments[0] != "--help"):
        arguments = ["web", *arguments]
    command = typer.main.get_command(build_app(arguments[0]))
    return command.main(arguments, prog_name="keypeg", standalone_mode=False)


def _fail(message: str, status: int) -> int:
    with contextlib.suppress(OSError):
        print("keypeg:", " ".join(message.splitlines()), file=sys.stderr)
    return status


class _Notices(logging.Handler):
    """Looks up standard error afresh each time, since a progress bar redirects it."""

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(OSError):
            print(record.getMessage(), file=sys.stderr, flush=True)


def main() -> NoReturn:
    # Imports make many objects and little garbage, so the usual collections only slow the start.
    gc.set_threshold(200_000)
    # Keypeg does no linear algebra, and NumPy would start a thread on every core for it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log = logging.getLogger("keypeg")
    log.setLevel(logging.INFO)
    log.addHandler(_Notices())
    prepare_streams()
    status = run(sys.argv[1:])
    for stream in (sys.stdout, sys.stderr):
        with contextlib.suppress(OSError):
            stream.flush()
    # A normal exit would wait for any thread that is still at work, and then free every object.
    # Its other duties remain, such as ending child processes and deleting temporary folders.
    atexit._run_exitfuncs()
    os._exit(status)
