"""Starting and changing a project."""

from typing import Any

from django.db.models import QuerySet

from coding.history.acting import acting
from coding.instruments.services import start_instrument
from coding.projects.members import add_member
from coding.projects.models import Member, Project, Role, User
from simulation.api import Instrument


def memberships(user: User) -> QuerySet[Member]:
    return user.memberships.filter(active=True).select_related("project").order_by("project__name", "project")


def create_project(
    user: User, name: str, instrument: Instrument, description: str = "", synthetic: bool = False
) -> Member:
    """Start a project whose first draft is this instrument, and return its admin."""
    with acting(user.pk):
        project = Project.objects.create(name=name, description=description, synthetic=synthetic)
        admin = add_member(project, user, Role.ADMIN)
        start_instrument(admin, instrument)
    return admin


def change_project(member: Member, **fields: Any) -> None:
    """Set any of name, description, strata, claim_types and archived, and leave the others as they are stored."""
    member.require_admin()
    for listed in fields.keys() & {"strata", "claim_types"}:
        spellings: dict[str, str] = {}
        for name in fields[listed]:
            spellings.setdefault(name.casefold(), name)
        fields[listed] = list(spellings.values())
    with acting(member.user_id):
        Project.objects.filter(pk=member.project_id).update(**fields)
    member.project.refresh_from_db()
