"""Making a backup while people code and experiments run."""

from pathlib import Path

from django.core.files.storage import FileSystemStorage, default_storage
from django.utils import timezone

from coding.backups import archive, files, schema, tables
from coding.backups.archive import Manifest, Writer
from coding.errors import Refusal

TRIES = 100


def back_up(path: Path) -> Manifest:
    if isinstance(default_storage, FileSystemStorage) and path.resolve().is_relative_to(
        Path(default_storage.location).resolve()
    ):
        raise Refusal(f"{path} is among the site's own files, so each backup would hold the last. Put it elsewhere.")
    try:
        with schema.held(shared=True), archive.writing(path) as writer:
            manifest = _consistent_copy(writer)
            # Last, as one of these may be half written, and must not be taken for a file that a row names.
            for name in files.stored():
                files.copy(name, writer)
            manifest.sha256 = writer.sha256
            writer.finish(manifest)
    except Refusal:
        raise
    except Exception as error:  # The disk, the database, or a storage back end with errors of its own.
        raise Refusal(f"No backup was written to {path}.\nCause: {error}") from error
    return manifest


def _consistent_copy(writer: Writer) -> Manifest:
    """The rows of one moment, with every file that they name.

    A file is stored before a row names it, is never changed, and is deleted only once no row does. So if one has gone,
    a later moment is tried, which needs only the few files stored since. If it is named even then, it was lost before.
    """
    current = schema.Schema()
    models = current.models()
    gone: set[str] = set()
    for _ in range(TRIES):
        with tables.snapshot():
            made_at, named = timezone.now(), files.named(models)
            absent = {name for name in named if not files.copy(name, writer)}
            if absent <= gone:
                return Manifest(
                    before_upgrade=current.pending,
                    made_at=made_at,
                    migrations=current.applied,
                    tables=tables.dump(models, writer),
                    missing=sorted(name for name in absent if named[name] != files.REBUILT),
                    sha256={},
                )
        gone = absent
    raise Refusal("No backup was written: files were replaced faster than they could be copied. Pause an experiment.")


def losses(manifest: Manifest) -> str:
    count = len(manifest.missing)
    head = f"The backup lacks {count:,} file(s) that the site's storage had already lost. Its manifest lists them all:"
    return "\n  ".join([head, *manifest.missing[:10]])
