"""The one door into a project. To anyone but a member, its addresses do not exist."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, cast

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, QueryDict
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.serializers import Serializer

from coding.projects.models import Member, User

Page = Callable[..., HttpResponseBase]


def account_of(request: HttpRequest) -> User:
    """The user of a request that the sign-in check has let through."""
    return cast(User, request.user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def validated(serializer: type[Serializer], request: Request, partial: bool = False) -> dict[str, Any]:
    given = serializer(data=request.data, partial=partial)
    given.is_valid(raise_exception=True)
    return given.validated_data


def _keep_archive(request: HttpRequest, member: Member) -> None:
    """An archived project can be read but not changed, apart from its settings and who may read it."""
    managing = request.resolver_match and request.resolver_match.namespace in ("projects", "projects-api")
    if member.project.archived and request.method not in SAFE_METHODS and not managing:
        raise PermissionDenied("This project is archived. An admin can restore it in its settings.")


def membership(user_id: int | None, project_id: int) -> Member:
    members = Member.objects.filter(active=True, user__isnull=False).select_related("project")
    return get_object_or_404(members, user=user_id, project=project_id)


def member_page(view: Page) -> Page:
    """Call the view with the signed-in member in place of the address's `project_id`."""

    @wraps(view)
    def page(request: HttpRequest, project_id: int, **arguments: Any) -> HttpResponseBase:
        member = membership(request.user.pk, project_id)
        request.member = member  # type: ignore[attr-defined]
        _keep_archive(request, member)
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
        _keep_archive(request, self.member)  # Turns a non-member away before anything else is looked at.
