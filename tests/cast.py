"""Short ways to set a scene."""

from django.utils import timezone
from rest_framework.test import APIClient

from coding.papers.models import Paper
from coding.projects.models import Member, User
from coding.sheets.assignment import assign
from coding.sheets.models import Axis, DecisionPoint, Score, Sheet

PASSWORD = "a long test password"


def account(username):
    return User.objects.create_user(username, PASSWORD)


def join(project, username, role):
    return Member.objects.create(project=project, user=account(username), handle=username, role=role)


def signed_in(person):
    """A client for the API as this member or account. For a page's form, post with `format="multipart"`."""
    client = APIClient()
    client.force_login(getattr(person, "user", person), backend="django.contrib.auth.backends.ModelBackend")
    return client


def add_paper(project, key="P1", **fields):
    return Paper.objects.create(project=project, key=key, **{"title": f"Invented paper {key}", **fields})


def assigned(admin, coder, paper=None):
    paper = paper or add_paper(admin.project, f"P{admin.project.papers.count() + 1}")
    assign(admin, Paper.objects.filter(pk=paper.pk), [coder])
    return Sheet.objects.filter(paper=paper, coder=coder).latest("pk")


def fill(sheet, value=2, **by_key):
    """Answer every item of an empty sheet with `value`, or as given for its key, with a decision point under 2."""
    records = list(sheet.records.filter(retired=False))
    axis, _ = Axis.objects.get_or_create(project=sheet.paper.project, name="Some choice")
    scores, points = [], []
    for item in sheet.version.items.filter(retired=False):
        given = by_key.get(item.key, value)
        for record in [None] if item.scope == "system" else [r for r in records if r.kind == item.scope]:
            cell = {"sheet": sheet, "item": item, "record": record}
            scores.append(Score(**cell, status="scored", value=given, meaning=item.meaning))
            if given < 2:
                points.append(DecisionPoint(**cell, axis=axis, determinability="open"))
    Score.objects.bulk_create(scores)
    DecisionPoint.objects.bulk_create(points)
    return sheet


def submitted(admin, coder, paper=None, value=2, **by_key):
    sheet = fill(assigned(admin, coder, paper), value, **by_key)
    Sheet.objects.filter(pk=sheet.pk).update(submitted_at=timezone.now(), counted_at=timezone.now())
    sheet.refresh_from_db()
    return sheet
