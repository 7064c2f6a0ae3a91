"""The event log, in SQLite, and the digest that is chained through it."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import numpy as np

# Only what happened in the model is digested, so that retries, pauses and cost can never change a digest.
DIGESTED = frozenset({"start", "decision", "fallback", "effect"})
_BUFFERED_BYTES = 1 << 22

_SCHEMA = """
CREATE TABLE events (
    id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, kind TEXT NOT NULL, agent INTEGER, cause INTEGER,
    data TEXT NOT NULL, arrays BLOB NOT NULL
);
CREATE INDEX events_by_kind ON events (kind, tick);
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


class EventLog:
    """Events in the order they happened. Arrays of numbers are kept as raw bytes beside the event's JSON."""

    def __init__(self, path: Path | None = None) -> None:
        self._db = sqlite3.connect(path or ":memory:", check_same_thread=False)
        self._db.executescript(_SCHEMA)
        self._waiting: list[tuple[Any, ...]] = []
        self._waiting_bytes = self._count = 0
        self._chain = b""

    def add(
        self, tick: int, kind: str, data: Mapping[str, Any], *, agent: int | None = None, cause: int | None = None
    ) -> int:
        fields, layout, buffers = dict(data), [], []
        for name, value in sorted(data.items()):
            if isinstance(value, np.ndarray) and value.ndim == 1 and value.dtype.kind in "biuf":
                layout.append([name, value.dtype.str, len(value)])
                buffers.append(fields.pop(name).tobytes())
        text = json.dumps(fields | {"$arrays": layout} if layout else fields, sort_keys=True, default=_jsonable)
        arrays = b"".join(buffers)
        if kind in DIGESTED:
            link = sha256(self._chain + f"{tick} {kind} {agent} {text}".encode())
            link.update(arrays)
            self._chain = link.digest()
        self._count += 1
        self._waiting.append((self._count, tick, kind, agent, cause, text, arrays))
        self._waiting_bytes += len(text) + len(arrays)
        if self._waiting_bytes > _BUFFERED_BYTES:
            self.flush()
        return self._count

    def digest(self, world_hash: str) -> str:
        return sha256(self._chain + world_hash.encode()).hexdigest()

    def flush(self) -> None:
        with self._db:
            self._db.executemany("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?)", self._waiting)
        self._waiting, self._waiting_bytes = [], 0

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

    def events(self, *, kind: str | None = None, tick: int | None = None, agent: int | None = None) -> list[Event]:
        given = {
            name: value for name, value in {"kind": kind, "tick": tick, "agent": agent}.items() if value is not None
        }
        where = " AND ".join(f"{name} = ?" for name in given) or "1"
        rows = self.query(f"SELECT * FROM events WHERE {where} ORDER BY id", *given.values())
        return [
            Event(id, t, kind, agent, cause, _data(text, arrays)) for id, t, kind, agent, cause, text, arrays in rows
        ]


def _jsonable(value: Any) -> Any:
    # A rejected effect is logged as it was given, whatever it held.
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else repr(value)


def _data(text: str, arrays: bytes) -> dict[str, Any]:
    data, offset = json.loads(text), 0
    for name, dtype, count in data.pop("$arrays", []):
        data[name] = np.frombuffer(arrays, dtype, count, offset)
        offset += data[name].nbytes
    return data
