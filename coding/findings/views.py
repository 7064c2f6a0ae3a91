from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from coding.findings import copies
from coding.findings.loading import Findings
from coding.findings.words import described
from coding.projects.access import member_page
from coding.projects.models import Member
from coding.releases.experiments import PLAN


@require_safe
@member_page
def copy(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    found = copies.find(member, number)
    effects = Findings(member, [found.paper_id] if found.paper_id else None).all
    context = {
        "copy": found,
        "effects": [described(effect) for bound, effect in effects if bound.source == found],
        "plan": copies.read(found, PLAN).decode(errors="replace") if PLAN in found.files else "",
    }
    return render(request, "findings/copy.html", context)


@require_safe
@member_page
def copied_file(request: HttpRequest, member: Member, number: int, file: str) -> HttpResponse:
    """Someone else made these files, so a browser is never told to show one as a page of this site."""
    content = copies.read(copies.find(member, number), file)
    disposition = content_disposition_header(True, f"experiment-{number}-{file}")
    return HttpResponse(content, "application/octet-stream", headers={"Content-Disposition": disposition})
