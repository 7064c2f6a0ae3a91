"""Copying stored files into a backup and back, through Django's storage."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from zipfile import ZipFile

from django.core.files import File
from django.core.files.storage import default_storage
from django.db.models import FileField

from coding.backups.archive import CHUNK, FILES, Writer, chunks
from coding.backups.schema import Models
from coding.errors import Refusal
from coding.site.storage import MARK

# The site clears these when it likes, and builds them again on request.
REBUILT = "bundles_bundle"
# Besides every FileField, the columns that hold a name in storage or, as JSON, pairs that each end in one.
NAMING = {
    "errands_errand": ["file", "uploads"],
    "reruns_piece": ["file"],
    "reruns_table": ["file"],
    REBUILT: ["file"],
}


def named(models: Models) -> dict[str, str]:
    """Each file that a row names, with the row's table."""
    found: dict[str, str] = {}
    for table, model in models.items():
        for field in model._meta.local_fields:
            if isinstance(field, FileField) or field.name in NAMING.get(table, []):
                for value in filter(None, model._base_manager.values_list(field.name, flat=True)):
                    found |= {name: table for _, name in value} if isinstance(value, list) else {value: table}
    return found


def stored(folder: str = "") -> Iterator[str]:
    with suppress(FileNotFoundError):
        folders, names = default_storage.listdir(folder)
        yield from (folder + name for name in names if name and folder + name != MARK)
        for name in folders:
            if folder + name != "lost+found":  # Root's own, where the storage is a whole disk.
                yield from stored(f"{folder}{name}/")


def copy(name: str, writer: Writer) -> bool:
    """Put a file in the backup, unless it is there already. False if it has gone from storage."""
    if FILES + name in writer.sha256:
        return True
    with ExitStack() as stack:
        try:
            content = chunks(stack.enter_context(default_storage.open(name)))
            # By now S3 has sent the whole file, and on a disk an open file outlasts its deletion.
            first = next(content, b"")
        except Exception:  # Each back end has errors of its own.
            if default_storage.exists(name):
                raise
            return False
        writer.add(FILES + name, chain([first], content))
    return True


def require_room(names: list[str], archive: ZipFile) -> None:
    """The storage must be empty, but for what a killed restore of this same backup left there."""
    ours = set(names)
    for name in stored():
        if name not in ours or not _begun(name, archive):
            raise Refusal(
                f"This site's storage already has files, such as {name}. "
                "Restore into a new FORKPOINT_HOME and, if you set FORKPOINT_STORAGE, an empty folder or prefix."
            )


@contextmanager
def putting_back(names: list[str], archive: ZipFile) -> Iterator[None]:
    """If the block fails, the files go again."""
    there = set(stored())
    with ExitStack() as undo:
        for name in names:
            size = archive.getinfo(FILES + name).file_size
            if name in there:
                if default_storage.size(name) == size:
                    continue
                default_storage.delete(name)
            undo.callback(default_storage.delete, name)
            with archive.open(FILES + name) as member:
                content = File(member, name)
                content.size = size
                default_storage.save(name, content)
        yield
        undo.pop_all()


def _begun(name: str, archive: ZipFile) -> bool:
    """Whether the stored file is the backup's, or the start of it."""
    with default_storage.open(name) as file, archive.open(FILES + name) as member:
        return all(chunk == member.read(len(chunk)) for chunk in file.chunks(CHUNK))
