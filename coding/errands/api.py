from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from coding.errands import services
from coding.errands.asking import Asked
from coding.errands.models import Errand
from coding.jobs import services as jobs
from coding.projects.access import account_of

PREFER = OpenApiParameter(
    "Prefer",
    str,
    OpenApiParameter.HEADER,
    description="With `respond-async`, a worker does it and the answer is 202: follow the job at its `Location`.",
)


class JobSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="pk")
    title = serializers.CharField()
    state = serializers.CharField(source="job.state", help_text="queued, running, done, failed or cancelled.")
    percent = serializers.IntegerField(source="job.percent")
    activity = serializers.CharField(source="job.activity", allow_blank=True)
    error = serializers.CharField(source="job.error", allow_blank=True)
    result = serializers.JSONField(
        source="outcome.result",
        allow_null=True,
        help_text="What the request would have answered. A file is at `file/`.",
    )


def respond(request: Request, asked: Asked, status: int = 200) -> HttpResponse:
    if "respond-async" in request.headers.get("Prefer", "").lower():
        errand = services.start(asked, writes=request.method not in SAFE_METHODS)
        headers = {"Location": reverse("errands-api:errand", args=[errand.pk]), "Preference-Applied": "respond-async"}
        return Response(JobSerializer(errand).data, status=202, headers=headers)
    outcome = asked.function(asked)
    return Response(outcome.result, status=status) if outcome.download is None else outcome.download


class ErrandView(APIView):
    def errand(self) -> Errand:
        return get_object_or_404(services.errands_of(account_of(self.request)), job__id=self.kwargs["job_id"])


@extend_schema(tags=["jobs"], responses={200: JobSerializer})
class OneErrand(ErrandView):
    def get(self, request: Request, job_id: int) -> Response:
        """A job that you asked for. It is kept for a day after it ends."""
        return Response(JobSerializer(self.errand()).data)

    def delete(self, request: Request, job_id: int) -> Response:
        """Cancel it, unless it has ended. A cancelled job changes nothing."""
        jobs.cancel(self.errand().job)
        return self.get(request, job_id)


class ErrandFile(ErrandView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(tags=["jobs"], responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(self, request: Request, job_id: int) -> HttpResponseBase:
        """The file that the job made."""
        return services.download(self.errand())


urlpatterns = [
    path("account/jobs/<int:job_id>/", OneErrand.as_view(), name="errand"),
    path("account/jobs/<int:job_id>/file/", ErrandFile.as_view(), name="file"),
]
