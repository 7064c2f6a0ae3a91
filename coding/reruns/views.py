from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST
from django_htmx.http import retarget

from coding.projects.access import admin_page, member_page, posted
from coding.projects.models import Member
from coding.reruns import services
from coding.reruns.forms import LaunchForm
from coding.reruns.models import Experiment
from coding.reruns.published import launch_published
from coding.reruns.results import results
from coding.site.forms import refusals_on


@member_page
def experiments(request: HttpRequest, member: Member) -> HttpResponse:
    page = Paginator(Experiment.objects.visible_to(member), 25).get_page(request.GET.get("page"))
    return render(request, "reruns/list.html", {"page": page})


@admin_page
def launch(request: HttpRequest, member: Member) -> HttpResponse:
    form = LaunchForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            experiment = launch_published(member, **form.cleaned_data)
            return redirect("reruns:detail", member.project_id, experiment.pk)
    return render(request, "reruns/launch.html", {"form": form})


@member_page
def detail(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    return render(request, "reruns/detail.html", results(services.find(member, experiment_id)))


@member_page
def progress(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    """The progress bar, and the results too once they have changed: redrawing them would lose the reader's place."""
    experiment = services.find(member, experiment_id)
    finished = sum(bool(arm.summary) for arm in experiment.arms.all())
    if experiment.job.active and request.GET.get("finished") == str(finished):
        context = {"experiment": experiment, "job": experiment.job, "finished": finished}
        return render(request, "reruns/progress.html", context)
    return retarget(render(request, "reruns/results.html", results(experiment)), "#results")


@admin_page
@require_POST
def cancel(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    services.cancel(member, experiment_id)
    return redirect("reruns:detail", member.project_id, experiment_id)


@member_page
def runs(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponse:
    return services.runs_file(member, experiment_id)
