"""The sheet's API. The sheet page saves through these same routes."""

from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django_filters import rest_framework as filters
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from coding.errands.api import PREFER, JobSerializer, respond
from coding.projects.access import MemberAPIView
from coding.projects.members import with_handles
from coding.sheets import carrying, queue, records, serializers, sharing, submission, writing
from coding.sheets.content import opened_sheet, sheet_content
from coding.sheets.gaps import gaps
from coding.sheets.history import history
from coding.sheets.models import Axis, Sheet
from coding.site.parsers import JSONParser


class SheetFilter(filters.FilterSet):
    paper = filters.CharFilter("paper__key", "iexact", label="The paper's key")
    coder = filters.CharFilter("coder__handle", "iexact")
    submitted = filters.BooleanFilter("submitted_at", "isnull", exclude=True)


class SheetList(MemberAPIView, ListAPIView):
    """The sheets that you may see."""

    serializer_class = serializers.SheetSerializer
    filterset_class = SheetFilter
    queryset = Sheet.objects.none()

    def get_queryset(self) -> QuerySet[Sheet]:
        return Sheet.objects.visible_to(self.member).select_related("paper", "coder", "version").order_by("pk")


class Queue(SheetList):
    """Your open sheets, starting with the one that you last worked on."""

    def get_queryset(self) -> QuerySet[Sheet]:
        return queue.to_code(self.member).select_related("coder")


class AxisList(MemberAPIView, ListAPIView):
    serializer_class = serializers.AxisSerializer
    queryset = Axis.objects.none()

    def get_queryset(self) -> QuerySet[Axis]:
        return self.member.project.axes.live().order_by("name")


class SheetView(MemberAPIView):
    pagination_class = None
    filter_backends = ()
    # In a form, a missing boolean would read as false.
    parser_classes = (JSONParser,)

    def given(self) -> dict[str, Any]:
        serializer = self.get_serializer(data=self.request.data)
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class SheetDetail(SheetView):
    serializer_class = serializers.SheetContentSerializer

    def get(self, request: Request, project_id: int, sheet_id: int) -> Response:
        sheet = opened_sheet(self.member, sheet_id)
        return Response({**serializers.SheetSerializer(sheet).data, **sheet_content(sheet)})


class Scores(SheetView):
    serializer_class = serializers.ScoreSerializer

    def put(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """Save one score. A stale `base` gets 409 with the `current` score, and overwrites nothing."""
        return Response(writing.save_score(self.member, sheet_id, **self.given()))


class DecisionPoints(SheetView):
    serializer_class = serializers.DecisionPointSerializer

    def put(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """Log, change or retire one decision point."""
        return Response(writing.save_decision_point(self.member, sheet_id, **self.given()))


class Note(SheetView):
    serializer_class = serializers.NoteSerializer

    def put(self, request: Request, project_id: int, sheet_id: int) -> Response:
        return Response(writing.save_note(self.member, sheet_id, **self.given()))


class Place(SheetView):
    serializer_class = serializers.PlaceSerializer

    @extend_schema(responses={204: None})
    def put(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """Remember where to resume."""
        writing.remember_place(self.member, sheet_id, **self.given())
        return Response(status=204)


class Records(SheetView):
    serializer_class = serializers.RecordSerializer

    @extend_schema(responses={201: serializers.RecordSerializer})
    def post(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """List another role or call site."""
        return Response(self.get_serializer(records.add_record(self.member, sheet_id, **self.given())).data, 201)


class RecordDetail(SheetView):
    serializer_class = serializers.RecordChangeSerializer

    @extend_schema(responses=serializers.RecordSerializer)
    def patch(self, request: Request, project_id: int, sheet_id: int, record_id: int) -> Response:
        record = records.change_record(self.member, sheet_id, record_id, **self.given())
        return Response(serializers.RecordSerializer(record).data)


class Gaps(SheetView):
    @extend_schema(responses=serializers.GapSerializer(many=True))
    def get(self, request: Request, project_id: int, sheet_id: int) -> Response:
        return Response(serializers.GapSerializer(gaps(opened_sheet(self.member, sheet_id)), many=True).data)


class History(SheetView):
    @extend_schema(responses=serializers.HistoryEntrySerializer(many=True))
    def get(self, request: Request, project_id: int, sheet_id: int) -> Response:
        entries = history(opened_sheet(self.member, sheet_id))
        return Response(serializers.HistoryEntrySerializer(entries, many=True).data)


class Submit(SheetView):
    @extend_schema(request=None, responses=serializers.SheetSerializer)
    def post(self, request: Request, project_id: int, sheet_id: int) -> Response:
        return Response(serializers.SheetSerializer(submission.submit(self.member, sheet_id)).data)


class Reopen(SheetView):
    serializer_class = serializers.ReopeningSerializer

    @extend_schema(responses=serializers.SheetSerializer)
    def post(self, request: Request, project_id: int, sheet_id: int) -> Response:
        return Response(serializers.SheetSerializer(submission.reopen(self.member, sheet_id, **self.given())).data)


class CarryForward(SheetView):
    @extend_schema(
        request=None, parameters=[PREFER], responses={200: serializers.CarriedSerializer, 202: JobSerializer}
    )
    def post(self, request: Request, project_id: int, number: int) -> HttpResponse:
        """Copy each coder's latest sheets to this frozen version."""
        version = get_object_or_404(self.member.project.versions, number=number)
        return respond(request, carrying.to_carry(self.member, version))


class HandOver(SheetView):
    serializer_class = serializers.HandOverSerializer

    @extend_schema(responses=serializers.HandedOverSerializer)
    def post(self, request: Request, project_id: int, member_id: int) -> Response:
        """Share this member's unfinished papers among others. Their own work stays under their name."""
        leaver, given = get_object_or_404(self.member.project.members, pk=member_id), self.given()
        successors = with_handles(self.member, given["coders"])
        return Response(sharing.hand_over(self.member, leaver, successors, given["if_seen"])._asdict())


PROJECT = "projects/<int:project_id>"
SHEET = f"{PROJECT}/sheets/<int:sheet_id>"

urlpatterns = [
    path(f"{PROJECT}/queue/", Queue.as_view(), name="queue"),
    path(f"{PROJECT}/axes/", AxisList.as_view(), name="axes"),
    path(f"{PROJECT}/sheets/", SheetList.as_view(), name="list"),
    path(f"{PROJECT}/carry-forward/<int:number>/", CarryForward.as_view(), name="carry_forward"),
    path(f"{PROJECT}/hand-over/<int:member_id>/", HandOver.as_view(), name="hand_over"),
    path(f"{SHEET}/", SheetDetail.as_view(), name="sheet"),
    path(f"{SHEET}/scores/", Scores.as_view(), name="scores"),
    path(f"{SHEET}/decision-points/", DecisionPoints.as_view(), name="decision_points"),
    path(f"{SHEET}/note/", Note.as_view(), name="note"),
    path(f"{SHEET}/place/", Place.as_view(), name="place"),
    path(f"{SHEET}/records/", Records.as_view(), name="records"),
    path(f"{SHEET}/records/<int:record_id>/", RecordDetail.as_view(), name="record"),
    path(f"{SHEET}/gaps/", Gaps.as_view(), name="gaps"),
    path(f"{SHEET}/history/", History.as_view(), name="history"),
    path(f"{SHEET}/submit/", Submit.as_view(), name="submit"),
    path(f"{SHEET}/reopen/", Reopen.as_view(), name="reopen"),
]
