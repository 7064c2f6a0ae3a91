"""Time reading PDFs, offering passages, matching files to papers and searching their text.

python benchmarks/documents.py [PDF...]

With no files it reads the open-access papers in ../shared/data, or else the demo's one page.
"""

import io
import random
import resource
import sys
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
from sheets import running_site

from coding.documents.text.identify import Known, identify
from coding.documents.text.pdf import Pdf, read_pdf

ROOT = Path(__file__).parents[1]
LONG = 500
PAPERS = 500


def show(what: str, work: Callable[[], object], repeats: int = 5) -> None:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    print(f"{what:70} {1000 * median(times):8.1f} ms")


def lengthened(content: bytes) -> bytes:
    source, long, saved = pdfium.PdfDocument(content), pdfium.PdfDocument.new(), io.BytesIO()
    long.import_pages(source, [page % len(source) for page in range(LONG)])
    long.save(saved)
    return saved.getvalue()


def on_the_site(pdf: Pdf) -> None:
    from django.db import connection

    from coding.documents.models import Document, Page
    from coding.documents.offers import holding, offered
    from coding.documents.search import matching
    from coding.papers.models import Paper
    from coding.projects.models import User
    from coding.projects.services import create_project
    from simulation.api import shipped_instrument

    admin = create_project(User.objects.create_user("admin", "a long password"), "Timing", shipped_instrument())
    project = admin.project
    papers = Paper.objects.bulk_create(Paper(project=project, key=f"P{n}", title="Invented") for n in range(PAPERS))
    documents = Document.objects.bulk_create(
        Document(project=project, paper=paper, kind="paper", added_by=admin, state="text") for paper in papers
    )
    for document in documents:
        pages = [page if document is documents[0] else page._replace(passages=[]) for page in pdf.pages]
        Page.objects.bulk_create(Page(document=document, number=n, **page._asdict()) for n, page in enumerate(pages, 1))
    connection.cursor().execute("ANALYZE")
    items = project.versions.get().items.all()
    show(f"Offer passages for 50 items, {len(pdf.pages)} pages", lambda: offered(papers[0].pk, items))
    show("Find words in that paper", lambda: holding(papers[0].pk, "temperature"))
    for words in ("harbourmaster", "agents temperature", '"language models"'):
        found = matching(project.papers.all(), words)
        show(f"Search {PAPERS * len(pdf.pages):,} pages for {words}", found.count)


def main() -> None:
    files = list(map(Path, sys.argv[1:])) or sorted((ROOT.parent / "shared/data/papers").glob("*.pdf"))
    for file in files or [ROOT / "coding/reports/demo_data/T01.pdf"]:
        content = file.read_bytes()
        pdf = read_pdf(content)
        show(f"Read {file.name}, {len(pdf.pages)} pages", lambda content=content: read_pdf(content))
    long = lengthened(content)
    show(f"Read {LONG} pages", lambda: read_pdf(long), 1)
    print(f"Peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")

    words, draw = " ".join(page.text for page in pdf.pages).split(), random.Random(1)
    known = [Known(n, f"P{n}", " ".join(draw.sample(words, 10)), f"10.5555/toy.{n}", "", "") for n in range(50_000)]
    for count in (500, 50_000):
        show(f"Match a file among {count:,} papers", lambda n=count: identify(known[:n], "a.pdf", "", pdf.opening), 3)
    with running_site():
        on_the_site(pdf)


if __name__ == "__main__":
    main()
