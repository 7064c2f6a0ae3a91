"""One-time links: made here, passed on by a person, and spent once."""

import secrets
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from coding.errors import Refusal
from coding.projects.authentication import digest
from coding.projects.models import Link, Purpose, User

LIFETIMES = {
    Purpose.FIRST_ADMIN: timedelta(days=7),
    Purpose.INVITATION: timedelta(days=7),
    Purpose.RESET: timedelta(days=1),
}


def issue(purpose: Purpose, **fields: Any) -> tuple[Link, str]:
    """A new link and its path, which cannot be had again."""
    secret = secrets.token_urlsafe(32)
    expiry = timezone.now() + LIFETIMES[purpose]
    link = Link.objects.create(purpose=purpose, digest=digest(secret), expires_at=expiry, **fields)
    return link, reverse(f"projects:{purpose}", args=[secret])


def live(purpose: Purpose) -> QuerySet[Link]:
    return Link.objects.filter(purpose=purpose, expires_at__gt=timezone.now())


def find(purpose: Purpose, secret: str) -> Link | None:
    return live(purpose).filter(digest=digest(secret)).first()


def spend(link: Link) -> None:
    """Call inside the transaction that acts on the link. Of two that race, only one deletes the row."""
    if not Link.objects.filter(pk=link.pk, expires_at__gt=timezone.now()).delete()[0]:
        raise Refusal("This link has been used, has been revoked or has expired. Ask for a new one.")


def absolute(request: HttpRequest, path: str) -> str:
    return settings.FORKPOINT_URL + path if settings.FORKPOINT_URL else request.build_absolute_uri(path)


@transaction.atomic
def first_admin_link() -> str | None:
    """The path that creates the first admin, while the server has none. It replaces any earlier one."""
    Link.objects.filter(purpose=Purpose.FIRST_ADMIN).delete()
    return None if User.objects.filter(is_server_admin=True).exists() else issue(Purpose.FIRST_ADMIN)[1]
