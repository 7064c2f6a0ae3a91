from hypothesis import given, settings
from hypothesis import strategies as st

from coding.screening.sampling import sample
from tests.cast import signed_in, submitted
from tests.screening.scenes import api, records


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 30), min_size=1, max_size=8), st.integers(0, 2**53), st.data())
def test_a_sample_has_its_size_covers_the_strata_and_ignores_their_order(sizes, seed, data):
    frame = {f"s{at}": [f"{at}-{n}" for n in range(size)] for at, size in enumerate(sizes)}
    size = data.draw(st.integers(1, sum(sizes)))
    drawn = sample(frame, size, seed, "pass_1")
    assert len({key for name, keys in drawn.items() for key in keys if key in frame[name]}) == size
    assert sum(map(bool, drawn.values())) == min(size, len(sizes))
    assert all(len(drawn[name]) < size * len(keys) / sum(sizes) + 1 for name, keys in frame.items())
    assert drawn == sample({name: keys[::-1] for name, keys in reversed(frame.items())}, size, seed, "pass_1")


def test_the_pass_1_sample_comes_from_uncoded_papers_and_can_be_drawn_again(admin, coder, project):
    submitted(admin, coder)
    records(project, 12, "included", stratum="Opinion")
    records(project, 6, "included", stratum="Markets")
    records(project, 3, stratum="Markets")
    client = signed_in(admin)
    first = client.post(api(admin, "draws/"), {"purpose": "pass_1", "size": 6, "seed": 1}).json()
    draw = client.post(api(admin, "draws/"), {"purpose": "pass_1", "size": 6, "seed": 2}).json()
    assert {name: len(keys) for name, keys in draw["drawn"].items()} == {"Opinion": 4, "Markets": 2}
    assert first["drawn"] != draw["drawn"] == sample(draw["frame"], 6, draw["seed"], "pass_1")
    assert {*project.papers.filter(coding_pass=1, sheets=None).values_list("pk", flat=True)} == {*draw["papers"]}
    listed = client.get(f"/api/projects/{project.pk}/papers/", {"draw": draw["id"]}).json()["results"]
    assert [paper["id"] for paper in listed] == draw["papers"]
    assert "Seed 2," in signed_in(coder).get(f"/projects/{project.pk}/screening/samples/").text
    assert "from 19 included" in client.post(api(admin, "draws/"), {"purpose": "double_coding", "size": 20}).text
    assert signed_in(coder).post(api(admin, "draws/"), {"purpose": "pass_1", "size": 1}).status_code == 403
