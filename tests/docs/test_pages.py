"""The README's and the estimators' examples, as they are written; and every page's links."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run_examples(page):
    names = {}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)), names)
    return names


def test_the_readme_goes_from_a_table_to_six_melts(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_examples("README.md")["model"].target("HV").held_out.scores["map"].value > 0.5
    assert len(Path("melts/melts.csv").read_text().splitlines()) == 1 + 6


def test_the_estimators_page():
    names = run_examples("docs/estimators.md")
    assert names["model"].score(names["X"], names["y"]) > 0.95
    assert str(names["informed"].formulas_[0]) == "a*b"


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
