"""How a project screens, what its screeners decided, and the samples drawn from what they included."""

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from coding.history.triggers import append_only, tracked
from coding.papers.models import Paper
from coding.projects.models import Member, Project


class Step(models.TextChoices):
    """Each has the value of the `Stage` at which a paper waits for it."""

    TITLE_ABSTRACT = "title_abstract", "Title and abstract"
    FULL_TEXT = "full_text", "Full text"


class Verdict(models.TextChoices):
    INCLUDE = "include"
    EXCLUDE = "exclude"
    NOT_RETRIEVED = "not_retrieved", "Not retrieved"


class Basis(models.TextChoices):
    OWN = "own", "A screener's own"
    RULING = "ruling"
    IMPORTED = "imported"


def published_criteria() -> list[dict[str, str]]:
    """The eligibility rules of the ODD+LLM study (Downes et al., 2026)."""
    venues = (
        "ACL, EMNLP, NAACL, COLING, NeurIPS, ICML, ICLR, AAAI, IJCAI, AAMAS, ICWSM, WWW, CHI, JASSS, Science Advances, "
        "Nature Human Behaviour, PNAS or arXiv (cs.MA, cs.CL, physics.soc-ph)"
    )
    criteria = {
        "No LLM agent over time": "At least one LLM agent is queried over two or more time steps.",
        "No state across steps": "State carries across steps.",
        "No interaction": "The agent interacts with other agents.",
        "Outside the years": "Published from 2023 to 2026.",
        "Outside the venues": f"Published in {venues}.",
    }
    return [{"requirement": requirement, "reason": reason} for reason, requirement in criteria.items()]


class Rules(models.Model):
    project = models.OneToOneField(Project, models.PROTECT, related_name="+")
    # Each is a requirement, and the reason given for a paper that fails it.
    criteria = models.JSONField(default=published_criteria)
    title_abstract_screeners = models.PositiveSmallIntegerField(default=1)
    full_text_screeners = models.PositiveSmallIntegerField(default=1)

    class Meta:
        triggers = [tracked()]
        constraints = [
            models.CheckConstraint(
                condition=Q(title_abstract_screeners__in=[1, 2], full_text_screeners__in=[1, 2]), name="one_or_two"
            )
        ]

    @classmethod
    def of(cls, project: Project) -> "Rules":
        """The defaults, unsaved, until an admin changes them."""
        return cls.objects.filter(project=project).first() or cls(project=project)

    def screeners(self, step: str) -> int:
        return getattr(self, f"{step}_screeners")


class Decision(models.Model):
    """A verdict on one paper at one step. A ruling or an imported decision settles the step by itself."""

    paper = models.ForeignKey(Paper, models.CASCADE, related_name="decisions")
    step = models.CharField(max_length=14, choices=Step)
    basis = models.CharField(max_length=8, choices=Basis, default=Basis.OWN)
    screener = models.ForeignKey(Member, models.PROTECT, related_name="decisions")
    verdict = models.CharField(max_length=13, choices=Verdict)
    reason = models.TextField(blank=True)
    note = models.TextField(blank=True)
    at = models.DateTimeField(auto_now=True)
    # Names the write that left this state, so that a stale tab overwrites nothing.
    revision = models.UUIDField(null=True)

    class Meta:
        triggers = [tracked()]
        constraints = [
            models.UniqueConstraint(fields=["paper", "step", "screener"], condition=Q(basis="own"), name="one_verdict"),
            models.UniqueConstraint(fields=["paper", "step"], condition=~Q(basis="own"), name="one_ruling"),
            models.CheckConstraint(
                condition=Q(step=Step.FULL_TEXT, verdict__in=Verdict.values)
                | Q(step=Step.TITLE_ABSTRACT, verdict__in=[Verdict.INCLUDE, Verdict.EXCLUDE]),
                name="verdict_fits_step",
            ),
        ]


class Purpose(models.TextChoices):
    PASS_1 = "pass_1", "Pass-1 sample"
    DOUBLE_CODING = "double_coding", "Double-coded subset"


class Draw(models.Model):
    """A stratified sample, with all that is needed to draw it again. Every draw stays on record."""

    project = models.ForeignKey(Project, models.PROTECT, related_name="draws")
    purpose = models.CharField(max_length=13, choices=Purpose)
    seed = models.PositiveBigIntegerField()
    frame = models.JSONField(help_text="The keys of the papers drawn from, by stratum.")
    drawn = models.JSONField(help_text="The keys of the papers drawn, by stratum.")
    papers = ArrayField(models.BigIntegerField())
    by = models.ForeignKey(Member, models.PROTECT, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        triggers = [append_only()]

    @property
    def frame_size(self) -> int:
        return sum(map(len, self.frame.values()))

    @property
    def strata(self) -> list[tuple[str, int, list[str]]]:
        """Each stratum's name, size and drawn keys."""
        return [(name, len(keys), self.drawn[name]) for name, keys in sorted(self.frame.items())]
