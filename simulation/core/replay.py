"""Read a run back from its folder. Neither replaying nor inspecting needs its plugins or a model."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np

from simulation.core.checkpoints import checkpoints
from simulation.core.effects import Change, Effect
from simulation.core.errors import SimulationError
from simulation.core.folder import Folder
from simulation.core.log import Event, EventLog
from simulation.core.resolver import resolve
from simulation.core.world import View, World

_EFFECTS = {kind.op: kind for kind in Effect.__subclasses__()}


@dataclass(frozen=True)
class Replay:
    tick: int
    world: View
    # The names of the checkpoints that were passed, all of which matched.
    matched: list[str]
    # Whether the whole log was read, and gave the digest in result.json.
    digest_matched: bool


@contextmanager
def opened(out: Path) -> Iterator[EventLog]:
    folder = Folder(out)
    folder.read_result()
    try:
        with closing(EventLog(folder.events, read_only=True)) as log:
            yield log
    except sqlite3.DatabaseError as error:
        raise SimulationError(f"{folder.events} cannot be read: {error}") from None


def replay(out: Path, tick: int | None = None) -> Replay:
    """The world as it stood after that many ticks, before any step that follows them; by default, at the end."""
    folder = Folder(out)
    result, saved = folder.read_result(), checkpoints(folder)
    if not saved or saved[0].tick or saved[0].step:
        raise SimulationError(f"{out} has no starting checkpoint to replay from")
    last = saved[-1]
    if tick is not None and not 0 <= tick <= last.tick:
        raise SimulationError(f"{out} can be replayed to a tick from 0 to {last.tick}")
    world, _ = saved[0].read()
    matched, done = [], 0
    with opened(out) as log:
        for checkpoint in saved:
            before = last.tick + 1 if tick is None else tick
            effects = "+kind = 'effect' AND id > ? AND id <= ? AND tick"
            _fold(world, log.where(f"{effects} < ?", (done, checkpoint.events, before)))
            if checkpoint.tick > before or any(log.where(f"{effects} >= ?", (done, checkpoint.events, before))):
                break
            if world.hash() != checkpoint.hash:
                raise SimulationError(f"the logged effects do not lead to the world in {checkpoint.path}")
            matched.append(checkpoint.path.stem)
            done = checkpoint.events
        if whole := tick is None and result["status"] == "completed":
            log.recompute()
            if log.digest(world.hash()) != result["digest"]:
                raise SimulationError(f"the log does not give the digest in {folder.result}")
    return Replay(last.tick if tick is None else tick, View(world, "the replay", world.columns), matched, whole)


def _fold(world: World, events: Iterator[Event]) -> None:
    for _, batch in groupby(events, lambda event: event.data.pop("batch")):
        effects = [_EFFECTS[event.data.pop("op")](**event.data) for event in batch]
        env = [f"env.{effect.key}" for effect in effects if hasattr(effect, "key")]
        if rejection := resolve(world, [Change(effects, frozenset([*world.columns, *world.tables, *env]))])[0]:
            raise SimulationError(f"a logged effect does not apply: {rejection.detail}")


def inspect(out: Path, agent: int, tick: int | None = None) -> list[Event]:
    """Everything that an agent saw, was asked, answered and caused, and what was written to its row, in order.

    Of a cohort's events, only this agent's entry of each array is kept.
    """
    with opened(out) as log:
        when, parameters = ("1", []) if tick is None else ("tick = ?", [tick])
        aimed = "kind LIKE '%effect' AND json_valid(data) AND json_extract(data, '$.id') = ?"
        mine = f"agent = ? OR agent IS NULL OR ({aimed})"
        found: dict[int, Event] = {}
        for event in log.where(f"{when} AND ({mine})", [*parameters, agent, agent]):
            if own := event if event.agent == agent else _narrowed(event, agent):
                found[own.id] = own
        # A module's step or an intervention is nobody's event, but it is why the row changed.
        for cause in {event.cause for event in found.values() if event.cause} - found.keys():
            found |= {event.id: event for event in log.where("id = ?", [cause])}
        return [found[id] for id in sorted(found)]


def _narrowed(event: Event, agent: int) -> Event | None:
    data: dict[str, Any] = event.data
    if "agents" not in data and str(data.get("column", data.get("entity"))).partition(".")[0] != "agent":
        return None
    if data.get("id") == agent:
        return event
    ids = data.get("agents", data.get("ids", ()))
    if not isinstance(ids, np.ndarray | list) or not len(places := np.flatnonzero(np.asarray(ids) == agent)):
        return None
    own = {
        name: value[places[-1]] if isinstance(value, np.ndarray | list) and len(value) == len(ids) else value
        for name, value in data.items()
        if name not in ("agents", "ids", "action_space")
    }
    if "action_space" in data:
        own |= data["action_space"][own.pop("choices")]
    return replace(event, agent=agent, data=own)
