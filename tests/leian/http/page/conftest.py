"""The page, in Chromium. Every test also fails on a script error or a breach of the CSP."""

import os
import re
import shutil

import openpyxl
import pytest
from playwright.sync_api import expect, sync_playwright

from leian.commands.demo import FACTS

PATIENCE = 120_000
# Chromium logs each request that is refused or cut off, which some tests are about.
_FAILED_REQUEST = re.compile("Failed to load resource: (?!.*status of 500)")
# What a lawyer knows: formats, the loan prime rate, and the names of files.
_KNOWN_WORDS = re.compile(r"Excel|Word|PDF|CSV|JSON|zip|LPR|[a-z_]*\.[a-z]{3,5}\b")


class User:
    """What tests of every screen do."""

    def __init__(self, page, downloads):
        self.page, self.downloads = page, downloads

    @property
    def shown_id(self):
        """Of the search or the job in the address."""
        return int(self.page.url.rpartition("/")[2])

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def open_tab(self, name):
        self.page.get_by_role("navigation").get_by_role("link", name=name).first.click()

    def search(self, facts=FACTS, k=3):
        self.page.get_by_label("案情", exact=True).fill(facts)
        self.page.locator("#search").get_by_label("件数").fill(str(k))
        self.press("检索类案")

    def search_anew(self, action):
        """The id of the search that `action` leads to, once its results are drawn."""
        before = self.page.url
        action()
        expect(self.page).not_to_have_url(before)
        expect(self.page.locator("#recent [aria-current]")).to_have_attribute(
            "href", f"#/search/{self.shown_id}"
        )
        expect(self.page.locator("#results h1")).to_be_visible()
        return self.shown_id

    def ask(self, question):
        self.page.get_by_label("问题", exact=True).fill(question)
        self.press("提问")

    def drop(self, selector, files):
        """`files` has the text or the bytes of each, by its name."""
        # The scripts may still be starting when the page has loaded.
        expect(self.page.locator("nav [aria-current]")).to_be_attached()
        contents = {n: list(c.encode() if isinstance(c, str) else c) for n, c in files.items()}
        dragged = self.page.evaluate_handle(
            """files => {
                const dragged = new DataTransfer();
                for (const name in files) {
                    dragged.items.add(new File([new Uint8Array(files[name])], name));
                }
                return dragged;
            }""",
            contents,
        )
        self.page.dispatch_event(selector, "drop", {"dataTransfer": dragged})

    def answer_dialog(self, action, accept):
        """What the browser asks when `action` is done."""
        asked = []

        def answer(dialog):
            asked.append(dialog.message)
            dialog.accept() if accept else dialog.dismiss()

        self.page.once("dialog", answer)
        action()
        while not asked:
            self.page.wait_for_timeout(20)
        return asked[0]

    def english(self):
        """The Latin words on the screen, in its fields too."""
        fields = self.page.locator("input:visible:not([type=checkbox], [type=file])")
        typed = fields.evaluate_all("all => all.map(one => `${one.value} ${one.placeholder}`)")
        shown = " ".join([self.page.title(), self.page.locator("body").inner_text(), *typed])
        return re.findall("[A-Za-z_]{2,}", _KNOWN_WORDS.sub("", shown))

    def downloaded(self, button):
        """The path of the file that pressing `button` gives."""
        with self.page.expect_download() as download:
            self.press(button)
        download.value.save_as(path := self.downloads / download.value.suggested_filename)
        return path

    def workbook(self, button):
        """The value of every cell of the workbook that pressing `button` gives."""
        sheets = openpyxl.load_workbook(self.downloaded(button))
        return {cell for sheet in sheets for row in sheet.values for cell in row}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        reason = "no chromium on PATH: apt-get install chromium"
        if os.environ.get("CI", "").lower() == "true":
            pytest.fail(reason, pytrace=False)
        pytest.skip(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """1280 by 720 pixels."""
    page, faults = browser.new_page(locale="zh-CN", reduced_motion="reduce"), []
    page.set_default_timeout(PATIENCE)
    expect.set_options(timeout=PATIENCE)
    page.on("pageerror", faults.append)
    page.on("console", lambda said: _FAILED_REQUEST.match(said.text) or faults.append(said.text))
    page.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def user(page, tmp_path):
    return User(page, tmp_path)
