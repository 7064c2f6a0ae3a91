"""A database left by OASIS (camel-oasis), as a run that can be replayed and inspected.

Its `trace` table gives the decisions and its other tables give the effects. OASIS deletes a like or a follow that is
withdrawn, so those appear as decisions without effects.
"""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import PositiveFloat

from simulation.core.checkpoints import save
from simulation.core.effects import Change, Create, Delete, SetColumn
from simulation.core.errors import ScenarioError
from simulation.core.folder import Folder
from simulation.core.log import EventLog
from simulation.core.registry import Adapter, Context, PlacedSpec
from simulation.core.resolver import resolve
from simulation.core.result import COUNTS, FORMAT, Result
from simulation.core.scenario import Options, Scenario, Spec
from simulation.core.world import Column, View, World

Row = dict[str, Any]

# For each table: the column that says who acted, then its other numbers and its text.
_TABLES = {
    "post": ("user_id", ["original_post_id"], ["content", "quote_content"]),
    "comment": ("user_id", ["post_id"], ["content"]),
    "like": ("user_id", ["post_id"], []),
    "dislike": ("user_id", ["post_id"], []),
    "comment_like": ("user_id", ["comment_id"], []),
    "comment_dislike": ("user_id", ["comment_id"], []),
    "follow": ("follower_id", ["followee_id"], []),
}
# For each action that adds a row: the table, and the key of `info` that holds the row's id.
_MADE = {
    "create_post": ("post", "post_id"),
    "repost": ("post", "new_post_id"),
    "quote_post": ("post", "new_post_id"),
    "create_comment": ("comment", "comment_id"),
    "like_post": ("like", "like_id"),
    "dislike_post": ("dislike", "dislike_id"),
    "like_comment": ("comment_like", "comment_like_id"),
    "dislike_comment": ("comment_dislike", "comment_dislike_id"),
    "follow": ("follow", "follow_id"),
}
_PROFILE = ("user_name", "name", "bio")
_MAX_USER_ID = 10_000_000


class OasisOptions(Options):
    database: str
    # How long a tick lasts where times are dates, as on Reddit. On Twitter they are step numbers already.
    tick_seconds: PositiveFloat = 3600


class Oasis(Adapter):
    """An agent's id is its `user_id`. Other rows keep OASIS's id in a column, such as `post.post_id`."""

    def __init__(self, spec: PlacedSpec, ctx: Context) -> None:
        options = spec.parsed(OasisOptions)
        path = ctx.scenario.path(options.database, f"{spec.path}.options.database").resolve()
        try:
            with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
                db.row_factory = sqlite3.Row
                names = {row[0] for row in db.execute("SELECT name FROM sqlite_master")}
                # Older releases lack some of the tables, but none lacks these three.
                wanted = {"user", "trace", "post"} | names & _TABLES.keys()
                self.rows = {
                    name: [dict(row) for row in db.execute(f'SELECT * FROM "{name}" ORDER BY rowid')] for name in wanted
                }
            users = [user["user_id"] for user in self.rows["user"]]
            if not users or not 0 <= min(users) <= max(users) < _MAX_USER_ID:
                raise ValueError(f"it needs users, with ids from 0 to {_MAX_USER_ID:,}")
            timed = [row for name in sorted(wanted - {"user"}) for row in self.rows[name]]
            tick_of = _clock([row["created_at"] for row in timed], options.tick_seconds)
            for row in timed:
                row["tick"] = tick_of(row["created_at"])
            for number, row in enumerate(self.rows["trace"], 1):
                row["info"] = _info(row["info"], number)
        except (sqlite3.Error, KeyError, TypeError, ValueError) as error:
            raise ScenarioError(str(path), f"cannot be read as an OASIS database: {error}") from None
        self.path = path

    @classmethod
    def to_scenario(cls, external: Path) -> Scenario:
        adapter = Spec(kind="oasis", options={"database": external.name})
        return Scenario(name=external.stem, folder=str(external.parent.resolve()), adapter=adapter)

    def run(self, scenario: Scenario, seed: int, out: Path) -> Result:
        folder, world, trace = Folder(out), self._world(seed), self.rows["trace"]
        log = EventLog(folder.events)
        log.add(0, "start", {"hash": world.hash()})
        save(folder, "start", world, log, 0, 0)
        left = {name: {row[f"{name}_id"]: row for row in self.rows.get(name, ())} for name in _TABLES}
        # For each tick: a decision or None, and the table and row that it made, if any.
        happened: dict[int, list[tuple[Row | None, str, Row | None]]] = defaultdict(list)
        for entry in trace:
            table, key = _MADE.get(entry["action"], ("post", ""))
            happened[entry["tick"]].append((entry, table, left[table].pop(entry["info"].get(key), None)))
        untraced: dict[int, list[tuple[Row | None, str, Row | None]]] = defaultdict(list)
        for table, rows in left.items():
            for row in rows.values():
                untraced[row["tick"]].append((None, table, row))
        ticks = sorted({*happened, *untraced})
        for tick in ticks:
            changes = [self._logged(log, tick, *each) for each in [*untraced[tick], *happened[tick]]]
            if rejection := next(filter(None, resolve(world, changes)), None):
                log.close()
                return Result(seed, "failed", f"{self.path} has a value of the wrong type: {rejection.detail}")
        length = ticks[-1] + 1 if ticks else 0
        save(folder, "latest", world, log, length, 1)
        log.seal()
        folder.write_yaml(folder.spec, {"format": FORMAT, "name": scenario.name})
        return Result(
            seed,
            ticks=length,
            digest=log.digest(world.hash()),
            metrics={"users": len(self.rows["user"])} | {f"{name}s": world.tables[name].size for name in _TABLES},
            distributions={"actions": dict(sorted(Counter(entry["action"] for entry in trace).items()))},
            integrity=dict.fromkeys(COUNTS, 0) | {"activated": len(trace), "ok": len(trace), "complete": True},
            world=View(world, "the result", world.columns),
            log=log,
        )

    def _world(self, seed: int) -> World:
        users = self.rows["user"]
        ids = np.array([user["user_id"] for user in users])
        world = World([seed], int(ids.max()) + 1)
        for name in _PROFILE:
            world.declare(Column("agent", name, "str"), "oasis")
        for table, (actor, numbers, texts) in _TABLES.items():
            for name in (f"{table}_id", actor, *numbers, "tick"):
                world.declare(Column(table, name, "int", -1), "oasis")
            for name in (*texts, "created_at"):
                world.declare(Column(table, name, "str"), "oasis")
        profiles = [SetColumn(f"agent.{name}", ids, [_text(user.get(name)) for user in users]) for name in _PROFILE]
        gaps = [Delete("agent", id) for id in np.setdiff1d(world.ids("agent"), ids).tolist()]
        resolve(world, [Change([*profiles, *gaps], frozenset([*world.columns, "agent"]))])
        return world

    def _logged(self, log: EventLog, tick: int, entry: Row | None, table: str, row: Row | None) -> Change:
        actor, numbers, texts = _TABLES[table]
        cause, values = None, {}
        if row:
            values = {name: row[name] for name in (f"{table}_id", actor, *numbers) if row.get(name) is not None}
            values |= {name: _text(row.get(name)) for name in (*texts, "created_at")} | {"tick": tick}
        if entry:
            # The trace leaves out whom a follow was of, and which post a comment was on.
            args = {name: values[name] for name in numbers if name in values} | entry["info"]
            provenance = "interview" if entry["action"] == "interview" else "imported"
            decision = {"action": entry["action"], "args": args, "at": entry["created_at"], "provenance": provenance}
            cause = log.add(tick, "decision", decision, agent=entry["user_id"])
        if row:
            effect = {"op": "create", "batch": tick, "entity": table, "values": values}
            log.add(tick, "effect", effect, agent=row[actor], cause=cause)
        return Change([Create(table, values)] if row else [], frozenset([table]))


def _text(value: Any) -> str:
    return "" if value is None else str(value)


def _info(text: str | None, number: int) -> Row:
    try:
        info = json.loads(text or "{}")
    except ValueError:
        raise ValueError(f"row {number} of trace has an info that is not JSON") from None
    return info if isinstance(info, dict) else {"info": info}


def _clock(times: Iterable[Any], tick_seconds: float) -> Callable[[Any], int]:
    """Among step numbers, a date marks a row that was loaded before the run began, and so is at tick 0."""
    distinct = set(times) - {None}
    steps = {time: int(time) for time in distinct if str(time).isdecimal()}
    dates = {time: datetime.fromisoformat(str(time)) for time in distinct - steps.keys()}
    seconds = {time: date.replace(tzinfo=date.tzinfo or UTC).timestamp() for time, date in dates.items()}
    if any(steps.values()) or not seconds:
        return lambda time: steps.get(time, 0)
    first = min(seconds.values())
    return lambda time: int((seconds.get(time, first) - first) // tick_seconds)
