"""Uploading judgments, seeing what became of each, opening one and deleting one."""

import io
import json
import zipfile

from playwright.sync_api import expect

from leian.commands.demo import FACTS

TITLE = "甲某与乙某民间借贷纠纷一审民事判决书"
JUDGMENT = f"民事判决书\n原告甲某与被告乙某民间借贷纠纷一案。\n经审理查明：{FACTS}"


def test_files_are_told_apart_opened_and_deleted(page, user, serve, demo_rows):
    api, old = serve(), demo_rows["demo-01"]
    files = {"新案.jsonl": json.dumps({"title": TITLE, "text": JUDGMENT}), "旧案.txt": old["text"]}
    page.goto(f"{api.url}/#/corpus")
    for name, text in files.items():
        user.drop("#corpus", {name: text})
    user.press("上传入库")
    rows = page.locator("#corpus tbody tr")
    expect(page.locator("#corpus .state")).to_have_text("已完成")
    expect(rows.filter(has_text="新案.jsonl")).to_contain_text(f"新增{TITLE}")
    user.press("重复 1")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text(f"旧案.txt重复库中已有：{old['title']}")
    user.press("共 2 份")

    link = rows.get_by_role("link", name=TITLE)
    link.click()
    expect(page.locator("#judgment .text")).to_contain_text(FACTS)
    assert user.english() == []
    user.press("关闭")
    user.answer_dialog(lambda: user.press("删除"), accept=True)
    expect(rows.filter(has_text="新案.jsonl")).to_contain_text("文书已删除")
    assert api.service.leian.status().judgments == len(demo_rows)

    user.drop("#corpus", {"新案.jsonl": files["新案.jsonl"]})
    page.get_by_label("此前删除过的文书也重新入库").check()
    user.press("上传入库")
    expect(link).to_be_visible()
    address = link.get_attribute("href")
    page.goto("about:blank")
    page.goto(f"{api.url}/{address}")
    expect(page.locator("#judgment h2")).to_have_text(TITLE)


def test_deleting_the_judgment_behind_a_saved_search_warns_first(page, user, serve):
    api = serve()
    page.goto(f"{api.url}/#/corpus")
    page.get_by_role("link", name="盗窃罪").click()
    expect(page.locator("#find h1")).to_have_text(
        f"共 {api.service.leian.causes()['盗窃罪']} 份文书"
    )
    page.go_back()
    page.get_by_label("按案号打开文书").fill(api.get("documents/demo-01").json()["case_number"])
    user.press("打开")
    user.search_anew(lambda: user.press("找类案"))
    user.press("保存检索")
    page.get_by_label("名称").fill("丙案")
    user.press("保存")
    expect(page.get_by_role("alert")).to_contain_text("已保存")
    assert user.english() == []

    page.locator("#like a").click()
    warning = user.answer_dialog(lambda: user.press("删除此文书"), accept=False)
    assert "会一并删除：“丙案”" in warning
    assert len(api.get("watches").json()) == 1
    user.answer_dialog(lambda: user.press("删除此文书"), accept=True)
    expect(page.get_by_text("找不到这项检索")).to_be_visible()
    assert api.get("watches").json() == []


def test_every_reason_for_refusing_a_file_is_in_chinese(page, user, api):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("甲/空.txt", "")
    refused = {
        "空.txt": b"",
        "破.pdf": b"%PDF-1.7\n1 0 obj",
        "破.docx": b"PK\x03\x04" + bytes(60),
        "破.xlsx": packed.getvalue()[:-9],
        "破.doc": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600),
        "破.jsonl": '{"text": "未完\n{"text": ""}\n[1]',
        "破.json": '[{"text": ',
        "无正文.csv": "姓名,电话\n甲,1\n",
        "包.zip": packed.getvalue(),
        "包.rar": b"Rar!\x1a\x07\x00" + bytes(60),
        "图.png": b"\x89PNG\r\n\x1a\n" + bytes(60),
        "程序.bin": bytes(range(256)),
    }
    page.goto(f"{api.url}/#/corpus")
    user.drop("#corpus", {**refused, "好.txt": JUDGMENT})
    user.press("上传入库")
    expect(page.locator("#corpus .state")).to_have_text("已完成")
    for name in refused:
        expect(page.locator("#corpus tbody tr", has_text=name).first).to_contain_text("未收录")
    assert user.english() == []
