"""Accounts, projects and who belongs to them."""

import uuid
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import PermissionDenied
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower

from coding.history.triggers import tracked


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "User":
        user = self.model(username=username, **fields)
        user.set_password(password)
        user.save()
        return user


class User(AbstractBaseUser):
    username = models.CharField(max_length=100, unique=True, validators=[UnicodeUsernameValidator()])
    name = models.CharField(max_length=150, blank=True)
    is_active = models.BooleanField(default=True)
    # Manages accounts. It opens no project: only membership does.
    is_server_admin = models.BooleanField(default=False)
    # Keeps unsent work in a browser apart from that of other accounts, and of other servers at the same address.
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)

    USERNAME_FIELD = "username"
    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message="That username is taken."
            )
        ]

    def __str__(self) -> str:
        return self.name or self.username


class Token(models.Model):
    """An API key. Only its digest is kept."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)


class Project(models.Model):
    name = models.CharField(max_length=200)
    description = models.TextField(blank=True)
    strata = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    claim_types = ArrayField(models.CharField(max_length=200), default=list, blank=True)
    synthetic = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        triggers = [tracked()]

    def __str__(self) -> str:
        return self.name

    def lock(self) -> None:
        """Until the transaction ends, hold off others who would number or name things in this project."""
        Project.objects.select_for_update(no_key=True).values("pk").get(pk=self.pk)


class Role(models.TextChoices):
    ADMIN = "admin"
    CODER = "coder"
    VIEWER = "viewer"


class Member(models.Model):
    """A person's place in one project, and the author of their sheets.

    Removing someone deactivates this row, so their work stays theirs. A coder named in an imported table has no
    account until someone is invited to take their place.
    """

    project = models.ForeignKey(Project, models.PROTECT, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="memberships")
    handle = models.CharField(max_length=100, help_text="The coder's name in this project's tables.")
    role = models.CharField(max_length=10, choices=Role)
    active = models.BooleanField(default=True)

    class Meta:
        triggers = [tracked()]
        constraints = [
            models.UniqueConstraint(fields=["project", "user"], name="one_membership"),
            models.UniqueConstraint("project", Lower("handle"), name="handle_in_any_case"),
            models.CheckConstraint(condition=~Q(handle__iexact="consensus"), name="consensus_is_reserved"),
            models.CheckConstraint(condition=Q(role__in=Role.values), name="known_role"),
        ]

    def __str__(self) -> str:
        return self.handle

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def can_code(self) -> bool:
        return self.role != Role.VIEWER

    def require_admin(self) -> None:
        if not self.is_admin:
            raise PermissionDenied("Only this project's admins can do that.")


class Purpose(models.TextChoices):
    FIRST_ADMIN = "first_admin"
    INVITATION = "invitation"
    RESET = "reset"


class Link(models.Model):
    """A one-time address that stands in for an email. Only its secret's digest is kept, and only until it is used."""

    purpose = models.CharField(max_length=11, choices=Purpose)
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+")
    expires_at = models.DateTimeField()

    # Of a reset.
    account = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="reset_links")

    # Of an invitation.
    project = models.ForeignKey(Project, models.CASCADE, null=True, related_name="invitations")
    role = models.CharField(max_length=10, choices=Role, blank=True)
    note = models.CharField(max_length=200, blank=True)
    takes_over = models.ForeignKey(Member, models.CASCADE, null=True, related_name="+")
