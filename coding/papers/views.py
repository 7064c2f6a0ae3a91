from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST

from coding.errors import Refusal
from coding.formats.paper_table import read_papers
from coding.papers import adding, bulk, services
from coding.papers.filters import PaperFilter, listed
from coding.papers.forms import PaperForm, uploaded
from coding.papers.labels import SUGGESTIONS, labels
from coding.papers.models import Stage
from coding.projects.access import admin_page, member_page
from coding.projects.models import Member
from coding.screening.panel import panel
from coding.sheets.independence import NotBlind
from coding.sheets.models import Sheet
from coding.sheets.views import not_blind
from coding.site.forms import refusals_on

PAGE_SIZE = 100


@member_page
def paper_list(request: HttpRequest, member: Member) -> HttpResponse:
    chosen = PaperFilter(request.GET, member)
    papers = chosen.qs if chosen.is_valid() else member.project.papers.none()
    # Listing the ids searches once, where a count and then a page would search twice.
    page: Page[Any] = Paginator(list(papers.values_list("pk", flat=True)), PAGE_SIZE).get_page(request.GET.get("page"))
    shown = listed(member.project).filter(pk__in=page.object_list).defer("abstract", "extra")
    counts = dict(member.project.papers.values_list("stage").annotate(n=Count("pk")))
    stage = request.GET.get("stage") or Stage.INCLUDED
    context = {
        "filter": chosen,
        "filtered": any(request.GET.get(name) for name in chosen.filters if name != "stage"),
        "stage": stage,
        "stages": _stages(counts, stage),
        "page": Page(list(shown), page.number, page.paginator),
        "labels": chosen.labels,
        "coders": [each for each in chosen.members if each.active and each.can_code],
        "actions": bulk.offered(stage),
    }
    return render(request, "papers/list.html", context)


def _stages(counts: dict[str, int], shown: str) -> list[tuple[str, str, int]]:
    """The list's tabs. A project that screens nothing has none."""
    if counts.keys() <= {Stage.INCLUDED} and shown == Stage.INCLUDED:
        return []
    return [*((stage, stage.label, counts.get(stage, 0)) for stage in Stage), ("all", "All", sum(counts.values()))]


@require_POST
@admin_page
def bulk_action(request: HttpRequest, member: Member) -> HttpResponse:
    choice = bulk.BulkActionSerializer(data=request.POST)
    if not choice.is_valid():
        raise Refusal(f"Check the {', '.join(choice.errors).replace('_', ' ')} and try again.")
    action = choice.validated_data["action"]
    try:
        count = bulk.act(member, choice.validated_data, request.GET)
    except NotBlind as warning:
        return not_blind(request, warning)
    messages.success(request, bulk.outcome(action, count))
    if "stay" in request.POST and (ids := choice.validated_data.get("papers")) and action != "delete":
        return redirect("papers:detail", member.project_id, ids[0])
    return redirect(reverse("papers:list", args=[member.project_id], query=request.GET))


@member_page
def detail(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    paper = get_object_or_404(listed(member.project), pk=paper_id)
    sheets = Sheet.objects.filter(paper=paper)
    assigned = {sheet.coder_id for sheet in paper.sheets.all() if not sheet.withdrawn_at}
    members = member.project.members.filter(active=True).order_by("handle")
    context = {
        "paper": paper,
        "extra": sorted(paper.extra.items()),
        "linkable": paper.url.lower().startswith(("http://", "https://")),
        "doi": "".join(paper.doi.partition("10.")[1:]),
        "visible": set(sheets.visible_to(member).values_list("pk", flat=True)),
        "coded": sheets.started().exists(),
        "coders": [each for each in members if each.can_code and each.pk not in assigned],
    }
    return render(request, "papers/detail.html", context | panel(member, paper))


@admin_page
def edit(request: HttpRequest, member: Member, paper_id: int | None = None) -> HttpResponse:
    paper = None if paper_id is None else get_object_or_404(member.project.papers, pk=paper_id)
    form = PaperForm(request.POST or None, instance=paper)
    if form.is_valid():
        with refusals_on(form):
            if paper:
                saved = services.edit_paper(member, paper, form.changes())
            else:
                saved = services.add_paper(member, form.cleaned_data)
            messages.success(request, f"{'Saved' if paper else 'Added'} {saved.key}.")
            if "another" in request.POST:
                return redirect("papers:add", member.project_id)
            return redirect("papers:detail", member.project_id, saved.pk)
    known = {field: labels(member.project, field) for field in SUGGESTIONS}
    return render(request, "papers/edit.html", {"form": form, "paper": paper, "labels": known})


@admin_page
def add_table(request: HttpRequest, member: Member) -> HttpResponse:
    """The file stays in the browser's form between preview and confirmation, so the server keeps no copy."""
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            if not (files := uploaded(request.FILES.getlist("files"))):
                raise Refusal("Choose a file first.")
            table = read_papers(*files.popitem())
            if "confirm" in request.POST:
                added = len(adding.add_papers(member, table).new)
                messages.success(request, f"Added {added:,} paper{pluralize(added)}.")
                return redirect("papers:list", member.project_id)
            context["plan"] = adding.plan_papers(member, table)
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "papers/add_table.html", context)
