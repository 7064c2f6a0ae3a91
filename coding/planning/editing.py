"""Small changes to a draft's choices. Each names one field or entry, so two tabs clash only over the same field."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from pydantic import BaseModel, ValidationError

from coding.errors import Refusal
from coding.planning.choices import DraftAxis, DraftChoices, DraftExclusion, DraftLevel, DraftOutcome, DraftSetting
from coding.planning.suggestions import axis_for, bind, plain_setting, words
from coding.planning.translation import STAND_IN, Source, axis_name, level_names
from coding.sheets.models import DecisionPoint
from simulation.api import Catalogue, configured_endpoints, explain, fold_key

_NEW: dict[str, Callable[[], BaseModel]] = {
    "axes": lambda: DraftAxis(levels=[DraftLevel(), DraftLevel()]),
    "levels": DraftLevel,
    "exclude": DraftExclusion,
    "outcomes": DraftOutcome,
    "settings": DraftSetting,
}


class Edit(NamedTuple):
    field: str
    was: str
    now: str


class Clash(NamedTuple):
    """An edit that was not made. `stored` is None where the field's entry has been removed."""

    edit: Edit
    stored: str | None

    @property
    def subject(self) -> str:
        steps = self.edit.field.split(".")
        owners = {"axes": "an axis", "outcomes": "an outcome", "settings": "a held setting", "cap": "the cap"}
        owner = "a level" if steps[2:3] == ["levels"] else owners.get(steps[0])
        return "an exclusion" if steps[0] == "exclude" else f"“{steps[-1]}”" + (f" of {owner}" if owner else "")


def refusal_for(error: ValidationError) -> Refusal:
    location, cause = explain(DraftChoices, error.errors()[0])
    return Refusal(f"{'.'.join(map(str, location))}: {cause}.")


def checked_choices(document: dict[str, Any]) -> DraftChoices:
    try:
        choices = DraftChoices.model_validate(document)
    except ValidationError as error:
        raise refusal_for(error) from None
    lists: list[list[Any]] = [choices.axes, choices.exclude, choices.outcomes, choices.settings]
    for entries in [*lists, *(axis.levels for axis in choices.axes)]:
        if len({entry.id for entry in entries}) < len(entries):
            raise Refusal("Two entries of one list have the same id.")
    return choices


def _at(node: Any, steps: Iterable[str]) -> Any:
    for step in steps:
        if isinstance(node, list):
            node = next((entry for entry in node if entry.id == step), None)
        else:
            node = getattr(node, step) if isinstance(node, BaseModel) and step in type(node).model_fields else None
    return node


def apply(choices: DraftChoices, catalogue: Catalogue, edit: Edit) -> Clash | None:
    *above, name = edit.field.split(".")
    holder = _at(choices, above)
    stored = holder.get(name, "") if isinstance(holder, dict) else _at(holder, [name])
    if isinstance(holder, DraftAxis) and name == "baseline":
        stored = next(iter(level_names(holder)), "")
    if not isinstance(stored, str) or name == "id":
        return Clash(edit, None)
    if stored == edit.now:
        return None
    if stored != edit.was:
        return Clash(edit, stored)
    if isinstance(holder, dict):
        holder[name] = edit.now
    elif isinstance(holder, DraftAxis) and name == "key" and edit.now:
        before, setting = catalogue.setting(stored) if stored else None, catalogue.setting(edit.now)
        if not holder.point:
            holder.item = next(iter(setting.items), "")
        bind(holder, setting, before)
        _forget_removed(choices)
    else:
        setattr(holder, name, edit.now)
        if edit.field == "endpoint":
            _offer_model(choices, stored)
            if choices.way_follows_endpoint:
                choices.way = "tabulated" if edit.now == STAND_IN["endpoint"] else "live"
        elif edit.field == "way":
            choices.way_follows_endpoint = False
        if isinstance(holder, DraftSetting) and name == "key":
            holder.value = catalogue.setting(edit.now).written(catalogue.setting(edit.now).value)
    return None


def _offer_model(choices: DraftChoices, before: str) -> None:
    """A model that the last endpoint listed makes way for the new one's first. One that was typed stays."""
    listed = {name: [*endpoint.models, *endpoint.prices] for name, endpoint in configured_endpoints().items()}
    if choices.model in ["", *listed.get(before, ())] and choices.model not in listed.get(choices.endpoint, ()):
        choices.model = next(iter(listed.get(choices.endpoint, ())), "")


def add(choices: DraftChoices, path: str) -> None:
    steps = path.split(".")
    if isinstance(entries := _at(choices, steps), list):
        entries.append(_NEW[steps[-1]]())


def remove(choices: DraftChoices, path: str) -> None:
    *above, entry_id = path.split(".")
    if isinstance(entries := _at(choices, above), list):
        entries[:] = [entry for entry in entries if entry.id != entry_id]
    _forget_removed(choices)


def _forget_removed(choices: DraftChoices) -> None:
    """An exclusion goes with any level that it names. Without that level it would leave out more than was meant."""
    known = {(axis.id, level.id) for axis in choices.axes for level in axis.levels}
    choices.exclude = [
        rule
        for rule in choices.exclude
        if all((axis, level) in known or not level or axis == "model" for axis, level in rule.levels.items())
    ]


def hold_removed(choices: DraftChoices, source: Source, varied: set[str]) -> None:
    """An axis that came with the plan stays at its baseline once removed, so that the other arms stay as they were."""
    taken = {axis.key for axis in choices.axes} | {row.key for row in choices.settings}
    for axis in source.plan.axes:
        if axis.key in varied - taken:
            value = source.catalogue.setting(axis.key).written(axis.levels[axis.baseline])
            choices.settings.append(DraftSetting(key=axis.key, value=value))


def tick(choices: DraftChoices, catalogue: Catalogue, point: DecisionPoint) -> None:
    """Give the decision point an axis: one that already varies this choice, or else its own."""
    if any(axis.point == point.pk for axis in choices.axes) or adopt(choices, catalogue, point):
        return
    axis = axis_for(point)
    if setting := plain_setting(catalogue, axis):
        bind(axis, setting)
    choices.axes.append(axis)


def adopt(choices: DraftChoices, catalogue: Catalogue, point: DecisionPoint) -> bool:
    """Tie the decision point to an axis that has none and is plainly the same choice, if there is one."""
    own = axis_for(point)
    setting = plain_setting(catalogue, own)
    for axis in (axis for axis in choices.axes if not axis.point):
        namesake = words(axis_name(axis)) == words(own.name) and fold_key(axis.item) == fold_key(own.item)
        if namesake or setting and setting.key == axis.key:
            axis.point, axis.question, axis.determinability = own.point, own.question, own.determinability
            axis.item = own.item or axis.item
            return True
    return False


def untick(choices: DraftChoices, point_id: int) -> None:
    choices.axes = [axis for axis in choices.axes if axis.point != point_id]
    _forget_removed(choices)
