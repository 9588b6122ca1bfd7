"""Keys."""

from playwright.sync_api import expect


def test_the_page_asks_for_a_key(page, user, serve):
    key = "read-key-0123456789"
    page.goto(serve(server={"read_keys": [key]}).url)
    for typed, prompt in (("wrong", "需要访问密钥"), (key, "密钥不正确")):
        expect(page.locator("#key .hint")).to_contain_text(prompt)
        page.get_by_label("密钥", exact=True).fill(typed)
        user.press("进入")
    user.search()
    expect(page.locator("td.case")).to_have_count(3)


def test_clearing_erases_on_the_server_what_a_read_key_found(page, user, serve):
    read, write = "read-key-0123456789", "write-key-0123456789"
    api = serve(server={"read_keys": [read], "write_keys": [write]})
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(api.url)
    page.get_by_label("密钥", exact=True).fill(read)
    user.press("进入")
    user.search()
    user.press("保存检索")
    page.locator("#save").get_by_label("名称").fill("甲案")
    user.press("保存")
    page.get_by_label("密钥", exact=True).fill(write)
    with page.expect_response(lambda response: response.status == 201):
        user.press("进入")
    user.press("清除")
    expect(page.locator("td.case")).to_have_count(0)
    expect(page.get_by_label("案情", exact=True)).to_have_value("")
    status = api.service.leian.status()
    assert (status.searches, status.saved_searches) == (1, 0)

    page.goto(f"{api.url}/#/corpus/1")
    user.press("删除任务")
    expect(page.locator("#corpus h1")).to_have_text("文书库")
    assert api.service.leian.jobs.latest() == []


def test_a_mistyped_write_key_leaves_the_read_key(page, user, serve):
    read = "read-key-0123456789"
    page.goto(serve(server={"read_keys": [read], "write_keys": ["write-key-0123456789"]}).url)
    page.get_by_label("密钥", exact=True).fill(read.replace("0", "０"))
    user.press("进入")
    user.search()
    user.press("保存检索")
    user.press("保存")
    expect(page.locator("#key .hint")).to_contain_text("需要写入密钥")
    page.get_by_label("密钥", exact=True).fill("write-key-012345678")
    user.press("进入")
    expect(page.locator("#key .hint")).to_contain_text("密钥不正确")
    page.locator("#key").get_by_role("button", name="取消").click()
    page.reload()
    expect(page.locator("td.case")).to_have_count(3)
    expect(page.locator("#key")).to_be_hidden()
