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
