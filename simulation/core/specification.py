"""What a run knows for its specification document, beyond what its scenario says."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from simulation.core.assembly import Assembly

# Gives the text of `spec.yaml`, whose path it is told, as a run begins and again whenever it stops.
Describer = Callable[[Assembly, Path], str]


def contributions(parts: Assembly) -> dict[str, Any]:
    """What the components add to the document."""
    document: dict[str, Any] = {}
    for component in parts.components.values():
        merge(document, component.specification())
    return document


def merge(into: dict[str, Any], more: Mapping[str, Any]) -> None:
    for key, value in more.items():
        if isinstance(value, Mapping) and isinstance(into.setdefault(key, {}), dict):
            merge(into[key], value)
        else:
            into[key] = value
