"""OpenAI's chat completions, and the servers that copy them: vLLM, Ollama, llama.cpp."""

import json
from typing import Any

import openai

from simulation.llm.backends.remote import exchange, key_of, malformed, secrets_of
from simulation.llm.calls import Backend, Finish, ModelCall, Reply
from simulation.llm.endpoints import Endpoint

_FINISHES: dict[str, Finish] = {"length": "length", "content_filter": "refusal"}


class OpenAICompatible(Backend):
    def __init__(self, endpoint: Endpoint) -> None:
        key = key_of(endpoint)
        self.secrets = secrets_of(endpoint, key)
        self.client = openai.OpenAI(
            api_key=key,
            base_url=endpoint.url,
            timeout=endpoint.timeout,
            max_retries=0,
            http_client=openai.DefaultHttpxClient(follow_redirects=False),
        )
        # OpenAI's reasoning models refuse the older name, and Ollama ignores the newer.
        host = self.client.base_url.host
        self.longest = "max_completion_tokens" if host.endswith((".openai.com", ".azure.com")) else "max_tokens"

    def answer(self, call: ModelCall) -> Reply:
        decoding, prompt = call.role.decoding, call.prompt
        body = decoding.model_dump(exclude={"max_tokens", "extra"}, exclude_defaults=True) | decoding.extra
        body[self.longest] = decoding.max_tokens
        if prompt.prefill:
            # vLLM needs these to continue a message. OpenAI cannot continue one, and refuses them, as it should.
            body |= {"continue_final_message": True, "add_generation_prompt": False}
        if prompt.tools:
            body["tools"] = [
                {"type": "function", "function": tool._asdict() | {"parameters": json.loads(tool.parameters)}}
                for tool in prompt.tools
            ]
        messages: Any = [{"role": role, "content": text} for role, text in prompt.messages]
        create = self.client.chat.completions.with_raw_response.create
        raw = exchange(openai, lambda: create(model=call.role.model, messages=messages, extra_body=body), self.secrets)
        try:
            choice, usage = raw["choices"][0], raw.get("usage") or {}
            message = choice["message"]
            functions = [tool_call["function"] for tool_call in message.get("tool_calls") or []]
            return Reply(
                text="".join(message.get("content") or message.get("refusal") or ""),
                finish="refusal" if message.get("refusal") else _FINISHES.get(choice.get("finish_reason"), "stop"),
                tool_calls=[[function["name"], "".join(function["arguments"])] for function in functions],
                input_tokens=int(usage.get("prompt_tokens") or 0),
                output_tokens=int(usage.get("completion_tokens") or 0),
                model=raw.get("model") or "",
                fingerprint=raw.get("system_fingerprint") or "",
                raw=raw,
            )
        except (LookupError, TypeError, AttributeError, ValueError):
            raise malformed(raw) from None

    def close(self) -> None:
        self.client.close()
