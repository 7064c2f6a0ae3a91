import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from coding.documents.attaching import attach
from coding.errors import BadFile
from coding.limits import Limit
from coding.references.importing import preview
from simulation.api import UPLOAD_LIMITS, Specification, preview_prompt
from tests.cast import add_paper, signed_in
from tests.documents.pdfs import attached, pdf
from tests.limits.oversized import CASES

ROOT = Path(__file__).parents[2]


def test_the_manual_gives_every_limit_once_and_no_other():
    manual = "".join((ROOT / "docs" / page).read_text() for page in ("limits.md", "uploads.md"))
    limits = [*Limit, *UPLOAD_LIMITS.values()]
    stated = re.findall(r"^\| ([\d,]+) \| (.+) \|$", manual, re.MULTILINE)
    assert sorted(stated) == sorted((f"{limit.most:,}", limit.of) for limit in limits)


def test_whatever_is_too_large_is_refused_within_caps_on_memory_and_time():
    command = [sys.executable, "-m", "tests.limits.oversized"]
    said = json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout)
    assert {name: said[name] for name, (*_, cause) in CASES.items() if cause not in said[name]} == {}


def test_records_are_counted_over_all_the_files_of_an_import(admin, monkeypatch):
    monkeypatch.setattr(Limit.RECORDS, "most", 3)
    files = {name: f"TY  - JOUR\nTI  - {name}\nER  - \n".encode() * 2 for name in ("a.ris", "b.ris")}
    with pytest.raises(BadFile, match="b.ris: this is past the limit of 3 records"):
        preview(admin, files)


def test_a_document_that_is_too_large_is_not_kept(admin, project):
    upload = ContentFile(pdf(["A line"]), "large.pdf")
    upload.size = Limit.DOCUMENT.most + 1
    with pytest.raises(BadFile, match=Limit.DOCUMENT.past):
        attach(admin, add_paper(project), upload)
    assert not project.documents.exists()


def test_a_pdf_with_too_many_pages_is_kept_unread_and_says_why(admin, project):
    document = attached(admin, add_paper(project), pdf(*[["A line"]] * (Limit.PAGES.most + 1)))
    assert not document.viewable and not document.pages.exists()
    assert Limit.PAGES.past in signed_in(admin).get(f"/projects/{project.pk}/papers/{document.paper_id}/").text


def test_a_preview_does_not_write_out_a_million_options():
    actions = {f"a{n}": {"arguments": {key: list("0123456789") for key in "xyz"}} for n in range(100)}
    site = {"role": "agent", "example": {"actions": actions}, "binding": {"text": {"ask": "{{ options }}"}}}
    assert "10,000 options" in preview_prompt(Specification(call_sites={"decide": site}), "decide").problem
