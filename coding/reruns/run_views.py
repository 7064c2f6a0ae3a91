"""The pages under an experiment: an arm, a run and a decision."""

import json
from collections.abc import Callable
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from coding.errors import Refusal
from coding.projects.access import member_page
from coding.projects.models import Member
from coding.reruns import services
from coding.reruns.browsing import Run, Runs
from coding.reruns.forms import PlaceForm, cleaned
from simulation.api import figure, findings_style, over_time, span

PAGE = 50
_COUNTS = {"activated": "agents activated", "ok": "decided"}


@require_safe
@member_page
def arm(request: HttpRequest, member: Member, experiment_id: int, arm_number: int) -> HttpResponse:
    experiment = services.find(member, experiment_id)
    runs, only, order = Runs(experiment, arm_number), request.GET.get("only", ""), request.GET.get("order", "")
    page = Paginator(runs.seeds(only, order), PAGE).get_page(request.GET.get("page"))
    outcomes = experiment.summary["arms"][arm_number - 1]["outcomes"] if experiment.summary else {}
    context = {
        "experiment": experiment,
        "number": arm_number,
        "arm": runs.arm,
        "levels": runs.arm.levels.items(),
        "estimates": [(name, figure(o["estimate"]), span(o["interval"])) for name, o in outcomes.items() if o],
        "filters": [(name, len(seeds)) for name, seeds in runs.filters.items()],
        "columns": [(name, f"-{name}" if order == name else name) for name in runs.metrics],
        "page": page,
        "rows": [row | {"cells": [_words(v) for v in row["metrics"].values()]} for row in map(runs.row, page)],
        "only": only,
        "order": order,
    }
    return render(request, "reruns/arm.html", context)


@require_safe
@member_page
def run(request: HttpRequest, member: Member, experiment_id: int, arm_number: int, seed: int) -> HttpResponse:
    def read(run: Run, place: dict[str, Any]) -> dict[str, Any]:
        result, every = run.result(), {metric.label: metric.every for metric in run.arm.scenario.metrics}
        listed = run.decisions(PAGE, (place["tick"] or 0, place["from_agent"] or 0), place["agent"])
        paths = {name: values for name, values in result["trajectories"].items() if _is_drawable(values)}
        return {
            "result": result,
            "metrics": [(name, _words(value)) for name, value in result["metrics"].items()],
            "counts": [
                (_COUNTS.get(name, name.replace("_", " ")), n)
                for name, n in result["integrity"].items()
                if name != "complete"
            ],
            "figures": [over_time(name, {name: values}, every.get(name)) for name, values in paths.items()],
            "style": findings_style(),
            "decisions": [each | {"words": _action(each)} for each in listed["decisions"]],
            "next": listed["next"],
        }

    return _page(request, Run(services.find(member, experiment_id), arm_number, seed), "reruns/run.html", read)


@require_safe
@member_page
def decision(request: HttpRequest, member: Member, experiment_id: int, arm_number: int, seed: int) -> HttpResponse:
    def read(run: Run, place: dict[str, Any]) -> dict[str, Any]:
        found = run.decision_at(place["agent"], place["tick"])
        table = found["table"] or {}
        return found | {
            "words": found["decision"] and _action(found["decision"]),
            "seen": [(name, _words(value)) for name, value in found["observation"].items()],
            "notes": [(note.pop("kind").replace("_", " "), _words(note)) for note in found["notes"]],
            "effects": [effect | {"words": _words(effect["value"])} for effect in found["effects"]],
            "replies": [
                each | {"times": round(each["chance"] * table["samples"])} for each in table.get("replies", ())
            ],
        }

    return _page(request, Run(services.find(member, experiment_id), arm_number, seed), "reruns/decision.html", read)


def _page(
    request: HttpRequest, run: Run, template: str, read: Callable[[Run, dict[str, Any]], dict[str, Any]]
) -> HttpResponse:
    """A run that is not at hand is loaded by a second request, behind an indicator."""
    place = cleaned(PlaceForm(request.GET))
    context = {"experiment": run.experiment, "arm": run.arm, "number": run.number, "seed": run.seed, "place": place}
    if not run.at_hand and not request.htmx:  # type: ignore[attr-defined]
        return render(request, template, context | {"loading": True})
    try:
        return render(request, template, context | read(run, place))
    except Refusal as refusal:
        return render(request, template, context | {"refusal": refusal})


def _is_drawable(values: list[Any]) -> bool:
    return bool(values) and all(isinstance(value, int | float) for value in values)


def _action(decision: dict[str, Any]) -> str:
    given = ", ".join(f"{name}: {_words(value)}" for name, value in decision.get("args", {}).items())
    return decision.get("action", "") + f" ({given})" * bool(given)


def _words(value: Any) -> str:
    if value is None or value == "":
        return "(none)"
    if isinstance(value, float):
        return figure(value)
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
