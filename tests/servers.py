"""A real `keypeg web` process on loopback, for tests, and a real nginx in front of it."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
# A prelude for a server that need not load the engine.
COLD = "from keypeg.web import server; server._warm_up = lambda: None\n"


class Server(NamedTuple):
    url: str
    banner: str
    process: subprocess.Popen


@contextmanager
def running_server(data_dir, *options, prelude=""):
    """`prelude` is Python to run in the server's process before it starts."""
    helpers = f"import sys; sys.path.append({str(Path(__file__).parent)!r})"
    program = f"{helpers}\n{prelude}\nfrom keypeg.cli.app import main\nmain()"
    command = [sys.executable, "-c", program, "web", "--no-open", "--data-dir", str(data_dir)]
    port = [] if "--port" in options else ["--port", "0"]
    with subprocess.Popen(
        [*command, *port, *options], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            banner = ""
            while "Ctrl-C" not in banner:
                line = process.stdout.readline()
                assert line, f"the server stopped after printing {banner!r}"
                banner += line
            yield Server(re.search(r"http://127\.0\.0\.1:\d+", banner)[0], banner, process)
        finally:
            process.kill()


@contextmanager
def running_nginx(folder, server_url, port):
    """nginx with the manual's configuration, but on loopback, with a self-signed certificate."""
    subject = ["-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1"]
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes"]
    files = ["-keyout", folder / "privkey.pem", "-out", folder / "fullchain.pem"]
    subprocess.run(["openssl", "req", "-x509", *subject, *key, *files], check=True)

    manual = (Path(__file__).parents[1] / "docs/hosting.md").read_text("utf-8")
    site = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1]
    for documented, here in {
        "127.0.0.1:8456": server_url.removeprefix("http://"),
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen [::]:443 ssl;": f"listen [::1]:{port} ssl;" if has_ipv6() else "",
        "listen [::]:80;": "",
        "/etc/letsencrypt/live/example.org": str(folder),
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    places = re.findall(r"listen (\S+)", site)
    assert all(place.startswith(("127.0.0.1:", "[::1]:")) for place in places)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    paths = "".join(f"{kind}_temp_path {folder / kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/nginx.pid; events {{}}\n"
        f"error_log {folder}/nginx.log info;\n"
        f"http {{ access_log {folder}/nginx.log; {paths}\n{site}}}"
    )
    with subprocess.Popen([NGINX, "-e", "stderr", "-c", folder / "nginx.conf"]) as process:
        try:
            while not (folder / "nginx.pid").exists():
                assert process.poll() is None, "nginx refused its configuration"
                time.sleep(0.02)
            yield
        finally:
            process.kill()


def has_ipv6():
    with suppress(OSError), socket.create_server(("::1", 0), family=socket.AF_INET6):
        return True
    return False


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
