"""A paper's documents, their text, and the quotes that coders take from them."""

import uuid

import pgtrigger
from django.contrib.postgres.functions import RandomUUID
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVector, SearchVectorField
from django.db import models
from django.db.models import Q

from coding.history.triggers import never, refuse, tracked
from coding.instruments.models import Item
from coding.jobs.models import Job
from coding.limits import Limit
from coding.papers.models import Paper
from coding.projects.models import Member, Project
from coding.sheets import triggers
from coding.sheets.models import Record, Sheet

LANGUAGE = "english"


class Kind(models.TextChoices):
    PAPER = "paper", "Paper"
    SUPPLEMENT = "supplement", "Supplement"
    CODE = "code", "Code link"


class State(models.TextChoices):
    """What reading the file found. Each label is what a coder is told."""

    READING = "reading", "Its text is still being read."
    TEXT = "text", ""
    SCANNED = "scanned", "This PDF is a scan, with no text to search or select. Put what it says in the note."
    ENCRYPTED = "encrypted", "This PDF is encrypted with a password. Attach a copy saved without one."
    BROKEN = "broken", "This file is damaged or is not a PDF. Fetch it again and attach the new copy."
    OTHER = "other", "This is not a PDF, so it is not shown or searched here."


class Document(models.Model):
    """A file or a code link. Its content never changes, so a quote's position in it holds for good."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="documents")
    # None while a file from a folder waits for its paper, and again if that paper is deleted.
    paper = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="documents")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=255)
    url = models.TextField(blank=True)
    file = models.FileField(blank=True, max_length=200)
    sha256 = models.CharField(max_length=64, blank=True, db_index=True)
    size = models.PositiveBigIntegerField(default=0)
    added_by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    added_at = models.DateTimeField(auto_now_add=True)
    # Removed or replaced: no longer searched or offered, and still there for its quotes.
    removed = models.BooleanField(default=False)

    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.READING)
    page_count = models.PositiveIntegerField(default=0)
    # For a file from a folder: what it was matched by, or the paper that it may belong to.
    matched_by = models.CharField(max_length=20, blank=True)
    suggested = models.ForeignKey(Paper, models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["removed", models.Case(models.When(kind="paper", then=0), default=1), "pk"]
        constraints = [
            models.UniqueConstraint(fields=["paper"], condition=Q(kind="paper", removed=False), name="one_main_pdf"),
        ]
        triggers = [tracked()]

    def __str__(self) -> str:
        return self.name

    @property
    def outcome(self) -> State:
        """The state, allowing for a file that brought its reader down."""
        crashed = self.state == State.READING and self.job and not self.job.active
        return State.BROKEN if crashed else State(self.state)

    @property
    def notice(self) -> str:
        if self.state == State.OTHER and self.page_count:
            return f"This is {Limit.PAGES.past}, so it is not shown or searched here. Attach it in parts."
        return "" if self.url else str(self.outcome.label)

    @property
    def viewable(self) -> bool:
        return self.outcome in (State.READING, State.TEXT, State.SCANNED)

    def kind_on(self, paper_id: int) -> str:
        """What it would be on that paper, replacing nothing."""
        main = Document.objects.filter(paper=paper_id, kind=Kind.PAPER, removed=False).exclude(pk=self.pk)
        return Kind.SUPPLEMENT if self.kind == Kind.PAPER and main.exists() else self.kind


class Page(models.Model):
    document = models.ForeignKey(Document, models.CASCADE, related_name="pages", db_index=False)
    number = models.PositiveIntegerField()
    text = models.TextField()
    passages = models.JSONField()  # [start, end, boxes, part of the paper] for each
    words = models.GeneratedField(
        expression=SearchVector("text", config=LANGUAGE), output_field=SearchVectorField(), db_persist=True
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["document", "number"], name="one_page")]
        indexes = [GinIndex(fields=["words"], name="page_words")]


class Quote(models.Model):
    """Words from a document, as evidence for a score or, where `point` is set, for that decision point."""

    uuid = models.UUIDField(default=uuid.uuid4, db_default=RandomUUID())
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="quotes", db_index=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="quotes")
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="quotes")
    # The `uuid` of one of the sheet's decision points.
    point = models.UUIDField(null=True)

    document = models.ForeignKey(Document, models.PROTECT, related_name="quotes")
    page = models.PositiveIntegerField()
    text = models.TextField()
    # [page, left, bottom, right, top] for each line, in the PDF's own points, so that no zoom or font moves them.
    boxes = models.JSONField()
    # In code points into the page's text, where the words were found there.
    start = models.PositiveIntegerField(null=True)

    retired = models.BooleanField(default=False, db_default=False)
    revision = models.UUIDField(db_default=RandomUUID())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "uuid"], name="quote_uuid"),
            models.CheckConstraint(condition=Q(item__isnull=False) | Q(point__isnull=False), name="quote_supports"),
        ]
        triggers = [
            *triggers.work_on_sheet(),
            never("kept", pgtrigger.Delete | pgtrigger.Truncate, "A quote is never deleted. Retire it."),
            pgtrigger.Trigger(
                name="own_point",
                when=pgtrigger.Before,
                operation=pgtrigger.Insert | pgtrigger.UpdateOf("point"),
                func=f"""
                    IF NEW.point IS NOT NULL AND NOT EXISTS (
                        SELECT FROM sheets_decisionpoint WHERE sheet_id = NEW.sheet_id AND uuid = NEW.point
                    ) THEN {refuse("That decision point is not on this sheet.")} END IF;
                    RETURN NEW;
                """,
            ),
        ]
