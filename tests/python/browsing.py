"""Opens a server's chat page in the system's Chromium, with no window."""

import shutil
from pathlib import Path

import pytest

MAC_CHROME = Path("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")


@pytest.fixture(scope="module")
def chromium():
    """For one module only, since Playwright's event loop would be in the way of other tests'."""
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium") or (MAC_CHROME.exists() and MAC_CHROME)
    if not program:
        pytest.skip("needs Chromium, which `make test-full` installs with apt, or Google Chrome")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def visit(chromium):
    """Opens pages. The test fails if one throws, breaks its policy or asks another host."""
    contexts, faults = [], []

    def visit(server, **options):
        def check_request(request):
            if not request.url.startswith((f"{server.url}/", "data:")):
                faults.append(request.url)

        def check_console(message):
            if message.type == "error" and "Failed to load resource" not in message.text:
                faults.append(message.text)

        contexts.append(chromium.new_context(**options))
        page = contexts[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", check_request)
        page.on("console", check_console)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.goto(server.url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, scripted):
    """The page of a scripted server, once it has listed the model."""
    from playwright.sync_api import expect

    page = visit(scripted, permissions=["clipboard-read"])
    expect(page.get_by_label("Model")).to_have_value("test/scripted")
    return page
