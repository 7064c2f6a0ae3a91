"""Anthropic's messages, direct or through Amazon Bedrock."""

import json
import os
from typing import Any

import anthropic
from botocore.exceptions import BotoCoreError, ClientError

from simulation.llm.backends.remote import exchange, key_of, malformed, secrets_of
from simulation.llm.calls import Backend, Fault, Finish, ModelCall, Reply
from simulation.llm.endpoints import Endpoint

_FINISHES: dict[str, Finish] = {"max_tokens": "length", "model_context_window_exceeded": "length", "refusal": "refusal"}
_AWS_SECRETS = ("AWS_BEARER_TOKEN_BEDROCK", "AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN")
_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


class Claude(Backend):
    def __init__(self, endpoint: Endpoint) -> None:
        # A redirect would carry the prompt and any signed headers to wherever it pointed.
        http = anthropic.DefaultHttpxClient(follow_redirects=False)
        shared: dict[str, Any] = {"base_url": endpoint.url, "timeout": endpoint.timeout, "http_client": http}
        self.client: anthropic.Anthropic | anthropic.AnthropicBedrock
        if endpoint.kind == "anthropic":
            self.client = anthropic.Anthropic(api_key=key_of(endpoint), max_retries=0, **shared)
        else:
            # With no key of its own, a request is signed with the machine's AWS credentials.
            key = key_of(endpoint) if endpoint.key_variable else None
            try:
                self.client = anthropic.AnthropicBedrock(
                    api_key=key, aws_region=endpoint.region, max_retries=0, **shared
                )
            except (ValueError, BotoCoreError) as error:
                raise Fault("blocked", "authentication", str(error)) from None
        self.secrets = secrets_of(endpoint, self.client.api_key, *map(os.environ.get, _AWS_SECRETS))

    def answer(self, call: ModelCall) -> Reply:
        decoding, prompt = call.role.decoding, call.prompt
        # The SDK has no arguments for the sampling settings. A model that does not take one refuses the request.
        body = decoding.model_dump(include={"temperature", "top_p", "top_k"}, exclude_none=True) | decoding.extra
        if decoding.stop:
            body["stop_sequences"] = decoding.stop
        if prompt.messages[0].role == "system":
            body["system"] = prompt.messages[0].text
        if prompt.tools:
            body["tools"] = [
                {"name": name, "description": description, "input_schema": json.loads(parameters)}
                for name, description, parameters in prompt.tools
            ]
        messages: Any = [{"role": role, "content": text} for role, text in prompt.messages if role != "system"]

        def send() -> Any:
            create = self.client.messages.with_raw_response.create
            try:
                return create(model=call.role.model, max_tokens=decoding.max_tokens, messages=messages, extra_body=body)
            except (BotoCoreError, ClientError, RuntimeError) as error:
                raise Fault("blocked", "authentication", f"the request could not be signed: {error}") from None

        raw = exchange(anthropic, send, self.secrets)
        try:
            blocks, usage = raw["content"], raw.get("usage") or {}
            return Reply(
                text="".join(block["text"] for block in blocks if block["type"] == "text"),
                finish=_FINISHES.get(raw.get("stop_reason") or "", "stop"),
                tool_calls=[[b["name"], json.dumps(b["input"])] for b in blocks if b["type"] == "tool_use"],
                input_tokens=sum(int(usage.get(name) or 0) for name in _INPUT_COUNTS),
                output_tokens=int(usage.get("output_tokens") or 0),
                model=raw.get("model") or "",
                raw=raw,
            )
        except (LookupError, TypeError, AttributeError, ValueError):
            raise malformed(raw) from None

    def close(self) -> None:
        self.client.close()
