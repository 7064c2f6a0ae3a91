from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from coding.calls import services
from coding.calls.catalogue import KINDS, endpoints
from coding.projects.access import MemberAPIView, validated

tagged = extend_schema(tags=["endpoints"])


class OfferedModelSerializer(serializers.Serializer):
    name = serializers.CharField()
    input = serializers.FloatField(allow_null=True, help_text="For a million tokens.")
    output = serializers.FloatField(allow_null=True)
    priced_by = serializers.CharField(allow_blank=True, help_text="`operator`, `project`, or empty with no price.")


class EndpointSerializer(serializers.Serializer):
    name = serializers.CharField()
    kind = serializers.CharField(help_text=f"One of: {', '.join(KINDS)}.")
    concurrency = serializers.IntegerField()
    key = serializers.CharField(help_text="On the web server: `present`, `missing`, `not_needed`, or `aws` (unknown).")
    key_variable = serializers.CharField(allow_null=True)
    models = OfferedModelSerializer(many=True)
    any_model = serializers.BooleanField(help_text="Whether a model that is not listed may be named.")


class EndpointModelSerializer(serializers.Serializer):
    endpoint = serializers.CharField(max_length=services.LONGEST_NAME)
    model = serializers.CharField(max_length=services.LONGEST_NAME)


class ProjectPriceSerializer(EndpointModelSerializer):
    input = serializers.FloatField(min_value=0, max_value=services.HIGHEST_PRICE, help_text="For a million tokens.")
    output = serializers.FloatField(min_value=0, max_value=services.HIGHEST_PRICE)


class EndpointTestSerializer(EndpointModelSerializer):
    id = serializers.IntegerField(read_only=True)
    state = serializers.CharField(source="job.state", read_only=True)
    answer = serializers.CharField(read_only=True)
    answered_by = serializers.CharField(read_only=True)
    seconds = serializers.FloatField(read_only=True, allow_null=True)
    cause = serializers.CharField(source="failure", read_only=True, help_text="Why there was no answer.")


@tagged
class Endpoints(MemberAPIView):
    pagination_class = None
    filter_backends = []

    @extend_schema(responses=EndpointSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        self.member.require_admin()
        return Response(EndpointSerializer(endpoints(self.member.project), many=True).data)


@tagged
class Prices(MemberAPIView):
    serializer_class = ProjectPriceSerializer

    def put(self, request: Request, project_id: int) -> Response:
        """Price a model for this project, where the operator has not."""
        price = validated(ProjectPriceSerializer, request)
        services.set_price(self.member, **price)
        return Response(price)

    @extend_schema(parameters=[EndpointModelSerializer])
    def delete(self, request: Request, project_id: int) -> Response:
        named = EndpointModelSerializer(data=request.query_params)
        named.is_valid(raise_exception=True)
        services.remove_price(self.member, **named.validated_data)
        return Response(status=204)


@tagged
class Trials(MemberAPIView):
    @extend_schema(request=EndpointTestSerializer, responses={202: EndpointTestSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Have a worker make one tiny call. Follow it at `endpoints/tests/{id}/`."""
        trial = services.start_trial(self.member, **validated(EndpointTestSerializer, request))
        return Response(EndpointTestSerializer(trial).data, status=202)


@tagged
class OneTrial(MemberAPIView):
    serializer_class = EndpointTestSerializer

    def get(self, request: Request, project_id: int, trial_id: int) -> Response:
        return Response(EndpointTestSerializer(get_object_or_404(services.trials(self.member), pk=trial_id)).data)


ENDPOINTS = "projects/<int:project_id>/endpoints/"

urlpatterns = [
    path(ENDPOINTS, Endpoints.as_view(), name="endpoints"),
    path(f"{ENDPOINTS}prices/", Prices.as_view(), name="prices"),
    path(f"{ENDPOINTS}tests/", Trials.as_view(), name="tests"),
    path(f"{ENDPOINTS}tests/<int:trial_id>/", OneTrial.as_view(), name="test"),
]
