"""Strata and claim types. They are free text, kept to one spelling each so that they make whole groups."""

from collections.abc import Iterable

from coding.formats.cells import fold_label
from coding.projects.models import Project

SUGGESTIONS = {"stratum": "strata", "claim_type": "claim_types"}  # A paper's field, and the project's list for it.


def labels(project: Project, field: str) -> list[str]:
    """The project's suggestions, then any others in use."""
    used = project.papers.exclude(**{field: ""}).order_by(field).values_list(field, flat=True).distinct()
    return list(dict.fromkeys([*getattr(project, SUGGESTIONS[field]), *used]))


def usual_spellings(project: Project, field: str, given: Iterable[str]) -> dict[str, str]:
    """Each given label as the project already spells it."""
    usual = {fold_label(label): label for label in labels(project, field)}
    return {label: usual.get(fold_label(label), label) for label in set(given)}
