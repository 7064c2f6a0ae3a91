"""Endpoints belong to whoever runs the machine. A scenario only names one, so it can never choose where a key goes."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, model_validator

from simulation.core.errors import ScenarioError
from simulation.core.scenario import Options, Scenario
from simulation.core.yaml_file import YamlError, YamlFile, invalid
from simulation.llm.backends.scripted import Scripted, by_name, scripted_models
from simulation.llm.calls import Backend

SETTING = "FORKPOINT_ENDPOINTS"


class Price(Options):
    """For a million tokens, in the currency of the budget."""

    input: NonNegativeFloat
    output: NonNegativeFloat

    def of(self, input_tokens: float, output_tokens: float) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


class Endpoint(Options):
    kind: Literal["openai", "anthropic", "bedrock", "local", "scripted"]
    url: str | None = None
    # The name of the environment variable that holds the key.
    key_variable: str | None = None
    region: str | None = None
    # The most calls in flight. The limit falls below this while the endpoint says that it is busy.
    concurrency: Annotated[int, Field(ge=1, le=1000)] = 8
    timeout: PositiveFloat = 120
    retries: NonNegativeInt = 7
    # The first wait before a retry, in seconds. It doubles each time.
    backoff: NonNegativeFloat = 0.5
    prices: dict[str, Price] = {}
    # The models that an uploaded scenario may choose. Left out: any, but none at a local endpoint.
    models: tuple[str, ...] = ()

    @model_validator(mode="after")
    def _plausible(self) -> Self:
        if self.url is not None and not self.url.startswith(("http://", "https://")):
            raise invalid("'url' must start with http:// or https://", "url")
        try:
            _ = urlsplit(self.url or "").port
        except ValueError:
            # A library's own message would quote the part that it cannot read, which is often a password.
            raise invalid("'url' is not an address; write / ? and # in a password as %2F %3F and %23", "url") from None
        if self.key_variable is not None and not (self.key_variable.isidentifier() and self.key_variable.isupper()):
            raise invalid("give the name of an environment variable, in capitals, and not the key", "key_variable")
        return self

    @property
    def key_name(self) -> str | None:
        """An endpoint with its own address gets only a key that is named for it, never the one for the maker's."""
        usual = {"openai": "OPENAI_API_KEY", "anthropic": "ANTHROPIC_API_KEY"}
        return self.key_variable or (None if self.url else usual.get(self.kind))

    def offers(self, model: str) -> bool:
        """Whether a web user may choose the model."""
        return model in self.models or not (self.models or self.kind == "local")

    def price(self, model: str) -> Price | None:
        return self.prices.get(model, Price(input=0, output=0) if self.kind in ("local", "scripted") else None)

    def connect(self) -> Backend:
        if self.kind == "openai":
            from simulation.llm.backends.openai import OpenAICompatible

            return OpenAICompatible(self)
        if self.kind in ("anthropic", "bedrock"):
            from simulation.llm.backends.anthropic import Claude

            return Claude(self)
        if self.kind == "local":
            try:
                from simulation.llm.backends.local import Local
            except ModuleNotFoundError as error:
                raise ScenarioError(
                    "endpoint", f"a local model needs the extra `local` (./run local): {error}"
                ) from None
            return Local()
        return Scripted(by_name)


class _File(Options):
    endpoints: dict[str, Endpoint]


def configured_endpoints() -> dict[str, Endpoint]:
    """The built-in endpoints, and those in the file that FORKPOINT_ENDPOINTS names, which take precedence."""
    endpoints = {kind: Endpoint(kind=kind) for kind in ("openai", "anthropic", "bedrock", "local")}
    endpoints["scripted"] = Endpoint(kind="scripted", concurrency=1, models=scripted_models())
    if path := os.environ.get(SETTING):
        try:
            endpoints |= YamlFile(Path(path).read_text("utf-8-sig")).validate(_File).endpoints
        except (OSError, UnicodeError, YamlError) as error:
            raise ScenarioError(f"{path} ({SETTING})", getattr(error, "strerror", None) or str(error)) from None
    return endpoints


def synthetic_caveat(scenario: Scenario) -> str:
    """What every result of this scenario must say, if a script stands in for any of its models."""
    scripted = [name for name, endpoint in configured_endpoints().items() if endpoint.kind == "scripted"]
    roles = [role for role in scenario.filled(scenario.roles, "roles").values() if isinstance(role, dict)]
    models = sorted({str(role["model"]) for role in roles if role.get("model") and role.get("endpoint") in scripted})
    if not models:
        return ""
    return (
        f"Synthetic: the decisions come from a script ({', '.join(models)}) whose sensitivities were planted. "
        "These results say nothing about any real model."
    )
