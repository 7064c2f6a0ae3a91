"""Changes to a draft. None of them deletes a score."""

from collections.abc import Sequence
from copy import copy
from typing import Any, TypeVar

from django.shortcuts import get_object_or_404
from pydantic import BaseModel, ValidationError

from coding.errors import Conflict, Refusal
from coding.instruments.impact import has_work
from coding.instruments.models import Item, Version
from coding.instruments.services import editing
from coding.projects.models import Member
from simulation import api as protocol

Part = TypeVar("Part", bound=BaseModel)

# What a coder scores against. A change to one of these is a change of meaning unless the admin says otherwise.
MEANING = ("scope", "question", "anchor_0", "anchor_1", "anchor_2", "not_applicable")


def _checked(model: type[Part], fields: dict[str, Any]) -> dict[str, Any]:
    try:
        return model.model_validate(fields).model_dump(mode="json")
    except ValidationError as error:
        raise Refusal(f"Not saved: {protocol.explain(model, error.errors()[0])[1]}.") from None


def _check_place(item: Item) -> None:
    """The item's block exists, and its key is its own. Retired items keep their keys, since scores name them."""
    if item.block not in (blocks := [block["key"] for block in item.version.blocks]):
        raise Refusal(f"{item.key} is in block '{item.block}', but the blocks are {', '.join(blocks)}.")
    for other in item.version.items.exclude(pk=item.pk).only("version", "key", "title", "retired"):
        if protocol.fold_key(other.key) == protocol.fold_key(item.key):
            advice = "Restore that retired item, or choose another key." if other.retired else "Choose another."
            raise Refusal(f"The key '{item.key}' is taken by {other}. {advice}")


def revised(item: Item, content: dict[str, Any], meaning_changed: bool | None = None) -> Item:
    """An unsaved copy of the item with this content."""
    after = copy(item)
    for name, value in content.items():
        setattr(after, name, value)
    if after.scope != item.scope and has_work(item):
        raise Refusal(
            f"{item.key} has scores or decision points, which would have no place under another scope. "
            "Retire it and add an item with a new key."
        )
    if meaning_changed is None:
        meaning_changed = any(getattr(item, name) != getattr(after, name) for name in MEANING)
    if after.scope != item.scope or (meaning_changed and after.content != item.content):
        after.meaning += 1
    return after


def proposed(item: Item, changes: dict[str, Any], meaning_changed: bool | None = None) -> Item:
    """What an edit would make of the item, checked but not saved."""
    after = revised(item, _checked(protocol.Item, item.content | changes), meaning_changed)
    _check_place(after)
    return after


def edit_item(
    member: Member,
    number: int,
    item_id: int,
    revision: str,
    changes: dict[str, Any],
    meaning_changed: bool | None = None,
) -> Item:
    with editing(member, number) as draft:
        # The row lock also holds off a first score while the scope is being changed.
        item = get_object_or_404(draft.items.select_for_update(), pk=item_id)
        if item.revision != revision:
            current = item.content | {"revision": item.revision}
            raise Conflict(f"{item.key} was changed by someone else, or in another tab, since you opened it.", current)
        after = proposed(item, changes, meaning_changed)
        after.save()
        if after.block != item.block:
            _put_last_in_block(draft, after)
    return after


def add_item(member: Member, number: int, content: dict[str, Any]) -> Item:
    with editing(member, number) as draft:
        item = Item(version=draft, position=draft.items.count(), **_checked(protocol.Item, content))
        _check_place(item)
        item.save()
        _put_last_in_block(draft, item)
    return item


def set_retired(member: Member, number: int, item_id: int, retired: bool) -> Item:
    with editing(member, number) as draft:
        item = get_object_or_404(draft.items, pk=item_id)
        if not retired:
            _check_place(item)
        elif not draft.items.filter(retired=False).exclude(pk=item.pk).exists():
            raise Refusal("An instrument needs at least one item. Add another before retiring this one.")
        item.retired = retired
        item.save()
    return item


def move_item(member: Member, number: int, item_id: int, up: bool) -> Item:
    """Swap the item with its neighbour in its block."""
    with editing(member, number) as draft:
        item = get_object_or_404(draft.items, pk=item_id)
        block = draft.items.filter(block=item.block, retired=False)
        other = (
            block.filter(position__lt=item.position).last() if up else block.filter(position__gt=item.position).first()
        )
        if other:
            item.position, other.position = other.position, item.position
            Item.objects.bulk_update([item, other], ["position"])
    return item


def edit_details(
    member: Member, number: int, revision: str, name: str, description: str, blocks: Sequence[dict[str, str]]
) -> Version:
    """Set the name, description and blocks. A block with `was` had that key before, and keeps its items."""
    with editing(member, number) as draft:
        if revision != draft.details_revision:
            current = draft.details | {"details_revision": draft.details_revision}
            raise Conflict("The name, description or blocks were changed since you opened them.", current)
        listed = [_checked(protocol.Block, {"key": block["key"], "title": block["title"]}) for block in blocks]
        order = [block["key"] for block in listed]
        keys = {key: key for key in order}
        keys |= {given["was"]: key for given, key in zip(blocks, order, strict=True) if given.get("was")}
        items = list(draft.items.all())
        for item in items:
            if item.block not in keys and not item.retired:
                raise Refusal(f"Block {item.block} still holds {item.key}. Move or retire its items first.")
            item.block = keys.get(item.block, item.block)
        kept = [keys[block["key"]] for block in draft.blocks if block["key"] in keys]
        content = [item.content for item in items if not item.retired]
        checked = _checked(
            protocol.Instrument, {"name": name, "description": description, "blocks": listed, "items": content}
        )
        draft.name, draft.description, draft.blocks = checked["name"], checked["description"], listed
        draft.save()
        if kept != [key for key in order if key in kept]:
            items.sort(key=lambda item: _rank(draft, item))
        _save_order(items, "block")
    return draft


def _rank(draft: Version, item: Item) -> int:
    return next((place for place, block in enumerate(draft.blocks) if block["key"] == item.block), len(draft.blocks))


def _put_last_in_block(draft: Version, item: Item) -> None:
    others = list(draft.items.exclude(pk=item.pk))
    live = [(place, other) for place, other in enumerate(others, 1) if not other.retired]
    same = [place for place, other in live if other.block == item.block]
    earlier = [place for place, other in live if _rank(draft, other) < _rank(draft, item)]
    others.insert(max(same or earlier, default=0), item)
    _save_order(others)


def _save_order(items: list[Item], *also: str) -> None:
    for place, item in enumerate(items):
        item.position = place
    Item.objects.bulk_update(items, ["position", *also])
