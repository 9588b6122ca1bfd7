"""The batch screen, and following a job."""

import io

import openpyxl
import pytest
from playwright.sync_api import expect

from leian import Leian
from leian.commands.demo import FACTS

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


def test_a_job_is_followed_through_failed_requests_and_cancelled(page, user, api, sheet):
    page.goto(f"{api.url}/#/batch")
    state = page.locator("#batch .state")
    with api.service.alone():
        user.drop("#batch", {"案情.csv": sheet()})
        user.press("开始批量检索")
        user.press("取消任务")
        expect(state).to_have_text("已取消")
        user.press("继续任务")
        expect(state).to_have_text("进行中")
        page.route("**/jobs/*", lambda route: route.fulfill(status=502, body="Bad Gateway"))
        expect(page.locator("#offline")).to_contain_text("正在重试")
        assert user.english() == []
        page.route("**/jobs/*", lambda route: route.abort())
        expect(page.locator("#offline")).to_contain_text("连不上服务器")
        assert user.english() == []
    page.unroute_all()
    expect(state).to_have_text("已完成")
    expect(page.locator("#offline")).to_be_hidden()


def test_each_sheet_is_a_batch_that_keeps_its_name_and_its_place(page, user, serve, sheet):
    api, book, content = serve(), openpyxl.Workbook(), io.BytesIO()
    for tab in (book.active, book.create_sheet("二月")):
        tab.append(["编号", "案情"])
        tab.append([tab.title, FACTS])
    book.save(content)
    page.goto(f"{api.url}/#/batch")
    form = page.locator("#batch-form")
    form.get_by_label("向每件类案提问").fill(QUESTION)
    form.get_by_label("案由", exact=True).fill("民间借贷纠纷")
    form.get_by_label("件数").fill("1")
    page.reload()
    user.drop("#batch", {"一表.csv": sheet(1)})
    user.drop("#batch", {"两表.xlsx": content.getvalue()})
    user.press("开始批量检索")
    expect(page.locator("#batch h1")).to_have_text("两表.xlsx")
    expect(page.locator("#batch .questions")).to_have_text(QUESTION)
    expect(form.get_by_label("案由", exact=True)).to_have_value("")

    for _ in range(31):
        api.upload("ingests", "空.jsonl", '{"text": ""}')
    page.reload()
    expect(page.locator("#batch .list a > span")).to_have_text(["两表.xlsx", "一表.csv"])
    user.open_tab("文书库")
    user.press("更早的任务")
    expect(page.locator("#corpus .list a")).to_have_count(12)


def test_an_upload_that_was_cut_off_says_so(page, user, api, sheet, tmp_path):
    def cut_off(*_progress, **_note):
        raise KeyboardInterrupt

    (tmp_path / "案情.csv").write_bytes(sheet(9))
    with Leian(api.service.settings) as leian, pytest.raises(KeyboardInterrupt):
        leian.batch(tmp_path / "案情.csv", rerank=False, wait=False, progress=cut_off)
    page.goto(f"{api.url}/#/batch/{api.get('jobs').json()[0]['job_id']}")
    expect(page.locator("#batch .state")).to_have_text("已中止")
    expect(page.locator("#batch .banner")).to_contain_text("请重新提交该文件")
    expect(page.get_by_role("button", name="继续任务")).to_have_count(0)
    assert user.english() == []
