from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from coding.errands.views import respond
from coding.papers.forms import uploaded
from coding.projects.access import account_of, member_page, posted
from coding.projects.models import Member
from coding.releases import services
from coding.releases.opening import LONG_BYTES, to_open
from coding.site.forms import refusals_on


class CutForm(forms.Form):
    note = forms.CharField(required=False, max_length=500, help_text="What it is for. This goes into the release.")
    version = forms.TypedChoiceField(label="Instrument", coerce=int, empty_value=None, required=False)


class OpenForm(forms.Form):
    file = forms.FileField(label="The release's zip", widget=forms.FileInput({"accept": ".zip"}))


@member_page
def releases(request: HttpRequest, member: Member) -> HttpResponse:
    form = CutForm(posted(request), label_suffix="")
    versions = [(each.number, str(each)) for each in member.project.versions.all()]
    form.fields["version"].choices = [("", "As in the report"), *versions]  # type: ignore[attr-defined]
    if form.is_valid():
        with refusals_on(form):
            services.cut(member, **form.cleaned_data)
            return redirect("releases:list", member.project_id)
    last = services.cuts(member).last()  # Before the list, so that one that ends in between is not missed.
    context = {"form": form, "job": last.job if last else None, "releases": services.listed(member)}
    return render(request, "releases/list.html", context)


@require_safe
@member_page
def detail(request: HttpRequest, member: Member, release_number: int) -> HttpResponse:
    release = services.find(member, release_number)
    files = sorted(release.files.items(), key=lambda each: ("/" in each[0], each[0].lower()))
    listed = [
        {"folder": path.rpartition("/")[0], "name": path.rpartition("/")[2], "path": path, "size": size}
        for path, size in files
    ]
    return render(request, "releases/detail.html", {"release": release, "files": listed})


@require_safe
@member_page
def download(request: HttpRequest, member: Member, release_number: int, file: str | None = None) -> HttpResponse:
    return services.download(member, release_number, file)


def open_page(request: HttpRequest) -> HttpResponse:
    form = OpenForm(posted(request), request.FILES if request.method == "POST" else None, label_suffix="")
    if form.is_valid():
        with refusals_on(form):
            asked = to_open(account_of(request), uploaded([form.cleaned_data["file"]]))
            return respond(request, asked, long=asked.size > LONG_BYTES)
    return render(request, "releases/open.html", {"form": form})
