import pgtrigger
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from coding.history.triggers import refuse, tracked
from coding.projects.models import Project


class Pass(models.IntegerChoices):
    PILOT = 1, "Pass 1"
    HELD_OUT = 2, "Pass 2"


class Stage(models.TextChoices):
    """How far a paper is through screening. Only included ones are coded, counted and exported."""

    TITLE_ABSTRACT = "title_abstract", "Awaiting title and abstract"
    FULL_TEXT = "full_text", "Awaiting full text"
    INCLUDED = "included", "Included"
    SCREENED_OUT = "screened_out", "Screened out"
    DUPLICATE = "duplicate", "Duplicate"


class Paper(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="papers")
    key = models.CharField(max_length=100)
    title = models.TextField()
    authors = models.TextField(blank=True, help_text="Separated by semicolons.")
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    venue = models.TextField(blank=True)
    doi = models.TextField("DOI", blank=True)
    arxiv_id = models.TextField("arXiv id", blank=True)
    url = models.TextField("link", blank=True)
    abstract = models.TextField(blank=True)
    # An imported table's other columns, as text under their own headers.
    extra = models.JSONField(default=dict, blank=True)

    stage = models.CharField(max_length=14, choices=Stage, default=Stage.INCLUDED)
    stratum = models.CharField(max_length=200, blank=True)
    claim_type = models.CharField(max_length=200, blank=True)
    coding_pass = models.PositiveSmallIntegerField("pass", choices=Pass, null=True, blank=True)
    # The coding order, given when the paper's first sheet is submitted.
    order = models.PositiveIntegerField(null=True, blank=True)
    excluded = models.BooleanField(default=False)
    exclusion_reason = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("project", Lower("key"), name="paper_key"),
            models.CheckConstraint(condition=Q(coding_pass__in=Pass.values), name="known_pass"),
        ]
        # Counts and labels then come from the index, without reading past every abstract.
        indexes = [models.Index(fields=["project", "stage"], include=["id", "stratum", "claim_type"], name="by_stage")]
        triggers = [
            tracked(),
            pgtrigger.Trigger(
                name="never_held_out",
                when=pgtrigger.Before,
                operation=pgtrigger.UpdateOf("coding_pass"),
                func=f"""
                    IF NEW.coding_pass IS DISTINCT FROM 1
                        AND EXISTS (SELECT FROM sheets_sheet WHERE paper_id = NEW.id AND coding_pass = 1)
                    THEN {refuse("A paper coded in pass 1 is never held out.")} END IF;
                    RETURN NEW;
                """,
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key}: {self.title}"
