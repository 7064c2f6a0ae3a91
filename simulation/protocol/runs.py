"""What a run adds to a specification, and the documents of older runs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from simulation.core.scenario import dump_yaml
from simulation.protocol.drafts import with_defaults
from simulation.protocol.places import RECORDS, at

# Starts a paragraph that a run wrote, so that the next run replaces it and leaves the author's own alone.
MEASURED = "Measured in this run: "


def with_measurements(document: dict[str, Any], measured: Mapping[str, Mapping[str, Any]]) -> dict[str, Any]:
    """Put what each provider measured under `measured`, and say it in the answers that it bears on."""
    for holder in (document, *document.get("roles", {}).values(), *document.get("call_sites", {}).values()):
        for key, answer in holder.get("answers", {}).items():
            if isinstance(answer, str):
                holder["answers"][key] = answer.partition(MEASURED)[0].rstrip() if MEASURED in answer else answer
    for holder, key, words in _findings(document, measured):
        answers = holder.setdefault("answers", {})
        own = answers.get(key) if isinstance(answers.get(key), str) else ""
        answers[key] = f"{own}\n\n{MEASURED}{words}" if own else MEASURED + words
    return document | {"measured": dict(measured)}


def _findings(
    document: dict[str, Any], measured: Mapping[str, Mapping[str, Any]]
) -> Iterator[tuple[dict[str, Any], str, str]]:
    sites = document.get("call_sites", {})
    if ways := [f"{name} decided by {each['decided_by']}" for name, each in measured.items() if "decided_by" in each]:
        yield document, "A7", f"{'; '.join(ways)}."
    if live := [each for each in measured.values() if each.get("calls")]:
        most = max(each["concurrency"] for each in live)
        order = "Results are applied by executor and then by agent, whatever the order in which replies arrive."
        yield document, "CS2", f"at most {_counted(most, 'call')} in flight at once. {order}"
    for name, role in document.get("roles", {}).items():
        own = [each for each in measured.values() if at(sites, (each.get("call_site", ""), "role")) == name]
        yield from ((role, key, words) for key, words in _of_a_role(own))
    for name, site in sites.items():
        if own := [each for each in live if each.get("call_site") == name]:
            calls, failures = sum(each["calls"] for each in own), _summed(own, "parse_failures")
            given_up, decisions = (sum(each[key] for each in own) for key in ("failure_actions", "decisions"))
            kinds = f": {', '.join(f'{count:,} {kind}' for kind, count in failures.items())}" if failures else ""
            rate = (
                f"{failures.total():,} of {calls:,} replies could not be used ({failures.total() / calls:.1%}{kinds})"
            )
            yield site, "DR-5", f"{rate}. The failure action was taken in {given_up:,} of {decisions:,} decisions."


def _of_a_role(own: list[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    models, builds, precisions = (_summed(own, key) for key in ("models", "fingerprints", "precisions"))
    times = [each[key] for each in own for key in ("first_call", "last_call") if each.get(key)]
    for build in (build for each in own for build in each.get("answered_by", ())):
        models[build["model"]] += build["calls"]
        builds[build["fingerprint"]] += build["calls"]
        times += [build["first_day"], build["last_day"]]
    for key, lead, counts in (
        ("CR1", "answered by", models),
        ("CR2", "build", builds),
        ("CR5", "served at", precisions),
    ):
        if seen := [f"{value} ({_counted(count, 'call')})" for value, count in counts.items() if value]:
            yield key, f"{lead} {', '.join(seen)}."
    if times:
        first, last = min(times)[:10], max(times)[:10]
        yield "CR3", f"accessed on {first} (UTC)." if first == last else f"accessed from {first} to {last} (UTC)."


def _summed(measurements: list[Mapping[str, Any]], key: str) -> Counter[str]:
    return sum((Counter(each.get(key, {})) for each in measurements), Counter())


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def upgraded(old: dict[str, Any]) -> dict[str, Any]:
    """Format 1 held ODD's elements as structure. It lacks the parameters and plugins, so it cannot be run."""
    try:
        odd = {key: part if isinstance(part, str) else dump_yaml(part) for key, part in old["odd"].items() if part}
        document = old | {"format": 2, "odd": odd}
        for scope, (section, _) in RECORDS.items():
            document[section] = {name: with_defaults(scope, each) for name, each in old.get(section, {}).items()}
        return with_measurements(document, old.get("measured", {}))
    except (AttributeError, LookupError, TypeError):
        # No run wrote this, and validation will say that its format is wrong.
        return old
