"""A decision point keeps its effect through everything that copies or renames it."""

from django.urls import reverse

from coding.consensus import adjudication, axes
from coding.instruments import services as instruments
from coding.reliability.matching import confirm
from coding.sheets.carrying import carry_forward
from coding.sheets.models import DecisionPoint, Record, Sheet
from coding.sheets.submission import reopen, submit
from tests.cast import add_paper, assigned, fill, signed_in, submitted
from tests.findings.scenes import api, findings, point_on, rerun


def with_effects(member, sheet):
    """The records of the sheet's points that show an effect, or their items where they have no record."""
    page = signed_in(member).get(reverse("sheets:sheet", args=[member.project_id, sheet.pk]))
    points = sheet.decision_points.filter(uuid__in=page.context["start"]["findings"])
    return [point.record.name if point.record else point.item.key for point in points]


def with_call_sites(admin, coder, paper, other):
    sheet = assigned(admin, coder, paper)
    Record.objects.create(sheet=sheet, kind="call_site", name=other)
    return submit(coder, fill(sheet, **{"DB-2": 1}).pk)


def test_carrying_forward_and_then_renaming_the_call_site(admin, coder):
    sheet = with_call_sites(admin, coder, None, "Judge")
    rerun(admin, sheet.decision_points.get(record__name="Judge"))
    instruments.freeze(admin)
    instruments.start_later_version(admin)
    carry_forward(admin, instruments.freeze(admin))
    later = reopen(admin, Sheet.objects.get(carried_from=sheet).pk, "A better name")
    later.records.filter(name="Judge").update(name="Umpire")
    assert (with_effects(admin, sheet), with_effects(admin, later)) == (["Judge"], ["Umpire"])


def test_a_consensus_of_coders_who_named_the_call_site_apart(admin, coder, second_coder):
    paper = add_paper(admin.project)
    first, second = with_call_sites(admin, coder, paper, "Judge"), with_call_sites(admin, second_coder, paper, "Grader")
    rerun(admin, first.decision_points.get(record__name="Judge"))
    assert with_effects(admin, second) == []
    records = Record.objects.order_by("pk")
    others = [
        list(records.filter(kind=kind, primary=True).values_list("pk", flat=True)) for kind in ("role", "call_site")
    ]
    confirm(admin, paper.pk, [*others, list(records.filter(primary=False).values_list("pk", flat=True))])
    while waiting := adjudication.compare(admin, paper.pk).open:
        asked = waiting[0]
        adjudication.rule(admin, paper.pk, key=asked.key, base=asked.revision, answer=max(asked.options), reason="So")
    consensus = adjudication.submit(admin, paper.pk)
    assert with_effects(admin, second) == ["Grader"]
    assert with_effects(admin, consensus) == [consensus.records.get(kind="call_site", primary=False).name]
    listed = api(admin, f"papers/{paper.pk}/effects/")["decision_points"]
    assert [(row["finding"]["verdict"], row["sheet"], len(row["coders"])) for row in listed] == [
        ("moved", consensus.pk, 3),
        ("untested", consensus.pk, 3),
    ]


def test_merging_axes_shares_it_within_the_paper_and_unmerging_takes_it_back(admin, coder, second_coder):
    first, elsewhere = submitted(admin, coder, A1=0), submitted(admin, coder, A1=0)
    second = fill(assigned(admin, second_coder, first.paper), A1=0)
    other = admin.project.axes.create(name="Another name")
    DecisionPoint.objects.filter(sheet=second).update(axis=other)
    point = point_on(first, "A1")
    rerun(admin, point)
    assert with_effects(admin, second) == []
    axes.merge(admin, [point.axis_id], other.pk)
    assert [with_effects(admin, each) for each in (first, second, elsewhere)] == [["A1"], ["A1"], []]
    assert findings(admin, first.paper)["A1"]["verdict"] == "moved"
    axes.unmerge(admin, point.axis_id)
    assert [with_effects(admin, each) for each in (first, second)] == [["A1"], []]
