import re

from playwright.sync_api import expect


def find(user, query):
    user.page.get_by_label("关键词、案号或法条").fill(query)
    user.press("查找")


def expect_total(page, total):
    expect(page.locator("#find h1")).to_have_text(f"共 {total} 份文书")


def narrow(page, facet, value):
    """Click a facet's value: as many judgments are left as it said."""
    link = page.get_by_label(f"按{facet}", exact=True).get_by_role("link", name=value).first
    total = int(link.locator("small").inner_text())
    link.click()
    expect_total(page, total)
    return total


def test_browse_page_narrow_and_order(api, page, user):
    page.goto(api.url)
    user.open_tab("查找文书")
    expect_total(page, 40)
    page.get_by_role("link", name="下一页").click()
    expect(page.locator(".found li").first).to_have_attribute("value", "21")
    expect(page.get_by_role("link", name="下一页")).to_have_count(0)

    assert narrow(page, "案由", "民间借贷纠纷") == 18
    assert narrow(page, "引用法条", "《民法典》") > narrow(page, "引用法条", "《")
    page.go_back()
    page.go_back()
    expect_total(page, 18)
    assert narrow(page, "裁判年份", "2023") == 5
    narrow(page, "审理程序", "二审")
    page.get_by_label("排序").select_option("oldest")
    expect(page.locator(".found li").first).to_contain_text("2023-10-26")
    page.reload()
    page.get_by_role("link", name="审理程序：二审 ×").click()
    expect_total(page, 5)
    expect(page.get_by_label("排序")).to_have_value("oldest")
    assert not re.search("[a-z]", page.locator("#find").inner_text().replace("Excel", ""))


def test_keywords_numbers_and_cited_by(api, page, user):
    page.goto(f"{api.url}/#/find")
    find(user, "本院认为：四倍 同句(建材店 周转)")
    expect_total(page, 1)
    expect(page.locator(".found mark")).to_have_text(["建材店", "周转", "四倍"])
    page.locator(".found .title").click()
    expect(page.locator("#judgment mark.quoted").first).to_be_in_viewport()
    user.press("关闭")

    find(user, "借条 (<b>利息</b>")
    expect(page.get_by_role("alert")).to_contain_text(
        "第 4 个字有误（借条 ▶(<b>利息</b>）：括号没有闭合"
    )
    expect(page.locator(".found")).to_have_count(0)

    find(user, "(2023)示0103民初2218号")
    expect(page.locator(".found .reversed")).to_be_visible()
    page.get_by_role("link", name="被 1 份文书引用").click()
    expect(page.locator(".found mark")).to_have_text(["（2023）示0103民初2218号"])
    expect(page.locator(".found li")).to_contain_text("（2023）示01民终1674号")


def test_the_matches_are_exported_saved_and_asked(serve, page, user):
    api = serve()
    page.goto(f"{api.url}/#/find")
    form = page.locator("#find-form")
    form.locator(".filters summary").click()
    form.get_by_label("要素").fill("保证人=有，约定利率>=12%")
    form.get_by_label("金额不低于").fill("60000")
    form.get_by_label("不高于").fill("180000")
    form.get_by_label("不含词语").fill("公告、撤诉")
    find(user, "借条")
    expect_total(page, 2)
    assert {"demo-01", 180000} <= user.workbook("导出 Excel")

    user.press("保存检索")
    user.press("保存")
    expect(page.get_by_role("alert")).to_contain_text("已保存")
    assert [watch["name"] for watch in api.get("watches").json()] == ["借条"]

    user.press("向这些文书提问")
    expect(page.locator(".looked-up")).to_contain_text("符合“借条”的文书共 2 份")
    expect(page.locator("#search").get_by_label("要素")).to_have_value("保证人=是；约定利率>=12")
    page.get_by_label("问题", exact=True).fill("判决结果是什么？")
    user.press("提问")
    expect(page.locator("td.answer button")).to_have_count(2)
    page.get_by_role("link", name="查看全部并筛选").click()
    expect_total(page, 2)
    page.get_by_role("link", name="要素：保证人=是 ×").click()
    expect(page.locator(".chosen")).not_to_contain_text("保证人")
