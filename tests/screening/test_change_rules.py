from coding.screening.counting import count_flow
from coding.screening.models import Rules
from tests.cast import signed_in
from tests.screening.scenes import FIRST, SECOND, api, give, records, stage


def test_a_new_project_has_the_published_criteria_and_only_admins_change_them(coder):
    client = signed_in(coder)
    assert "two or more time steps" in client.get(api(coder, "rules/")).json()["criteria"][0]["requirement"]
    assert client.patch(api(coder, "rules/"), {"criteria": []}).status_code == 403


def test_the_page_rewords_removes_and_adds_criteria(admin, project):
    (paper,) = records(project, 1, SECOND)
    give(admin, paper, "exclude", SECOND, reason="No LLM agent over time")
    client, path = signed_in(admin), f"/projects/{project.pk}/screening/criteria/"
    page = client.get(path).context
    forms = [page["form"], page["rows"].management_form, *page["rows"]]
    data = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}
    data |= {"form-0-reason": "One step", "form-1-DELETE": "on", "form-5-requirement": "Text", "form-5-reason": "Image"}
    assert client.post(path, data, format="multipart").status_code == 302
    reasons = [each["reason"] for each in Rules.of(project).criteria]
    assert reasons == ["One step", "No interaction", "Outside the years", "Outside the venues", "Image"]
    assert count_flow(project).excluded_full_text == {"One step": 1}
    assert "same reason" in client.post(path, data | {"form-5-reason": "one step"}, format="multipart").text


def test_two_screeners_reopen_nothing_and_one_settles_lone_verdicts(admin, project):
    early, late = records(project, 2)
    give(admin, early, "exclude")
    signed_in(admin).patch(api(admin, "rules/"), {"title_abstract_screeners": 2})
    give(admin, late, "include")
    assert (stage(early), stage(late)) == ("screened_out", FIRST)
    signed_in(admin).patch(api(admin, "rules/"), {"title_abstract_screeners": 1})
    assert stage(late) == SECOND
