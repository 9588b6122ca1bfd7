"""The screen that checks a draft."""

from playwright.sync_api import expect

TRUE = "（2023）示0102民初1846号判决认为：“郑某是否使用借款不影响保证的效力。”"
FALSE = TRUE.replace("不影响", "<b>影响") + "另见（2021）示0102民初7777号。"


def test_a_pasted_draft_and_a_file(page, user, api):
    page.goto(api.url)
    user.open_tab("核对引用")
    page.get_by_label("文稿", exact=True).fill(FALSE)
    page.reload()
    user.press("核对")
    rows = page.locator("#verify tbody tr")
    expect(rows.locator(".tag")).to_have_text(["不一致", "库中没有", "已找到"])
    expect(rows.first).to_contain_text("借款<b>影响")
    rows.first.get_by_role("button", name="周某与吴某某").click()
    expect(page.locator("#judgment mark.quoted").first).to_be_visible()
    user.press("关闭")

    file = {"name": "代理词.txt", "mimeType": "text/plain", "buffer": TRUE.encode("gb18030")}
    user.drop("#verify", {"甲.txt": TRUE, "乙.txt": TRUE})
    expect(page.get_by_role("alert")).to_contain_text("一次只能核对一份")
    picker = page.get_by_label("文稿文件")
    assert "替换" in user.answer_dialog(lambda: picker.set_input_files(file), accept=True)
    expect(rows.locator(".tag")).to_have_text(["已找到", "已找到"])
    expect(page.get_by_label("文稿", exact=True)).to_have_value(TRUE)
