"""Which commit of Keypeg did the work that a checkpoint holds."""

import subprocess
from pathlib import Path

_ROOT = Path(__file__).parents[4]


def commit() -> str | None:
    """It is known only in a Git checkout, and ends in `-dirty` if files there have been edited."""
    if not (_ROOT / ".git").exists() or not (_ROOT / "src" / "keypeg").is_dir():
        return None
    command = ["git", "-C", str(_ROOT), "describe", "--always", "--dirty", "--abbrev=40"]
    try:
        done = subprocess.run([*command, "--exclude=*"], capture_output=True, check=True, text=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.strip()
