"""The list of specifications, and the pages on which one is written."""

import re

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from coding.errors import BadFile, Conflict, Refusal
from coding.projects.access import member_page, posted
from coding.projects.models import Member
from coding.reruns.models import Experiment
from coding.reruns.results import without_telling_results
from coding.sheets.models import Sheet
from coding.site.forms import refusals_on
from coding.specifications import coded, files, layout, services, starting
from coding.specifications.drafts import Draft
from coding.specifications.forms import ChoiceForm, StartForm, YamlForm
from coding.specifications.references import REFERENCES
from simulation import api as protocol

PAGE = 50
_COMMENT = re.compile(r"(^|\s)#", re.MULTILINE)


@require_safe
@login_not_required
def schema(request: HttpRequest) -> HttpResponse:
    """Open to all, since an editor that checks a file against it cannot sign in."""
    headers = {"Access-Control-Allow-Origin": "*"}
    return JsonResponse(protocol.specification_schema(), json_dumps_params={"indent": 1}, headers=headers)


@require_safe
@member_page
def specifications(request: HttpRequest, member: Member) -> HttpResponse:
    removed, every = "removed" in request.GET, services.listed(member)
    context = {
        "page": Paginator(every.filter(retired=removed), PAGE).get_page(request.GET.get("page")),
        "removed": removed,
        "any_removed": every.filter(retired=True).exists(),
        "own_sheets": set(Sheet.objects.filter(coder=member).values_list("pk", flat=True)),
        "editable": services.can_write(member),
    }
    return render(request, "specifications/list.html", context)


@member_page
def new(request: HttpRequest, member: Member) -> HttpResponse:
    services.require_writer(member)
    form = StartForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            if "text" in form.data and not form.cleaned_data["text"] and not form.cleaned_data["file"]:
                raise Refusal("Choose a file, or paste its text.")
            return redirect("specifications:form", member.project_id, starting.start(member, **form.cleaned_data).pk)
    experiments = Experiment.objects.visible_to(member).filter(state=Experiment.State.COMPLETED)
    context = {
        "form": form,
        "scenarios": list(protocol.offered_scenarios()),
        "papers": coded.coded_papers(member).values("pk", "key", "title"),
        "experiments": without_telling_results(member, experiments.defer("plan_text", "summary_text")[:PAGE]),
    }
    return render(request, "specifications/new.html", context)


@require_safe
@member_page
def form(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    specification = services.find(member, specification_id)
    draft, editable = Draft.read(specification.text), services.can_write(member)
    start = {
        "api": reverse("specifications-api:detail", args=[member.project_id, specification_id]),
        "editable": editable,
        "sections": layout.sections(),
        "references": [reference._asdict() for reference in REFERENCES],
        "content": layout.content(draft),
    }
    commented = _COMMENT.search(specification.text) and specification.text != protocol.document_text(draft.document)
    context = {"specification": specification, "start": start, "editable": editable, "commented": commented}
    return render(request, "specifications/form.html", context)


@member_page
def yaml(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    specification = services.find(member, specification_id)
    form = YamlForm(posted(request), request.FILES or None)
    text, base = form.data.get("text", specification.text), form.data.get("base", specification.revision)
    line = None
    if form.is_valid():
        with refusals_on(form):
            upload = form.cleaned_data["file"]
            text, file = (starting.text_of(upload), upload.name) if upload else (form.cleaned_data["text"], "The YAML")
            try:
                services.replace(member, specification_id, text=text, base=form.cleaned_data["base"], file=file)
            except BadFile as error:
                line = error.line
                raise
            except Conflict as conflict:
                base = specification.revision
                raise Refusal(f"{conflict} See how in its history, or save again to replace that.") from None
            messages.success(request, "Saved.")
            return redirect("specifications:yaml", member.project_id, specification_id)
    context = {"specification": specification, "form": form, "text": text, "base": base, "line": line}
    return render(request, "specifications/yaml.html", context | {"editable": services.can_write(member)})


@member_page
def history(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    specification = services.find(member, specification_id)
    revision = ChoiceForm(posted(request) or request.GET).chosen("state")
    if request.method == "POST" and revision:
        services.restore(member, specification_id, revision)
        messages.success(request, "Restored. The state that this replaced is in the history.")
        return redirect("specifications:form", member.project_id, specification_id)
    states = specification.states.select_related("author").defer("text")
    context = {
        "specification": specification,
        "page": Paginator(states, PAGE).get_page(request.GET.get("page")),
        "editable": services.can_write(member),
    }
    if revision:
        state = services.earlier(specification, revision)
        then, now = (Draft.read(each.text).valid_part for each in (state, specification))
        context |= {"state": state, "differences": protocol.diff_specifications(then, now)}
    return render(request, "specifications/history.html", context)


@require_safe
@member_page
def download(request: HttpRequest, member: Member, specification_id: int, file: str) -> HttpResponse:
    specification, revision = services.find(member, specification_id), ChoiceForm(request.GET).chosen("state")
    return files.of_specification(specification, file, revision and services.earlier(specification, revision).text)


@require_POST
@member_page
def retire(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    retired = "back" not in request.POST
    services.retire(member, specification_id, retired)
    messages.success(request, "Removed. You can put it back from the removed ones." if retired else "Put back.")
    return redirect("specifications:list", member.project_id)


@require_POST
@member_page
def launch(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    return redirect("planning:draft", member.project_id, services.launch(member, specification_id).pk)
