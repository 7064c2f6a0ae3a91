"""`forkpoint backup` and `forkpoint restore`, which start the embedded PostgreSQL for themselves if need be."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path

import django
from django.db import OperationalError, connection

from coding.backups import archive, restoring, saving, schema
from coding.errors import Refusal
from coding.site.home import home
from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from coding.site.servers.process import try_lock
from coding.site.servers.sockets import database_url
from coding.site.servers.supervisor import supervising


@contextmanager
def _naming_the_path() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot use {error.filename}: {error.strerror}.") from error


@_naming_the_path()
def backup(target: Path | None) -> None:
    nothing = Refusal(
        f"There is no site to back up in {home()}. Set FORKPOINT_HOME or DATABASE_URL as the site has it."
    )
    if not os.environ.get("DATABASE_URL") and not (home() / "postgres").exists():
        raise nothing
    configure()
    django.setup()
    if target is None:
        (target := home() / "backups").mkdir(mode=0o700, exist_ok=True)
    path = target / f"forkpoint-{datetime.now(UTC):{archive.STAMP}}.zip" if target.is_dir() else target
    if path.exists():
        raise Refusal(f"{path} exists, and a backup never overwrites a file. Give another name, or a folder.")
    if path.suffix != ".zip" or not path.parent.is_dir():
        raise Refusal(f"{path} is neither a folder that exists nor the name of a .zip file in one.")
    with _database(take_home=_embedded() and not _site_runs()):
        if not schema.Schema().applied:
            raise nothing
        manifest = saving.back_up(path)
    print(f"Backed up {manifest} to {path} ({path.stat().st_size / 1e6:,.1f} MB).")
    if manifest.missing:  # As a failure, so that whatever schedules the backups tells someone.
        raise Refusal(saving.losses(manifest))


@_naming_the_path()
def restore(path: Path, check: bool) -> None:
    with archive.verified(path) as (opened, manifest):
        if not check:
            configure()
        os.environ["DJANGO_SETTINGS_MODULE"] = "coding.site.settings"
        django.setup()
        if not schema.known(manifest.migrations):
            raise archive.too_new(path, manifest.version)
        contents = f"{manifest}, as they were on {manifest.made_at:%Y-%m-%d at %H:%M} UTC"
        if check:
            print(f"{path} is whole. It holds {contents}.")
        else:
            with _database(take_home=True):
                restoring.restore(opened, manifest)
            print(f"Restored {contents}. Start the site as usual.")
    if manifest.missing:
        print(saving.losses(manifest))


@contextmanager
def _database(take_home: bool) -> Iterator[None]:
    os.umask(0o077)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that what is half done is cleared away.
    with ExitStack() as stack:
        if take_home:
            supervisor = stack.enter_context(supervising(home()))
        try:
            if take_home and _embedded():
                supervisor.start(Postgres(home()))
            stack.callback(connection.close)
            connection.ensure_connection()
            yield
        except OperationalError as error:
            raise Refusal(f"PostgreSQL does not answer.\nCause: {error}") from error
        except KeyboardInterrupt:
            raise Refusal("Stopped before the end.") from None


def _embedded() -> bool:
    return os.environ["DATABASE_URL"] == database_url(home())


def _site_runs() -> bool:
    with (home() / "lock").open("a+") as lock:
        return not try_lock(lock)
