"""Run one seed, with its event log."""

import json
from pathlib import Path

import numpy as np
import yaml

from simulation.core.assembly import Assembly
from simulation.core.decisions import Cost, Gateway
from simulation.core.errors import SimulationError
from simulation.core.log import EventLog
from simulation.core.loop import Simulation
from simulation.core.registry import Registry
from simulation.core.result import Result
from simulation.core.scenario import Scenario
from simulation.core.world import View


def run(
    scenario: Scenario, seed: int, registry: Registry, out: Path | None = None, gateway: Gateway | None = None
) -> Result:
    parts = Assembly(scenario, registry, [seed], gateway)
    if out:
        if (out / "events.sqlite").exists():
            raise SimulationError(f"{out} already holds a run; choose another folder")
        out.mkdir(parents=True, exist_ok=True)
        (out / "scenario.yaml").write_text(yaml.safe_dump(scenario.model_dump(mode="json"), sort_keys=False))
    log = EventLog(out / "events.sqlite" if out else None)
    simulation = Simulation(parts, log)
    try:
        simulation.run()
    finally:
        log.flush()
    result = Result(
        seed=seed,
        ticks=simulation.tick,
        digest=log.digest(parts.world.hash()),
        metrics={name: np.asarray(values).tolist()[0] for name, values in simulation.outcomes.items()},
        trajectories={
            name: [value for _, values in points for value in np.asarray(values).tolist()]
            for name, points in simulation.measured.items()
        },
        integrity={name: int(counts[0]) for name, counts in simulation.counts.items()} | {"complete": True},
        cost={name: simulation.tally[name] for name in Cost._fields},
        world=View(parts.world, "the result", parts.world.columns),
        log=log,
    )
    if out:
        (out / "result.json").write_text(json.dumps(result.document(), indent=2))
    return result
