import pytest
from django.urls import reverse

from tests.cast import assigned, signed_in


class Desk:
    """One member's requests about one sheet."""

    def __init__(self, member, sheet):
        self.client, self.sheet = signed_in(member), sheet

    def url(self, name, *more):
        return reverse(f"sheets-api:{name}", args=[self.sheet.paper.project_id, self.sheet.pk, *more])

    def get(self, name="sheet"):
        return self.client.get(self.url(name))

    def put(self, name, **body):
        return self.client.put(self.url(name), body)

    def post(self, name, /, **body):
        return self.client.post(self.url(name), body)

    def score(self, item, value=None, **body):
        return self.put("scores", item=item, value=value, **body)

    def point(self, item, axis="Memory order", **body):
        return self.put("decision_points", item=item, axis=axis, **body)

    def rescore(self, key, value=None, **body):
        return self.score(key, value, base=self.sheet.scores.get(item__key=key).revision, **body)


@pytest.fixture
def desk_of():
    return Desk


@pytest.fixture
def desk(admin, coder):
    return Desk(coder, assigned(admin, coder))
