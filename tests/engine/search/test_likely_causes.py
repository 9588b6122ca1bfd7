import json
from collections import Counter
from pathlib import Path

import pytest

from engine.index.text.tantivy import TantivyIndex
from engine.law.judgment import Judgment
from engine.law.reference.causes import are_kin
from engine.results.changes import Changes, Entry
from engine.search import cause_model
from engine.search.likely_causes import MOST_SEARCHED, likely_causes

STORIES = (Path(__file__).parents[2] / "cases/causes.jsonl").read_text("utf-8").splitlines()
LOAN = "被告向原告借款并出具借条，到期后没有归还"
FISHING = "被告在禁渔期使用电鱼工具捕捞水产品"


@pytest.fixture
def likely(tmp_path):
    """Over a corpus of (family, facts) pairs, whose keys are their places."""

    def run(rows, query, deleted=()):
        text = TantivyIndex(tmp_path / "text")
        entries = [Entry(key, 1, (c,), Judgment(facts)) for key, (c, facts) in enumerate(rows)]
        text.apply(Changes(entries, {}, 1))
        return likely_causes(
            text,
            query,
            lambda keys: {key: (rows[key][0],) for key in keys if key not in deleted},
            Counter(cause for key, (cause, _) in enumerate(rows) if key not in deleted),
        )

    return run


def test_plain_stories_get_their_cause_even_where_the_corpus_lacks_it(corpus):
    for story in map(json.loads, STORIES):
        assert corpus.search(story["text"], rerank=False).causes[0] in story["causes"], story


def test_what_follows_a_crime_does_not_change_its_charge():
    conduct = "被告人翻窗进入仓库，窃取电缆"
    model = cause_model.shipped()
    assert model.log_odds(f"{conduct}，自首，退赃，取得谅解") == model.log_odds(conduct)


def test_a_cause_that_only_this_corpus_has_is_learned_from_it(likely):
    facts = "承运人迟延发射，卫星未能进入约定轨道，被告拒绝退还发射费用"
    rows = [("民间借贷纠纷", LOAN)] * 50 + [("航天发射案", facts)]
    assert next(iter(likely(rows, facts).weights)) == "航天发射案"


def test_a_big_cause_does_not_swamp_a_rare_one_that_matches_better(likely):
    rows = [("盗窃罪", "被告使用工具盗窃产品")] * 200 + [("非法捕捞水产品罪", FISHING)]
    assert next(iter(likely(rows, FISHING).weights)) == "非法捕捞水产品罪"


def test_a_civil_story_searches_its_kin_and_no_crime(likely):
    causes = ["民间借贷纠纷", "借款合同纠纷", "诈骗罪", *(f"杂项{n}" for n in range(9))]
    found = likely([(cause, LOAN) for cause in causes[:3]] + [("离婚纠纷", "感情破裂")], LOAN)
    assert list(found.weights) == causes[:2]
    assert 1 == found.weights[causes[0]] >= found.weights[causes[1]]
    assert sum(found.probabilities.values()) == pytest.approx(1)
    assert len(likely([(cause, LOAN) for cause in causes], LOAN).weights) == MOST_SEARCHED


def test_judgments_of_no_known_cause_are_searched_when_they_are_near(likely):
    rows = [("unknown", LOAN), ("民间借贷纠纷", f"{LOAN}本金")]
    assert list(likely(rows, LOAN).weights) == ["民间借贷纠纷", "unknown"]
    assert list(likely(rows, LOAN, deleted=[1]).weights) == ["unknown"]


def test_a_crime_told_briefly_gives_another_charge_little_weight(likely):
    after = "案发后自首，如实供述，赔偿损失，取得谅解"
    rows = [("盗窃罪", "被告人窃取手机"), ("故意伤害罪", f"被告人殴打他人，{after}")]
    found = likely(rows, f"被告人偷了手机，{after}")
    assert found.weights["盗窃罪"] == 1
    assert found.weights.get("故意伤害罪", 0) < 0.5


def test_no_match_is_no_cause(likely):
    rows = [("民间借贷纠纷", LOAN)]
    assert not likely(rows, LOAN, deleted=[0]).weights
    assert not likely(rows, "专利侵权").weights


@pytest.mark.parametrize(
    ("other", "kin"),
    [
        ("借款合同纠纷", True),
        ("金融借款合同纠纷", True),
        ("买卖合同纠纷", False),
        ("诈骗罪", False),
    ],
)
def test_kin_share_a_narrow_parent(other, kin):
    assert are_kin("民间借贷纠纷", other) == are_kin(other, "民间借贷纠纷") == kin
