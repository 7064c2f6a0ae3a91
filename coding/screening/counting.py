"""A project's flow, counted from its papers and decisions. Each paper ends in exactly one place."""

from collections import Counter

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from coding.papers.models import Stage
from coding.projects.models import Project
from coding.references.counts import identified
from coding.screening.flow import Flow
from coding.screening.models import Basis, Decision, Step, Verdict
from coding.screening.snapshot import snapshot


def deciding(project: Project) -> QuerySet[Decision]:
    """For each paper that was screened out, the decision that did it."""
    decisions = Decision.objects.filter(paper__project=project, paper__stage=Stage.SCREENED_OUT)
    rulings_last = decisions.alias(first=Q(step=Step.TITLE_ABSTRACT), own=Q(basis=Basis.OWN))
    return Decision.objects.filter(pk__in=rulings_last.order_by("paper", "first", "own", "pk").distinct("paper"))


def count_flow(project: Project) -> Flow:
    with snapshot():
        found = identified(project)
        stages = Counter(dict(project.papers.values_list("stage").annotate(n=Count("pk"))))
        at_full_text = deciding(project).filter(step=Step.FULL_TEXT)
        ended = list(at_full_text.values_list("verdict", "reason").annotate(n=Count("pk")))
        read = Exists(Decision.objects.filter(paper=OuterRef("pk"), step=Step.FULL_TEXT))
        kept = project.papers.filter(stage=Stage.INCLUDED).annotate(read=read)
        included = list(kept.values_list("read", "excluded", "exclusion_reason").annotate(n=Count("pk")))
    return Flow(
        sources=found.by_source,
        other=found.other,
        duplicates=found.duplicates,
        unscreened=sum(n for read, _, _, n in included if not read),
        unscreened_excluded={why: n for read, out, why, n in included if out and not read},
        awaiting_title_abstract=stages[Stage.TITLE_ABSTRACT],
        excluded_title_abstract=stages[Stage.SCREENED_OUT] - sum(n for _, _, n in ended),
        awaiting_full_text=stages[Stage.FULL_TEXT],
        not_retrieved=sum(n for verdict, _, n in ended if verdict == Verdict.NOT_RETRIEVED),
        excluded_full_text={why: n for verdict, why, n in ended if verdict != Verdict.NOT_RETRIEVED},
        excluded_later={why: n for read, out, why, n in included if out and read},
    )
