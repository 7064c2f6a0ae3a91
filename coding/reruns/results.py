"""What the result page says of an experiment."""

from typing import Any

from coding.reruns.models import Experiment


def results(experiment: Experiment) -> dict[str, Any]:
    return {"experiment": experiment}
