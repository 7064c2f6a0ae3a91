"""What every start does to the database."""

import sys
from pathlib import Path

from coding.backups import schema
from coding.backups.archive import PARTIAL, STAMP
from coding.backups.saving import back_up, losses
from coding.errors import Refusal
from coding.site.home import home


def upgrade() -> Path | None:
    """Apply any pending migrations, all or none. A database with data is backed up first, to the file returned."""
    if not schema.Schema().pending:
        return None
    with schema.held():
        if not schema.Schema().pending:  # Another server that started with this one has done it.
            return None
        if not schema.has_data():
            schema.migrate_whole()
            return None
        # It is dated only once the upgrade has worked, so a start that keeps failing keeps one backup.
        path = home() / "backups" / "before-upgrade.zip"
        _say("This version changes the database. Backing up first...")
        try:
            path.parent.mkdir(mode=0o700, exist_ok=True)
            for abandoned in path.parent.glob(f".{path.name}.*{PARTIAL}"):
                abandoned.unlink()
            manifest = back_up(path)
        except (OSError, Refusal) as error:
            raise Refusal(f"The database was not upgraded, as it could not be backed up first.\n{error}") from error
        if manifest.missing:
            _say(losses(manifest))
        try:
            schema.migrate_whole()
        except Exception as error:  # A migration can run any code.
            raise Refusal(
                "The upgrade failed and changed nothing, so the earlier version still runs on this database. "
                f"Its backup is {path}\nCause: {type(error).__name__}: {error}"
            ) from error
        path = path.rename(path.with_stem(f"{path.stem}-{manifest.made_at:{STAMP}}"))
    _say(f"The database is upgraded. Its backup from before is {path}")
    return path


def _say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
