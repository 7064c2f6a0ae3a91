"""A coded paper, and short ways to drive a draft."""

from django.utils import timezone

from coding.documents.attaching import link_code
from coding.documents.models import Quote
from coding.jobs.work import perform
from coding.planning import services
from coding.planning.editing import Edit
from coding.sheets.models import DecisionPoint, Sheet
from coding.sheets.writing import axis_named
from tests.cast import assigned, fill

# Name: item, levels, determinability.
POINTS = {
    "memory format": ("DB-2", ["table", "narrative", "JSON"], "supplement"),
    "perspective": ("DB-1", ["third person", "first person"], "buried"),
    "pairing": ("DG2", ["perfect matching", "random pair"], "open"),
    "serving precision": ("CR5", ["16-bit", "4-bit"], "open"),
}
SMALL = [{"key": "population.n", "value": "4"}, {"key": "params.max_rounds", "value": "4"}]


def coded(admin, coder, paper=None):
    """A submitted sheet's decision points by name. The first has a quote."""
    sheet, points = fill(assigned(admin, coder, paper)), {}
    for name, (key, levels, determinability) in POINTS.items():
        item = sheet.version.items.get(key=key)
        points[name] = DecisionPoint.objects.create(
            sheet=sheet,
            item=item,
            record=sheet.records.filter(kind=item.scope).first(),
            axis=axis_named(admin, name),
            question=f"Which {name} was used?",
            levels=levels,
            determinability=determinability,
        )
    first = points["memory format"]
    place = {"document": link_code(admin, sheet.paper, f"https://example.org/{sheet.pk}"), "page": 3, "boxes": []}
    Quote.objects.create(
        sheet=sheet, item=first.item, record=first.record, point=first.uuid, text="agents recall past rounds", **place
    )
    Sheet.objects.filter(pk=sheet.pk).update(submitted_at=timezone.now(), counted_at=timezone.now())
    return points


def drafted(admin, paper=None, scenario="naming_game", **parts):
    draft = services.start_offered(admin, scenario, is_plan=False, paper=paper)
    return changed(admin, draft, **parts)


def changed(admin, draft, **parts):
    draft.refresh_from_db()
    services.replace(admin, draft.pk, draft.revision, parts)
    return services.find(admin, draft.pk).draft


def axis(key, *values, **fields):
    return {"key": key, "levels": [{"value": value} for value in values], **fields}


def edited(admin, draft, field, was, now):
    return services.edit(admin, draft.pk, [Edit(field, was, now)])


def piloted(admin, draft):
    """The draft's readiness once its pilot has run in this process."""
    if job := services.find(admin, draft.pk).job:
        perform(job.pk)
    return services.find(admin, draft.pk)


def paid_endpoint(tmp_path, monkeypatch):
    """`lab` has a price for the model `priced`. Planning never calls it, and its socket's port is the reserved 0."""
    file = tmp_path / "endpoints.yaml"
    file.write_text(
        "endpoints:\n  lab: {kind: openai, url: 'http://127.0.0.1:0', prices: {priced: {input: 300, output: 1500}}}\n"
    )
    monkeypatch.setenv("FORKPOINT_ENDPOINTS", str(file))
