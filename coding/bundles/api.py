from django.http.response import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from coding.bundles import services
from coding.errors import Refusal
from coding.jobs.models import Job
from coding.reruns.api import ONE, Download


class BundleProgressSerializer(serializers.Serializer):
    state = serializers.CharField(help_text="queued or running.")
    percent = serializers.IntegerField()


class BundleFile(Download):
    @extend_schema(
        parameters=[OpenApiParameter("again", bool, description="Start again if building it failed.")],
        responses={(200, "application/zip"): OpenApiTypes.BINARY, 202: BundleProgressSerializer},
    )
    def get(self, request: Request, **ids: int) -> HttpResponseBase:
        """The experiment's folder with its recorded calls. The answer is 202 while it is being built: ask again."""
        bundle = services.bundle_of(self.experiment(), again=request.query_params.get("again") == "true")
        if bundle.job.state == Job.State.DONE:
            return services.download(self.member, bundle)
        if not bundle.job.active:
            raise Refusal(f"The bundle could not be built: {bundle.job.error} Add ?again=true to try again.")
        return Response(BundleProgressSerializer(bundle.job).data, status=202, headers={"Retry-After": "1"})


urlpatterns = [path(f"{ONE}bundle.zip", BundleFile.as_view(), name="zip")]
