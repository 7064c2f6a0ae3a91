"""Pages for projects and their people."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from coding.errands.services import errands_of
from coding.errors import Refusal
from coding.instruments.importing import read_upload
from coding.projects import forms, links, members, services
from coding.projects.access import account_of, admin_page, member_page, posted
from coding.projects.models import Member, Role
from coding.sheets.sharing import unfinished
from coding.site.forms import refusals_on
from simulation.api import shipped_instrument


def project_list(request: HttpRequest) -> HttpResponse:
    places = list(services.memberships(account_of(request)))
    context = {
        "current": [place for place in places if not place.project.archived],
        "archived": [place for place in places if place.project.archived],
        "errands": errands_of(account_of(request))[:10],
    }
    return render(request, "projects/list.html", context)


def new_project(request: HttpRequest) -> HttpResponse:
    form = forms.NewProjectForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form):
            upload = form.cleaned_data.pop("instrument")
            instrument = read_upload(upload) if upload else shipped_instrument()
            admin = services.create_project(account_of(request), instrument=instrument, **form.cleaned_data)
            return redirect("sheets:queue", admin.project_id)
    return render(request, "projects/new.html", {"form": form})


@admin_page
def settings(request: HttpRequest, member: Member) -> HttpResponse:
    stored = {name: getattr(member.project, name) for name in forms.SettingsForm.base_fields}
    form = forms.SettingsForm(posted(request), initial=stored)
    if form.is_valid():
        services.change_project(member, **{name: form.cleaned_data[name] for name in form.changed_data})
        messages.success(request, "The settings are saved.")
        return redirect("projects:settings", member.project_id)
    return render(request, "projects/settings.html", {"form": form, "project": member.project})


@admin_page
@require_POST
def archive(request: HttpRequest, member: Member, archived: bool) -> HttpResponse:
    services.change_project(member, archived=archived)
    return redirect("projects:settings", member.project_id)


@member_page
def people(request: HttpRequest, member: Member) -> HttpResponse:
    everyone, link = list(members.people(member)), None
    form = forms.InvitationForm(posted(request), everyone)
    if form.is_valid():
        with refusals_on(form):
            link = links.absolute(request, members.invite(member, **form.cleaned_data)[1])
            form = forms.InvitationForm(None, everyone)
    context = {
        "project": member.project,
        "people": everyone,
        "roles": Role.choices,
        "invitations": members.invitations(member) if member.is_admin else (),
        "form": form,
        "link": link,
    }
    return render(request, "projects/members.html", context)


@admin_page
@require_POST
def revoke_invitation(request: HttpRequest, member: Member, invitation_id: int) -> HttpResponse:
    members.revoke_invitation(member, invitation_id)
    messages.success(request, "The invitation is revoked.")
    return redirect("projects:members", member.project_id)


@admin_page
@require_POST
def change_role(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    form = forms.RoleForm(request.POST)
    if not form.is_valid():
        raise Refusal("Choose admin, coder or viewer.")
    other = members.change_role(member, member_id, form.cleaned_data["role"])
    messages.success(request, f"The role of {other} is now {other.role}.")
    return redirect("projects:members", member.project_id)


@admin_page
@require_POST
def remove_member(request: HttpRequest, member: Member, member_id: int) -> HttpResponse:
    other = members.remove(member, member_id)
    messages.success(request, f"{other} is removed. Their sheets stay, under their name.")
    if other != member and unfinished(other).exists():
        return redirect("sheets:hand_over", member.project_id, other.pk)
    return redirect("projects:list") if other == member else redirect("projects:members", member.project_id)
