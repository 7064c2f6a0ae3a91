from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from coding.projects.access import MemberAPIView, validated
from coding.reliability import matching
from coding.reliability.codings import DoubleCoded
from coding.reliability.matching_views import overview
from coding.reliability.report import FILES, AgreementFigureQuery, AgreementQuery, download, reliability
from coding.reports.api import FileView
from coding.reports.queries import checked


class MatchedRecord(serializers.Serializer):
    id = serializers.IntegerField(source="key")
    sheet = serializers.IntegerField(source="owner")
    kind = serializers.CharField()
    name = serializers.CharField(help_text="As first submitted.")
    primary = serializers.BooleanField()


class PaperMatches(serializers.Serializer):
    confirmed = serializers.BooleanField()
    revision = serializers.CharField()
    groups = serializers.ListField(child=MatchedRecord(many=True), help_text="A group of one is unmatched.")


class Confirmation(serializers.Serializer):
    groups = serializers.ListField(
        child=serializers.ListField(child=serializers.IntegerField()),
        required=False,
        help_text="Lists of record ids. A record in none is unmatched. Left out, the proposed groups are confirmed.",
    )
    revision = serializers.CharField(required=False, help_text="As last read. If it has changed, the answer is 409.")


class PaperToMatch(serializers.Serializer):
    id = serializers.IntegerField()
    key = serializers.CharField()
    confirmed = serializers.BooleanField()
    matched = serializers.IntegerField()
    unmatched = serializers.ListField(child=serializers.CharField())


class Agreement(MemberAPIView):
    @extend_schema(parameters=[AgreementQuery], responses=OpenApiTypes.OBJECT, tags=["agreement"])
    def get(self, request: Request, project_id: int) -> Response:
        """Reliability: `overall`, `blocks` and `items`, each figure with the keys of `forkpoint agreement --json`.

        `applicability` has the same for whether items apply, and `left_out` counts what is in neither.
        """
        found = reliability(self.member, checked(AgreementQuery, request.query_params))
        found.summary_shown()
        chosen = found.selection
        basis = {"version": chosen.version.number, "filters": chosen.filters, "withheld_sheets": chosen.withheld}
        return Response(found.summary | {"basis": basis, "synthetic": chosen.project.synthetic})


class AgreementExport(FileView):
    @extend_schema(
        operation_id="projects_agreement_file",
        parameters=[AgreementFigureQuery, OpenApiParameter("file", str, OpenApiParameter.PATH, enum=FILES)],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
        tags=["agreement"],
    )
    def get(self, request: Request, project_id: int, file: str) -> HttpResponse:
        """`units.csv` is the table behind the figure that `about`, `of` and `name` choose."""
        return download(self.member, file, checked(AgreementFigureQuery, request.query_params))


class PapersToMatch(MemberAPIView):
    pagination_class = None
    filter_backends = ()

    @extend_schema(responses=PaperToMatch(many=True), tags=["agreement"])
    def get(self, request: Request, project_id: int) -> Response:
        """The double-coded papers that you may see, those whose matches await confirmation first."""
        return Response(PaperToMatch(overview(self.member), many=True).data)


class Matches(MemberAPIView):
    @extend_schema(responses=PaperMatches, tags=["agreement"])
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """The coders' roles and call sites, in groups of the same one."""
        return Response(_shown(matching.paper_shown(self.member, paper_id)))

    @extend_schema(request=Confirmation, responses=PaperMatches, tags=["agreement"])
    def put(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Confirm or correct the groups. For admins."""
        given = validated(Confirmation, request)
        return Response(_shown(matching.confirm(self.member, paper_id, given.get("groups"), given.get("revision"))))


def _shown(paper: DoubleCoded) -> dict[str, Any]:
    shown = {"confirmed": paper.confirmed, "revision": matching.revision(paper), "groups": paper.groups}
    return PaperMatches(shown).data


urlpatterns: list[URLPattern] = [
    path("projects/<int:project_id>/agreement/", Agreement.as_view(), name="agreement"),
    path("projects/<int:project_id>/agreement/<str:file>", AgreementExport.as_view(), name="export"),
    path("projects/<int:project_id>/matches/", PapersToMatch.as_view(), name="papers"),
    path("projects/<int:project_id>/papers/<int:paper_id>/matches/", Matches.as_view(), name="matches"),
]
