"""Merging papers and taking that back, many at a time. Callers hold the project's lock.

Nothing is deleted by either. The survivor takes the fields, screening decisions and documents that it lacks, and the
`Merge` notes each of them.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from coding.documents.models import Document, Kind
from coding.formats.references.profile import Profile, is_preprint_doi
from coding.formats.references.reference import Reference
from coding.papers.models import Paper, Stage
from coding.projects.models import Member, Project
from coding.references.models import Merge
from coding.screening.models import Decision, Rules, Step
from coding.screening.stages import outcome, stage_after
from coding.sheets.models import Sheet

FILLED = ("authors", "year", "venue", "doi", "arxiv_id", "url", "abstract", "stratum", "claim_type")
# An inclusion outranks an exclusion, so that where two copies were judged differently the paper is not lost.
_PROGRESS = [Stage.INCLUDED, Stage.FULL_TEXT, Stage.SCREENED_OUT, Stage.TITLE_ABSTRACT]


def furthest_first(papers: Iterable[Paper]) -> list[Paper]:
    return sorted(papers, key=lambda paper: _PROGRESS.index(Stage(paper.stage)))


def is_preprint(paper: Paper) -> bool:
    return Profile(Reference(paper.title, venue=paper.venue, doi=paper.doi, arxiv_id=paper.arxiv_id)).preprint


def merge_all(merges: Sequence[tuple[Paper, Paper, str]], by: Member | None) -> list[Merge]:
    """Each is a survivor, its duplicate and the reason. A paper in several must be the same object in each."""
    papers = {paper.pk: paper for each in merges for paper in each[:2]}
    decisions = _decisions(papers)
    documents = defaultdict(list)
    for document in Document.objects.filter(paper__in=[duplicate for _, duplicate, _ in merges]):
        documents[document.paper_id].append(document)
    rows, changed, passed = [], {}, []
    for survivor, duplicate, reason in merges:
        merge = Merge(survivor=survivor, duplicate=duplicate, reason=reason, stage=duplicate.stage, merged_by=by)
        _fill(merge, survivor, duplicate)
        if lacking := _lacking(survivor, decisions[survivor.pk], decisions[duplicate.pk]):
            _take(merge, survivor, "stage", duplicate.stage)
            merge.moved["decisions"] = [decision.pk for decision in lacking]
            for decision in lacking:
                decision.paper = survivor
            decisions[survivor.pk] += lacking
            passed += lacking
        for document in documents[duplicate.pk]:
            merge.moved.setdefault("documents", {})[document.pk] = document.kind
            _hand_over(document, survivor.pk)
        duplicate.stage = Stage.DUPLICATE
        if merge.taken:
            changed[survivor.pk] = survivor
        rows.append(merge)
    Decision.objects.bulk_update(passed, ["paper"], batch_size=500)
    _store(changed.values())
    Paper.objects.filter(pk__in=[merge.duplicate_id for merge in rows]).update(stage=Stage.DUPLICATE)
    return Merge.objects.bulk_create(rows, batch_size=2000)


def unmerge_all(project: Project, everything: Iterable[Merge], undone: set[int]) -> None:
    """Take back the merges with these ids. `everything` has them and all others that share their papers."""
    merges = sorted(everything, key=lambda merge: -merge.pk)
    ids = {pk for merge in merges for pk in (merge.survivor_id, merge.duplicate_id)}
    papers = Paper.objects.in_bulk(ids)
    decisions = _decisions(papers)
    assigned = set(Sheet.objects.filter(paper__in=ids).values_list("paper", flat=True))
    rules = Rules.of(project)
    standing = {merge.duplicate_id: merge for merge in merges}
    changed, amended, returned, copied = {}, {}, [], []
    for merge in (merge for merge in merges if merge.pk in undone):
        del standing[merge.duplicate_id]
        duplicate = changed[merge.duplicate_id] = papers[merge.duplicate_id]
        # The number of screeners may have been lowered meanwhile.
        waiting = [each for each in decisions[duplicate.pk] if each.step == merge.stage]
        verdict = outcome(waiting, rules.screeners(merge.stage)) if waiting else None
        duplicate.stage = stage_after(merge.stage, verdict)
        # The survivor may since have been merged into another, and have passed on what it took.
        chain = [merge]
        while onward := standing.get(chain[-1].survivor_id):
            chain.append(onward)
        for name in merge.taken.keys() - {"stage"}:
            for link in chain:
                survivor = changed[link.survivor_id] = papers[link.survivor_id]
                if name in link.taken and link.taken[name][1] == merge.taken[name][1] == getattr(survivor, name):
                    setattr(survivor, name, link.taken.pop(name)[0] if link is not merge else link.taken[name][0])
                    amended[link.pk] = link
        if moved := set(merge.moved.get("decisions", ())):
            holder = changed[chain[-1].survivor_id] = papers[chain[-1].survivor_id]
            own = [each for link in chain for each in decisions[link.survivor_id] if each.pk in moved]
            later = any(each.pk not in moved and each.at > merge.merged_at for each in decisions[holder.pk])
            if later or holder.pk in assigned or holder.stage != merge.taken["stage"][1] or chain[1:]:
                # Work has been built on them, so both papers keep them.
                copied += [_copy(decision, duplicate) for decision in own]
            else:
                holder.stage = merge.taken["stage"][0]
                decisions[holder.pk] = [each for each in decisions[holder.pk] if each.pk not in moved]
                for decision in own:
                    decision.paper = duplicate
                decisions[duplicate.pk] += own
                returned += own
            # A screener may have changed their mind meanwhile.
            duplicate.stage = _stage_by({*own, *decisions[duplicate.pk]}, rules)
        _return_documents(merge, [link.survivor_id for link in chain])

    reduced = {merge.survivor_id for merge in merges if merge.pk in undone}
    for merge in reversed(standing.values()):
        if merge.survivor_id in reduced and _fill(merge, papers[merge.survivor_id], papers[merge.duplicate_id]):
            changed[merge.survivor_id], amended[merge.pk] = papers[merge.survivor_id], merge
    Decision.objects.bulk_update(returned, ["paper"], batch_size=500)
    Decision.objects.bulk_create(copied, batch_size=2000)
    _store(changed.values())
    Merge.objects.bulk_update([merge for pk, merge in amended.items() if pk not in undone], ["taken"], batch_size=500)
    Merge.objects.filter(pk__in=undone).delete()


def _fill(merge: Merge, survivor: Paper, duplicate: Paper) -> bool:
    """Give the survivor the fields that it lacks, and say if there were any. A preprint lacks its publisher's DOI, and
    until it is included, on the strength of the version that was read, its publication's venue and year."""
    outdated = ["doi"] if is_preprint_doi(survivor.doi) and not is_preprint_doi(duplicate.doi) else []
    if survivor.stage != Stage.INCLUDED and duplicate.venue and is_preprint(survivor) and not is_preprint(duplicate):
        outdated += ["venue", "year"]
    names = [name for name in FILLED if getattr(duplicate, name) and (name in outdated or not getattr(survivor, name))]
    for name in names:
        _take(merge, survivor, name, getattr(duplicate, name))
    return bool(names)


def _take(merge: Merge, survivor: Paper, name: str, value: Any) -> None:
    merge.taken[name] = [getattr(survivor, name), value]
    setattr(survivor, name, value)


def _lacking(survivor: Paper, own: list[Decision], offered: list[Decision]) -> list[Decision]:
    """The duplicate's decisions from the step on that the survivor awaits, if nobody has begun that step on it."""
    if survivor.stage not in Step.values:
        return []
    steps = Step.values[Step.values.index(survivor.stage) :]
    return [] if any(each.step in steps for each in own) else [each for each in offered if each.step in steps]


def _stage_by(decisions: set[Decision], rules: Rules) -> str:
    stage: str = Stage.TITLE_ABSTRACT
    for step in Step.values:
        if stage == step:
            stage = stage_after(step, outcome([each for each in decisions if each.step == step], rules.screeners(step)))
    return stage


def _decisions(paper_ids: Iterable[int]) -> dict[int, list[Decision]]:
    by_paper = defaultdict(list)
    for decision in Decision.objects.filter(paper__in=list(paper_ids)):
        by_paper[decision.paper_id].append(decision)
    return by_paper


def _copy(decision: Decision, paper: Paper) -> Decision:
    names = ("step", "basis", "screener_id", "verdict", "reason", "note")
    return Decision(paper=paper, **{name: getattr(decision, name) for name in names})


def _hand_over(document: Document, paper_id: int) -> None:
    document.kind, document.paper_id = document.kind_on(paper_id), paper_id
    document.save(update_fields=["kind", "paper"])


def _return_documents(merge: Merge, holders: list[int]) -> None:
    """One that has since been quoted as evidence for the survivor stays with it."""
    if kinds := merge.moved.get("documents"):
        for document in Document.objects.filter(pk__in=kinds, paper__in=holders).exclude(
            quotes__sheet__paper__in=holders
        ):
            document.kind = Kind(kinds[str(document.pk)])
            _hand_over(document, merge.duplicate_id)


def _store(papers: Iterable[Paper]) -> None:
    """An upsert, which for thousands of rows is many times faster than `bulk_update`."""
    Paper.objects.bulk_create(
        list(papers), batch_size=2000, update_conflicts=True, unique_fields=["pk"], update_fields=[*FILLED, "stage"]
    )
