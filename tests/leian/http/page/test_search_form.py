"""Nothing typed in the search form is lost, or left behind for the next case."""

import json

import pytest
from playwright.sync_api import expect

from leian.commands.demo import FACTS

MORE = "另查明，被告已迁居外地。"
THEFT = "被告人在商场内趁人不备，窃得他人手机一部，价值三千元，后被抓获。"


@pytest.fixture
def form(page):
    return page.locator("#search-form")


def query_of(api, search_id):
    return api.get(f"searches/{search_id}").json()["query"]


def test_another_cause_takes_the_edits_along_and_is_not_left_for_the_next_case(
    page, user, api, form
):
    page.goto(api.url)
    user.search_anew(user.search)
    page.locator("#text").fill(FACTS + MORE)
    form.get_by_text("筛选").click()
    form.get_by_label("一审", exact=True).check()
    changed = user.search_anew(lambda: page.get_by_label("更改案由").select_option("民间借贷纠纷"))
    query = query_of(api, changed)
    assert (query["text"], query["causes"]) == (FACTS + MORE, ["民间借贷纠纷"])
    assert query["filters"]["instance"] == ["first"]

    cause = form.get_by_label("案由", exact=True)
    page.locator("#text").fill(MORE + FACTS.replace("20万", "30万"))
    expect(cause).to_have_value("民间借贷纠纷")
    page.locator("#text").fill(THEFT)
    expect(cause).to_have_value("")
    expect(form.get_by_role("button", name="仍用“民间借贷纠纷”")).to_be_visible()
    user.search_anew(lambda: user.press("检索类案"))
    expect(page.locator("#results h1")).to_have_text("盗窃罪")

    cause.fill("民间借贷纠纷")
    page.locator("#text").fill(FACTS)
    expect(cause).to_have_value("民间借贷纠纷")


def test_no_known_cause_is_named_in_chinese(page, user, serve, form):
    api = serve()
    text = "民事判决书\n经审理查明：甲乙二人因琐事发生争执，经多方劝解仍互不相让，遂诉至本院。"
    api.finished(api.upload("ingests", "a.jsonl", json.dumps({"text": text})))
    page.goto(api.url)
    user.search_anew(user.search)
    user.search_anew(lambda: page.get_by_label("更改案由").select_option(label="案由不明（1）"))
    expect(form.get_by_label("案由", exact=True)).to_have_value("案由不明")
    expect(page.locator("#causes [value=案由不明]")).to_have_count(1)
    again = user.search_anew(lambda: user.press("检索类案"))
    assert query_of(api, again)["causes"] == ["unknown"]
    assert user.english() == []


def test_typing_outlasts_a_reload_and_a_look_at_another_search(page, user, api, form):
    page.goto(api.url)
    page.locator("#text").fill(THEFT)
    page.reload()
    expect(page.locator("#text")).to_have_value(THEFT)
    first = user.search_anew(lambda: user.press("检索类案"))
    user.search_anew(user.search)
    page.locator("#text").fill(FACTS + MORE)
    form.get_by_text("筛选").click()
    form.get_by_label("省份").fill("浙江")
    page.get_by_label("选入报告：第 2 件").check()
    page.get_by_label("问题", exact=True).fill("借款是否")

    page.locator(f"#recent a[href='#/search/{first}']").click()
    expect(page.locator("#text")).to_have_value(THEFT)
    expect(form.get_by_label("省份")).to_have_value("")
    page.go_back()
    page.reload()
    expect(page.get_by_label("问题", exact=True)).to_have_value("借款是否")
    expect(page.locator("#text")).to_have_value(FACTS + MORE)
    expect(form.get_by_label("省份")).to_have_value("浙江")
    assert [box.is_checked() for box in page.locator("td.rank input").all()] == [False, True, False]

    user.answer_dialog(lambda: user.press("删除本次检索"), accept=True)
    expect(page.locator("#text")).to_have_value("")
    assert MORE not in page.evaluate("JSON.stringify(sessionStorage)")


def test_what_is_typed_during_a_search_is_kept(page, user, api):
    page.goto(api.url)
    with api.service.alone():
        user.search()
        page.locator("#text").fill(FACTS + MORE)
    expect(page.locator("td.case")).to_have_count(3)
    expect(page.locator("#text")).to_have_value(FACTS + MORE)


def test_every_dropped_file_is_read(page, user, api):
    page.goto(api.url)
    text = page.locator("#text")
    user.drop("#text", {"起诉状.txt": FACTS, "空.txt": "", "补充.txt": MORE})
    expect(text).to_have_value(f"{FACTS}\n\n{MORE}")
    expect(page.get_by_role("alert")).to_contain_text("空.txt")
    user.drop("#results", {"另案.txt": THEFT})
    expect(text).to_have_value(f"{FACTS}\n\n{MORE}\n\n{THEFT}")
    user.press("只用此文件")
    expect(text).to_have_value(THEFT)

    user.search_anew(lambda: user.press("检索类案"))
    user.drop("#text", {"下一案.txt": FACTS})
    expect(text).to_have_value(FACTS)


def test_an_empty_result_names_its_condition_and_drops_it(page, user, api, form):
    page.goto(api.url)
    form.get_by_text("筛选").click()
    form.get_by_label("再审", exact=True).check()
    form.get_by_label("须含词语").fill("借款 ＡＴＭ机")
    user.search_anew(user.search)
    expect(page.locator(".obstacle")).to_contain_text(["“审理程序：再审”和“须含词语："])
    loosened = user.search_anew(lambda: user.press("去掉并重新检索"))
    expect(page.locator("td.case")).to_have_count(3)
    filters = query_of(api, loosened)["filters"]
    assert (filters["instance"], filters["must"]) == ([], ["借款"])


def test_dates_are_read_as_people_type_them(page, user, api, form):
    page.goto(api.url)
    form.get_by_text("筛选").click()
    page.locator("#text").fill(FACTS)
    page.route("**/searches", lambda route: route.abort())
    for typed, expected in {
        "2020": ("2020-01-01", "2020-12-31"),
        "2020年2月": ("2020-02-01", "2020-02-29"),
        " ２０２０．３．５": ("2020-03-05",) * 2,
        "2020年11月15日": ("2020-11-15",) * 2,
        "20201115": ("2020-11-15",) * 2,
    }.items():
        for label in ("裁判日期自", "至"):
            form.get_by_label(label, exact=True).fill(typed)
        with page.expect_request("**/searches") as sent:
            user.press("检索类案")
        filters = sent.value.post_data_json["filters"]
        assert (filters["date_from"], filters["date_to"]) == expected


def test_what_is_refused_is_explained_in_chinese(page, user, api, form):
    for court in ("北京市朝阳区人民法院", "吉林省长春市朝阳区人民法院"):
        api.finished(api.upload("ingests", "a.txt", f"{court}\n刑事判决书\n经审理查明：{THEFT}"))
    page.goto(api.url)
    form.get_by_text("筛选").click()
    page.locator("#text").fill(FACTS)
    for label, typed, said in (
        ("案情", "", "请填写“案情”"),
        ("件数", "0", "1 至 1000 的整数"),
        ("裁判日期自", "2020-2-30", "有效的日期"),
        ("引用法条", "第几条", "第几条"),
        ("法院", "朝阳法院", "可能指多家法院"),
        ("省份", "火星", "火星"),
    ):
        field = form.get_by_label(label, exact=True)
        before = field.input_value()
        field.fill(typed)
        user.press("检索类案")
        expect(page.get_by_role("alert")).to_contain_text(said)
        assert user.english() == []
        field.fill(before)
