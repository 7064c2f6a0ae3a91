"""Renaming and merging axes. No sheet is written to: a merged axis is read as the one that survives."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.shortcuts import get_object_or_404

from coding.consensus.models import DistinctAxes
from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.projects.models import Member
from coding.sheets.models import Axis


def rename(member: Member, axis_id: int, name: str, was: str | None = None) -> Axis:
    """The old name goes on finding the axis, since the instrument and the coders' habits still offer it."""
    name = " ".join(name.split())
    with _changing(member):
        axis = _live(member, axis_id)
        if was is not None and axis.name not in (was, name):
            raise Conflict(f"“{was}” was renamed elsewhere and is now “{axis}”.", {"name": axis.name})
        holder = member.project.axes.named(name).first()
        if holder and holder != axis:
            if holder.surviving != axis:
                raise Refusal(f"“{name}” is already a name of “{holder.surviving}”. Merge the two instead.")
            if not holder.former_name:
                raise Refusal(f"“{holder}” was merged into this axis. Undo that, and merge them the other way round.")
            # Out of the way for a moment, since no two axes may share a name.
            Axis.objects.filter(pk=holder.pk).update(name=f" {holder.pk}")
        former, axis.name = axis.name, name
        axis.save()
        if holder != axis:
            alias = holder or Axis(project=member.project, former_name=True, survivor=axis)
            alias.name, alias.merged_into = former, axis
            alias.save()
    return axis


def merge(member: Member, axis_ids: Collection[int], into: int) -> Axis:
    with _changing(member):
        survivor = _live(member, into)
        merged = [_live(member, pk).pk for pk in set(axis_ids) - {into}]
        if not merged:
            raise Refusal(f"Choose another axis to merge into “{survivor}”.")
        Axis.objects.filter(survivor__in=merged).update(survivor=survivor)
        Axis.objects.filter(pk__in=merged).update(merged_into=survivor, survivor=survivor)
    return survivor


def unmerge(member: Member, axis_id: int) -> Axis:
    """Make a merged axis its own again, with its decision points and whatever had been merged into it."""
    with _changing(member):
        axis = get_object_or_404(member.project.axes, pk=axis_id, former_name=False)
        if axis.survivor_id is None:
            raise Refusal(f"“{axis}” is not merged into another axis.")
        below = [axis.pk]
        while below := list(Axis.objects.filter(merged_into__in=below).values_list("pk", flat=True)):
            Axis.objects.filter(pk__in=below).update(survivor=axis)
        axis.merged_into = axis.survivor = None
        axis.save()
    return axis


def keep_apart(member: Member, axis_id: int, other_id: int) -> None:
    """Stop offering these two as twins."""
    with _changing(member):
        first, second = (_live(member, pk) for pk in sorted([axis_id, other_id]))
        if first == second:
            raise Refusal("Choose two different axes.")
        DistinctAxes.objects.get_or_create(first=first, second=second)


@contextmanager
def _changing(member: Member) -> Iterator[None]:
    member.require_admin()
    with acting(member.user_id):
        member.project.lock()
        yield


def _live(member: Member, axis_id: int) -> Axis:
    axis = get_object_or_404(member.project.axes, pk=axis_id)
    if axis.survivor:
        raise Conflict(f"“{axis}” has been merged into “{axis.survivor}”.", {"merged_into": axis.survivor_id})
    return axis
