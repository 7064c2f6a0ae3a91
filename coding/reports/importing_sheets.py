"""Storing checked tables as sheets. Every row passes the same triggers as one that a coder types."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import islice

import pandas as pd
from django.db import connection
from django.db.models import F, Model
from django.utils import timezone

from coding.analysis.ratings import Ratings
from coding.formats.cells import fold_name
from coding.instruments.models import Item, Version
from coding.papers.models import Paper, Pass
from coding.progress import Tell, part
from coding.projects.models import Member
from coding.reliability.restoring import keep_as_imported, restore_ratings
from coding.sheets import gaps
from coding.sheets.independence import mark_not_blind, saw
from coding.sheets.models import Axis, DecisionPoint, Record, Score, Sheet

ROWS_AT_ONCE = 5000


def store_sheets(
    importer: Member,
    version: Version,
    papers: Mapping[str, Paper],
    coders: Mapping[str, Member | None],
    scores: pd.DataFrame,
    points: pd.DataFrame,
    ratings: Ratings | None,
    notes: Mapping[tuple[str, str], str],
    tell: Tell,
) -> int:
    """Store the sheets, submit the complete ones, and return how many stay open."""
    items = {item.key: item for item in version.items.filter(retired=False)}
    now = timezone.now()
    tell(0, "Saving the sheets")
    sheets = {
        (paper, coder): Sheet(
            paper=papers[paper],
            coder=coders[coder],
            version=version,
            note=notes.get((fold_name(paper), fold_name(coder)), ""),
            coding_pass=Pass(papers[paper].coding_pass or Pass.PILOT),
            # The coder listed first counts first, which makes theirs the sheet of record.
            counted_at=now + timedelta(microseconds=place),
        )
        for place, (paper, coder) in enumerate(_rows(scores.drop_duplicates(["paper", "coder"]), "paper", "coder"))
    }
    Sheet.objects.bulk_create(sheets.values(), batch_size=2000)

    listed = scores.assign(kind=scores["item"].map({k: i.scope for k, i in items.items()}))[scores["record"] != ""]
    identity = ["paper", "coder", "kind", "record"]
    records = {
        (paper, coder, kind, name): Record(sheet=sheets[paper, coder], kind=kind, name=name, primary=primary)
        for paper, coder, kind, name, primary in _rows(listed.drop_duplicates(identity), *identity, "primary")
    }
    Record.objects.bulk_create(records.values(), batch_size=2000)
    axes = _axes(version.project_id, points["axis"].unique().tolist())

    _analyse(len(sheets), Paper, Item, Sheet, Record, Axis)

    def cell(paper: str, coder: str, name: str, key: str) -> tuple[int, int | None, int | None]:
        item = items.get(key)
        kinds = [item.scope] if item else ["call_site", "role"]  # A miss may concern either.
        found = (records[at].pk for kind in kinds if (at := (paper, coder, kind, name)) in records)
        return sheets[paper, coder].pk, next(found) if name else None, item.pk if item else None

    place = ["paper", "coder", "record", "item"]
    copied = 0.05 + 0.85 * len(scores) / max(len(scores) + len(points), 1)
    _copy(
        Score,
        ["status", "value", "note", "meaning"],
        (
            (*cell(*at), status, value if status == "scored" else None, note, items[at[3]].meaning)
            for *at, status, value, note in _rows(scores, *place, "status", "score", "note")
        ),
        len(scores),
        part(tell, 0.05, copied),
    )
    _copy(
        DecisionPoint,
        ["axis_id", "determinability", "question", "levels"],
        (
            (*cell(*at), axes[axis], determinability, question, list(filter(None, map(str.strip, levels.split("\n")))))
            for *at, axis, determinability, question, levels in _rows(
                points, *place, "axis", "determinability", "question", "levels"
            )
        ),
        len(points),
        part(tell, copied, 0.9),
    )
    tell(0.9, "Submitting the complete sheets")
    _analyse(len(sheets), Score, DecisionPoint)
    mark_not_blind(Sheet.objects.filter(pk__in=[sheet.pk for sheet in sheets.values()]))
    if ratings:
        restore_ratings(ratings, sheets, items)
    complete = [pk for pk, done in gaps.progress([sheet.pk for sheet in sheets.values()]).items() if done.complete]
    Sheet.objects.filter(pk__in=complete).update(submitted_at=F("counted_at"))
    keep_as_imported(sorted({sheet.pk for sheet in sheets.values()} - set(complete)))
    saw(importer, (sheet.pk for sheet in sheets.values()), "import")
    return len(sheets) - len(complete)


def _axes(project_id: int, names: list[str]) -> dict[str, int]:
    known = {fold_name(axis.name): axis for axis in Axis.objects.filter(project=project_id)}
    axes = {name: known.get(fold_name(name)) or Axis(project_id=project_id, name=name) for name in names}
    Axis.objects.bulk_create([axis for axis in axes.values() if not axis.pk], batch_size=2000)
    return {name: axis.pk for name, axis in axes.items()}


def _analyse(sheets: int, *models: type[Model]) -> None:
    """Triggers planned while a table was nearly empty scan it for each row, which makes a large import quadratic."""
    if sheets > 50:  # A small one gains nothing, and would wait for a large one's lock.
        with connection.cursor() as cursor:
            cursor.execute(f"ANALYZE {', '.join(model._meta.db_table for model in models)}")


def _rows(frame: pd.DataFrame, *columns: str) -> Iterable[tuple]:
    return zip(*(frame[column].tolist() for column in columns), strict=True)


def _copy(model: type[Model], columns: list[str], rows: Iterator[Sequence[object]], count: int, tell: Tell) -> None:
    """COPY, which spares the making of a model instance for each of half a million rows."""
    statement = f"COPY {model._meta.db_table} (sheet_id, record_id, item_id, {', '.join(columns)}) FROM STDIN"
    name = "scores" if model is Score else "decision points"
    for done in range(0, count, ROWS_AT_ONCE):
        tell(done / count, f"Saving {name}: {done:,} of {count:,}")
        with connection.cursor() as cursor, cursor.copy(statement) as copy:
            for row in islice(rows, ROWS_AT_ONCE):
                copy.write_row(row)
        connection.check_constraints()  # Left for the commit, they would be a long wait with nothing to show.
