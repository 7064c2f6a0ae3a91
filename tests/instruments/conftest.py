import pytest


@pytest.fixture
def draft(project):
    return project.versions.get()


@pytest.fixture
def api(project):
    return f"/api/projects/{project.pk}/versions/"


@pytest.fixture
def client(admin):
    from tests.cast import signed_in

    return signed_in(admin)


@pytest.fixture
def edit(admin, project):
    """Edit an item of the latest version, by its key."""
    from coding.instruments.editing import edit_item

    def edit(which, meaning_changed=None, **changes):
        version = project.versions.last()
        item = version.items.get(key=which)
        return edit_item(admin, version.number, item.pk, item.revision, changes, meaning_changed)

    return edit
