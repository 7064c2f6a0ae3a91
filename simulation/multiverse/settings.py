"""What can be varied in a scenario: each setting, the instrument's items that describe it, and the values it takes."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from simulation.core.assembly import Assembly
from simulation.core.errors import SimulationError
from simulation.core.loading import with_plugins
from simulation.core.registry import Context, PlacedSpec, Registry
from simulation.core.scenario import Model, Run, Scenario
from simulation.llm.gateway import Gateway
from simulation.llm.schema import CallSite, Role
from simulation.plugins.naming_game.player import PlayerOptions
from simulation.plugins.naming_game.published import PUBLISHED_POLICIES

_PARAMETER = re.compile(r"\$\{(\w+)\}")
_WORDS = {"true": True, "false": False, "null": None}
# Roles and call sites name their own items. These are the items of the shipped modules, and of a persona's slot.
_ITEMS_OF = {
    "memory": ("A2", "A3", "A4"),
    "persona": ("B2", "B3"),
    "feed": ("A9",),
    "social_graph": ("A9",),
}
_SECTIONS = ("modules", "providers", "executors", "instruments")


@dataclass(frozen=True)
class Setting:
    """A dotted key of a scenario. A parameter stands for all the places that it feeds."""

    key: str
    value: Any
    items: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    # Values known to be taken. Unless it is `closed`, there may be others.
    values: tuple[Any, ...] = ()
    closed: bool = False
    # Whether it holds text alone, such as a template, so that "3" is no number.
    text: bool = False

    def read(self, typed: str) -> Any:
        """The value that a person means: a number, true, false, null or a JSON list, and otherwise the text."""
        if self.text and typed != "null":
            return typed
        typed = typed.strip()
        try:
            return _WORDS[typed.lower()] if typed.lower() in _WORDS else json.loads(typed)
        except (ValueError, RecursionError):
            return typed

    def written(self, value: Any) -> str:
        """What to type for this value."""
        return value if isinstance(value, str) and self.read(value) == value else json.dumps(value, ensure_ascii=False)


@dataclass(frozen=True, eq=False)
class Catalogue:
    settings: dict[str, Setting]
    # For each metric, whether it is text. That is not known of a plugin's own.
    metrics: dict[str, bool | None]
    # The keys that name each role's model and endpoint.
    model_keys: list[str] = field(default_factory=list)
    endpoint_keys: list[str] = field(default_factory=list)
    # Where the scenario has them, the keys that choose the way of deciding and the published policy.
    way_key: str | None = None
    policy_key: str | None = None
    ways: tuple[str, ...] = ("rules",)

    def setting(self, key: str) -> Setting:
        """Any dotted key can be set, listed or not."""
        return self.settings.get(key) or Setting(key, None)


def catalogue_of(scenario: Scenario, registry: Registry) -> Catalogue:
    """A scenario that cannot run as it stands, for want of a model say, gives as much as could be assembled."""
    registry = with_plugins(registry, scenario.plugin_files())
    models, is_text = _assembled(scenario, registry)
    settings = {f"params.{name}": Setting(f"params.{name}", value) for name, value in scenario.params.items()}
    fed_by: dict[str, str] = {}
    for found in _places(scenario, registry, models):
        key = found.key
        if isinstance(found.value, str) and (reference := _PARAMETER.fullmatch(found.value)):
            key = f"params.{reference[1]}"
        fed_by[found.key] = key
        settings[key] = _joined(settings[key], found) if key in settings else replace(found, places=(found.key,))
    model_keys, endpoint_keys = (
        list(dict.fromkeys(fed_by[key] for role in scenario.roles if (key := f"roles.{role}.{part}") in fed_by))
        for part in ("model", "endpoint")
    )
    metrics = {metric.label: is_text.get(metric.label) for metric in scenario.metrics}
    catalogue = Catalogue(settings, metrics, model_keys, endpoint_keys)
    if player := next((spec for spec in scenario.providers if spec.kind == "naming_player"), None):
        way, policy, model = (
            fed_by.get(key := f"providers.{player.label}.options.{name}", key) for name in ("decide", "table", "model")
        )
        if policy in settings:
            settings[policy] = replace(settings[policy], values=tuple(PUBLISHED_POLICIES))
        keys = list(dict.fromkeys([*model_keys, model]))
        return replace(
            catalogue, model_keys=keys, way_key=way, policy_key=policy, ways=("published", "live", "tabulated")
        )
    callers = [spec for spec in scenario.providers if spec.kind == "llm"]
    if not model_keys:
        return catalogue
    optional = all(spec.options.get("otherwise") for spec in callers) and callers
    return replace(catalogue, ways=("rules", "live") if optional else ("live",))


def _joined(parameter: Setting, place: Setting) -> Setting:
    return replace(
        parameter,
        items=tuple(dict.fromkeys(parameter.items + place.items)),
        places=(*parameter.places, place.key),
        values=parameter.values if parameter.closed or not place.values else place.values,
        closed=parameter.closed or place.closed,
        text=(parameter.text or place.text) and parameter.value is not None,
    )


def _assembled(scenario: Scenario, registry: Registry) -> tuple[dict[str, type[BaseModel]], dict[str, bool]]:
    """The model that each component reads its options with, by path, and whether each built-in metric is text."""
    models: dict[str, type[BaseModel]] = {}

    class Noted(PlacedSpec):
        def parsed(self, model: type[Model]) -> Model:
            models.setdefault(self.path, model)
            return super().parsed(model)

    def noting(factory: Any) -> Any:
        def make(spec: PlacedSpec, ctx: Context) -> Any:
            return factory(Noted(spec.kind, spec.name, spec.options, spec.path), ctx)

        return factory if factory.__init__ is object.__init__ else make

    registry = registry.copy()
    for slot in (getattr(registry, name) for name in (*_SECTIONS, "policies")):
        slot.entries = {kind: noting(factory) for kind, factory in slot.entries.items()}
    with suppress(SimulationError):
        parts = Assembly(scenario, registry, [0], Gateway(replay=True))
        texts = {(key,) for key, column in parts.world.columns.items() if column.dtype == "str"}
        measured = () if scenario.adapter else zip(scenario.metrics, parts.metrics, strict=True)
        return models, {
            spec.label: spec.kind == "run_value" and made.reads in texts
            for spec, (made, _) in measured
            if type(made).__module__.startswith("simulation.plugins.")
        }
    return models, {}


def _places(scenario: Scenario, registry: Registry, models: dict[str, type[BaseModel]]) -> Iterator[Setting]:
    for name, role in scenario.roles.items():
        yield from _leaves(f"roles.{name}", Role, role, ())
    for name, site in scenario.call_sites.items():
        leaves = list(_leaves(f"call_sites.{name}", CallSite, site, ()))
        for leaf in leaves:
            if ".binding.constants." in leaf.key:
                yield _constant(scenario, leaf, leaves)
            elif ".slots.persona." in leaf.key:
                yield replace(leaf, items=(*leaf.items, "B3"))
            elif leaf.items and ".signature." not in leaf.key:
                yield leaf
            elif leaf.items and _PARAMETER.fullmatch(str(leaf.value)):
                # A signature only describes, but the parameter that it cites decides what the call is given.
                yield replace(leaf, text=False)
    if scenario.adapter:
        return
    policies = registry.policies.entries
    size = getattr(policies.get(scenario.policy.kind), "group_size", 1)
    alike = tuple(kind for kind, made in policies.items() if getattr(made, "group_size", 1) == size)
    yield Setting("policy.kind", scenario.policy.kind, ("DG2",), values=alike)
    yield from _leaves("policy.options", models.get("policy", dict[str, Any]), scenario.policy.options, ("DG2",))
    if not scenario.population.csv:
        yield Setting("population.n", scenario.population.n)
    for section in _SECTIONS:
        for index, spec in enumerate(getattr(scenario, section)):
            model = models.get(f"{section}.{index}", PlayerOptions if spec.kind == "naming_player" else dict[str, Any])
            yield from _leaves(f"{section}.{spec.label}.options", model, spec.options, _ITEMS_OF.get(spec.kind, ()))
    for index, step in enumerate(scenario.steps):
        if step.run:
            yield from _leaves(f"steps.{index}.run", Run, step.run.model_dump(), ("DG2", "E8"))


def _constant(scenario: Scenario, constant: Setting, leaves: Sequence[Setting]) -> Setting:
    """It belongs to the items whose templates use it, and takes the values that they compare it with."""
    name = rf"constants\.{re.escape(constant.key.rpartition('.')[2])}\b"
    users = [leaf for leaf in leaves if isinstance(leaf.value, str) and re.search(name, leaf.value)]
    compared = [text for leaf in users for _, text in re.findall(rf"{name}\s*[=!]=\s*([\"'])(.*?)\1", leaf.value)]
    reference = _PARAMETER.fullmatch(str(constant.value))
    now = scenario.params.get(reference[1]) if reference else constant.value
    values: tuple[Any, ...] = tuple(dict.fromkeys([now, *compared])) if compared and isinstance(now, str) else ()
    items = tuple(dict.fromkeys(item for leaf in users for item in leaf.items))
    return replace(constant, items=items, values=(now, not now) if isinstance(now, bool) else values)


def _leaves(key: str, annotation: Any, value: Any, items: tuple[str, ...]) -> Iterator[Setting]:
    """Every field under this one, with the default of any that the scenario leaves out."""
    kinds = list(_kinds(annotation))
    model = next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)
    if isinstance(value, BaseModel):
        value = value.model_dump()
    if model and (isinstance(value, dict) or value is None):
        for name, info in model.model_fields.items():
            default = None if info.is_required() else info.get_default(call_default_factory=True)
            named = (info.description,) if model in (Role, CallSite) or key.startswith("call_sites.") else ()
            inner = tuple(filter(None, named)) or items
            yield from _leaves(f"{key}.{name}", info.annotation, (value or {}).get(name, default), inner)
    elif isinstance(value, dict) and get_origin(kinds[0]) is dict:
        for name, entry in value.items():
            yield from _leaves(f"{key}.{name}", get_args(kinds[0])[1], entry, items)
    else:
        listed = [
            get_args(kind) if get_origin(kind) is Literal else (True, False) if kind is bool else () for kind in kinds
        ]
        values = tuple(each for some in listed for each in some)
        shown = list(value) if isinstance(value, tuple) else value
        yield Setting(key, shown, items, values=values, closed=all(listed), text=kinds == [str])


def _kinds(annotation: Any) -> Iterator[Any]:
    if get_origin(annotation) is Annotated:
        yield from _kinds(get_args(annotation)[0])
    elif get_origin(annotation) in (Union, UnionType):
        yield from (kind for each in get_args(annotation) if each is not NoneType for kind in _kinds(each))
    else:
        yield annotation
