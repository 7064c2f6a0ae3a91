from django.contrib.postgres.fields import ArrayField
from django.db import models

from coding.history.triggers import append_only
from coding.jobs.models import Job
from coding.projects.models import Member, Project


class Cut(models.Model):
    """An admin's request for a release, which a worker carries out."""

    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    version = models.PositiveIntegerField()
    note = models.TextField(blank=True)


class Release(models.Model):
    """The zip is kept in the row, so that the trigger that keeps the row keeps the files."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="releases")
    number = models.PositiveIntegerField()
    cut = models.OneToOneField(Cut, models.PROTECT, related_name="release")
    cut_at = models.DateTimeField()
    manifest = models.JSONField()
    methods = models.TextField()
    files = models.JSONField(help_text="Each file's size in bytes, by its path.")
    pseudonyms = models.JSONField(help_text="Each pseudonym's handle. For admins, and never in the zip.")
    sheets = ArrayField(models.BigIntegerField())
    sha256 = models.CharField(max_length=64)
    archive = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "number"], name="release_number")]
        triggers = [append_only()]

    def __str__(self) -> str:
        return f"Release {self.number}"
