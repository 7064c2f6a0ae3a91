"""The runs that were looked at lately, unpacked on this machine's disk, so that stepping through one is quick."""

import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from coding.reruns.files import run_folder
from coding.reruns.models import Experiment
from coding.site.home import home

MOST = 20
# No run is dropped while a request may still be reading it.
_IN_USE_SECONDS = 300


def place(file: str, seed: int) -> Path:
    """`file` is the name in storage that the run comes from. It changes whenever the content does."""
    return home() / "cache" / "runs" / f"{sha256(file.encode()).hexdigest()[:24]}-{seed}"


def folder(experiment: Experiment, arm_name: str, seed: int, file: str, check: Callable[[Path], None]) -> Path:
    """`check` sees a run before it is kept, and raises if it must not be."""
    path = place(file, seed)
    if not path.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with run_folder(experiment, arm_name, seed) as made, TemporaryDirectory(dir=path.parent) as scratch:
            check(made)
            shutil.copytree(made, scratch, dirs_exist_ok=True)
            # Another request may have got there first, with the same run.
            with suppress(OSError):
                Path(scratch).rename(path)
        _drop_the_oldest(path.parent)
    os.utime(path)
    return path


def _drop_the_oldest(cache: Path) -> None:
    with suppress(FileNotFoundError):
        for used, path in sorted((path.stat().st_mtime, path) for path in cache.iterdir())[:-MOST]:
            if used < time.time() - _IN_USE_SECONDS:
                shutil.rmtree(path)
