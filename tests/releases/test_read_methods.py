from coding.consensus import adjudication
from coding.reports.importing import import_corpus
from coding.screening.sampling import draw
from coding.sheets.submission import reopen, submit
from tests.cast import add_paper, submitted
from tests.releases.scenes import released


def test_the_paragraph_claims_no_more_than_was_done(admin, coder, second_coder):
    papers = [add_paper(admin.project, f"P{n}") for n in range(7)]
    (left,) = {paper.pk for paper in papers} - set(draw(admin, "double_coding", 6, seed=1).papers)
    papers.sort(key=lambda paper: paper.pk != left)
    for at, paper in enumerate(papers[:5]):
        sheet = submitted(admin, coder, paper)
        submitted(admin, second_coder, paper, A1=2 if at else 1)
    adjudication.submit(admin, sheet.paper_id)
    submit(coder, reopen(coder, sheet.pk, "A slip").pk)
    tables = {"papers.csv": b"paper,title\nX,Elsewhere", "scores.csv": b"paper,coder,item,score\nX,coder,A1,2"}
    import_corpus(admin, tables)

    methods = released(admin).methods
    assert "Of those drawn, 4 were coded by more than one coder; 1 paper was coded by more than one coder w" in methods
    assert "1 sheet was imported from tables" in methods
    assert "On 1 paper, a coder submitted a sheet after the consensus" in methods
    assert "agreement was 99.6% (95% interval" in methods
    assert "range over items 80% to 100%" in methods
    assert "range over the 1 item on which it is defined, 0.00 to 0.00" in methods
