"""Every call and what has been spent: what a store of them must do, and one SQLite file that processes can share.

The most that a call could cost is charged before it is sent, and corrected in the transaction that records its reply.
So the cap holds whenever a process dies, and a call whose reply never came stays charged, as it may have been billed.
"""

import sqlite3
import threading
import time
import weakref
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import reduce
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, NamedTuple

from pydantic import Field, NonNegativeInt

from simulation.core.errors import SimulationError
from simulation.core.scenario import Options
from simulation.llm.calls import ModelCall, Reply, storable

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
SELECT name FROM budget, spent WHERE cap < CASE name
    WHEN 'calls' THEN calls + ?1
    WHEN 'tokens' THEN input_tokens + ?2 + output_tokens + ?3
    ELSE round(money + coalesce(?4, 0), 9) END
"""
_CAP = "REPLACE INTO budget VALUES (?, ?)"
_ANSWERED = """
INSERT INTO builds VALUES (:asked, :model, :fingerprint, 1, :day, :day)
ON CONFLICT DO UPDATE SET calls = calls + 1, last_day = :day
"""


class Budget(Options):
    """Caps on all that is spent through one store of recordings. A cap stays there until it is given again."""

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

    @classmethod
    def of_all(cls, replies: Iterable[Reply]) -> "Usage":
        return reduce(cls.plus, map(cls.of, replies), cls())

    def plus(self, other: "Usage", times: int = 1) -> "Usage":
        money = None if self.money is None or other.money is None else self.money + times * other.money
        return Usage(
            self.calls + times * other.calls,
            self.input_tokens + times * other.input_tokens,
            self.output_tokens + times * other.output_tokens,
            money,
        )


class Obstacle(NamedTuple):
    """Why a call was not charged: the `cap` that it could pass or, with none, that another has sent it."""

    cap: str = ""
    # Whether calls are in flight. They usually cost less than was charged for them, which may leave room for this one.
    unsettled: bool = False


class Ledger(ABC):
    """Where a gateway keeps calls, spending and caps. Any thread may call any method."""

    @abstractmethod
    def cap(self, budget: Budget) -> None:
        """Set the caps that are given, and leave the others."""

    @abstractmethod
    def budget(self) -> Budget: ...

    @abstractmethod
    def find_all(self, calls: Sequence[ModelCall]) -> dict[bytes, Reply]:
        """The replies that are recorded, by call id."""

    @abstractmethod
    def charge(self, call: ModelCall, most: Usage) -> Obstacle | None:
        """Charge for a call that is about to be sent. Unless there is an obstacle, one of the next three follows."""

    @abstractmethod
    def withdraw(self, call: ModelCall, charged: Usage) -> None:
        """Give back the charge for a call that was not sent after all."""

    @abstractmethod
    def record(self, call: ModelCall, reply: Reply, charged: Usage) -> Reply:
        """Keep a reply. If another process has answered the same call meanwhile, its reply is the one that counts."""

    @abstractmethod
    def fault(self, call: ModelCall, name: str, detail: str, refund: Usage) -> None: ...

    @abstractmethod
    def record_together(self, answered: Sequence[tuple[ModelCall, Reply]]) -> set[bytes]:
        """Charge for calls and keep their replies at one go, or none if that could pass a cap. Returns the ids kept.

        For replies that cost nothing to throw away. A call that another has sent is left out.
        """

    @abstractmethod
    def awaited(self, call: ModelCall) -> bool:
        """Whether another process is known to have the call in flight."""

    @abstractmethod
    def spent(self) -> Usage:
        """All that has been charged, calls in flight and calls never answered included."""

    @abstractmethod
    def faults(self) -> dict[str, int]:
        """How often each transport fault has happened."""

    @abstractmethod
    def builds(self) -> list[tuple[Any, ...]]:
        """The values of `answered_by`, in any order of rows."""

    @abstractmethod
    def has_weighed(self, model: str) -> bool:
        """Whether any recorded call asked this model for probabilities."""

    @abstractmethod
    def __len__(self) -> int: ...

    def fold(self) -> None:  # noqa: B027
        """Called when a gateway has recorded its last call."""

    def find(self, call: ModelCall) -> Reply | None:
        return self.find_all([call]).get(call.id)

    def answered_by(self) -> list[dict[str, Any]]:
        """For each model that was asked for, every build that answered, with its calls and its first and last day."""
        columns = ("asked", "model", "fingerprint", "calls", "first_day", "last_day")
        rows = sorted(self.builds(), key=lambda row: (row[0], row[4], row[1], row[2]))
        return [dict(zip(columns, row, strict=True)) for row in rows]

    @staticmethod
    def build(call: ModelCall, reply: Reply) -> dict[str, str]:
        """What a reply is counted under. The names are cut to fit an index."""
        names = {"asked": call.role.model, "model": reply.model, "fingerprint": reply.fingerprint}
        return {column: storable(name)[:200] for column, name in names.items()} | {"day": reply.at[:10]}


class Recordings(Ledger):
    def __init__(self, path: Path | None) -> None:
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
        self._db = sqlite3.connect(path or ":memory:", timeout=60, isolation_level=None, check_same_thread=False)
        self._lock = threading.RLock()
        self._unsettled: set[bytes] = set()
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
            self._db.executemany(_CAP, budget.model_dump(exclude_none=True).items())

    def budget(self) -> Budget:
        with self._lock:
            return Budget(**dict(self._db.execute("SELECT * FROM budget")))

    def find_all(self, calls: Sequence[ModelCall]) -> dict[bytes, Reply]:
        with self._lock:
            rows = [self._db.execute("SELECT id, reply FROM calls WHERE id = ?", (c.id,)).fetchone() for c in calls]
        return {row[0]: Reply.read(row[1]) for row in rows if row}

    def charge(self, call: ModelCall, most: Usage) -> Obstacle | None:
        with self._lock:
            if self.find(call):
                return Obstacle()
            # One statement, since each gives up the interpreter to the many threads that are waiting for it.
            while not self._db.execute(f"{_ADD} WHERE NOT EXISTS ({_PASSED})", most).rowcount:
                if passed := self._db.execute(_PASSED, most).fetchone():
                    return Obstacle(passed[0], bool(self._unsettled))
            self._unsettled.add(call.id)
        return None

    def awaited(self, call: ModelCall) -> bool:
        return False

    def withdraw(self, call: ModelCall, charged: Usage) -> None:
        with self._settling(call):
            self._db.execute(_ADD, Usage().plus(charged, -1))

    def record_together(self, answered: Sequence[tuple[ModelCall, Reply]]) -> set[bytes]:
        with self._transaction():
            new = [(call, reply) for call, reply in answered if call.id not in self._unsettled and not self.find(call)]
            usage = Usage.of_all(reply for _, reply in new)
            if not self._db.execute(f"{_ADD} WHERE NOT EXISTS ({_PASSED})", usage).rowcount:
                return set()
            self._db.executemany("INSERT INTO calls VALUES (?, ?, ?)", [(c.id, c.request, r.written()) for c, r in new])
            self._db.executemany(_ANSWERED, [self.build(call, reply) for call, reply in new])
        return {call.id for call, _ in new}

    def record(self, call: ModelCall, reply: Reply, charged: Usage) -> Reply:
        row = (call.id, call.request, reply.written())
        with self._settling(call):
            self._db.execute(_ADD, Usage.of(reply).plus(charged, -1))
            first = self._db.execute("INSERT OR IGNORE INTO calls VALUES (?, ?, ?)", row).rowcount
            self._db.execute(_ANSWERED, self.build(call, reply))
            return reply if first else self.find(call) or reply

    def fault(self, call: ModelCall, name: str, detail: str, refund: Usage) -> None:
        with self._settling(call):
            self._db.execute(_ADD, Usage().plus(refund, -1))
            self._db.execute(
                "INSERT INTO faults VALUES (?1, 1, ?2) ON CONFLICT DO UPDATE SET count = count + 1, last = ?2",
                (name, detail),
            )

    def spent(self) -> Usage:
        with self._lock:
            return Usage(*self._db.execute("SELECT * FROM spent").fetchone())

    def faults(self) -> dict[str, int]:
        with self._lock:
            return dict(self._db.execute("SELECT name, count FROM faults ORDER BY name"))

    def builds(self) -> list[tuple[Any, ...]]:
        with self._lock:
            return self._db.execute("SELECT * FROM builds").fetchall()

    def has_weighed(self, model: str) -> bool:
        weighed = "json_extract(request, '$.probabilities') AND json_extract(request, '$.role.model') = ?"
        with self._lock:
            return bool(self._db.execute(f"SELECT 1 FROM calls WHERE {weighed} LIMIT 1", (model,)).fetchone())

    def __len__(self) -> int:
        with self._lock:
            return self._db.execute("SELECT count(*) FROM calls").fetchone()[0]

    def fold(self) -> None:
        # Moves the journal into the file, so that a copy of the file alone holds every call.
        with self._lock:
            self._db.execute("PRAGMA wal_checkpoint")

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._lock, self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def _settling(self, call: ModelCall) -> Iterator[None]:
        with self._lock:
            self._unsettled.discard(call.id)
            with self._transaction():
                yield


Rows = Iterable[Sequence[Any]]


def write_recordings(
    path: Path, *, calls: Rows, builds: Rows, faults: Rows, spent: Callable[[], Usage], budget: Budget
) -> None:
    """Make a file from another ledger's rows. `spent` is read last, so that it covers calls recorded meanwhile."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(_SCHEMA)
            db.executemany("INSERT INTO calls VALUES (?, ?, ?)", calls)
            db.executemany("INSERT INTO builds VALUES (?, ?, ?, ?, ?, ?)", builds)
            db.executemany("INSERT INTO faults VALUES (?, ?, ?)", faults)
            db.executemany(_CAP, budget.model_dump(exclude_none=True).items())
            db.execute(_ADD, spent())
            db.commit()
        draft.replace(path)
