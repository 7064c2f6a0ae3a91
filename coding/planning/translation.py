"""From a plan to a draft's choices, and back."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from coding.planning.choices import DraftAxis, DraftChoices
from simulation.api import (
    PUBLISHED_POLICIES,
    Budget,
    Catalogue,
    Plan,
    SimulationError,
    catalogue_of,
    explain,
    server_registry,
)

STAND_IN = {"endpoint": "scripted", "model": "scripted-demo"}
DEFAULT_POLICY = next(iter(PUBLISHED_POLICIES))
_UNSAID = {"params", "call_sites", "binding", "resolution", "roles", "modules", "options"}
_NUMBER = re.compile(r"(\d{1,15}|[1-9]\d{0,2}([, ]\d{3}){1,4})(?P<fraction>\.\d{1,9})?", re.ASCII)


class Problem(NamedTuple):
    # The dotted path of the choice to mend.
    field: str
    message: str


@dataclass(frozen=True)
class Source:
    """The plan that a draft began from, and what can be varied in it."""

    plan: Plan
    catalogue: Catalogue


@lru_cache(32)
def source_of(text: str) -> Source:
    plan = Plan.model_validate_json(text)
    return Source(plan, catalogue_of(plan.scenario.changed(plan.settings), server_registry()))


def choices_of(source: Source) -> DraftChoices:
    plan, catalogue = source.plan, source.catalogue
    deciding, taken = _deciding_of(source)
    axes = [
        {
            **axis.model_dump(include={"name", "key", "item", "determinability"}),
            "id": f"a{index}",
            "question": axis.decision_point,
            "branch": axis.branch or "",
            "levels": [
                {"id": f"l{place}", "name": name, "value": catalogue.setting(axis.key).written(value)}
                for place, (name, value) in enumerate(axis.levels.items())
            ],
        }
        for index, axis in enumerate(plan.axes)
    ]
    ids = {
        (axis.name, level): (f"a{index}", f"l{place}")
        for index, axis in enumerate(plan.axes)
        for place, level in enumerate(axis.levels)
    }
    # A plan's models are excluded by name.
    exclude = [[(name, str(level)) for name, level in rule.items()] for rule in plan.exclude]
    plain = catalogue.setting("")
    empty = {outcome.metric: "" if catalogue.metrics.get(outcome.metric) else '""' for outcome in plan.outcomes}
    outcomes = [
        {
            **outcome.model_dump(include={"name", "metric"}),
            "equals": "" if outcome.equals is None else plain.written(outcome.equals) or empty[outcome.metric],
            "censored_unless": outcome.censored_unless or "",
        }
        for outcome in plan.outcomes
    ]
    settings = [(key, catalogue.setting(key).written(value)) for key, value in plan.settings.items()]
    return DraftChoices.model_validate(
        {
            **plan.model_dump(include={"name", "design", "seeds"}),
            **deciding,
            "axes": axes,
            "exclude": [{"levels": dict(ids.get(pair, pair) for pair in rule)} for rule in exclude],
            "probes": plan.probes.samples if plan.probes else "",
            "outcomes": outcomes,
            "settings": [{"key": key, "value": value} for key, value in settings if key not in taken],
            "cap": plan.budget.model_dump(exclude_none=True),
        }
    )


def _deciding_of(source: Source) -> tuple[dict[str, Any], set[str | None]]:
    """The way, model and policy that a plan has, and the keys that those choices stand for."""
    plan, catalogue = source.plan, source.catalogue
    if plan.models:
        return {}, set()
    models, endpoints = (
        [catalogue.setting(key).value for key in keys] for keys in (catalogue.model_keys, catalogue.endpoint_keys)
    )
    places = [catalogue.setting(axis.key).places or (axis.key,) for axis in plan.axes]
    needs_prompt = any(all(place.startswith(("call_sites.", "roles.")) for place in some) for some in places)
    usual = "live" if "live" in catalogue.ways and (any(models) or needs_prompt) else catalogue.ways[0]
    if needs_prompt and not any(models) and "tabulated" in catalogue.ways:
        # The stand-in gives exact probabilities, so its table is as good as its live calls, and far quicker.
        usual = "tabulated"
    way = catalogue.setting(catalogue.way_key or "").value
    chosen: dict[str, Any] = {"way": way if way in catalogue.ways else usual, **STAND_IN}
    chosen["way_follows_endpoint"] = usual == "tabulated" and way not in catalogue.ways
    chosen["policy"] = catalogue.setting(catalogue.policy_key or "").value or DEFAULT_POLICY
    taken = {catalogue.way_key, catalogue.policy_key}
    if any(models):
        if len(set(map(str, models))) > 1 or len(set(map(str, endpoints))) != 1:
            return chosen | {"model": "", "endpoint": ""}, taken
        chosen |= {"model": models[0], "endpoint": endpoints[0] or ""}
    return chosen, {*taken, *catalogue.model_keys, *catalogue.endpoint_keys}


def level_names(axis: DraftAxis) -> dict[str, str]:
    """By id, with the baseline first. A level with no name goes by its value."""
    ordered = sorted(axis.levels, key=lambda level: level.id != axis.baseline)
    return {level.id: level.name.strip() or " ".join(level.value.split())[:60] for level in ordered}


def axis_name(axis: DraftAxis) -> str:
    return axis.name.strip() or " ".join(key_words(axis.key)[-2:])


def key_words(key: str) -> list[str]:
    """The steps of a dotted key that tell it from others."""
    *above, last = key.split(".")
    return [step.replace("_", " ") for step in [*(step for step in above if step not in _UNSAID), last]]


class Translation:
    """A draft's choices as a `plan` without its budget, and the `cap` typed. With `problems` there is no plan."""

    def __init__(self, source: Source, choices: DraftChoices) -> None:
        self.source, self.catalogue, self.choices = source, source.catalogue, choices
        self.problems: list[Problem] = []
        self.plan: Plan | None = None
        probes = self._number("probes", choices.probes, "The probes' samples", least=1)
        document = dict(source.plan) | {
            "name": choices.name.strip() or source.plan.name,
            "axes": [self._axis(index, axis) for index, axis in enumerate(choices.axes)],
            "settings": self._settings(),
            "design": choices.design,
            "exclude": self._exclusions(),
            "seeds": self._number("seeds", choices.seeds or "0", "The number of seeds", least=1),
            "probes": {"samples": probes} if probes else None,
            "outcomes": self._outcomes(),
            "budget": {},
        }
        caps = {name: self._number(f"cap.{name}", typed, f"The cap on {name}") for name, typed in choices.cap}
        self.cap = Budget.model_validate(caps)
        try:
            self.plan = None if self.problems else Plan.model_validate(document)
        except ValidationError as error:
            location, cause = explain(Plan, error.errors()[0])
            part = {"exclude": "An exclusion", "outcomes": "An outcome", "axes": "An axis"}
            field = str(location[0]) if location else "design"
            self._refuse(field, f"{part.get(field, 'The plan')}: {cause}.")
        except SimulationError as error:
            self._refuse("design", f"{error}.")

    def _refuse(self, field: str, message: str) -> None:
        self.problems.append(Problem(field, message))

    def _number(self, field: str, typed: str, subject: str, least: int = 0) -> float | None:
        if not typed.strip():
            return None
        match, money = _NUMBER.fullmatch(typed.strip()), field == "cap.money"
        value = float(re.sub("[, ]", "", match[0])) if match and (money or not match["fraction"]) else -math.inf
        if value < least:
            wanted = "a number such as 25 or 7.50" if money else f"a whole number, {least} or more"
            self._refuse(field, f"{subject} must be {wanted}.")
            return None
        return value if money else int(value)

    def _axis(self, index: int, axis: DraftAxis) -> dict[str, Any]:
        path, name, names = f"axes.{axis.id}", axis_name(axis), level_names(axis)
        called, setting = f"“{name}”" if name else f"axis {index + 1}", self.catalogue.setting(axis.key)
        typed = {level.id: level.value for level in axis.levels}
        # Empty text is a wording like any other, if its level has a name.
        blank = [level for level in names if not typed[level].strip() and not (setting.text and names[level])]
        earlier = self.choices.axes[:index]
        if not axis.key:
            self._refuse(f"{path}.key", f"Choose the setting that {called} changes.")
        elif other := next((other for other in earlier if other.key == axis.key), None):
            self._refuse(f"{path}.key", f"{called} changes the same setting as “{axis_name(other)}”. Remove one.")
        elif name in map(axis_name, earlier):
            self._refuse(f"{path}.name", f"Two axes are called {called}. Rename one.")
        elif len(names) < 2:
            self._refuse(f"{path}.key", f"Give {called} at least two levels.")
        elif blank:
            which = f"“{names[blank[0]]}”" if names[blank[0]] else "each level"
            self._refuse(f"{path}.levels.{blank[0]}.value", f"Give {which} of {called} a value, or remove it.")
        elif len(set(names.values())) < len(names):
            self._refuse(f"{path}.levels.{axis.levels[-1].id}.name", f"Give each level of {called} its own name.")
        return {
            **axis.model_dump(include={"key", "item", "determinability"}),
            "name": name,
            "levels": {names[level]: setting.read(typed[level]) for level in names},
            "decision_point": axis.question,
            "branch": axis.branch or None,
        }

    def _settings(self) -> dict[str, Any]:
        deciding, held = self._deciding(), {}
        for row in (row for row in self.choices.settings if row.key):
            if row.key in held or row.key in deciding:
                where = "twice" if row.key in held else "by who decides"
                self._refuse(f"settings.{row.id}.key", f"{row.key} is set {where}. Remove this setting.")
            held[row.key] = self.catalogue.setting(row.key).read(row.value)
        varied = {axis.key for axis in self.choices.axes}
        return {key: value for key, value in (held | deciding).items() if key not in varied}

    def _deciding(self) -> dict[str, Any]:
        catalogue, choices = self.catalogue, self.choices
        if self.source.plan.models:
            return {}
        if choices.way not in catalogue.ways:
            self._refuse("way", f"This scenario can be decided in these ways: {', '.join(catalogue.ways)}.")
        settings: dict[str, Any] = {catalogue.way_key: choices.way} if catalogue.way_key else {}
        named = [key for key in catalogue.model_keys if catalogue.setting(key).value]
        if catalogue.policy_key and choices.way == "published":
            settings[catalogue.policy_key] = choices.policy
        elif catalogue.policy_key and catalogue.setting(catalogue.policy_key).value != DEFAULT_POLICY:
            settings[catalogue.policy_key] = DEFAULT_POLICY
        if choices.way in ("published", "rules"):
            return settings | dict.fromkeys(named)
        if choices.endpoint:
            settings |= dict.fromkeys(catalogue.endpoint_keys, choices.endpoint)
        if model := choices.model.strip():
            return settings | dict.fromkeys(catalogue.model_keys, model)
        varied = any(axis.key in catalogue.model_keys for axis in choices.axes)
        if not varied and (choices.endpoint or not named):
            self._refuse("model", "Name the model that decides.")
        return settings

    def _exclusions(self) -> list[dict[str, str]]:
        axes = {axis.id: (axis_name(axis), level_names(axis)) for axis in self.choices.axes}
        rules = []
        for rule in self.choices.exclude:
            named = [(axes.get(axis, (axis, {})), level) for axis, level in rule.levels.items() if level]
            rules.append({name: levels.get(level, level) for (name, levels), level in named})
        return list(filter(None, rules))

    def _outcomes(self) -> list[dict[str, Any]]:
        outcomes = []
        for outcome in self.choices.outcomes:
            if not (metric := outcome.metric.strip()):
                self._refuse(f"outcomes.{outcome.id}.metric", "Choose each outcome's metric.")
            typed = outcome.equals.strip()
            equals = self.catalogue.setting("").read(typed) if typed else None
            if self.catalogue.metrics.get(metric):
                # Text has no mean, so with nothing typed it is the share of runs that left it empty.
                equals = equals if isinstance(equals, str) else typed
            elif self.catalogue.metrics.get(metric) is False and isinstance(equals, str):
                self._refuse(
                    f"outcomes.{outcome.id}.equals", f"{metric} is not text. Give a number, or none for its mean."
                )
            name = metric if equals is None else f"{metric}={'(none)' if equals == '' else typed}"
            outcomes.append(
                {
                    "name": outcome.name.strip() or name,
                    "metric": metric,
                    "equals": equals,
                    "censored_unless": outcome.censored_unless or None,
                }
            )
        return outcomes
