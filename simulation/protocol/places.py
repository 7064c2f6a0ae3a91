"""Where each item of the instrument, and each of ODD's elements, lives in a specification."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel

from simulation.llm.schema import CallSite, Role
from simulation.protocol.instrument import Item, Scope
from simulation.protocol.instrument_file import shipped_instrument

Keys = tuple[str, ...]

# The key of the document that holds each scope's records, and the kernel's model of one.
RECORDS: dict[Scope, tuple[str, type[BaseModel]]] = {"role": ("roles", Role), "call_site": ("call_sites", CallSite)}


@dataclass(frozen=True)
class Place:
    """An item is answered in its holder: the document itself, a role or a call site, as `item.scope` says.

    Words go under the holder's `answers[item.key]`. Where the kernel can execute the answer, `path` leads from the
    holder to its structure. Either fills the item, and both may be given.
    """

    item: Item
    path: Keys = ()
    # Whether the structure may be the word `none`, to state that there is no such rule.
    may_be_none: bool = False


@dataclass(frozen=True)
class Element:
    """One of ODD's seven. Words go under `odd[key]`, and `parts` are the keys of `simulation` that also describe it."""

    key: str
    title: str
    guidance: str
    parts: Keys = ()


ELEMENTS = (
    Element("purpose", "Purpose and patterns", "The question asked, and the patterns by which the model is judged."),
    Element(
        "entities",
        "Entities, state variables and scales",
        "Each kind of entity, the variables that make up its state, and the extent and grain of time and space.",
    ),
    Element(
        "scheduling",
        "Process overview and scheduling",
        "Who does what in one step and in what order, when state is updated, and when a run ends.",
        ("executors", "steps", "adapter"),
    ),
    Element(
        "design_concepts",
        "Design concepts",
        "As far as they apply: basic principles, emergence, adaptation, objectives, learning, prediction, sensing, "
        "interaction, stochasticity, collectives and observation.",
        ("metrics", "instruments"),
    ),
    Element(
        "initialisation",
        "Initialisation",
        "How many entities there are at the start, their starting values, and which of these vary between runs.",
        ("population",),
    ),
    Element("input_data", "Input data", "Outside data that drive the model during a run, or that there are none."),
    Element(
        "submodels",
        "Submodels",
        "Each process that is not a model call, with its equations and parameters. Model calls go in block D.",
        ("modules", "providers", "plugins"),
    ),
)


@cache
def item_places() -> dict[str, Place]:
    """Every item by its key, in the instrument's order."""
    paths = {(scope, place[0]): place[1:] for scope, (_, model) in RECORDS.items() for place in _marked(model)}
    paths["system", "DG2"] = ("simulation", "policy"), False
    return {item.key: Place(item, *paths.get((item.scope, item.key), ())) for item in shipped_instrument().items}


def places_in(scope: Scope) -> list[Place]:
    return [place for place in item_places().values() if place.item.scope == scope]


def at(holder: Any, path: Keys) -> Any:
    """The value at the end of a path, or None where nothing is written."""
    for key in path:
        holder = holder.get(key) if isinstance(holder, dict) else None
    return holder if path else None


def _marked(model: type[BaseModel], above: Keys = ()) -> Iterator[tuple[str, Keys, bool]]:
    """The kernel's schema names the item that each of its fields answers."""
    for name, field in model.model_fields.items():
        if field.description:
            yield field.description, (*above, name), field.default in (None, {})
        elif isinstance(field.annotation, type) and issubclass(field.annotation, BaseModel):
            yield from _marked(field.annotation, (*above, name))
