from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from coding.consensus import adjudication, listing
from coding.consensus.comparing import Comparison
from coding.consensus.content import questions_content
from coding.consensus.form import laid_out, posted_ruling
from coding.errors import Conflict, Refusal
from coding.projects.access import admin_page, member_page, posted
from coding.projects.models import Member
from coding.sheets.models import Determinability
from coding.sheets.serializers import LONGEST_NOTE

PAGE = 25


@require_safe
@member_page
def papers(request: HttpRequest, member: Member) -> HttpResponse:
    entries = listing.entries(member)
    page = Paginator(entries, PAGE).get_page(request.GET.get("page"))
    waiting = [entry for entry in entries if entry.state != "submitted"]
    context = {
        "page": page,
        "rows": listing.with_counts(member, list(page)),
        "waiting": waiting,
        "done": len(entries) - len(waiting),
        "withheld": listing.withheld_sheets(member),
    }
    return render(request, "consensus/list.html", context)


@member_page
def paper(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    """One question at a time: that asked for, else the first that waits, else the whole for submitting."""
    key, refusal = request.GET.get("q"), None
    if typed := posted(request):
        key = typed.get("key", "")
        try:
            return _after(request, adjudication.rule(member, paper_id, **posted_ruling(typed)), key)
        except (Refusal, Http404) as error:
            refusal = error
    comparison = adjudication.compare(member, paper_id)
    case, waiting = comparison.case, comparison.open
    sheet = case.consensus.sheet if case.consensus else None
    locked = bool(sheet and sheet.submitted_at)
    question = next((each for each in comparison.questions if each.key == key), None)
    if key is None and waiting and not locked:
        question = waiting[0]
    everything = "all" in request.GET
    context: dict[str, object] = {
        "paper": case.paper,
        "sheet": sheet,
        "entry": listing.entries(member, paper_id)[0],
        "editable": member.is_admin and not locked and not member.project.archived,
        "waiting": waiting,
        "disputed": comparison.disputed,
        "agreed": len(comparison.questions) - len(comparison.disputed),
        "everything": everything,
        "listed": [each for each in comparison.questions if everything or each.state != "agreed" or each is question],
        "refusal": refusal,
        "longest_note": LONGEST_NOTE,
    }
    if question:
        (content,) = questions_content(case, [question])
        context |= laid_out(question, content, typed) | {
            "question": question,
            "determinabilities": Determinability.choices,
            "axes": sorted(set(case.axes.values())),
        }
    status = 409 if isinstance(refusal, Conflict) else 400 if refusal else 200
    return render(request, "consensus/paper.html", context, status=status)


def _after(request: HttpRequest, comparison: Comparison, key: str) -> HttpResponse:
    """On to the next question that waits, and round to any that were skipped."""
    keys = [question.key for question in comparison.questions]
    later = keys[keys.index(key) :] if key in keys else []
    query = request.GET.copy()
    query.setlist("q", [question.key for question in comparison.open if question.key in later][:1])
    paper = comparison.case.paper
    return redirect(reverse("consensus:paper", args=[paper.project_id, paper.pk], query=query))


@require_POST
@admin_page
def submit(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    sheet = adjudication.submit(member, paper_id)
    messages.success(request, f"The consensus is now the sheet of record for {sheet.paper.key}.")
    return redirect("consensus:list", member.project_id)
