"""A project to look round in. Its papers and scores are invented, to add up to the ODD+LLM study's totals."""

from importlib.resources import files

from coding.formats.paper_table import read_papers
from coding.history.acting import acting
from coding.papers.adding import add_papers
from coding.projects.models import Member, User
from coding.projects.services import create_project
from coding.reports.importing import import_corpus
from coding.sheets.assignment import assign
from simulation.api import shipped_instrument

DATA = files("coding.reports") / "demo_data"
TABLES = ["papers.csv", "scores.csv", "decision_points.csv"]
DESCRIPTION = (
    "28 invented papers whose synthetic scores add up to the totals of the published ODD+LLM study, "
    "and three more to try coding on."
)


def create_demo(user: User) -> Member:
    with acting(user.pk):
        admin = create_project(user, "Demo audit (synthetic)", shipped_instrument(), DESCRIPTION, synthetic=True)
        if admin.handle.casefold() == "coder1":  # The invented scores' coder, whom nobody real should be taken for.
            admin.handle += " (you)"
            admin.save()
        import_corpus(admin, {name: (DATA / name).read_bytes() for name in TABLES}, freeze=True)
        unscored = add_papers(admin, read_papers("to_try.csv", (DATA / "to_try.csv").read_bytes())).new
        assign(admin, admin.project.papers.filter(pk__in=[paper.pk for paper in unscored]), [admin])
    return admin
