"""Whether a draft can be launched as it stands, and under what cap."""

import math
from hashlib import sha256
from typing import Any

from coding.jobs import services as jobs
from coding.jobs.models import Job
from coding.planning.models import Draft
from coding.planning.translation import Problem, Translation, source_of
from coding.reruns.pilots import STEPS, run_pilot
from simulation.api import Budget, Plan, configured_endpoints

# The default cap, as a multiple of the estimate.
HEADROOM = 1.25
LEAST_CALLS = 100


class Readiness:
    """A pilot's findings count only for the very plan, endpoints and prices that it was given."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.source = draft, source_of(draft.source)
        self.translation = Translation(self.source, draft.choices)
        plan = self.translation.plan
        # Renaming a plan calls for no new pilot.
        self._asked = plan.model_copy(update={"name": "pilot"}).model_dump_json(exclude_defaults=True) if plan else ""
        prices = sorted(draft.project.prices.values_list("endpoint", "model", "input", "output"))
        self._terms = sha256(repr([prices, configured_endpoints()]).encode()).hexdigest()

    @property
    def stale(self) -> bool:
        return (self.draft.piloted, self.draft.terms) != (self._asked, self._terms)

    def pilot(self) -> None:
        """Stop any pilot, and start one if there is a plan. The draft must be locked."""
        draft = self.draft
        if draft.job:
            jobs.cancel(draft.job)
        draft.job = jobs.launch(run_pilot, total=STEPS) if self._asked else None
        draft.piloted, draft.terms, draft.preview, draft.estimate = self._asked, self._terms, None, None
        draft.save(update_fields=["job", "piloted", "terms", "preview", "estimate"])

    @property
    def job(self) -> Job | None:
        return None if self.stale else self.draft.job

    @property
    def preview(self) -> dict[str, Any] | None:
        return self.draft.preview if self.job else None

    @property
    def estimate(self) -> dict[str, Any] | None:
        return self.draft.estimate if self.job else None

    @property
    def checking(self) -> bool:
        return bool(self.job and self.job.active and not self.estimate)

    @property
    def models(self) -> list[dict[str, Any]]:
        return self.preview["models"] if self.preview else []

    @property
    def paid(self) -> bool:
        """A model with no price is taken to cost something."""
        return not all(model["free"] for model in self.models)

    @property
    def default_cap(self) -> Budget:
        if not self.estimate or not self.paid:
            return Budget()
        money = self.estimate["money"]
        return Budget(
            calls=max(math.ceil(self.estimate["calls"] * HEADROOM), LEAST_CALLS),
            money=math.ceil(money * HEADROOM * 100) / 100 if money else None,
        )

    @property
    def own_cap(self) -> bool:
        return self.translation.cap != Budget()

    @property
    def cap(self) -> Budget:
        return self.translation.cap if self.own_cap else self.default_cap

    @property
    def problems(self) -> list[Problem]:
        """What must be mended before the launch."""
        problems = list(self.translation.problems)
        if self.job and self.job.error:
            error = self.job.error
            # The usual way out of this one is to choose a model.
            field = "way" if "no prompt is read" in error and not self.source.plan.models else ""
            problems.append(Problem(field, f"{error[0].upper()}{error[1:]}{'' if error[-1] in '.?' else '.'}"))
        for model in self.models if self.translation.cap.money is not None else ():
            if not model["priced"]:
                cause = f"A cap on money needs a price for {model['model']}. Set one, or cap calls or tokens."
                problems.append(Problem("cap.money", cause))
        return problems

    @property
    def warnings(self) -> list[str]:
        """What is allowed, but is probably not meant."""
        warnings = []
        for pair in self.preview["alike"] if self.preview else ():
            levels = "“{}” and “{}” of “{}”".format(*pair["levels"], pair["axis"])
            warnings.append(
                f"{levels} run exactly the same simulation, so any difference between them would be noise."
                if pair["identical"]
                else f"{levels} give the same prompt in the state shown, and change nothing else."
            )
        if estimate := self.estimate:
            needed = estimate | {"tokens": estimate["input_tokens"] + estimate["output_tokens"]}
            if low := [name for name, most in self.cap if most is not None and most < (needed[name] or 0)]:
                warnings.append(f"The cap on {' and '.join(low)} is under the estimate, so the experiment may pause.")
        return warnings

    @property
    def state(self) -> str:
        if self.draft.experiment_id:
            return "launched"
        return "mistaken" if self.problems else "ready" if self.estimate else "checking"

    @property
    def plan(self) -> Plan | None:
        plan = self.translation.plan
        return plan.model_copy(update={"budget": self.cap}) if plan else None
