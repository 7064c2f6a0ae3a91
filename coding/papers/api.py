from typing import Any

from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view, inline_serializer
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from coding.formats.paper_table import read_papers
from coding.papers import adding, bulk, services
from coding.papers.filters import PaperFilter, listed
from coding.papers.forms import EDITABLE, YEARS, uploaded
from coding.papers.models import Paper
from coding.projects.access import MemberAPIView

FILTERS = [
    OpenApiParameter(name, enum=[value for value, _ in each.extra.get("choices", [])] or None)
    for name, each in PaperFilter.base_filters.items()
]


class PaperSheetSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    coder = serializers.CharField(allow_null=True, help_text="Null for the consensus.")
    version = serializers.IntegerField(source="version.number")
    state = serializers.CharField()


class PaperSerializer(serializers.ModelSerializer):
    sheets = PaperSheetSerializer(many=True, read_only=True)
    extra = serializers.DictField(child=serializers.CharField(), read_only=True)

    class Meta:
        model = Paper
        read_only_fields = ["stage", "order", "excluded", "exclusion_reason"]
        fields = ["id", *EDITABLE, *read_only_fields, "extra", "sheets"]
        extra_kwargs: dict[str, dict[str, Any]] = {"key": {"required": False}, "year": YEARS}


class PaperTableSerializer(serializers.Serializer):
    file = serializers.FileField(write_only=True, help_text="CSV, TSV or XLSX with a title column.")
    preview = serializers.BooleanField(default=False, help_text="Report what would be added, and add nothing.")
    added = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="The new papers' keys.")
    known = serializers.DictField(child=serializers.CharField(), read_only=True, help_text="Skipped lines' papers.")
    other_columns = serializers.ListField(child=serializers.CharField(), read_only=True)


@extend_schema_view(get=extend_schema(parameters=FILTERS))
class Papers(MemberAPIView, generics.ListCreateAPIView):
    serializer_class = PaperSerializer
    queryset = Paper.objects.none()

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return PaperFilter(self.request.query_params, self.member).matching()

    def perform_create(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = services.add_paper(self.member, serializer.validated_data)


class OnePaper(MemberAPIView, generics.RetrieveUpdateDestroyAPIView):
    serializer_class = PaperSerializer
    lookup_url_kwarg = "paper_id"
    http_method_names = ["get", "patch", "delete", "head", "options"]

    def get_queryset(self) -> QuerySet[Paper]:
        return listed(self.member.project)

    def perform_update(self, serializer: serializers.BaseSerializer) -> None:
        serializer.instance = services.edit_paper(self.member, self.get_object(), serializer.validated_data)

    def perform_destroy(self, instance: Paper) -> None:
        services.delete(self.member, Paper.objects.filter(pk=instance.pk))


class BulkAction(MemberAPIView):
    serializer_class = bulk.BulkActionSerializer

    @extend_schema(
        parameters=FILTERS, responses=inline_serializer("PapersChanged", {"changed": serializers.IntegerField()})
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Assign, label, exclude, include or delete the given papers, or all that match the filters."""
        choice = self.get_serializer(data=request.data)
        choice.is_valid(raise_exception=True)
        return Response({"changed": bulk.act(self.member, choice.validated_data, request.query_params)})


class PaperTable(MemberAPIView):
    serializer_class = PaperTableSerializer
    parser_classes = [MultiPartParser]

    def post(self, request: Request, project_id: int) -> Response:
        """Add the papers of a table that the project does not have yet."""
        self.member.require_admin()
        upload = self.get_serializer(data=request.data)
        upload.is_valid(raise_exception=True)
        table = read_papers(*uploaded([upload.validated_data["file"]]).popitem())
        preview = upload.validated_data["preview"]
        plan = (adding.plan_papers if preview else adding.add_papers)(self.member, table)
        return Response(
            {
                "preview": preview,
                "added": [paper.key for paper in plan.new],
                "known": {row.line: row.paper.key for row in plan.known},
                "other_columns": plan.other_columns,
            }
        )


urlpatterns = [
    path("projects/<int:project_id>/papers/", Papers.as_view(), name="list"),
    path("projects/<int:project_id>/papers/bulk/", BulkAction.as_view(), name="bulk"),
    path("projects/<int:project_id>/papers/table/", PaperTable.as_view(), name="add_table"),
    path("projects/<int:project_id>/papers/<int:paper_id>/", OnePaper.as_view(), name="detail"),
]
