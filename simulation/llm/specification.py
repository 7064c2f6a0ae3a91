"""What a run measures for its specification document."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args, get_origin

from pydantic import BaseModel, Field
from pydantic_core import to_jsonable_python

from simulation.core.actions import Action
from simulation.core.log import jsonable
from simulation.llm.schema import CallSite
from simulation.llm.site import Outcome


class Measurements(BaseModel):
    """Made from recorded replies alone, so a resumed or replayed run reports what the first one saw."""

    decisions: int = 0
    calls: int = 0
    failure_actions: int = 0
    prompts_cut: int = 0
    unpriced_calls: int = 0
    concurrency: int = 0
    first_call: str = ""
    last_call: str = ""
    # How many calls had each value.
    models: Counter[str] = Field(default_factory=Counter)
    fingerprints: Counter[str] = Field(default_factory=Counter)
    precisions: Counter[str] = Field(default_factory=Counter)
    parse_failures: Counter[str] = Field(default_factory=Counter)
    transport_retries: Counter[str] = Field(default_factory=Counter)

    def add(self, outcome: Outcome) -> None:
        self.decisions += 1
        self.failure_actions += not outcome.parse_ok
        self.prompts_cut += bool(outcome.dropped)
        for attempt in outcome.attempts:
            reply = attempt.reply
            self.calls += 1
            self.unpriced_calls += reply.money is None
            self.concurrency = max(self.concurrency, reply.in_flight)
            self.first_call, self.last_call = min(self.first_call or reply.at, reply.at), max(self.last_call, reply.at)
            self.transport_retries.update(reply.transport_retries)
            for counts, value in [
                (self.models, reply.model),
                (self.fingerprints, reply.fingerprint),
                (self.precisions, reply.precision),
                (self.parse_failures, attempt.reading.problem),
            ]:
                if value:
                    counts[value] += 1

    def document(self, call_site: str) -> dict[str, Any]:
        rate = self.parse_failures.total() / self.calls if self.calls else None
        return {"call_site": call_site, "parse_failure_rate": rate} | self.model_dump(mode="json")


def example(site: CallSite, values: Mapping[str, Any], actions: Sequence[Action]) -> dict[str, Any]:
    """One decision's inputs and actions as plain values, from which its prompt can be rendered with no world."""

    def described(action: Action) -> dict[str, Any]:
        kinds = {name: field.annotation for name, field in action.params.model_fields.items()}
        arguments = {name: get_args(kind) if get_origin(kind) is Literal else () for name, kind in kinds.items()}
        return {"description": action.description} | ({"arguments": arguments} if arguments else {})

    inputs = {name: values[name] for name in site.signature.inputs}
    shown = {"inputs": inputs, "actions": {action.name: described(action) for action in actions}}
    plain: dict[str, Any] = to_jsonable_python(shown, fallback=jsonable, inf_nan_mode="strings")
    return plain
