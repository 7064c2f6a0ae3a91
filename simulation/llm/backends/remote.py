"""What the two SDKs have in common: keys, and what each of their errors means.

Both are told never to retry, so that every attempt passes the gateway's limit and budget and is counted there.
"""

import json
import math
import os
import re
import time
from base64 import b64encode
from collections.abc import Callable, Iterable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import unquote, urlsplit

import httpx2

from simulation.llm.calls import Fault
from simulation.llm.endpoints import Endpoint

# Endpoints agree on no code for this. The wordings are OpenAI's and vLLM's, llama.cpp's, Anthropic's and Bedrock's.
_OVERFLOW = re.compile(r"context[ _](length|size|window|limit)|(prompt|input) is too long|maximum model length", re.I)
_NO_CREDIT = re.compile(r"insufficient_quota|credit balance is too low")
NO_KEY = "no-key"
# A secret of fewer letters is a placeholder such as "ollama", and a reply may hold that word by chance.
_SHORTEST_IN_A_REPLY = 12


def key_of(endpoint: Endpoint) -> str:
    variable = endpoint.key_name
    if variable is None:
        # Given nothing, an SDK would look for credentials by itself.
        return NO_KEY
    key = os.environ.get(variable, "").strip()
    if not key:
        raise Fault("blocked", "authentication", f"it needs a key, and {variable} is not set")
    if not (key.isascii() and key.isprintable()):
        raise Fault("blocked", "authentication", f"{variable} holds a character that no key has")
    return key


def secrets_of(endpoint: Endpoint, *keys: str | None) -> list[str]:
    """The keys, and whatever in the endpoint's address may be one, in each form that it is sent in. Longest first."""
    url = urlsplit(endpoint.url or "")
    secrets = [
        *keys,
        *(pair.partition("=")[2] for pair in url.query.split("&") if re.search("key|token|sig", pair, re.I)),
    ]
    if url.username or url.password:
        basic = f"{unquote(url.username or '')}:{unquote(url.password or '')}"
        secrets += [url.password or url.username, b64encode(basic.encode()).decode()]
    forms = {form for secret in secrets if secret and secret != NO_KEY for form in (secret, unquote(secret))}
    return sorted(forms | {json.dumps(form)[1:-1] for form in forms}, key=len, reverse=True)


def exchange(sdk: Any, send: Callable[[], Any], secrets: Iterable[str]) -> dict[str, Any]:
    """Make one request through an SDK's `with_raw_response`, and return the JSON that came back."""

    def hidden(text: str, shortest: int = 4) -> str:
        # Servers quote the key that they refuse, some with escapes of their own, such as \\/ and \\u002b.
        with suppress(ValueError):
            text = json.dumps(json.loads(text), ensure_ascii=False)
        for secret in secrets:
            text = text.replace(secret, "[key]") if len(secret) >= shortest else text
        return text

    try:
        text = hidden(send().http_response.text, _SHORTEST_IN_A_REPLY)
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
        raise malformed(hidden(text)) from None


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
