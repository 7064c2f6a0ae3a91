from functools import cached_property

from django.db import models
from django.db.models import Exists, OuterRef

from coding.jobs.models import Job
from coding.papers.models import Paper
from coding.planning.choices import DraftChoices
from coding.projects.models import Member, Project
from coding.sheets.models import Sheet


class DraftQuerySet(models.QuerySet["Draft"]):
    def visible_to(self, member: Member) -> "DraftQuerySet":
        """A draft quotes its paper's decision points, so it is hidden wherever one of those sheets is withheld."""
        withheld = Sheet.objects.withheld_from(member).filter(paper=OuterRef("paper"))
        return self.filter(~Exists(withheld), project=member.project_id)


class Draft(models.Model):
    """A plan in the making, which all of a project's admins share."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="drafts")
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="drafts")
    started_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    saved_at = models.DateTimeField(auto_now=True)
    # The plan that it began from, as JSON. It is text because the order of a scenario's keys matters.
    source = models.TextField()
    chosen = models.JSONField()
    revision = models.PositiveIntegerField(default=1)

    # The pilot: the plan that it was asked about, as JSON, and what it has found so far.
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="draft")
    piloted = models.TextField(blank=True)
    # The endpoints and prices that it was asked under.
    terms = models.CharField(max_length=64, blank=True)
    preview = models.JSONField(null=True)
    estimate = models.JSONField(null=True)

    # Kept after the launch, so that a second click finds the first one's experiment.
    experiment = models.OneToOneField("reruns.Experiment", models.CASCADE, null=True, related_name="draft")

    objects = DraftQuerySet.as_manager()

    class Meta:
        ordering = ["-saved_at"]

    def __str__(self) -> str:
        return self.chosen["name"].strip() or f"Draft {self.pk}"

    @cached_property
    def choices(self) -> DraftChoices:
        return DraftChoices.model_validate(self.chosen)
