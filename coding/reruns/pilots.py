"""The job that checks a draft's arms, renders their prompts and estimates their cost. It calls no model."""

import time
from collections.abc import Callable

from coding.calls.gateways import gateway_for
from coding.errors import Refusal
from coding.jobs.work import Work
from coding.planning.models import Draft
from simulation.api import Plan, SimulationError, check_uploaded, forecast, preview, server_registry

STEPS = 100
_FOR_PROMPTS = 30
# Seconds between reports. Each is also when a pilot learns that an edit has overtaken it.
_REPORT_EVERY = 0.2


def run_pilot(work: Work) -> None:
    # An edit gives the draft another job, and this one then finds no row to write to.
    row = Draft.objects.filter(job=work.job)
    if (draft := row.select_related("project").first()) is None:
        return

    reported = time.monotonic()

    def reach(step: int, **found: object) -> None:
        nonlocal reported
        if not found and time.monotonic() - reported < _REPORT_EVERY:
            return
        reported = time.monotonic()
        # Outside `saving`: an edit locks the draft and then its job, and the other order could deadlock.
        if found:
            row.update(**found)
        with work.saving(max(0, step - work.job.done)):
            pass

    def between(start: int, end: int) -> Callable[..., None]:
        return lambda done, total, *_: reach(start + (end - start) * done // total)

    try:
        plan, registry = check_uploaded(Plan.model_validate_json(draft.piloted)), server_registry()
        with gateway_for(None, project=draft.project) as gateway:
            reach(_FOR_PROMPTS, preview=preview(plan, registry, gateway, between(0, _FOR_PROMPTS)))
            expected = forecast(plan, registry, gateway, progress=between(_FOR_PROMPTS, STEPS))
    except SimulationError as error:
        raise Refusal(str(error)) from None
    reach(STEPS, estimate=expected.usage._asdict() | {"calls_if_live": expected.calls_if_live})
