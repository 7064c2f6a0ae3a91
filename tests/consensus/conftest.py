import pytest
from django.urls import reverse

from coding.sheets.models import Sheet
from coding.sheets.submission import submit
from tests.cast import assigned, fill, signed_in


class Bench:
    """One member's requests about adjudicating one paper."""

    def __init__(self, member, paper):
        self.client, self.paper = signed_in(member), paper

    def url(self, name):
        return reverse(name, args=[self.paper.project_id, self.paper.pk])

    def questions(self):
        found = self.client.get(self.url("consensus-api:paper")).json()["questions"]
        return {" ".join(filter(None, [each["item"] or each["title"], each["record"]])): each for each in found}

    def waiting(self):
        return [name for name, each in self.questions().items() if not each["outcome"]]

    def rule(self, question, answer, *axes, **more):
        asked = self.questions()[question] if isinstance(question, str) else question
        body = {"key": asked["key"], "base": asked["revision"], "answer": answer, "reason": "See section 3"}
        return self.client.post(self.url("consensus-api:rule"), body | {"points": [{"axis": a} for a in axes]} | more)

    def submit(self):
        return self.client.post(self.url("consensus-api:submit"))

    def reopen(self):
        address = reverse("sheets-api:reopen", args=[self.paper.project_id, self.sheet.pk])
        return self.client.post(address, {"reason": "Another look"})

    def entry(self):
        (entry,) = self.client.get(reverse("consensus-api:list", args=[self.paper.project_id])).json()["results"]
        return entry

    @property
    def sheet(self):
        return Sheet.objects.filter(paper=self.paper, coder=None).latest("pk")

    def value(self, key):
        return self.sheet.scores.get(item__key=key, record__retired=False if key[0] in "CD" else None).value


@pytest.fixture
def bench_of():
    return Bench


@pytest.fixture
def code(admin):
    """Submit a sheet of 2s but for the scores given. `before` and `after` may change it around the scoring."""

    def coded(coder, paper=None, before=None, after=None, **scores):
        sheet = assigned(admin, coder, paper)
        if before:
            before(sheet)
        fill(sheet, **scores)
        if after:
            after(sheet)
        return submit(coder, sheet.pk)

    return coded


@pytest.fixture
def bench(admin, coder, second_coder, code):
    """The coders differ on A1 (0 and 2) and A2 (2 and 1), and agree on a 1 for A3."""
    first = code(coder, A1=0, A3=1)
    code(second_coder, first.paper, A2=1, A3=1)
    return Bench(admin, first.paper)
