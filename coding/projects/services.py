"""Starting and changing a project."""

from coding.history.acting import acting
from coding.instruments.services import start_instrument
from coding.projects.models import Member, Project, Role, User
from simulation.api import Instrument


def create_project(
    user: User, name: str, instrument: Instrument, description: str = "", synthetic: bool = False
) -> Member:
    """Start a project whose first draft is this instrument, and return its admin."""
    with acting(user.pk):
        project = Project.objects.create(name=name, description=description, synthetic=synthetic)
        admin = Member.objects.create(project=project, user=user, handle=user.username, role=Role.ADMIN)
        start_instrument(admin, instrument)
    return admin
