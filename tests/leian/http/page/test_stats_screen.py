"""The cases for and against, and statistics."""

import json
import shutil
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.decided_cases import LOAN

MARKUP = "<img src=x onerror=alert(1)>"
# Where a bar or a point of a chart's first data set is, and all of its data.
DRAWN = """(canvas, place) => {
    const chart = Chart.getChart(canvas);
    const { x, y } = chart.getDatasetMeta(0).data[place].getCenterPoint();
    return { at: { x, y }, sets: chart.data.datasets.map(({ label, data }) => ({ label, data })) };
}"""


@pytest.fixture
def api(serve, decided_folder, tmp_path):
    return serve(data_dir=shutil.copytree(decided_folder, tmp_path / "decided"))


def address(api, **asked):
    return f"{api.url}/#/stats/{quote(json.dumps(asked))}"


def test_a_search_leads_to_the_cases_each_way_from_either_side(page, user, api):
    page.goto(api.url)
    user.search(LOAN)
    user.press("正反类案")
    adverse = page.get_by_role("region", name="对原告不利")
    expect(adverse.locator("h2")).to_contain_text("9 件")
    expect(adverse.locator("article")).to_have_count(5)
    expect(adverse).to_contain_text("不能证明借贷合意")
    expect(page.get_by_role("region", name="对原告有利")).to_contain_text("本案：")
    separators = page.get_by_role("region", name="胜负与什么有关")
    expect(separators).to_contain_text("12 件中 12 件")
    expect(page.locator("#stats")).to_contain_text("不能预测")
    assert user.english() == []

    separators.get_by_role("button", name="1", exact=True).click()
    expect(page.locator("#behind li")).to_have_count(1)
    page.keyboard.press("Escape")
    adverse.get_by_role("link", name="显示更多").click()
    expect(adverse.locator("article")).to_have_count(9)
    adverse.locator("article", has_text="不能证明").first.locator(".title").click()
    expect(page.locator("#judgment mark.quoted").last).to_contain_text("不予支持")
    page.keyboard.press("Escape")

    page.get_by_role("link", name="站在被告一方").click()
    expect(page.get_by_role("region", name="对被告有利").locator("h2")).to_contain_text("9 件")
    expect(separators).to_contain_text("10 件中 9 件")


def test_a_theft_with_circumstances_is_drawn_and_a_point_opens_its_judgment(page, user, api):
    page.goto(address(api, search=2))
    page.get_by_role("link", name="按本案的罪名、金额和情节").click()
    sentences = page.locator(".sentences")
    expect(sentences).to_contain_text("金额不高于100,000元")
    expect(sentences).to_contain_text("中位数 30个月（3 人）")
    expect(sentences).to_contain_text("2 人，占 66.7%")
    expect(sentences).to_contain_text("数罪并罚 1")
    assert user.english() == []

    scatter = page.get_by_role("img", name="涉案金额与刑期，本案 50,000元")
    scatter.scroll_into_view_if_needed()
    drawn = scatter.evaluate(DRAWN, 0)
    assert [one["label"] for one in drawn["sets"]] == ["实刑", "缓刑", "本案 50,000元"]
    scatter.click(position=drawn["at"])
    expect(page.locator("#judgment .text mark.focus")).to_contain_text("二年六个月")
    page.keyboard.press("Escape")

    page.get_by_role("group", name="法院认定了").get_by_label("退赃退赔").uncheck()
    user.press("开始统计")
    expect(sentences).to_contain_text("（4 人）")
    page.go_back()
    expect(sentences).to_contain_text("（3 人）")


def test_a_look_up_is_counted_and_each_figure_opens_its_cases(page, user, api):
    text = api.get("documents/loan-lost-0").json()["text"]
    row = json.dumps({"id": "loan-lost-0", "title": MARKUP, "text": text})
    api.finished(api.upload("ingests", "decided.jsonl", row))
    page.goto(f"{api.url}/#/find/{quote(json.dumps({'query': '借款'}))}")
    user.press("统计")
    principal = page.locator(".claims tr", has_text="借款本金")
    principal.get_by_title("借款本金：不予支持").click()
    expect(page.locator("#behind li")).to_have_count(8)
    expect(page.locator("#behind")).to_contain_text(MARKUP)
    page.keyboard.press("Escape")

    bars = page.get_by_role("img", name="借款本金判付金额：")
    bars.scroll_into_view_if_needed()
    bars.click(position=bars.evaluate(DRAWN, 0)["at"])
    expect(page.locator("#behind .value")).to_have_text(["20,000元"])
    page.keyboard.press("Escape")
    assert "借款本金" in user.workbook("导出 Excel")

    page.get_by_label("本案金额").fill("很多")
    user.press("开始统计")
    expect(page.get_by_role("alert")).to_contain_text("很多")
    expect(page.locator("#stats .work")).to_be_empty()
