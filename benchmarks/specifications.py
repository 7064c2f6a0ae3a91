"""Time a writer's requests over HTTP, on the naming game's specification and on one with many call sites.

python benchmarks/specifications.py [CALL_SITES]
"""

import sys
from typing import Any
from uuid import uuid4

import numpy as np
from sheets import Browser, running_site, seed

ROUNDS = 10


def write(browser: Browser, member: Any, sites: int) -> None:
    from coding.specifications import starting, tree
    from simulation.api import document_text, read_document

    document = read_document(starting.start(member, scenario="naming_game").text)
    document["call_sites"] |= {f"site_{n}": document["call_sites"]["choose"] for n in range(1, sites)}
    page = f"/projects/{member.project_id}/specifications/{starting.start(member, text=document_text(document)).pk}/"
    typed = {"call_site": "choose", "tree": tree.encode(document)}
    for n in range(ROUNDS):
        edit = {"path": ["title"], "value": str(n), "base": str(n - 1) if n else None, "revision": str(uuid4())}
        browser.timed(f"{sites}: open the form", "GET", page)
        browser.timed(f"{sites}: save a field", "PUT", f"/api{page}edits/", edit)
        browser.timed(f"{sites}: check", "GET", f"/api{page}form/")
        browser.timed(f"{sites}: preview", "POST", f"/api{page}preview/", typed)
        browser.timed(f"{sites}: appendix", "GET", f"{page}files/appendix.html")


def main(sites: int) -> None:
    with running_site() as port:
        member = seed(0)
        browser = Browser(port, member.user)
        for count in (1, sites):
            write(browser, member, count)
    print(f"{'call sites: request':<24}median ms")
    for label, times in browser.times.items():
        print(f"{label:<24}{np.median(times):9.0f}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 9)
