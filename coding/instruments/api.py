from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework.exceptions import ValidationError
from rest_framework.generics import ListAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from coding.instruments import editing, importing, serializers, services
from coding.instruments.diff import compare
from coding.instruments.impact import Impact
from coding.instruments.models import Item, Version
from coding.instruments.views import yaml_response
from coding.projects.access import MemberAPIView, validated
from coding.projects.models import Member


@extend_schema(tags=["instrument"])
class InstrumentView(MemberAPIView):
    def answer(self, subject: object, status: int = 200) -> Response:
        return Response(self.get_serializer(subject).data, status=status)


def _impact(member: Member, items: Sequence[Item], number: int) -> dict[str, Any]:
    impact = Impact(member, items, number)
    counts = [
        {"item": i.pk, "key": i.key, "scores": impact.current[i.lineage], "to_recode": impact.to_recode[i.lineage]}
        for i in items
    ]
    return {"items": counts, "withheld_sheets": impact.withheld}


class Versions(InstrumentView, ListAPIView):
    serializer_class = serializers.VersionSerializer
    queryset = Version.objects.none()

    def get_queryset(self) -> QuerySet[Version]:
        return self.member.project.versions.select_related("frozen_by")

    @extend_schema(request=None, responses={201: serializers.VersionSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start a later version, as a draft copy of the latest frozen one."""
        return self.answer(services.start_later_version(self.member), 201)


class OneVersion(InstrumentView):
    serializer_class = serializers.VersionContentSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        return self.answer(services.get_version(self.member, number))

    def put(self, request: Request, project_id: int, number: int) -> Response:
        """Set a draft's name, description and blocks."""
        fields: dict[str, Any] = {"description": services.get_version(self.member, number).description}
        fields |= validated(serializers.VersionContentSerializer, request)
        return self.answer(editing.edit_details(self.member, number, fields.pop("details_revision"), **fields))


class Freeze(InstrumentView):
    serializer_class = serializers.VersionSerializer

    @extend_schema(request=serializers.FreezeSerializer)
    def post(self, request: Request, project_id: int, number: int) -> Response:
        """Freeze the draft for good."""
        return self.answer(services.freeze(self.member, number, **validated(serializers.FreezeSerializer, request)))


class VersionImpact(InstrumentView):
    serializer_class = serializers.ImpactSerializer

    def get(self, request: Request, project_id: int, number: int) -> Response:
        """How many scores an edit of each item would touch, and how many await recoding."""
        return self.answer(_impact(self.member, list(services.get_version(self.member, number).items.all()), number))


class VersionDiff(InstrumentView):
    serializer_class = serializers.DiffSerializer

    def get(self, request: Request, project_id: int, number: int, other: int) -> Response:
        """What changed from version `other` to this one, word by word."""
        return self.answer(compare(services.get_version(self.member, other), services.get_version(self.member, number)))


class Export(InstrumentView):
    @extend_schema(responses={(200, "application/yaml"): str})
    def get(self, request: Request, project_id: int, number: int) -> HttpResponse:
        return yaml_response(services.get_version(self.member, number))

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # The answer is YAML whatever the client accepts, and an error is JSON.
        return super().perform_content_negotiation(request, force=True)


class Import(InstrumentView):
    serializer_class = serializers.InstrumentImportResultSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(request=serializers.InstrumentImportSerializer)
    def post(self, request: Request, project_id: int, number: int) -> Response:
        """Preview a YAML file against the draft. Send it again with the preview's `revision` to apply it."""
        self.member.require_admin()
        given = validated(serializers.InstrumentImportSerializer, request)
        instrument, meaning = importing.read_upload(given["file"]), given["meaning_changed"]
        diff, revision = importing.preview_import(self.member, number, instrument, meaning)
        draft = services.get_version(self.member, number)
        touched = draft.items.filter(lineage__in=[change.item.lineage for change in diff.items])
        impact = _impact(self.member, list(touched), number)
        if applied := given["revision"] is not None:
            diff = importing.apply_import(self.member, number, instrument, given["revision"], meaning)
            revision = services.get_version(self.member, number).revision
        return self.answer({"applied": applied, "revision": revision, "diff": diff, "impact": impact})


class ItemView(InstrumentView):
    serializer_class = serializers.InstrumentItemSerializer


class Items(ItemView):
    @extend_schema(responses={201: serializers.InstrumentItemSerializer})
    def post(self, request: Request, project_id: int, number: int) -> Response:
        """Add an item at the end of its block."""
        return self.answer(editing.add_item(self.member, number, validated(self.serializer_class, request)), 201)


class OneItem(ItemView):
    def get(self, request: Request, project_id: int, number: int, item_id: int) -> Response:
        return self.answer(get_object_or_404(services.get_version(self.member, number).items, pk=item_id))

    @extend_schema(request=serializers.ItemEditSerializer)
    def patch(self, request: Request, project_id: int, number: int, item_id: int) -> Response:
        """Edit an item of the draft. A stale `revision` gives 409 with the item as it is now."""
        changes = validated(serializers.ItemEditSerializer, request, partial=True)
        if "revision" not in changes:
            raise ValidationError({"revision": ["Quote the item's revision, so that no other edit is overwritten."]})
        revision, meaning = changes.pop("revision"), changes.pop("meaning_changed", None)
        return self.answer(editing.edit_item(self.member, number, item_id, revision, changes, meaning))


class Retirement(ItemView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, number: int, item_id: int, retired: bool) -> Response:
        """Retire an item or restore it. Its scores stay either way."""
        return self.answer(editing.set_retired(self.member, number, item_id, retired))


class Move(ItemView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, number: int, item_id: int, up: bool) -> Response:
        """Swap an item with its neighbour in its block."""
        return self.answer(editing.move_item(self.member, number, item_id, up))


VERSIONS = "projects/<int:project_id>/versions/"
VERSION = f"{VERSIONS}<int:number>/"
ITEM = f"{VERSION}items/<int:item_id>/"

urlpatterns = [
    path(VERSIONS, Versions.as_view(), name="versions"),
    path(VERSION, OneVersion.as_view(), name="version"),
    path(f"{VERSION}freeze/", Freeze.as_view(), name="freeze"),
    path(f"{VERSION}impact/", VersionImpact.as_view(), name="impact"),
    path(f"{VERSION}diff/<int:other>/", VersionDiff.as_view(), name="diff"),
    path(f"{VERSION}export/", Export.as_view(), name="export"),
    path(f"{VERSION}import/", Import.as_view(), name="import"),
    path(f"{VERSION}items/", Items.as_view(), name="items"),
    path(ITEM, OneItem.as_view(), name="item"),
    path(f"{ITEM}retire/", Retirement.as_view(), {"retired": True}, name="retire_item"),
    path(f"{ITEM}restore/", Retirement.as_view(), {"retired": False}, name="restore_item"),
    path(f"{ITEM}up/", Move.as_view(), {"up": True}, name="move_up"),
    path(f"{ITEM}down/", Move.as_view(), {"up": False}, name="move_down"),
]
