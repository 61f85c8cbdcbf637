"""Reports in a real browser."""

import shutil
from contextlib import contextmanager

import pytest

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"]
_BROKEN_FIGURES = """async () => {
    const images = [...document.querySelectorAll("figure image")];
    const loads = images.map(each => Object.assign(new Image(), {src: each.getAttribute("href")}).decode());
    return (await Promise.allSettled(loads)).filter(load => load.status == "rejected").length;
}"""


@contextmanager
def opened(html, folder):
    """The page, from a folder that holds nothing else. It must load nothing, run nothing and show every figure."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if program is None:
        pytest.skip("This needs Chromium on the PATH.")
    path = folder / "report.html"
    path.write_bytes(html)
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_QUIET) as browser:
        page, requests, complaints = browser.new_page(offline=True), [], []
        page.set_default_timeout(120_000)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto(path.as_uri())
        assert page.evaluate(_BROKEN_FIGURES) == 0
        assert page.evaluate("document.scripts.length") == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        yield page
        assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
        assert not complaints


def hovered_name(page, point):
    """What the browser would show with the pointer on a point of a figure."""
    point.hover(force=True)
    return page.locator("circle:hover title").text_content()
