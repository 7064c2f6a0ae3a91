"""One seed by itself, to inspect what a sweep only counted."""

from pathlib import Path

from simulation.core.registry import Registry
from simulation.core.run import Result, run
from simulation.core.scenario import Scenario
from simulation.plugins import default_registry


def run_scenario(scenario: Scenario, seed: int, registry: Registry | None = None, out: Path | None = None) -> Result:
    """Run one seed with its event log. `out` gets `scenario.yaml`, `events.sqlite` and `result.json`."""
    return run(scenario, seed, registry or default_registry(), out)
