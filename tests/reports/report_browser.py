"""A report open in a headless browser, which must raise no error and ask for nothing."""

import shutil
import subprocess
from pathlib import Path

import pytest

from subshrink import reports

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    """The system's Chromium, else Playwright's. Playwright can drive only its own Firefox."""
    with sync_api.sync_playwright() as playwright:
        kind = getattr(playwright, request.param)
        path = (request.param == "chromium" and shutil.which("chromium")) or kind.executable_path
        if not Path(path).is_file():
            pytest.skip(f"{request.param} is not installed: playwright install {request.param}")
        yield kind.launch(executable_path=path)


@pytest.fixture
def show(browser, tmp_path):
    context, faults = browser.new_context(offline=True), []

    def show(*entries, review=None, path=None):
        if not path:
            path = tmp_path / f"report-{len(context.pages)}.html"
            reports.write_report(path, entries, review)
        page = context.new_page()
        own = (path.as_uri(), "blob:", "data:")
        page.on("pageerror", faults.append)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request))
        page.goto(path.as_uri())
        expect(page.locator("#cards > *, .failed").first).to_be_visible()
        if any("error" not in entry for entry in entries):
            expect(page.locator("#file")).to_be_visible()
        return page

    yield show
    context.close()
    assert faults == []


def card(page, label):
    return page.get_by_role("article", name=label, exact=True)


def press(page, label, button):
    card(page, label).get_by_role("button", name=button, exact=True).click()


def reword(page, label, *wordings):
    press(page, label, "Reword")
    for place, wording in enumerate(wordings):
        card(page, label).locator("textarea").nth(place).fill(wording)
    page.keyboard.press("Enter")


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    return download.value.path()


def video(folder, seconds):
    ffmpeg = shutil.which("ffmpeg") or pytest.skip("ffmpeg is not on PATH")
    film = folder / "film.webm"
    source = ["-f", "lavfi", "-i", f"color=navy:size=64x36:rate=4:duration={seconds}"]
    subprocess.run([ffmpeg, "-v", "error", *source, "-c:v", "libvpx", film], check=True)
    return film
