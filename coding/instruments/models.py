"""A project's instrument, version by version."""

import hashlib
import json
import uuid
from typing import Any

import pgtrigger
from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from coding.history.triggers import ANY_WRITE, refuse, tracked
from coding.projects.models import Project
from simulation import api as protocol

FROZEN = refuse("A frozen version never changes. Start a later version instead.")


def _revision(*state: object) -> str:
    return hashlib.sha256(json.dumps(state, sort_keys=True).encode()).hexdigest()[:16]


class Version(models.Model):
    project = models.ForeignKey(Project, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    blocks = models.JSONField(default=list)
    frozen_at = models.DateTimeField(null=True)
    frozen_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    sha256 = models.CharField(max_length=64, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="version_number"),
            models.UniqueConstraint(fields=["project"], condition=Q(frozen_at=None), name="one_draft"),
            models.CheckConstraint(
                condition=Q(frozen_at=None, frozen_by=None, sha256="")
                | Q(frozen_at__isnull=False, frozen_by__isnull=False, sha256__regex="^[0-9a-f]{64}$"),
                name="freezing_is_recorded",
            ),
        ]
        triggers = [
            tracked(),
            pgtrigger.Trigger(
                name="frozen",
                when=pgtrigger.Before,
                operation=pgtrigger.Update | pgtrigger.Delete,
                condition=pgtrigger.Q(old__frozen_at__isnull=False),
                func=FROZEN,
            ),
        ]

    def __str__(self) -> str:
        return f"v{self.number}" if self.frozen else f"v{self.number} (draft)"

    @property
    def frozen(self) -> bool:
        return self.frozen_at is not None

    @property
    def details(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "blocks": self.blocks}

    @property
    def details_revision(self) -> str:
        return _revision(self.details)

    @property
    def revision(self) -> str:
        """Names the state of the whole version. An import or a freeze quotes it, to show what the admin saw."""
        return _revision(self.details, [item.revision for item in self.items.all()])

    def as_instrument(self) -> protocol.Instrument:
        """The content: what is hashed, exported and coded against. Retired items are no part of it."""
        items = list(self.items.filter(retired=False).values(*protocol.Item.model_fields))
        return protocol.Instrument.model_validate(self.details | {"items": items})


class Scope(models.TextChoices):
    SYSTEM = "system"
    ROLE = "role"
    CALL_SITE = "call_site", "Call site"


class Item(models.Model):
    version = models.ForeignKey(Version, models.PROTECT, related_name="items")
    position = models.PositiveIntegerField()
    # The same item in every version, even when its key changes.
    lineage = models.UUIDField(default=uuid.uuid4, editable=False)
    # Goes up with each change of meaning. A score counts only while it carries the same number.
    meaning = models.PositiveIntegerField(default=1)
    retired = models.BooleanField(default=False)

    key = models.CharField(max_length=20)
    block = models.CharField(max_length=20)
    scope = models.CharField(max_length=10, choices=Scope, default=Scope.SYSTEM)
    layer = models.CharField(max_length=200, blank=True)
    title = models.CharField(max_length=200)
    question = models.TextField()
    anchor_0 = models.TextField()
    anchor_1 = models.TextField()
    anchor_2 = models.TextField()
    not_applicable = models.TextField(blank=True)
    example = models.TextField(blank=True)
    cues = ArrayField(models.TextField(), default=list, blank=True)
    axes = models.JSONField(default=list, blank=True)
    minimum_disclosure = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["version", "lineage"], name="item_once_in_a_version")]
        triggers = [
            tracked(),
            pgtrigger.Trigger(
                name="frozen",
                when=pgtrigger.Before,
                operation=ANY_WRITE,
                # FOR SHARE makes an edit wait for a freeze that is under way, and a freeze for an edit.
                func=f"""
                    IF (SELECT bool_or(frozen_at IS NOT NULL) FROM (
                        SELECT frozen_at FROM instruments_version WHERE id IN (OLD.version_id, NEW.version_id) FOR SHARE
                    ) AS versions) THEN {FROZEN} END IF;
                    RETURN COALESCE(NEW, OLD);
                """,
            ),
        ]

    def __str__(self) -> str:
        return f"{self.key} {self.title}"

    @property
    def content(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in protocol.Item.model_fields}

    @property
    def revision(self) -> str:
        """Names this state of the item. An edit quotes it, so that a stale tab overwrites nothing."""
        return _revision(self.content, self.meaning, self.retired)
