from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from coding.documents.listing import reader_content
from coding.errands.views import respond
from coding.errors import Refusal
from coding.findings.points import sheet_findings
from coding.projects.access import admin_page, member_page
from coding.projects.members import with_handles
from coding.projects.models import Member, Role
from coding.sheets import carrying, queue, sharing, submission
from coding.sheets.content import can_edit, opened_sheet, own_axes, sheet_content
from coding.sheets.gaps import gaps, progress
from coding.sheets.history import history
from coding.sheets.independence import NotBlind
from coding.sheets.models import Determinability, Kind
from coding.sheets.serializers import LONGEST_NOTE, HandOverSerializer, ReopeningSerializer

PAGE = 50


@member_page
def queue_page(request: HttpRequest, member: Member) -> HttpResponse:
    done = "submitted" in request.GET
    waiting, finished = queue.to_code(member), queue.finished(member)
    page = Paginator(finished if done else waiting, PAGE).get_page(request.GET.get("page"))
    states = progress([sheet.pk for sheet in page])
    context = {
        "page": page,
        "rows": [(sheet, states[sheet.pk]) for sheet in page],
        "done": done,
        "next": waiting.first(),
        "waiting": waiting.count(),
        "finished": finished.count(),
        "overtaken": queue.overtaken(member)[:PAGE],
        "team": queue.team(member),
        "has_papers": member.project.papers.exists(),
        "frozen": member.project.versions.exclude(frozen_at=None).exists(),
    }
    return render(request, "sheets/queue.html", context)


@member_page
def sheet_page(request: HttpRequest, member: Member, sheet_id: int) -> HttpResponse:
    sheet = opened_sheet(member, sheet_id)
    editable = can_edit(member, sheet)
    start = {
        "content": sheet_content(sheet),
        "api": reverse("sheets-api:sheet", args=[member.project_id, sheet.pk]),
        "paper": sheet.paper.key,
        "editable": editable,
        "place": sheet.place if editable else "",
        "ownAxes": own_axes(member) if editable else {},
        "findings": sheet_findings(member, sheet),
    }
    context = {
        "sheet": sheet,
        "start": start,
        "reader": reader_content(sheet.paper),
        "editable": editable,
        "can_reopen": sheet.submitted_at and submission.can_reopen(member, sheet),
        "axes": member.project.axes.live().order_by("name").values_list("name", flat=True),
        "determinabilities": Determinability.choices,
        "kinds": Kind.choices,
        "longest_note": LONGEST_NOTE,
    }
    return render(request, "sheets/sheet.html", context)


@member_page
def history_fragment(request: HttpRequest, member: Member, sheet_id: int) -> HttpResponse:
    return render(request, "sheets/history.html", {"entries": history(opened_sheet(member, sheet_id))})


@member_page
def gaps_fragment(request: HttpRequest, member: Member, sheet_id: int) -> HttpResponse:
    sheet = opened_sheet(member, sheet_id)
    return render(request, "sheets/gaps.html", {"sheet": sheet, "gaps": gaps(sheet)})


@require_POST
@member_page
def submit(request: HttpRequest, member: Member, sheet_id: int) -> HttpResponse:
    sheet = submission.submit(member, sheet_id)
    messages.success(request, f"{sheet.paper.key} is submitted.")
    return redirect("sheets:queue", member.project_id)


@require_POST
@member_page
def reopen(request: HttpRequest, member: Member, sheet_id: int) -> HttpResponse:
    given = ReopeningSerializer(data=request.POST)
    if not given.is_valid():
        raise Refusal("Say why the sheet is being reopened.")
    sheet = submission.reopen(member, sheet_id, **given.validated_data)
    if sheet.coder_id is None:
        return redirect("consensus:paper", member.project_id, sheet.paper_id)
    return redirect("sheets:sheet", member.project_id, sheet_id)


def not_blind(request: HttpRequest, warning: NotBlind) -> HttpResponse:
    """Warn before an assignment, with buttons that send the same form again with the admin's answer."""
    return render(request, "sheets/not_blind.html", {"warning": warning})


@admin_page
def hand_over(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    leaver = get_object_or_404(member.project.members, pk=member_id)
    if request.method == "POST":
        given = HandOverSerializer(data=request.POST)
        if not given.is_valid():
            raise Refusal(f"Choose who takes over from {leaver}.")
        successors = with_handles(member, given.validated_data["coders"])
        try:
            handed = sharing.hand_over(member, leaver, successors, given.validated_data["if_seen"])
        except NotBlind as warning:
            return not_blind(request, warning)
        messages.success(request, f"Papers handed over: {handed.papers:,}.")
        if handed.kept:
            messages.warning(request, f"Left with {leaver}, as none of those could take them: {handed.kept:,}.")
        return redirect("sheets:queue", member.project_id)
    others = member.project.members.filter(active=True).exclude(role=Role.VIEWER).exclude(pk=leaver.pk)
    context = {"leaver": leaver, "count": sharing.unfinished(leaver).count(), "others": others.order_by("handle")}
    return render(request, "sheets/hand_over.html", context)


@admin_page
def carry_forward(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    version = get_object_or_404(member.project.versions, number=number)
    count = carrying.left_behind(version).count()
    if request.method == "POST":
        return respond(request, carrying.to_carry(member, version), long=count > carrying.SHEETS_AT_ONCE)
    return render(request, "sheets/carry_forward.html", {"version": version, "count": count})
