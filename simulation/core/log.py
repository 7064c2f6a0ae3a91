"""The event log, in SQLite, and the digest that is chained through it."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import PydanticSerializationError, to_json

from simulation.core.world import Array

# Only what happened in the model is digested, so that retries, pauses and cost can never change a digest.
DIGESTED = frozenset({"start", "decision", "fallback", "effect"})
_BUFFERED_BYTES = 1 << 20
# Below this length, packing an array takes longer than storing it.
_WORTH_PACKING = 256

_SCHEMA = """
PRAGMA page_size = 32768;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS events (
    id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, kind TEXT NOT NULL, agent INTEGER, cause INTEGER,
    data TEXT NOT NULL, arrays BLOB NOT NULL
);
CREATE INDEX IF NOT EXISTS events_by_kind ON events (kind, tick);
"""
_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}


@dataclass(frozen=True)
class Event:
    id: int
    tick: int
    kind: str
    agent: int | None
    cause: int | None
    data: dict[str, Any]


def jsonable(value: Any) -> Any:
    # A rejected effect is logged as it was given, whatever it held.
    # Whatever NumPy takes as an array, the resolver takes as values, and a replay must get back.
    if isinstance(value, range) or hasattr(value, "__array__") and not isinstance(value, type):
        return np.asarray(value).tolist()
    return dict(value) if isinstance(value, Mapping) else repr(value)


encode = json.JSONEncoder(sort_keys=True, default=jsonable, separators=(",", ":"), check_circular=False).encode


def _quickly(data: Mapping[str, Any]) -> str:
    """JSON for what is not digested, where the order of keys does not matter. Observations are most of a log."""
    try:
        return to_json(data, fallback=jsonable).decode()
    except PydanticSerializationError:
        # A model can send half of a surrogate pair, which only the escaped form can hold.
        return encode(data)


def _chained(chain: bytes, tick: int, kind: str, agent: int | None, text: str, arrays: bytes) -> bytes:
    link = sha256(chain + f"{tick} {kind} {agent} {text}".encode())
    link.update(arrays)
    return link.digest()


class EventLog:
    """Events in the order they happened. Arrays of numbers are kept as raw bytes beside the event's JSON."""

    def __init__(self, path: Path | None = None, read_only: bool = False) -> None:
        if path and read_only:
            self._db = sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, check_same_thread=False)
        else:
            self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
            # Large pages suit a file of arrays, but in memory they would cost each small run 100 kB.
            self._db.executescript(_SCHEMA if path else _SCHEMA[_SCHEMA.index("CREATE") :])
        self._waiting: list[tuple[Any, ...]] = []
        self._waiting_bytes = self.count = 0
        self.chain = b""

    def add(
        self, tick: int, kind: str, data: Mapping[str, Any], *, agent: int | None = None, cause: int | None = None
    ) -> int:
        arrays = b""
        if np.ndarray in map(type, data.values()):
            data, arrays = _without_arrays(data)
        if kind not in DIGESTED:
            text = _quickly(data)
        else:
            text = encode(data)
            self.chain = _chained(self.chain, tick, kind, agent, text, arrays)
        self.count += 1
        self._waiting.append((self.count, tick, kind, agent, cause, text, arrays))
        self._waiting_bytes += len(text) + len(arrays)
        if self._waiting_bytes > _BUFFERED_BYTES:
            self.flush()
        return self.count

    def digest(self, world_hash: str) -> str:
        return sha256(self.chain + world_hash.encode()).hexdigest()

    def recompute(self) -> None:
        """Work the chain out afresh from what is stored."""
        self.chain = b""
        kinds = ", ".join(f"'{kind}'" for kind in DIGESTED)
        for row in self._db.execute(
            f"SELECT tick, kind, agent, data, arrays FROM events WHERE +kind IN ({kinds}) ORDER BY id"
        ):
            self.chain = _chained(self.chain, *row)

    def rewind(self, count: int, chain: bytes) -> None:
        """Go back to a checkpoint. What came after will happen again, except for pauses, which stay on record."""
        pauses = self.events(kind="pause", after=count)
        self._db.execute("DELETE FROM events WHERE id > ?", (count,))
        self.count, self.chain = count, chain
        for pause in pauses:
            self.add(pause.tick, pause.kind, pause.data)
        self.flush()

    def flush(self) -> None:
        waiting, self._waiting, self._waiting_bytes = self._waiting, [], 0
        if waiting or self._db.in_transaction:
            with self._db:
                self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", waiting)

    def sync(self) -> None:
        """Put every event on the disk itself, as a checkpoint that counts on them is about to be."""
        self.flush()
        self._db.execute("PRAGMA wal_checkpoint")

    def seal(self) -> None:
        """Leave a single file, which can be copied, and read from a folder that takes no writes."""
        self.flush()
        # A reader who has it open keeps it as it is, and it is whole all the same.
        with suppress(sqlite3.OperationalError):
            self._db.execute("PRAGMA journal_mode = DELETE")

    def close(self) -> None:
        self.flush()
        self._db.close()

    def query(self, sql: str, *parameters: Any) -> list[tuple[Any, ...]]:
        """Run a statement that only reads."""
        self.flush()
        self._db.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)
        try:
            return self._db.execute(sql, parameters).fetchall()
        finally:
            self._db.set_authorizer(None)

    def events(
        self, *, kind: str | None = None, tick: int | None = None, agent: int | None = None, after: int | None = None
    ) -> list[Event]:
        """The events that match every filter given. `after` is an event's id."""
        # The plus sign has SQLite go by id: the index on kind would walk the whole run for its last few events.
        by_kind = "kind = ?" if after is None else "+kind = ?"
        filters = {by_kind: kind, "tick = ?": tick, "agent = ?": agent, "id > ?": after}
        given = {test: value for test, value in filters.items() if value is not None}
        return list(self.where(" AND ".join(given) or "1", list(given.values())))

    def where(self, condition: str, parameters: Sequence[Any] = ()) -> Iterator[Event]:
        """Events one at a time, so that a log larger than memory can be read."""
        self.flush()
        rows = self._db.execute(f"SELECT * FROM events WHERE {condition} ORDER BY id", parameters)
        for id, tick, kind, agent, cause, text, arrays in rows:
            yield Event(id, tick, kind, agent, cause, _data(text, arrays))


def _without_arrays(data: Mapping[str, Any]) -> tuple[dict[str, Any], bytes]:
    """`$arrays` lists each array's name, type and length, with the first of a range or the type it is stored as."""
    fields, layout, buffers = dict(data), [], []
    for name, value in sorted(data.items()):
        if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "biuf":
            del fields[name]
            packed = _packed(value)
            layout.append([name, value.dtype.str, len(value), packed if isinstance(packed, int) else packed.dtype.str])
            if not isinstance(packed, int):
                buffers.append(packed.tobytes())
    return fields | {"$arrays": layout}, b"".join(buffers)


def _packed(values: Array) -> Array | int:
    if len(values) < _WORTH_PACKING or values.dtype.kind != "i":
        return values
    low, high = int(values.min()), int(values.max())
    if high - low + 1 == len(values) and (values[1:] > values[:-1]).all():
        return low
    return values.astype(np.min_scalar_type(min(low, -high - 1)))


def _data(text: str, arrays: bytes) -> dict[str, Any]:
    data, offset = json.loads(text), 0
    for name, dtype, count, stored in data.pop("$arrays", []):
        if isinstance(stored, int):
            data[name] = np.arange(stored, stored + count, dtype=dtype)
        else:
            values = np.frombuffer(arrays, stored, count, offset)
            data[name] = values.astype(dtype, copy=False)
            offset += values.nbytes
    return data
