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


def test_the_links_in_the_manual_open():
    links = re.findall(r"^(/\w*\?\S+)", (ROOT / "docs/links.md").read_text("utf-8"), re.M)
    assert links
    for link in map(urlsplit, links):
        assert not Visitor(f"?{link.query}", link.path[1:] or "explore").errors, link
