"""Pages for signing in, for one's own account and for one-time links."""

from typing import Any

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from coding.projects import accounts, forms, links, members
from coding.projects.access import account_of, posted
from coding.projects.models import Purpose, User
from coding.site.forms import refusals_on


class SignIn(LoginView):
    template_name = "projects/sign_in.html"
    form_class = forms.SignInForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(no_accounts=not User.objects.exists(), **kwargs)


def _enter(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")


def _dead_link(request: HttpRequest, purpose: Purpose) -> HttpResponse:
    return render(request, "projects/dead_link.html", {"purpose": purpose}, status=404)


@login_not_required
def first_admin(request: HttpRequest, secret: str) -> HttpResponse:
    if not (link := links.find(Purpose.FIRST_ADMIN, secret)):
        return _dead_link(request, Purpose.FIRST_ADMIN)
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            _enter(request, accounts.create_first_admin(link, **form.cleaned_data))
            return redirect("projects:list")
    return render(request, "projects/first_admin.html", {"form": form})


@login_not_required
def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    if not (link := links.find(Purpose.INVITATION, secret)):
        return _dead_link(request, Purpose.INVITATION)
    if request.user.is_authenticated and request.method == "POST":
        return redirect("sheets:queue", members.accept(link, account_of(request)).project_id)
    form = forms.AccountForm(posted(request))
    if form.is_valid():
        with refusals_on(form):
            _enter(request, members.accept_as_newcomer(link, **form.cleaned_data))
            return redirect("sheets:queue", link.project_id)
    return render(request, "projects/invitation.html", {"form": form, "link": link})


@login_not_required
def reset(request: HttpRequest, secret: str) -> HttpResponse:
    if not (link := links.find(Purpose.RESET, secret)):
        return _dead_link(request, Purpose.RESET)
    form = forms.PasswordForm(posted(request), link.account)
    if form.is_valid():
        _enter(request, accounts.reset_password(link, form.cleaned_data["password"]))
        messages.success(request, "Your password is changed. Your other sessions and your API tokens have ended.")
        return redirect("projects:list")
    return render(request, "projects/reset.html", {"form": form, "account": link.account})


def account(request: HttpRequest) -> HttpResponse:
    user, key = account_of(request), None
    form = forms.TokenForm(posted(request))
    if form.is_valid():
        _, key = accounts.create_token(user, form.cleaned_data["name"])
        form = forms.TokenForm()
    return render(request, "projects/account.html", {"form": form, "key": key, "tokens": user.tokens.order_by("pk")})


@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    accounts.revoke_token(account_of(request), token_id)
    messages.success(request, "The token is revoked.")
    return redirect("projects:account")


def change_password(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    form = forms.ChangePasswordForm(posted(request), user)
    if form.is_valid():
        accounts.change_password(user, form.cleaned_data["password"])
        update_session_auth_hash(request, user)
        messages.success(request, "Your password is changed, and your other sessions have ended.")
        return redirect("projects:account")
    return render(request, "projects/change_password.html", {"form": form})


def all_accounts(request: HttpRequest) -> HttpResponse:
    user = account_of(request)
    context: dict[str, object] = {"accounts": accounts.accounts(user)}
    if (form := forms.UsernameForm(posted(request))).is_valid():
        username = form.cleaned_data["username"]
        context |= {"username": username, "link": links.absolute(request, accounts.reset_link(user, username))}
    return render(request, "projects/accounts.html", context)


@require_POST
def change_account(request: HttpRequest, account_id: int) -> HttpResponse:
    standing = {name: request.POST[name] == "yes" for name in ("is_active", "is_server_admin") if name in request.POST}
    accounts.change_account(account_of(request), account_id, **standing)
    return redirect("projects:accounts")
