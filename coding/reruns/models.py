from django.db import models

from coding.jobs.models import Job
from coding.projects.models import Member, Project
from simulation.api import PUBLISHED_POLICIES, TableBootstrap


class Pairing(models.TextChoices):
    RANDOM_PAIR = "random_pair", "Random pair"
    PERFECT_MATCHING = "perfect_matching", "Perfect matching"


class ExperimentQuerySet(models.QuerySet["Experiment"]):
    def visible_to(self, member: Member) -> "ExperimentQuerySet":
        return self.filter(project=member.project_id).select_related("job", "launched_by").prefetch_related("arms")


class Experiment(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="experiments")
    launched_by = models.ForeignKey(Member, models.RESTRICT, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="experiment")
    seeds = models.PositiveIntegerField(help_text="Every arm runs the seeds from 0 up to, but not including, this.")
    resamples = models.PositiveIntegerField(help_text="How often each policy table is resampled for the interval.")
    seeds_per_resample = models.PositiveIntegerField()

    objects = ExperimentQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"Experiment {self.pk}"

    @property
    def bootstrap(self) -> TableBootstrap:
        return TableBootstrap(self.resamples, self.seeds_per_resample)


class Arm(models.Model):
    experiment = models.ForeignKey(Experiment, models.CASCADE, related_name="arms")
    model = models.TextField(help_text="The name of a published policy.")
    pairing = models.TextField(choices=Pairing)
    scenario = models.JSONField(help_text="As launched, so that a change to the shipped one cannot alter a run.")
    summary = models.JSONField(null=True, blank=True, help_text="Empty until all of the arm's runs have ended.")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["experiment", "model", "pairing"], name="arm_once")]

    def __str__(self) -> str:
        return f"{PUBLISHED_POLICIES[self.model].model}, {self.get_pairing_display().lower()}"

    @property
    def key(self) -> str:
        return f"{self.model}/{self.pairing}"

    @property
    def as_published(self) -> bool:
        """Whether the published runs had this arm's design, and so can be set beside it."""
        return self.pairing == Pairing.RANDOM_PAIR


class Chunk(models.Model):
    """The results of consecutive seeds, saved together."""

    arm = models.ForeignKey(Arm, models.CASCADE, related_name="chunks")
    resampled = models.BooleanField(help_text="Whether these runs belong to the bootstrap of the table.")
    first_seed = models.PositiveIntegerField()
    sweep = models.BinaryField()

    class Meta:
        ordering = ["first_seed"]
        constraints = [models.UniqueConstraint(fields=["arm", "resampled", "first_seed"], name="chunk_once")]

    def __str__(self) -> str:
        return f"{self.arm}, from seed {self.first_seed}"
