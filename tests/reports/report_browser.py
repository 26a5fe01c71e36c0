"""A report open in headless Chromium, which must raise no error and ask for nothing."""

import shutil

import pytest

from subshrink import reports

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("chromium is not on PATH")
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def show(browser, tmp_path):
    context, faults = browser.new_context(offline=True), []

    def show(*entries, review=None):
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
    card(page, label).get_by_role("button", name=button).click()


def reword(page, label, *wordings):
    press(page, label, "Reword")
    for place, wording in enumerate(wordings):
        card(page, label).locator("textarea").nth(place).fill(wording)
    page.keyboard.press("Enter")


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save decisions").click()
    return download.value.path()
