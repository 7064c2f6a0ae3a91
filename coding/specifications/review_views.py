"""The pages for an editor or a referee: checklists, and two specifications side by side."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from coding.projects.access import member_page
from coding.projects.models import Member
from coding.specifications import coded, files, services
from coding.specifications.drafts import Draft
from coding.specifications.forms import ChoiceForm
from simulation import api as protocol


@require_safe
@member_page
def checklist(request: HttpRequest, member: Member, specification_id: int) -> HttpResponse:
    specification = services.find(member, specification_id)
    draft = Draft.read(specification.text)
    context = {"specification": specification, "problems": draft.problems, "editable": services.can_write(member)}
    return render(
        request, "specifications/checklist.html", context | {"checklist": protocol.checklist_of(draft.valid_part)}
    )


@require_safe
@member_page
def paper_checklist(request: HttpRequest, member: Member, paper_id: int, file: str | None = None) -> HttpResponse:
    sheet = coded.opened(member, paper_id, ChoiceForm(request.GET).chosen("sheet"))
    made = coded.checklist_of(sheet)
    if file:
        return files.of_checklist(made, sheet.paper.key, file)
    context = {"sheet": sheet, "sheets": coded.sheets_on(member, paper_id), "editable": services.can_write(member)}
    return render(request, "specifications/paper_checklist.html", context | {"checklist": made})


@require_safe
@member_page
def compare(request: HttpRequest, member: Member) -> HttpResponse:
    asked = ChoiceForm(request.GET)
    a, b = (asked.chosen(side) and services.find(member, asked.chosen(side)) for side in "ab")
    context = {"a": a, "b": b, "choices": services.listed(member).filter(retired=False)}
    if a and b:
        drafts = [Draft.read(each.text) for each in (a, b)]
        context["differences"] = protocol.diff_specifications(*(draft.valid_part for draft in drafts))
        context["problems"] = [problem for draft in drafts for problem in draft.problems]
    return render(request, "specifications/compare.html", context)
