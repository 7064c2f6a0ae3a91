"""Everything built in. Each plugin exports `register(registry)`, as one from outside does."""

from simulation.core.loading import register_installed
from simulation.core.registry import Registry
from simulation.plugins import (
    adapters,
    cohort,
    components,
    composites,
    feed,
    focal,
    graph,
    ledger,
    llm,
    matrix_game,
    metrics,
    naming_game,
    opinions,
    policies,
    questionnaire,
    rules,
    surrogate,
)


def default_registry() -> Registry:
    """A fresh registry with every built-in kind, and those of installed plugins."""
    registry = Registry()
    for plugin in (
        adapters,
        cohort,
        components,
        composites,
        feed,
        focal,
        graph,
        ledger,
        llm,
        matrix_game,
        metrics,
        naming_game,
        opinions,
        policies,
        questionnaire,
        rules,
        surrogate,
    ):
        plugin.register(registry)
    register_installed(registry)
    return registry
