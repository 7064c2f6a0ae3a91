from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import generics
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from coding.projects.access import MemberAPIView, validated
from coding.screening import deciding, queue, sampling, serializers
from coding.screening.counting import count_flow
from coding.screening.files import FLOW_FILES
from coding.screening.models import Draw, Rules
from coding.screening.rules import change_rules
from coding.screening.views import download_flow

tagged = extend_schema(tags=["screening"])


@tagged
class Progress(MemberAPIView):
    pagination_class = None
    filter_backends = []

    @extend_schema(responses=serializers.ProgressSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        return Response(serializers.ProgressSerializer(queue.progress(self.member), many=True).data)


@tagged
class ProjectRules(MemberAPIView):
    serializer_class = serializers.RulesSerializer

    def get(self, request: Request, project_id: int) -> Response:
        """The criteria, and how many screeners each step needs."""
        return Response(self.get_serializer(Rules.of(self.member.project)).data)

    def patch(self, request: Request, project_id: int) -> Response:
        rules = change_rules(self.member, **validated(serializers.RulesSerializer, request))
        return Response(self.get_serializer(rules).data)


@tagged
class Queue(MemberAPIView):
    @extend_schema(parameters=[serializers.QueueQuery], responses=serializers.QueueSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        """The next papers for you to screen, or the next conflicts."""
        query = serializers.QueueQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        papers, count = queue.next_papers(self.member, **query.validated_data)
        batch = serializers.QueueSerializer({"papers": papers, "count": count}, context={"member": self.member})
        return Response(batch.data)


@tagged
class PaperScreening(MemberAPIView):
    @extend_schema(responses=serializers.ScreenedPaperSerializer)
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        paper = get_object_or_404(self.member.project.papers, pk=paper_id)
        return Response(serializers.ScreenedPaperSerializer(paper, context={"member": self.member}).data)

    @extend_schema(request=serializers.VerdictSerializer, responses=serializers.VerdictSerializer)
    def put(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Give, change or take back your verdict or the ruling. The answer tells nothing of anyone else's."""
        given = validated(serializers.VerdictSerializer, request)
        if decision := deciding.decide(self.member, paper_id, **given):
            given |= {"reason": decision.reason, "revision": decision.revision}
        return Response(serializers.VerdictSerializer(given).data)


@tagged
class FlowCounts(MemberAPIView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, project_id: int) -> Response:
        """The counts of the PRISMA flow diagram."""
        return Response(count_flow(self.member.project).as_dict())


@tagged
class FlowFile(MemberAPIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(
        operation_id="projects_screening_flow_download",
        parameters=[OpenApiParameter("file", str, OpenApiParameter.PATH, enum=FLOW_FILES)],
        responses={(200, "*/*"): OpenApiTypes.BINARY},
    )
    def get(self, request: Request, project_id: int, file: str) -> HttpResponse:
        return download_flow(self.member.project, file)


@tagged
class Draws(MemberAPIView, generics.ListCreateAPIView):
    serializer_class = serializers.DrawSerializer
    queryset = Draw.objects.none()

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return self.member.project.draws.all()

    def perform_create(self, serializer: BaseSerializer) -> None:
        serializer.instance = sampling.draw(self.member, **serializer.validated_data)


SCREENING = "projects/<int:project_id>/screening/"

urlpatterns = [
    path(SCREENING, Progress.as_view(), name="progress"),
    path(f"{SCREENING}rules/", ProjectRules.as_view(), name="rules"),
    path(f"{SCREENING}queue/", Queue.as_view(), name="queue"),
    path(f"{SCREENING}papers/<int:paper_id>/", PaperScreening.as_view(), name="paper"),
    path(f"{SCREENING}flow/", FlowCounts.as_view(), name="flow"),
    path(f"{SCREENING}flow/<str:file>", FlowFile.as_view(), name="flow_file"),
    path(f"{SCREENING}draws/", Draws.as_view(), name="draws"),
]
