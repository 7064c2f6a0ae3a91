"""Turn each stored experiment into a plan. A seed always gives the same run, so the workers compute them again."""

from typing import Any

from django.db import migrations

PREPARING, SUMMARISING = 0, 4
STOPPED = "it was stopped under an earlier version; resume it to compute its runs again, with the same results"


def carry_over(apps: Any, _: Any) -> None:
    Job, Piece = apps.get_model("jobs", "Job"), apps.get_model("reruns", "Piece")
    for experiment in apps.get_model("reruns", "Experiment").objects.order_by("pk"):
        plan, old = _plan(experiment), experiment.job
        experiment.name, experiment.plan_text, experiment.created_at = *plan, old.created_at
        experiment.account = apps.get_model("calls", "Account").objects.create()
        if old.state in ("cancelled", "failed"):
            experiment.state, experiment.reason, experiment.active = "paused", STOPPED, False
        else:
            # The sweeper sends a job that has no message.
            experiment.jobs.add(Job.objects.create(handler="coding.reruns.shift.work_on", queue="simulations", total=0))
        experiment.save()
        Job.objects.filter(pk=old.pk, state__in=["queued", "running"]).update(state="cancelled")
        Piece.objects.bulk_create(Piece(experiment=experiment, stage=stage) for stage in (PREPARING, SUMMARISING))


def _plan(experiment: Any) -> tuple[str, str]:
    from coding.reruns.published import published_plan
    from simulation.api import Plan, dump_plan

    arms = list(experiment.arms.order_by("pk"))
    plan = published_plan([arm.model for arm in arms], [arm.pairing for arm in arms], experiment.seeds)
    launched = {
        "scenario": arms[0].scenario | {"folder": "", "confined": True},
        "bootstrap": {"resamples": experiment.resamples, "seeds_each": experiment.seeds_per_resample},
    }
    return plan.name, dump_plan(Plan.model_validate(dict(plan) | launched))


class Migration(migrations.Migration):
    dependencies = [("reruns", "0002_plans_and_pieces")]

    operations = [migrations.RunPython(carry_over)]
