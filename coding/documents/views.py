import re

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from coding.documents import attaching
from coding.documents.listing import reader_content
from coding.documents.models import Document, Kind, Quote, State
from coding.documents.quotes import quote_content
from coding.errors import Refusal
from coding.history.acting import acting
from coding.jobs.models import Job
from coding.papers.models import Stage
from coding.projects.access import admin_page, member_page
from coding.projects.models import Member
from coding.sheets.independence import saw
from coding.sheets.models import Sheet

PAGE = 100


@member_page
def viewer(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    """Opens at `?quote=ID`, or at `?document=ID&page=N`."""
    paper = get_object_or_404(member.project.papers, pk=paper_id)
    reader = reader_content(paper)
    given = {name: request.GET.get(name, "") for name in ("quote", "document", "page")}
    asked = {name: int(text) for name, text in given.items() if re.fullmatch("[0-9]{1,18}", text)}
    if "quote" in asked:
        quotes = Quote.objects.filter(sheet__in=Sheet.objects.visible_to(member), sheet__paper=paper)
        quote = get_object_or_404(quotes, pk=asked["quote"])
        saw(member, [quote.sheet_id], "sheet")
        reader["show"] = quote_content(quote)
    elif "document" in asked:
        reader["show"] = {"document": asked["document"], "page": asked.get("page", 1), "boxes": []}
    return render(request, "documents/viewer.html", {"paper": paper, "reader": reader})


def _back(member: Member, paper_id: int | None) -> HttpResponse:
    if paper_id is None:
        return redirect("documents:folder", member.project_id)
    return redirect(reverse("papers:detail", args=[member.project_id, paper_id]) + "#documents")


@require_POST
@member_page
def attach(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(member.project.papers, pk=paper_id)
    uploads = [(kind, upload) for kind in (Kind.PAPER, Kind.SUPPLEMENT) for upload in request.FILES.getlist(kind)]
    try:
        url = forms.URLField(required=False, max_length=2000, assume_scheme="https").clean(request.POST.get("url"))
    except ValidationError:
        raise Refusal("The code link is not a web address.") from None
    if not (uploads or url):
        raise Refusal("Choose a file or give a code link.")
    with acting(member.user_id):
        if url:
            attaching.link_code(member, paper, url)
        for kind, upload in uploads:
            attaching.attach(member, paper, upload, kind)
    return _back(member, paper.pk)


@require_POST
@member_page
def remove(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    return _back(member, attaching.remove(member, document_id).paper_id)


@require_POST
@member_page
def restore(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    return _back(member, attaching.restore(member, document_id).paper_id)


@require_POST
@admin_page
def place(request: HttpRequest, member: Member, document_id: int) -> HttpResponse:
    get_object_or_404(member.project.documents, pk=document_id)
    key = request.POST.get("paper", "").replace("\0", "").strip()
    paper = member.project.papers.filter(key__iexact=key).first()
    if paper is None:
        raise Refusal(f"No paper has the key “{key}”.")
    document = attaching.place(member, document_id, paper)
    messages.success(request, f"{document} is attached to {paper.key}.")
    return _back(member, None)


@admin_page
def folder(request: HttpRequest, member: Member) -> HttpResponse:
    documents = member.project.documents.select_related("job", "paper", "suggested")
    reading = documents.filter(state=State.READING, job__state__in=Job.ACTIVE)
    has_pdf = Document.objects.filter(paper=OuterRef("pk"), kind=Kind.PAPER, removed=False)
    wanted = member.project.papers.filter(stage__in=[Stage.FULL_TEXT, Stage.INCLUDED], excluded=False)
    lacking = wanted.filter(~Exists(has_pdf)).order_by("pk")
    matched = documents.filter(removed=False, paper__isnull=False).exclude(matched_by="").order_by("-pk")
    context = {
        "reading": reading.count(),
        "waiting": documents.filter(paper=None).exclude(pk__in=reading.values("pk")),
        "page": Paginator(matched, PAGE).get_page(request.GET.get("page")),
        "lacking": lacking[:1000],
        "lacking_count": lacking.count(),
    }
    return render(request, "documents/folder.html", context)
