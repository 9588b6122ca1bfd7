"""The article screen."""

from playwright.sync_api import expect


def test_an_article_and_its_successor(page, user, api):
    page.goto(api.url)
    page.get_by_role("link", name="法条", exact=True).click()
    page.locator("#article").get_by_label("法条").fill("合同法 第206条")
    user.press("查看")
    expect(page.locator("#article h1")).to_have_text("《合同法》第二百零六条")
    page.get_by_role("link", name="《民法典》第675条").click()
    expect(page.locator("#article h1")).to_have_text("《民法典》第六百七十五条")
    (found,) = api.get("articles", params={"article": "民法典675条"}).json()
    expect(page.locator("#article tbody tr")).to_have_count(found["cited"])


def test_what_is_no_article_is_explained_in_chinese(page, user, api):
    page.goto(f"{api.url}/#/article/第几条")
    expect(page.get_by_role("alert")).to_contain_text("第几条")
    assert user.english() == []
