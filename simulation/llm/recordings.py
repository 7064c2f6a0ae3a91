"""Every call and what has been spent, in one SQLite file that processes can share.

The most that a call could cost is charged before it is sent, and corrected in the transaction that records its reply.
So the cap holds whenever a process dies, and a call whose reply never came stays charged, as it may have been billed.
"""

import json
import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field, NonNegativeInt

from simulation.core.errors import SimulationError
from simulation.core.scenario import Options
from simulation.llm.calls import ModelCall, Reply

_SCHEMA = """
PRAGMA synchronous = NORMAL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS calls (id BLOB PRIMARY KEY, request TEXT NOT NULL, reply TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS faults (name TEXT PRIMARY KEY, count INTEGER NOT NULL, last TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS spent (calls INTEGER, input_tokens INTEGER, output_tokens INTEGER, money REAL);
INSERT INTO spent SELECT 0, 0, 0, 0 WHERE NOT EXISTS (SELECT * FROM spent);
CREATE TABLE IF NOT EXISTS budget (name TEXT PRIMARY KEY, cap NUMERIC);
CREATE TABLE IF NOT EXISTS builds (
    asked TEXT, model TEXT, fingerprint TEXT, calls INTEGER, first_day TEXT, last_day TEXT,
    PRIMARY KEY (asked, model, fingerprint));
COMMIT;
"""
# Both take a Usage.
_ADD = """
UPDATE spent SET calls = calls + ?1, input_tokens = input_tokens + ?2, output_tokens = output_tokens + ?3,
    money = money + coalesce(?4, 0)
"""
_PASSED = """
SELECT name, cap FROM budget, spent WHERE cap < CASE name
    WHEN 'calls' THEN calls + ?1
    WHEN 'tokens' THEN input_tokens + ?2 + output_tokens + ?3
    ELSE round(money + coalesce(?4, 0), 9) END
"""
_ANSWERED = """
INSERT INTO builds VALUES (?1, ?2, ?3, 1, date(?4), date(?4))
ON CONFLICT DO UPDATE SET calls = calls + 1, last_day = date(?4)
"""


class Budget(Options):
    """Caps on all that is spent through one file of recordings. A cap stays in that file until it is given again."""

    calls: NonNegativeInt | None = None
    tokens: NonNegativeInt | None = None
    money: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None


class Usage(NamedTuple):
    """`money` is None where a model has no price."""

    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    money: float | None = 0.0

    @classmethod
    def of(cls, reply: Reply) -> "Usage":
        return cls(1, reply.input_tokens, reply.output_tokens, reply.money)

    def plus(self, other: "Usage", times: int = 1) -> "Usage":
        money = None if self.money is None or other.money is None else self.money + times * other.money
        return Usage(
            self.calls + times * other.calls,
            self.input_tokens + times * other.input_tokens,
            self.output_tokens + times * other.output_tokens,
            money,
        )


class Recordings:
    def __init__(self, path: Path | None) -> None:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False)
        self._lock = threading.RLock()
        weakref.finalize(self, self._db.close)
        while True:
            try:
                self._db.execute("PRAGMA journal_mode = WAL")
                self._db.executescript(_SCHEMA)
                break
            except sqlite3.DatabaseError as error:
                # SQLite does not wait for a lock while it changes journal, as when processes open a new file together.
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise SimulationError(f"{path} cannot hold recorded calls: {error}") from None
                time.sleep(0.01)

    def cap(self, budget: Budget) -> None:
        with self._transaction():
            self._db.executemany("REPLACE INTO budget VALUES (?, ?)", budget.model_dump(exclude_none=True).items())

    def budget(self) -> Budget:
        with self._lock:
            return Budget(**dict(self._db.execute("SELECT * FROM budget")))

    def find(self, call: ModelCall) -> Reply | None:
        with self._lock:
            row = self._db.execute("SELECT reply FROM calls WHERE id = ?", (call.id,)).fetchone()
        return Reply(**json.loads(row[0])) if row else None

    def charge(self, most: Usage) -> str | None:
        """Charge for a call that is about to be sent, or return the cap that it could pass."""
        with self._lock:
            # One statement, since each gives up the interpreter to the many threads that are waiting for it.
            while not self._db.execute(f"{_ADD} WHERE NOT EXISTS ({_PASSED})", most).rowcount:
                if passed := self._db.execute(_PASSED, most).fetchone():
                    return "{} = {:,}".format(*passed)
        return None

    def record(self, call: ModelCall, reply: Reply, charged: Usage) -> Reply:
        """Keep a reply. If another process has answered the same call meanwhile, its reply is the one that counts."""
        row = (call.id, call.request, json.dumps(vars(reply)))
        with self._transaction():
            self._db.execute(_ADD, Usage.of(reply).plus(charged, -1))
            first = self._db.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?)", row).rowcount
            self._db.execute(_ANSWERED, (call.role.model, str(reply.model), str(reply.fingerprint), reply.at))
            return reply if first else self.find(call) or reply

    def fault(self, name: str, detail: str, refund: Usage) -> None:
        with self._transaction():
            self._db.execute(_ADD, Usage().plus(refund, -1))
            self._db.execute(
                "INSERT INTO faults VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET count = count + 1, last = ?2",
                (name, detail),
            )

    def spent(self) -> Usage:
        """All that has been charged, calls in flight and calls never answered included."""
        with self._lock:
            return Usage(*self._db.execute("SELECT * FROM spent").fetchone())

    def faults(self) -> dict[str, int]:
        """How often each transport fault has happened."""
        with self._lock:
            return dict(self._db.execute("SELECT name, count FROM faults ORDER BY name"))

    def answered_by(self) -> list[dict[str, Any]]:
        """For each model that was asked for, every build that answered, with its calls and its first and last day."""
        with self._lock:
            rows = self._db.execute("SELECT * FROM builds ORDER BY asked, first_day, model, fingerprint")
            return [dict(zip((column[0] for column in rows.description), row, strict=True)) for row in rows]

    def __len__(self) -> int:
        with self._lock:
            return self._db.execute("SELECT count(*) FROM calls").fetchone()[0]

    def fold(self) -> None:
        """Move the journal into the file, so that a copy of the file alone holds every call."""
        with self._lock:
            self._db.execute("PRAGMA wal_checkpoint")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield
