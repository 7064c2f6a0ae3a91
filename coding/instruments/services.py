"""The life of a version: drafted, frozen, succeeded."""

from django.utils import timezone

from coding.errors import Refusal
from coding.history.acting import acting
from coding.instruments.models import Item, Version
from coding.projects.models import Member
from simulation import api as protocol


def start_instrument(member: Member, instrument: protocol.Instrument) -> Version:
    """Give a new project its first draft."""
    member.require_admin()
    content = instrument.model_dump(mode="json")
    items = content.pop("items")
    with acting(member.user_id):
        draft = Version.objects.create(project=member.project, number=1, **content)
        Item.objects.bulk_create(Item(version=draft, position=place, **item) for place, item in enumerate(items))
    return draft


def freeze(member: Member) -> Version:
    member.require_admin()
    with acting(member.user_id):
        draft = member.project.versions.select_for_update(no_key=True).filter(frozen_at=None).first()
        if draft is None:
            raise Refusal("There is no draft to freeze.")
        draft.frozen_at, draft.frozen_by_id = timezone.now(), member.user_id
        draft.sha256 = protocol.instrument_sha256(draft.as_instrument())
        draft.save()
    return draft
