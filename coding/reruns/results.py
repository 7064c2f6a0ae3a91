"""What the pages and the API say of an experiment as a whole, and its downloads."""

import json
from collections.abc import Iterable
from typing import Any

from django.db.models import Q, Sum
from django.http import HttpResponse
from django.utils.http import content_disposition_header

from coding.errands.asking import Asked, Outcome
from coding.errors import Refusal
from coding.progress import Tell
from coding.projects.models import Member
from coding.reruns.files import arm_runs
from coding.reruns.models import Binding, Experiment, Piece, Stage
from coding.reruns.services import find
from coding.sheets.independence import unseen
from simulation.api import SimulationError, report_html, runs_csv

TYPES = {"runs.csv": "text/csv", "summary.json": "application/json", "report.html": "text/html"}
_LONG_RUNS = 200_000


def percents(experiments: Iterable[Experiment]) -> dict[int, int]:
    """By id, the share of each one's runs that have ended. It is one query for any number."""
    pieces = Piece.objects.filter(experiment__in=list(experiments), stage=Stage.RUNS).values_list("experiment")
    sums = pieces.annotate(total=Sum("size"), done=Sum("size", filter=Q(done_at__isnull=False), default=0))
    return {pk: 100 * done // total for pk, total, done in sums}


def without_telling_results(member: Member, experiments: Iterable[Experiment]) -> list[Experiment]:
    """For a list. Results name the decision points that were tested, and so may the name that an admin typed.

    Merely opening a list must not cost anyone their independence, so both wait until the member has seen those sheets.
    """
    listed = list(experiments)
    bindings = Binding.objects.filter(experiment__in=listed, decision_point__sheet__in=unseen(member))
    bound = set(bindings.values_list("experiment", flat=True))
    for experiment in listed:
        if experiment.pk in bound:
            experiment.summary, experiment.reason, experiment.name = None, "", ""
    return listed


def to_download(member: Member, experiment: Experiment, name: str) -> Asked:
    arguments = {"experiment": experiment.pk, "name": name}
    return Asked(fetch, f"Exporting {name} of {experiment}", member, arguments=arguments)


def fetch(asked: Asked) -> Outcome:
    experiment = find(asked.member, asked.arguments["experiment"])
    sheets = experiment.bindings.exclude(decision_point=None).values_list("decision_point__sheet", flat=True)
    return Outcome(
        download=_download(asked.member, experiment, asked.arguments["name"], asked.tell), sheets=list(sheets)
    )


def is_long(experiment: Experiment, name: str) -> bool:
    return name == "runs.csv" and experiment.seeds * len(experiment.arms) > _LONG_RUNS


def _download(member: Member, experiment: Experiment, name: str, tell: Tell) -> HttpResponse:
    """One of `TYPES`, as the command line writes it."""
    if name == "runs.csv":
        content = _runs(experiment, tell)
    elif name == "summary.json":
        content = json.dumps(summary_of(experiment), indent=1).encode()
    else:
        content = report_html(summary_of(experiment)).encode(errors="replace")
    headers = {"Content-Disposition": content_disposition_header(True, file_name(member, experiment, name))}
    return HttpResponse(content, content_type=f"{TYPES[name]}; charset=utf-8", headers=headers)


def file_name(member: Member, experiment: Experiment, name: str) -> str:
    return f"{'synthetic-project-' * member.project.synthetic}experiment-{experiment.pk}-{name}"


def summary_of(experiment: Experiment) -> dict[str, Any]:
    if experiment.summary is None:
        raise Refusal(f"{experiment} has no results yet. They are worked out when it ends or is paused.")
    return experiment.summary


def _runs(experiment: Experiment, tell: Tell) -> bytes:
    """As they stand now, which may be further on than the summary."""
    if not experiment.arms:
        raise Refusal(f"{experiment} has no runs yet: a worker has still to check its arms.")
    plan = experiment.plan
    outcomes = experiment.summary["outcomes"] if experiment.summary else [each.model_dump() for each in plan.outcomes]
    asked = {"outcomes": outcomes, "factors": plan.factors, "seeds": plan.seeds}
    tell(0, "Reading the runs")
    try:
        return runs_csv(asked, arm_runs(experiment), lambda share: tell(0.1 + 0.9 * share, "Writing the runs"))
    except SimulationError as error:
        raise Refusal(str(error)) from None
