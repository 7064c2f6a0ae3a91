from django.shortcuts import get_object_or_404
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from coding.findings.mapping import ItemMap, selected_effects
from coding.findings.points import paper_points
from coding.findings.words import described
from coding.projects.access import MemberAPIView
from coding.reports.queries import ReportQuery, checked
from coding.reports.selection import select


class PaperEffects(MemberAPIView):
    @extend_schema(responses=OpenApiTypes.OBJECT, tags=["effects"])
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """The paper's `decision_points` on the sheets that you may see, each with its quotes and its `finding`.

        A finding has a `verdict`, and the `effects` that experiments measured, with the headline first.
        """
        get_object_or_404(self.member.project.papers, pk=paper_id)
        return Response({"decision_points": paper_points(self.member, paper_id)})


class Effects(MemberAPIView):
    @extend_schema(parameters=[ReportQuery], responses=OpenApiTypes.OBJECT, tags=["effects"])
    def get(self, request: Request, project_id: int) -> Response:
        """The `effects` behind the map of items: one for each axis of each experiment, oldest first."""
        effects = selected_effects(select(self.member, checked(ReportQuery, request.query_params)))
        return Response({"effects": [described(each) for each in effects]})


class Items(MemberAPIView):
    @extend_schema(parameters=[ReportQuery], responses=OpenApiTypes.OBJECT, tags=["effects"])
    def get(self, request: Request, project_id: int) -> Response:
        """The `items`, by how often papers leave them open and how much they moved a result. Unmeasured is null."""
        selection = select(self.member, checked(ReportQuery, request.query_params))
        return Response({"basis": selection.basis, "items": ItemMap.of(selection).rows})


urlpatterns: list[URLPattern] = [
    path("projects/<int:project_id>/papers/<int:paper_id>/effects/", PaperEffects.as_view(), name="paper"),
    path("projects/<int:project_id>/effects/", Effects.as_view(), name="effects"),
    path("projects/<int:project_id>/item-map/", Items.as_view(), name="item_map"),
]
