"""The embedded PostgreSQL. Its socket lies in its data folder, which only its owner can enter."""

import os
import pwd
import shutil
import signal
import subprocess
from pathlib import Path
from typing import Any

import psycopg

from coding.errors import Refusal
from coding.site.servers.process import Process
from coding.site.servers.programs import POSTGRES_MAJOR, program
from coding.site.servers.sockets import database_host

SETTINGS = {
    "listen_addresses": "",
    "unix_socket_directories": ".",
    "max_connections": "200",
    "jit": "off",  # Compiling costs more than it saves on queries this short.
    # A failed statement, and the key that it collided with, may hold a token.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
    "log_checkpoints": "off",
}
DISPOSABLE = {"fsync": "off", "synchronous_commit": "off", "full_page_writes": "off"}


class Postgres(Process):
    def __init__(self, home: Path, *, durable: bool = True) -> None:
        self.home, self.data, self.durable = home, home / "postgres", durable
        settings = SETTINGS if durable else SETTINGS | DISPOSABLE
        command = [str(program("postgres")), "-D", _seen_from_inside(self.data)]
        command += [f"--{name}={value}" for name, value in settings.items()]
        # SIGINT is PostgreSQL's fast shutdown; SIGTERM would wait for every client to leave.
        super().__init__(home, "postgres", command, stop_signal=signal.SIGINT, grace=60, **_run_in(self.data))

    def prepare(self) -> None:
        if not self.data.exists():
            self._create_cluster()
        version = self.data / "PG_VERSION"
        if not version.exists():
            raise Refusal(f"{self.data} is not a PostgreSQL data folder. Move it, or choose another FORKPOINT_HOME.")
        if (found := version.read_text().strip()) != POSTGRES_MAJOR:
            raise Refusal(
                f"{self.data} was made by PostgreSQL {found}, and this Forkpoint runs PostgreSQL {POSTGRES_MAJOR}. "
                f"Convert it with pg_upgrade, or serve it with PostgreSQL {found} and set DATABASE_URL."
            )
        # These name a process that is gone, but whose number another may have taken.
        for stale in ("postmaster.pid", ".s.PGSQL.5432.lock"):
            (self.data / stale).unlink(missing_ok=True)
        _hand_over(self.data)

    def answers(self) -> bool:
        host = database_host(self.home)
        try:
            with psycopg.connect("user=forkpoint dbname=postgres port=5432", host=host, autocommit=True) as connection:
                if not connection.execute("SELECT FROM pg_database WHERE datname = 'forkpoint'").rowcount:
                    connection.execute("CREATE DATABASE forkpoint")
        except psycopg.OperationalError:
            return False
        return True

    def _create_cluster(self) -> None:
        # Built aside and renamed, so that an interrupted first start leaves nothing half made.
        draft = self.home / "postgres.new"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir()
        _hand_over(draft)
        command = [str(program("initdb")), "-D", _seen_from_inside(draft), "--username=forkpoint", "--auth=trust"]
        command += ["--encoding=UTF8", "--locale=C", "--locale-provider=icu", "--icu-locale=und", "--set=timezone=UTC"]
        command += [] if self.durable else ["--no-sync"]
        made = subprocess.run(command, capture_output=True, text=True, **_run_in(draft))
        if made.returncode:
            raise Refusal(f"PostgreSQL could not create its data folder in {self.home}:\n{made.stderr}")
        draft.rename(self.data)


def _run_in(folder: Path) -> dict[str, Any]:
    """Options for `subprocess`. PostgreSQL refuses to run as root, and should not see our secrets or PG variables."""
    options: dict[str, Any] = {"cwd": folder, "env": {"PATH": os.defpath, "LC_ALL": "C"}}
    if os.geteuid() == 0:
        nobody = pwd.getpwnam("nobody")
        options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
    return options


def _seen_from_inside(folder: Path) -> str:
    """`nobody` cannot walk down to a private home, but Linux lets it name the folder that it was started in."""
    here = Path("/proc/self/cwd")
    return str(here if os.geteuid() == 0 and here.exists() else folder)


def _hand_over(folder: Path) -> None:
    """Give a new folder, or one copied from a backup, the mode and owner that PostgreSQL insists on."""
    folder.chmod(0o700)
    owner = _run_in(folder)
    if "user" in owner and folder.stat().st_uid != owner["user"]:
        for path in [*folder.rglob("*"), folder]:
            os.chown(path, owner["user"], owner["group"], follow_symlinks=False)
