from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from coding.errands.views import respond
from coding.projects.access import admin_page, member_page, posted
from coding.projects.models import Member
from coding.reruns import results, services
from coding.reruns.browsing import arm_names
from coding.reruns.forms import BudgetForm, LaunchForm, SeedsForm, cleaned
from coding.reruns.models import Experiment
from coding.reruns.published import launch_published
from coding.site.forms import refusals_on
from simulation.api import Budget, findings_html, headline

STEERING = {"pause": services.pause, "resume": services.resume, "cancel": services.cancel}


@member_page
def experiments(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(Experiment.objects.visible_to(member), 25).get_page(request.GET.get("page"))
    results.without_telling_results(member, page)
    percents = results.percents(page)
    rows = [
        {"experiment": each, "percent": percents.get(each.pk, 0), "found": each.summary and headline(each.summary)}
        for each in page
    ]
    return render(request, "reruns/list.html", {"page": page, "rows": rows})


@admin_page
def launch(request: HttpRequest, member: Member) -> HttpResponse:
    form = LaunchForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            return _shown(launch_published(member, **form.cleaned_data))
    return render(request, "reruns/launch.html", {"form": form})


@require_safe
@member_page
def detail(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    experiment = services.find(member, experiment_id)
    context, summary = _standing(experiment), experiment.summary
    names = [arm["name"] for arm in summary["arms"]] if summary else arm_names(experiment)
    links = {name: reverse("reruns:arm", args=[member.project_id, experiment_id, n]) for n, name in enumerate(names, 1)}
    context |= {
        "findings": summary and findings_html(summary, links.__getitem__),
        "arms": links.items(),
        "retries": experiment.pieces.filter(failed=True).count(),
        "steers": member.is_admin and not member.project.archived and experiment.state != Experiment.State.CANCELLED,
        "calls_model": bool(summary["cost"]) if summary else True,
        "seeds_form": SeedsForm(label_suffix=""),
        "budget_form": BudgetForm(initial=context["progress"].budget.model_dump(), label_suffix=""),
    }
    return render(request, "reruns/detail.html", context)


@require_safe
@member_page
def progress(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    """Only the bar, for as long as the page around it holds true: redrawing that would lose the reader's place."""
    context = _standing(services.find(member, experiment_id))
    if request.GET.get("standing") != context["standing"]:
        return HttpResponseClientRefresh()
    return render(request, "reruns/progress.html", context)


def _standing(experiment: Experiment) -> dict[str, Any]:
    found = services.progress(experiment)
    seconds = found.seconds_left
    return {
        "experiment": experiment,
        "progress": found,
        "tokens": found.spent.input_tokens + found.spent.output_tokens,
        "time_left": None if seconds is None else _roughly(seconds),
        "standing": f"{experiment.state}-{experiment.active}-{experiment.seeds}",
    }


def _roughly(seconds: float) -> str:
    for unit, size in (("days", 86_400), ("hours", 3_600), ("minutes", 60), ("seconds", 1)):
        if seconds >= 2 * size:
            return f"about {round(seconds / size):,} {unit}"
    return "a moment"


@admin_page
@require_POST
def steer(request: HttpRequest, member: Member, experiment_id: int, action: str) -> HttpResponse:
    return _shown(STEERING[action](member, experiment_id))


@admin_page
@require_POST
def add_seeds(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    services.find(member, experiment_id)
    return _shown(services.add_seeds(member, experiment_id, **cleaned(SeedsForm(request.POST))))


@admin_page
@require_POST
def set_budget(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    services.find(member, experiment_id)
    experiment = services.set_budget(member, experiment_id, Budget(**cleaned(BudgetForm(request.POST))))
    return _shown(services.resume(member, experiment_id) if "resume" in request.POST else experiment)


@require_safe
@member_page
def download(request: HttpRequest, member: Member, experiment_id: int, name: str) -> HttpResponse:
    experiment = services.find(member, experiment_id)
    return respond(request, results.to_download(member, experiment, name), results.is_long(experiment, name))


def _shown(experiment: Experiment) -> HttpResponse:
    return redirect("reruns:detail", experiment.project_id, experiment.pk)
