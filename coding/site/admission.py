"""Turning away a request that is too large or one too many, before its body is read."""

import math
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.views import defaults
from rest_framework.exceptions import AuthenticationFailed

from coding.limits import Limit
from coding.projects.authentication import TokenAuthentication
from coding.site.rate import allowances

# The apps that take tables, references, releases and documents. Any other file is YAML, and fits in a plain request.
_TAKING_LARGE_FILES = {"papers", "references", "reports", "releases", "documents"}
_COUNTED_BY_DJANGO: dict[type, Limit] = {
    RequestDataTooBig: Limit.REQUEST,
    TooManyFieldsSent: Limit.FIELDS,
    TooManyFilesSent: Limit.FILES,
}


class AdmissionMiddleware(MiddlewareMixin):
    """It must be listed before the CSRF check, which reads the body."""

    def process_view(self, request: HttpRequest, *_: Any) -> HttpResponse | None:
        assert request.resolver_match
        if request.resolver_match.view_name == "healthz":
            return None
        # By account, since a lab's coders may all share one address.
        account = _account(request)
        if seconds := allowances.wait(account or request.META.get("REMOTE_ADDR")):
            response = _refusal(request, 429, f"This is {Limit.RATE.past}. Try again in a moment.")
            response["Retry-After"] = math.ceil(seconds)
            return response
        takes_files = request.resolver_match.namespace.removesuffix("-api") in _TAKING_LARGE_FILES
        limit = Limit.UPLOAD if takes_files and request.content_type == "multipart/form-data" else Limit.REQUEST
        if (length := _length(request)) > limit.most:
            return _too_large(request, limit)
        if length > Limit.REQUEST.most and not account:
            return _refusal(request, 401 if _in_api(request) else 403, "Sign in, and then send this again.")
        return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django's handler for 400, which is how it reports a body that it stopped reading."""
    if limit := _COUNTED_BY_DJANGO.get(type(exception)):
        return _too_large(request, limit)
    return defaults.bad_request(request, exception)


def _account(request: HttpRequest) -> int | None:
    with suppress(AuthenticationFailed):
        if _in_api(request) and (found := TokenAuthentication().authenticate(request)):
            return found[0].pk
    return request.user.pk


def _length(request: HttpRequest) -> int:
    """Django reads no more of a body than this."""
    try:
        return int(request.META.get("CONTENT_LENGTH", 0))
    except ValueError:
        return 0


def _in_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/")


def _too_large(request: HttpRequest, limit: Limit) -> HttpResponse:
    return _refusal(request, 413, f"This is {limit.past}. Nothing was changed.")


def _refusal(request: HttpRequest, status: int, reason: str) -> HttpResponse:
    if _in_api(request):
        return JsonResponse({"detail": reason}, status=status)
    if status != 429 and "HX-Request" in request.headers:
        # htmx shows nothing of an error's body, and this is how a chosen file is previewed.
        messages.error(request, reason)
        return HttpResponse(status=status, headers={"HX-Refresh": "true"})
    return render(request, "400.html", {"reason": reason}, status=status)
