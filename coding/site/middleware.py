"""What holds for every response."""

from uuid import uuid4

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import url_has_allowed_host_and_scheme

from coding.errors import Refusal
from coding.site.proxy import Handler

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


def response_policy(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
        # A cached page would show stale scores after Back, and anyone's scores after they sign out.
        response.headers.setdefault("Cache-Control", "no-store")
        if settings.SESSION_COOKIE_NAME in request.COOKIES and "Content-Disposition" in response:
            # A page has no other way to learn that its download has begun. See busy.js.
            response.set_cookie("forkpoint_download", uuid4().hex, secure=request.is_secure(), samesite="Lax")
        return response

    return respond


class RefusalMiddleware(MiddlewareMixin):
    """Shows a service's refusal on the page whose button was pressed."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, Refusal):
            return None
        back = request.headers.get("Referer", "")
        if request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()}):
            messages.error(request, str(exception))
            return redirect(back)
        return render(request, "400.html", {"reason": exception}, status=400)
