"""The experiments in a release: a folder each, and the tables that join them to its decision points."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Annotated, Literal

import pandas as pd
from pydantic import BaseModel, Field

from coding.analysis.effects import Effect, effects_table, measure
from coding.errors import BadFile

ABOUT, PLAN, SUMMARY, RUNS, REPORT = "experiment.json", "plan.yaml", "summary.json", "runs.csv", "report.html"
Text = Annotated[str, Field(pattern=r"^[^\x00]*$")]


class Place(BaseModel):
    """A row of decision_points.csv, on the experiment's paper."""

    coder: Text
    record: Text
    item: Text
    axis: Text


class BoundAxis(BaseModel):
    name: Text
    item: Text
    choice: int  # The same in every experiment that tests this decision point.
    misreading: bool | None  # As coded. None leaves it to the plan.
    decision_points: list[Place]


class About(BaseModel):
    number: int = Field(gt=0, lt=10**9)
    name: Text
    paper: Text
    state: Literal["still running", "paused", "completed", "cancelled", "failed"]
    launched_on: date
    axes: list[BoundAxis]


@dataclass(frozen=True)
class Released:
    """`files` are by name. One that was still running has only its plan."""

    about: About
    files: Mapping[str, bytes]

    @property
    def folder(self) -> str:
        return f"experiments/{self.about.number}/"

    @cached_property
    def effects(self) -> list[Effect]:
        about = self.about
        try:
            measured = measure(json.loads(self.files.get(SUMMARY, b"null")))
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
            raise BadFile(self.folder + SUMMARY, None, "it is damaged. Download the release again.") from None
        return [
            Effect(
                experiment=str(about.number),
                **about.model_dump(include={"name", "state", "paper"}),
                item=axis.item,
                axis=axis.name,
                choice=str(axis.choice),
                measured=measured[axis.name].as_coded(axis.misreading) if axis.name in measured else None,
            )
            for axis in about.axes
        ]


def folders(experiments: Sequence[Released]) -> dict[str, bytes]:
    return {
        each.folder + name: content
        for each in experiments
        for name, content in {ABOUT: f"{each.about.model_dump_json(indent=2)}\n".encode(), **each.files}.items()
    }


def experiment_tables(experiments: Sequence[Released]) -> dict[str, pd.DataFrame]:
    """By path."""
    if not experiments:
        return {}
    bindings = [
        {"experiment": each.about.number, "plan_axis": axis.name, "paper": each.about.paper, "item": axis.item} | place
        for each in experiments
        for axis in each.about.axes
        for place in [place.model_dump() for place in axis.decision_points] or [{}]
    ]
    columns = ["experiment", "plan_axis", "paper", "coder", "record", "item", "axis"]
    return {
        "experiments/bindings.csv": pd.DataFrame(bindings, columns=columns, dtype=object),
        "experiments/effects.csv": effects_table(effect for each in experiments for effect in each.effects),
    }


def read_experiments(files: Mapping[str, bytes]) -> list[Released]:
    """In order. A release in format 1 has none."""
    found = []
    for path, content in files.items():
        if named := re.fullmatch(rf"(experiments/\d+/){re.escape(ABOUT)}", path):
            own = {name: files[named[1] + name] for name in (PLAN, SUMMARY, RUNS, REPORT) if named[1] + name in files}
            try:
                found.append(Released(About.model_validate_json(content), own))
            except ValueError:
                raise BadFile(path, None, "it is damaged. Download the release again.") from None
            if found[-1].folder != named[1]:
                raise BadFile(path, None, "its number is not its folder's. Download the release again.")
    return sorted(found, key=lambda each: each.about.number)
