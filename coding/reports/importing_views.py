from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.http import require_POST

from coding.errands.views import respond
from coding.errors import Refusal
from coding.papers.forms import uploaded
from coding.projects.access import admin_page
from coding.projects.models import Member, User
from coding.reports.demo import create_demo
from coding.reports.demo_rerun import PAPER
from coding.reports.errands import LONG_IMPORT_BYTES, to_import
from coding.reports.importing import preview_import


@admin_page
def import_tables(request: HttpRequest, member: Member) -> HttpResponse:
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            files = uploaded(request.FILES.getlist("files"))
            if "confirm" in request.POST:
                asked = to_import(member, files, freeze=request.POST["confirm"] == "freeze")
                return respond(request, asked, long=asked.size > LONG_IMPORT_BYTES)
            context["plan"] = preview_import(member, files)
        except Refusal as refusal:
            context["refusal"] = refusal
    return render(request, "reports/importing.html", context)


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    admin = create_demo(request.user)
    messages.success(
        request,
        f"This is your own copy of the demo. Four papers wait in your queue, to try coding on. {PAPER} has quoted "
        "decision points already: plan a rerun from its page, on the scripted-demo model, with no key or download.",
    )
    return redirect("reports:report", admin.project_id)


urlpatterns = [
    path("projects/<int:project_id>/import/", import_tables, name="import"),
    path("demo/", demo, name="demo"),
]
