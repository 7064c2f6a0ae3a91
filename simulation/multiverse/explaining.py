"""One decision of a run, with what its log leaves out: the entry of the table that it was drawn from."""

from pathlib import Path
from typing import Any

from simulation.core.assembly import Assembly
from simulation.core.decisions import Gateway
from simulation.core.folder import Folder
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.replay import replay
from simulation.core.scenario import Scenario, read_scenario
from simulation.core.tracing import trace
from simulation.plugins.naming_game.providers import TableDriven


def explain_decision(
    out: Path, agent: int, tick: int, registry: Registry, gateway: Gateway, scenario: Scenario | None = None
) -> dict[str, Any]:
    """`trace`, and under `table` what a table-driven decision was drawn from. Give a gateway that only replays.

    `scenario` stands in for the folder's own, whose files may have moved.
    """
    found = trace(out, agent, tick)
    found["table"] = None
    if found["calls"] or not isinstance(memory := found["observation"].get("memory"), int):
        return found
    folder = Folder(out)
    parts = Assembly(scenario or read_scenario(folder.scenario), registry, [folder.read_result()["seed"]], gateway)
    executor = next(each for each, *_ in parts.executors if each.name == found["executor"])
    if isinstance(provider := getattr(executor, "provider", None), TableDriven):
        # A draw depends only on the seed, the tick and the agent, so it can be made again.
        Simulation(parts, log=None).set_clock(tick)
        found["table"] = provider.explain(agent, memory, lambda: replay(out, tick).world)
    return found
