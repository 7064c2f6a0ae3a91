"""Launching an experiment, and steering it. None of this waits for a worker."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType

from django.shortcuts import get_object_or_404

from coding.calls.gateways import gateway_for, open_account
from coding.errors import Refusal
from coding.history.acting import acting
from coding.instruments.models import Item
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.reruns import pieces
from coding.reruns.models import Binding, Experiment, Piece, Stage
from coding.reruns.progress import progress
from coding.reruns.shift import invite
from coding.sheets.independence import saw
from coding.sheets.models import DecisionPoint, Sheet
from simulation.api import Budget, Plan, SimulationError, check_uploaded, dump_plan, endpoints_of, fold_key

__all__ = ["add_seeds", "cancel", "find", "launch", "pause", "progress", "resume", "set_budget"]

State = Experiment.State


def launch(
    member: Member,
    plan: Plan,
    *,
    paper: Paper | None = None,
    decision_points: Mapping[str, DecisionPoint] = MappingProxyType({}),
) -> Experiment:
    """Queue a plan under its own budget. `decision_points` says, by an axis's name, which one it tests.

    Each level is checked here. A worker checks and assembles every arm, so a mistake that shows only then leaves the
    experiment `failed`, with nothing spent.
    """
    member.require_admin()
    with _refusing():
        plan = check_uploaded(plan, every_arm=False, hurried=True)
    if "\0" in "".join([plan.name, *(axis.name for axis in plan.axes)]):
        raise Refusal("The name of a plan or of an axis cannot hold a null character.")
    paper = paper or next((point.sheet.paper for point in decision_points.values()), None)
    _check_bound(member, plan, paper, decision_points)
    items = Item.objects.filter(version__project=member.project_id).order_by("version__number", "-retired")
    lineages = {fold_key(key): lineage for key, lineage in items.values_list("key", "lineage")}
    with acting(member.user_id):
        experiment = Experiment.objects.create(
            project=member.project,
            launched_by=member,
            name=plan.name,
            paper=paper,
            account=open_account(member.project, plan.budget),
            seeds=plan.seeds,
            plan_text=dump_plan(plan),
        )
        for axis in plan.axes:
            point = decision_points.get(axis.name)
            lineage = point.item.lineage if point and point.item else lineages.get(fold_key(axis.item))
            Binding.objects.create(experiment=experiment, axis=axis.name, decision_point=point, lineage=lineage)
        Piece.objects.bulk_create(Piece(experiment=experiment, stage=s) for s in (Stage.PREPARING, Stage.SUMMARISING))
        invite(experiment)
    return experiment


def find(member: Member, experiment_id: int) -> Experiment:
    experiment = get_object_or_404(Experiment.objects.visible_to(member), pk=experiment_id)
    bound = experiment.bindings.exclude(decision_point=None).values_list("decision_point__sheet", flat=True)
    if sheets := set(bound):
        saw(member, sheets, "experiment")
    return experiment


def pause(member: Member, experiment_id: int) -> Experiment:
    """Calls in flight are recorded and live runs are saved where they stand. The summary follows. Idle otherwise."""
    with _steering(member, experiment_id) as experiment:
        if experiment.state == State.RUNNING:
            pieces.stop(experiment, State.PAUSED, f"paused by {member.handle}")
    return experiment


def cancel(member: Member, experiment_id: int) -> Experiment:
    """Stop for good. The runs that have finished keep their results."""
    with _steering(member, experiment_id) as experiment:
        if experiment.state not in (State.COMPLETED, State.CANCELLED):
            pieces.stop(experiment, State.CANCELLED, f"cancelled by {member.handle}")
    return experiment


def resume(member: Member, experiment_id: int) -> Experiment:
    """Go on after a pause or a failure. Runs by themselves that failed are tried again, also in a completed one."""
    with _steering(member, experiment_id) as experiment:
        _refuse_cancelled(experiment)
        retried = experiment.pieces.filter(failed=True).update(failed=False, done_at=None, result="")
        if retried or experiment.state in (State.PAUSED, State.FAILED):
            pieces.go_on(experiment)
    return experiment


def add_seeds(member: Member, experiment_id: int, seeds: int) -> Experiment:
    """Give every arm this many more seeds, and run them. The cap stays as it is."""
    with _steering(member, experiment_id) as experiment:
        _refuse_cancelled(experiment)
        if seeds < 1:
            raise Refusal("Add at least one seed.")
        with _refusing():
            grown = experiment.plan.model_copy(update={"seeds": experiment.seeds + seeds})
            _replan(experiment, check_uploaded(grown, hurried=True))
        # A bootstrap plays on the part of a model's table that the seeds have filled, and more seeds fill more.
        growing = experiment.pieces.filter(kind=Piece.Kind.TABULATED).values("arm")
        experiment.pieces.filter(stage=Stage.BOOTSTRAP, arm__in=growing).delete()
        pieces.redo(experiment, Stage.PREPARING)
        pieces.go_on(experiment)
    return experiment


def set_budget(member: Member, experiment_id: int, budget: Budget, *, lift: bool = False) -> Experiment:
    """Set the caps that are given, at once. The others stay, or with `lift` go. A paused one waits for `resume`."""
    with _steering(member, experiment_id) as experiment:
        _refuse_cancelled(experiment)
        experiment.account.cap(budget, lift=lift)
        if budget.money is not None:
            # Under a cap on money, a model without a price is a mistake.
            with _refusing(), gateway_for(experiment.account) as gateway:
                endpoints_of(experiment.arms, gateway)
        _replan(experiment, experiment.plan.model_copy(update={"budget": experiment.account.budget()}))
    return experiment


@contextmanager
def _steering(member: Member, experiment_id: int) -> Iterator[Experiment]:
    member.require_admin()
    with acting(member.user_id):
        experiment = pieces.locked(find(member, experiment_id).pk)
        yield experiment
        if experiment.active:
            invite(experiment)


def _replan(experiment: Experiment, plan: Plan) -> None:
    experiment.plan, experiment.plan_text, experiment.seeds = plan, dump_plan(plan), plan.seeds
    experiment.save(update_fields=["plan_text", "seeds"])


def _refuse_cancelled(experiment: Experiment) -> None:
    if experiment.state == State.CANCELLED:
        raise Refusal(f"{experiment} was cancelled. Launch its plan again.")


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except SimulationError as error:
        raise Refusal(str(error)) from None


def _check_bound(member: Member, plan: Plan, paper: Paper | None, points: Mapping[str, DecisionPoint]) -> None:
    if paper is None:
        return
    if paper.project_id != member.project_id:
        raise Refusal("That paper is in another project.")
    if Sheet.objects.withheld_from(member).filter(paper=paper).exists():
        raise Refusal(f"Submit your own sheet on {paper.key} first: until then, its experiments are withheld from you.")
    for name, point in points.items():
        if name not in {axis.name for axis in plan.axes}:
            raise Refusal(f"The plan has no axis called {name!r}.")
        if point.sheet.paper_id != paper.pk:
            raise Refusal(f"The decision point behind {name!r} is not one of {paper.key}'s.")
