"""Time what an author waits for, on the naming game with more and more call sites.

python -m benchmarks.specifications [CALL_SITES...]
"""

import sys
from time import process_time

from simulation import api


def milliseconds(work, *arguments):
    times = []
    for _ in range(5):
        began = process_time()
        work(*arguments)
        times.append(process_time() - began)
    return 1000 * min(times)


def main():
    document = api.shipped_specification().model_dump()
    site = document["call_sites"]["choose"]
    for count in map(int, sys.argv[1:] or (1, 9, 100)):
        spec = api.Specification(**document | {"call_sites": {f"site{n}": site for n in range(count)}})
        works = {
            "read": (api.read_specification, api.dump_specification(spec)),
            "dump": (api.dump_specification, spec),
            "check": (api.check_specification, spec),
            "preview": (api.preview_prompt, spec, "site0"),
            "diff": (api.diff_specifications, spec, spec),
            "scenario": (api.scenario_of, spec),
            **{name: (api.render_specification, spec, name) for name in ("markdown", "html", "latex")},
        }
        timed = ", ".join(f"{name} {milliseconds(*work):.1f}" for name, work in works.items())
        print(f"{count} call sites, CPU ms: {timed}")


if __name__ == "__main__":
    main()
