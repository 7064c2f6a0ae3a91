"""The life of a version: drafted, frozen, succeeded."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404
from django.utils import timezone

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.instruments.models import Item, Version
from coding.projects.models import Member
from simulation import api as protocol


def get_version(member: Member, number: int) -> Version:
    return get_object_or_404(member.project.versions.select_related("frozen_by"), number=number)


def require_draft(version: Version) -> Version:
    if version.frozen:
        raise Refusal(f"Version {version.number} is frozen and never changes. Make the change in a later version.")
    return version


@contextmanager
def editing(member: Member, number: int, revision: str | None = None) -> Iterator[Version]:
    """A transaction in which the draft is this admin's alone. With a revision, it must still be as they saw it."""
    member.require_admin()
    with acting(member.user_id):
        draft = require_draft(get_object_or_404(member.project.versions.select_for_update(no_key=True), number=number))
        if revision is not None and revision != draft.revision:
            raise Conflict(
                "The draft has changed since you looked at it. Check it again.", {"revision": draft.revision}
            )
        yield draft


def start_instrument(member: Member, instrument: protocol.Instrument) -> Version:
    """Give a new project its first draft."""
    member.require_admin()
    content = instrument.model_dump(mode="json")
    items = content.pop("items")
    with acting(member.user_id):
        draft = Version.objects.create(project=member.project, number=1, **content)
        Item.objects.bulk_create(Item(version=draft, position=place, **item) for place, item in enumerate(items))
    return draft


def freeze(member: Member, number: int | None = None, revision: str | None = None) -> Version:
    """Freeze the draft, which is the latest version unless a number says which one the admin was looking at."""
    with editing(member, member.project.versions.count() if number is None else number, revision) as draft:
        draft.frozen_at, draft.frozen_by_id = timezone.now(), member.user_id
        draft.sha256 = protocol.instrument_sha256(draft.as_instrument())
        draft.save()
    return draft


def start_later_version(member: Member) -> Version:
    """A new draft that begins as a copy of the latest frozen version."""
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        latest = member.project.versions.latest("number")
        if not latest.frozen:
            raise Refusal(f"Version {latest.number} is still a draft. Edit it, or freeze it first.")
        draft = Version.objects.create(project=member.project, number=latest.number + 1, **latest.details)
        # Retired items come too, so that one can be restored with its scores.
        items = list(latest.items.all())
        for item in items:
            item.pk, item.version = None, draft
        Item.objects.bulk_create(items)
    return draft
