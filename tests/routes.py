"""The URL configuration as a list, for tests that must cover a new route without being told of it."""

import re
from uuid import UUID

from django.urls import get_resolver

METHODS = ("get", "post", "put", "patch", "delete")
ARGUMENT = re.compile(r"<(?:(\w+):)?(\w+)>")


def routes(patterns=None, prefix=""):
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        yield from routes(pattern.url_patterns, route) if hasattr(pattern, "url_patterns") else [route]


def address(route, ids):
    def value(match):
        return str(ids.get(match[2], UUID(int=1) if match[1] == "uuid" else 1))

    return "/" + ARGUMENT.sub(value, route)
