"""An experiment's files in Django's storage. None is ever overwritten: a row names the version that counts."""

import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from uuid import uuid4
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files import File
from django.core.files.storage import default_storage


def put(experiment_id: int, path: Path) -> str:
    """Store a file, or a folder as a zip, and return its name there."""
    name = f"{_folder(experiment_id)}/{uuid4().hex}"
    if path.is_file():
        with path.open("rb") as file:
            return default_storage.save(name + path.suffix, File(file))
    with TemporaryFile() as packed:
        with ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            for each in sorted(path.rglob("*")):
                archive.write(each, each.relative_to(path))
        packed.seek(0)
        return default_storage.save(f"{name}.zip", File(packed, name))


def fetch(name: str, path: Path) -> None:
    """The reverse of `put`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with default_storage.open(name) as stored:
        if name.endswith(".zip"):
            with ZipFile(stored) as archive:
                archive.extractall(path)
        else:
            with path.open("wb") as file:
                shutil.copyfileobj(stored, file)


def read(name: str) -> bytes:
    with default_storage.open(name) as stored:
        return stored.read()


def names(experiment_id: int) -> set[str]:
    folder = _folder(experiment_id)
    with suppress(FileNotFoundError):
        return {f"{folder}/{name}" for name in default_storage.listdir(folder)[1]}
    return set()


def delete(stale: Iterable[str]) -> None:
    for name in stale:
        default_storage.delete(name)


def _folder(experiment_id: int) -> str:
    return f"experiments/{experiment_id}"
