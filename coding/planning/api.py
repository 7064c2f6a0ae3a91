from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from coding.papers.models import Paper
from coding.planning import services
from coding.planning.choices import DraftChoices
from coding.planning.points import offered_points
from coding.planning.suggestions import axis_for, likely
from coding.projects.access import MemberAPIView, validated
from simulation.api import offered_plans, offered_scenarios

tagged = extend_schema(tags=["planning"])
ID: dict[str, Any] = {"min_value": 1, "max_value": 2**63 - 1}


@extend_schema_field(DraftChoices)  # type: ignore[arg-type]  # Its hints leave out pydantic, which it supports.
class ChoicesField(serializers.DictField):
    def to_representation(self, value: Any) -> Any:
        return value


class OfferedSerializer(serializers.Serializer):
    scenarios = serializers.DictField(child=serializers.CharField(allow_blank=True), help_text="Names, described.")
    plans = serializers.DictField(child=serializers.CharField(allow_blank=True))


class StartDraftSerializer(serializers.Serializer):
    scenario = serializers.CharField(required=False, help_text="An offered scenario's name.")
    plan = serializers.CharField(required=False, help_text="An offered plan's name.")
    file = serializers.FileField(required=False, help_text="A scenario or a plan, as YAML.")
    experiment = serializers.IntegerField(required=False, help_text="To plan again from, on its own paper.", **ID)
    paper = serializers.IntegerField(required=False, **ID)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if len(given.keys() - {"paper"}) != 1:
            raise serializers.ValidationError("Give exactly one of scenario, plan, file and experiment.")
        return given


class ListedDraftSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField(source="__str__")
    paper = serializers.IntegerField(source="paper_id", allow_null=True)
    started_by = serializers.CharField(source="started_by.handle")
    saved_at = serializers.DateTimeField()


class DraftProblemSerializer(serializers.Serializer):
    field = serializers.CharField(allow_blank=True)
    message = serializers.CharField()


class DraftSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="draft.pk")
    paper = serializers.IntegerField(source="draft.paper_id", allow_null=True)
    revision = serializers.IntegerField(source="draft.revision")
    choices = ChoicesField(source="draft.chosen")
    state = serializers.CharField(help_text="mistaken, checking, ready or launched.")
    percent = serializers.IntegerField(source="job.percent", allow_null=True, help_text="Of the pilot.")
    problems = DraftProblemSerializer(many=True)
    warnings = serializers.ListField(child=serializers.CharField())
    preview = serializers.DictField(allow_null=True, help_text="The arms, what each changes, and its prompts' diffs.")
    estimate = serializers.DictField(allow_null=True, help_text="Calls, tokens, and money where there is a price.")
    cap = serializers.DictField(source="cap.model_dump", help_text="The one typed, or else the default.")
    experiment = serializers.IntegerField(source="draft.experiment_id", allow_null=True)


class DraftRevisionSerializer(serializers.Serializer):
    revision = serializers.IntegerField(help_text="As last read. If the draft has changed since, the answer is 409.")


class DraftChangeSerializer(DraftRevisionSerializer):
    choices = ChoicesField(help_text="Each key given replaces that part whole, and the others stay.")


class VariableSerializer(serializers.Serializer):
    key = serializers.CharField()
    value = serializers.JSONField(allow_null=True)
    items = serializers.ListField(child=serializers.CharField())
    values = serializers.ListField(child=serializers.JSONField())
    closed = serializers.BooleanField(help_text="Whether `values` are all that it takes.")


class DraftPointSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    source = serializers.CharField(read_only=True)  # type: ignore[assignment]
    name = serializers.CharField(read_only=True)
    item = serializers.CharField(read_only=True, allow_blank=True)
    question = serializers.CharField(read_only=True, allow_blank=True)
    levels = serializers.ListField(child=serializers.CharField(), read_only=True)
    determinability = serializers.CharField(read_only=True)
    quotes = serializers.ListField(child=serializers.CharField(), read_only=True)
    likely = serializers.ListField(child=serializers.CharField(), read_only=True, help_text="Keys, best first.")


class DraftView(MemberAPIView):
    pagination_class = None
    filter_backends = []

    def shown(self, draft_id: int, status: int = 200) -> Response:
        return Response(DraftSerializer(services.find(self.member, draft_id)).data, status=status)


@tagged
class Offered(DraftView):
    @extend_schema(responses=OfferedSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        self.member.require_admin()
        with services.refusing():
            kinds: dict[str, Any] = {"scenarios": offered_scenarios(), "plans": offered_plans()}
        return Response({kind: {name: one.description for name, one in each.items()} for kind, each in kinds.items()})


@tagged
class Drafts(DraftView):
    @extend_schema(responses=ListedDraftSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        return Response(ListedDraftSerializer(services.drafts(self.member), many=True).data)

    @extend_schema(request=StartDraftSerializer, responses={201: DraftSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        self.member.require_admin()
        given = validated(StartDraftSerializer, request)
        paper = get_object_or_404(Paper, project=project_id, pk=given["paper"]) if "paper" in given else None
        if "experiment" in given:
            draft = services.start_again(self.member, given["experiment"])
        elif "file" in given:
            draft = services.start_uploaded(self.member, given["file"], paper=paper)
        else:
            name = given.get("plan") or given["scenario"]
            draft = services.start_offered(self.member, name, is_plan="plan" in given, paper=paper)
        return self.shown(draft.pk, 201)


@tagged
class OneDraft(DraftView):
    @extend_schema(responses=DraftSerializer)
    def get(self, request: Request, project_id: int, draft_id: int) -> Response:
        """After each change a worker checks and estimates the plan. Ask again while `state` is `checking`."""
        return self.shown(draft_id)

    @extend_schema(request=DraftChangeSerializer, responses=DraftSerializer)
    def patch(self, request: Request, project_id: int, draft_id: int) -> Response:
        given = validated(DraftChangeSerializer, request)
        services.replace(self.member, draft_id, given["revision"], given["choices"])
        return self.shown(draft_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, draft_id: int) -> Response:
        services.discard(self.member, draft_id)
        return Response(status=204)


@tagged
class Variables(DraftView):
    @extend_schema(responses=VariableSerializer(many=True))
    def get(self, request: Request, project_id: int, draft_id: int) -> Response:
        """What can be varied in the draft's scenario."""
        settings = services.find(self.member, draft_id).source.catalogue.settings
        return Response(VariableSerializer(list(settings.values()), many=True).data)


@tagged
class Points(DraftView):
    @extend_schema(responses=DraftPointSerializer(many=True))
    def get(self, request: Request, project_id: int, draft_id: int) -> Response:
        """The paper's decision points, the consensus's first."""
        readiness, points = services.find(self.member, draft_id), []
        for each in offered_points(self.member, readiness.draft.paper_id):
            axis = axis_for(each.point)
            points.append(
                axis.model_dump(include={"name", "item", "question", "determinability"})
                | {"id": each.point.pk, "source": each.source, "levels": each.point.levels}
                | {"quotes": [quote.text for quote in each.quotes]}
                | {"likely": [setting.key for setting in likely(readiness.source.catalogue, axis)]}
            )
        return Response(points)

    @extend_schema(request=DraftPointSerializer, responses=DraftSerializer)
    def post(self, request: Request, project_id: int, draft_id: int) -> Response:
        """Give a decision point an axis, with its setting and values filled in where they are plain."""
        services.edit(self.member, draft_id, action=f"tick {validated(DraftPointSerializer, request)['id']}")
        return self.shown(draft_id)


@tagged
class Pilot(DraftView):
    @extend_schema(request=None, responses={202: DraftSerializer})
    def post(self, request: Request, project_id: int, draft_id: int) -> Response:
        """Check and estimate an unchanged draft again."""
        services.check_again(self.member, draft_id)
        return self.shown(draft_id, 202)


@tagged
class Launch(DraftView):
    @extend_schema(request=DraftRevisionSerializer, responses=DraftSerializer)
    def post(self, request: Request, project_id: int, draft_id: int) -> Response:
        """Launch a draft that is `ready`. Sending this again gives the same experiment."""
        services.launch(self.member, draft_id, validated(DraftRevisionSerializer, request)["revision"])
        return self.shown(draft_id)


@tagged
class PlanFile(DraftView):
    @extend_schema(responses={(200, "application/yaml"): OpenApiTypes.STR})
    def get(self, request: Request, project_id: int, draft_id: int) -> HttpResponse:
        return services.plan_file(self.member, draft_id)


DRAFT = "projects/<int:project_id>/drafts/<int:draft_id>/"

urlpatterns = [
    path("projects/<int:project_id>/scenarios/", Offered.as_view(), name="offered"),
    path("projects/<int:project_id>/drafts/", Drafts.as_view(), name="list"),
    path(DRAFT, OneDraft.as_view(), name="detail"),
    path(f"{DRAFT}settings/", Variables.as_view(), name="settings"),
    path(f"{DRAFT}points/", Points.as_view(), name="points"),
    path(f"{DRAFT}pilot/", Pilot.as_view(), name="pilot"),
    path(f"{DRAFT}launch/", Launch.as_view(), name="launch"),
    path(f"{DRAFT}plan.yaml", PlanFile.as_view(), name="download"),
]
