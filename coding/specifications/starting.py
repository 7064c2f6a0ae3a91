"""The ways to start a specification."""

import re
from typing import Any

from django.core.files.uploadedfile import UploadedFile

from coding.errors import BadFile, Refusal
from coding.formats.grids import decode
from coding.history.acting import acting
from coding.projects.models import Member
from coding.reruns import services as experiments
from coding.reruns.browsing import Run
from coding.specifications import coded, services
from coding.specifications.drafts import MOST_BYTES, Draft, refusing
from coding.specifications.models import Specification
from simulation import api as protocol

_OF_A_SCENARIO = re.compile(r"^(steps|adapter) *:", re.MULTILINE)


def text_of(upload: UploadedFile) -> str:
    file, data = str(upload.name), upload.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise BadFile(file, None, f"a specification can have at most {MOST_BYTES:,} bytes")
    return decode(file, data)


def start(
    member: Member,
    *,
    title: str = "",
    text: str = "",
    file: UploadedFile | None = None,
    example: bool = False,
    scenario: str = "",
    paper: int | None = None,
    sheet: int | None = None,
    experiment: int | None = None,
    arm: int | None = None,
    seed: int | None = None,
    copy: int | None = None,
) -> Specification:
    """From one of `text`, `file`, `example`, `scenario`, `paper`, `experiment` and `copy`, or else blank."""
    services.require_writer(member)
    if sum(map(bool, (text, file, example, scenario, paper, experiment, copy))) > 1:
        raise Refusal("Give one thing to start from: a file or its text, a scenario, a paper, a run or a copy.")
    if file or text:
        return _from_text(member, text_of(file), str(file.name)) if file else _from_text(member, text, "Pasted YAML")
    if example:
        return _create(member, _text(protocol.shipped_specification()), "The worked example")
    if scenario:
        return _from_offered(member, scenario)
    if paper:
        found = coded.opened(member, paper, sheet)
        origin = (
            f"The sheet of {found.coder} on {found.paper.key}" if found.coder else f"The consensus on {found.paper.key}"
        )
        return _create(member, _text(coded.specification_of(found)), origin, sheet=found)
    if experiment:
        return _from_run(member, Run(experiments.find(member, experiment), arm or 1, seed or 0))
    if copy:
        other = services.find(member, copy)
        document = Draft.read(other.text).document | {"title": f"Copy of {other}"}
        links = {"sheet": other.sheet, "experiment": other.experiment}
        return _create(member, protocol.document_text(document), f"A copy of specification {other.pk}", **links)
    blank = protocol.Specification(title=title, roles={"agent": {}}, call_sites={"decide": {"role": "agent"}})
    return _create(member, _text(blank), "Blank")


def _from_text(member: Member, text: str, file: str) -> Specification:
    if _OF_A_SCENARIO.search(text):
        with refusing(file):
            return _from_scenario(member, protocol.read_uploaded(text, file), f"The scenario in {file}")
    Draft.read_valid(text, file)
    return _create(member, text, file)


def _from_offered(member: Member, name: str) -> Specification:
    with refusing(name):
        offered = protocol.offered_scenarios()
        if name not in offered:
            raise Refusal(f"Choose one of: {', '.join(offered)}.")
        return _from_scenario(member, offered[name], f"The scenario {name}")


def _from_scenario(member: Member, confined: protocol.Scenario, origin: str) -> Specification:
    return _create(member, _text(protocol.specification_of(confined, protocol.server_registry())), origin)


def _from_run(member: Member, run: Run) -> Specification:
    # The list shows this to anyone, and an arm's name is a level of someone's decision point.
    origin = f"Experiment {run.experiment.pk}, seed {run.seed} of arm {run.number}"
    if run.result()["status"] != "completed":
        raise Refusal(f"{origin} has not finished, so it has nothing to report yet.")
    with refusing(origin):
        return _create(member, _text(protocol.specification_of_run(run.folder)), origin, experiment=run.experiment)


def _text(made: protocol.Specification) -> str:
    # Confinement is this server's rule, which it applies at each launch, and no fact about the system.
    simulation = {key: part for key, part in made.simulation.items() if key != "confined"}
    return protocol.dump_specification(made.model_copy(update={"simulation": simulation}))


def _create(member: Member, text: str, origin: str, **links: Any) -> Specification:
    with acting(member.user_id):
        return services.save(member, Specification(project=member.project, origin=origin, **links), text, "Started")
