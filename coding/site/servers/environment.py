"""The environment variables that Django's settings read, filled in from the home folder."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from coding.errors import Refusal
from coding.site.home import home
from coding.site.servers.sockets import database_url, redis_url


def configure() -> None:
    """Create the home if it is new, and set whatever the user has not. Call it before Django loads."""
    folder = home()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name, value in (("SECRET_KEY", _secret_key), ("DATABASE_URL", database_url), ("REDIS_URL", redis_url)):
            if not os.environ.get(name):
                os.environ[name] = value(folder)
    except OSError as error:
        raise Refusal(f"Cannot keep data in {folder}: {error.strerror}. Choose another FORKPOINT_HOME.") from error
    os.environ["FORKPOINT_HOME"] = str(folder)
    os.environ["DJANGO_SETTINGS_MODULE"] = "coding.site.settings"


def _secret_key(folder: Path) -> str:
    path = folder / "secret_key"
    if not path.exists():
        # Linked into place whole, with mode 0600, so that two first starts agree on one key.
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
            draft.write(secrets.token_urlsafe(48))
            draft.flush()
            os.fsync(draft.fileno())
            path.hardlink_to(draft.name)
    return path.read_text().strip()
