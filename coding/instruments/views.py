"""Pages for reading, comparing, exporting and freezing versions."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST

from coding.errors import Refusal
from coding.instruments import services
from coding.instruments.diff import compare
from coding.instruments.impact import Impact
from coding.instruments.models import Version
from coding.projects.access import admin_page, member_page
from coding.projects.models import Member
from simulation.api import dump_instrument


@member_page
def version(request: HttpRequest, member: Member, number: int | None = None) -> HttpResponse:
    versions = list(member.project.versions.select_related("frozen_by"))
    shown = versions[-1] if number is None else services.get_version(member, number)
    items = list(shown.items.all())
    impact = Impact(member, items, shown.number)
    titles = {block["key"]: block["title"] for block in shown.blocks}
    rows = [
        {
            "item": item,
            "block": f"{item.block} {titles.get(item.block, '')}",
            "scores": impact.current[item.lineage] + impact.to_recode[item.lineage],
            "to_recode": impact.to_recode[item.lineage],
        }
        for item in items
    ]
    context = {
        "version": shown,
        "versions": versions,
        "latest": versions[-1],
        "rows": [row for row, item in zip(rows, items, strict=True) if not item.retired],
        "retired": [row for row, item in zip(rows, items, strict=True) if item.retired],
        "withheld": impact.withheld,
        "editable": member.is_admin and not shown.frozen and not member.project.archived,
        "opened": request.GET.get("item"),
    }
    return render(request, "instruments/version.html", context)


@member_page
def diff(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    after = services.get_version(member, number)
    versions = {str(each.number): each for each in member.project.versions.all()}
    before = versions.get(request.GET.get("from", str(max(number - 1, 1))))
    if before is None:
        raise Refusal("This project has no such version to compare with.")
    context = {"before": before, "version": after, "versions": versions.values(), "diff": compare(before, after)}
    return render(request, "instruments/diff.html", context)


def yaml_response(version: Version) -> HttpResponse:
    state = f"frozen, SHA-256 {version.sha256}" if version.frozen else "a draft"
    synthetic = "# From a project of synthetic data.\n" if version.project.synthetic else ""
    text = f"# Version {version.number}, {state}\n{synthetic}{dump_instrument(version.as_instrument())}"
    name = f"{slugify(version.name.replace('+', ' ')) or 'instrument'}-v{version.number}.yaml"
    disposition = str(content_disposition_header(True, name))
    return HttpResponse(text, "application/yaml; charset=utf-8", headers={"Content-Disposition": disposition})


@member_page
def export(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    return yaml_response(services.get_version(member, number))


@admin_page
def freeze(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    if request.method == "POST":
        services.freeze(member, number, request.POST.get("revision", ""))
        messages.success(request, f"Version {number} is frozen. Papers can now be coded against it in pass 2.")
        return redirect("instruments:version", member.project_id, number)
    draft = services.get_version(member, number)
    if draft.frozen:
        return redirect("instruments:version", member.project_id, number)
    revision, items = draft.revision, list(draft.items.filter(retired=False))
    impact = Impact(member, items, number)
    context = {
        "version": draft,
        "revision": revision,
        "items": items,
        "withheld": impact.withheld,
        "awaiting": impact.to_recode.total(),
        "to_recode": [(item, count) for item in items if (count := impact.to_recode[item.lineage])],
    }
    return render(request, "instruments/freeze.html", context)


@admin_page
@require_POST
def later_version(request: HttpRequest, member: Member) -> HttpResponse:
    draft = services.start_later_version(member)
    messages.success(request, f"Version {draft.number} is a draft. Pass 2 stays on the frozen version for now.")
    return redirect("instruments:version", member.project_id, draft.number)
