"""The backup file: a zip of `tables/NAME`, `files/NAME` and a manifest with a checksum for each."""

import hashlib
import json
import os
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel

from coding.errors import BadFile

FORMAT = 1
VERSION = version("forkpoint")
MANIFEST, TABLES, FILES = "manifest.json", "tables/", "files/"
PARTIAL = ".partial"
CHUNK = 2**20
STAMP = "%Y-%m-%d-%H%M%S"


class Table(BaseModel):
    columns: list[str]
    rows: int
    sequences: dict[str, int]  # The last number given out, by column.


class Manifest(BaseModel):
    format: int = FORMAT
    version: str = VERSION
    # The data is then an earlier version's, which must be able to take it back.
    before_upgrade: bool
    made_at: AwareDatetime
    migrations: list[tuple[str, str]]
    tables: dict[str, Table]
    missing: list[str]  # Named by a row, but lost from storage before the backup was made.
    sha256: dict[str, str]

    @property
    def files(self) -> list[str]:
        return [name.removeprefix(FILES) for name in self.sha256 if name.startswith(FILES)]

    def __str__(self) -> str:
        return f"{sum(table.rows for table in self.tables.values()):,} rows and {len(self.files):,} files"


class Writer:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.sha256: dict[str, str] = {}

    def add(self, name: str, content: Iterable[bytes]) -> None:
        # Documents and runs are compressed already.
        self.archive.compression = ZIP_STORED if name.startswith(FILES) else ZIP_DEFLATED
        digest = hashlib.sha256()
        with self.archive.open(name, "w", force_zip64=True) as member:
            for chunk in content:
                digest.update(chunk)
                member.write(chunk)
        self.sha256[name] = digest.hexdigest()

    def finish(self, manifest: Manifest) -> None:
        self.archive.writestr(MANIFEST, manifest.model_dump_json(indent=1), ZIP_DEFLATED)


@contextmanager
def writing(path: Path) -> Iterator[Writer]:
    """The file is its owner's alone, and takes its name only once all of it is on the disk."""
    descriptor, draft = tempfile.mkstemp(PARTIAL, f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            with ZipFile(file, "w", compresslevel=1) as archive:
                yield Writer(archive)
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


@contextmanager
def verified(path: Path) -> Iterator[tuple[ZipFile, Manifest]]:
    """Open a backup, having read every byte of it."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise BadFile(str(path), None, f"it cannot be read: {error.strerror}.") from error
    with file:
        try:
            archive = ZipFile(file)
            manifest = _manifest(archive, path)
            _check_members(archive, manifest, path)
        # All that zipfile raises for a header that has been changed, and json and pydantic for a manifest.
        except (BadZipFile, zlib.error, EOFError, OSError, KeyError, TypeError, ValueError, RuntimeError) as error:
            raise BadFile(str(path), None, f"it is damaged, cut short or not a backup.\nCause: {error}") from error
        yield archive, manifest


def chunks(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(CHUNK), b"")


def too_new(path: Path, made_by: str) -> BadFile:
    cause = f"it was made by a newer Forkpoint than this one. Install version {made_by} or later, then restore it."
    return BadFile(str(path), None, cause)


def _manifest(archive: ZipFile, path: Path) -> Manifest:
    fields = json.loads(archive.read(MANIFEST))
    if fields["format"] > FORMAT:
        raise too_new(path, fields["version"])
    manifest = Manifest.model_validate(fields)
    if _release(manifest.version) > _release(VERSION) and not manifest.before_upgrade:
        raise too_new(path, manifest.version)
    return manifest


def _release(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)[:3]]


def _check_members(archive: ZipFile, manifest: Manifest, path: Path) -> None:
    for name in archive.namelist():
        if {"", ".", ".."} & set(re.split(r"[/\\]", name)):
            raise BadFile(str(path), None, f"it holds {name!r}, which is not a path inside the backup's own folder.")
    listed = [MANIFEST, *(TABLES + name for name in manifest.tables), *(FILES + name for name in manifest.files)]
    if sorted(archive.namelist()) != sorted(listed):
        raise ValueError("its contents are not those that its manifest lists")
    for name in listed[1:]:
        digest = hashlib.sha256()
        with archive.open(name) as member:
            for chunk in chunks(member):
                digest.update(chunk)
        if digest.hexdigest() != manifest.sha256[name]:
            raise ValueError(f"{name} does not match its checksum")
