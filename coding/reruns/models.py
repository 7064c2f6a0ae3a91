"""An experiment, what its axes stand for, and the pieces of work that it is cut into."""

import json
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models.functions import Now

from coding.calls.models import Account
from coding.jobs.models import Job
from coding.papers.models import Paper
from coding.projects.models import Member, Project
from coding.sheets.models import DecisionPoint, Sheet
from simulation.api import Arm, Plan, load_arms, load_plan


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def visible_to(self, member: Member) -> "ExperimentQuerySet":
        """An experiment's axes give away its paper's decision points, so it is withheld with that paper's sheets."""
        withheld = Sheet.objects.withheld_from(member).values("paper")
        shown = self.filter(project=member.project_id).exclude(paper__in=withheld)
        return shown.select_related("launched_by", "paper").defer("arms_text")


class Experiment(models.Model):
    class State(models.TextChoices):
        RUNNING = "running"
        PAUSED = "paused"
        COMPLETED = "completed"
        CANCELLED = "cancelled"
        FAILED = "failed"

    project = models.ForeignKey(Project, models.CASCADE, related_name="experiments")
    launched_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    created_at = models.DateTimeField(db_default=Now())
    name = models.TextField(default="")
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, blank=True, related_name="experiments")
    account = models.OneToOneField(Account, models.PROTECT, related_name="experiment")
    seeds = models.PositiveIntegerField(help_text="Every arm runs the seeds from 0 up to, but not including, this.")
    state = models.TextField(choices=State, default=State.RUNNING)
    reason = models.TextField(blank=True, default="", help_text="Why it is paused, cancelled or failed.")
    active = models.BooleanField(
        default=True, help_text="Whether it is running, or has stopped and its summary is still being refreshed."
    )
    jobs = models.ManyToManyField(Job, related_name="experiments")
    # Text and not jsonb, which would reorder the keys: their order is that of levels, models and a prompt's columns.
    plan_text = models.TextField(default="")
    arms_text = models.TextField(default="[]")
    summary_text = models.TextField(default="null")

    objects = ExperimentQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Experiment {self.pk}"

    def refresh_from_db(self, using: Any = None, fields: Any = None, from_queryset: Any = None) -> None:
        super().refresh_from_db(using, fields, from_queryset)
        for parsed in () if fields else ("plan", "arms", "summary"):
            vars(self).pop(parsed, None)

    @cached_property
    def plan(self) -> Plan:
        return load_plan(self.plan_text)

    @cached_property
    def arms(self) -> list[Arm]:
        """Empty until a worker has checked them."""
        return load_arms(self.arms_text)

    @cached_property
    def summary(self) -> dict[str, Any] | None:
        """The content of `summary.json` when it last stopped. While it is `active`, that may be out of date."""
        return json.loads(self.summary_text)


class Binding(models.Model):
    """What one axis of the plan stands for on the coding side."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="bindings")
    axis = models.TextField(help_text="The name of the plan's axis.")
    decision_point = models.ForeignKey(DecisionPoint, models.PROTECT, null=True, blank=True, related_name="bindings")
    lineage = models.UUIDField(null=True, blank=True, help_text="The instrument item's.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["experiment", "axis"], name="axis_bound_once")]

    def __str__(self) -> str:
        return f"{self.axis} in experiment {self.experiment_id}"


class Stage(models.IntegerChoices):
    """In the order in which they are done."""

    PREPARING = 0
    PROBES = 1
    RUNS = 2
    BOOTSTRAP = 3
    SUMMARISING = 4


class Piece(models.Model):
    """What one worker does at a go: an arm's probes, a stack of its seeds or one run; or the first or last step."""

    class Kind(models.TextChoices):
        COMPUTED = "computed"
        LIVE = "live", "Waits for a model, beside many others"
        TABULATED = "tabulated", "Plays from a model's table, and may have to add to it"

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="pieces", db_index=False)
    stage = models.PositiveSmallIntegerField(choices=Stage)
    kind = models.TextField(choices=Kind, default=Kind.COMPUTED)
    arm = models.PositiveIntegerField(default=0, help_text="The arm's place among the experiment's.")
    first_seed = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(default=1)

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+", help_text="Holds it, while it runs.")
    tries = models.PositiveSmallIntegerField(default=0, help_text="Workers that took it and have not reported back.")
    fills = models.BooleanField(default=False, help_text="Whether it needs, or has, the turn at adding to the tables.")
    started_at = models.DateTimeField(null=True)
    done_at = models.DateTimeField(null=True)

    failed = models.BooleanField(default=False)
    result = models.TextField(blank=True, help_text="As JSON: what the probes found, or what a run by itself came to.")
    file = models.TextField(blank=True, help_text="In storage: a stack's sweep, or a run's folder, finished or not.")

    class Meta:
        indexes = [models.Index(fields=["experiment", "stage", "id"], condition=models.Q(done_at=None), name="to_do")]
        constraints = [models.UniqueConstraint(fields=["experiment", "stage", "arm", "first_seed"], name="piece_once")]

    def __str__(self) -> str:
        return f"{self.get_stage_display()} of arm {self.arm}, from seed {self.first_seed}"

    @property
    def seeds(self) -> range:
        return range(self.first_seed, self.first_seed + self.size)


class Table(models.Model):
    """The index of a model's answers by state, which tabulated arms with equal prompts share."""

    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="tables", db_index=False)
    name = models.TextField(help_text="Its name in an experiment's folder.")
    file = models.TextField(help_text="Its latest version in storage.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["experiment", "name"], name="table_once")]

    def __str__(self) -> str:
        return self.name
