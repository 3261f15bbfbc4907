"""Real Chromium against a real server. These tests are never skipped.

`page` is a desktop page, and `open_page(phone=True)` a 360 px touch screen; paths are relative to
the server. A script error or a request to another host fails the test. `accessible(page)` runs axe.

Opening a page costs more than most tests do, so a page serves one test after another, each time as
a new player with nothing stored. A test that changes the browser itself, by a clock or an init
script, asks for `open_page(fresh=True)`.
"""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from game_page import become_new_player, expect_fits, visit
from playwright.sync_api import expect, sync_playwright
from servers import running_server

# Generous, since the first AI move may wait for the engine to compile on a busy machine.
PATIENCE_MS = 60_000
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 860}}
# Chromium renders its address bar's pop-ups for every context, which costs more than our page does.
NO_EXTRAS = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,"
    "PaintHolding,MediaRouter,OptimizationHints,HttpsUpgrades,RenderDocument"
)
# Nobody looks at the window, so it is painted with few pixels. The page keeps its size in CSS.
COARSE = "--force-device-scale-factor=0.25"
# For the same reason a page is transparent, except to axe: it is laid out, and not painted.
UNPAINTED = """window.unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html { opacity: 0 }");
    document.adoptedStyleSheets = [unpainted];"""
AXE = """async () => {
    unpainted.disabled = true;
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    unpainted.disabled = false;
    return violations;
}"""
# `stop` ends the requests under way, whose replies would bring the last player's cookie back.
# The new path makes sure that `goto` loads a page, even if only its fragment differs.
TIDY = """() => {
    stop();
    if (location.pathname !== "/join") history.replaceState(null, "", "/health");
    localStorage.clear();
    for (const name of ["theme", "marks"]) delete document.documentElement.dataset[name];
    for (const left of document.querySelectorAll("#announcer > *, .confetti")) left.remove();
    document.activeElement?.blur();
}"""

expect.set_options(timeout=PATIENCE_MS)


def find_chromium(playwright):
    """A Chromium on PATH, or else Playwright's own, which is installed on first use."""
    for name in ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"):
        if path := shutil.which(name):
            return path
    if not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
        if subprocess.run(install, check=False).returncode:
            pytest.fail("no Chromium: put one on PATH, or run `playwright install chromium`")
    return playwright.chromium.executable_path


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The server's address. A cookie makes each page its own player, so tests share no games."""
    code = "from keypeg.web import server; server.is_shared = lambda address: True"
    with running_server(tmp_path_factory.mktemp("games"), prelude=code) as running:
        yield running.url


@pytest.fixture(scope="package")
def browser():
    # Not for the session: Playwright keeps an event loop running, which other tests must not meet.
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=find_chromium(playwright), args=["--disable-gpu", NO_EXTRAS, COARSE]
        )
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def spare_pages(browser):
    """Pages that earlier tests have finished with, by whether they are phones."""
    return {False: [], True: []}


@pytest.fixture(scope="package")
def faults():
    return []


@pytest.fixture
def open_page(browser, server, spare_pages, faults, request):
    opened, failed_before = [], request.session.testsfailed

    def note_foreign(message):
        # The server's policy allows no other host, and the browser reports each attempt.
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def new_page(phone, options):
        context = browser.new_context(base_url=server, **(PHONE if phone else DESKTOP), **options)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.add_init_script(UNPAINTED)
        context.set_default_timeout(PATIENCE_MS)
        context.on(
            "weberror", lambda event: faults.append(event.error.stack or event.error.message)
        )
        context.on("console", note_foreign)
        page = context.new_page()
        set_window(page, "fullscreen")
        return page

    def open_one(*, phone=False, fresh=False, viewport=None, color_scheme="light", **options):
        reusable = not (fresh or options)
        spare = spare_pages[phone]
        page = spare.pop() if spare and reusable else new_page(phone, options)
        opened.append((page, spare if reusable else None))
        if page.viewport_size != (size := viewport or (PHONE if phone else DESKTOP)["viewport"]):
            set_window(page, "normal")
            page.set_viewport_size(size)
            set_window(page, "fullscreen")
        page.emulate_media(color_scheme=color_scheme, reduced_motion="reduce")
        become_new_player(page)
        return page

    yield open_one
    passed = request.session.testsfailed == failed_before
    for page, spare in opened:
        if passed and spare is not None and page.url.startswith(server):
            tidy(page)
            spare.append(page)
        else:
            page.context.close()
    found, faults[:] = [*faults], []
    assert not found


def set_window(page, state):
    """A full screen has no tabs, whose spinner costs as much to draw as a page does to load."""
    session = page.context.new_cdp_session(page)
    window = session.send("Browser.getWindowForTarget")["windowId"]
    session.send("Browser.setWindowBounds", {"windowId": window, "bounds": {"windowState": state}})


def tidy(page):
    for other in page.context.pages:
        if other != page:
            other.close()
    # That screen asks the server for nothing.
    visit(page, "/join", load=False)
    page.evaluate(TIDY)
    page.unroute_all(behavior="ignoreErrors")


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def accessible():
    """Check that axe finds nothing serious, and that the page does not scroll sideways."""
    script = Axe().axe_script

    def check(page):
        # `Axe.run` would bring back the rules that passed too, which takes longer than the check.
        if not page.evaluate("'axe' in window"):
            page.evaluate(script)
        violations = page.evaluate(AXE)
        assert not [
            (violation["id"], [node["html"] for node in violation["nodes"]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        expect_fits(page)

    return check
