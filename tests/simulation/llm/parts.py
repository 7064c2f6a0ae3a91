"""Small call sites, calls and endpoints for these tests."""

from typing import Literal

from pydantic import Field

from simulation.core.actions import Action
from simulation.core.scenario import Options, checked
from simulation.llm.calls import Key, Message, ModelCall, Prompt
from simulation.llm.endpoints import Endpoint
from simulation.llm.schema import CallSite, Role
from simulation.llm.site import Question, Site

KEY = "dummy-key-0123456789"
KINDS = ["openai", "anthropic", "bedrock"]


class Name(Options):
    name: Literal["Q", "M"]


class Post(Options):
    text: str = Field(max_length=20)


SAY = Action("say", "Say a name.", lambda call, ctx: [], Name)
POST = Action("post", "Write a post.", lambda call, ctx: [], Post)
WAIT = Action("wait", "Do nothing.", lambda call, ctx: [], fallback=True)


def role(endpoint="model", model="m", **decoding):
    return Role(model=model, endpoint=endpoint, decoding=decoding)


def site(text="{{ memory }}", *, actions=(SAY,), played_by=None, resolution=None, more=None, **binding):
    declared = {
        "role": "player",
        "signature": {"inputs": {"memory": "", "persona": ""}},
        "binding": {"text": {"ask": text}, "order": [{"role": "user", "parts": ["ask"]}]} | binding,
        "resolution": {"parser": {"kind": "json"}} | (resolution or {}),
    }
    return Site("choose", checked(CallSite, declared | (more or {})), played_by or role(), actions)


def inputs(memory="hello", persona="someone"):
    return {"memory": memory, "persona": persona}


def question(agent=0, uniform=0.0, order=(0, 1)):
    return Question(Key("run", 0, agent), inputs(), order, uniform)


def calls(count, start=0, text="hello", **decoding):
    prompt = Prompt((Message("user", text),))
    return [ModelCall(Key("run", 0, agent), role(**decoding), prompt) for agent in range(start, start + count)]


def endpoint(server, kind="openai", **settings):
    access = {"region": "test-region"} if kind == "bedrock" else {"key_variable": "TEST_KEY"}
    return Endpoint(**{"kind": kind, "url": server.url, "backoff": 0.001} | access | settings)
