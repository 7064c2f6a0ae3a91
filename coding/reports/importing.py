"""Bringing coded tables into a project: a plan that checks everything, and then one transaction."""

from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from coding.analysis.ratings import FILES, Ratings, read_ratings
from coding.errors import BadFile, Refusal
from coding.formats.cells import fold_name
from coding.formats.corpus import CONSENSUS
from coding.formats.corpus_files import files_named, read_corpus_tables
from coding.formats.tables import Table, quote
from coding.history.acting import acting
from coding.instruments import services as instruments
from coding.instruments.models import Version
from coding.papers import adding
from coding.papers.models import Paper, Pass, Stage
from coding.progress import Tell, part, untold
from coding.projects.models import Member, Role
from coding.reliability.restoring import check_ratings
from coding.reports.importing_sheets import store_sheets
from coding.reports.sheet_texts import read_notes
from coding.sheets.models import Axis, Record, Sheet
from simulation.api import Instrument, instrument_sha256

_FILLED = [field for field in adding.FIELDS.values() if field not in ("key", "title", "excluded")]
_COMPARED = ["year", "venue", "stratum", "claim_type", "coding_pass", "excluded"]  # What figures depend on.


@dataclass(frozen=True)
class Summary:
    version: str
    needs_freezing: bool
    new_papers: int
    known_papers: int
    sheets: int
    scores: int
    decision_points: int
    known_coders: list[str]
    new_coders: list[str]
    notices: list[str]


@dataclass(frozen=True)
class _Plan:
    summary: Summary
    tables: dict[str, Table]
    version: Version
    table_of_papers: adding.Plan
    papers: dict[str, Paper]  # By their keys in the files.
    coders: dict[str, Member | None]  # By their names in the files. The consensus is nobody's.
    assignments: list[int]  # Untouched sheets that imported ones take the place of.
    ratings: Ratings | None  # First submissions, where the files come from a project that had them.
    notes: dict[tuple[str, str], str]  # On the paper, by the folded names of paper and coder.


def preview_import(member: Member, files: Mapping[str, bytes]) -> Summary:
    return _plan(member, files).summary


def import_corpus(
    member: Member, files: Mapping[str, bytes], freeze: bool = False, tell: Tell = untold
) -> tuple[Summary, int]:
    """Import all or nothing. Also returns how many sheets have gaps, and so count but stay open."""
    member.require_admin()
    tell(0, "Checking the tables")
    with acting(member.user_id):
        member.project.lock()
        # The instrument, and sheets that are about to be judged untouched, hold still until this ends.
        list(member.project.versions.select_for_update(no_key=True).filter(frozen_at=None).values("pk"))
        unsubmitted = Sheet.objects.filter(paper__in=member.project.papers.all(), counted_at=None)
        list(unsubmitted.select_for_update().values("pk"))
        plan = _plan(member, files)
        if plan.summary.needs_freezing:
            if not freeze:
                raise Refusal("These tables have pass 2 papers, and pass 2 needs a frozen instrument. Freeze it first.")
            instruments.freeze(member)
        tell(0.05, "Saving the papers")
        _number(member, plan)
        adding.save_plan(member.project, plan.table_of_papers)
        known = [row.paper for row in plan.table_of_papers.known]
        # An upsert, since `bulk_update` spends seconds building its CASE expressions for a thousand papers.
        changed = [*_FILLED, "order", "extra"]
        Paper.objects.bulk_create(known, 2000, update_conflicts=True, update_fields=changed, unique_fields=["id"])
        Member.objects.bulk_create(coder for coder in plan.coders.values() if coder and not coder.pk)
        Sheet.objects.filter(pk__in=plan.assignments).delete()
        scores, points = plan.tables["scores"].rows, plan.tables["decision_points"].rows
        given = (scores, points, plan.ratings, plan.notes, part(tell, 0.08, 1))
        return plan.summary, store_sheets(member, plan.version, plan.papers, plan.coders, *given)


def _plan(member: Member, files: Mapping[str, bytes]) -> _Plan:
    member.require_admin()
    versions = sorted(member.project.versions.all(), key=lambda each: (each.frozen, each.number), reverse=True)
    usual = versions[0].as_instrument()
    corpus, tables = read_corpus_tables(files, usual)
    version = versions[0] if corpus.instrument is usual else _version_of(corpus.instrument, versions)
    scores, points = tables["scores"], tables["decision_points"]
    adding.refuse_long(scores, "coder", Member._meta.get_field("handle"))
    adding.refuse_long(scores, "record", Record._meta.get_field("name"))
    adding.refuse_long(points, "axis", Axis._meta.get_field("name"))
    points.refuse(points.rows["axis"] == "", "this decision point has no axis. Give the choice a short name.")

    table_of_papers = adding.plan_papers(member, tables["papers"])
    papers = {key: row.paper for key, row in zip(corpus.papers["paper"], table_of_papers.rows, strict=True)}
    notices = [*corpus.notices, *_fill_blanks(table_of_papers)]
    sheets = scores.rows[["paper", "coder"]].drop_duplicates()
    if ratings := read_ratings(files_named(FILES, files), corpus.instrument):
        check_ratings(ratings, sheets)
    coded = {key: papers[key] for key in sheets["paper"]}
    listed, held_out = tables["papers"].rows, [key for key in coded if coded[key].coding_pass == Pass.HELD_OUT]
    tables["papers"].refuse(
        listed["paper"].isin(held_out) & listed["pass"].isin([Pass.PILOT]),
        "this paper was coded in pass 1, but the project holds it out. Move it to pass 1 there first.",
    )
    tables["papers"].refuse(
        listed["paper"].isin([key for key, paper in coded.items() if paper.stage != Stage.INCLUDED]),
        "this paper has scores, but the project's screening has not included it. Rule on it from its page first.",
    )
    if passless := [key for key, paper in coded.items() if not paper.coding_pass]:
        notices.append(f"Coded papers with no pass go into pass 1, and are never held out: {_some(passless)}.")
        for key in passless:
            coded[key].coding_pass = Pass.PILOT
    if table_of_papers.synthetic and not member.project.synthetic:
        notices.append("These papers are synthetic, and the project will be marked so.")
    elif table_of_papers.synthetic != member.project.synthetic:
        notices.append("This project is synthetic, so these papers will be labelled as invented too.")

    members = {fold_name(each.handle): each for each in member.project.members.all()}
    named = {
        name: members.get(fold_name(name)) or Member(project=member.project, handle=name, role=Role.CODER)
        for name in sheets["coder"].unique()
        if name != CONSENSUS
    }
    coders: dict[str, Member | None] = {**named, CONSENSUS: None}
    assignments = _assignments(member, Table(scores.file, sheets), papers)
    summary = Summary(
        version=f"{version.name} v{version.number}",
        needs_freezing=not version.frozen and any(paper.coding_pass == Pass.HELD_OUT for paper in coded.values()),
        new_papers=len(table_of_papers.new),
        known_papers=len(table_of_papers.known),
        sheets=len(sheets),
        scores=len(scores.rows),
        decision_points=len(points.rows),
        known_coders=[coder.handle for coder in named.values() if coder.pk],
        new_coders=[coder.handle for coder in named.values() if not coder.pk],
        notices=notices,
    )
    return _Plan(summary, tables, version, table_of_papers, papers, coders, assignments, ratings, read_notes(files))


def _version_of(instrument: Instrument, versions: list[Version]) -> Version:
    digest = instrument_sha256(instrument)
    for version in versions:
        if digest == (version.sha256 or instrument_sha256(version.as_instrument())):
            return version
    raise BadFile(
        "instrument.yaml",
        None,
        "these scores were given against an instrument that is not one of this project's versions. Import it on the "
        "Instrument page first, or leave it out to take the scores as given against this project's.",
    )


def _fill_blanks(plan: adding.Plan) -> list[str]:
    """Complete the project's own papers from the table, unsaved, and tell of any that the table contradicts."""
    differing = []
    for row in plan.known:
        for field in _FILLED:
            if not getattr(row.paper, field):
                setattr(row.paper, field, getattr(row.given, field))
        row.paper.extra = row.given.extra | row.paper.extra
        if any(getattr(row.given, field) not in (None, "", False, getattr(row.paper, field)) for field in _COMPARED):
            differing.append(row.paper.key)
    notice = "The project keeps its own year, venue, stratum, claim type, pass and exclusion where the table differs"
    return [f"{notice}: {_some(differing)}."] if differing else []


def _assignments(member: Member, sheets: Table, papers: dict[str, Paper]) -> list[int]:
    """The project's sheets that stand where imported ones would. Refused if there is work on any."""
    places = pd.Series(
        [(papers[paper].pk, fold_name(coder)) for paper, coder in sheets.rows.itertuples(index=False)],
        index=sheets.rows.index,
        dtype=object,
    )
    existing = Sheet.objects.filter(paper__project=member.project_id)
    started = set(existing.started().values_list("pk", flat=True))
    wanted = set(places)
    clashes = {
        pk: place
        for pk, paper, handle in existing.values_list("pk", "paper", "coder__handle")
        if (place := (paper, fold_name(handle or CONSENSUS))) in wanted
    }
    worked = {place for pk, place in clashes.items() if pk in started}
    sheets.refuse(
        places.map(lambda place: place in worked).astype(bool),
        lambda line: (
            f"{quote(sheets.rows['coder'][line])} already has work on {papers[sheets.rows['paper'][line]].key} in "
            "this project, and an import never overwrites work. Leave that sheet out, or rename its coder."
        ),
    )
    return list(clashes)


def _number(member: Member, plan: _Plan) -> None:
    """Continue the project's coding order with the newly coded papers, in the order that the table gives."""
    last = max(filter(None, member.project.papers.values_list("order", flat=True)), default=0)
    rows = plan.tables["papers"].rows.sort_values("order", kind="stable")
    coded = rows.loc[rows["paper"].isin(plan.tables["scores"].rows["paper"].unique()), "paper"]
    for order, key in enumerate([key for key in coded if plan.papers[key].order is None], last + 1):
        plan.papers[key].order = order


def _some(keys: list[str]) -> str:
    return ", ".join(keys[:5]) + (f" and {len(keys) - 5:,} more" if len(keys) > 5 else "")
