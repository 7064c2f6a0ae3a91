"""An experiment's figures. Each one's numbers are also on the page as a table."""

from collections.abc import Sequence
from math import ceil

from django.utils.safestring import SafeString, mark_safe

from coding.analysis.drawing import Box, Drawing, Line, Mark, Text, to_svg
from coding.reruns.models import Arm
from simulation.api import PUBLISHED_POLICIES


def _svg(drawing: Drawing) -> SafeString:
    return mark_safe(to_svg(drawing))  # to_svg escapes all text.


def intervals(arms: Sequence[Arm]) -> SafeString:
    """P(M) and its interval for each finished arm, beside the share observed in the published runs."""
    left, width, top, step = 260, 800, 34, 26
    bottom = top + step * len(arms)

    def dot(x: float, y: float) -> Box:
        return Box(x - 4, y - 4, 8, 8, "text")

    def diamond(x: float, y: float) -> Line:
        return Line([(x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y), (x, y - 7)], "faint", 1.5)

    marks: list[Mark] = [
        Line([(left, 12), (left + 30, 12)], "line", 3),
        dot(left + 15, 12),
        Text(left + 38, 12, "This experiment, with its 95% interval"),
        diamond(left + 310, 12),
        Text(left + 324, 12, "Published: observed in the original runs"),
        Text(left + width / 2, bottom + 32, "P(M): share of runs that converge on M", "faint", "middle"),
    ]
    for tenth in range(11):
        x = left + width * tenth / 10
        marks += [Line([(x, top), (x, bottom)], "rule"), Text(x, bottom + 12, f"{tenth / 10:.1f}", "faint", "middle")]
    for row, arm in enumerate(arms):
        y, published, summary = top + step * (row + 0.5), PUBLISHED_POLICIES[arm.model], arm.summary or {}
        marks += [
            Text(left - 14, y, str(arm), anchor="end"),
            Line([(left + width * end, y) for end in summary["interval"]], "line", 3),
            dot(left + width * summary["p_m"], y),
        ]
        if arm.as_published:
            marks.append(diamond(left + width * published.ended_on_m / published.runs, y))
    title = "P(M) and its interval for each arm. The table above gives the figures."
    return _svg(Drawing(title, left + width + 20, bottom + 44, marks))


def by_round(title: str, mean: Sequence[float], rounds: int, runs: Sequence[Sequence[float]] = ()) -> SafeString:
    """A share over the first `rounds` rounds, drawn over some single runs if any are given."""
    left, top, width, height = 34, 10, 310, 150

    def path(values: Sequence[float]) -> list[tuple[float, float]]:
        return [(left + width * (i + 1) / rounds, top + height * (1 - v)) for i, v in enumerate(values[:rounds])]

    marks: list[Mark] = [Text(left + width / 2, top + height + 30, "Round", "faint", "middle")]
    for share in (0, 0.5, 1):
        y = top + height * (1 - share)
        marks += [Line([(left, y), (left + width, y)], "rule"), Text(left - 6, y, f"{share:.1f}", "faint", "end")]
    for number in range(0, rounds + 1, 5 * ceil(rounds / 35)):
        marks.append(Text(left + width * number / rounds, top + height + 13, str(number), "faint", "middle"))
    marks += [Line(path(run), "faint", 0.5) for run in runs]
    marks.append(Line(path([*mean, *[mean[-1]] * rounds]), "line", 3))
    words = f"{title}: {mean[0]:.2f} in round 1 and {mean[:rounds][-1]:.2f} by round {rounds}."
    return _svg(Drawing(words, left + width + 12, top + height + 42, marks))
