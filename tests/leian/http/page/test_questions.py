"""Questions put to a search's hits."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from engine.store.tables import answers

QUESTIONS = ("被告向原告借款多少元？", "借款是否有保证人？", "法院是否支持了利息？")


def opened(page, api, **search):
    """The route of the questions of a new search, which is then on the page."""
    search_id = api.search(rerank=False, **search)["search_id"]
    page.goto(f"{api.url}/#/search/{search_id}")
    return f"searches/{search_id}/questions"


def test_three_questions_have_totals_and_cover_nothing(page, user, api):
    path = opened(page, api)
    for question in QUESTIONS:
        user.ask(question)
    expect(page.locator("td.answer button")).to_have_count(9)
    for asked in api.get(path).json():
        heading = page.locator("th.answer", has_text=asked["question"])
        expect(heading).to_contain_text(f"共 {asked['summary']['total']} 件")
    expect(page.locator("th.answer", has_text=QUESTIONS[0])).to_contain_text("中位数")

    grid = page.locator("#results .grid")
    assert grid.evaluate("grid => grid.scrollWidth <= grid.clientWidth")
    for width in (1280, 1000):
        page.set_viewport_size({"width": width, "height": 720})
        grid.evaluate("grid => grid.scrollLeft = grid.scrollWidth")
        for chip in page.locator("tbody tr").first.locator(".elements .chip").all():
            assert chip.evaluate(
                """chip => {
                    chip.scrollIntoView({ block: "center" });
                    const { left, top } = chip.getClientRects()[0];
                    return chip.contains(document.elementFromPoint(left + 4, top + 4));
                }"""
            )
    assert user.english() == []


def test_unsure_is_told_from_unstated_and_left_out_of_the_totals(page, serve):
    api = serve()
    # Without the reversed judgment and its appeal, which count as one case.
    search_id = api.search(rerank=False, filters={"must_not": ["姚某"]})["search_id"]
    asked = api.post(f"searches/{search_id}/questions", json={"question": QUESTIONS[0]}).json()
    # Which answers the model doubts depends on its weights, so the stored ones are altered.
    with api.service.backends.database.write() as connection:
        ids = select(answers.c.id).filter_by(search_id=search_id).order_by(answers.c.id)
        for id, unsure in zip(connection.scalars(ids).all(), (True, False), strict=False):
            unknown = {"kind": "unknown", "spans": [], "parsed": [], "unsure": unsure}
            connection.execute(answers.update().filter_by(id=id), unknown)
    page.goto(f"{api.url}/#/search/{search_id}")
    unsure, unstated, _ = (page.locator("td.answer").nth(n) for n in range(3))
    expect(unsure.locator("span")).to_have_text("不确定")
    nearest = asked["answers"][0]["evidence"][0]["text"]
    expect(unsure.locator("q")).to_have_text(nearest)
    expect(unstated.locator("span")).to_have_text("未载明")
    expect(page.locator("th.answer small")).to_have_text(
        ["共 2 件：有答案 1，未载明 1", "另有 1 件不确定，未计入"]
    )
    unsure.get_by_role("button").click()
    lit = page.locator("#reader .hit mark.focus")
    expect(lit.first).to_be_in_viewport()
    assert nearest in "".join(lit.all_inner_texts())


@pytest.mark.parametrize("as_a_job", [False, True])
def test_a_question_in_progress_outlasts_a_reload(page, user, api, monkeypatch, as_a_job):
    if as_a_job:
        monkeypatch.setattr("leian.http.routes.searches.HITS_AT_ONCE", 2)
    path = opened(page, api)
    with api.service.alone():
        user.ask(QUESTIONS[0])
        expect(page.get_by_text("正在阅读…")).to_have_count(3)
        page.reload()
        expect(page.get_by_text("正在阅读…")).to_have_count(3)
    expect(page.locator("td.answer button")).to_have_count(3)
    assert [len(asked["answers"]) for asked in api.get(path).json()] == [3]


def test_a_question_is_removed_even_while_it_waits(page, user, api):
    path = opened(page, api)
    for question in QUESTIONS[:2]:
        user.ask(question)
    expect(page.locator("td.answer button")).to_have_count(6)
    user.answer_dialog(lambda: user.press(f"删除“{QUESTIONS[0]}”"), accept=True)
    with api.service.alone():
        user.ask(QUESTIONS[2])
        user.answer_dialog(lambda: user.press(f"删除“{QUESTIONS[2]}”"), accept=True)
        page.wait_for_timeout(200)
    page.wait_for_event("response", lambda response: response.status == 204)
    expect(page.locator("th.answer")).to_contain_text([QUESTIONS[1]])
    expect(page.locator("th.answer")).to_have_count(1)
    assert [asked["question"] for asked in api.get(path).json()] == [QUESTIONS[1]]


def test_a_question_that_is_refused_goes_back_into_the_box(page, user, api):
    opened(page, api)
    user.ask("？？")
    expect(page.get_by_role("alert")).to_contain_text("问题")
    expect(page.get_by_label("问题", exact=True)).to_have_value("？？")
    expect(page.locator("th.answer")).to_have_count(0)
