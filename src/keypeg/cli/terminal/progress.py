"""Progress on standard error, shown only in a terminal and gone once the work is done."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_FIRST_LINE = 5  # seconds


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """Yields `update(done, total)`, which also takes a new label as a third argument."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as display:
        task = display.add_task(label, total=None)

        def update(done: int, total: int | None, label: str = label) -> None:
            display.update(task, completed=done, total=total, description=label)

        yield update


def progress_log() -> Callable[[str], None]:
    """Long work may run with its output in a log. There this writes its status now and then."""
    started = time.monotonic()
    next_line = started + _FIRST_LINE

    def log(status: str) -> None:
        nonlocal next_line
        if not sys.stderr.isatty() and (now := time.monotonic()) >= next_line:
            print(f"{status}, {now - started:.0f} s", file=sys.stderr, flush=True)
            next_line = now + min(now - started, 60)

    return log


@contextmanager
def tree_progress(
    label: str,
) -> Iterator[tuple[Callable[[int, int], None], Callable[[int | None, int], None]]]:
    """Yields the two callbacks of `build_tree`."""
    share: tuple[int, int | None] = 0, None
    log = progress_log()

    def on_progress(done: int, total: int) -> None:
        nonlocal share
        share = done, total
        update(done, total)

    def on_bounds(best: int | None, lower: int) -> None:
        status = f"{label}: best total {best or 'none yet'}, lower bound {lower}"
        update(*share, status)
        log(status + (f", about {share[0] / share[1]:.1%} of the proof done" if share[1] else ""))

    with progress_bar(label) as update:
        yield on_progress, on_bounds
