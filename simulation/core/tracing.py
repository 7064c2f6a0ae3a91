"""A run's decisions in order, and how one of them came about, from its event log alone."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from simulation.core.log import Event, EventLog, jsonable
from simulation.core.replay import inspect, opened

# A tick and an agent.
Place = tuple[int, int]

_CALL: dict[str, Any] = {"attempt": 0, "messages": None, "tools": (), "faults": (), "problem": None}
_CHOSEN = "kind IN ('decision', 'fallback')"


def decisions(out: Path, most: int, start: Place = (0, 0), agent: int | None = None) -> list[dict[str, Any]]:
    """Up to `most` decisions from `start` on, by tick and then by agent: everyone's, or one agent's."""
    with opened(out) as log:
        return list(islice(_walk(log, start, agent, 1), most))


def neighbours(out: Path, tick: int, agent: int) -> dict[str, Place | None]:
    """The decisions on either side of this one: in the run, and among this agent's own."""
    ways = {"previous": (None, -1), "next": (None, 1), "own_previous": (agent, -1), "own_next": (agent, 1)}
    with opened(out) as log:
        found = {name: next(_walk(log, (tick, agent + step), who, step), None) for name, (who, step) in ways.items()}
    return {name: (each["tick"], each["agent"]) if each else None for name, each in found.items()}


def _walk(log: EventLog, start: Place, agent: int | None, step: int) -> Iterator[dict[str, Any]]:
    """A tick at a time, so that only what is wanted of a long log is read."""
    side = ">=" if step > 0 else "<="
    ticks = log.query(f"SELECT DISTINCT tick FROM events WHERE {_CHOSEN} AND tick {side} ? ORDER BY tick", start[0])
    for (tick,) in ticks[::step]:
        events = list(log.where(f"{_CHOSEN} AND tick = ?", [tick]))
        agents = np.unique(np.concatenate([_agents(event) for event in events]))
        wanted = agents == agent if agent is not None else np.ones(len(agents), bool)
        if tick == start[0]:
            wanted &= (agents - start[1]) * step >= 0
        for each in map(int, agents[wanted][::step]):
            yield {"tick": tick, "agent": each} | _choice(events, each)


def _agents(event: Event) -> Any:
    return np.asarray(event.data["agents"] if event.agent is None else [event.agent])


def _choice(events: list[Event], agent: int) -> dict[str, Any]:
    choice: dict[str, Any] = {}
    for event in events:
        if not len(places := np.flatnonzero(_agents(event) == agent)):
            continue
        data = event.data
        if "action_space" in data:
            provenance = data["provenance"] if isinstance(data["provenance"], str) else data["provenance"][places[-1]]
            data = data["action_space"][data["choices"][places[-1]]] | {"provenance": provenance}
        choice |= {name: data[name] for name in ("action", "args", "provenance") if name in data}
        if event.kind == "fallback":
            choice["provenance"] = "fallback"
    return choice


def trace(out: Path, agent: int, tick: int) -> dict[str, Any]:
    """What the agent saw, each call that was made for it, what it did and what was written, as JSON values.

    A call's `messages` are None where the prompt is that of the call before.
    """
    found: dict[str, Any] = {"tick": tick, "agent": agent, "executor": None, "observation": {}}
    found |= {"calls": [], "notes": [], "effects": []}
    causes: dict[int | None, str] = {}
    call: dict[str, Any] = {}
    for event in inspect(out, agent, tick):
        data = {name: _plain(value) for name, value in event.data.items() if name != "batch"}
        match event.kind:
            case "observation":
                found["executor"] = data.pop("executor", None)
                found["observation"] |= {name.removeprefix("observed."): v for name, v in data.items() if v != {}}
            case "prompt":
                call |= data
            case "transport_retry":
                call.setdefault("faults", []).append(data["fault"])
            case "raw_answer":
                found["calls"].append(_CALL | call | {"answer": data})
                call = {}
            case "parse_failure" if found["calls"]:
                found["calls"][-1]["problem"] = data
            case "effect" | "rejected_effect":
                found["effects"].append(_effect(data) | {"by": causes.get(event.cause, "")})
            case "decision" | "fallback":
                causes[event.id] = "the decision"
            case "step":
                causes[event.id] = f"the module {data['module']}"
            case "retry":
                call["attempt"] = data["attempt"]
            case kind:
                causes[event.id] = f"the {kind.replace('_', ' ')}"
                found["notes"].append({"kind": kind, **data})
    with opened(out) as log:
        choice = _choice(list(log.where(f"{_CHOSEN} AND tick = ?", [tick])), agent)
    return found | {"decision": choice or None}


def _effect(data: dict[str, Any]) -> dict[str, Any]:
    return {
        "op": "set" if data["op"] == "set_column" else data["op"],
        "target": data.get("column") or data.get("entity") or f"env.{data.get('key')}",
        "id": data.get("id"),
        "value": data.get("value", data.get("values")),
        "rejected": data.get("detail"),
    }


def _plain(value: Any) -> Any:
    return jsonable(value) if isinstance(value, np.ndarray | np.generic) else value
