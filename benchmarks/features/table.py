"""The timings as one table, with what falls short flagged."""

from dataclasses import dataclass

from benchmarks.features.timing import GROWTH, NONE, SIGN, Case, Timing

# The longest wait that each kind of progress excuses.
PATIENCE = {NONE: 0.2, SIGN: 3}
# Growth may pass the input's by this much, for the noise in two timings.
NOISE = 1.25
# In Markdown, routes that are quicker than this share one line.
QUICK = 0.2
HEADINGS = ["Feature", "Interface", "Usual", "Large", "Growth", "Peak memory", "Queries", "Progress", "Flag"]


@dataclass(frozen=True)
class Row:
    case: Case
    usual: Timing
    large: Timing

    @property
    def error(self) -> str:
        return self.usual.error or self.large.error

    @property
    def flags(self) -> list[str]:
        if self.error:
            return [self.error]
        slow = [each for each in (self.usual, self.large) if each.seconds > PATIENCE.get(each.progress, each.seconds)]
        flags = {"no progress" if each.progress == NONE else "needs a job" for each in slow}
        if self.large.seconds > GROWTH * NOISE * self.usual.seconds:
            flags.add("outgrows its input")
        return sorted(flags)

    def cells(self) -> list[str]:
        usual, large = self.usual, self.large
        if self.error:
            return [self.case.feature, self.case.interface, *[""] * 6, self.error]
        return [
            self.case.feature,
            self.case.interface,
            _time(usual.seconds),
            _time(large.seconds),
            f"{large.seconds / usual.seconds:.1f}",
            f"{large.megabytes:.0f} MB" if large.megabytes else "",
            _both(usual.queries, large.queries) if large.queries else "",
            _both(usual.progress, large.progress),
            ", ".join(self.flags),
        ]


def as_text(rows: list[Row]) -> str:
    lines = [HEADINGS, *(row.cells() for row in rows)]
    widths = [max(len(line[column]) for line in lines) for column in range(len(HEADINGS))]
    return "\n".join("  ".join(map("{:{}{}}".format, line, "<<>>>>><<", widths)).rstrip() for line in lines)


def as_markdown(rows: list[Row]) -> str:
    quick = [row for row in rows if row.case.derived and not row.flags and row.large.seconds < QUICK]
    lines = [HEADINGS, ["---"] * 2 + ["--:"] * 5 + ["---"] * 2, *(row.cells() for row in rows if row not in quick)]
    for interface in sorted({row.case.interface for row in quick}, reverse=True):
        its = [row for row in quick if row.case.interface == interface]
        slowest = max(its, key=lambda row: row.large.seconds)
        lines.append([f"The slowest of {len(its)} other addresses", *slowest.cells()[1:]])
    return "".join(f"| {' | '.join(line)} |\n" for line in lines) + f"\n{verdict(rows)}\n"


def verdict(rows: list[Row]) -> str:
    failed, flagged = sum(bool(row.error) for row in rows), sum(bool(row.flags) for row in rows)
    return f"{len(rows)} cases, {flagged - failed} flagged" + f", {failed} failed" * bool(failed) + "."


def _time(seconds: float) -> str:
    return f"{1000 * seconds:.0f} ms" if seconds < 1 else f"{seconds:.1f} s"


def _both(usual: object, large: object) -> str:
    return str(large) if usual == large else f"{usual}, {large}"
