"""A coder's work on one paper."""

import uuid

import pgtrigger
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.functions import RandomUUID
from django.db import models
from django.db.models import Exists, OuterRef, Q, Value
from django.db.models.functions import Coalesce, Lower
from django.db.models.lookups import Exact

from coding.history.triggers import append_only, never, tracked
from coding.instruments.models import Item, Version
from coding.papers.models import Paper, Pass
from coding.projects.models import Member, Project, Role
from coding.sheets import triggers


class SheetQuerySet(models.QuerySet["Sheet"]):
    def _open_to(self, member: Member) -> Q:
        own = Sheet.objects.filter(paper=OuterRef("paper"), coder=member, withdrawn_at=None)
        unblinded = ~Q(Exists(own.filter(submitted_at=None)))
        if member.role == Role.CODER:
            unblinded &= Q(Exists(own))
        return Q(coder=member) | unblinded

    def visible_to(self, member: Member) -> "SheetQuerySet":
        """The blinding rule. Whatever shows or counts a sheet's content reads through this."""
        return self.filter(self._open_to(member), paper__project=member.project_id)

    def withheld_from(self, member: Member) -> "SheetQuerySet":
        """The project's other sheets. That they exist may be shown; nothing on them may."""
        return self.filter(paper__project=member.project_id).exclude(self._open_to(member))

    def started(self) -> "SheetQuerySet":
        return self.filter(
            Exists(Score.objects.filter(sheet=OuterRef("pk")))
            | Exists(DecisionPoint.objects.filter(sheet=OuterRef("pk")))
            | Q(worked_at__isnull=False)
            | Q(counted_at__isnull=False)
        )

    def unopened(self) -> "SheetQuerySet":
        """These alone can be deleted. A sheet that was ever opened may have work waiting in a browser."""
        return self.filter(place="").exclude(pk__in=self.started())


class Sheet(models.Model):
    """One coder's assignment to one paper, and their work on it. The consensus has no coder."""

    paper = models.ForeignKey(Paper, models.PROTECT, related_name="sheets")
    coder = models.ForeignKey(Member, models.PROTECT, null=True, related_name="sheets")
    version = models.ForeignKey(Version, models.PROTECT, related_name="sheets")
    coding_pass = models.PositiveSmallIntegerField(choices=Pass)
    carried_from = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    note = models.TextField(blank=True)
    note_revision = models.UUIDField(null=True)

    assigned_at = models.DateTimeField(auto_now_add=True)
    # Set while the sheet is locked.
    submitted_at = models.DateTimeField(null=True)
    # When the sheet was first submitted or was imported. From then on it counts, also while it is open.
    counted_at = models.DateTimeField(null=True)
    reopen_reason = models.TextField(blank=True)
    # Taken off the coder's queue unfinished. The work stays.
    withdrawn_at = models.DateTimeField(null=True)
    # False where the coder saw another's sheet on this paper before first submitting. Reliability leaves it out.
    independent = models.BooleanField(default=True, db_default=True)

    # Where the coder stopped.
    place = models.CharField(max_length=50, blank=True)
    worked_at = models.DateTimeField(null=True)

    objects = SheetQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["paper", "coder", "version"], nulls_distinct=False, name="one_sheet"),
            models.CheckConstraint(condition=Q(coding_pass__in=Pass.values), name="sheet_pass"),
            # Submitting clears the reason, so that each reopening needs its own.
            models.CheckConstraint(
                condition=Q(submitted_at=None) | Q(counted_at__isnull=False, reopen_reason="", withdrawn_at=None),
                name="submitted_sheet_counts",
            ),
        ]
        triggers = [
            tracked("id", untracked=("place", "worked_at")),
            triggers.pass_rules,
            triggers.sheet_lock,
            triggers.keep_first_submission,
        ]

    @property
    def state(self) -> str:
        if self.submitted_at:
            return "submitted"
        if self.withdrawn_at:
            return "withdrawn"
        if self.reopen_reason:
            return "reopened"
        return "in progress" if self.worked_at or self.counted_at or self.carried_from_id else "assigned"


class FirstSubmission(models.Model):
    """A sheet as first submitted, which is what reliability measures. The database writes it."""

    sheet = models.OneToOneField(Sheet, models.PROTECT, primary_key=True, related_name="first_submission")
    at = models.DateTimeField()
    records = models.JSONField()  # [id, kind, name, primary] for each
    scores = models.JSONField()  # [record id, item id, meaning, status, value] for each

    class Meta:
        triggers = [append_only()]


class Sighting(models.Model):
    """The first time that a member opened or exported a sheet that is not their own."""

    # Unchecked keys, since one export adds thousands of rows. Members and sheets with work on them are never deleted.
    member = models.ForeignKey(Member, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="+")
    sheet = models.ForeignKey(Sheet, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="sightings")
    how = models.CharField(max_length=20)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sheet", "member"], name="first_sighting")]
        triggers = [append_only()]


class Kind(models.TextChoices):
    ROLE = "role"
    CALL_SITE = "call_site", "Call site"


class Record(models.Model):
    """A model role or a call site, as one coder lists it."""

    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="records")
    kind = models.CharField(max_length=10, choices=Kind)
    name = models.CharField(max_length=200)
    primary = models.BooleanField(default=False)
    retired = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint("sheet", "kind", Lower("name"), name="record_name"),
            models.UniqueConstraint(fields=["sheet", "kind"], condition=Q(primary=True), name="one_primary"),
            models.CheckConstraint(condition=~Q(primary=True, retired=True), name="primary_is_listed"),
        ]
        triggers = [tracked(), triggers.locked_with_sheet()]

    def __str__(self) -> str:
        return self.name


class Status(models.TextChoices):
    SCORED = "scored"
    NOT_APPLICABLE = "not_applicable"
    UNSCORED = "unscored"


class Score(models.Model):
    """The answer to one item. An item with no row here is unscored."""

    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="scores", db_index=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="scores")
    item = models.ForeignKey(Item, models.PROTECT, related_name="scores")
    status = models.CharField(max_length=14, choices=Status)
    value = models.PositiveSmallIntegerField(null=True)
    note = models.TextField(blank=True, db_default="")
    # The item's meaning as the coder saw it. Behind the item's own, the score needs recoding.
    meaning = models.PositiveIntegerField()
    # Names the write that left this state. A later write must quote it.
    revision = models.UUIDField(db_default=RandomUUID())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "item", "record"], nulls_distinct=False, name="one_score"),
            models.CheckConstraint(
                condition=Q(status=Status.SCORED, value__isnull=False, value__lte=2)
                | Q(status__in=[Status.NOT_APPLICABLE, Status.UNSCORED], value=None),
                name="three_states",
            ),
        ]
        triggers = [
            *triggers.work_on_sheet(),
            never("kept", pgtrigger.Delete | pgtrigger.Truncate, "A score is never deleted. Set it to unscored."),
        ]


def score_in_words(status: str, value: int | None) -> str:
    return str(value) if status == Status.SCORED else status.replace("_", " ")


class AxisQuerySet(models.QuerySet["Axis"]):
    def live(self) -> "AxisQuerySet":
        return self.filter(survivor=None)

    def named(self, name: str) -> "AxisQuerySet":
        return self.filter(Exact(Lower("name"), Lower(Value(name))))

    def surviving_names(self) -> dict[int, str]:
        """By id, the name under which each axis is shown, counted and exported."""
        return dict(self.values_list("pk", Coalesce("survivor__name", "name")))


class Axis(models.Model):
    """A project-wide name for one choice, which groups its decision points across papers.

    A merge rewrites no decision point: the merged axis stays, and is read as its survivor.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="axes")
    name = models.CharField(max_length=200)
    merged_into = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")
    # The end of the chain of `merged_into`.
    survivor = models.ForeignKey("self", models.PROTECT, null=True, related_name="merged")
    # Only a name that `merged_into` had before it was renamed, kept so that typing it still finds that axis.
    former_name = models.BooleanField(default=False, db_default=False)

    objects = AxisQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint("project", Lower("name"), name="axis_name")]
        triggers = [tracked()]

    def __str__(self) -> str:
        return self.name

    @property
    def surviving(self) -> "Axis":
        return self.survivor or self


class Determinability(models.TextChoices):
    OPEN = "open", "Open: stated nowhere"
    BURIED = "buried", "Buried: in the main text, but easy to miss"
    SUPPLEMENT = "supplement", "Supplement: the supplement or code settles it"


class DecisionPoint(models.Model):
    """A choice that two implementers could make differently. With no item it is a miss."""

    # Chosen by the writer, so that a decision point can be made offline and sent twice without harm.
    uuid = models.UUIDField(default=uuid.uuid4, db_default=RandomUUID())
    sheet = models.ForeignKey(Sheet, models.PROTECT, related_name="decision_points", db_index=False)
    record = models.ForeignKey(Record, models.PROTECT, null=True, related_name="decision_points")
    item = models.ForeignKey(Item, models.PROTECT, null=True, related_name="decision_points")
    axis = models.ForeignKey(Axis, models.PROTECT, related_name="decision_points")
    question = models.TextField(blank=True, db_default="")
    levels = ArrayField(models.TextField(), blank=True, default=list, db_default=[])
    determinability = models.CharField(max_length=10, choices=Determinability)
    retired = models.BooleanField(default=False, db_default=False)
    revision = models.UUIDField(db_default=RandomUUID())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "uuid"], name="decision_point_uuid"),
            models.CheckConstraint(condition=Q(determinability__in=Determinability.values), name="determinability"),
        ]
        triggers = [
            *triggers.work_on_sheet(),
            never("kept", pgtrigger.Delete | pgtrigger.Truncate, "A decision point is never deleted. Retire it."),
        ]
