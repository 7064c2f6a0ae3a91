"""Time importing and de-duplicating synthetic references, through the job's own code on a real PostgreSQL.

python benchmarks/references.py [RECORDS]
"""

import os
import random
import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import accumulate
from pathlib import Path
from unittest.mock import patch

from django.db import connection
from sheets import running_site


def synthetic_ris(count: int) -> tuple[bytes, int]:
    """Invented records with abstracts, and how many are duplicates. Words and names are skewed, as real ones are."""
    draw = random.Random(1)
    syllables = [first + second for first in "bcdfghklmnprstvz" for second in ("a", "e", "i", "o", "u", "an", "er")]
    vocabulary = ["".join(draw.choices(syllables, k=draw.randint(2, 4))) for _ in range(20_000)]
    weights = list(accumulate(1 / rank for rank in range(3, len(vocabulary) + 3)))

    def words(number: int) -> list[str]:
        return draw.choices(vocabulary, cum_weights=weights, k=number)

    records, duplicates = [], 0
    while len(records) < count:
        number, page = len(records), draw.randint(1, 2000)
        title, abstract = " ".join(words(draw.randint(6, 16))).capitalize(), " ".join(words(170))
        people = [(family.title(), draw.choice(vocabulary).title()) for family in words(draw.randint(2, 8))]
        year, venue = draw.randint(2018, 2026), f"Journal of {words(1)[0].title()}"
        place = [f"VL  - {draw.randint(1, 60)}", f"SP  - {page}", f"EP  - {page + draw.randint(4, 20)}"]
        full, short = ([f"AU  - {family}, {given[:cut]}" for family, given in people] for cut in (None, 1))
        forms = [[f"TI  - {title}", *full, f"PY  - {year}", f"T2  - {venue}", *place, f"DO  - 10.5555/{number}"]]
        if draw.random() < 0.2:
            forms.append([f"TI  - {title.upper()}.", *short, f"PY  - {year}", f"T2  - {venue}", *place])
        if draw.random() < 0.1:
            forms.append([f"TI  - {title}", *full, f"PY  - {year - 1}", f"T2  - arXiv:2401.{number % 10**5:05}"])
        forms = forms[: count - number]
        duplicates += len(forms) - 1
        records += ("\n".join(["TY  - JOUR", *form, f"AB  - {abstract}", "ER  - \n"]) for form in forms)
    draw.shuffle(records)
    return "\n".join(records).encode(), duplicates


def database_seconds() -> float:
    """The processor time that this connection's PostgreSQL process has used."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_backend_pid()")
        fields = Path(f"/proc/{cursor.fetchone()[0]}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


@contextmanager
def timed(name: str) -> Iterator[None]:
    clocks = (time.perf_counter, time.process_time, database_seconds)
    starts = [clock() for clock in clocks]
    yield
    wall, python, database = (clock() - start for clock, start in zip(clocks, starts, strict=True))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"{name:22}{wall:6.1f} s (Python {python:.1f}, PostgreSQL {database:.1f}), peak {peak:.0f} MB", flush=True)


def main(count: int) -> None:
    from coding.jobs.work import perform
    from coding.projects.models import User
    from coding.projects.services import create_project
    from coding.references import importing, reviewing, searches
    from simulation.api import shipped_instrument

    admin = create_project(User.objects.create_user("admin", None), "Synthetic", shipped_instrument())
    data, duplicates = synthetic_ris(count)
    print(f"{count:,} synthetic records, {duplicates:,} of them duplicates, {len(data) / 10**6:.0f} MB of RIS")
    # The job runs here and not on a worker, so that its time and memory can be read.
    with patch("coding.jobs.services.send"):
        with timed("Upload and check"):
            (search,) = importing.start_import(admin, {"synthetic.ris": data}, "Synthetic", date(2026, 1, 1))
        del data
        with timed("Read, match and save"):
            perform(search.job_id)
    search = searches.searches_of(admin.project).get()
    print(f"{search.state}: {search.duplicates:,} merged, {reviewing.doubtful(admin.project).count():,} to review")
    with timed("Undo"):
        searches.undo_search(admin, search)


if __name__ == "__main__":
    with running_site():
        main(int(sys.argv[1]) if sys.argv[1:] else 50_000)
