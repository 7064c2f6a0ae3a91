"""Everything that a release takes from the database, at one moment and under pseudonyms."""

from dataclasses import replace

import pandas as pd
from django.db.models import F, Min

from coding.analysis.ratings import ratings_tables
from coding.consensus.listing import entries
from coding.errors import Refusal
from coding.findings.releasing import refuse_withheld, released
from coding.formats.paper_table import COLUMNS
from coding.projects.models import Member
from coding.releases.material import Material
from coding.releases.pseudonyms import Pseudonyms
from coding.reliability.loading import load_ratings
from coding.reports.loading import load
from coding.reports.selection import Selection, select
from coding.reports.sheet_texts import QUOTES, SHEETS, sheet_texts
from coding.screening.counting import count_flow
from coding.screening.snapshot import snapshot
from coding.screening.tables import screening_tables
from coding.sheets.models import Sheet
from simulation.api import instrument_sha256


def releasable(member: Member, version: int | None) -> Selection:
    member.require_admin()
    selection = select(member, {"version": version})
    if selection.withheld:
        raise Refusal(
            "A release holds every sheet, and some are withheld from you until you have submitted your own on those "
            "papers. Finish them, or ask another admin to cut it."
        )
    refuse_withheld(member)
    if not len(selection.counted_papers):
        raise Refusal("There is nothing to release until a sheet on an included paper has been submitted or imported.")
    return selection


def gather(member: Member, version: int, note: str) -> tuple[Material, list[int], dict[str, str]]:
    """Also the ids of the sheets, and the handle behind each pseudonym."""
    with snapshot():
        selection, project = releasable(member, version), member.project
        loaded, ratings, texts = load(selection, texts=True), load_ratings(selection), sheet_texts(selection)
        flow, screening, names = count_flow(project), screening_tables(project), _pseudonyms(selection)
        experiments, rerun_sheets = released(selection, names)
        out_of_date = sum(entry.state == "out of date" for entry in entries(member))
        # Only an import makes a sheet that counts from the start. Carrying it forward leaves that one in place.
        first = Sheet.objects.filter(paper__in=selection.counted_papers.index, version__number__lte=version)
        imported = first.filter(counted_at__lte=F("assigned_at")).count()

    corpus = loaded.corpus
    extra = [column for column in corpus.papers.columns if column not in COLUMNS]
    papers = names.table(corpus.papers, ["exclusion_reason", *extra]).rename(columns={c: names.label(c) for c in extra})
    corpus = replace(
        corpus,
        papers=papers,
        scores=names.table(corpus.scores, ["note"], ["record"]),
        decision_points=names.table(corpus.decision_points, ["question", "levels"], ["record", "axis"]),
    )
    tables = {
        SHEETS: names.table(texts[SHEETS], ["note"]),
        QUOTES: names.table(texts[QUOTES], labels=["record", "axis"]),
        "screening/searches.csv": names.table(screening["searches"], labels=["source"]),
        "screening/records.csv": names.table(screening["records"], labels=["source", "reason"]),
        "screening/decisions.csv": names.table(screening["decisions"], ["note"], ["reason"]),
        "screening/criteria.csv": names.table(screening["criteria"], ["requirement"], ["reason"]),
        "screening/draws.csv": screening["draws"],
    }
    if len(ratings.records):
        records: pd.DataFrame = names.table(ratings.records, labels=["record", "listed_as", "match"])
        tables |= ratings_tables(replace(ratings, records=records))
    worded = ("sources", "unscreened_excluded", "excluded_full_text", "excluded_later")
    counts = {field: {names.label(name): n for name, n in getattr(flow, field).items()} for field in worded}
    frozen_at = selection.version.frozen_at
    material = Material(
        project=names.text(project.name),
        note=names.text(note),
        instrument={
            "name": corpus.instrument.name,
            "version": selection.version.number,
            "frozen_on": frozen_at.date().isoformat() if frozen_at else None,
            "sha256": instrument_sha256(corpus.instrument),
        },
        corpus=corpus,
        tables=tables,
        flow=replace(flow, **counts),  # type: ignore[arg-type]
        experiments=experiments,
        scores_to_recode=int(loaded.score_sources["to_recode"].sum()),
        imported_sheets=imported,
        consensus_out_of_date=out_of_date,
        texts_with_names_replaced=len(names.replaced),
    )
    key = {pseudonym: handle for handle, pseudonym in names.by_handle.items() if handle != "consensus"}
    return material, sorted({*selection.sheets.index.tolist(), *rerun_sheets}), key


def _pseudonyms(selection: Selection) -> Pseudonyms:
    """Coders are numbered as their first sheets came to count, so each keeps their pseudonym in later releases."""
    members = selection.project.members.annotate(began=Min("sheets__counted_at")).order_by("began", "pk")
    rows = list(members.values_list("handle", "began", "user__username", "user__name"))
    by_handle = {row[0]: f"{'coder' if row[1] else 'member'}_{number}" for number, row in enumerate(rows, 1)}
    others = {handle: [name for name in names if name] for handle, _, *names in rows}
    return Pseudonyms(by_handle, others, [item.key for item in selection.instrument.items])
