"""What a confined scenario may ask of a model. Some servers take a path, a template or a URL from a request."""

import re
from typing import Any

from simulation.core.errors import ScenarioError, unknown
from simulation.core.limits import within
from simulation.core.scenario import checked
from simulation.llm.endpoints import Endpoint
from simulation.llm.schema import Role

_SAMPLING = frozenset(
    {
        *("seed", "min_p", "typical_p", "top_a", "min_tokens", "logit_bias", "logprobs", "top_logprobs"),
        *("frequency_penalty", "presence_penalty", "repetition_penalty", "repeat_penalty", "repeat_last_n"),
        *("mirostat", "mirostat_tau", "mirostat_eta", "reasoning_effort", "thinking", "verbosity", "response_format"),
    }
)
_NAME = re.compile(r"\w[\w.:@+-]*(/\w[\w.:@+-]*)*")
_WORD = re.compile(r"[\w-]*")


class ConfinedRole(Role):
    """The gateway sends a call in this role only to a model that its endpoint offers."""


def confined_role(entry: Any, path: str) -> ConfinedRole:
    role = checked(ConfinedRole, entry, path)
    if not _NAME.fullmatch(role.model):
        raise ScenarioError(f"{path}.model", "an upload gives a model's name, and cannot name a path or a URL")
    within("max_tokens", role.decoding.max_tokens, f"{path}.decoding.max_tokens")
    for name, value in role.decoding.extra.items():
        place = f"{path}.decoding.extra.{name}"
        if name not in _SAMPLING:
            raise ScenarioError(place, f"an upload can only set sampling: {unknown('parameter', name, _SAMPLING)}")
        parts = [*value, *value.values()] if isinstance(value, dict) else [value]
        if not all(isinstance(part, int | float | None) or _WORD.fullmatch(str(part)) for part in parts):
            raise ScenarioError(place, "an upload can only give numbers and single words here")
    return role


def check_offered(role: Role, endpoint: Endpoint, path: str) -> None:
    """A local model must be listed, since its name is a folder to read or a download. Others must be where any is."""
    if not endpoint.offers(role.model):
        cause = f"the endpoint {role.endpoint} offers only the models that the server's operator has set up"
        raise ScenarioError(f"{path}.model", f"{cause}: {unknown('model', role.model, endpoint.models)}")
