import mimetypes

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from coding.analysis.drawing import to_svg
from coding.documents.listing import reader_content
from coding.projects.access import member_page, posted
from coding.projects.models import Member, Project
from coding.screening import queue, sampling
from coding.screening.counting import count_flow
from coding.screening.files import FLOW_FILES, flow_file
from coding.screening.flow import draw_flow, flow_table
from coding.screening.forms import Criteria, DrawForm, ScreenersForm
from coding.screening.models import Rules, Step
from coding.screening.rules import change_rules
from coding.screening.serializers import QueueSerializer
from coding.site.forms import refusals_on
from coding.site.middleware import CONTENT_POLICY


@require_safe
@member_page
def overview(request: HttpRequest, member: Member) -> HttpResponse:
    flow = count_flow(member.project)
    context = {
        "steps": queue.progress(member),
        "flow": flow,
        "diagram": mark_safe(to_svg(draw_flow(flow))),  # `to_svg` escapes all text.
        "counts": flow_table(flow).to_dict("records"),
    }
    return render(request, "screening/overview.html", context)


@require_safe
@member_page
def screen(request: HttpRequest, member: Member, step: Step, ruling: bool, paper_id: int | None = None) -> HttpResponse:
    """The member's queue, the conflicts, or one paper."""
    if paper_id is None:
        papers, count = queue.next_papers(member, step, ruling, [])
    else:
        papers, count = [get_object_or_404(member.project.papers, pk=paper_id)], 1
    if ruling:
        member.require_admin()
    if not member.can_code or member.project.archived:
        raise PermissionDenied("Screening is for the admins and coders of a project that is not archived.")
    rules, project = Rules.of(member.project), member.project_id
    start = {
        **QueueSerializer({"papers": papers, "count": count}, context={"member": member}).data,
        "step": step.value,
        "ruling": ruling,
        "single": paper_id is not None,
        "reasons": [each["reason"] for each in rules.criteria],
        "api": reverse("screening-api:progress", args=[project]),
        "papersPage": reverse("papers:list", args=[project]),
        "frame": reverse("screening:reader", args=[project, 0]),
        "reader": reverse("documents:viewer", args=[project, 0]),
    }
    context = {"step": step, "ruling": ruling, "rules": rules, "start": start, "screeners": rules.screeners(step)}
    return render(request, "screening/screen.html", context)


@xframe_options_sameorigin
@require_safe
@member_page
def reader(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    """A paper's documents, for the frame beside the verdicts at full text."""
    paper = get_object_or_404(member.project.papers, pk=paper_id)
    response = render(request, "screening/reader.html", {"paper": paper, "reader": reader_content(paper)})
    response["Content-Security-Policy"] = CONTENT_POLICY.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
    return response


@member_page
def criteria(request: HttpRequest, member: Member) -> HttpResponse:
    rules = Rules.of(member.project)
    form = ScreenersForm(posted(request), initial=vars(rules), label_suffix="")
    rows = Criteria(posted(request), initial=[each | {"was": each["reason"]} for each in rules.criteria])
    if form.is_valid() and rows.is_valid():
        with refusals_on(form):
            kept = [row.cleaned_data for row in rows if row.cleaned_data and not row.cleaned_data.get("DELETE")]
            change_rules(member, kept, **form.cleaned_data)
            messages.success(request, "Saved the criteria and the number of screeners.")
            return redirect("screening:criteria", member.project_id)
    return render(request, "screening/criteria.html", {"rules": rules, "form": form, "rows": rows})


@member_page
def samples(request: HttpRequest, member: Member) -> HttpResponse:
    form = DrawForm(posted(request), label_suffix="")
    if form.is_valid():
        with refusals_on(form):
            sampling.draw(member, **form.cleaned_data)
            return redirect("screening:samples", member.project_id)
    draws = member.project.draws.select_related("by").reverse()
    return render(request, "screening/samples.html", {"form": form, "draws": draws})


@require_safe
@member_page
def flow_download(request: HttpRequest, member: Member, file: str) -> HttpResponse:
    return download_flow(member.project, file)


def download_flow(project: Project, file: str) -> HttpResponse:
    if file not in FLOW_FILES:
        raise Http404(f"The diagram's files are {', '.join(FLOW_FILES)}.")
    return HttpResponse(
        flow_file(count_flow(project), file, project.synthetic),
        content_type=mimetypes.guess_type(file)[0],
        headers={"Content-Disposition": content_disposition_header(True, "synthetic-" * project.synthetic + file)},
    )
