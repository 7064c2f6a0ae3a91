"""What a project may be told of the operator's endpoints. An address can hold a password, so it is never among it."""

import os
from typing import Literal, NamedTuple

from coding.errors import Refusal
from coding.projects.models import Project
from simulation.api import Endpoint, ScenarioError, configured_endpoints

KINDS = {
    "openai": "OpenAI-compatible",
    "anthropic": "Anthropic",
    "bedrock": "Amazon Bedrock",
    "local": "On the worker",
    "scripted": "Synthetic script",
}
KeyState = Literal["present", "missing", "not_needed", "aws"]


class Offer(NamedTuple):
    """A model and its price for a million tokens. `priced_by` is "operator", "project", or empty with no price."""

    name: str
    input: float | None
    output: float | None
    priced_by: str


class Listing(NamedTuple):
    name: str
    kind: str
    concurrency: int
    # As this process's environment has it. Nothing but a variable is looked at, so AWS's credentials stay unknown.
    key: KeyState
    key_variable: str | None
    models: list[Offer]
    # Whether a model that is not in `models` may be named.
    any_model: bool
    free: bool

    @property
    def kind_label(self) -> str:
        return KINDS[self.kind]

    @property
    def ready(self) -> bool:
        return self.key in ("present", "not_needed") and bool(self.any_model or self.models)


def endpoints(project: Project | None = None) -> list[Listing]:
    """Those that are ready come first. With a project, its own prices are among the models'."""
    try:
        configured = configured_endpoints()
    except ScenarioError as error:
        raise Refusal(f"The server's operator must mend the file of endpoints: {error.cause}") from None
    own = project.prices.all() if project else []
    listed = [
        _listing(name, endpoint, [Offer(p.model, p.input, p.output, "project") for p in own if p.endpoint == name])
        for name, endpoint in configured.items()
    ]
    return sorted(listed, key=lambda each: (not each.ready, each.free, each.name))


def _listing(name: str, endpoint: Endpoint, own: list[Offer]) -> Listing:
    offers = {offer.name: offer for offer in own}
    for model in (*endpoint.models, *endpoint.prices):
        if price := endpoint.price(model):
            offers[model] = Offer(model, price.input, price.output, "operator")
        else:
            offers.setdefault(model, Offer(model, None, None, ""))
    key: KeyState = "aws" if endpoint.kind == "bedrock" else "not_needed"
    if endpoint.key_name:
        key = "present" if os.environ.get(endpoint.key_name, "").strip() else "missing"
    return Listing(
        name=name,
        kind=endpoint.kind,
        concurrency=1 if endpoint.kind == "local" else endpoint.concurrency,
        key=key,
        key_variable=endpoint.key_name,
        models=[offers[model] for model in sorted(offers) if endpoint.offers(model)],
        any_model=endpoint.offers(""),
        free=endpoint.price("") is not None,
    )
