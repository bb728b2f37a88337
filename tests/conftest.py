"""A browser, and the two things that it visits: the built site and JupyterLab."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.sync_api import sync_playwright

from housekit.language import LANGUAGES, speaking

OUTSIDE = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")


# One for each module: while Playwright runs it holds the thread's event loop.
@pytest.fixture(scope="module")
def browser():
    """Headless Chromium, from CHROMIUM or the PATH."""
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("Chromium is not on the PATH: install it, or set CHROMIUM to its program")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Open a tab; options are those of Playwright's ``new_context``.

    Console errors, exceptions and requests beyond this machine (which are stopped) gather in
    ``page.problems``, and fail the test if any is left at its end.
    """
    pages = []

    def open_page(width=1280, **options):
        context = browser.new_context(viewport={"width": width, "height": 900}, **options)
        page = context.new_page()
        page.problems = problems = []

        def stop(route):
            problems.append(f"outside request: {route.request.url}")
            route.abort()

        def note(message):
            if message.type == "error":
                problems.append(f"console: {message.text} ({message.location['url']})")

        context.route(OUTSIDE, stop)
        page.on("console", note)
        page.on("pageerror", lambda error: problems.append(f"exception: {error}"))
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert [problem for page in pages for problem in page.problems] == []


@pytest.fixture
def page(new_page):
    """A tab of desktop width; see ``new_page``."""
    return new_page()


@pytest.fixture(scope="session")
def site_folder(pytestconfig):
    """The built site: _build/html, or the folder that HOUSEKIT_SITE names."""
    folder = Path(os.environ.get("HOUSEKIT_SITE") or pytestconfig.rootpath / "_build" / "html")
    if not (folder / "index.html").exists():
        pytest.skip(f"there is no site in {folder}: run `make book`")
    return folder.resolve()


@pytest.fixture(params=LANGUAGES)
def edition(request):
    """Each edition's folder within the site. Meanwhile ``tr`` speaks its language."""
    with speaking(request.param):
        yield "" if request.param == "en" else f"{request.param}/"


class SubPathHandler(SimpleHTTPRequestHandler):
    """Serves a folder under /housekit/ and nothing above it, as GitHub Pages would."""

    def send_head(self):
        if not self.path.startswith("/housekit/"):
            return self.send_error(404)
        self.path = self.path.removeprefix("/housekit")
        return super().send_head()

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the built site, ending in a slash."""
    handler = partial(SubPathHandler, directory=site_folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/housekit/"
        server.shutdown()


@pytest.fixture(scope="module")
def jupyterlab(tmp_path_factory):
    """A running JupyterLab: put a notebook in ``.folder`` and visit ``.url(its name)``."""
    home, folder = tmp_path_factory.mktemp("jupyter"), tmp_path_factory.mktemp("notebooks")
    private = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"]
    command = [
        *(sys.executable, "-m", "publishing.lab", "--no-browser", "--allow-root"),
        *("--ip=127.0.0.1", "--port=0"),
        "--LabApp.expose_app_in_browser=True",
        # Each of these would reach for the network.
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    environment = os.environ | dict.fromkeys(private, str(home))
    environment["PYTHONPATH"] = str(Path(__file__).parents[1])
    with (
        open(home / "log", "w") as log,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log) as server,
    ):
        try:
            deadline = time.monotonic() + 120
            while "is running at" not in (text := (home / "log").read_text()):
                assert server.poll() is None and time.monotonic() < deadline, text
                time.sleep(0.1)
            info = json.loads(next(home.glob("jpserver-*.json")).read_text())
            yield SimpleNamespace(
                folder=folder,
                url=lambda name: f"{info['url']}lab/tree/{name}?reset&token={info['token']}",
            )
        finally:
            server.terminate()
