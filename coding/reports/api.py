from typing import Any

from django.http import HttpResponse
from django.urls import URLPattern, path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from coding.errands.api import PREFER, JobSerializer, respond
from coding.projects.access import MemberAPIView
from coding.reports import exports, importing_api
from coding.reports.errands import to_export
from coding.reports.queries import FigureQuery, ReportQuery, checked
from coding.reports.report import build_report
from coding.reports.selection import select


class Statistics(MemberAPIView):
    @extend_schema(parameters=[ReportQuery], responses=OpenApiTypes.OBJECT, tags=["report"])
    def get(self, request: Request, project_id: int) -> Response:
        """The corpus statistics, with the keys of `forkpoint stats --json`.

        `basis` adds the version, the filters, and how many sheets are withheld from you or still open.
        """
        report = build_report(select(self.member, checked(ReportQuery, request.query_params)))
        return Response(report.summary | {"basis": report.basis})


class FileView(MemberAPIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """The file's name settles its type, so that `Accept: text/csv` is no reason to refuse."""
        return super().perform_content_negotiation(request, force=True)


class Export(FileView):
    @extend_schema(
        parameters=[FigureQuery, PREFER, OpenApiParameter("file", str, OpenApiParameter.PATH, enum=exports.FILES)],
        responses={
            **{(200, kind.partition(";")[0]): OpenApiTypes.BINARY for kind in exports.CONTENT_TYPES.values()},
            (202, "application/json"): JobSerializer,
        },
        tags=["report"],
    )
    def get(self, request: Request, project_id: int, file: str) -> HttpResponse:
        """The sheets that you may see as tables, the results as a workbook, or a figure."""
        return respond(request, to_export(self.member, file, checked(FigureQuery, request.query_params)))


urlpatterns: list[URLPattern] = [
    path("projects/<int:project_id>/statistics/", Statistics.as_view(), name="statistics"),
    path("projects/<int:project_id>/export/<str:file>", Export.as_view(), name="export"),
    *importing_api.urlpatterns,
]
