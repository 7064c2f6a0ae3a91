"""The address that people use, and what to believe of the proxy that serves it over TLS."""

import ipaddress
import re
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from coding.errors import Refusal

Handler = Callable[[HttpRequest], HttpResponse]


def origin(address: str) -> str:
    """FORKPOINT_URL as a browser spells it in `Origin`, which the CSRF check compares letter for letter."""
    address = address.strip().lower().rstrip("/")
    if address and not re.fullmatch(r"https?://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?", address):
        raise Refusal("FORKPOINT_URL must be a scheme and a host, with no path, such as https://forkpoint.example.org")
    return address.removesuffix(":443" if address.startswith("https:") else ":80")


def networks(addresses: list[str]) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(address.strip()) for address in addresses]
    except ValueError as error:
        raise Refusal(f"FORKPOINT_PROXIES must list IP addresses or networks, with commas between: {error}") from None


def forwarded(get_response: Handler) -> Handler:
    """Take the scheme and the client's address from a proxy's headers, and from nobody else's."""

    def respond(request: HttpRequest) -> HttpResponse:
        peer = _address(request.META.get("REMOTE_ADDR", ""))
        if peer and any(peer in network for network in settings.FORKPOINT_PROXIES):
            # The proxy adds the last entry. Any before it are the client's own words.
            if client := _address(request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2]):
                request.META["REMOTE_ADDR"] = str(client)
        else:
            request.META.pop("HTTP_X_FORWARDED_PROTO", None)
        request.META.pop("HTTP_X_FORWARDED_FOR", None)  # REST framework would read it.
        return get_response(request)

    return respond


def _address(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text.strip().partition("%")[0])  # PostgreSQL's addresses have no zone.
    except ValueError:
        return None
