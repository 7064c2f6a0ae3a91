"""What the planner's page shows of a draft."""

from itertools import groupby
from typing import Any

from coding.planning.choices import DraftAxis
from coding.planning.points import Offered, offered_points
from coding.planning.readiness import HEADROOM, Readiness
from coding.planning.suggestions import axis_for, likely, plain_setting
from coding.planning.translation import axis_name, key_words, level_names
from coding.projects.models import Member
from coding.sheets.models import Determinability
from simulation.api import PUBLISHED_POLICIES, Catalogue, Setting, configured_endpoints

WAYS = {
    "published": ("A published policy", "What a model chose in the original's runs. Free, but it reads no prompt."),
    "rules": ("The scenario's own rules", "No model is called. Free, but no prompt is read."),
    "live": ("A model, live", "Each decision is a call."),
    "tabulated": ("A model, tabulated", "Each distinct prompt is asked about once. It pays off with many seeds."),
}


def label(setting: Setting) -> str:
    return " › ".join(key_words(setting.key)) + (f" ({', '.join(setting.items)})" if setting.items else "")


def context(member: Member, readiness: Readiness) -> dict[str, Any]:
    draft, catalogue, choices = readiness.draft, readiness.source.catalogue, readiness.draft.choices
    offered = offered_points(member, draft.paper_id) if draft.paper_id else []
    by_id = {each.point.pk: each for each in offered}
    endpoints = configured_endpoints()
    endpoint = endpoints.get(choices.endpoint)
    options = [(key, label(setting)) for key, setting in catalogue.settings.items()]
    varied = {axis.key for axis in choices.axes}
    return {
        "draft": draft,
        "choices": choices,
        "ready": readiness,
        "source": readiness.source.plan,
        "sheets": _sheets(offered, catalogue, {axis.point for axis in choices.axes}),
        "axes": [_axis(axis, catalogue, options, by_id.get(axis.point or 0)) for axis in choices.axes],
        "determinabilities": Determinability.choices,
        "ways": [(way, *WAYS[way]) for way in catalogue.ways],
        "policies": _keeping([(name, policy.model) for name, policy in PUBLISHED_POLICIES.items()], choices.policy),
        "endpoints": _keeping([(name, name) for name in endpoints], choices.endpoint, "As the scenario says"),
        "models": [*endpoint.models, *endpoint.prices] if endpoint else [],
        "stand_in": endpoint is not None and endpoint.kind == "scripted",
        "can_probe": bool(catalogue.way_key or choices.probes),
        "exclusions": [
            {
                "id": rule.id,
                "others": [level for axis, level in rule.levels.items() if axis == "model"],
                "axes": [
                    (axis.id, axis_name(axis), level_names(axis).items(), rule.levels.get(axis.id, ""))
                    for axis in choices.axes
                ],
            }
            for rule in choices.exclude
        ],
        "metrics": list(catalogue.metrics),
        "outcomes": [(outcome, catalogue.metrics.get(outcome.metric, False)) for outcome in choices.outcomes],
        "held": [
            {"row": row, "varied": bool(row.key) and row.key in varied, **_control(catalogue, row.key, options)}
            for row in choices.settings
        ],
        "caps": [(name, typed, getattr(readiness.cap, name)) for name, typed in choices.cap],
        "headroom": round((HEADROOM - 1) * 100),
        "runs": readiness.preview["count"] * readiness.plan.seeds if readiness.preview and readiness.plan else None,
    }


def _keeping(options: list[tuple[str, str]], chosen: str, blank: str = "Choose…") -> list[tuple[str, str]]:
    """A menu that lacked the stored value would show another as if it had been chosen."""
    return options if chosen in dict(options) else [(chosen, chosen or blank), *options]


def _sheets(offered: list[Offered], catalogue: Catalogue, ticked: set[int | None]) -> list[dict[str, Any]]:
    """Each sheet's decision points, with those that the scenario plainly has a setting for first."""
    sheets = []
    for source, group in groupby(offered, lambda each: each.source):
        rows = [(each, plain_setting(catalogue, axis_for(each.point)), each.point.pk in ticked) for each in group]
        sheets.append({"source": source, "points": sorted(rows, key=lambda row: row[1] is None)})
    return sheets


def _control(catalogue: Catalogue, key: str, options: list[tuple[str, str]]) -> dict[str, Any]:
    setting = catalogue.setting(key)
    return {
        "setting": setting,
        "options": _keeping(options, key),
        "now": setting.written(setting.value) if key in catalogue.settings else None,
        "values": [setting.written(value) for value in setting.values],
        "long": setting.text and not setting.values or len(setting.written(setting.value)) > 60,
    }


def _axis(axis: DraftAxis, catalogue: Catalogue, options: list[tuple[str, str]], offered: Offered | None) -> Any:
    first = {setting.key: label(setting) for setting in likely(catalogue, axis)}
    control = _control(catalogue, axis.key, options)
    return control | {
        "axis": axis,
        "name": axis_name(axis) or "New axis",
        "offered": offered,
        "baseline": next(iter(level_names(axis)), ""),
        "likely": list(first.items()),
        "options": [option for option in control["options"] if option[0] and option[0] not in first],
    }
