from coding.sheets.gaps import gaps


def change(desk, record, **body):
    return desk.client.patch(desk.url("record", record), body)


def test_each_role_and_call_site_brings_its_items(desk):
    desk.post("records", kind="role", name="judge")
    desk.post("records", kind="call_site", name="reflect")
    assert len(gaps(desk.sheet)) == 29 + 2 * 6 + 2 * 15


def test_there_is_always_one_primary_of_a_kind(desk):
    agent = desk.sheet.records.get(kind="role")
    judge = desk.post("records", kind="role", name="judge").json()["id"]
    assert change(desk, agent.pk, retired=True).status_code == 400
    assert change(desk, agent.pk, primary=False).status_code == 400
    change(desk, judge, primary=True)
    assert desk.sheet.records.get(kind="role", primary=True).pk == judge


def test_a_retired_record_keeps_its_scores_and_leaves_no_gaps(desk):
    judge = desk.post("records", kind="role", name="judge").json()["id"]
    desk.score("CR1", 0, record=judge)
    change(desk, judge, retired=True)
    assert (len(gaps(desk.sheet)), len(desk.get().json()["scores"])) == (50, 1)
    assert "Restore it" in desk.post("records", kind="role", name="Judge").text


def test_a_rename_from_a_stale_tab_is_a_conflict(desk):
    agent = desk.sheet.records.get(kind="role").pk
    assert change(desk, agent, name="villager", was="agent").status_code == 200
    assert change(desk, agent, name="trader", was="agent").status_code == 409


def test_a_name_that_an_export_could_not_tell_from_another_is_refused(desk):
    assert desk.post("records", kind="role", name="filter").status_code == 201
    assert "already listed" in desk.post("records", kind="role", name="\N{LATIN SMALL LIGATURE FI}lter").text
