from django.db import models
from django.db.models import F, Q

from coding.history.triggers import append_only
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.sheets.models import Axis


class Ruling(models.Model):
    """An adjudicator's answer to one question about a paper. The latest stands, and the earlier ones are kept."""

    paper = models.ForeignKey(Paper, models.PROTECT, related_name="rulings")
    key = models.CharField(max_length=40)
    # A digest of what the coders had said. If they say something else later, the question is asked again.
    basis = models.CharField(max_length=16)
    answer = models.TextField(blank=True)
    points = models.JSONField()  # [axis id, determinability, question, levels] for each
    reason = models.TextField()
    # Empty where the answer came with an imported consensus.
    by = models.ForeignKey(Member, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(reason__regex=r"\S"), name="ruling_has_a_reason")]
        triggers = [append_only()]


class DistinctAxes(models.Model):
    """An admin's word that two axes with similar names are different choices."""

    first = models.ForeignKey(Axis, models.CASCADE, related_name="+")
    second = models.ForeignKey(Axis, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["first", "second"], name="distinct_once"),
            models.CheckConstraint(condition=Q(first__lt=F("second")), name="distinct_in_order"),
        ]
