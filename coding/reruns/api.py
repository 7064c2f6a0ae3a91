
from django.db.models import QuerySet
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.mixins import ListModelMixin
from rest_framework.request import Request
from rest_framework.response import Response

from coding.projects.access import MemberAPIView, validated
from coding.reruns import published, services
from coding.reruns.models import Experiment
from coding.reruns.published import Pairing


class LaunchSerializer(serializers.Serializer):
    models = serializers.ListField(child=serializers.ChoiceField(published.MODELS), min_length=1)
    pairings = serializers.ListField(
        child=serializers.ChoiceField(Pairing.choices), min_length=1, default=[Pairing.RANDOM_PAIR.value]
    )
    seeds = serializers.IntegerField(min_value=1, max_value=published.MAX_SEEDS, default=published.DEFAULT_SEEDS)


class ExperimentSerializer(serializers.ModelSerializer):
    launched_by = serializers.CharField(source="launched_by.handle")
    summary = serializers.JSONField()

    class Meta:
        model = Experiment
        fields = ["id", "name", "state", "reason", "seeds", "created_at", "launched_by", "summary"]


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
        experiment = published.launch_published(self.member, **validated(LaunchSerializer, request))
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


urlpatterns = [
    path("projects/<int:project_id>/experiments/", Experiments.as_view(), name="list"),
    path("projects/<int:project_id>/experiments/<int:experiment_id>/", OneExperiment.as_view(), name="detail"),
    path("projects/<int:project_id>/experiments/<int:experiment_id>/cancel/", Cancel.as_view(), name="cancel"),
]
