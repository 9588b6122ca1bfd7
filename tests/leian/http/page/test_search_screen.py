"""The search screen, and the reader that opens from it."""

import json
import re

import docx
from playwright.sync_api import expect

from leian.commands.demo import FACTS

QUESTION = "被告向原告借款多少元？"


def test_search_compare_ask_and_export(page, user, api):
    page.goto(api.url)
    user.search()
    expect(page.locator("#results h1")).to_have_text("民间借贷纠纷")
    expect(page.get_by_text("案由系推断")).to_be_visible()
    found = api.get(f"searches/{user.shown_id}").json()
    hits = found["hits"]
    expect(page.locator("td.case .title")).to_have_text([hit["title"] for hit in hits])
    for chart in page.locator("figure").all():
        assert sum(map(int, chart.locator(".bars b").all_inner_texts())) == 3

    user.press(hits[0]["title"])
    page.locator("#reader button.element", has_text="借款本金").click()
    principal = next(e for e in hits[0]["elements"] if e["name"] == "principal")
    for side in ("query", "hit"):
        lit = page.locator(f"#reader .{side} mark.focus")
        assert "".join(lit.all_inner_texts()) == principal[side][0]["text"]
        expect(page.locator(f"#reader .{side} mark.attended").first).to_be_visible()
    assert user.english() == []
    expect(page.locator("#reader h3.element")).not_to_contain_text(["载明"])
    user.press("下一件")
    expect(page.locator("#reader h2")).to_contain_text(hits[1]["title"])
    page.keyboard.press("Escape")

    user.ask(QUESTION)
    answers = page.locator("td.answer button")
    expect(answers).to_have_count(3)
    (asked,) = api.get(f"searches/{found['search_id']}/questions").json()
    place, answer = next((n, a) for n, a in enumerate(asked["answers"]) if a["spans"])
    answers.nth(place).click()
    quoted = page.locator("#reader .hit mark.quoted.focus")
    expect(quoted.first).to_be_in_viewport()
    assert "".join(quoted.all_inner_texts()) == "".join(span["text"] for span in answer["spans"])
    page.reload()
    expect(answers).to_have_count(3)

    assert {QUESTION, hits[2]["case_number"]} <= user.workbook("导出 Excel")
    page.get_by_label("选入报告：第 2 件").check()
    user.press("检索报告")
    page.get_by_label("审理本案的法院").fill(hits[1]["court"])
    with page.expect_request("**/report") as sent:
        report = docx.Document(user.downloaded("生成报告"))
    assert sent.value.post_data_json["hits"] == [hits[1]["id"]]
    assert hits[1]["case_number"] in "".join(report.element.itertext())


def test_a_dropped_file_a_filter_and_another_cause(page, user, api):
    page.goto(api.url)
    user.drop("#text", {"案情.txt": FACTS})
    expect(page.locator("#text")).to_have_value(FACTS)
    form = page.locator("#search-form")
    form.get_by_text("筛选").click()
    form.get_by_label("二审").check()
    user.press("检索类案")
    expect(page.locator("td.case .title")).to_have_text([re.compile("二审")] * 2)
    page.get_by_label("更改案由").select_option("盗窃罪")
    expect(page.get_by_text("没有符合条件的文书")).to_be_visible()
    form.get_by_label("案由", exact=True).fill("抢夺罪")
    user.press("检索类案")
    expect(page.get_by_role("alert")).to_contain_text("库中没有案由为“抢夺罪”的文书")


def test_a_claim_and_its_award_are_each_a_click_from_their_words(page, user, api):
    page.goto(api.url)
    user.search()
    page.locator(".held button", has_text="借款本金").first.click()
    hits = api.get(f"searches/{user.shown_id}").json()["hits"]
    hit, claim = next((h, c) for h in hits for c in h["claims"] if c["kind"] == "principal")
    text = api.get(f"documents/{hit['id']}").json()["text"]
    lit = page.locator("#reader .hit mark.focus")
    expect(lit.first).to_be_in_viewport()
    ordered = claim["evidence"][0]
    assert text[ordered["start"] : ordered["end"]] in "".join(lit.all_inner_texts())
    page.locator("#reader div.claim", has_text="借款本金").locator("button").first.click()
    assert "".join(lit.all_inner_texts()) == text[claim["start"] : claim["end"]]


def test_a_likely_cause_is_one_click_and_a_hit_shows_its_reasoning(page, user, api):
    page.goto(api.url)
    user.search("被告借款买狗，到期未还，出具借条，约定利息")
    expect(page.locator("td.case .holding").first).to_contain_text("说理：")
    expect(page.get_by_text("以下案件都没有提到：狗")).to_be_visible()
    page.goto(api.url)
    user.search("被告欠原告钱不还，写了欠条")
    page.locator(".remarks .causes button", has_text="民间借贷纠纷").click()
    expect(page.get_by_text("案由系推断")).to_be_hidden()
    expect(page.locator("#results h1")).to_have_text("民间借贷纠纷")


def test_lists_in_the_filters(page, user, api):
    page.goto(api.url)
    form = page.locator("#search")
    form.locator("summary", has_text="筛选").click()
    form.get_by_label("省份").fill("浙江，江苏")
    form.get_by_label("不含词语").fill("担保、保证,抵押 10,000元，“本金、利息”")
    for label in ("部分支持", "被告胜诉", "只看可引用的（有案号和裁判结果）"):
        form.get_by_label(label, exact=True).check()
    user.search()
    expect(page.locator("#results h1")).to_be_visible()
    filters = api.get(f"searches/{user.shown_id}").json()["query"]["filters"]
    assert filters["province"] == ["浙江", "江苏"]
    assert (filters["outcome"], filters["winner"]) == (["partly_upheld"], ["defendant"])
    assert filters["citable"] is True
    assert filters["must_not"] == ["担保", "保证", "抵押", "10,000元", "“本金、利息”"]
    expect(form.get_by_label("不含词语")).to_have_value("担保 保证 抵押 10,000元 “本金、利息”")


def test_a_number_in_the_box(page, user, api):
    (hit,) = api.post("searches", json={"text": FACTS, "k": 1, "rerank": False}).json()["hits"]
    typed = hit["case_number"].replace("（", "(").replace("）", ") ")
    assert api.get(f"documents/{typed}").json()["id"] == hit["id"]
    page.goto(api.url)
    user.search(typed)
    expect(page.locator(".looked-up")).to_contain_text("共 1 份")
    user.press(hit["title"])
    expect(page.locator("#reader h2")).to_contain_text(hit["title"])
    page.keyboard.press("Escape")
    user.search("（1999）某民初字第1号")
    expect(page.get_by_text("库中没有案号或编号为")).to_be_visible()


def test_the_page_shades_nothing_outdated_in_the_new_text(page, serve, demo_rows):
    api, row = serve(), demo_rows["demo-01"]
    found = api.search()
    api.post(f"searches/{found['search_id']}/questions", json={"question": QUESTION})
    corrected = json.dumps(row | {"text": row["text"].replace("180000", "90000")})
    assert api.finished(api.upload("ingests", "new.jsonl", corrected))["outcomes"] == {"updated": 1}
    page.goto(f"{api.url}/#/search/{found['search_id']}")
    expect(page.locator("td.case .tag.outdated")).to_have_count(1)
    expect(page.locator("td.answer .tag.outdated")).to_have_count(1)
    expect(page.locator("th.answer")).to_contain_text("1 件已过时")
    page.get_by_role("button", name=row["title"], exact=True).click()
    expect(page.locator("#reader .hit .text")).to_contain_text("90000")
    expect(
        page.locator("#reader .hit .text mark:is(.agree, .differ, .attended, .quoted)")
    ).to_have_count(0)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="重新检索").click()
    expect(page.locator(".outdated:visible")).to_have_count(0)
