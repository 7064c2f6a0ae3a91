from coding.papers.models import Paper
from tests.cast import signed_in

FIRST, SECOND = "title_abstract", "full_text"


def records(project, count, stage=FIRST, **fields):
    first = project.papers.count() + 1
    return Paper.objects.bulk_create(
        Paper(project=project, key=f"R{n}", stage=stage, **{"title": f"Invented record {n}", **fields})
        for n in range(first, first + count)
    )


def api(member, path=""):
    return f"/api/projects/{member.project_id}/screening/{path}"


def give(member, paper, verdict, step=FIRST, **more):
    return signed_in(member).put(api(member, f"papers/{paper.pk}/"), {"step": step, "verdict": verdict, **more})


def stage(paper):
    return Paper.objects.get(pk=paper.pk).stage


def queued(member, **query):
    return [paper["key"] for paper in signed_in(member).get(api(member, "queue/"), query).json()["papers"]]
