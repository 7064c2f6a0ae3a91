"""Who belongs to a project: invitations, roles and removal."""

from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from coding.errors import Refusal
from coding.history.acting import acting
from coding.projects import links
from coding.projects.accounts import create_account
from coding.projects.models import Link, Member, Project, Purpose, Role, User


def add_member(project: Project, user: User, role: str) -> Member:
    """The handle is the username, unless that would pass for an imported coder or for the consensus."""
    taken = {"consensus", *(handle.lower() for handle in project.members.values_list("handle", flat=True))}
    handles = (f"{user.username[:90]}-{number}" if number > 1 else user.username for number in count(1))
    handle = next(handle for handle in handles if handle.lower() not in taken)
    return Member.objects.create(project=project, user=user, handle=handle, role=role)


def people(member: Member) -> QuerySet[Member]:
    return member.project.members.select_related("user").order_by("-active", "role", "handle")


def with_handles(member: Member, handles: list[str]) -> list[Member]:
    members = {each.handle: each for each in member.project.members.all()}
    if unknown := [handle for handle in handles if handle not in members]:
        raise Refusal(f"This project has no member called {unknown[0]}.")
    return [members[handle] for handle in handles]


def invitations(member: Member) -> QuerySet[Link]:
    member.require_admin()
    waiting = links.live(Purpose.INVITATION).filter(project=member.project)
    return waiting.select_related("takes_over", "created_by").order_by("pk")


def invite(member: Member, role: str, note: str = "", takes_over: int | None = None) -> tuple[Link, str]:
    """An invitation and its path. `takes_over` is an imported coder whose sheets become the newcomer's own."""
    with acting(member.user_id):
        _lock_as_admin(member)
        if takes_over is not None and not people(member).filter(pk=takes_over, user=None).exists():
            raise Refusal("Only an imported coder of this project who has no account can be taken over.")
        fields = {"project": member.project, "role": role, "note": note, "takes_over_id": takes_over}
        return links.issue(Purpose.INVITATION, created_by_id=member.user_id, **fields)


def revoke_invitation(member: Member, invitation_id: int) -> None:
    if not invitations(member).filter(pk=invitation_id).delete()[0]:
        raise Refusal("That invitation has been used, has been revoked or has expired.")


def accept(link: Link, user: User) -> Member:
    with acting(user.pk):
        project = Project.objects.get(pk=link.project_id or 0)
        project.lock()
        links.spend(link)
        member = project.members.filter(user=user).first()
        if member and (member.active or link.takes_over_id):
            raise Refusal(f"You already have a place in this project, as {member}. The link is still unused.")
        if link.takes_over_id:
            member = project.members.get(pk=link.takes_over_id)
            project.invitations.filter(takes_over=member).delete()
        if member is None:
            return add_member(project, user, link.role)
        member.user, member.role, member.active = user, link.role, True
        member.save()
    return member


@transaction.atomic
def accept_as_newcomer(link: Link, username: str, password: str, name: str = "") -> User:
    user = create_account(username, password, name)
    accept(link, user)
    return user


def change_role(member: Member, member_id: int, role: str) -> Member:
    return _change(member, member_id, role=role)


def remove(member: Member, member_id: int) -> Member:
    """End someone's access. Their sheets stay, under their name."""
    return _change(member, member_id, active=False)


def _change(member: Member, member_id: int, **fields: object) -> Member:
    with acting(member.user_id):
        _lock_as_admin(member)
        other = get_object_or_404(people(member), pk=member_id, active=True)
        Member.objects.filter(pk=other.pk).update(**fields)
        other.refresh_from_db()
        if not people(member).filter(role=Role.ADMIN, active=True, user__is_active=True).exists():
            raise Refusal("A project needs an admin. Make someone else an admin first.")
        waiting = member.project.invitations
        if other.user_id and not (other.active and other.is_admin):
            # Otherwise a former admin could let themselves back in with a link that they had kept.
            waiting.filter(created_by=other.user_id).delete()
        if not other.active:
            waiting.filter(takes_over=other).delete()
    return other


def _lock_as_admin(member: Member) -> None:
    """Two admins may be removing each other at this moment, so the role is read again under the lock."""
    member.project.lock()
    get_object_or_404(Member, pk=member.pk, active=True).require_admin()
