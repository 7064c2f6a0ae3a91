import uuid

from django.db import models
from django.db.models import Q

from coding.history.triggers import append_only
from coding.papers.models import Paper
from coding.projects.models import Member, Project
from coding.reruns.models import Experiment
from coding.sheets.models import Sheet


class SpecificationQuerySet(models.QuerySet["Specification"]):
    def visible_to(self, member: Member) -> "SpecificationQuerySet":
        """One that was started from a sheet or a run quotes it, and so is withheld with it."""
        return self.filter(
            Q(sheet=None) | Q(sheet__in=Sheet.objects.visible_to(member)),
            Q(experiment=None) | Q(experiment__in=Experiment.objects.visible_to(member)),
            project=member.project_id,
        )


class Specification(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="specifications")
    sheet = models.ForeignKey(Sheet, models.PROTECT, null=True, related_name="+")
    experiment = models.ForeignKey(Experiment, models.PROTECT, null=True, related_name="+")
    origin = models.TextField(help_text="What it was started from.")
    retired = models.BooleanField(default=False, help_text="Taken off the list. It can be put back.")

    text = models.TextField(help_text="The document, as YAML. An entry that is not valid is kept in it.")
    revision = models.UUIDField(help_text="Names this text. A write of the whole text quotes it as `base`.")
    saved_at = models.DateTimeField()
    saved_by = models.ForeignKey(Member, models.PROTECT, related_name="+")

    # Read from the text at each save, for the list.
    name = models.TextField()
    entries = models.PositiveIntegerField(help_text="Items, counted once for each role or call site.")
    answered = models.PositiveIntegerField()
    minimum_met = models.BooleanField()

    objects = SpecificationQuerySet.as_manager()

    class Meta:
        ordering = ["-saved_at", "-pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def paper(self) -> Paper | None:
        return self.sheet.paper if self.sheet else self.experiment.paper if self.experiment else None


class State(models.Model):
    """The text as one save left it."""

    specification = models.ForeignKey(Specification, models.PROTECT, related_name="states", db_index=False)
    revision = models.UUIDField(default=uuid.uuid4)
    text = models.TextField()
    summary = models.TextField()
    author = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [models.UniqueConstraint(fields=["specification", "revision"], name="saved_once")]
        triggers = [append_only()]

    def __str__(self) -> str:
        return self.summary
