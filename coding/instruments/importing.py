"""An instrument's YAML file: read, previewed against the draft, and applied to it."""

from collections.abc import Collection
from copy import copy

from django.core.files.uploadedfile import UploadedFile

from coding.formats.grids import decode
from coding.formats.instrument import read_instrument
from coding.instruments.diff import Diff, compare_fields, compare_items
from coding.instruments.editing import revised
from coding.instruments.models import Item, Version
from coding.instruments.services import editing
from coding.limits import Limit
from coding.projects.models import Member
from simulation import api as protocol


def read_upload(upload: UploadedFile) -> protocol.Instrument:
    Limit.INSTRUMENT.hold(file := str(upload.name), upload.size or 0)
    return read_instrument(file, decode(file, upload.read()))


def _items_after(
    draft: Version, instrument: protocol.Instrument, meaning_changed: Collection[str] | None
) -> list[Item]:
    """The draft's items as the file would leave them: matched by key, and retired where the file lacks them."""
    stored = {protocol.fold_key(item.key): item for item in draft.items.all()}
    chosen = None if meaning_changed is None else {protocol.fold_key(key) for key in meaning_changed}
    items = []
    for content in instrument.model_dump(mode="json")["items"]:
        key = protocol.fold_key(content["key"])
        if key in stored:
            items.append(revised(stored.pop(key), content, None if chosen is None else key in chosen))
        else:
            items.append(Item(version=draft, **content))
    listed = len(items)
    items += map(copy, stored.values())
    for place, item in enumerate(items):
        item.position, item.retired = place, place >= listed
    return items


def _diff(draft: Version, instrument: protocol.Instrument, items: list[Item]) -> Diff:
    details = instrument.model_dump(mode="json", exclude={"items"})
    return Diff(compare_fields(draft.details, details), compare_items(list(draft.items.all()), items))


def preview_import(
    member: Member, number: int, instrument: protocol.Instrument, meaning_changed: Collection[str] | None = None
) -> tuple[Diff, str]:
    """What the import would change, and the revision of the draft for which that holds."""
    with editing(member, number) as draft:
        return _diff(draft, instrument, _items_after(draft, instrument, meaning_changed)), draft.revision


def apply_import(
    member: Member,
    number: int,
    instrument: protocol.Instrument,
    revision: str,
    meaning_changed: Collection[str] | None = None,
) -> Diff:
    """`meaning_changed` lists the keys whose edit changes their meaning. Without it, the fields that changed decide."""
    with editing(member, number, revision) as draft:
        stored = {item.pk: (item.revision, item.position) for item in draft.items.select_for_update()}
        items = _items_after(draft, instrument, meaning_changed)
        diff = _diff(draft, instrument, items)
        Version.objects.filter(pk=draft.pk).update(**instrument.model_dump(mode="json", exclude={"items"}))
        Item.objects.bulk_create(
            [item for item in items if stored.get(item.pk) != (item.revision, item.position)],
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[*protocol.Item.model_fields, "position", "meaning", "retired"],
        )
    return diff
