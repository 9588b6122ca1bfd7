"""The batch screen, and following a job."""

from playwright.sync_api import expect

QUESTION = "被告向原告借款多少元？"


def test_a_batch_is_uploaded_watched_and_downloaded(page, user, api, sheet):
    page.goto(f"{api.url}/#/batch")
    form = page.locator("#batch-form")
    form.get_by_label("案情表").set_input_files(
        {"name": "案情.csv", "mimeType": "text/csv", "buffer": sheet()}
    )
    form.get_by_label("向每件类案提问").fill(f"{QUESTION}\n\n")
    form.get_by_label("件数").fill("2")
    user.press("开始批量检索")
    expect(page.locator("#batch .state")).to_have_text("已完成")
    expect(page.locator("#batch tbody tr")).to_contain_text(["完成", "完成", "此行没有正文"])
    assert {"甲1", "甲2", "空", QUESTION} <= user.workbook("下载 Excel")
    page.get_by_role("link", name="查看类案").first.click()
    expect(page.locator("td.answer button")).to_have_count(2)
