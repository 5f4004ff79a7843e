import re

import pytest
from pages import FENCED, PAGES, REPOSITORY, name_of, prose

from dualchess_tools.diagrams import draw_all


def links(page):
    return [target for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)) if "://" not in target]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def test_the_readme_lists_every_page():
    assert {name_of(page) for page in REPOSITORY.glob("docs/**/*.md")} <= set(links(REPOSITORY / "README.md"))


def test_the_diagrams_are_what_the_engine_draws(binary, tmp_path):
    def diagrams(folder):
        return {path.name: path.read_text() for page in ("rules", "openings") for path in folder.glob(f"{page}-*.svg")}

    draw_all(tmp_path, binary)
    assert diagrams(tmp_path) == diagrams(REPOSITORY / "docs/images")
