"""Time every feature through each of its interfaces, on a usual input and on one ten times as large.

A NAME selects the cases whose interface or feature contains it. The name of a script in benchmarks/ runs that
script in their place, with the arguments that follow it.
"""

import argparse
import os
import sys
import tempfile
import time
from importlib import import_module
from pathlib import Path

from django.core.management import call_command

from benchmarks.features import table
from benchmarks.features.timing import GROWTH, Case, measure
from coding.site.servers.environment import configure
from coding.site.servers.postgres import Postgres
from coding.site.servers.redis import Redis
from coding.site.servers.supervisor import supervising

BENCHMARKS = Path(__file__).parents[1]
SCRIPTS = {path.stem: path for path in sorted(BENCHMARKS.glob("*.py")) if '"__main__"' in path.read_text()}


def run(options: argparse.Namespace, folder: Path) -> list[table.Row]:
    from benchmarks.features import offline, reads, writes
    from benchmarks.features.scene import Scene

    def wanted(case: Case) -> bool:
        label = f"{case.interface} {case.feature}".lower()
        return not options.names or any(name.lower() in label for name in options.names)

    cases = list(filter(wanted, [*reads.cases(), *writes.cases(), *offline.cases()]))
    if not cases:
        sys.exit(f"No case has that in its name, and the scripts are: {', '.join(SCRIPTS)}.")
    timings = []
    # The usual input has more time for repeats, since its first runs also load code.
    for name, scale, budget in [("usual", options.scale, 0.45), ("large", options.scale * GROWTH, 0.15)]:
        scene = Scene(scale, folder / name)
        timings.append([])
        for done, case in enumerate(cases):
            if sys.stderr.isatty():
                print(f"{name} {done + 1}/{len(cases)} {case.feature:.60}\33[K", end="\r", file=sys.stderr)
            timings[-1].append(measure(case, scene, budget, options.cpu))
    return list(map(table.Row, cases, *timings))


def main() -> None:
    if script := SCRIPTS.get("".join(sys.argv[1:2]).removesuffix(".py")):
        os.execv(sys.executable, [sys.executable, script, *sys.argv[2:]])
    parser = argparse.ArgumentParser("./run bench", description=__doc__, epilog=f"Scripts: {', '.join(SCRIPTS)}.")
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--scale", type=float, default=1, help="multiply both inputs by this")
    parser.add_argument(
        "--cpu", action="store_true", help="count processor time, with PostgreSQL's, for a busy machine"
    )
    parser.add_argument("--markdown", type=Path, metavar="FILE", help="also write the table there, for the docs")
    options, started = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="forkpoint-bench-") as scratch:
        home = Path(scratch).resolve()
        for name in [name for name in os.environ if name.startswith("FORKPOINT_")]:
            del os.environ[name]
        os.environ.update(FORKPOINT_HOME=str(home), DATABASE_URL="", REDIS_URL="")
        configure()
        # Holding the home, as a running site does, keeps `forkpoint backup` from starting a PostgreSQL of its own.
        with supervising(home) as supervisor:
            supervisor.start(Postgres(home))
            supervisor.start(Redis(home))
            import_module("coding.site.wsgi")  # Sets Django up as a web process does.
            call_command("migrate", verbosity=0)
            rows = run(options, home)
            print(table.as_text(rows), table.verdict(rows), f"This took {time.monotonic() - started:.0f} s.", sep="\n")
            if options.markdown:
                options.markdown.write_text(table.as_markdown(rows), "utf-8")
            sys.exit(any(row.error for row in rows))


if __name__ == "__main__":
    main()
