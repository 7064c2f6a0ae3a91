import hashlib
import io
import json
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pypdfium2
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, transaction
from django.utils import timezone

from coding.documents.models import Document, Quote
from coding.formats.paper_table import read_papers
from coding.papers.adding import add_papers
from coding.projects.models import Member, User
from coding.releases.dictionary import IMPORTED
from coding.releases.models import Release
from coding.reports.demo import create_demo
from coding.screening.deciding import decide
from coding.screening.rules import change_rules
from coding.screening.sampling import draw
from coding.sheets.models import Axis, Sheet, Sighting
from tests.cast import add_paper, assigned, fill, join, signed_in, submitted
from tests.releases.scenes import api, released, unzipped
from tests.screening.scenes import FIRST, SECOND, records

REPORTED = Path(__file__).parent / "inputs"
MARKUP = r"[x] <b>50% & $\input{x}$</b> #1_^~ 林 é"
FORMULAS = ["=1+1", "+SUM(A1)", "-2", "@home", "'=quoted"]


def table(files, name):
    return pd.read_csv(io.BytesIO(files[name]), dtype=str, keep_default_na=False)


def reopened(person, release):
    upload = {"file": SimpleUploadedFile("release.zip", bytes(release.archive))}
    answer = signed_in(person).post("/api/open-release/", upload, format="multipart")
    assert answer.status_code == 201, answer.text
    return Member.objects.get(project=answer.json()["project"], user=person)


def submit(sheet, **fields):
    Sheet.objects.filter(pk=sheet.pk).update(submitted_at=timezone.now(), counted_at=timezone.now(), **fields)


def cells(workbook):
    sheets = openpyxl.load_workbook(io.BytesIO(workbook))
    return [cell for sheet in sheets for row in sheet.iter_rows() for cell in row if cell.value is not None]


def test_the_demos_release_holds_everything_and_opens_elsewhere_with_the_same_figures(outsider, viewer):
    admin = create_demo(outsider)
    release = released(admin, note="For review")
    files = unzipped(api(admin, "releases/1/zip/").content)
    names = ["flow", "heat_map", "score_bars", "saturation", "agreement", "item_map"]
    assert {f"figures/{name}.{kind}" for name in names for kind in ("svg", "pdf", "csv")} < {*files}
    assert {"results/results.xlsx", "results/means.tex", "results/agreement.tex", "instrument.yaml"} < {*files}
    assert len(files["SHA256SUMS"].splitlines()) == len(files) - 1
    for digest, name in map(str.split, files["SHA256SUMS"].decode().splitlines()):
        assert hashlib.sha256(files[name]).hexdigest() == digest
    assert json.loads(files["manifest.json"])["instrument"]["sha256"] == admin.project.versions.get().sha256
    assert IMPORTED not in {*table(files, "dictionary.csv")["meaning"]}
    wide = table(files, "wide.csv")
    assert (len(wide), (wide["DB-6"] == "0").sum()) == (28, 17)
    for words in ("synthetic", "28 papers were coded by 2 coders (9 in pass 1 and 19 in pass 2)", "on 8 papers with"):
        assert words in release.methods

    stored, other = json.loads(files["statistics.json"]), reopened(viewer.user, release)
    reliability, item_map = stored.pop("reliability"), stored.pop("item_map")
    assert stored.pop("effects") == []
    for member in (admin, other):
        statistics, agreement = api(member, "statistics/").json(), api(member, "agreement/").json()
        assert {key: statistics[key] for key in stored} == stored
        assert api(member, "item-map/").json()["items"] == item_map
        assert [agreement[key] for key in ("overall", "items")] == [reliability[key] for key in ("overall", "items")]


def test_no_file_names_a_member(admin, project):
    coder, screener = join(project, "zebra7", "coder"), join(project, "okapi", "coder")
    User.objects.filter(pk=coder.user_id).update(name="Quagga Tapir")
    change_rules(admin, title_abstract_screeners=2)
    kept, out, waiting = records(project, 3, extra={"Okapi's view": "ZEBRA7 agrees"})
    for paper in (kept, out):
        decide(coder, paper.pk, FIRST, "include", note="Ask okapi")
        decide(screener, paper.pk, FIRST, "include")
    decide(screener, waiting.pk, FIRST, "exclude", "Still blind")
    decide(screener, kept.pk, SECOND, "include")
    decide(screener, out.pk, SECOND, "exclude", "Tapir said so")
    draw(admin, "pass_1", 1, seed=77)
    sheet = fill(assigned(admin, coder, kept), A1=0)
    sheet.scores.update(note="quagga  tapir thinks so")
    sheet.decision_points.update(question="Okapi?", levels=["zebra7"])
    sheet.records.filter(kind="role").update(name="okapi_judge")
    Axis.objects.update(name="Quagga's choice")
    document = Document.objects.create(project=project, paper=kept, kind="paper", name="okapi.pdf", added_by=coder)
    where = {"sheet": sheet, "document": document, "page": 3, "boxes": []}
    Quote.objects.create(**where, item=sheet.version.items.get(key="A2"), text="Agents remember")
    Quote.objects.create(**where, point=sheet.decision_points.get().uuid, text="A memory module")
    submit(sheet, note="Coded by Quagga")
    add_paper(project, "X", excluded=True, exclusion_reason="Okapi found a copy")

    release = released(admin, note="From okapi")
    files = unzipped(release.archive)
    for name, data in files.items():
        if name.endswith(".pdf"):
            data = "".join(page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data)).encode()
        data = b"".join(unzipped(data).values()) if name.endswith(".xlsx") else data
        assert not [word for word in (b"zebra", b"okapi", b"quagga", b"tapir", b"still blind") if word in data.lower()]
    assert table(files, "sheets.csv")[["coder", "note"]].values.tolist() == [["coder_1", "Coded by coder_1"]]
    assert table(files, "quotes.csv")[["item", "axis", "page", "text"]].values.tolist() == [
        ["A2", "", "3", "Agents remember"],
        ["A1", "coder_1's choice", "3", "A memory module"],
    ]
    for words in ("2 records were screened by two people", "(seed 77)", "reliability was not estimated", "a draft"):
        assert words in release.methods
    assert "zebra7" in signed_in(admin).get(f"/projects/{project.pk}/releases/1/").text


def test_formulas_and_markup_stay_text_and_come_back_unchanged(admin, coder, second_coder, project, outsider):
    for at, text in enumerate([*FORMULAS, MARKUP]):
        paper = add_paper(project, f"{text[0]}{at}", title=text, stratum=text, abstract=text, extra={"=more": text})
        sheet = fill(assigned(admin, coder, paper), A1=0)
        sheet.scores.update(note=text)
        sheet.decision_points.update(question=text, axis=Axis.objects.create(project=project, name=text))
        sheet.records.update(name=text)
        submit(sheet, note=text)
    submitted(admin, second_coder, paper, A2=1)
    release = released(admin, note=MARKUP)
    files = unzipped(release.archive)

    for name in (name for name in files if name.endswith(".csv")):
        assert not {*FORMULAS[:4]} & {*table(files, name).values.ravel()}, name
    for name in ("results/data.xlsx", "results/results.xlsx"):
        found = cells(files[name])
        assert {*FORMULAS, MARKUP} < {cell.value for cell in found if cell.data_type == "s"}
        assert "f" not in {cell.data_type for cell in found}
    assert MARKUP in "".join(ElementTree.fromstring(files["figures/heat_map.svg"]).itertext())
    assert rb"{[}x{]} \textless{}b\textgreater{}50\% \& \$\textbackslash{}input\{x\}\$" in files["results/groups.tex"]
    for page in ("", "1/"):
        assert "&lt;b&gt;50%" in signed_in(admin).get(f"/projects/{project.pk}/releases/{page}").text

    def texts(member):
        sheets = Sheet.objects.filter(paper__project=member.project, decision_points__item__key="A1")
        fields = ["paper__key", "paper__title", "paper__stratum", "paper__abstract", "note", "records__name"]
        more = ["scores__note", "decision_points__question", "decision_points__axis__name"]
        return sorted(map(str, sheets.values_list(*fields, *more, "paper__extra").distinct()))

    assert texts(reopened(outsider, release)) == texts(admin) != []


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="Needs pdflatex.")
def test_the_latex_compiles_and_shows_markup_as_typed(admin, coder, second_coder, project, tmp_path):
    paper = add_paper(project, "[1]*", stratum=MARKUP, venue="Ж α -- 😀")
    submitted(admin, coder, paper)
    submitted(admin, second_coder, paper, A1=0)
    for name, data in unzipped(released(admin).archive).items():
        if name.endswith(".tex"):
            (tmp_path / Path(name).name).write_bytes(
                data.replace(rb"\end{document}", rb"\input{methods}\end{document}")
            )
    run = subprocess.run(["pdflatex", "-halt-on-error", "results.tex"], cwd=tmp_path, capture_output=True, input=b"")
    assert run.returncode == 0, run.stdout[-600:]
    pdf = pypdfium2.PdfDocument(tmp_path / "results.pdf")
    text = "".join("".join(page.get_textpage().get_text_bounded().split()) for page in pdf)
    assert r"[x]<b>50%&$\input{x}$</b>#1_^~[U+6797]" in text


def test_accents_line_breaks_and_text_like_dates_survive(admin, coder, project):
    for file in sorted(REPORTED.glob("*.csv")):
        add_papers(admin, read_papers(file.name, file.read_bytes()))
    submitted(admin, coder, project.papers.earliest("pk"))
    add_paper(project, "X", extra={"Order": "Primates"})
    files = unzipped(released(admin).archive)
    first = table(files, "papers.csv").iloc[0]
    assert table(files, "papers.csv")["Order (imported)"].tolist() == ["", "", "Primates"]
    assert files["papers.csv"].startswith(b"\xef\xbb\xbf")
    assert (first["title"], first["authors"]) == ("智能体的“传言” — a café study", "Žofie Müllerová; 林小舟")
    assert first["abstract"] == 'Line one, with a comma.\nLine two says "yes".'
    as_text = {cell.value for cell in cells(files["results/data.xlsx"]) if cell.number_format == "@"}
    assert {"11-12", "3-4", "2599.01230"} < as_text


def test_a_release_never_changes_and_is_closed_while_it_holds_a_withheld_sheet(admin, coder, second_coder, viewer):
    path = f"/api/projects/{admin.project_id}/releases/"
    assert "nothing to release" in signed_in(admin).post(path).text
    first = submitted(admin, coder)
    assert signed_in(coder).post(path).status_code == 403
    release = released(admin)
    for change in (lambda: Release.objects.update(archive=b""), lambda: Release.objects.all()._raw_delete("default")):
        with pytest.raises(IntegrityError), transaction.atomic():
            change()

    def opens(member):
        ends = [f"{root}1/{end}" for root in (path, path[4:]) for end in ("", "zip/", "files/scores.csv")]
        (status,) = {signed_in(member).get(end).status_code for end in ends}
        assert api(member, "releases/").json()[-1]["open"] == (status == 200)
        return status == 200

    own = assigned(admin, admin, first.paper)
    assert [opens(member) for member in (admin, coder, second_coder, viewer)] == [False, True, False, True]
    assert [each.member for each in Sighting.objects.filter(how="release")] == [viewer]
    assert "withheld" in signed_in(admin).post(path).text
    submit(fill(own, 1))
    assert api(admin, "releases/1/zip/").content == bytes(release.archive)
    asked = signed_in(admin).post(path)
    assert (asked.status_code, api(admin, f"releases/cuts/{asked.json()['id']}/").json()["release"]) == (202, None)
    assert "already" in signed_in(admin).post(path).text
