"""How the API presents the services' errors."""

from typing import Any

from rest_framework import views
from rest_framework.response import Response

from coding.errors import BadFile, Conflict, Refusal


def exception_handler(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, Conflict):
        return Response({"detail": str(error), "current": error.current}, status=409)
    if isinstance(error, BadFile):
        return Response({"detail": str(error), "file": error.file, "line": error.line}, status=400)
    if isinstance(error, Refusal):
        return Response({"detail": str(error)}, status=400)
    return views.exception_handler(error, context)
