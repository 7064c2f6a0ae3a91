"""While the database is away, the site says to try again, which a sheet does by itself."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.log import log_response
from django.views import defaults

MESSAGE = "The database is not answering just now. Try again in a moment."
RETRY_SECONDS = 3
# PostgreSQL's codes for a broken connection, a deadlock, a lack of room or connections, and a shutdown or start.
_PASSING = ("08", "40", "53", "57P")


def server_error(request: HttpRequest) -> HttpResponse:
    """As Django's handler of last resort it sees what middleware raises too, such as a lookup of the session."""
    error = sys.exception()
    if not _will_pass(error):
        return defaults.server_error(request)
    in_api = request.path.startswith("/api/")
    response = JsonResponse({"detail": MESSAGE}) if in_api else HttpResponse(render_to_string("503.html"))
    response.status_code, response["Retry-After"] = 503, RETRY_SECONDS
    # Django logs a response once. Its own entry would be a whole traceback for each coder's every retry.
    log_response("The database did not answer: %s", str(error).partition("\n")[0], response=response, request=request)
    return response


def _will_pass(error: BaseException | None) -> bool:
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    code = getattr(error.__cause__, "sqlstate", None)
    return code is None or code.startswith(_PASSING)  # There is no code where no server answered.
