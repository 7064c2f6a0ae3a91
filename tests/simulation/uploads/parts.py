"""Uploads made from the shipped scenarios."""

from simulation.api import offered_scenarios
from simulation.core.scenario import dump_yaml

DEMO = {"params.model": "scripted-demo", "params.endpoint": "scripted"}


def document(name="naming_game", settings=None):
    """As its author would write it, with no word of confinement."""
    return offered_scenarios()[name].changed(settings or {}).model_dump(exclude={"confined"}, exclude_defaults=True)


def upload(name="naming_game", settings=None, **keys):
    written = document(name) | keys
    for dotted, value in (settings or {}).items():
        *parents, last = (int(key) if key.isdigit() else key for key in dotted.split("."))
        node = written
        for key in parents:
            node = node[key] if isinstance(node, list) else node.setdefault(key, {})
        node[last] = value
    return dump_yaml(written)


def plan(**keys):
    return dump_yaml({"name": "plan", "scenario": "naming_game"} | keys)
