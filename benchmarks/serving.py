"""What the server's benchmarks share: a server on loopback, a light client, and a table."""

import asyncio
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from keypeg.web.hosting.guard import COOKIE


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def megabytes(self) -> float:
        """The resident memory of all its processes. A page that they share counts for each."""
        return sum(self._each(lambda process: process.memory_info().rss)) / 1e6

    def cpu_seconds(self) -> float:
        """That of all its processes, those that have ended included."""
        return sum(self._each(lambda process: sum(process.cpu_times()[:4])))

    def is_compiling(self) -> bool:
        return any(self._each(lambda process: "compiler" in " ".join(process.cmdline())))

    def _each(self, figure: Callable[[psutil.Process], float]) -> Iterator[float]:
        for process in (self.process, *self.process.children(recursive=True)):
            with suppress(psutil.NoSuchProcess):
                yield figure(process)


@contextmanager
def served(folder: Path, *options: str, **environment: str) -> Iterator[Server]:
    """`keypeg web`, which is killed at the end. Its log is `server.log` in the folder."""
    command = [sys.executable, "-m", "keypeg", "web", "--no-open", "--port", "0", *options]
    with (
        (folder / "server.log").open("w") as log,
        subprocess.Popen(
            [*command, "--data-dir", str(folder)],
            stdout=subprocess.PIPE,
            stderr=log,
            text=True,
            env=os.environ | environment,
        ) as process,
    ):
        try:
            assert process.stdout
            address = re.search(r"127\.0\.0\.1:(\d+)", process.stdout.readline())
            assert address, (folder / "server.log").read_text()
            yield Server(int(address[1]), psutil.Process(process.pid))
        finally:
            process.kill()


class RefusedError(Exception):
    def __init__(self, status: int, body: bytes) -> None:
        super().__init__(f"{status} {body[:200].decode(errors='replace')}")
        self.status = status


class Browser:
    """Just enough HTTP. It shares two cores with the server, and with a full client library
    500 of them would measure mostly themselves. `address` is what a proxy would forward."""

    def __init__(self, server: Server, address: str = "192.0.2.1") -> None:
        self._port = server.port
        self._headers = (
            f"Host: localhost\r\nX-Forwarded-For: {address}\r\nContent-Type: application/json\r\n"
            f"Cookie: {COOKIE}={secrets.token_hex(16)}\r\n"
        )
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def ask(self, path: str, body: object = None) -> Any:
        return json.loads(await self.fetch(path, body))

    async def fetch(self, path: str, body: object = None) -> bytes:
        """GET, or POST with a `body`."""
        reader, writer = self._connection or await self._connect()
        self._connection = None
        writer.write(self._request(path, body))
        head = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", head)
        reply = await reader.readexactly(int(length[1]) if length else 0)
        if (status := int(head[9:12])) >= 300:
            writer.close()
            raise RefusedError(status, reply)
        self._connection = reader, writer
        return reply

    async def follow(self, path: str) -> AsyncIterator[bytes]:
        """Each server-sent event."""
        reader, writer = await self._connect()
        try:
            writer.write(self._request(path, None))
            if (status := int((await reader.readuntil(b"\r\n\r\n"))[9:12])) != 200:
                raise RefusedError(status, b"")
            rest = b""
            while size := int(await reader.readuntil(b"\r\n"), 16):
                *events, rest = (rest + (await reader.readexactly(size + 2))[:-2]).split(b"\n\n")
                for event in events:
                    yield event
            raise EOFError("the stream ended")
        finally:
            writer.close()

    async def _connect(self) -> tuple[asyncio.StreamReader, asyncio.StreamWriter]:
        return await asyncio.open_connection("127.0.0.1", self._port)

    def _request(self, path: str, body: object) -> bytes:
        method, data = ("GET", b"") if body is None else ("POST", json.dumps(body).encode())
        head = f"{method} {path} HTTP/1.1\r\n{self._headers}Content-Length: {len(data)}\r\n\r\n"
        return head.encode() + data


def percentile(seconds: list[float], rank: int) -> float:
    if len(seconds) == 1:
        return seconds[0]
    return statistics.quantiles(seconds, n=100, method="inclusive")[rank - 1]


def print_times(heading: str, rows: dict[str, list[float]]) -> None:
    print(f"| {heading} | Count | Median | 95% | Slowest |\n" + "| --- " * 5 + "|")
    for name, seconds in rows.items():
        figures = (percentile(seconds, 50), percentile(seconds, 95), max(seconds))
        print(f"| {name} | {len(seconds)} |", *(f"{x * 1000:,.1f} ms |" for x in figures))
    print()
