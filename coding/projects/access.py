"""The one door into a project. To anyone but a member, its addresses do not exist."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request

from coding.projects.models import Member

Page = Callable[..., HttpResponseBase]


def membership(user_id: int | None, project_id: int) -> Member:
    members = Member.objects.filter(active=True, user__isnull=False).select_related("project")
    return get_object_or_404(members, user=user_id, project=project_id)


def member_page(view: Page) -> Page:
    """Call the view with the signed-in member in place of the address's `project_id`."""

    @wraps(view)
    def page(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
        member = membership(request.user.pk, project_id)
        request.member = member  # type: ignore[attr-defined]
        return view(request, member, **arguments)

    return page


def admin_page(view: Page) -> Page:
    @member_page
    @wraps(view)
    def page(request: HttpRequest, member: Member, **arguments: Any) -> HttpResponseBase:
        member.require_admin()
        return view(request, member, **arguments)

    return page


class MemberAPIView(GenericAPIView):
    """An API route under `projects/<project_id>/`."""

    @cached_property
    def member(self) -> Member:
        return membership(self.request.user.pk, self.kwargs["project_id"])

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        _ = self.member  # Turns a non-member away before anything else is looked at.
