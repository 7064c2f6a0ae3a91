from coding.screening.importing import Imported, import_decisions
from coding.screening.rules import change_rules
from tests.screening.scenes import FIRST, SECOND, give, records, stage


def test_imported_decisions_settle_their_steps_and_overwrite_nobody(admin, coder, project):
    change_rules(admin, title_abstract_screeners=2)
    papers = records(project, 5) + records(project, 1, "duplicate")
    give(coder, papers[4], "include")
    given = [(FIRST, "include"), (FIRST, "exclude"), (SECOND, "include"), (FIRST, "not_retrieved")]
    given += [(FIRST, "exclude")] * 2
    decisions = [Imported(paper.pk, *each) for paper, each in zip(papers, given, strict=True)]
    assert (import_decisions(admin, decisions), import_decisions(admin, decisions)) == (4, 0)
    assert list(map(stage, papers)) == [SECOND, "screened_out", "included", "screened_out", FIRST, "duplicate"]
