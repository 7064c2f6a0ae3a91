from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from coding.bundles import services
from coding.jobs.models import Job
from coding.projects.access import member_page
from coding.projects.models import Member
from coding.reruns.services import find


# Asking for a bundle changes nothing in the project, so a viewer may, and so may anyone in an archived project.
@require_safe
@member_page
def page(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponseBase:
    experiment = find(member, experiment_id)
    job = services.bundle_of(experiment, again=not request.htmx).job  # type: ignore[attr-defined]
    return render(request, "bundles/bundle.html", {"experiment": experiment, "job": job})


@require_safe
@member_page
def download(request: HttpRequest, member: Member, experiment_id: int) -> HttpResponseBase:
    bundle = services.bundle_of(find(member, experiment_id))
    if bundle.job.state != Job.State.DONE:
        return redirect("bundles:bundle", member.project_id, experiment_id)
    return services.download(member, bundle)
