from django.db import models

from coding.jobs.models import Job
from coding.reruns.models import Experiment


class Bundle(models.Model):
    """The latest zip of an experiment's folder. It is made from what is stored, so it can always be made again."""

    experiment = models.OneToOneField(Experiment, models.CASCADE, related_name="bundle")
    job = models.OneToOneField(Job, models.PROTECT, related_name="bundle")
    version = models.TextField(help_text="A digest of the plan and the results that it holds.")
    file = models.TextField(blank=True, help_text="Its name in storage.")

    def __str__(self) -> str:
        return f"The bundle of experiment {self.experiment_id}"
