"""What is kept so that effects can be shown: a digest of each summary, and the experiments that came in a release."""

from django.db import models

from coding.papers.models import Paper
from coding.projects.models import Member, Project
from coding.reruns.models import Experiment
from coding.sheets.models import DecisionPoint, Sheet


class Digest(models.Model):
    """A summary can run to megabytes, and a report needs a few lines from each. It is made again when out of date."""

    experiment = models.OneToOneField(Experiment, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.TextField()
    measured = models.TextField(help_text="As JSON, by the name of the plan's axis.")

    def __str__(self) -> str:
        return f"Digest of experiment {self.pk}"


class CopyQuerySet(models.QuerySet["Copy"]):
    def visible_to(self, member: Member) -> "CopyQuerySet":
        withheld = Sheet.objects.withheld_from(member).values("paper")
        return self.filter(project=member.project_id).exclude(paper__in=withheld).select_related("paper")


class Copy(models.Model):
    """An experiment that came in a release. It is no `Experiment`, so that nothing can ever run its plan."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField(help_text="In the release.")
    name = models.TextField()
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="+")
    state = models.TextField()
    launched_on = models.DateField()
    measured = models.TextField(help_text="As JSON, by the name of the plan's axis.")
    files = models.JSONField(help_text="The names of those in the archive.")
    archive = models.BinaryField()

    objects = CopyQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="copy_number")]

    def __str__(self) -> str:
        return f"Experiment R{self.number}"


class CopiedBinding(models.Model):
    copy = models.ForeignKey(Copy, models.CASCADE, related_name="bindings")
    axis = models.TextField(help_text="The name of the plan's axis.")
    decision_point = models.ForeignKey(DecisionPoint, models.PROTECT, null=True, related_name="+")
    lineage = models.UUIDField(null=True)
    # For one whose decision point was on no sheet that counted, and so is not in the release.
    choice = models.TextField()

    def __str__(self) -> str:
        return f"{self.axis} in {self.copy}"
