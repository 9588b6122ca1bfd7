"""Take the pictures of the Chinese guide and of the README, on the fictional judgments.

Run `make pictures` after a change to the page. It needs Chromium and a Chinese font.
"""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import FilePayload, Page, expect, sync_playwright

from leian.commands.demo import FACTS, QUESTIONS

ROOT = Path(__file__).parents[1]
GUIDE = ROOT / "leian" / "page" / "guide"
PATIENCE = 600_000
WINDOW = {"width": 1280, "height": 800}
SHEET = f"""编号,客户,案情
甲1,虚构客户甲,{FACTS}
甲2,虚构客户乙,被告驾驶小轿车与原告的电动车相撞，交警认定被告负全责，原告构成十级伤残。
甲3,虚构客户丙,公司未与员工签订书面劳动合同，拖欠三个月工资后将其辞退。
"""
DRAFT = """代理词（虚构）

保证人是否用过借款，不影响其责任。（2023）示0102民初1846号判决认为：“郑某是否使用借款不影响保证的效力。”

（2018）示0221民初927号判决也指出：“借据与转账记录相互印证，足以认定借款已经交付。”

另见（2021）示01民终7777号民事判决书。"""
NEW_CASE = {
    "title": "【虚构】甲某与乙某、丙某民间借贷纠纷一审民事判决书",
    "text": f"民事判决书\n原告甲某与被告乙某、丙某民间借贷纠纷一案。\n经审理查明：{FACTS}",
}


def save(picture: bytes, path: Path, height: int | None = None) -> None:
    """A page has few colours, and a palette of them makes the file a third of the size."""
    shot = Image.open(io.BytesIO(picture)).convert("RGB")
    shot = shot.crop((0, 0, shot.width, height or shot.height))
    shot = shot.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    shot.save(path, optimize=True)
    print(path.relative_to(ROOT), flush=True)


def take(page: Page, path: Path, height: int = 680) -> None:
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur(); document.querySelector('#notice').hidden = true")
    save(page.screenshot(animations="disabled"), path, height)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name, exact=True).click()


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("navigation").get_by_role("link", name=name).first.click()


def file(name: str, text: str) -> FilePayload:
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def searching(page: Page, start: str) -> None:
    page.goto(start)
    expect(page.locator("#results tbody tr").first).to_be_visible()
    take(page, GUIDE / "search.png")

    press(page, "检索报告")
    page.get_by_label("审理本案的法院").fill("示例省云溪市青禾区人民法院")
    page.get_by_label("争议焦点").fill("保证人应否承担保证责任")
    save(page.get_by_role("dialog").screenshot(animations="disabled"), GUIDE / "report.png")
    page.keyboard.press("Escape")

    for question in QUESTIONS:
        page.get_by_label("问题", exact=True).fill(question)
        press(page, "提问")
        expect(page.locator("th.answer", has_text=question)).to_be_visible()
        expect(page.locator("td.answer .hint")).to_have_count(0)
    page.evaluate("scrollTo(0, 0)")
    page.set_viewport_size({"width": 1500, "height": 1000})
    take(page, ROOT / "docs" / "page.png", 1000)
    page.set_viewport_size(WINDOW)
    page.get_by_label("问题", exact=True).evaluate(
        "box => scrollBy(0, box.getBoundingClientRect().top - 64)"
    )
    take(page, GUIDE / "ask.png", 800)

    press(page, "保存检索")
    page.get_by_label("名称").fill("虚构客户甲的借款案")
    press(page, "保存")
    expect(page.get_by_role("alert")).to_contain_text("已保存")
    press(page, "正反类案")
    expect(page.locator(".sides article").first).to_be_visible()
    take(page, GUIDE / "sides.png")


def finding(page: Page) -> None:
    open_tab(page, "查找文书")
    page.get_by_label("关键词、案号或法条").fill("借条 本院认为:保证")
    press(page, "查找")
    expect(page.locator(".found mark").first).to_be_visible()
    take(page, GUIDE / "find.png")


def verifying(page: Page) -> None:
    open_tab(page, "核对引用")
    page.get_by_label("文稿", exact=True).fill(DRAFT)
    press(page, "核对")
    expect(page.locator("#verify tbody tr")).to_have_count(5)
    take(page, GUIDE / "verify.png")


def batching(page: Page) -> None:
    open_tab(page, "批量检索")
    form = page.locator("#batch-form")
    form.get_by_label("案情表").set_input_files(file("案情表.csv", SHEET))
    form.get_by_label("件数").fill("3")
    press(page, "开始批量检索")
    expect(page.locator("#batch .state")).to_have_text("已完成")
    expect(page.locator("#batch tbody tr")).to_have_count(3)
    take(page, GUIDE / "batch.png", 440)


def watching(page: Page) -> None:
    open_tab(page, "文书库")
    page.get_by_label("裁判文书", exact=True).set_input_files(
        file("新.jsonl", json.dumps(NEW_CASE))
    )
    press(page, "上传入库")
    expect(page.locator("#corpus .counts")).to_contain_text("新增 1")
    open_tab(page, "已保存的检索")
    press(page, "立即更新")
    expect(page.locator("td.change")).to_contain_text("新进")
    take(page, GUIDE / "watches.png", 320)


def main() -> None:
    command = [sys.executable, "-m", "leian", "demo", "--serve", "--port", "0"]
    expect.set_options(timeout=PATIENCE)
    with (
        subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8") as demo,
        sync_playwright() as playwright,
    ):
        try:
            lines = (re.search(r"http://\S+#/search/\d+", line) for line in demo.stderr)
            start = next(filter(None, lines))[0]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            page = browser.new_page(locale="zh-CN", viewport=WINDOW)
            page.set_default_timeout(PATIENCE)
            searching(page, start)
            for task in (finding, verifying, batching, watching):
                task(page)
        finally:
            demo.terminate()


if __name__ == "__main__":
    main()
