"""Everything built in. Each plugin exports `register(registry)`, as one from outside does."""

from simulation.core.registry import Registry
from simulation.plugins import cohort, metrics, naming_game, policies


def default_registry() -> Registry:
    """A fresh registry with every built-in kind."""
    registry = Registry()
    for plugin in (cohort, metrics, naming_game, policies):
        plugin.register(registry)
    return registry
