"""A site served on loopback, and Chromium to use it with."""

import os
import re
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

expect.set_options(timeout=60_000)


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.handle_error = lambda *arguments: None  # a tab that closes breaks off its downloads
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=_QUIET)


class Tab:
    """A page, used by the names that a learner or a screen reader knows."""

    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)
        self.editor = self.page.get_by_role("textbox", name="Your code")
        self.verdict = self.page.locator("#verdict")

    def open(self, name):
        self.page.evaluate("name => { location.hash = name }", name)
        expect(self.page).to_have_title(re.compile(f"^{name}"))

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def check(self, code=None):
        """The verdict's text, as soon as it is there."""
        self.editor.wait_for()
        if code is not None:
            self.write(code)
        self.page.keyboard.press("Control+Enter")
        self.page.wait_for_function(
            "() => !document.querySelector('#verdict.waiting')", timeout=60_000
        )
        return self.verdict.inner_text()

    def located(self):
        expect(self.verdict).not_to_contain_text("Looking for the line")
        return self.verdict.inner_text()

    def status(self, name):
        return self.page.locator(f"#chapters a[href='#{name}'] .unseen")

    def download(self, path):
        with self.page.expect_download() as downloading:
            self.press("Download my work")
        downloading.value.save_as(path)
        return path

    def load(self, path):
        with self.page.expect_file_chooser() as choosing:
            self.press("Load work")
        choosing.value.set_files(path)
        return self.page.locator("#notice")
