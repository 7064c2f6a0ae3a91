"""Starting, editing, launching and discarding a draft. All of it is for admins."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import MappingProxyType
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from pydantic import ValidationError

from coding.errors import Conflict, Refusal
from coding.history.acting import acting
from coding.jobs import services as jobs
from coding.papers.models import Paper
from coding.planning import editing
from coding.planning.choices import DraftChoices
from coding.planning.editing import Clash, Edit
from coding.planning.models import Draft
from coding.planning.points import offered_points, points_of
from coding.planning.readiness import Readiness
from coding.planning.translation import choices_of, source_of
from coding.projects.models import Member
from coding.reruns import services as experiments
from coding.reruns.models import Experiment
from coding.sheets.independence import saw, unseen
from coding.sheets.models import DecisionPoint, Sheet
from simulation.api import (
    UPLOAD_LIMITS,
    Budget,
    Plan,
    Scenario,
    SimulationError,
    confine,
    dump_plan,
    offered_plans,
    offered_scenarios,
    read_uploaded_plan,
)

CHANGED = "This draft has been changed since you last saw it. Look it over, and try again."


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except SimulationError as error:
        raise Refusal(str(error)) from None


def start(member: Member, scenario: Scenario, *, paper: Paper | None = None) -> Draft:
    """A draft with no axes yet, to be opened at `planning:draft`. The scenario is confined like an upload."""
    with refusing():
        plan = Plan(name=scenario.name, description=scenario.description, scenario=confine(scenario))
    return start_from(member, plan, paper=paper)


def start_offered(member: Member, name: str, *, is_plan: bool, paper: Paper | None = None) -> Draft:
    member.require_admin()
    with refusing():
        offered: Mapping[str, Plan | Scenario] = offered_plans() if is_plan else offered_scenarios()
    if (chosen := offered.get(name)) is None:
        raise Refusal(f"Choose one of: {', '.join(offered)}.")
    return start_from(member, chosen, paper=paper) if isinstance(chosen, Plan) else start(member, chosen, paper=paper)


def start_uploaded(member: Member, file: UploadedFile, *, paper: Paper | None = None) -> Draft:
    """From a scenario or a plan."""
    member.require_admin()
    with refusing():
        # One byte over is enough for the reader to refuse it.
        plan = read_uploaded_plan(file.read(UPLOAD_LIMITS["bytes"].most + 1), file.name or "upload")
    return start_from(member, plan, paper=paper)


def start_again(member: Member, experiment_id: int) -> Draft:
    member.require_admin()
    experiment = experiments.find(member, experiment_id)
    bound = dict(experiment.bindings.values_list("axis", "decision_point"))
    # Its cap was set for its own size, so this plan gets one of its own.
    plan = experiment.plan.model_copy(update={"budget": Budget()})
    return start_from(member, plan, paper=experiment.paper, bound=bound)


def start_from(
    member: Member, plan: Plan, *, paper: Paper | None = None, bound: Mapping[str, int | None] = MappingProxyType({})
) -> Draft:
    """From a confined plan. Unless `bound` says otherwise, each axis takes the decision point that it plainly tests."""
    member.require_admin()
    if paper and Sheet.objects.withheld_from(member).filter(paper=paper).exists():
        raise Refusal(f"Submit your own sheet on {paper.key} first: until then, the others' are withheld from you.")
    text = plan.model_dump_json(exclude_defaults=True)
    try:
        with refusing():
            source = source_of(text)
        choices = choices_of(source)
    except ValidationError as error:
        raise editing.refusal_for(error) from None
    with acting(member.user_id):
        for axis in choices.axes:
            axis.point = bound.get(axis.name)
        for offered in offered_points(member, paper.pk) if paper and choices.axes and not bound else ():
            editing.adopt(choices, source.catalogue, offered.point)
        draft = Draft.objects.create(
            project=member.project, paper=paper, started_by=member, source=text, chosen=choices.model_dump()
        )
        Readiness(draft).pilot()
    return draft


def drafts(member: Member, paper: Paper | None = None) -> list[Draft]:
    """Those not yet launched. A name may tell of decision points, so it waits until their sheets have been seen."""
    member.require_admin()
    unlaunched = Draft.objects.visible_to(member).filter(experiment=None, **{"paper": paper} if paper else {})
    listed = list(unlaunched.select_related("paper", "started_by").defer("source", "piloted", "preview"))
    points = DecisionPoint.objects.filter(sheet__in=unseen(member), sheet__paper__in=unlaunched.values("paper"))
    closed = set(points.values_list("pk", flat=True))
    for draft in listed:
        if any(axis.point in closed for axis in draft.choices.axes):
            draft.chosen["name"] = ""
    return listed


def find(member: Member, draft_id: int) -> Readiness:
    """A pilot starts if prices or endpoints have changed since the last one."""
    with _locked(member, draft_id) as draft:
        readiness = Readiness(draft)
        if readiness.stale and not draft.experiment_id and not member.project.archived:
            readiness.pilot()
    return readiness


def edit(member: Member, draft_id: int, edits: Sequence[Edit] = (), action: str = "") -> list[Clash]:
    """Make the edits that do not clash, and then the action: `add LIST`, `remove ENTRY`, `tick ID` or `untick ID`."""
    with _changing(member, draft_id) as (draft, choices):
        source, varied = source_of(draft.source), {axis.key for axis in choices.axes}
        catalogue = source.catalogue
        clashes = [clash for each in edits if (clash := editing.apply(choices, catalogue, each))]
        match action.split(" "):
            case ["add", path]:
                editing.add(choices, path)
            case ["remove", path]:
                editing.remove(choices, path)
            case ["tick", number] if number.isdecimal():
                point = points_of(member, draft.paper_id).filter(pk=int(number)).first()
                if point is None:
                    raise Refusal("This draft's paper has no such decision point, or it has been retired.")
                editing.tick(choices, catalogue, point)
            case ["untick", number] if number.isdecimal():
                editing.untick(choices, int(number))
        editing.hold_removed(choices, source, varied)
    return clashes


def replace(member: Member, draft_id: int, revision: int, parts: Mapping[str, Any]) -> None:
    """Put these parts of the choices in place of the stored ones."""
    with _changing(member, draft_id) as (draft, choices):
        if revision != draft.revision:
            raise Conflict(CHANGED, {"revision": draft.revision})
        given = editing.checked_choices({**draft.chosen, **parts})
        known = {None, *(axis.point for axis in choices.axes)}
        known |= set(points_of(member, draft.paper_id).values_list("pk", flat=True))
        if strangers := {axis.point for axis in given.axes} - known:
            raise Refusal(f"This draft's paper has no decision point {strangers.pop()}.")
        for name, part in given:
            setattr(choices, name, part)


def check_again(member: Member, draft_id: int) -> None:
    with _changing(member, draft_id) as (draft, _):
        Readiness(draft).pilot()


def launch(member: Member, draft_id: int, revision: int) -> Experiment:
    """`revision` is the one that the admin looked over. Launching again gives the first launch's experiment."""
    with _locked(member, draft_id) as draft:
        if draft.experiment:
            return draft.experiment
        if revision != draft.revision:
            raise Conflict(CHANGED, {"revision": draft.revision})
        readiness = Readiness(draft)
        if readiness.problems:
            raise Refusal(readiness.problems[0].message)
        if readiness.state != "ready" or readiness.plan is None:
            raise Refusal("This plan is still being checked and estimated. Launch it once the estimate is shown.")
        standing = points_of(member, draft.paper_id).in_bulk([axis.point for axis in draft.choices.axes])
        pairs = zip(readiness.plan.axes, draft.choices.axes, strict=True)
        points = {axis.name: standing[chosen.point] for axis, chosen in pairs if chosen.point in standing}
        draft.experiment = experiments.launch(member, readiness.plan, paper=draft.paper, decision_points=points)
        draft.save(update_fields=["experiment"])
    return draft.experiment


def discard(member: Member, draft_id: int) -> None:
    with _locked(member, draft_id) as draft:
        _refuse_launched(draft)
        if draft.job:
            jobs.cancel(draft.job)
        draft.delete()


def plan_file(member: Member, draft_id: int) -> HttpResponse:
    """What `forkpoint sim multiverse` runs. The scenario is written out in it, so it needs no other file."""
    readiness = find(member, draft_id)
    if (plan := readiness.plan) is None:
        raise Refusal(f"This plan is not complete. {readiness.problems[0].message}")
    headers = {"Content-Disposition": content_disposition_header(True, f"{slugify(plan.name)[:80] or 'plan'}.yaml")}
    return HttpResponse(dump_plan(plan), "application/yaml; charset=utf-8", headers=headers)


@contextmanager
def _locked(member: Member, draft_id: int) -> Iterator[Draft]:
    member.require_admin()
    with acting(member.user_id), refusing():
        draft = get_object_or_404(Draft.objects.visible_to(member).select_for_update(no_key=True), pk=draft_id)
        draft.project = member.project
        yield draft
        # Its axes quote their decision points.
        if quoted := [axis["point"] for axis in draft.chosen["axes"] if axis["point"]]:
            saw(member, Sheet.objects.filter(decision_points__in=quoted).values_list("pk", flat=True), "experiment")


@contextmanager
def _changing(member: Member, draft_id: int) -> Iterator[tuple[Draft, DraftChoices]]:
    with _locked(member, draft_id) as draft:
        _refuse_launched(draft)
        yield draft, draft.choices
        # Assignments are not validated as they are made.
        chosen = editing.checked_choices(draft.choices.model_dump(warnings=False)).model_dump()
        if chosen != draft.chosen:
            draft.chosen, draft.revision = chosen, draft.revision + 1
            draft.save(update_fields=["chosen", "revision", "saved_at"])
        if (readiness := Readiness(draft)).stale:
            readiness.pilot()


def _refuse_launched(draft: Draft) -> None:
    if draft.experiment_id:
        raise Refusal(f"This draft has been launched, as experiment {draft.experiment_id}. Plan again from there.")
