"""Work for the server's workers, which have to import it, and ways to watch them."""

import os
import time
from pathlib import Path

import psutil


def endless():
    os.write(1, b"%d\n" % os.getpid())
    time.sleep(600)


def noted(log, name, until_exists=None):
    """Add a line to the log, wait for a file, and return the worker's id and its niceness."""
    with open(log, "a") as file:
        print(name, file=file)
    until(lambda: until_exists is None or Path(until_exists).exists())
    return os.getpid(), psutil.Process().nice()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
