import contextlib
import random
import re
from collections import Counter
from xml.etree import ElementTree

import pypdfium2
import pytest

from coding.errors import Refusal
from coding.papers import services
from coding.papers.models import Paper
from coding.screening.counting import count_flow
from coding.screening.deciding import decide, screen_out, send_to_screening
from coding.screening.importing import Imported, import_decisions
from coding.screening.rules import change_rules
from tests.cast import signed_in, submitted
from tests.screening.scenes import FIRST, SECOND, api, records


def drawn(member):
    svg = signed_in(member).get(api(member, "flow/flow.svg")).content
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def in_pdf(member):
    pdf = pypdfium2.PdfDocument(signed_in(member).get(api(member, "flow/flow.pdf")).content)
    return pdf[0].get_textpage().get_text_bounded()


def test_the_published_flow(admin, coder, project):
    """As in the study, one of the four reports was found ineligible only once pass 1 had coded it."""
    papers = records(project, 48)
    for at, paper in enumerate(papers):
        decide(coder, paper.pk, FIRST, "exclude" if at < 16 else "include")
    for at, paper in enumerate(papers[16:]):
        decide(coder, paper.pk, SECOND, "exclude" if at < 3 else "include", "No interaction")
    submitted(admin, coder, papers[-1])
    services.exclude(admin, Paper.objects.filter(pk=papers[-1].pk), "One step")

    expected = {"Records identified": 48, "Records screened": 48, "Records excluded": 16}
    expected |= {"Reports assessed for eligibility": 32, "Reports excluded": 4, "Studies included in review": 28}
    lines, pdf, table = drawn(admin), in_pdf(admin), signed_in(admin).get(api(admin, "flow/flow.csv")).text
    for box, n in expected.items():
        assert f"{box} (n = {n})" in lines
        assert f"{box} (n = {n})" in pdf
        assert f"{box},,{n}\r\n" in table


def test_markup_in_a_reason_stays_text(admin, project):
    decide(admin, records(project, 1, SECOND)[0].pk, SECOND, "exclude", r"=<b>$\x$</b> & co")
    assert r"=<b>$\x$</b> & co (n = 1)" in drawn(admin)
    assert r"=<b>$\x$</b> & co (n = 1)" in in_pdf(admin)
    assert "<b>$" not in signed_in(admin).get(f"/projects/{project.pk}/screening/").text
    assert ",'=<b>" in signed_in(admin).get(api(admin, "flow/flow.csv")).text


@pytest.mark.parametrize("seed", range(4))
def test_the_flow_adds_up_whatever_is_done(admin, coder, second_coder, project, seed):
    lot = random.Random(seed)
    ids = [paper.pk for paper in records(project, 10) + records(project, 3, "included")]
    verdicts = ["include"] * 5 + ["exclude", "not_retrieved"]
    for _ in range(110):
        pk, step, reason = lot.choice(ids), lot.choice([FIRST, SECOND]), lot.choice(["One", "Another"])
        one, who = Paper.objects.filter(pk=pk), lot.choice([admin, coder, second_coder])
        actions = [
            (decide, who, pk, step, lot.choice([*verdicts, None]), reason),
            (decide, admin, pk, step, lot.choice([*verdicts, None]), reason, "", True),
            (services.exclude, admin, one, reason),
            (services.include, admin, one),
            (send_to_screening, admin, one),
            (screen_out, admin, one, reason),
            (import_decisions, admin, [Imported(pk, step, lot.choice(verdicts))]),
            (lambda n: change_rules(admin, title_abstract_screeners=n, full_text_screeners=3 - n), lot.randint(1, 2)),
            (lambda chosen: chosen.update(stage="duplicate"), one),
        ]
        action, *arguments = lot.choices(actions, [40, 5, 10, 2, 3, 2, 3, 2, 1])[0]
        with contextlib.suppress(Refusal):
            action(*arguments)
        flow = count_flow(project)
        assert flow.included == project.papers.filter(stage="included", excluded=False).count()
        assert min(flow.screened, flow.sought, flow.assessed, flow.excluded_title_abstract) >= 0

    n = Counter({m[1]: int(m[2]) for line in drawn(admin) if (m := re.fullmatch(r"(.+) \(n = (\d+)\)", line))})
    left_by_the_side = ["Duplicate records removed", "Records awaiting screening", "Records excluded"]
    left_by_the_side += ["Reports not retrieved", "Reports awaiting assessment", "Reports excluded"]
    ends = [*left_by_the_side, "Of those, excluded later", "Studies included in review"]
    assert sum(n[box] for box in ends) == n["Records identified"] == 13
