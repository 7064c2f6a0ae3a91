"""The pages for searches."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRefresh

from coding.errands.views import respond
from coding.errors import Refusal
from coding.papers.forms import uploaded
from coding.projects.access import admin_page, member_page, posted
from coding.projects.models import Member, Project
from coding.references import importing, reviewing, searches
from coding.references.counts import identified
from coding.references.forms import USUAL_SOURCES, SearchForm
from coding.references.planning import Plan

SHOWN = 100


@member_page
def search_list(request: HttpRequest, member: Member) -> HttpResponse:
    context = {
        "searches": searches.searches_of(member.project),
        "identified": identified(member.project),
        "doubtful": reviewing.doubtful(member.project).count(),
    }
    return render(request, "references/searches.html", context)


@admin_page
def add(request: HttpRequest, member: Member) -> HttpResponse:
    """The files stay in the browser's form between preview and confirmation."""
    confirming = "confirm" in request.POST
    form = SearchForm(request.POST if confirming else None, initial={"searched_on": timezone.localdate()})
    context: dict[str, Any] = {"form": form, "sources": _sources(member.project)}
    if request.method == "POST":
        try:
            if not (files := uploaded(request.FILES.getlist("files"))):
                raise Refusal("Choose a file first.")
            if not confirming:
                plan = importing.preview(member, files)
                context |= {"plan": plan, "rows": _first_rows(plan)}
            elif form.is_valid():
                importing.start_import(member, files, **form.cleaned_data)
                return redirect("references:searches", member.project_id)
            else:
                raise Refusal("Mend the details below and choose the files again.")
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "references/add.html", context)


@member_page
def detail(request: HttpRequest, member: Member, search_id: int) -> HttpResponse:
    search = get_object_or_404(searches.searches_of(member.project), pk=search_id)
    form = SearchForm(posted(request), instance=member.project.searches.get(pk=search_id))
    if form.is_valid():
        searches.edit_search(member, search, form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("references:search", member.project_id, search_id)
    records = search.records.select_related("paper__merge__survivor").order_by("pk")
    context = {
        "search": search,
        "form": form,
        "sources": _sources(member.project),
        "page": Paginator(records, SHOWN).get_page(request.GET.get("page")),
    }
    return render(request, "references/search.html", context)


@member_page
def progress(request: HttpRequest, member: Member, search_id: int) -> HttpResponse:
    search = get_object_or_404(member.project.searches.select_related("job"), pk=search_id)
    if not (search.job and search.job.active):
        return HttpResponseClientRefresh()
    return render(request, "references/progress.html", {"search": search})


@require_POST
@admin_page
def undo(request: HttpRequest, member: Member, search_id: int) -> HttpResponse:
    search = get_object_or_404(member.project.searches, pk=search_id)
    return respond(request, searches.to_undo(member, search), long=search.in_file > searches.LONG_UNDO)


def _sources(project: Project) -> list[str]:
    return sorted({*USUAL_SOURCES, *project.searches.values_list("source", flat=True)}, key=str.casefold)


def _first_rows(plan: Plan) -> list[dict[str, Any]]:
    return [{"record": each, "repeat": index in plan.repeats} for index, each in enumerate(plan.references[:SHOWN])]
