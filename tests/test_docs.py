import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def links(page):
    return re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for name, anchor in links(page):
        assert (target := page.parent / name if name else page).is_file()
        assert not anchor or anchor in anchors(target), name


def test_the_readme_leads_to_every_page():
    assert {ROOT / name for name, _ in links(PAGES[0])} >= set(PAGES[1:])


def test_every_picture_is_shown():
    shown = {(page.parent / name).resolve() for page in PAGES for name, _ in links(page)}
    assert shown >= {picture.resolve() for picture in (ROOT / "docs" / "pictures").iterdir()}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_source_path_exists(page):
    text = page.read_text(encoding="utf-8")
    paths = re.findall(r"`((?:app|descriptors|docs|index|packaging|resources|tests)/[\w./-]+)`", text)
    missing = {path for path in paths if not (ROOT / path).exists()}
    assert missing <= {"descriptors/colour/spread.py"}  # The recipe's example.
