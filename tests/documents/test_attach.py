from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from coding.documents import attaching
from coding.documents.models import Document
from coding.documents.search import matching
from coding.errors import Refusal
from coding.jobs.models import Job
from coding.papers.models import Paper
from coding.papers.services import delete
from tests.cast import add_paper, signed_in
from tests.documents import pdfs
from tests.documents.pdfs import attached, pdf


@pytest.fixture
def paper(project):
    return add_paper(project)


def post(member, paper, route="documents-api:list", **data):
    url = reverse(route, args=[paper.project_id, paper.pk])
    return signed_in(member).post(url, data, format="multipart")


def test_a_worker_reads_the_text(transactional_db, worker, admin, paper):
    assert post(admin, paper, file=SimpleUploadedFile("a.pdf", pdf(pdfs.STUDY))).json()["state"] == "reading"
    worker.wait_for(Document.objects.get().job)
    assert "retry twice" in Document.objects.get(state="text", page_count=1).pages.get().text


def test_a_reading_that_died_says_so_and_is_tried_again(admin, paper):
    document = attaching.attach(admin, paper, ContentFile(pdf(pdfs.STUDY), "a.pdf"))
    Job.objects.update(state="failed")
    assert Document.objects.get().outcome == "broken"
    assert (attached(admin, paper), Document.objects.get().outcome) == (document, "text")


def test_a_file_is_only_ever_a_download(admin, viewer, paper):
    content = b"<script>alert(1)</script>"
    url = post(admin, paper, file=SimpleUploadedFile("é.html", content, "text/html"), supplement=True).json()["url"]
    client = signed_in(viewer)
    response = client.get(url)
    assert response.getvalue() == content
    assert (response["Content-Type"], response["X-Content-Type-Options"]) == ("application/octet-stream", "nosniff")
    assert response["Content-Disposition"].startswith("attachment") and "sandbox" in response["Content-Security-Policy"]
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 304
    client.logout()
    assert client.get(url, headers={"If-None-Match": response["ETag"]}).status_code == 401


@pytest.mark.parametrize(("content", "cause"), [(b"", "is empty"), (b"<html>Sign in", "not a PDF")])
def test_a_failed_download_is_named_and_nothing_sent_with_it_is_attached(admin, paper, content, cause):
    response = post(
        admin, paper, "documents:attach", url="example.org/code", supplement=[SimpleUploadedFile("a.pdf", content)]
    )
    assert cause in response.text and "a.pdf" in response.text
    assert not Document.objects.exists()


@pytest.mark.parametrize("url", ["javascript:alert(1)", "ftp://example.org/code", "https://["])
def test_a_code_link_is_a_web_address(admin, paper, url):
    assert [post(admin, paper, route, url=url).status_code for route in ("documents-api:list", "documents:attach")] == [
        400
    ] * 2


def test_a_coder_adds_but_does_not_undo_anothers_and_a_viewer_does_neither(admin, coder, viewer, paper):
    first = attached(admin, paper)
    assert post(viewer, paper, url="https://example.org").status_code == 403
    assert post(coder, paper, url="https://example.org").status_code == 201
    assert signed_in(coder).post(reverse("documents:remove", args=[paper.project_id, first.pk])).status_code == 403
    with pytest.raises(Refusal, match="can replace it"):
        attached(coder, paper, pdf(["Other"]))
    with pytest.raises(Refusal, match="already"):
        attached(coder, paper, kind="supplement")


def test_restoring_the_old_pdf_replaces_the_new(admin, paper):
    old, new = attached(admin, paper), attached(admin, paper, pdf(["Other"]))
    assert paper.documents.get(removed=False) == new
    signed_in(admin).post(reverse("documents:restore", args=[paper.project_id, old.pk]))
    assert paper.documents.get(removed=False) == old


def test_a_deleted_papers_file_waits_until_it_is_discarded(admin, paper, django_capture_on_commit_callbacks):
    document = attached(admin, paper)
    delete(admin, Paper.objects.all())
    assert "study.pdf" in signed_in(admin).get(reverse("documents:folder", args=[admin.project_id])).text
    assert Path(document.file.path).exists()
    with django_capture_on_commit_callbacks(execute=True):
        attaching.remove(admin, document.pk)
    assert not Path(document.file.path).exists()


def test_search_wants_every_word_anywhere_in_a_papers_standing_documents(admin, paper):
    attached(admin, paper, pdf(["Gone"]))
    attached(admin, paper)
    attached(admin, paper, pdf(["The tides"]), kind="supplement")
    attached(admin, add_paper(admin.project, "P2"), pdf(["Shells that tides lend"]))
    for text, keys in {
        "tide": ["P1", "P2"],
        "the TIDES retries": ["P1"],
        '"lending shells"': ["P1"],
        "gone": [],
        "the": [],
        "' & ! \0 \\": [],
        "": [],
    }.items():
        assert sorted(matching(Paper.objects.all(), text).values_list("key", flat=True)) == keys, text
