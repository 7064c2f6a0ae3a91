import re

import pytest

from tests.manual import PAGES, ROOT


def prose(path):
    return re.sub(r"```.*?```", "", path.read_text(), flags=re.DOTALL)


def links(path):
    return [link for link in re.findall(r"\]\(([^)\s]+)\)", prose(path)) if "://" not in link]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_each_link_reaches_a_file_and_a_heading(page):
    for link in links(PAGES[page]):
        file, _, heading = link.partition("#")
        target = PAGES[page].parent / (file or page)
        assert target.exists() and (not heading or heading in anchors(target)), link


@pytest.mark.parametrize("page", PAGES)
def test_each_source_file_that_a_page_names_exists(page):
    named = re.findall(r"(?<![\w/])(?:tests|benchmarks|coding|simulation)/[\w/]+\.py", PAGES[page].read_text())
    assert [path for path in named if not (ROOT / path).exists()] == []


def test_the_readme_lists_every_page():
    assert {f"docs/{page}" for page in PAGES if page != "README.md"} <= set(links(PAGES["README.md"]))
