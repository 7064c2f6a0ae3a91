"""Where Forkpoint keeps things. Root gets system folders, because PostgreSQL then runs as a user kept out of /root."""

import os
from pathlib import Path


def home() -> Path:
    """The folder that holds all of one installation's data."""
    return _folder("FORKPOINT_HOME", "/var/lib/forkpoint" if os.geteuid() == 0 else "~/.local/share/forkpoint")


def cache() -> Path:
    """The folder for downloaded programs, which every home shares and which is safe to delete."""
    return _folder("FORKPOINT_CACHE", "/var/cache/forkpoint" if os.geteuid() == 0 else "~/.cache/forkpoint")


def _folder(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
