"""However a file's name reaches a draft, the file is neither run nor read."""

import sys

import pytest

from coding.errors import Refusal
from coding.jobs.work import perform
from coding.planning import services
from coding.specifications import services as specifications
from coding.specifications.starting import start
from simulation.api import document_text, read_document
from tests.cast import signed_in
from tests.planning.scenes import axis, drafted

watched = {}
# An audit hook cannot be removed, so there is one, which is idle outside these tests.
sys.addaudithook(lambda event, given: watched and event == "open" and watched.get(str(given[0]), []).append(event))


@pytest.fixture
def sentinel(tmp_path):
    (path := tmp_path / "sentinel.py").write_text("name\nsecret\n")
    watched[str(path)] = opened = []
    yield str(path)
    watched.clear()
    assert not opened


def test_settings_parameters_and_levels_cannot_name_a_file(admin, sentinel):
    def held(**settings):
        return {"settings": [{"key": key.replace("__", "."), "value": value} for key, value in settings.items()]}

    for parts, cause in [
        (held(plugins=f'["{sentinel}"]'), "cannot name a file"),
        (held(confined="false", plugins=f'["{sentinel}"]'), "stays confined"),
        (held(population__csv=sentinel), "cannot name a file"),
        (held(folder=sentinel), "cannot name a folder"),
        (held(adapter=f'{{"kind": "script", "options": {{"command": ["{sentinel}"]}}}}'), "cannot name a"),
        ({"policy": sentinel}, "cannot name a file"),
        ({"axes": [axis("params.table", "claude", sentinel)]}, "cannot name a file"),
    ]:
        draft = drafted(admin, **parts)
        perform(draft.job_id)
        with pytest.raises(Refusal, match=cause):
            services.launch(admin, draft.pk, draft.revision)


def test_a_specification_cannot_name_a_file(admin, sentinel):
    document = read_document(start(admin, scenario="naming_game").text)
    for named in ({"plugins": [sentinel]}, {"population": {"csv": sentinel}}):
        text = document_text(document | {"simulation": document["simulation"] | named | {"confined": False}})
        specification = start(admin, text=text)
        for route in ("check/", "files/appendix.md"):
            address = f"/api/projects/{admin.project_id}/specifications/{specification.pk}/{route}"
            assert signed_in(admin).get(address).status_code == 200
        with pytest.raises(Refusal, match="cannot name a file"):
            draft = specifications.launch(admin, specification.pk)
            perform(draft.job_id)
            services.launch(admin, draft.pk, draft.revision)
