"""One seed by itself, to inspect what a sweep only counted."""

from pathlib import Path

from simulation.core.decisions import Gateway
from simulation.core.registry import Registry
from simulation.core.result import Result
from simulation.core.run import run
from simulation.core.scenario import Scenario
from simulation.plugins import default_registry


def run_scenario(
    scenario: Scenario,
    seed: int,
    registry: Registry | None = None,
    out: Path | None = None,
    gateway: Gateway | None = None,
) -> Result:
    """Run one seed with its event log, or through its adapter. `out` becomes its run directory.

    An outage or a spent budget raises `Paused`, and `resume_run(out)` then takes the run up again.
    """
    return run(scenario, seed, registry or default_registry(), out, gateway)
