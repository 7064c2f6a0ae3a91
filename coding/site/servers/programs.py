"""PostgreSQL and Redis themselves, fetched from conda-forge once and shared by every home."""

import asyncio
import fcntl
import os
import shutil
import sys
import tempfile
from pathlib import Path

from coding.errors import Refusal
from coding.site.home import cache

POSTGRES_MAJOR = "18"
# A data folder opens only under the major version that made it, and its text indexes follow ICU's sort order.
PACKAGES = [f"postgresql {POSTGRES_MAJOR}.*", "icu 78.*", "redis-server 8.*"]


def program(name: str) -> Path:
    """The path of `postgres`, `initdb`, `redis-server` or one of their tools, installing them first if need be."""
    return installed(f"servers-{POSTGRES_MAJOR}", PACKAGES) / "bin" / name


def installed(name: str, packages: list[str]) -> Path:
    """A folder of the cache that holds these packages."""
    prefix = cache() / name
    if not (prefix / "complete").exists():
        umask = os.umask(0o022)  # PostgreSQL may run as another user.
        try:
            _install(prefix, packages)
        finally:
            os.umask(umask)
    return prefix


def _install(prefix: Path, packages: list[str]) -> None:
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with (prefix.parent / "install.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if (prefix / "complete").exists():
            return
        print("Fetching PostgreSQL and Redis (about 55 MB, first start only)...", file=sys.stderr)
        shutil.rmtree(prefix, ignore_errors=True)
        with tempfile.TemporaryDirectory(dir=prefix.parent) as downloads:
            try:
                asyncio.run(_fetch(prefix, packages, Path(downloads)))
            except Exception as error:  # rattler's errors share no narrower base.
                raise Refusal(
                    "The first start needs the network to fetch PostgreSQL and Redis from conda-forge, and that "
                    "failed. Connect and try again, or set DATABASE_URL and REDIS_URL to servers you already have.\n"
                    f"Cause: {error}"
                ) from error
        (prefix / "complete").touch()


async def _fetch(prefix: Path, packages: list[str], downloads: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    gateway = Gateway(cache_dir=downloads)
    records = await solve(["conda-forge"], packages, gateway, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=downloads, show_progress=False)
