from dataclasses import asdict

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from coding.errands.api import PREFER, JobSerializer, respond
from coding.papers.forms import uploaded
from coding.projects.access import MemberAPIView
from coding.projects.models import User
from coding.reports.demo import create_demo
from coding.reports.errands import to_import
from coding.reports.importing import preview_import


class ImportSerializer(serializers.Serializer):
    files = serializers.ListField(child=serializers.FileField(), help_text="The tables, a workbook or a zip.")
    preview = serializers.BooleanField(default=False, help_text="Check and report, and change nothing.")
    freeze = serializers.BooleanField(default=False, help_text="Freeze the draft if pass 2 papers need that.")


class ImportSummarySerializer(serializers.Serializer):
    version = serializers.CharField()
    needs_freezing = serializers.BooleanField()
    new_papers = serializers.IntegerField()
    known_papers = serializers.IntegerField()
    sheets = serializers.IntegerField()
    open_sheets = serializers.IntegerField(allow_null=True, help_text="Those with gaps. Null in a preview.")
    scores = serializers.IntegerField()
    decision_points = serializers.IntegerField()
    known_coders = serializers.ListField(child=serializers.CharField())
    new_coders = serializers.ListField(child=serializers.CharField())
    notices = serializers.ListField(child=serializers.CharField())


class Import(MemberAPIView):
    serializer_class = ImportSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(parameters=[PREFER], responses={200: ImportSummarySerializer, 202: JobSerializer})
    def post(self, request: Request, project_id: int) -> HttpResponse:
        """Import papers, scores and decision points: all or nothing, and never over existing work."""
        self.member.require_admin()
        upload = self.get_serializer(data=request.data)
        upload.is_valid(raise_exception=True)
        files = uploaded(upload.validated_data["files"])
        if not upload.validated_data["preview"]:
            return respond(request, to_import(self.member, files, upload.validated_data["freeze"]))
        return Response(asdict(preview_import(self.member, files)) | {"open_sheets": None})


class Demo(APIView):
    @extend_schema(request=None, responses={201: inline_serializer("Demo", {"project": serializers.IntegerField()})})
    def post(self, request: Request) -> Response:
        """Add a synthetic demo project, with you as its admin."""
        assert isinstance(request.user, User)
        return Response({"project": create_demo(request.user).project_id}, status=201)


urlpatterns = [
    path("projects/<int:project_id>/import/", Import.as_view(), name="import"),
    path("demo/", Demo.as_view(), name="demo"),
]
