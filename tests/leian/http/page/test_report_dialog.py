"""The dialog that asks for a search report."""

import docx
from playwright.sync_api import expect

from leian.commands.demo import FACTS

ISSUES = "利息应否支持\n\n保证人应否承担保证责任"


def test_a_report_takes_issues_a_side_and_searches_which_the_next_case_does_not(page, user, api):
    def search(facts):
        before = page.url
        user.search(facts)
        expect(page).not_to_have_url(before)
        expect(page.locator("#recent a[aria-current]")).to_contain_text(facts[:6])
        expect(page.locator("#results [aria-busy]")).to_have_count(0)
        return user.shown_id

    page.goto(api.url)
    earlier = search(f"关于保证。{FACTS}")
    search(FACTS)
    dialog = page.locator("#report")
    user.press("检索报告")
    dialog.get_by_label("审理本案的法院").fill("北京市朝阳区人民法院")
    dialog.get_by_label("检索人").fill("某助理")
    dialog.get_by_label("争议焦点").fill(ISSUES)
    dialog.get_by_label("我方").select_option("defendant")
    dialog.get_by_label(f"第 {earlier} 号").check()
    dialog.get_by_label("附上所引文书的全文").check()
    page.reload()
    user.press("检索报告")
    assert user.english() == []
    text = "".join(docx.Document(user.downloaded("生成报告")).element.itertext())
    for words in ("争议焦点2：保证人应否承担保证责任", "被告方", f"（第{earlier}号）", "附件1"):
        assert words in text

    search(f"另一案件。{FACTS}")
    user.press("检索报告")
    expect(dialog.get_by_label("争议焦点")).to_have_value("")
    expect(dialog.get_by_label("检索人")).to_have_value("某助理")
    expect(dialog.locator("fieldset :checked")).to_have_count(0)
