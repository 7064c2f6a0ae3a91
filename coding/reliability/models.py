from django.db import models

from coding.history.triggers import tracked
from coding.papers.models import Paper
from coding.projects.models import Member


class Matching(models.Model):
    """A person's word on which of the coders' records on a paper are the same role or call site."""

    paper = models.OneToOneField(Paper, models.CASCADE, related_name="matching")
    # Lists of record ids, each from the earliest sheet that has the record. An unmatched record is a list of one.
    groups = models.JSONField()
    # Empty where the matches came with an import.
    confirmed_by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    confirmed_at = models.DateTimeField(auto_now=True)

    class Meta:
        triggers = [tracked()]
