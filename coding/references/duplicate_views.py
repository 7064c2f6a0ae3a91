"""The pages for doubtful pairs and merges."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from coding.errors import Refusal
from coding.formats.cells import tidy
from coding.projects.access import admin_page, member_page, posted
from coding.projects.models import Member
from coding.references import reviewing
from coding.references.comparison import side_by_side
from coding.references.forms import MergeForm
from coding.references.models import Pair
from coding.site.forms import refusals_on

PAGE_SIZE = 50


@member_page
def review(request: HttpRequest, member: Member) -> HttpResponse:
    """The first doubtful pair from `at` on. `last` is the pair just answered, which can be taken back."""
    waiting = reviewing.doubtful(member.project)
    detailed = waiting.select_related("first__source_record__search", "second__source_record__search")
    pair = detailed.filter(pk__gte=_number(request, "at")).first() or detailed.first()
    last = Pair.objects.filter(first__project=member.project, pk=_number(request, "last")).first()
    context: dict[str, object] = {"pair": pair, "count": waiting.count()}
    if last:
        merge = reviewing.merge_of(last)
        context |= {"last": last if merge or last.distinct else None, "last_merge": merge}
    if pair:
        papers = reviewing.survivor_first(pair.first, pair.second)
        context |= {
            "papers": papers,
            "rows": side_by_side(papers),
            "position": waiting.filter(pk__lte=pair.pk).count(),
            "previous": waiting.filter(pk__lt=pair.pk).last() or waiting.last(),
        }
    return render(request, "references/review.html", context)


@require_POST
@admin_page
def answer(request: HttpRequest, member: Member, pair_id: int) -> HttpResponse:
    pair = get_object_or_404(Pair.objects.filter(first__project=member.project), pk=pair_id)
    query = {"at": pair.pk, "last": pair.pk}
    match request.POST.get("answer"):
        case "merge":
            reviewing.merge(member, pair.first, pair.second)
        case "distinct":
            reviewing.set_distinct(member, pair, True)
        case "reopen":
            if merge := reviewing.merge_of(pair):
                reviewing.unmerge(member, merge.pk)
            reviewing.set_distinct(member, pair, False)
            del query["last"]
        case _:
            raise Refusal("Say whether the two are one paper or different ones.")
    return redirect(reverse("references:review", args=[member.project_id], query=query))


@member_page
def merges(request: HttpRequest, member: Member) -> HttpResponse:
    form = MergeForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            papers = (reviewing.paper_by_key(member.project, key) for key in form.cleaned_data.values())
            messages.success(request, f"Merged {reviewing.merge(member, *papers)}.")
            return redirect("references:merges", member.project_id)
    rows = reviewing.merges_of(member.project).select_related("survivor", "duplicate", "merged_by")
    if text := tidy(request.GET.get("q", "")):
        named = Q(survivor__key__iexact=text) | Q(duplicate__key__iexact=text)
        rows = rows.filter(named | Q(survivor__title__icontains=text) | Q(duplicate__title__icontains=text))
    context = {"form": form, "q": text, "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))}
    return render(request, "references/merges.html", context)


@member_page
def distinct(request: HttpRequest, member: Member) -> HttpResponse:
    rows = reviewing.pairs_of(member.project).filter(distinct=True).select_related("first", "second")
    page = Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page"))
    return render(request, "references/distinct.html", {"page": page})


@require_POST
@admin_page
def unmerge(request: HttpRequest, member: Member, merge_id: int) -> HttpResponse:
    pair = reviewing.unmerge(member, get_object_or_404(reviewing.merges_of(member.project), pk=merge_id).pk)
    messages.success(request, f"{pair} are separate papers again{'' if pair.distinct else ', and await review'}.")
    return redirect(reverse("references:merges", args=[member.project_id], query=request.GET))


def _number(request: HttpRequest, name: str) -> int:
    text = request.GET.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 18 else 0
