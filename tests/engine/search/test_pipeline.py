import datetime

import pytest

from engine.law.parse import parse
from engine.search import reasons
from leian import Filters, InputError, Leian, NotFoundError, Settings
from leian.commands.demo import FACTS


def ids(result):
    return [hit.id for hit in result.hits]


@pytest.mark.parametrize(
    ("facts", "cause"),
    [
        (FACTS, "民间借贷纠纷"),
        ("被告人趁无人之机窃取他人手机一部，后被抓获归案。", "盗窃罪"),
        ("被告驾驶轿车撞伤骑电动车的原告，交警认定被告负全部责任。", "机动车交通事故责任纠纷"),
        ("公司未与我签订书面劳动合同，又违法解除劳动关系。", "劳动争议"),
    ],
)
def test_the_cause_is_inferred_and_comes_first(corpus, facts, cause):
    result = corpus.search(facts, rerank=False)
    assert (result.causes[0], result.cause_inferred) == (cause, True)
    assert {hit.causes for hit in result.hits[:3]} == {(cause,)}
    assert {name for hit in result.hits for name in hit.causes} <= set(result.causes)


def test_a_search_is_stored_whole_with_each_stage(empty, demo_file):
    empty.ingest(demo_file)
    result = empty.search(FACTS, k=5)
    assert "demo-01" in ids(result)[:3]
    assert [hit.rank for hit in result.hits] == [1, 2, 3, 4, 5]
    assert all(hit.scores.lfesm > 0 and hit.scores.fused > 0 for hit in result.hits)
    assert (result.query.text, result.log_position) == (FACTS, 40)
    assert result.versions.lfesm == empty.status().models["lfesm"]
    with Leian(empty.settings) as again:
        assert again.stored_search(result.search_id) == result
        assert again.search(FACTS, k=5).hits == result.hits


def test_reasons_quote_both_cases(corpus):
    hit = next(hit for hit in corpus.search(FACTS).hits if hit.id == "demo-01")
    text = corpus.show(hit.id).text
    verdicts = {element.name: element.verdict for element in hit.elements}
    assert verdicts["guarantor"] == verdicts["annual_rate"] == verdicts["delivery"] == "agree"
    assert hit.snippet in text
    assert hit.passages
    for ours, theirs in [
        *((e.query, e.hit) for e in hit.elements),
        *(([p.query], [p.hit]) for p in hit.passages),
    ]:
        assert all(FACTS[s.start : s.end] == s.text for s in ours)
        assert all(text[s.start : s.end] == s.text for s in theirs)


def test_causes_are_normalised_and_several_are_a_union(corpus):
    result = corpus.search(FACTS, causes=["盗窃", "劳动争议", "抢劫罪"], k=100, rerank=False)
    assert not result.cause_inferred
    assert len(result.hits) == 7 + 5
    assert len(corpus.search(FACTS, any_cause=True, k=100, rerank=False).hits) == 40


def test_like_leaves_the_judgment_itself_out_and_groups_a_series(corpus):
    result = corpus.search(like="demo-11")
    assert set(ids(result)[:2]) == {"demo-12", "demo-13"}
    assert "demo-11" not in ids(result)
    assert [hit.group for hit in result.hits] == [1, 1] + [None] * 8
    assert not result.cause_inferred


def test_a_hit_under_the_other_interest_rule_says_so(corpus):
    notes = {hit.id: hit.notes for hit in corpus.search(FACTS, k=18).hits}
    assert "24%" in notes["demo-05"][0]
    assert notes["demo-01"] == ()


def test_filters_bind_every_hit(corpus):
    since = datetime.date(2022, 1, 1)
    filters = Filters(date_from=since, must=("保证",), court_level=("basic",))
    found = corpus.search(FACTS, filters=filters, k=40, rerank=False)
    every = [corpus.show(f"demo-{n:02}") for n in range(1, 19)]
    passing = {
        d.id for d in every if d.date >= since and "保证" in d.text and d.court_level == "basic"
    }
    assert set(ids(found)) == passing != set()
    assert corpus.search(FACTS, filters=Filters(must=("航空母舰",))).hits == ()


def test_more_hits_than_the_rerank_depth_are_all_reranked(corpus):
    with Leian(Settings(data_dir=corpus.settings.data_dir, search={"rerank_depth": 2})) as shallow:
        assert [hit.closeness is not None for hit in shallow.search(FACTS, k=6).hits] == [True] * 6


def test_ten_small_ingests_equal_one_large_one(corpus, demo_rows, jsonl, tmp_path):
    rows = list(demo_rows.values())
    with Leian(Settings(data_dir=tmp_path / "piecemeal")) as other:
        for part in range(10):
            other.ingest(jsonl(f"{part}.jsonl", *rows[part::10]))
        assert ids(other.search(FACTS)) == ids(corpus.search(FACTS))


def test_compare_flips_with_its_arguments(corpus):
    a, b, c = map(corpus.show, ("demo-11", "demo-12", "demo-06"))
    one, other = corpus.compare(a, b, c), corpus.compare(a, c, b)
    assert one.closer == other.closer == "demo-12"
    assert one.probability == pytest.approx(other.probability, abs=1e-3)
    assert one.others[0].closeness > one.others[1].closeness


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"text": " \n。"}, "the query is empty"),
        ({"text": "借" * 100_001}, "100,000"),
        ({"text": FACTS, "k": 0}, "1 to 1,000"),
        ({"text": FACTS, "k": 1001}, "1 to 1,000"),
        ({"text": FACTS, "causes": "民间借代纠纷"}, "try 民间借贷纠纷"),
        ({"text": FACTS, "causes": "盗窃", "any_cause": True}, "not both"),
        ({"text": FACTS, "like": "demo-01"}, "not both"),
        ({"text": "zzzz qqqq"}, "cannot be inferred"),
        ({"text": FACTS, "filters": Filters(court_level=("top",))}, "top"),
        ({"like": "demo-99"}, "demo-99"),
    ],
)
def test_a_mistake_is_named_and_leaves_nothing_behind(corpus, arguments, message):
    with pytest.raises((InputError, NotFoundError), match=message):
        corpus.search(**arguments)
    assert (corpus.status().searches, corpus.status().unfinished_jobs) == (0, ())


def test_an_empty_corpus_says_to_ingest(empty):
    with pytest.raises(InputError, match="leian ingest"):
        empty.search(FACTS)


def test_a_snippet_prefers_what_happened_to_a_defence_in_the_same_words():
    found = f"经审理查明：充电宝在卧室自燃。{'其余从略。' * 30}"
    defence = f"被告辩称：充电宝在卧室自燃起火不实。{'不同意。' * 40}"
    hit = parse(f"原告诉称：请求赔偿。{defence}{found}本院认为，略。")
    assert "查明" in reasons.snippets(parse("充电宝在卧室自燃起火"), [hit])[0]


def test_a_question_finds_the_reasoning_and_shows_it(corpus, jsonl):
    ruled = "信鸽归巢后所有权不因饲喂而转移，被告应当返还。"
    text = f"原告诉称：被告欠款不还。本院认为，合法的关系受法律保护。{ruled}判决如下：驳回起诉。"
    corpus.ingest(jsonl("one.jsonl", {"id": "鸽", "text": text, "cause": "返还原物纠纷"}))
    hit = corpus.search("信鸽归巢后的所有权").hits[0]
    assert (hit.id, hit.holding.text, hit.citable) == ("鸽", ruled, False)
    assert corpus.show("鸽").text[hit.holding.start : hit.holding.end] == ruled


def test_no_hit_is_close_without_the_distinctive_fact(corpus):
    result = corpus.search("公司未与我签订书面劳动合同，又因我不肯加入劳务派遣违法解除劳动合同。")
    assert result.missing_facts == ("劳务派遣",)
    assert {hit.close for hit in result.hits} == {False}


def test_a_story_of_theft_puts_thefts_before_a_murder_with_a_theft(corpus, jsonl):
    story = "小偷半夜撬门入室，偷了现金和手机"
    text = "被告人因琐事持刀杀害他人。被告人另于半夜入室，窃取现金和手机，后被抓获。"
    corpus.ingest(jsonl("both.jsonl", {"id": "both", "text": text, "cause": "故意杀人罪、盗窃罪"}))
    hits = corpus.search(f"{story}，后来被抓到了").hits
    assert hits[0].causes == ("盗窃罪",)
    assert [hit.close for hit in hits if hit.id == "both"] == [False]


def test_a_likely_cause_that_the_corpus_lacks_is_named(corpus):
    result = corpus.search("原告被被告饲养的狗咬伤，注射了狂犬疫苗，要求狗主人赔偿")
    assert result.absent_cause == result.cause_candidates[0].cause == "饲养动物损害责任纠纷"
    assert {hit.close for hit in result.hits} == {False}
    assert corpus.stored_search(result.search_id) == result


def test_a_given_cause_is_strict_and_close_cases_elsewhere_are_counted(corpus):
    result = corpus.search(FACTS, causes="劳动争议")
    assert {hit.causes for hit in result.hits} == {("劳动争议",)}
    assert (result.elsewhere[0].cause, result.cause_candidates) == ("民间借贷纠纷", ())


def test_a_fragment_ranks_below_a_judgment_that_is_as_like(corpus, jsonl):
    fragment = {
        "id": "a",
        "text": parse(corpus.show("demo-01").text).facts[:-8],
        "cause": "民间借贷纠纷",
    }
    corpus.ingest(jsonl("fragment.jsonl", fragment))
    order = ids(corpus.search(FACTS, k=20))
    assert order.index("demo-01") < order.index("a")


@pytest.mark.parametrize("rerank", [True, False])
def test_a_reversed_judgment_follows_its_replacement(corpus, rerank):
    hits = corpus.search(FACTS, k=18, rerank=rerank).hits
    ranks = {hit.id: hit.rank for hit in hits}
    assert {ranks[hit.reversed_by] < hit.rank for hit in hits if hit.reversed_by} == {True}


def test_an_index_of_another_layout_is_built_again(corpus):
    (marker,) = corpus.settings.data_dir.glob("indexes/*/text/*/layout-*")
    marker.unlink()
    assert corpus.search(FACTS, rerank=False).hits
    assert not marker.parent.exists()
