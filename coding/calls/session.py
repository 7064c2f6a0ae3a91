"""A gateway's few connections to PostgreSQL, which all its threads share, and which show others that it is alive.

Each connection holds a shared advisory lock on the session's number. PostgreSQL drops the lock at once when the
process is killed, and after SILENCE_SECONDS when it is frozen or cut off. What the session had claimed is then free.
"""

import secrets
import threading
import time
import weakref
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Any

import psycopg
from django.db import OperationalError
from django.db import connection as django_connection

from simulation.api import Paused

CONNECTIONS = 3
SILENCE_SECONDS = 10
# How long a statement waits for the database to come back. It may hold a reply that has been paid for.
PATIENCE_SECONDS = 20
_IMPATIENT = {"connect_timeout": 5, "keepalives_idle": 5, "keepalives_interval": 2, "tcp_user_timeout": 15_000}

Values = Mapping[str, Any]
Rows = list[tuple[Any, ...]]


class DatabaseLost(Paused, OperationalError):
    """A run pauses on it, and a job waits to be taken up again, as it does when Django loses the database."""


def alive(number: str) -> str:
    """SQL for whether the session whose number is in this column is still connected."""
    return f"NOT pg_try_advisory_xact_lock({number})"


class Session:
    """A statement is committed when it returns. After a lost connection it is sent again, which must be safe.

    A session made inside a transaction works within it, on its one connection: no other would see its rows.
    """

    def __init__(self) -> None:
        self.number = secrets.randbits(63)
        self._borrowed = django_connection.connection if django_connection.in_atomic_block else None
        own = {"autocommit": True, "cursor_factory": psycopg.Cursor, "prepare_threshold": 2}
        self._settings: Values = _IMPATIENT | django_connection.get_connection_params() | own
        self._free: SimpleQueue[psycopg.Connection | None] = SimpleQueue()
        for _ in range(CONNECTIONS):
            self._free.put(None)
        self._closed = threading.Event()
        self._unannounced = threading.Lock()
        self._written, self._writing = threading.Condition(), False
        self._unwritten: dict[Future[Rows], tuple[str, Values]] = {}
        self._lost_at: float | None = None
        self._hang_up = weakref.finalize(self, _hang_up, self._free, self._closed)

    def run(self, sql: str, values: Values | None = None) -> Rows:
        """The statement's rows. Raises DatabaseLost if the database stays away."""
        return self._send([(sql, values)])[0]

    def write(self, sql: str, values: Values) -> Rows:
        """Like `run`, but in one transaction with whatever other threads are waiting to write.

        A row stays locked until its commit is on the disk, so one at a time the disk would set the pace of the calls.
        """
        mine: Future[Rows] = Future()
        with self._written:
            self._unwritten[mine] = (sql, values)
            self._written.wait_for(lambda: mine.done() or not self._writing)
            if mine.done():
                return mine.result()
            batch, self._unwritten, self._writing = self._unwritten, {}, True
        try:
            for future, rows in zip(batch, self._send(list(batch.values())), strict=True):
                future.set_result(rows)
        except BaseException as error:
            for future in batch:
                future.set_exception(error)
        with self._written:
            self._writing = False
            self._written.notify_all()
        return mine.result()

    def _send(self, statements: Sequence[tuple[str, Values | None]]) -> list[Rows]:
        while True:
            try:
                with self._connection() as connection:
                    if len(statements) == 1:
                        cursor = psycopg.Cursor(connection).execute(*statements[0])
                    else:
                        # As one message, so that the server never waits for Python with a row locked.
                        cursor = client = psycopg.ClientCursor(connection)
                        client.execute(";".join(client.mogrify(*statement) for statement in statements))
                    self._lost_at = None
                    return [each.fetchall() if each.description else [] for each in cursor.results()]
            except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
                # The error's own words name the database's host and user, which are not for a project's members.
                lost_at = self._lost_at = self._lost_at or time.monotonic()
                if self._borrowed or time.monotonic() - lost_at > PATIENCE_SECONDS:
                    raise DatabaseLost("the database could not be reached; resume once it is back") from error
                time.sleep(min(time.monotonic() - lost_at, 0.5))

    def announce(self) -> None:
        """Call before claiming anything. From then on the session stays alive through a call of any length."""
        if not self._borrowed and self._unannounced.acquire(blocking=False):
            threading.Thread(target=_beat, args=(weakref.ref(self), self._closed), daemon=True).start()

    def close(self) -> None:
        """A later statement still works, on a connection of its own."""
        self._hang_up()

    @contextmanager
    def _connection(self) -> Iterator[psycopg.Connection]:
        if self._borrowed:
            yield self._borrowed
            return
        connection, sound = self._free.get(), False
        try:
            if connection is None:
                connection = psycopg.connect(**self._settings)
                connection.execute(
                    "SELECT pg_advisory_lock_shared(%s), set_config('idle_session_timeout', %s, false)",
                    (self.number, f"{SILENCE_SECONDS}s"),
                )
            yield connection
            sound = True
        except psycopg.errors.IdleSessionTimeout as error:
            raise psycopg.OperationalError from error
        finally:
            if connection and (self._closed.is_set() or not sound):
                connection.close()
                connection = None
            self._free.put(connection)


def _beat(session: weakref.ref[Session], closed: threading.Event) -> None:
    # Connections are taken in turn, so each is heard from several times within the silence allowed.
    while not closed.wait(SILENCE_SECONDS / CONNECTIONS / 4) and (living := session()):
        with suppress(DatabaseLost):
            living.run("SELECT 1")
        del living


def _hang_up(free: SimpleQueue[psycopg.Connection | None], closed: threading.Event) -> None:
    closed.set()
    for connection in [free.get() for _ in range(CONNECTIONS)]:
        if connection:
            connection.close()
        free.put(None)
