"""Small invented PDFs, and attaching them."""

from pathlib import Path

import pytest
from django.core.files.base import ContentFile

from coding.documents.attaching import attach
from coding.jobs.work import perform

REPORTED = Path(__file__).parent / "reported"
PAPERS = Path(__file__).parents[3] / "shared" / "data" / "papers"
STUDY = [
    "Shell lending in an invented harbour town",
    "Forty traders lend shells to each other for thirty days.",
    "We sample every reply at temperature 0.7 and top-p 1.",
    "If a reply cannot be parsed we retry twice.",
]


def real(name):
    if not (PAPERS / name).exists():
        pytest.skip("The open-access papers are not in ../shared/data.")
    return (PAPERS / name).read_bytes()


def pdf(*pages, page_entries="", catalogue="", trailer=""):
    """Each page is a list of lines, set in 12 pt Courier from (72, 700) downwards, or else a content stream."""
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalogue} >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{' '.join(f'{4 + 2 * n} 0 R' for n in range(len(pages)))}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier >>",
    ]
    for lines in pages:
        escaped = [line.replace("(", r"\(").replace(")", r"\)") for line in lines]
        text = "BT /F 12 Tf 14 TL 72 700 Td " + " T* ".join(f"({line}) Tj" for line in escaped) + " ET"
        stream = lines if isinstance(lines, str) else text
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] {page_entries} /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    size = len(objects) + 1
    end = f"xref\n0 {size}\n{table}trailer\n<< /Size {size} /Root 1 0 R {trailer} >>\nstartxref\n{len(body)}\n%%EOF\n"
    return (body + end).encode("latin-1")


SCANNED = pdf("q 500 0 0 700 50 50 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q BT /F 8 Tf 9 9 Td (Downloaded) Tj ET")
ENCRYPTED = pdf(
    STUDY, trailer=f"/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'11' * 32}> /U <{'22' * 32}> >>"
)
BROKEN = pdf(STUDY)[:60]


def attached(member, paper, content=None, name="study.pdf", kind="paper"):
    """Attach a file and read it in this process."""
    document = attach(member, paper, ContentFile(content or pdf(STUDY), name), kind)
    if document.job_id:
        perform(document.job_id)
    return type(document).objects.get(pk=document.pk)
