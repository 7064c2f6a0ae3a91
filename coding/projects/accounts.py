"""Accounts, their passwords and their API tokens."""

import secrets
from typing import Any

from axes.utils import reset as lift_lockout
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from coding.errors import Refusal
from coding.projects import links
from coding.projects.authentication import digest
from coding.projects.models import Link, Purpose, Token, User


def _folded(username: str) -> str:
    return username.upper().casefold()


def throttled_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """Signing in ignores letter case, so the count of failures must too."""
    return _folded((credentials or request.POST).get("username") or "")


def create_account(username: str, password: str, name: str = "", is_server_admin: bool = False) -> User:
    taken = Refusal("That username is taken.")
    if User.objects.filter(username__iexact=username).exists():
        raise taken
    try:
        with transaction.atomic():
            return User.objects.create_user(username, password, name=name, is_server_admin=is_server_admin)
    except IntegrityError:
        raise taken from None


@transaction.atomic
def create_first_admin(link: Link, username: str, password: str, name: str = "") -> User:
    links.spend(link)
    return create_account(username, password, name, is_server_admin=True)


def accounts(user: User) -> QuerySet[User]:
    """Every account, for a server admin. Anyone can become the admin of a project, so that is not enough."""
    if not user.is_server_admin:
        raise PermissionDenied("Only this server's admin can manage accounts.")
    return User.objects.order_by("username")


@transaction.atomic
def change_account(user: User, account_id: int, **standing: bool) -> None:
    """Set another account's `is_active` or `is_server_admin`. Nobody changes their own, so an admin always remains."""
    if account_id == user.pk:
        raise Refusal("Ask another server admin to change your own account.")
    # Read again under a lock, or two admins could remove each other at the same moment.
    admins = list(accounts(user).filter(is_server_admin=True, is_active=True).select_for_update(no_key=True))
    if user not in admins or not User.objects.filter(pk=account_id).update(**standing):
        raise Refusal("That account cannot be changed. Reload the page.")


@transaction.atomic
def reset_link(user: User | None, username: str) -> str:
    """The path at which that account chooses a new password. With no user, the server's own terminal is asking."""
    account = (accounts(user) if user else User.objects).filter(username__iexact=username).first()
    if account is None:
        raise Refusal(f"No account has the username '{username}'.")
    account.reset_links.all().delete()
    return links.issue(Purpose.RESET, account=account, created_by=user)[1]


@transaction.atomic
def change_password(user: User, password: str) -> None:
    user.set_password(password)
    user.save(update_fields=["password"])
    user.reset_links.all().delete()


@transaction.atomic
def reset_password(link: Link, password: str) -> User:
    """Whoever had the old password may have made tokens with it, so those end too."""
    links.spend(link)
    account = User.objects.get(pk=link.account_id or 0)
    change_password(account, password)
    account.tokens.all().delete()
    lift_lockout(username=_folded(account.username))
    return account


def create_token(user: User, name: str) -> tuple[Token, str]:
    """A new token and its key, which cannot be had again."""
    key = f"fp_{secrets.token_urlsafe(32)}"
    return user.tokens.create(name=name, digest=digest(key)), key


def revoke_token(user: User, token_id: int) -> None:
    if not user.tokens.filter(pk=token_id).delete()[0]:
        raise Refusal("You have no such token. It may have been revoked already.")
