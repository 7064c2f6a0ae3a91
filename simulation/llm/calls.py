"""What passes between a call site, the gateway and a back end."""

import json
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import Any, Literal, NamedTuple

from simulation.llm.schema import Role, Speaker

Finish = Literal["stop", "length", "refusal"]


class Message(NamedTuple):
    role: Speaker
    text: str


class Tool(NamedTuple):
    name: str
    description: str
    # A JSON Schema, as text so that a prompt can be a dictionary's key.
    parameters: str


class Prompt(NamedTuple):
    """Everything that the model is shown. Equal prompts are equal, and hash alike."""

    messages: tuple[Message, ...]
    tools: tuple[Tool, ...] = ()

    @property
    def prefill(self) -> str:
        return self.messages[-1].text if self.messages[-1].role == "assistant" else ""

    @property
    def text(self) -> str:
        """The messages for a person to read or to diff."""
        return "\n\n".join(f"[{role}]\n{text}" for role, text in self.messages)


class Key(NamedTuple):
    """Which sample this is. Outside a run, give `run` any label and number the samples with `agent`."""

    run: str
    tick: int = 0
    agent: int = 0
    attempt: int = 0


@dataclass(frozen=True)
class ModelCall:
    key: Key
    role: Role
    prompt: Prompt
    # Ask for the probability of every possible reply, in place of one sample.
    probabilities: bool = False

    @cached_property
    def request(self) -> str:
        """The call as it is recorded."""
        asked = {"key": self.key, "role": self.role.model_dump(exclude_defaults=True), "prompt": self.prompt}
        return json.dumps(asked | {"probabilities": self.probabilities}, sort_keys=True)

    @cached_property
    def id(self) -> bytes:
        """Finds the call's recording, and seeds a back end that does its own sampling."""
        return sha256(self.request.encode()).digest()


@dataclass
class Reply:
    text: str = ""
    finish: Finish = "stop"
    # Each tool's name, and its arguments as JSON text.
    tool_calls: list[list[str]] = field(default_factory=list)
    # For a call that asked for them: each possible reply's text and probability, after the decoding settings.
    probabilities: dict[str, float] = field(default_factory=dict)
    input_tokens: int = 0
    output_tokens: int = 0
    model: str = ""
    fingerprint: str = ""
    precision: str = ""
    # The endpoint's own answer, whole.
    raw: dict[str, Any] = field(default_factory=dict)
    # The gateway fills in the rest. `money` is None for a model that has no price.
    money: float | None = None
    at: str = ""
    in_flight: int = 0
    transport_retries: list[str] = field(default_factory=list)

    def written(self) -> str:
        """The reply as it is recorded: JSON in ASCII, which any store can hold whatever the model said."""
        return json.dumps(vars(self))

    @classmethod
    def read(cls, written: str) -> "Reply":
        return cls(**json.loads(written))


def storable(text: object) -> str:
    """An endpoint's words without NUL or half of an emoji, which a database refuses as text."""
    return str(text).replace("\0", "").encode(errors="replace").decode()


class Fault(Exception):
    """A back end's one way to fail.

    `busy` lowers the concurrency limit and is tried again, as is `transient`. `blocked` pauses every run at once, for
    someone to mend the cause, and `unfit` only the run whose prompt is too long. `refused` is an error.
    """

    def __init__(
        self,
        kind: Literal["busy", "transient", "blocked", "unfit", "refused"],
        name: str,
        detail: str,
        *,
        wait: float = 0,
        maybe_billed: bool = False,
    ) -> None:
        detail = storable(detail)
        super().__init__(detail)
        self.kind, self.name, self.detail, self.wait, self.maybe_billed = kind, name, detail, wait, maybe_billed


class Backend(ABC):
    @abstractmethod
    def answer(self, call: ModelCall) -> Reply:
        """Make the call once, with no retry, or raise Fault. Several threads may be here together."""

    def close(self) -> None:  # noqa: B027
        """Release connections."""
