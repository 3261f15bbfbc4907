"""Writing a file whole or not at all."""

import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from keypeg.rules.errors import IllegalError

_ATTEMPTS = 10


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, before any work is spent on its contents."""
    if path.is_dir():
        raise IllegalError(f"cannot write {path}: it is a folder")
    if not path.parent.is_dir():
        raise IllegalError(f"cannot write {path}: there is no folder {path.parent}")
    if _descriptor(path) is None and not os.access(path if path.exists() else path.parent, os.W_OK):
        raise IllegalError(f"cannot write {path}: permission denied")


def write_whole(path: Path, contents: bytes) -> None:
    """Replace `path` in one step, so that a crash leaves either the old file or the new.

    A stream, such as /dev/stdout, is written to and never replaced. An error names `path`.
    """
    try:
        if (descriptor := _descriptor(path)) is not None:
            sys.stdout.flush()
            with open(descriptor, "wb", closefd=False) as stream:
                stream.write(contents)
        elif path.exists() and not path.is_file():
            path.write_bytes(contents)
        else:
            _replace(path.resolve(), contents)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), str(path)) from None


def _descriptor(path: Path) -> int | None:
    """The open stream that `path` names. Opening it afresh would lose what it holds."""
    if str(path.parent) in ("/dev/fd", "/proc/self/fd") and path.name.isdecimal():
        return int(path.name)
    for descriptor in (1, 2):
        with suppress(OSError):
            status = path.stat()
            if status.st_ino and os.path.samestat(status, os.fstat(descriptor)):
                return descriptor
    return None


def _replace(path: Path, contents: bytes) -> None:
    _clear_drafts(path.parent)
    for attempt in range(1, _ATTEMPTS + 1):
        draft = path.with_name(f".keypeg-{secrets.token_hex(6)}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(OSError):
                    _lock(file)
                file.write(contents)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                draft.chmod(path.stat().st_mode)
            _rename(draft, path)
            return
        except FileNotFoundError:
            # Another writer cleared the draft, in the moment before or after it was locked.
            if attempt == _ATTEMPTS:
                raise
        finally:
            draft.unlink(missing_ok=True)


def _rename(draft: Path, path: Path) -> None:
    """Windows refuses while a reader, such as a virus scanner, has either file open."""
    for attempt in range(_ATTEMPTS if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return os.replace(draft, path)
        time.sleep(0.005 * 2**attempt)  # five seconds in all
    os.replace(draft, path)


def _clear_drafts(folder: Path) -> None:
    """Delete the drafts of writers that were killed. One that is alive holds a lock on its own."""
    for draft in filter(Path.is_file, folder.glob(f".keypeg-{'[0-9a-f]' * 12}.tmp")):
        with suppress(OSError):
            with draft.open("r+b") as file:
                _lock(file)
            draft.unlink()


def _lock(file: BinaryIO) -> None:
    # Windows needs none, since it deletes no file that is open.
    if sys.platform != "win32":
        import fcntl

        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
