"""Figures as a reader sees them, and what an experiment found in a few plain sentences."""

from collections.abc import Iterator, Sequence
from math import ceil, floor, log10
from typing import Any, NamedTuple

Summary = dict[str, Any]

SIGNIFICANT = 0.05
_MOST_CHANGES = 4


def _places(size: float) -> int:
    """Three figures or so. Anything tinier than this is what rounding left of a zero."""
    return 3 if size < 1e-12 or 0.01 <= size <= 1 else max(0, 2 - floor(log10(size)))


def figure(value: float, sign: str = "") -> str:
    return f"{value:{sign}z,.{_places(abs(value))}f}"


def span(interval: Sequence[float] | None) -> str:
    """Rounded outwards: to the nearest would show 0.9996 to 1 as a certainty."""
    if interval is None:
        return "no interval"
    if interval[0] == interval[1]:  # Every seed agreed, which is no certainty about the next.
        return "no spread"
    places = _places(max(map(abs, interval)))
    low, high = floor(round(interval[0] * 10**places, 6)), ceil(round(interval[1] * 10**places, 6))
    return f"{low / 10**places:,.{places}f} to {high / 10**places:,.{places}f}"


def p_value(value: float) -> str:
    return "<0.001" if value < 0.001 else f"{value:.3f}"


class _Test(NamedTuple):
    """One level against its baseline, or an interaction of two."""

    levels: dict[str, str]
    result: dict[str, Any]
    model: str = ""


def headline(summary: Summary) -> list[str]:
    """What mattered to the first outcome, and then to the others. The first sentence can stand alone."""
    if not summary["outcomes"]:
        return []
    outcome, *others = summary["outcomes"]
    name, tests = outcome["name"], _tests(summary, outcome)
    if not (spread := _spread(summary, name)):
        return []
    if not tests:
        return [spread]
    changes = sorted(_significant(tests), key=lambda test: (len(test.levels), -abs(test.result["difference"])))
    tested, moved = _axes(tests), _axes(changes)
    idle = [axis["name"] for axis in summary["axes"] if _is_idle(axis)]
    quiet = [axis for axis in tested if axis not in moved and axis not in idle]
    # One at a time, each model is compared only with its own baseline.
    within = " within any one model" if any(test.model for test in tests) else ""
    sentences = [f"{name} depends on {_listed(moved)}." if moved else f"No choice was found to change {name}{within}."]
    sentences += [_change(summary, name, test) for test in changes[:_MOST_CHANGES]]
    if more := changes[_MOST_CHANGES:]:
        sentences.append(f"The tables give {len(more)} more change{'s' * (len(more) > 1)}.")
    if quiet:
        sentences.append(f"No difference was found for {_listed(quiet)}. {_reach(outcome, summary['design'])}")
    if idle:
        sentences.append(f"Not exercised, and so untested: {_listed(idle)}.")
    if untested := [axis["name"] for axis in summary["axes"] if axis["name"] not in [*tested, *idle]]:
        sentences.append(f"No comparison could be made for {_listed(untested)}.")
    alike: dict[str, list[str]] = {}
    for other in others:
        if axes := _axes(_significant(_tests(summary, other))):
            alike.setdefault(_listed(sorted(axes, key=list(summary["factors"]).index)), []).append(f"“{other['name']}”")
    for causes, names in alike.items():
        sentences.append(f"The outcome{'s' * (len(names) > 1)} {_listed(names)} changed with {causes}.")
    return [*sentences, spread]


def _tests(summary: Summary, outcome: dict[str, Any]) -> list[_Test]:
    if outcome.get("effects"):
        return [_Test(effect["levels"], effect) for effect in outcome["effects"]]
    arms, tests = {arm["name"]: arm for arm in summary["arms"]}, []
    for arm in arms.values():
        if result := arm["contrasts"].get(outcome["name"]):
            baseline = arms[arm["baseline"]]
            levels = {axis: level for axis, level in arm["levels"].items() if level != baseline["levels"][axis]}
            tests.append(_Test(levels, result, baseline["name"].rpartition(": ")[0]))
    return tests


def _significant(tests: Sequence[_Test]) -> Iterator[_Test]:
    return (test for test in tests if test.result["p_holm"] < SIGNIFICANT)


def _axes(tests: Sequence[_Test] | Iterator[_Test]) -> list[str]:
    return list(dict.fromkeys(axis for test in tests for axis in test.levels))


def _is_idle(axis: dict[str, Any]) -> bool:
    return bool(axis["branch"] and axis["branch"]["decisions"] and not axis["branch"]["exercised"])


def _change(summary: Summary, name: str, test: _Test) -> str:
    difference = test.result["difference"]
    sizes = sorted(end if difference > 0 else 0 - end for end in test.result["interval"])
    size = f"{figure(abs(difference))} ({span(sizes)})"
    verb = "raised" if difference > 0 else "lowered"
    if len(test.levels) == 1:
        [(axis, level)] = test.levels.items()
        words = f"With {axis} as “{level}” in place of “{summary['factors'][axis][0]}”, {name} "
        words += f"{'rose' if difference > 0 else 'fell'} by {size}{f' for {test.model}' if test.model else ''}."
    else:
        both = _listed([f"{axis} as “{level}”" for axis, level in test.levels.items()])
        words = f"Together, {both} {verb} {name} by {size}, against the sum of their separate effects."
    if any(axis["name"] in test.levels and axis["determinability"] == "buried" for axis in summary["axes"]):
        words += " This is a misreading: the paper does state the choice."
    return words


def _reach(outcome: dict[str, Any], design: str) -> str:
    reach = outcome["detectable"]
    if not reach:
        return "That does not show that there is none."
    if reach["after_correction"] is None:
        return f"With {reach['seeds']:,} seeds, even a large one could have been missed."
    size = figure(reach["after_correction"]) + " between two arms" * (design == "factorial")
    return f"With {reach['seeds']:,} seeds, one under about {size} could have been missed."


def _spread(summary: Summary, name: str) -> str:
    arms = [arm for arm in summary["arms"] if arm["outcomes"][name] and not arm["buried"]]
    if not arms:
        return ""
    ranked = sorted(arms, key=lambda arm: arm["outcomes"][name]["estimate"])
    low, high = (arm["outcomes"][name] for arm in (ranked[0], ranked[-1]))
    if len(arms) == 1:
        where = f" in {arms[0]['name']}" if len(summary["arms"]) > 1 else ""
        runs = f"{low['n']:,} run{'s' * (low['n'] > 1)}"
        return f"{name} was {figure(low['estimate'])} ({span(low['interval'])}){where}, over {runs}."
    among = f"{len(arms):,} {'valid reconstructions' if any(arm['buried'] for arm in summary['arms']) else 'arms'}"
    if low["estimate"] == high["estimate"]:
        return f"{name} was {figure(low['estimate'])} in each of the {among}."
    ends = f"{figure(low['estimate'])} ({ranked[0]['name']}) to {figure(high['estimate'])} ({ranked[-1]['name']})"
    return f"Across the {among}, {name} ranged from {ends}."


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
