"""A project's experiments as a release takes them: bound to its tables' decision points, and under pseudonyms."""

from collections import defaultdict

from coding.errors import Refusal
from coding.findings import copies
from coding.findings.choices import Choice, Choices, with_places
from coding.findings.loading import BY_AXIS, Bound, bindings
from coding.findings.models import Copy
from coding.formats.corpus import CONSENSUS
from coding.projects.models import Member
from coding.releases.experiments import About, BoundAxis, Place, Released
from coding.releases.pseudonyms import Pseudonyms
from coding.releases.renaming import experiment_files
from coding.reports.selection import Selection
from coding.reruns.files import arm_runs
from coding.reruns.models import Experiment
from coding.sheets.models import DecisionPoint, Sheet
from simulation.api import runs_csv


def refuse_withheld(member: Member) -> None:
    withheld = Sheet.objects.withheld_from(member).values("paper")
    if Experiment.objects.filter(paper__in=withheld).exists():
        raise Refusal(
            "A release holds every experiment, and one is on a paper that you have still to code. Submit your sheet "
            "on it, or ask another admin to cut the release."
        )


def released(selection: Selection, names: Pseudonyms) -> tuple[list[Released], set[int]]:
    """Oldest first. Also the ids of the sheets whose decision points they give away."""
    member, wanted = selection.member, {*selection.papers.index, None}
    keys = dict(selection.version.items.filter(retired=False).values_list("lineage", "key"))
    bound, choices = bindings(member)
    bound = [each for each in bound if each.source.paper_id in wanted]
    by_source: dict[Experiment | Copy, list[Bound]] = defaultdict(list)
    for each in bound:
        by_source[each.source].append(each)
    places = _places(selection, bound, choices, keys, names) if choices else {}
    numbers = {choice: number for number, choice in enumerate(dict.fromkeys(each.choice for each in bound), 1)}
    sources: list[Experiment | Copy] = [
        *Copy.objects.visible_to(member),
        *Experiment.objects.visible_to(member).order_by("pk"),
    ]
    found = []
    for number, source in enumerate((each for each in sources if each.paper_id in wanted), 1):
        if isinstance(source, Copy):  # Its files hold another server's pseudonyms, and none of this one's names.
            files, rename, day = {file: copies.read(source, file) for file in source.files}, str, source.launched_on
            coded = {axis: each.misreading for axis, each in BY_AXIS.validate_json(source.measured).items()}
        else:
            summary = None if source.active else source.summary
            runs = runs_csv(summary, arm_runs(source)) if summary else b""
            files, rename = experiment_files(source.plan, summary, runs, names), names.label  # type: ignore[assignment]
            day, coded = source.created_at.date(), {}
        axes = [
            BoundAxis(
                name=rename(each.axis),
                item=keys.get(each.lineage, "") if each.lineage else "",
                choice=numbers[each.choice],
                misreading=coded.get(each.axis) if each.misreading is None else each.misreading,
                decision_points=[place for choice in dict.fromkeys(each.choices) for place in places.get(choice, ())],
            )
            for each in by_source[source]
        ]
        paper, name = source.paper.key if source.paper else "", names.text(source.name)
        # In the release it will never end, so there it is unfinished.
        state = "still running" if source.state == Experiment.State.RUNNING else source.state
        about = {"number": number, "name": name, "paper": paper, "state": state, "launched_on": day, "axes": axes}
        found.append(Released(About.model_validate(about), files))
    return found, {each.point.sheet_id for each in bound if each.point}


def _places(
    selection: Selection, bound: list[Bound], choices: Choices, keys: dict, names: Pseudonyms
) -> dict[Choice, list[Place]]:
    """The rows of decision_points.csv on the papers that were rerun."""
    sheets = selection.sheets[selection.sheets["paper"].isin({each.source.paper_id for each in bound})]
    points = DecisionPoint.objects.filter(sheet__in=sheets.index.tolist(), retired=False).exclude(record__retired=True)
    places = defaultdict(list)
    for point in with_places(points).select_related("axis__survivor", "sheet__coder").order_by("pk"):
        if not point.item or point.item.lineage in keys:
            place = Place(
                coder=names.by_handle[point.sheet.coder.handle if point.sheet.coder else CONSENSUS],
                record=names.label(point.record.name) if point.record else "",
                item=keys[point.item.lineage] if point.item else "",
                axis=names.label(point.axis.surviving.name),
            )
            places[choices.of(point)].append(place)
    return places
