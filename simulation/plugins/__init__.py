"""Everything built in. Each plugin exports `register(registry)`, as one from outside does."""

from simulation.core.loading import register_installed
from simulation.core.registry import Registry
from simulation.plugins import cohort, focal, llm, metrics, naming_game, policies, rules


def default_registry() -> Registry:
    """A fresh registry with every built-in kind, and those of installed plugins."""
    registry = Registry()
    for plugin in (cohort, focal, llm, metrics, naming_game, policies, rules):
        plugin.register(registry)
    register_installed(registry)
    return registry
