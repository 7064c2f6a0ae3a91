from dataclasses import asdict
from typing import Any

from django.http import HttpResponse
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from coding.projects.access import MemberAPIView, validated
from coding.specifications import coded, files, layout, services, starting, tree
from coding.specifications.drafts import Draft
from coding.specifications.serializers import (
    ListedSpecificationSerializer,
    SpecificationEditSerializer,
    SpecificationPairSerializer,
    SpecificationPreviewSerializer,
    SpecificationQuerySerializer,
    SpecificationRenameSerializer,
    SpecificationRetiredSerializer,
    SpecificationSerializer,
    SpecificationStateSerializer,
    SpecificationTextSerializer,
    StartSpecificationSerializer,
    asked,
)
from coding.specifications.urls import ALL, ONE, PAPER
from simulation import api as protocol

tagged = extend_schema(tags=["specifications"])
OBJECT = OpenApiTypes.OBJECT


def _file_among(names: list[str]) -> Any:
    parameters: list[Any] = [OpenApiParameter("file", str, "path", enum=names), SpecificationQuerySerializer]
    return extend_schema(parameters=parameters, responses={(200, "*/*"): OpenApiTypes.BINARY})


class _View(MemberAPIView):
    filter_backends = []

    def draft(self, specification_id: int) -> Draft:
        return Draft.read(services.find(self.member, specification_id).text)

    def page(self, rows: Any, serializer: Any) -> Response:
        return self.get_paginated_response(serializer(self.paginate_queryset(rows), many=True).data)


@tagged
class Specifications(_View):
    @extend_schema(responses=ListedSpecificationSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        return self.page(services.listed(self.member), ListedSpecificationSerializer)

    @extend_schema(request=StartSpecificationSerializer, responses={201: SpecificationSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Start from one of `text`, `example`, `scenario`, `paper`, `experiment` and `copy`. With none it is blank."""
        started = starting.start(self.member, **validated(StartSpecificationSerializer, request))
        return Response(SpecificationSerializer(started).data, status=201)


@tagged
class OneSpecification(_View):
    serializer_class = SpecificationSerializer

    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        return Response(SpecificationSerializer(services.find(self.member, specification_id)).data)

    @extend_schema(request=SpecificationTextSerializer)
    def put(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Replace the YAML. The answer is 409 if it has changed since `base`."""
        services.replace(self.member, specification_id, **validated(SpecificationTextSerializer, request))
        return self.get(request, project_id, specification_id)

    @extend_schema(request=SpecificationRetiredSerializer)
    def patch(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Take it off the list, or put it back."""
        services.retire(self.member, specification_id, **validated(SpecificationRetiredSerializer, request))
        return self.get(request, project_id, specification_id)


@tagged
class Check(_View):
    @extend_schema(responses=OBJECT)
    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        """What `forkpoint spec check` finds, with the `problems` of invalid entries and why it `cannot_run`."""
        return Response(layout.report(self.draft(specification_id)))


@tagged
class Form(_View):
    @extend_schema(responses=OBJECT)
    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        """The check, and the document as a `tree` of the values that edits take."""
        return Response(layout.content(self.draft(specification_id)))


@tagged
class Edits(_View):
    @extend_schema(request=SpecificationEditSerializer, responses=OBJECT)
    def put(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Set one part. The answer is 409 if that part is no longer `base`. An invalid value is kept: see the check."""
        given = validated(SpecificationEditSerializer, request)
        services.edit(self.member, specification_id, **given)
        return Response({"revision": given["revision"]})


@tagged
class Renames(_View):
    @extend_schema(request=SpecificationRenameSerializer, responses={204: None})
    def post(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Rename a role, a call site or any other key, along with what refers to it."""
        services.rename(self.member, specification_id, **validated(SpecificationRenameSerializer, request))
        return Response(status=204)


@tagged
class Preview(_View):
    @extend_schema(parameters=[OpenApiParameter("call_site", str, required=True)], responses=OBJECT)
    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        """A call site's prompt: its `messages`, or the `problem`."""
        call_site = asked(SpecificationPreviewSerializer, request.query_params)["call_site"]
        return self._previewed(self.draft(specification_id), call_site)

    @extend_schema(request=SpecificationPreviewSerializer, responses=OBJECT)
    def post(self, request: Request, project_id: int, specification_id: int) -> Response:
        """The same, for a document that is not saved yet."""
        text = services.find(self.member, specification_id).text
        given = validated(SpecificationPreviewSerializer, request)
        text = services.text_of(tree.decode(given["tree"])) if "tree" in given else text
        return self._previewed(Draft.read(text), given["call_site"])

    def _previewed(self, draft: Draft, call_site: str) -> Response:
        own = [problem for problem in draft.problems if problem.path[:2] == ["call_sites", call_site]]
        made = protocol.Preview(problem=str(own[0])) if own else protocol.preview_prompt(draft.valid_part, call_site)
        messages = [{"role": message.role, "text": message.text} for message in made.messages]
        return Response({"messages": messages, "problem": made.problem, "placeholders": made.placeholders})


@tagged
class States(_View):
    @extend_schema(responses=SpecificationStateSerializer(many=True))
    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Every save, newest first. Download one with `files/specification.yaml?state=REVISION`."""
        states = services.find(self.member, specification_id).states.select_related("author").defer("text")
        return self.page(states, SpecificationStateSerializer)

    @extend_schema(request=SpecificationStateSerializer, responses=SpecificationSerializer)
    def post(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Restore an earlier state."""
        restored = services.restore(self.member, specification_id, **validated(SpecificationStateSerializer, request))
        return Response(SpecificationSerializer(restored).data)


@tagged
class Launch(_View):
    @extend_schema(request=None, responses={201: OBJECT})
    def post(self, request: Request, project_id: int, specification_id: int) -> Response:
        """Open a `draft` plan on its scenario."""
        return Response({"draft": services.launch(self.member, specification_id).pk}, status=201)


@tagged
class Differences(_View):
    @extend_schema(parameters=[SpecificationPairSerializer], responses=OBJECT)
    def get(self, request: Request, project_id: int) -> Response:
        pair = (self.draft(each).whole for each in asked(SpecificationPairSerializer, request.query_params).values())
        return Response({"differences": [asdict(each) for each in protocol.diff_specifications(*pair)]})


@tagged
class Checklist(_View):
    @extend_schema(responses=OBJECT)
    def get(self, request: Request, project_id: int, specification_id: int) -> Response:
        return Response(protocol.checklist_of(self.draft(specification_id).whole).document())


@tagged
class PaperChecklist(_View):
    @extend_schema(parameters=[SpecificationQuerySerializer], responses=OBJECT)
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        sheet = coded.opened(self.member, paper_id, asked(SpecificationQuerySerializer, request.GET).get("sheet"))
        return Response(coded.checklist_of(sheet).document() | {"sheet": sheet.pk})


class _Download(_View):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        return super().perform_content_negotiation(request, force=True)


@tagged
class File(_Download):
    @_file_among(files.FILES)
    def get(self, request: Request, project_id: int, specification_id: int, file: str) -> HttpResponse:
        found = services.find(self.member, specification_id)
        state = asked(SpecificationQuerySerializer, request.GET).get("state")
        return files.of_specification(found, file, state and services.earlier(found, state).text)


@tagged
class PaperFile(_Download):
    @_file_among(files.CHECKLISTS)
    def get(self, request: Request, project_id: int, paper_id: int, file: str) -> HttpResponse:
        sheet = coded.opened(self.member, paper_id, asked(SpecificationQuerySerializer, request.GET).get("sheet"))
        return files.of_checklist(coded.checklist_of(sheet), sheet.paper.key, file)


urlpatterns = [
    path(ALL, Specifications.as_view(), name="list"),
    path(f"{ALL}differences/", Differences.as_view(), name="differences"),
    path(ONE, OneSpecification.as_view(), name="detail"),
    path(f"{ONE}check/", Check.as_view(), name="check"),
    path(f"{ONE}form/", Form.as_view(), name="form"),
    path(f"{ONE}edits/", Edits.as_view(), name="edits"),
    path(f"{ONE}renames/", Renames.as_view(), name="renames"),
    path(f"{ONE}preview/", Preview.as_view(), name="preview"),
    path(f"{ONE}states/", States.as_view(), name="states"),
    path(f"{ONE}launch/", Launch.as_view(), name="launch"),
    path(f"{ONE}checklist/", Checklist.as_view(), name="checklist"),
    path(f"{ONE}files/<str:file>", File.as_view(), name="file"),
    path(f"{PAPER}checklist/", PaperChecklist.as_view(), name="paper_checklist"),
    path(f"{PAPER}files/<str:file>", PaperFile.as_view(), name="paper_file"),
]
