"""The one thread on which tables are read and saved.

The store does one thing at a time anyway. Several threads would queue for its lock, and take the
interpreter from the event loop and from each other at every statement.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_thread = ThreadPoolExecutor(1, "store")


async def in_turn(work: Callable[[], T]) -> T:
    """Run `work`, which must be quick, after all that was asked for before it."""
    return await asyncio.get_running_loop().run_in_executor(_thread, work)
