from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from coding.errands.api import PREFER, JobSerializer, respond
from coding.papers.forms import uploaded
from coding.projects.access import MemberAPIView, account_of, validated
from coding.releases import services
from coding.releases.models import Release
from coding.releases.opening import to_open

tagged = extend_schema(tags=["releases"])


class CutSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    note = serializers.CharField(max_length=500, allow_blank=True, required=False)
    version = serializers.IntegerField(min_value=1, required=False, help_text="By default, that of the report.")
    state = serializers.CharField(source="job.state", read_only=True)
    error = serializers.CharField(source="job.error", read_only=True)
    release = serializers.IntegerField(source="release.number", read_only=True, allow_null=True)


class ListedReleaseSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    cut_at = serializers.DateTimeField()
    open = serializers.BooleanField(help_text="False while it holds a sheet that is withheld from you.")


class ReleaseSerializer(serializers.ModelSerializer):
    class Meta:
        model = Release
        fields = ["number", "cut_at", "sha256", "manifest", "methods", "files"]


class OpenReleaseSerializer(serializers.Serializer):
    file = serializers.FileField(write_only=True, help_text="The release's zip.")
    project = serializers.IntegerField(read_only=True)


@tagged
class Releases(MemberAPIView):
    pagination_class = None
    filter_backends = []

    @extend_schema(responses=ListedReleaseSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        listed = services.listed(self.member)
        return Response([{"number": each.number, "cut_at": each.cut_at, "open": is_open} for each, is_open in listed])

    @extend_schema(request=CutSerializer, responses={202: CutSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Have a worker cut the next release. Follow it at `releases/cuts/{id}/`."""
        return Response(CutSerializer(services.cut(self.member, **validated(CutSerializer, request))).data, status=202)


@tagged
class OneCut(MemberAPIView):
    serializer_class = CutSerializer

    def get(self, request: Request, project_id: int, cut_id: int) -> Response:
        self.member.require_admin()
        return Response(CutSerializer(get_object_or_404(services.cuts(self.member), pk=cut_id)).data)


@tagged
class OneRelease(MemberAPIView):
    serializer_class = ReleaseSerializer

    def get(self, request: Request, project_id: int, release_number: int) -> Response:
        return Response(ReleaseSerializer(services.find(self.member, release_number)).data)


@tagged
class Download(MemberAPIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, project_id: int, release_number: int, file: str | None = None) -> HttpResponse:
        return services.download(self.member, release_number, file)


@tagged
class OpenRelease(generics.GenericAPIView):
    serializer_class = OpenReleaseSerializer
    parser_classes = [MultiPartParser]

    @extend_schema(parameters=[PREFER], responses={201: OpenReleaseSerializer, 202: JobSerializer})
    def post(self, request: Request) -> HttpResponse:
        """Start a project from a release, with you as its admin."""
        files = uploaded([validated(OpenReleaseSerializer, request)["file"]])
        return respond(request, to_open(account_of(request), files), status=201)


RELEASES = "projects/<int:project_id>/releases/"

urlpatterns = [
    path("open-release/", OpenRelease.as_view(), name="open"),
    path(RELEASES, Releases.as_view(), name="list"),
    path(f"{RELEASES}cuts/<int:cut_id>/", OneCut.as_view(), name="cut"),
    path(f"{RELEASES}<int:release_number>/", OneRelease.as_view(), name="detail"),
    path(f"{RELEASES}<int:release_number>/zip/", Download.as_view(), name="zip"),
    path(f"{RELEASES}<int:release_number>/files/<path:file>", Download.as_view(), name="file"),
]
