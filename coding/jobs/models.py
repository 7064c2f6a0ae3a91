from django.db import models
from django.db.models.functions import Now


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"
        CANCELLED = "cancelled"

    ACTIVE = (State.QUEUED, State.RUNNING)

    handler = models.TextField(help_text="The dotted path of the function that does the work.")
    queue = models.TextField()
    state = models.TextField(choices=State, default=State.QUEUED)
    done = models.PositiveBigIntegerField(default=0)
    total = models.PositiveBigIntegerField()
    # What the handler last told of work that it has not saved yet.
    share = models.FloatField(default=0, db_default=0)
    activity = models.TextField(blank=True, default="", db_default="")
    error = models.TextField(blank=True)
    attempt = models.PositiveIntegerField(default=0, help_text="Only the latest attempt may save.")
    losses = models.PositiveIntegerField(default=0, help_text="Attempts that vanished since the last saved chunk.")
    # The database's clock throughout, since workers on other machines may disagree about the time.
    heartbeat_at = models.DateTimeField(db_default=Now())
    created_at = models.DateTimeField(db_default=Now())
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["state"], name="job_state")]

    def __str__(self) -> str:
        return f"Job {self.pk} ({self.state}, {self.done} of {self.total})"

    @property
    def active(self) -> bool:
        return self.state in self.ACTIVE

    @property
    def percent(self) -> int:
        if self.state == self.State.DONE:
            return 100
        return min(100, max(100 * self.done // max(self.total, 1), int(100 * self.share)))
