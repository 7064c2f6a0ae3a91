from typing import Any

from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from coding.consensus import adjudication, axes, listing, serializers, usage
from coding.consensus.comparing import Comparison
from coding.consensus.content import questions_content
from coding.consensus.twins import project_twins
from coding.projects.access import MemberAPIView
from coding.sheets.api import SheetView
from coding.sheets.models import Axis
from coding.sheets.serializers import AxisSerializer, SheetSerializer


class Papers(MemberAPIView):
    serializer_class = serializers.EntrySerializer
    filter_backends = ()

    @extend_schema(operation_id="adjudication_list", responses=serializers.EntrySerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The double-coded papers that you may see, those that need an adjudicator first."""
        entries: Any = listing.entries(self.member)  # Paginated as a queryset would be.
        page = self.paginate_queryset(entries) or []
        return self.get_paginated_response(self.get_serializer(listing.with_counts(self.member, page), many=True).data)


def _content(comparison: Comparison) -> dict[str, Any]:
    return {"open": len(comparison.open), "questions": questions_content(comparison.case, comparison.questions)}


class Questions(SheetView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Every question on the paper, with the coders' `sides`, unnamed, and any ruling.

        `sheet` is the consensus's id, or null until the first ruling. It is reopened like any other sheet.
        """
        comparison = adjudication.compare(self.member, paper_id)
        consensus = comparison.case.consensus
        return Response({"sheet": consensus and consensus.sheet.pk} | _content(comparison))


class Rulings(SheetView):
    serializer_class = serializers.RulingSerializer

    @extend_schema(responses=OpenApiTypes.OBJECT)
    def post(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Rule on one question. A stale `base` gets 409, and overwrites nothing."""
        return Response(_content(adjudication.rule(self.member, paper_id, **self.given())))


class Submit(SheetView):
    @extend_schema(request=None, responses=SheetSerializer)
    def post(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Lock the consensus, which makes it the paper's sheet of record."""
        return Response(SheetSerializer(adjudication.submit(self.member, paper_id)).data)


class AxisUse(MemberAPIView):
    serializer_class = serializers.AxisUseSerializer
    filter_backends = ()
    queryset = Axis.objects.none()

    @extend_schema(parameters=[OpenApiParameter("q")], responses=serializers.AxisUseSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """Each axis, what was merged into it, and its use on the sheets that you may see."""
        page = self.paginate_queryset(usage.listed(self.member, request.query_params.get("q", "")))
        return self.get_paginated_response(usage.described(self.member, page or []))


class Twins(SheetView):
    serializer_class = serializers.TwinsSerializer

    @extend_schema(responses=serializers.TwinsSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """Pairs of axes with similar names, the likeliest first."""
        return Response([{"axes": pair} for pair in project_twins(self.member.project)])

    @extend_schema(responses={204: None})
    def post(self, request: Request, project_id: int) -> Response:
        """Say that these two are different choices."""
        axes.keep_apart(self.member, *self.given()["axes"])
        return Response(status=204)


class Rename(SheetView):
    serializer_class = serializers.RenamingSerializer

    @extend_schema(responses=AxisSerializer)
    def put(self, request: Request, project_id: int, axis_id: int) -> Response:
        return Response(AxisSerializer(axes.rename(self.member, axis_id, **self.given())).data)


class Merge(SheetView):
    serializer_class = serializers.MergingSerializer

    @extend_schema(responses=AxisSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        given = self.given()
        return Response(AxisSerializer(axes.merge(self.member, given["axes"], given["into"])).data)


class Unmerge(SheetView):
    @extend_schema(request=None, responses=AxisSerializer)
    def post(self, request: Request, project_id: int, axis_id: int) -> Response:
        return Response(AxisSerializer(axes.unmerge(self.member, axis_id)).data)


PAPERS = "projects/<int:project_id>/adjudication"
AXES = "projects/<int:project_id>/axes"

urlpatterns = [
    path(f"{PAPERS}/", Papers.as_view(), name="list"),
    path(f"{PAPERS}/<int:paper_id>/", Questions.as_view(), name="paper"),
    path(f"{PAPERS}/<int:paper_id>/rulings/", Rulings.as_view(), name="rule"),
    path(f"{PAPERS}/<int:paper_id>/submit/", Submit.as_view(), name="submit"),
    path(f"{AXES}/use/", AxisUse.as_view(), name="axes"),
    path(f"{AXES}/twins/", Twins.as_view(), name="twins"),
    path(f"{AXES}/merge/", Merge.as_view(), name="merge"),
    path(f"{AXES}/<int:axis_id>/name/", Rename.as_view(), name="rename"),
    path(f"{AXES}/<int:axis_id>/unmerge/", Unmerge.as_view(), name="unmerge"),
]
