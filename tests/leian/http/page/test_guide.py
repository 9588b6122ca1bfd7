"""The guide in Chinese."""

import re
from importlib.resources import files

from playwright.sync_api import expect

PAGE = files("leian") / "page"


def test_the_page_leads_to_the_guide_and_its_pictures_with_no_key(page, serve):
    page.goto(serve(server={"read_keys": ["a-long-random-read-key"]}).url)
    page.goto(page.get_by_text("使用指南").evaluate("link => link.href"))
    page.get_by_role("link", name="保密").click()
    expect(page.get_by_role("heading", name="保密")).to_be_in_viewport()
    widths = page.locator("img").evaluate_all("all => all.map(one => one.naturalWidth)")
    assert len(widths) >= 8
    assert all(widths)
    assert "**" not in page.locator("main").inner_text()


def test_what_the_guide_says_to_press_is_on_the_page():
    guide = (PAGE / "guide" / "README.md").read_text("utf-8")
    sources = "".join(one.read_text("utf-8") for one in PAGE.iterdir() if one.is_file())
    named = re.findall("(?:点|打开|用|在|到|或)“([^”]+)”", guide)
    assert len(named) > 15
    assert [name for name in named if name not in sources and name != "总览"] == []
