from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import TypeAdapter, ValidationError

from coding.errors import Refusal
from coding.papers.models import Paper
from coding.planning import page, services
from coding.planning.editing import Edit
from coding.projects.access import admin_page
from coding.projects.models import Member
from simulation.api import offered_plans, offered_scenarios

FEATURED = "odd_llm_multiverse"
_EDITS = TypeAdapter(list[Edit])


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 19 else 0


@admin_page
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, member: Member) -> HttpResponse:
    named = request.GET.get("paper", "")
    paper = get_object_or_404(Paper, project=member.project_id, pk=_number(named)) if named else None
    if request.method == "POST":
        if file := request.FILES.get("file"):
            draft = services.start_uploaded(member, file, paper=paper)
        else:
            name = request.POST.get("plan") or request.POST.get("scenario", "")
            draft = services.start_offered(member, name, is_plan="plan" in request.POST, paper=paper)
        return redirect("planning:draft", member.project_id, draft.pk)
    with services.refusing():
        plans, scenarios = offered_plans(), offered_scenarios()
    context = {
        "paper": paper,
        "featured": FEATURED,
        "plans": {name: plan for name, plan in plans.items() if name != FEATURED},
        # Those with prompts have the most to vary.
        "scenarios": sorted(scenarios.items(), key=lambda pair: (pair[0] != "naming_game", not pair[1].call_sites)),
        "drafts": services.drafts(member, paper),
    }
    return render(request, "planning/start.html", context)


@admin_page
@require_POST
def again(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    return redirect("planning:draft", member.project_id, services.start_again(member, experiment_id).pk)


@admin_page
@require_safe
def draft(request: HttpRequest, member: Member, draft_id: int) -> HttpResponse:
    readiness = services.find(member, draft_id)
    if experiment_id := readiness.draft.experiment_id:
        return redirect("reruns:detail", member.project_id, experiment_id)
    return render(request, "planning/draft.html", page.context(member, readiness))


@admin_page
@require_POST
def edit(request: HttpRequest, member: Member, draft_id: int) -> HttpResponse:
    """For the page's script, which is answered with the planner as it now stands, or with the reason in plain text."""
    action = request.POST.get("action", "")
    try:
        clashes = services.edit(member, draft_id, _EDITS.validate_json(request.POST.get("edits", "[]")), action[:200])
        if action == "check":
            services.check_again(member, draft_id)
    except (Refusal, ValidationError) as refusal:
        return HttpResponse(str(refusal).encode(errors="replace"), "text/plain; charset=utf-8", status=400)
    context = page.context(member, services.find(member, draft_id))
    return render(request, "planning/planner.html", context | {"clashes": clashes})


@admin_page
@require_POST
def launch(request: HttpRequest, member: Member, draft_id: int) -> HttpResponse:
    experiment = services.launch(member, draft_id, _number(request.POST.get("revision", "")))
    return redirect("reruns:detail", member.project_id, experiment.pk)


@admin_page
@require_POST
def discard(request: HttpRequest, member: Member, draft_id: int) -> HttpResponse:
    services.discard(member, draft_id)
    messages.success(request, "The draft was discarded.")
    return redirect("planning:start", member.project_id)


@admin_page
@require_safe
def download(request: HttpRequest, member: Member, draft_id: int) -> HttpResponse:
    return services.plan_file(member, draft_id)
