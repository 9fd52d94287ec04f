import doctest
import re
from urllib.parse import urlsplit

import pytest

from tests.servers import ROOT
from tests.visitor import Visitor

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def links_in(page):
    return re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`.*?`", "", page.read_text("utf-8")))


@pytest.mark.parametrize("page", [page for page in PAGES if "```pycon" in page.read_text("utf-8")], ids=str)
def test_the_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_links_between_pages_lead_somewhere():
    local = [page.parent / link.partition("#")[0] for page in PAGES for link in links_in(page) if "://" not in link]
    assert local and not [path for path in local if not path.exists()]


def test_links_to_headings_lead_to_one():
    links = [(page, *link.split("#")) for page in PAGES for link in links_in(page) if "#" in link and "://" not in link]
    assert links
    for page, path, anchor in links:
        headings = re.findall(r"^#+ (.*)", (page.parent / (path or page.name)).read_text("utf-8"), re.M)
        assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings], (page, path)


@pytest.mark.parametrize(("page", "pattern"), [("links", r"^/\w*\?\S+"), ("teaching", r"http://127[^\s)]+")])
def test_the_links_in_the_manual_open(page, pattern):
    links = re.findall(pattern, (ROOT / f"docs/{page}.md").read_text("utf-8"), re.M)
    assert links
    for link in map(urlsplit, links):
        assert not Visitor(f"?{link.query}", link.path[1:] or "explore").errors, link
