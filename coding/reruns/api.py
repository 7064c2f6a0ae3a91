from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from coding.errands.api import PREFER, JobSerializer, respond
from coding.projects.access import MemberAPIView, validated
from coding.reruns import browsing, results, serializers, services
from coding.reruns.models import Experiment
from coding.reruns.published import launch_published
from coding.reruns.serializers import ExperimentSerializer, OneExperimentSerializer
from simulation.api import Budget

DECISIONS = 500


def _one(experiment: Experiment, status: int = 200) -> Response:
    context = {"percents": results.percents([experiment])}
    return Response(OneExperimentSerializer(experiment, context=context).data, status=status)


def _query(serializer: type[Serializer], request: Request) -> dict[str, Any]:
    given = serializer(data=request.query_params)
    given.is_valid(raise_exception=True)
    return given.validated_data


class Experiments(MemberAPIView):
    serializer_class = ExperimentSerializer
    queryset = Experiment.objects.none()

    def get_queryset(self) -> QuerySet[Experiment]:
        return Experiment.objects.visible_to(self.member)

    @extend_schema(responses=ExperimentSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The project's experiments, newest first. One that tests a sheet you have not seen has no name or results."""
        page = self.paginate_queryset(self.get_queryset()) or []
        results.without_telling_results(self.member, page)
        listed = ExperimentSerializer(page, many=True, context={"percents": results.percents(page)})
        return self.get_paginated_response(listed.data)

    @extend_schema(request=serializers.LaunchSerializer, responses={201: OneExperimentSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Launch the naming game on published policies, with an arm for each model and pairing. Admins only."""
        self.member.require_admin()
        return _one(launch_published(self.member, **validated(serializers.LaunchSerializer, request)), 201)


class ExperimentView(MemberAPIView):
    serializer_class: type[Serializer] = OneExperimentSerializer

    def experiment(self) -> Experiment:
        return services.find(self.member, self.kwargs["experiment_id"])


class OneExperiment(ExperimentView):
    def get(self, request: Request, **ids: int) -> Response:
        """Progress, spending, and the results as of when it last stopped."""
        return _one(self.experiment())


class Pause(ExperimentView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, experiment_id: int) -> Response:
        """Stop for now, and work out the results so far. Admins only."""
        return _one(services.pause(self.member, experiment_id))


class Resume(ExperimentView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, experiment_id: int) -> Response:
        """Go on after a pause or a failure, and try failed live runs again. Admins only."""
        return _one(services.resume(self.member, experiment_id))


class Cancel(ExperimentView):
    @extend_schema(request=None)
    def post(self, request: Request, project_id: int, experiment_id: int) -> Response:
        """Stop for good. Finished runs keep their results. Admins only."""
        return _one(services.cancel(self.member, experiment_id))


class Seeds(ExperimentView):
    @extend_schema(request=serializers.MoreSeedsSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Add seeds to every arm, and run them. Admins only."""
        self.member.require_admin()
        pk = self.experiment().pk
        return _one(services.add_seeds(self.member, pk, **validated(serializers.MoreSeedsSerializer, request)))


class Cap(ExperimentView):
    @extend_schema(request=serializers.NewCapSerializer)
    def post(self, request: Request, **ids: int) -> Response:
        """Change the cap. A paused experiment then waits to be resumed. Admins only."""
        self.member.require_admin()
        pk, caps = self.experiment().pk, validated(serializers.NewCapSerializer, request)
        lift = caps.pop("lift")
        return _one(services.set_budget(self.member, pk, Budget(**caps), lift=lift))


class Download(ExperimentView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        # Errors are JSON, which is no reason to refuse a client that asks for the file's own type.
        return super().perform_content_negotiation(request, force=True)


def _download(name: str, description: str) -> Any:
    class File(Download):
        @extend_schema(
            description=description,
            parameters=[PREFER],
            responses={(200, results.TYPES[name]): OpenApiTypes.BINARY, (202, "application/json"): JobSerializer},
        )
        def get(self, request: Request, **ids: int) -> HttpResponse:
            return respond(request, results.to_download(self.member, self.experiment(), name))

    return File.as_view()


class ArmRuns(ExperimentView):
    # The schema asks a list for its model.
    queryset = Experiment.objects.none()

    @extend_schema(parameters=[serializers.RunsQuery], responses=serializers.RunRowSerializer(many=True))
    def get(self, request: Request, arm_number: int, **ids: int) -> Response:
        """Every seed of an arm."""
        runs = browsing.Runs(self.experiment(), arm_number)
        seeds: Any = runs.seeds(**_query(serializers.RunsQuery, request))
        return self.get_paginated_response([runs.row(seed) for seed in self.paginate_queryset(seeds) or ()])


class OneRun(ExperimentView):
    @extend_schema(parameters=[serializers.DecisionsQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, arm_number: int, seed: int, **ids: int) -> Response:
        """A run's `result`, up to 500 `decisions` from `tick` on, and where the `next` one is.

        The first request for a seed of a stack runs it again alone, which calls no model.
        """
        run, given = browsing.Run(self.experiment(), arm_number, seed), _query(serializers.DecisionsQuery, request)
        start = given.get("tick", 0), given.get("from_agent", 0)
        return Response({"result": run.result()} | run.decisions(DECISIONS, start, given.get("agent")))


class OneDecision(ExperimentView):
    @extend_schema(parameters=[serializers.PlaceQuery], responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, arm_number: int, seed: int, **ids: int) -> Response:
        """One agent at one tick: its `observation`, its `calls` or the `table` it drew on, `decision` and `effects`."""
        run, given = browsing.Run(self.experiment(), arm_number, seed), _query(serializers.PlaceQuery, request)
        return Response(run.decision_at(given.get("agent"), given.get("tick")))


ONE = "projects/<int:project_id>/experiments/<int:experiment_id>/"
RUNS = f"{ONE}arms/<int:arm_number>/runs/"

urlpatterns = [
    path("projects/<int:project_id>/experiments/", Experiments.as_view(), name="list"),
    path(ONE, OneExperiment.as_view(), name="detail"),
    path(f"{ONE}pause/", Pause.as_view(), name="pause"),
    path(f"{ONE}resume/", Resume.as_view(), name="resume"),
    path(f"{ONE}cancel/", Cancel.as_view(), name="cancel"),
    path(f"{ONE}seeds/", Seeds.as_view(), name="seeds"),
    path(f"{ONE}budget/", Cap.as_view(), name="budget"),
    path(f"{ONE}runs.csv", _download("runs.csv", "A row for each arm and seed."), name="runs"),
    path(f"{ONE}summary.json", _download("summary.json", "Every figure of the report, unrounded."), name="summary"),
    path(f"{ONE}report.html", _download("report.html", "The report, which needs no other file."), name="report"),
    path(RUNS, ArmRuns.as_view(), name="arm"),
    path(f"{RUNS}<int:seed>/", OneRun.as_view(), name="run"),
    path(f"{RUNS}<int:seed>/decision/", OneDecision.as_view(), name="decision"),
]
