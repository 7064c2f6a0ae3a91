"""What an admin has chosen in a draft. It is kept as typed, so that a half-made or mistaken plan can be saved."""

from typing import Annotated, Literal
from uuid import uuid4

from pydantic import BaseModel, ConfigDict, Field

from coding.limits import Limit

MAX_AXES, MAX_LEVELS, MAX_ROWS = Limit.AXES.most, Limit.LEVELS.most, Limit.PLANNED.most
# PostgreSQL stores no NUL.
Line = Annotated[str, Field(max_length=500, pattern=r"^[^\x00]*$")]
Text = Annotated[str, Field(max_length=500_000, pattern=r"^[^\x00]*$")]
Id = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,19}$")]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Entry(Part):
    # A field is addressed by the ids above it, which hold while another tab adds and removes entries.
    id: Id = Field(default_factory=lambda: f"n{uuid4().hex[:8]}")


class DraftLevel(Entry):
    name: Line = Field("", description="Left empty: the value.")
    value: Text = Field("", description="Text, or JSON for a number, true, false, null or a list.")


class DraftAxis(Entry):
    name: Line = ""
    point: Annotated[int, Field(ge=1, lt=2**63)] | None = Field(None, description="The decision point's id.")
    question: Text = ""
    item: Line = ""
    determinability: str = Field("open", pattern="^(open|supplement|buried)$")
    key: Line = Field("", description="The scenario's dotted key.")
    levels: list[DraftLevel] = Field([], max_length=MAX_LEVELS)
    baseline: Line = Field("", description="A level's id. Left empty: the first.")
    branch: Line = ""


class DraftExclusion(Entry):
    levels: dict[Id, Line] = Field({}, max_length=MAX_AXES, description="For some axes' ids, a level's id.")


class DraftOutcome(Entry):
    name: Line = ""
    metric: Line = ""
    equals: Line = Field("", description="Makes the outcome the share of runs with this value.")
    censored_unless: Line = ""


class DraftSetting(Entry):
    key: Line = ""
    value: Text = ""


class DraftCap(Part):
    calls: Line = ""
    tokens: Line = ""
    money: Line = ""


class DraftChoices(Part):
    name: Line = ""
    axes: list[DraftAxis] = Field([], max_length=MAX_AXES)
    way: Literal["published", "live", "tabulated", "rules"] = "rules"
    # Until someone chooses a way: tabulated on the stand-in, for which that is exact, and live on any other endpoint.
    way_follows_endpoint: bool = False
    policy: Line = Field("", description="The published policy.")
    endpoint: Line = ""
    model: Line = Field("", description="Left empty: the scenario's own models and endpoints.")
    design: Literal["one_at_a_time", "factorial"] = "one_at_a_time"
    exclude: list[DraftExclusion] = Field([], max_length=MAX_ROWS)
    seeds: Line = "20"
    probes: Line = Field("", description="Samples for each probed state. Left empty: no probes.")
    outcomes: list[DraftOutcome] = Field([], max_length=MAX_ROWS)
    settings: list[DraftSetting] = Field([], max_length=MAX_ROWS, description="Changed in every arm.")
    cap: DraftCap = Field(default_factory=DraftCap)
