"""Saved searches."""

import datetime
import json

from playwright.sync_api import expect

from leian.commands.demo import FACTS

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_new_judgment_shows_as_text_in_last_nights_changes(page, user, serve):
    api = serve()
    page.goto(api.url)
    user.search(f"𠮷某𠮷{FACTS}")
    user.press("保存检索")
    page.get_by_label("名称").fill(MARKUP)
    user.press("保存")
    expect(page.get_by_role("alert")).to_contain_text("已保存")

    page.get_by_role("link", name="文书库", exact=True).click()
    text = f"民事判决书\n原告𠮷某与被告𡘙某民间借贷纠纷一案。\n经审理查明：{FACTS}"
    row = json.dumps({"id": "新/1#?", "title": MARKUP, "text": text}).encode()
    page.get_by_label("裁判文书", exact=True).set_input_files(
        {"name": "a.jsonl", "mimeType": "", "buffer": row}
    )
    user.press("上传入库")
    expect(page.locator("#corpus .counts")).to_contain_text("新增 1")

    page.get_by_role("link", name="已保存的检索").click()
    user.press("立即更新")
    expect(page.locator("td.change")).to_contain_text(f"新进第 1 位{MARKUP}")
    user.press("立即更新")
    expect(page.get_by_role("alert")).to_contain_text("今天已经更新过")
    page.locator("td.watch").get_by_role("link", name=MARKUP).click()
    user.press(MARKUP)
    page.locator("#reader button.element", has_text="借款本金").click()
    for side in ("query", "hit"):
        assert "20万元" in "".join(page.locator(f"#reader .{side} mark.focus").all_inner_texts())
    expect(page.locator("img")).to_have_count(1)


def test_saturdays_case_is_announced_until_it_is_looked_at(page, user, serve):
    api = serve()
    page.goto(api.url)
    for said in ("已保存。", "此前已保存"):
        user.search_anew(user.search)
        user.press("保存检索")
        user.press("保存")
        expect(page.get_by_role("alert")).to_contain_text(said)
    hits = api.get(f"searches/{user.shown_id}").json()["hits"]
    text = f"民事判决书\n原告甲某与被告乙某民间借贷纠纷一案。\n经审理查明：{FACTS}"
    api.finished(api.upload("ingests", "a.jsonl", json.dumps({"title": "周六新案", "text": text})))
    for day in (3, 4, 5):
        night = api.service.leian.nightly(datetime.date(2026, 1, day), wait=False)
        api.finished(api.post(f"jobs/{night.job_id}/resume"))

    page.reload()
    expect(page.locator("#news")).to_have_text("1 件新案")
    user.open_tab("已保存的检索")
    change = page.locator("td.change")
    expect(change).to_contain_text("新进第 1 位周六新案")
    change.get_by_text("历次变动").click()
    expect(change.locator("h3")).to_have_text(["2026-01-03"])
    assert user.english() == []
    left = change.locator("p", has_text="退出").get_by_role("link").first
    title = left.inner_text()
    assert title in [hit["title"] for hit in hits]
    left.click()
    expect(page.locator("#judgment h2")).to_have_text(title)
    user.press("关闭")

    page.locator("td.watch a").click()
    expect(page.locator("td.case", has=page.locator(".fresh"))).to_contain_text("周六新案")
    expect(page.locator("#news")).to_be_hidden()
    page.go_back()
    expect(change).to_contain_text("没有新案")
