from django.conf import settings
from django.db import models

from coding.jobs.models import Job
from coding.projects.models import Member


class Errand(models.Model):
    """A job that only the person who asked for it may follow."""

    job = models.OneToOneField(Job, models.CASCADE, primary_key=True, related_name="errand")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="errands")
    member = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
    title = models.TextField()
    function = models.TextField()
    arguments = models.JSONField()
    writes = models.BooleanField()
    # The name of each file that was given, and its name in storage.
    uploads = models.JSONField()
    # The fields of an `Outcome`, with its download's headers.
    outcome = models.JSONField(null=True)
    # The download's name in storage.
    file = models.TextField(blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.title
