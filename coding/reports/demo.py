"""A project to look round in. Its papers and scores are invented, to add up to the ODD+LLM study's totals."""

from importlib.resources import files

from django.core.files.base import ContentFile

from coding.documents.attaching import attach
from coding.formats.paper_table import read_papers
from coding.history.acting import acting
from coding.papers.adding import add_papers
from coding.projects.models import Member, User
from coding.projects.services import create_project
from coding.reports.demo_rerun import PAPER, begin_sheet
from coding.reports.importing import import_corpus
from coding.sheets.assignment import assign
from simulation.api import shipped_instrument

DATA = files("coding.reports") / "demo_data"
TABLES = ["papers.csv", "scores.csv", "decision_points.csv"]
DESCRIPTION = (
    "28 invented papers whose synthetic scores add up to the totals of the published ODD+LLM study, "
    "eight of them with a second synthetic coder, three more to try coding on, and one to rerun."
)


def create_demo(user: User) -> Member:
    with acting(user.pk):
        admin = create_project(user, "Demo audit (synthetic)", shipped_instrument(), DESCRIPTION, synthetic=True)
        if admin.handle.casefold() in ("coder1", "coder2"):  # Nobody real should be taken for the invented coders.
            admin.handle += " (you)"
            admin.save()
        import_corpus(admin, {name: (DATA / name).read_bytes() for name in TABLES}, freeze=True)
        # Imported later, so that the first coder's sheets stay the sheets of record.
        second = {name: (DATA / "second_coder" / name).read_bytes() for name in TABLES[1:]}
        import_corpus(admin, second | {"papers.csv": (DATA / "papers.csv").read_bytes()})
        unscored = add_papers(admin, read_papers("to_try.csv", (DATA / "to_try.csv").read_bytes())).new
        attach(admin, unscored[0], ContentFile((DATA / "T01.pdf").read_bytes(), "T01.pdf"))
        assign(admin, admin.project.papers.filter(pk__in=[paper.pk for paper in unscored]), [admin])
        pdf = (DATA / f"{PAPER}.pdf").read_bytes()
        begin_sheet(admin, attach(admin, admin.project.papers.get(key=PAPER), ContentFile(pdf, f"{PAPER}.pdf")), pdf)
    return admin
