"""From a scenario or a run to its specification. It states what the kernel knows, and nothing else."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from simulation.core.actions import Action
from simulation.core.assembly import Assembly
from simulation.core.errors import ScenarioError
from simulation.core.folder import Folder
from simulation.core.registry import Registry
from simulation.core.scenario import Scenario, checked, load_yaml, read_scenario
from simulation.core.specification import contributions, merge
from simulation.llm.gateway import Gateway
from simulation.plugins import default_registry
from simulation.plugins.cohort import Cohort
from simulation.plugins.focal import Focal
from simulation.plugins.watching import examples_of
from simulation.protocol.drafts import OWN_KEYS, added, is_blank, leaves, with_defaults, with_params
from simulation.protocol.places import RECORDS, at
from simulation.protocol.running import scenario_of
from simulation.protocol.runs import with_measurements
from simulation.protocol.specification import OUTSIDE_SIMULATION, Specification
from simulation.protocol.specification_file import document_text, read_specification, read_specification_file, written

# Starts words that were made from a scenario. A run makes them afresh, and leaves all other words as they are.
DERIVED = "From the scenario: "


def specification_of(scenario: Scenario, registry: Registry | None = None) -> Specification:
    """It loads the scenario's plugins and plays a few ticks, for an example of each prompt, but calls no model."""
    registry = registry or default_registry()
    document = _declared(scenario)
    merge(document, _derived(Assembly(scenario, registry, [0], Gateway(replay=True))))
    for name, example in examples_of(scenario, registry).items():
        document["call_sites"][name]["example"] = example
    return checked(Specification, document)


def specification_of_run(run: str | Path) -> Specification:
    """A run's folder, or the text of its spec.yaml. It loads no plugin."""
    if isinstance(run, str):
        return read_specification(run)
    folder = Folder(run)
    folder.read_result()
    if not folder.spec.is_file():
        return checked(Specification, _declared(read_scenario(folder.scenario)))
    spec = read_specification_file(folder.spec)
    if spec.simulation:
        return spec
    # Format 1, whose scenario is only in the file beside it.
    document = _declared(read_scenario(folder.scenario))
    document["odd"]["entities"] = spec.odd.get("entities", "")
    return checked(Specification, with_measurements(document, spec.measured))


def run_document(parts: Assembly, path: Path, author: Specification | None = None) -> str:
    """A run's spec.yaml. It keeps the words of the specification that was run, which a resumed run finds at `path`."""
    document = _declared(parts.scenario)
    merge(document, _derived(parts))
    if author and not path.is_file():
        author = _still_true(author, parts.scenario)
    elif path.is_file():
        try:
            author = read_specification_file(path)
        except ScenarioError:
            # If what the run writes can be read, someone is editing this, and their work must not be lost.
            with suppress(ScenarioError):
                checked(Specification, document)
                return path.read_text(errors="replace")
    if author and author.simulation:
        _keep_words(document, written(author))
    more = contributions(parts)
    measured = more.pop("measured", {})
    for name, site in more.get("call_sites", {}).items():
        # Merged, two examples would make one that never happened.
        document["call_sites"][name] |= {"example": site.pop("example")} if "example" in site else {}
    merge(document, more)
    return document_text(with_measurements(document, measured))


def _still_true(author: Specification, run: Scenario) -> Specification:
    """Where settings made the run differ from its specification, the author's words may describe something else."""
    declared = scenario_of(author)
    before, after = (dict(leaves(each.model_dump(exclude={"folder", "plugins"}))) for each in (declared, run))
    # The kernel counts the agents of a file itself.
    if run.population.csv and not declared.population.n:
        after["population", "n"] = 0
    changed = [".".join(map(str, key[:4])) for key in before | after if before.get(key) != after.get(key)]
    if not changed:
        return author
    document = written(author)
    roles = [with_params(each.roles, each.params) for each in (declared, run)]
    for name, role in document.get("roles", {}).items():
        if any(at(roles[0], (name, key)) != at(roles[1], (name, key)) for key in ("model", "endpoint")):
            role.pop("answers", None)
            document.get("answers", {}).pop("CS1", None)
            document.get("answers", {}).pop("CS2", None)
            for site in document.get("call_sites", {}).values():
                if site.get("role") == name:
                    site.get("answers", {}).pop("DR-5", None)
    question = f"This run changed {', '.join(dict.fromkeys(changed))}. Do the answers given in words still hold?"
    return checked(Specification, document | {"gaps": [*document.get("gaps", ()), {"question": question}]})


def _keep_words(document: dict[str, Any], author: dict[str, Any]) -> None:
    def own(words: dict[str, Any]) -> dict[str, Any]:
        return {key: each for key, each in words.items() if not is_blank(each) and not str(each).startswith(DERIVED)}

    document |= {key: author[key] for key in ("title", "gaps", "notes") if key in author}
    document["odd"] |= own(author.get("odd", {})) | {"purpose": document["odd"]["purpose"]}
    document["answers"] = document.get("answers", {}) | own(author.get("answers", {}))
    for section, _ in RECORDS.values():
        for name, record in document[section].items():
            theirs = author.get(section, {}).get(name, {})
            if answers := record.get("answers", {}) | own(theirs.get("answers", {})):
                record["answers"] = answers
            if "example" in theirs:
                record["example"] = theirs["example"]


def _declared(scenario: Scenario) -> dict[str, Any]:
    given = scenario.portable().model_dump(mode="json", exclude_defaults=True)
    simulation = {key: part for key, part in given.items() if key not in OUTSIDE_SIMULATION}
    if not scenario.adapter:
        simulation.setdefault("policy", {"kind": scenario.policy.kind})
    document = {"format": 2, "name": scenario.name, "odd": {"purpose": scenario.description}}
    document |= {"params": given.get("params", {}), "simulation": simulation}
    for scope, (section, _) in RECORDS.items():
        records: dict[str, Any] = {}
        for name, declaration in given.get(section, {}).items():
            if isinstance(declaration := _whole(scenario, declaration), dict) and not declaration.keys() & OWN_KEYS:
                stated = with_defaults(scope, declaration)
                defaults = [".".join(map(str, path)) for path in added(declaration, stated)]
                records[name] = stated | ({"defaults": defaults} if defaults else {})
        document[section] = records
    return document


def _whole(scenario: Scenario, declaration: Any) -> Any:
    """A record that is all one parameter has no keys to put answers beside."""
    return scenario.filled(declaration, "scenario") if isinstance(declaration, str) else declaration


def _derived(parts: Assembly) -> dict[str, Any]:
    scenario = parts.scenario
    if scenario.adapter:
        return {}
    columns: dict[str, list[str]] = {}
    for column in parts.world.columns.values():
        columns.setdefault(column.entity, []).append(f"{column.name} ({column.dtype})")
    entities = [f"each {entity} has {', '.join(own)}" for entity, own in columns.items()]
    odd = {
        "entities": f"{'; '.join(entities) or 'agents have no state'}. Time passes in ticks.",
        "scheduling": "in each tick the policy selects agents; each executor observes, decides and resolves; the "
        "effects apply; the modules step; the metrics measure.",
        "design_concepts": "apart from a model's sampling, every random draw is a function of the seed, the component, "
        "the agent and the tick. The metrics are what is observed.",
    }
    if defaults := list(_option_defaults(parts)):
        odd["submodels"] = f"these options are at their defaults. {' '.join(defaults)}"
    answers = {}
    executors = [executor for executor, _, _ in parts.executors]
    known = [executor for executor in executors if isinstance(executor, Focal | Cohort)]
    # What a plugin's own executor lets agents do is not known here.
    if known and len(known) == len(executors):
        answers["A6"] = _actions([action for executor in known for action in executor.actions])
        answers["A7"] = "an activated agent observes, and its executor's provider chooses exactly one action for it."
    builder = f"Forkpoint {version('forkpoint')} builds the prompt and reads the reply, as declared here."
    sites = _declared(scenario)["call_sites"]
    return {
        "odd": {key: DERIVED + words for key, words in odd.items()},
        "answers": {key: DERIVED + words for key, words in answers.items()},
        "call_sites": {
            name: {"answers": {"DF-1": DERIVED + builder}} for name, site in sites.items() if not site.get("delegation")
        },
    }


def _option_defaults(parts: Assembly) -> Iterator[str]:
    for module in parts.modules.values():
        if isinstance(options := getattr(module, "options", None), BaseModel):
            values = load_yaml(options.model_dump_json(exclude=options.model_fields_set, fallback=repr))
            if shown := [f"{key} = {json.dumps(value)}" for key, value in values.items() if not is_blank(value)]:
                yield f"{module.name}: {', '.join(shown)}."


def _actions(actions: Sequence[Action]) -> str:
    lines = ["the actions are these."]
    for action in {action.name: action for action in actions}.values():
        fallback = " It is the fallback." * action.fallback
        lines.append(f"{action.name}({', '.join(action.params.model_fields)}): {action.description}{fallback}")
    return "\n".join(lines)
