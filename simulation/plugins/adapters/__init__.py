"""Outside simulations, brought under the same commands."""

from simulation.core.registry import Registry
from simulation.plugins.adapters.oasis import Oasis
from simulation.plugins.adapters.script import Script


def register(registry: Registry) -> None:
    registry.adapters.add("script", Script)
    registry.adapters.add("oasis", Oasis)
