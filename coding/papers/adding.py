"""Adding papers from a table: first a plan, which is the preview, and then the plan carried out."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Any, NamedTuple

from coding.errors import BadFile
from coding.formats.cells import fold, fold_name
from coding.formats.paper_table import COLUMNS
from coding.formats.tables import Table, quote
from coding.history.acting import acting
from coding.papers.labels import SUGGESTIONS, usual_spellings
from coding.papers.models import Paper, Stage
from coding.papers.services import fresh_keys
from coding.projects.models import Member, Project

# The order is earned by coding, and the synthetic mark belongs to the project.
FIELDS = {column: column for column in COLUMNS if column not in ("order", "synthetic")}
FIELDS |= {"paper": "key", "pass": "coding_pass"}


class Row(NamedTuple):
    line: int
    given: Paper  # As the table has it.
    known: Paper | None  # The same paper in the project, or on an earlier line.

    @property
    def paper(self) -> Paper:
        return self.known or self.given


@dataclass(frozen=True)
class Plan:
    rows: list[Row]
    other_columns: list[str]
    synthetic: bool

    @property
    def new(self) -> list[Paper]:
        return [row.given for row in self.rows if not row.known]

    @property
    def known(self) -> list[Row]:
        return [row for row in self.rows if row.known]


def plan_papers(member: Member, table: Table) -> Plan:
    """What a table from `coding.formats.paper_table` would add. Nothing is written."""
    member.require_admin()
    existing = list(member.project.papers.order_by("pk"))
    if existing and not member.project.synthetic:
        table.refuse(table.rows["synthetic"], "this paper is synthetic. Keep it from real ones, in a new project.")
    for column in ("paper", *SUGGESTIONS):
        refuse_long(table, column, Paper._meta.get_field(FIELDS[column]))
    others = [str(column) for column in table.rows if column not in COLUMNS]
    given = _papers(member.project, table, others)
    keys = fresh_keys(paper.key for paper in [*existing, *given.values()])

    by_key = {fold_name(paper.key): paper for paper in existing}
    by_title = defaultdict(list)
    for paper in sorted(existing, key=lambda paper: paper.stage == Stage.DUPLICATE):  # The one that was kept first.
        by_title[_title(paper)].append(paper)
    # Rows with different keys are different papers, so each paper of the project answers to one key at most.
    claimed = {fold_name(paper.key) for paper in given.values()}
    rows = []
    for line, paper in given.items():
        if known := by_key.get(fold_name(paper.key)):
            if paper.title and _title(paper) != _title(known) and not (_doi(paper) and _doi(paper) == _doi(known)):
                cause = f"this project's {known.key} is {quote(known.title)}. Use that title, or another key."
                raise BadFile(table.file, line, cause)
        elif paper.title:
            free = (other for other in by_title[_title(paper)] if not paper.key or fold_name(other.key) not in claimed)
            known = next((other for other in free if _agree(paper, other)), None)
            if known and paper.key:
                claimed.add(fold_name(known.key))
        if not known:
            paper.key = paper.key or next(keys)
            paper.title = paper.title or paper.key
            by_title[_title(paper)].append(paper)
        rows.append(Row(line, paper, known))
    return Plan(rows, others, bool(table.rows["synthetic"].any()))


def add_papers(member: Member, table: Table) -> Plan:
    with acting(member.user_id):
        member.project.lock()
        plan = plan_papers(member, table)
        save_plan(member.project, plan)
    return plan


def save_plan(project: Project, plan: Plan) -> None:
    """For a caller that took the project's lock before it made the plan."""
    Paper.objects.bulk_create(plan.new, batch_size=2000)
    if plan.synthetic and not project.synthetic:
        project.synthetic = True
        project.save(update_fields=["synthetic"])


def refuse_long(table: Table, column: str, field: Any) -> None:
    """Refuse text that the model field could not hold."""
    too_long = table.parse(column, lambda text: len(text) > field.max_length, "bool")
    table.refuse(too_long, f"the text under {column} is longer than {field.max_length} characters.")


def _papers(project: Project, table: Table, others: list[str]) -> dict[int, Paper]:
    frame = table.rows.copy()
    for field in SUGGESTIONS:
        frame[field] = frame[field].map(usual_spellings(project, field, frame[field].tolist()))
    fields = {column: field for column, field in FIELDS.items() if column in frame}
    return {
        line: Paper(
            project=project,
            extra={column: row[column] for column in others if row[column]},
            **{field: row[column] for column, field in fields.items()},
        )
        for line, row in zip(frame.index.tolist(), frame.to_dict("records"), strict=True)
    }


def _title(paper: Paper) -> str:
    return fold(paper.title) or paper.title


def _doi(paper: Paper) -> str:
    """Without "doi:" or a resolver's address in front."""
    return paper.doi.lower().partition("10.")[2]


def _agree(one: Paper, other: Paper) -> bool:
    """Whether nothing tells two papers of one title apart. In doubt both are kept: a false match loses a paper."""
    if any(a and b and a != b for a, b in ((one.year, other.year), (_doi(one), _doi(other)))):
        return False
    names, other_names = (set(re.findall(r"\w{2,}", fold_name(paper.authors))) - {"and"} for paper in (one, other))
    return not names or not other_names or bool(names & other_names)
