from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from coding.projects.access import MemberAPIView, validated
from coding.reruns import results, services
from coding.reruns.models import Arm, Experiment, Pairing
from simulation.api import PUBLISHED_POLICIES


class LaunchSerializer(serializers.Serializer):
    models = serializers.ListField(child=serializers.ChoiceField(services.MODELS), min_length=1)
    pairings = serializers.ListField(
        child=serializers.ChoiceField(Pairing.choices), min_length=1, default=[Pairing.RANDOM_PAIR.value]
    )
    seeds = serializers.IntegerField(min_value=1, max_value=services.MAX_SEEDS, default=services.DEFAULT_SEEDS)


class ArmSerializer(serializers.ModelSerializer):
    key = serializers.CharField()
    pairing = serializers.CharField()
    published = serializers.SerializerMethodField(
        help_text="Observed in the original runs, where they had this design."
    )
    caveat = serializers.SerializerMethodField()

    class Meta:
        model = Arm
        fields = ["key", "model", "pairing", "summary", "published", "caveat", "scenario"]

    def get_published(self, arm: Arm) -> dict[str, Any] | None:
        return results.published(arm)

    def get_caveat(self, arm: Arm) -> str:
        return PUBLISHED_POLICIES[arm.model].caveat


class ExperimentSerializer(serializers.ModelSerializer):
    state = serializers.CharField(source="job.state", help_text="queued, running, done, failed or cancelled.")
    percent = serializers.IntegerField(source="job.percent")
    error = serializers.CharField(source="job.error", allow_blank=True)
    launched_at = serializers.DateTimeField(source="job.created_at")
    launched_by = serializers.CharField(source="launched_by.handle")
    decided_by = serializers.SerializerMethodField()
    arms = ArmSerializer(many=True)

    class Meta:
        model = Experiment
        exclude = ["project", "job"]

    def get_decided_by(self, experiment: Experiment) -> str:
        return services.DECIDED_BY


class Experiments(ListModelMixin, MemberAPIView):
    serializer_class = ExperimentSerializer
    queryset = Experiment.objects.none()

    def get_queryset(self) -> QuerySet[Experiment]:
        return Experiment.objects.visible_to(self.member)

    def get(self, request: Request, project_id: int) -> Response:
        """The project's experiments, newest first."""
        return self.list(request)

    @extend_schema(request=LaunchSerializer, responses={201: ExperimentSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Launch the naming game, with an arm for each model and pairing. Admins only."""
        self.member.require_admin()
        experiment = services.launch(self.member, **validated(LaunchSerializer, request))
        return Response(ExperimentSerializer(experiment).data, status=201)


class OneExperiment(MemberAPIView):
    serializer_class = ExperimentSerializer

    def get(self, request: Request, project_id: int, experiment_id: int) -> Response:
        """Progress, and the results of each arm that has finished."""
        return Response(ExperimentSerializer(services.find(self.member, experiment_id)).data)


class Cancel(MemberAPIView):
    @extend_schema(request=None, responses=ExperimentSerializer)
    def post(self, request: Request, project_id: int, experiment_id: int) -> Response:
        """Stop an experiment. Finished arms keep their results. Admins only."""
        return Response(ExperimentSerializer(services.cancel(self.member, experiment_id)).data)


class Runs(MemberAPIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Errors are JSON, which is no reason to refuse a client that asks for CSV.
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "text/csv"): OpenApiTypes.BINARY})
    def get(self, request: Request, project_id: int, experiment_id: int) -> HttpResponse:
        """A row for each arm and seed."""
        return services.runs_file(self.member, experiment_id)


urlpatterns = [
    path("projects/<int:project_id>/experiments/", Experiments.as_view(), name="list"),
    path("projects/<int:project_id>/experiments/<int:experiment_id>/", OneExperiment.as_view(), name="detail"),
    path("projects/<int:project_id>/experiments/<int:experiment_id>/cancel/", Cancel.as_view(), name="cancel"),
    path("projects/<int:project_id>/experiments/<int:experiment_id>/runs.csv", Runs.as_view(), name="runs"),
]
