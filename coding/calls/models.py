from django.db import models
from django.db.models.functions import Now

from coding.jobs.models import Job
from coding.projects.models import Project
from simulation.api import Budget, Usage


class Account(models.Model):
    """One experiment's recordings, spending and caps. Make one with `coding.calls.gateways.open_account`.

    Workers change the row all the time, so the methods go to the database, and nothing should `save()` it.
    """

    calls = models.BigIntegerField(default=0)
    input_tokens = models.BigIntegerField(default=0)
    output_tokens = models.BigIntegerField(default=0)
    money = models.FloatField(default=0)
    cap_calls = models.BigIntegerField(null=True)
    cap_tokens = models.BigIntegerField(null=True)
    cap_money = models.FloatField(null=True)
    prices = models.JSONField(default=dict, help_text="The project's own prices at launch, by endpoint and model.")

    def spent(self) -> Usage:
        """All that has been charged, calls in flight and calls never answered included."""
        return Usage(*Account.objects.values_list(*Usage._fields).get(pk=self.pk))

    def budget(self) -> Budget:
        caps = {f"cap_{name}": name for name in Budget.model_fields}
        return Budget(**{caps[column]: cap for column, cap in Account.objects.values(*caps).get(pk=self.pk).items()})

    def cap(self, budget: Budget, *, lift: bool = False) -> None:
        """Set the caps that are given, for running workers too. The others stay as they are, or with `lift` go."""
        Account.objects.filter(pk=self.pk).update(**cap_columns(budget, lift))


def cap_columns(budget: Budget, lift: bool = False) -> dict[str, float | None]:
    caps = budget.model_dump(exclude_none=not lift)
    return {f"cap_{name}": cap and min(cap, models.BigIntegerField.MAX_BIGINT) for name, cap in caps.items()}


class Call(models.Model):
    """A recorded call. Until it has a reply, it is its sender's claim to be the one who pays for it."""

    pk = models.CompositePrimaryKey("account", "digest")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    digest = models.BinaryField()
    sender = models.BigIntegerField(help_text="The session that sent it.")
    # JSON in ASCII, kept as text: jsonb would refuse a NUL or a lone surrogate.
    request = models.TextField(null=True)
    reply = models.TextField(null=True)

    class Meta:
        indexes = [models.Index(fields=["account"], condition=models.Q(reply=None), name="call_unanswered")]


class Build(models.Model):
    """What answered when a model was asked for."""

    pk = models.CompositePrimaryKey("account", "asked", "model", "fingerprint")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    asked = models.TextField()
    model = models.TextField()
    fingerprint = models.TextField()
    calls = models.BigIntegerField()
    first_day = models.TextField()
    last_day = models.TextField()


class FaultCount(models.Model):
    pk = models.CompositePrimaryKey("account", "name")
    account = models.ForeignKey(Account, models.CASCADE, related_name="+", db_index=False)
    name = models.TextField()
    count = models.BigIntegerField()
    last = models.TextField()


class Traffic(models.Model):
    """An endpoint's adaptive limit, and who holds its places. `coding.calls.limit` alone reads and writes it."""

    endpoint = models.TextField(primary_key=True)
    version = models.BigIntegerField()
    state = models.TextField()


class ProjectPrice(models.Model):
    """What a project's admin says a million tokens cost, where the operator has not said."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="prices")
    endpoint = models.TextField()
    model = models.TextField()
    input = models.FloatField()
    output = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "endpoint", "model"], name="one_price")]


class Trial(models.Model):
    """One tiny call that a worker makes, to test an endpoint."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    job = models.OneToOneField(Job, models.PROTECT, related_name="+")
    endpoint = models.TextField()
    model = models.TextField()
    created_at = models.DateTimeField(db_default=Now())
    answer = models.TextField(blank=True)
    answered_by = models.TextField(blank=True)
    seconds = models.FloatField(null=True)
    cause = models.TextField(blank=True)

    @property
    def failure(self) -> str:
        return self.cause or self.job.error
