"""Pages for changing a draft. An edit that can touch scores is shown first, and made only when confirmed."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from coding.errors import Conflict
from coding.formats.instrument import read_instrument
from coding.instruments import editing, forms, importing, services
from coding.instruments.diff import compare_fields
from coding.instruments.impact import Impact
from coding.instruments.models import Item
from coding.projects.access import admin_page, posted
from coding.projects.models import Member
from coding.site.forms import refusals_on
from simulation.api import Instrument, dump_instrument


def _back_to(member: Member, number: int, item: Item) -> HttpResponse:
    page = reverse("instruments:version", args=[member.project_id, number])
    return redirect(f"{page}?item={item.pk}#item-{item.pk}")


@admin_page
def add_item(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    draft = services.get_version(member, number)
    form, axes = forms.ItemForm(posted(request), draft, {}), forms.AxisRows(posted(request), prefix="axes")
    if form.is_valid() and axes.is_valid():
        with refusals_on(form):
            return _back_to(member, number, editing.add_item(member, number, form.cleaned_data | {"axes": axes.rows()}))
    return render(request, "instruments/item_form.html", {"version": draft, "form": form, "axes": axes})


@admin_page
def edit_item(request: HttpRequest, member: Member, number: int, item_id: int) -> HttpResponse:
    draft = services.get_version(member, number)
    item = get_object_or_404(draft.items, pk=item_id)
    form = forms.ItemForm(posted(request), draft, item.content)
    axes = forms.AxisRows(posted(request), prefix="axes", initial=None if request.POST else item.axes)
    revision, step, impact = request.POST.get("revision", ""), request.POST.get("step"), Impact(member, [item], number)
    context: dict[str, Any] = {"version": draft, "item": item, "form": form, "axes": axes}
    context |= {"scores": impact.current[item.lineage], "withheld": impact.withheld}
    if step != "back" and form.is_valid() and axes.is_valid():
        with refusals_on(form):
            changes = form.cleaned_data | {"axes": axes.rows()}
            if step == "save":
                meaning = {"meaning": True, "wording": False}.get(request.POST.get("kind", ""))
                try:
                    return _back_to(
                        member, number, editing.edit_item(member, number, item_id, revision, changes, meaning)
                    )
                except Conflict:
                    item.refresh_from_db()
            services.require_draft(draft)
            after = editing.proposed(item, changes)
            if after.content == item.content:
                return _back_to(member, number, item)
            context |= {
                "changes": compare_fields(item.content, after.content),
                "meaning_changed": after.meaning != item.meaning,
                "conflict": revision != item.revision,
                "typed": [pair for pair in request.POST.items() if pair[0].split("-")[0] in (*form.fields, "axes")],
                "opened_at": request.POST.get("opened_at", revision),
            }
            return render(request, "instruments/item_review.html", context, status=409 if context["conflict"] else 200)
    # Going back to the form does not count as having accepted someone else's change.
    context["revision"] = request.POST.get("opened_at") or revision or item.revision
    return render(request, "instruments/item_form.html", context)


@admin_page
@require_POST
def retire_item(request: HttpRequest, member: Member, number: int, item_id: int, retired: bool) -> HttpResponse:
    return _back_to(member, number, editing.set_retired(member, number, item_id, retired))


@admin_page
@require_POST
def move_item(request: HttpRequest, member: Member, number: int, item_id: int, up: bool) -> HttpResponse:
    return _back_to(member, number, editing.move_item(member, number, item_id, up))


@admin_page
def details(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    draft = services.get_version(member, number)
    form = forms.DetailsForm(posted(request), initial=draft.details)
    stored = [block | {"was": block["key"]} for block in draft.blocks]
    blocks = forms.BlockRows(posted(request), prefix="blocks", initial=None if request.POST else stored)
    revision = request.POST.get("revision", "") if request.POST else draft.details_revision
    context = {"version": draft, "form": form, "blocks": blocks, "revision": revision}
    if form.is_valid() and blocks.is_valid():
        with refusals_on(form):
            try:
                editing.edit_details(member, number, revision, blocks=blocks.rows(), **form.cleaned_data)
                return redirect("instruments:version", member.project_id, number)
            except Conflict:
                draft.refresh_from_db()
                conflict = compare_fields(draft.details, form.cleaned_data | {"blocks": blocks.rows()})
                context |= {"conflict": conflict, "revision": draft.details_revision}
    return render(request, "instruments/details.html", context, status=409 if "conflict" in context else 200)


@admin_page
def import_file(request: HttpRequest, member: Member, number: int) -> HttpResponse:
    context: dict[str, Any] = {"version": services.get_version(member, number)}
    form = forms.UploadForm(posted(request), request.FILES or None)
    if "text" in request.POST:
        instrument = read_instrument("the previewed file", request.POST["text"])
        try:
            revision, meaning = request.POST.get("revision", ""), request.POST.getlist("meaning_changed")
            importing.apply_import(member, number, instrument, revision, meaning)
        except Conflict:
            return _preview(request, member, instrument, context | {"conflict": True})
        messages.success(request, "The draft now matches the file.")
        return redirect("instruments:version", member.project_id, number)
    if form.is_valid():
        with refusals_on(form):
            return _preview(request, member, importing.read_upload(form.cleaned_data["file"]), context)
    return render(request, "instruments/import.html", context | {"form": form})


def _preview(request: HttpRequest, member: Member, instrument: Instrument, context: dict[str, Any]) -> HttpResponse:
    draft = context["version"]
    diff, revision = importing.preview_import(member, draft.number, instrument)
    impact = Impact(member, draft.items.all(), draft.number)
    rows = [(change, impact.current[change.item.lineage]) for change in diff.items]
    context |= {"diff": diff, "rows": rows, "revision": revision, "text": dump_instrument(instrument)}
    context |= {"withheld": impact.withheld, "touched": sum(count for change, count in rows if change.kind != "moved")}
    return render(request, "instruments/import_preview.html", context, status=409 if "conflict" in context else 200)
