from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from coding.errands import services
from coding.errands.asking import Asked
from coding.errands.models import Errand
from coding.jobs import services as jobs
from coding.projects.access import account_of


def respond(request: HttpRequest, asked: Asked, long: bool) -> HttpResponse:
    if long:
        return redirect("errands:errand", services.start(asked, writes=request.method == "POST").pk)
    outcome = asked.function(asked)
    if outcome.download is not None:
        return outcome.download
    messages.success(request, outcome.message)
    return redirect(outcome.address)


@require_safe
def follow(request: HttpRequest, job_id: int) -> HttpResponse:
    errand = _own(request, job_id)
    if errand.member:
        request.member = errand.member  # type: ignore[attr-defined]
    if request.htmx and not errand.job.active:  # type: ignore[attr-defined]
        return HttpResponseClientRefresh()
    if errand.outcome and not errand.file:
        messages.success(request, errand.outcome["message"])
        return redirect(errand.outcome["address"])
    base = "project_base.html" if errand.member else "base.html"
    return render(request, "errands/errand.html", {"errand": errand, "job": errand.job, "base": base})


@require_POST
def cancel(request: HttpRequest, job_id: int) -> HttpResponse:
    jobs.cancel(_own(request, job_id).job)
    return redirect("errands:errand", job_id)


@require_safe
def download(request: HttpRequest, job_id: int) -> HttpResponseBase:
    return services.download(_own(request, job_id))


def _own(request: HttpRequest, job_id: int) -> Errand:
    return get_object_or_404(services.errands_of(account_of(request)), job__id=job_id)
