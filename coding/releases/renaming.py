"""An experiment's files under pseudonyms. The scenario's prompts and settings stay as they were run."""

import csv
import io
import json
from collections.abc import Mapping
from typing import Any

from coding.releases.experiments import PLAN, REPORT, RUNS, SUMMARY
from coding.releases.pseudonyms import Pseudonyms
from simulation.api import Plan, dump_plan, report_html

_FREE_TEXT = {"description", "decision_point", "reason", "source"}


def experiment_files(plan: Plan, summary: dict[str, Any] | None, runs: bytes, names: Pseudonyms) -> dict[str, bytes]:
    arms = summary["arms"] if summary else []
    labels = [plan.name, *plan.models, *(outcome.name for outcome in plan.outcomes)]
    labels += [label for axis in plan.axes for label in (axis.name, *axis.levels)]
    labels += [label for arm in arms for label in (arm["name"], *(each["reason"] for each in arm["failures"]))]
    labels += plan.published.arms if plan.published else ()
    renamed = {label: new for label in labels if (new := names.label(label)) != label}
    # A folder's name is made from its arm's.
    renamed |= {arm["folder"]: "" for arm in arms if arm["name"] in renamed}

    def clean(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {renamed.get(name, name): clean(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [clean(each) for each in value]
        if isinstance(value, str):
            return renamed.get(value, names.text(value) if key in _FREE_TEXT else value)
        return value

    document = clean(plan.model_dump(include={"name", "description", "axes", "exclude", "outcomes", "published"}))
    for axis, written in zip(plan.axes, document["axes"], strict=True):
        written["levels"] = _keys_only(axis.levels, renamed)
    scenario = {field: names.text(getattr(plan.scenario, field)) for field in ("name", "description")}
    document |= {"scenario": plan.scenario.model_copy(update=scenario), "models": _keys_only(plan.models, renamed)}
    files = {PLAN: dump_plan(Plan.model_validate(dict(plan) | document)).encode()}
    if summary:
        summary = clean(summary)
        files |= {
            SUMMARY: json.dumps(summary, allow_nan=False, ensure_ascii=False).encode(),
            RUNS: _cells(runs, renamed) if renamed else runs,
            REPORT: report_html(summary).encode(),
        }
    return files


def _keys_only(mapping: Mapping[str, Any], renamed: Mapping[str, str]) -> dict[str, Any]:
    return {renamed.get(name, name): value for name, value in mapping.items()}


def _cells(table: bytes, renamed: Mapping[str, str]) -> bytes:
    # A cell may have an apostrophe before it, and a heading that clashes with another has "axis.".
    forms = {start + old: start + new for old, new in renamed.items() for start in ("'", "axis.", "")}
    output = io.StringIO(newline="")
    rows = csv.reader(io.StringIO(table.decode(), newline=""))
    csv.writer(output).writerows([forms.get(cell, cell) for cell in row] for row in rows)
    return output.getvalue().encode()
