from datetime import date, timedelta
from functools import partial

from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import F, Q
from django.db.models.functions import Now
from django.utils import timezone

from coding.history.triggers import tracked
from coding.jobs.models import Job
from coding.papers.models import Paper, Stage
from coding.projects.models import Member, Project


def not_in_future(day: date) -> None:
    if day > timezone.localdate() + timedelta(days=1):  # It is already tomorrow somewhere.
        raise ValidationError("That date is in the future.")


class Search(models.Model):
    """One exported file, with where and when it was searched for."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="searches")
    source = models.CharField(max_length=200, help_text="The database, such as Scopus.")
    searched_on = models.DateField("date of the search", validators=[not_in_future])
    query = models.TextField(blank=True, help_text="The search string, for your methods section.")
    file = models.TextField()
    sha256 = models.CharField(max_length=64, blank=True)
    in_file = models.PositiveIntegerField(default=0, help_text="Records in the file, with the rejected ones.")
    rejected = models.JSONField(default=list, blank=True, help_text="The line and reason of each.")
    notes = models.JSONField(default=list, blank=True, help_text="What became of the file's screening decisions.")
    added_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    added_at = models.DateTimeField(db_default=Now())
    # Files that were given together share one, and are imported all or none.
    job = models.ForeignKey(Job, models.PROTECT, null=True, blank=True, related_name="searches")

    class Meta:
        triggers = [tracked()]

    # Counted by `searches.searches_of`.
    imported: int
    duplicates: int

    def __str__(self) -> str:
        return f"{self.source}, {self.file}"

    @property
    def state(self) -> str:
        return self.job.state if self.job else Job.State.DONE

    @property
    def deleted(self) -> int:
        """Its papers that someone has since deleted by hand."""
        read = self.in_file - len(self.rejected)
        return read - self.imported - self.duplicates if self.state == Job.State.DONE else 0


class Upload(models.Model):
    """A search's file, until its job has read it."""

    search = models.OneToOneField(Search, models.CASCADE, related_name="upload")
    data = models.FileField(upload_to="searches")

    def __str__(self) -> str:
        return self.search.file

    def read(self) -> bytes:
        with self.data.open("rb") as file:
            return file.read()

    def discard(self) -> None:
        transaction.on_commit(partial(self.data.storage.delete, self.data.name), robust=True)
        self.delete()


class SourceRecord(models.Model):
    """An entry of a search's file. Each has a paper of its own, also once that is merged into another."""

    search = models.ForeignKey(Search, models.CASCADE, related_name="records")
    paper = models.OneToOneField(Paper, models.CASCADE, related_name="source_record")
    line = models.PositiveIntegerField()
    fields = models.JSONField(default=dict, help_text="As read from the file, apart from the abstract.")

    def __str__(self) -> str:
        return f"{self.search.file}, line {self.line}"


class Merge(models.Model):
    """A paper set aside as another's duplicate, with all that is needed to take that back."""

    duplicate = models.OneToOneField(Paper, models.PROTECT, related_name="merge")
    survivor = models.ForeignKey(Paper, models.PROTECT, related_name="merges")
    reason = models.TextField()
    stage = models.CharField(max_length=14, choices=Stage, help_text="The duplicate's, before.")
    taken = models.JSONField(default=dict, help_text="The survivor's fields that changed, as [before, after].")
    moved = models.JSONField(default=dict, help_text="The decisions and documents that passed to the survivor.")
    merged_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+", help_text="Empty if by rule.")
    merged_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.CheckConstraint(condition=~Q(duplicate=F("survivor")), name="merge_of_two")]
        triggers = [tracked()]

    def __str__(self) -> str:
        return f"{self.duplicate.key} into {self.survivor.key}"


class Pair(models.Model):
    """Two papers that may be one. Those judged distinct stay here, so that no later import joins them."""

    first = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    second = models.ForeignKey(Paper, models.CASCADE, related_name="+")
    reason = models.TextField()
    distinct = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="pair_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="pair_in_order"),
        ]
        triggers = [tracked()]

    def __str__(self) -> str:
        return f"{self.first.key} and {self.second.key}"
