"""Putting a backup into an empty site, all or nothing."""

from zipfile import ZipFile

from django.db import transaction

from coding.backups import files, schema, tables
from coding.backups.archive import Manifest
from coding.errors import Refusal
from coding.site import storage


def restore(archive: ZipFile, manifest: Manifest) -> None:
    """Takes what `archive.verified` gives."""
    try:
        with schema.held():
            if schema.has_data():
                raise Refusal(
                    "This site's database already has data, and a restore never overwrites any. "
                    "Restore into a new FORKPOINT_HOME or, if you set DATABASE_URL, an empty database."
                )
            files.require_room(manifest.files, archive)
            storage.mark()
            # The commit comes last, so that no row is ever without its file.
            with transaction.atomic(durable=True), files.putting_back(manifest.files, archive):
                tables.load(schema.rebuild(manifest.migrations), manifest.tables, archive)
                if schema.Schema().pending:
                    schema.migrate_whole()
    except Refusal:
        raise
    except Exception as error:  # The database, a migration, or a storage back end with errors of its own.
        raise Refusal(f"The restore failed, and nothing was restored.\nCause: {error}") from error
