"""What the two SDKs have in common: keys, and what each of their errors means.

Both are told never to retry, so that every attempt passes the gateway's limit and budget and is counted there.
"""

import json
import math
import os
import re
import time
from collections.abc import Callable, Iterable
from email.utils import parsedate_to_datetime
from typing import Any

import httpx2

from simulation.llm.calls import Fault
from simulation.llm.endpoints import Endpoint

# Endpoints agree on no code for this. The wordings are OpenAI's and vLLM's, llama.cpp's, Anthropic's and Bedrock's.
_OVERFLOW = re.compile(r"context[ _](length|size|window|limit)|(prompt|input) is too long|maximum model length", re.I)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")


def key_of(endpoint: Endpoint, usual_variable: str) -> str:
    """An endpoint with its own address gets only a key that is named for it, never the one for the maker's service."""
    variable = endpoint.key_variable or (None if endpoint.url else usual_variable)
    if variable is None:
        # Given nothing, an SDK would look for credentials by itself.
        return "no-key"
    key = os.environ.get(variable, "").strip()
    if not key:
        raise Fault("blocked", "authentication", f"it needs a key, and {variable} is not set")
    if not (key.isascii() and key.isprintable()):
        raise Fault("blocked", "authentication", f"{variable} holds a character that no key has")
    return key


def exchange(sdk: Any, send: Callable[[], Any], secrets: Iterable[str | None]) -> dict[str, Any]:
    """Make one request through an SDK's `with_raw_response`, and return the JSON that came back."""

    def hidden(text: str) -> str:
        # Servers quote the key that they refuse. One of a few letters is a placeholder, and may be in any reply.
        for secret in secrets:
            text = text.replace(secret, "[key]") if secret and len(secret) >= 12 else text
        return text

    try:
        text = hidden(send().http_response.text)
    except sdk.APIStatusError as error:
        raise _status_fault(error.status_code, error.response.headers, hidden(error.response.text)) from None
    except sdk.APIConnectionError as error:
        if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
            raise Fault("transient", "unreachable", hidden(f"it cannot be reached: {error.__cause__}")) from None
        if isinstance(error, sdk.APITimeoutError):
            raise Fault("transient", "timeout", "it did not answer in time", maybe_billed=True) from None
        raise Fault("transient", "dropped_connection", "the connection was dropped", maybe_billed=True) from None
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise malformed(text) from None


def malformed(body: object) -> Fault:
    return Fault("transient", "malformed", f"this is not a model's reply: {str(body)[:200]!r}", maybe_billed=True)


def _status_fault(status: int, headers: httpx2.Headers, body: str) -> Fault:
    detail = f"HTTP {status}: {' '.join(body.split())[:500]}"
    if status in (401, 403):
        return Fault("blocked", "authentication", f"it refused the key. {detail}")
    if status == 402 or _NO_CREDIT.search(body):
        return Fault("blocked", "no_credit", f"the account has no credit. {detail}")
    if status in (429, 503, 529):
        return Fault("busy", "rate_limit" if status == 429 else "overloaded", detail, wait=_retry_after(headers))
    if status == 413 or _OVERFLOW.search(body):
        advice = "the prompt does not fit the model's context: serve a longer one, or declare a token budget"
        return Fault("unfit", "context_overflow", f"{advice}. {detail}")
    if status in (408, 409, 424) or status >= 500:
        # A gateway that gave up waiting says nothing of whether the model went on.
        gave_up = status in (408, 504)
        return Fault("transient", "server_error", detail, wait=_retry_after(headers), maybe_billed=gave_up)
    return Fault("refused", "refused_request", f"it refused the request. {detail}")


def _retry_after(headers: httpx2.Headers) -> float:
    """In seconds. The header holds seconds or a date, and both SDKs prefer a variant in milliseconds."""
    readers: list[Callable[[], float]] = [
        lambda: float(headers["retry-after-ms"]) / 1000,
        lambda: float(headers["retry-after"]),
        lambda: parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time(),
    ]
    for read in readers:
        try:
            if math.isfinite(seconds := read()):
                return max(seconds, 0)
        except (KeyError, ValueError):
            continue
    return 0
