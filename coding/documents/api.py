"""Documents, their passages and quotes. The reader and the sheet page use these same routes."""

from django.http import FileResponse, Http404
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import path
from django.utils.cache import get_conditional_response
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from coding.documents import attaching, offers, serializers
from coding.documents.listing import document_content, documents_of
from coding.documents.models import Document, Kind
from coding.documents.quotes import sheet_quotes
from coding.documents.quoting import save_quote
from coding.documents.serializers import DocumentSerializer
from coding.papers.models import Paper
from coding.projects.access import MemberAPIView, validated
from coding.sheets.content import opened_sheet
from coding.site.parsers import JSONParser


class DocumentView(MemberAPIView):
    pagination_class = None
    filter_backends = ()
    parser_classes = (JSONParser, MultiPartParser)
    serializer_class = DocumentSerializer

    def paper(self, paper_id: int) -> Paper:
        return get_object_or_404(self.member.project.papers, pk=paper_id)

    def document(self, document_id: int) -> Document:
        return get_object_or_404(self.member.project.documents, pk=document_id)


class PaperDocuments(DocumentView):
    @extend_schema(responses=DocumentSerializer(many=True))
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        return Response([document_content(document) for document in documents_of(self.paper(paper_id))])

    @extend_schema(request=serializers.AttachmentSerializer, responses={201: DocumentSerializer})
    def post(self, request: Request, project_id: int, paper_id: int) -> Response:
        """Attach the paper's PDF, a supplement or a code link. The text is read in the background."""
        paper, given = self.paper(paper_id), validated(serializers.AttachmentSerializer, request)
        if "url" in given:
            return Response(document_content(attaching.link_code(self.member, paper, given["url"])), 201)
        kind = Kind.SUPPLEMENT if given["supplement"] else Kind.PAPER
        return Response(document_content(attaching.attach(self.member, paper, given["file"], kind)), 201)


class Unmatched(DocumentView):
    @extend_schema(operation_id="documents_unmatched", responses=DocumentSerializer(many=True))
    def get(self, request: Request, project_id: int) -> Response:
        """The files that have no paper yet."""
        waiting = self.member.project.documents.filter(paper=None).select_related("job")
        return Response([document_content(document) for document in waiting])

    @extend_schema(request={"multipart/form-data": serializers.FileSerializer}, responses={201: DocumentSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Add a PDF, to be matched to its paper by DOI, arXiv id or title."""
        upload = validated(serializers.FileSerializer, request)["file"]
        return Response(document_content(attaching.attach(self.member, None, upload)), 201)


class DocumentDetail(DocumentView):
    def get(self, request: Request, project_id: int, document_id: int) -> Response:
        return Response(document_content(self.document(document_id)))

    @extend_schema(request=serializers.PlacingSerializer, responses=DocumentSerializer)
    def put(self, request: Request, project_id: int, document_id: int) -> Response:
        """Give the file to this paper."""
        paper = self.paper(validated(serializers.PlacingSerializer, request)["paper"])
        return Response(document_content(attaching.place(self.member, document_id, paper)))

    def delete(self, request: Request, project_id: int, document_id: int) -> Response:
        """Remove it from its paper. Quotes keep it."""
        attaching.remove(self.member, document_id)
        return Response(status=204)


class DocumentFile(DocumentView):
    @extend_schema(responses={(200, "application/octet-stream"): OpenApiTypes.BINARY})
    def get(self, request: Request, project_id: int, document_id: int) -> HttpResponseBase:
        """The file, always as a download: whatever it holds, a browser never runs it as a page of this site."""
        document = self.document(document_id)
        if not document.file:
            raise Http404
        tag = f'"{document.sha256}"'
        response = get_conditional_response(request, etag=tag) or FileResponse(
            document.file.open(), as_attachment=True, filename=document.name, content_type="application/octet-stream"
        )
        response["ETag"] = tag
        # The browser may keep a copy, but must ask before each use, and only a member is told to go ahead.
        response["Cache-Control"] = "private, no-cache"
        response["Content-Security-Policy"] = "default-src 'none'; sandbox"
        return response


class Found(DocumentView):
    @extend_schema(parameters=[serializers.WordsSerializer], responses=serializers.PassageSerializer(many=True))
    def get(self, request: Request, project_id: int, paper_id: int) -> Response:
        """The passages of the paper's documents that hold these words."""
        paper, given = self.paper(paper_id), serializers.WordsSerializer(data=request.query_params)
        given.is_valid(raise_exception=True)
        return Response(offers.holding(paper.pk, given.validated_data["words"]))


class Offers(DocumentView):
    @extend_schema(responses=serializers.OfferSerializer(many=True))
    def get(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """For each item, the likeliest passages in the paper's documents, best first."""
        sheet = opened_sheet(self.member, sheet_id)
        return Response(offers.offered(sheet.paper_id, sheet.version.items.filter(retired=False)))


class Quotes(MemberAPIView):
    pagination_class = None
    filter_backends = ()
    parser_classes = (JSONParser,)
    serializer_class = serializers.QuoteSerializer

    @extend_schema(responses=serializers.QuoteSerializer(many=True))
    def get(self, request: Request, project_id: int, sheet_id: int) -> Response:
        return Response(sheet_quotes(opened_sheet(self.member, sheet_id)))

    def put(self, request: Request, project_id: int, sheet_id: int) -> Response:
        """Take, retire or restore one quote. An offered passage can be sent as it came, with its `item`."""
        return Response(save_quote(self.member, sheet_id, **validated(serializers.QuoteSerializer, request)))


PROJECT = "projects/<int:project_id>"
DOCUMENTS = f"{PROJECT}/papers/<int:paper_id>/documents"

urlpatterns = [
    path(f"{DOCUMENTS}/", PaperDocuments.as_view(), name="list"),
    path(f"{DOCUMENTS}/passages/", Found.as_view(), name="found"),
    path(f"{PROJECT}/documents/", Unmatched.as_view(), name="unmatched"),
    path(f"{PROJECT}/documents/<int:document_id>/", DocumentDetail.as_view(), name="detail"),
    path(f"{PROJECT}/documents/<int:document_id>/file/", DocumentFile.as_view(), name="file"),
    path(f"{PROJECT}/sheets/<int:sheet_id>/passages/", Offers.as_view(), name="offers"),
    path(f"{PROJECT}/sheets/<int:sheet_id>/quotes/", Quotes.as_view(), name="quotes"),
]
