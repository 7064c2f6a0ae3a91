from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from coding.projects.access import member_page
from coding.projects.models import Member


@member_page
def viewer(request: HttpRequest, member: Member, paper_id: int) -> HttpResponse:
    return render(request, "documents/viewer.html", {"paper": get_object_or_404(member.project.papers, pk=paper_id)})
