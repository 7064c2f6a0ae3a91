"""The addresses of a home's embedded servers, which listen on Unix sockets only."""

import hashlib
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from coding.errors import Refusal


def database_host(home: Path) -> str:
    return str(_plain(home) / "postgres")


def database_url(home: Path) -> str:
    """In django-environ's spelling for a socket, which puts its folder before the database's name."""
    return f"postgresql://forkpoint@:5432/{database_host(home)}/forkpoint"


def redis_url(home: Path) -> str:
    return f"unix://{_plain(home) / 'run' / 'redis.sock'}"


def _plain(home: Path) -> Path:
    """The home, or a link to it where its path is too long for a socket (about 100 bytes) or awkward in a URL."""
    if re.fullmatch(r"[A-Za-z0-9_./-]{1,75}", str(home)):
        return home
    links = Path(f"/tmp/forkpoint-{os.geteuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    status = links.lstat()
    if status.st_uid != os.geteuid() or status.st_mode & ~stat.S_ISGID != stat.S_IFDIR | 0o700:
        raise Refusal(f"{links} is not private to you. Remove it, or choose a short, plain path for FORKPOINT_HOME.")
    link = links / hashlib.sha256(bytes(home)).hexdigest()[:16]
    with suppress(FileExistsError):
        link.symlink_to(home)
    return link
