from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from coding.errands.api import PREFER, JobSerializer, respond
from coding.papers.forms import uploaded
from coding.projects.access import MemberAPIView, validated
from coding.references import importing, reviewing, searches
from coding.references.models import Merge, Pair, Search, SourceRecord
from coding.references.serializers import (
    DuplicatePairSerializer,
    NewPaperMergeSerializer,
    NewSearchSerializer,
    PaperMergeSerializer,
    SearchFilesSerializer,
    SearchPreviewSerializer,
    SearchSerializer,
    SourceRecordSerializer,
)

PATCH_ONLY = ["get", "patch", "delete", "head", "options"]


class SearchView(MemberAPIView):
    queryset = Search.objects.none()
    serializer_class = SearchSerializer
    lookup_url_kwarg = "search_id"

    def get_queryset(self) -> QuerySet[Search]:
        return searches.searches_of(self.member.project)


class Searches(SearchView, generics.ListAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=NewSearchSerializer, responses={202: SearchSerializer(many=True)})
    def post(self, request: Request, project_id: int) -> Response:
        """Start importing exported files. Each becomes a search, whose `state` says when it is done."""
        self.member.require_admin()
        given = validated(NewSearchSerializer, request)
        started = importing.start_import(self.member, uploaded(given.pop("files")), **given)
        rows = self.get_queryset().filter(job=started[0].job).order_by("pk")
        return Response(SearchSerializer(rows, many=True).data, status=202)


class Preview(MemberAPIView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=SearchFilesSerializer, responses=SearchPreviewSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """What importing these files would do. Nothing is stored."""
        self.member.require_admin()
        plan = importing.preview(self.member, uploaded(validated(SearchFilesSerializer, request)["files"]))
        rejected = {reading.file: reading.rejected for reading in plan.readings}
        notes = {reading.file: reading.notes for reading in plan.readings}
        return Response(SearchPreviewSerializer({"counts": plan.counts, "rejected": rejected, "notes": notes}).data)


class OneSearch(SearchView, generics.RetrieveUpdateDestroyAPIView):
    """A search. Deleting it undoes its import."""

    http_method_names = PATCH_ONLY

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        assert serializer.instance
        searches.edit_search(self.member, serializer.instance, serializer.validated_data)

    @extend_schema(parameters=[PREFER], responses={204: None, 202: JobSerializer})
    def delete(self, request: Request, *args: Any, **ids: Any) -> Any:
        return respond(request, searches.to_undo(self.member, self.get_object()), status=204)


class Records(MemberAPIView, generics.ListAPIView):
    """A search's records as they were read, in the file's order."""

    queryset = SourceRecord.objects.none()
    serializer_class = SourceRecordSerializer

    def get_queryset(self) -> QuerySet[SourceRecord]:
        search = get_object_or_404(self.member.project.searches, pk=self.kwargs["search_id"])
        return search.records.select_related("paper__merge").order_by("pk")


class PairView(MemberAPIView):
    queryset = Pair.objects.none()
    serializer_class = DuplicatePairSerializer
    lookup_url_kwarg = "pair_id"

    def get_queryset(self) -> QuerySet[Pair]:
        return reviewing.pairs_of(self.member.project)


class Pairs(PairView, generics.ListAPIView):
    """Papers that may be duplicates. Those with `distinct` false await an answer."""

    filterset_fields = ["distinct"]


class OnePair(PairView, generics.RetrieveUpdateAPIView):
    """Set `distinct` to keep the two apart. To join them, create a merge."""

    http_method_names = PATCH_ONLY

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        assert serializer.instance
        pair = serializer.instance
        reviewing.set_distinct(self.member, pair, serializer.validated_data.get("distinct", pair.distinct))


class MergeView(MemberAPIView):
    queryset = Merge.objects.none()
    serializer_class = PaperMergeSerializer
    lookup_url_kwarg = "merge_id"

    def get_queryset(self) -> QuerySet[Merge]:
        return reviewing.merges_of(self.member.project)


class Merges(MergeView, generics.ListAPIView):
    @extend_schema(request=NewPaperMergeSerializer, responses={201: PaperMergeSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Merge two papers, given by id. The one that is further along is kept."""
        self.member.require_admin()
        ids = validated(NewPaperMergeSerializer, request)["papers"]
        papers = (get_object_or_404(self.member.project.papers, pk=pk) for pk in ids)
        return Response(PaperMergeSerializer(reviewing.merge(self.member, *papers)).data, status=201)


class OneMerge(MergeView, generics.RetrieveDestroyAPIView):
    """A merge. Deleting it restores both papers."""

    def perform_destroy(self, instance: Merge) -> None:
        reviewing.unmerge(self.member, instance.pk)


urlpatterns = [
    path("projects/<int:project_id>/searches/", Searches.as_view(), name="searches"),
    path("projects/<int:project_id>/searches/preview/", Preview.as_view(), name="preview"),
    path("projects/<int:project_id>/searches/<int:search_id>/", OneSearch.as_view(), name="search"),
    path("projects/<int:project_id>/searches/<int:search_id>/records/", Records.as_view(), name="records"),
    path("projects/<int:project_id>/duplicates/", Pairs.as_view(), name="pairs"),
    path("projects/<int:project_id>/duplicates/<int:pair_id>/", OnePair.as_view(), name="pair"),
    path("projects/<int:project_id>/merges/", Merges.as_view(), name="merges"),
    path("projects/<int:project_id>/merges/<int:merge_id>/", OneMerge.as_view(), name="merge"),
]
