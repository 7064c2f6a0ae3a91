"""Who has seen whose sheet, and so which sheets were not coded blind."""

from collections.abc import Collection, Iterable, Sequence
from typing import Literal

from django.db import connection
from django.db.models import Exists, OuterRef, Q, QuerySet

from coding.errors import Refusal
from coding.papers.models import Paper
from coding.projects.models import Member
from coding.sheets.models import Sheet, Sighting

How = Literal[
    "sheet", "report", "export", "release", "import", "agreement", "adjudication", "axes", "experiment", "specification"
]
# What to do about a coder who has seen another's sheet on the paper. "ask" raises `NotBlind`.
IfSeen = Literal["ask", "skip", "assign"]
EXAMPLES = 20

# A sheet with nothing on it gives nothing away.
RECORD = """
    INSERT INTO sheets_sighting (member_id, sheet_id, how, at)
    SELECT %(member)s, id, %(how)s, now() FROM sheets_sheet sheet
    WHERE id = ANY(%(sheets)s::bigint[]) AND coder_id IS DISTINCT FROM %(member)s
        AND (counted_at IS NOT NULL OR worked_at IS NOT NULL OR carried_from_id IS NOT NULL)
        AND NOT EXISTS (SELECT FROM sheets_sighting WHERE sheet_id = sheet.id AND member_id = %(member)s)
    ORDER BY id
    ON CONFLICT DO NOTHING
"""


class NotBlind(Refusal):
    """An assignment that waits for the admin to say what is to happen to these pairs of paper and coder."""

    def __init__(self, pairs: Collection[tuple[int, int]]) -> None:
        shown = sorted(pairs)[:EXAMPLES]
        sightings = Sighting.objects.filter(
            Q(*(Q(sheet__paper=paper, member=coder) for paper, coder in shown), _connector=Q.OR)
        ).select_related("member", "sheet__paper", "sheet__coder")
        self.examples = list(sightings.order_by("sheet__paper", "member", "pk").distinct("sheet__paper", "member"))
        self.more = len(pairs) - len(shown)
        first = self.examples[0]
        self.reason = (
            f"{first.member} has already seen another's sheet on {first.sheet.paper.key}"
            + (f", and the same goes for {len(pairs) - 1:,} more of these assignments" if len(pairs) > 1 else "")
            + ". A sheet coded after that is marked as not independent, and reliability leaves it out."
        )
        super().__init__(f"{self.reason} Nothing was assigned. Set if_seen to skip or to assign.")


def saw(member: Member, sheet_ids: Iterable[int], how: How) -> None:
    """Whatever shows or hands over a sheet's own content calls this. It is one query for any number of sheets."""
    sheets = "{" + ",".join(map(str, sheet_ids)) + "}"
    with connection.cursor() as cursor:
        cursor.execute(RECORD, {"member": member.pk, "sheets": sheets, "how": how})


def unseen(member: Member) -> QuerySet[Sheet]:
    """Others' sheets that this member has yet to see. A list leaves out what would give them away."""
    seen = Sighting.objects.filter(member=member, sheet=OuterRef("pk"))
    return Sheet.objects.filter(~Exists(seen), paper__project=member.project_id).exclude(coder=member)


def seen_papers(papers: QuerySet[Paper], coders: Sequence[Member]) -> set[tuple[int, int]]:
    """The ids of paper and coder wherever that coder has seen another's sheet."""
    sightings = Sighting.objects.filter(sheet__paper__in=papers, member__in=coders)
    return set(sightings.values_list("sheet__paper", "member"))


def mark_not_blind(sheets: QuerySet[Sheet]) -> None:
    """Of these sheets, mark those never yet submitted whose coder has seen another's on the same paper."""
    seen = Sighting.objects.filter(member=OuterRef("coder"), sheet__paper=OuterRef("paper"))
    sheets.filter(Exists(seen), independent=True, first_submission=None).update(independent=False)
