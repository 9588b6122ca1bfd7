"""What comes with an answer: its place, its values, its confidence and the summary."""

import datetime
import json
import random

import pytest

from engine.answering.calqa import calibration
from engine.answering.calqa.training.data import Example
from engine.answering.calqa.training.located import digest, parse_located
from engine.answering.calqa.training.synthetic_rulings import ruling_questions
from engine.answering.calqa.training.synthetic_yes_no import absent_questions, yes_no_questions
from engine.answering.provenance import detailed
from engine.errors import InputError
from engine.law.parse import parse
from engine.results.answers import Answer, Parsed, Span
from engine.results.summary import Spread, summarise

TEXT = (
    "某某县人民法院\n民事判决书\n（2019）某01民初1号\n原告：甲。\n被告：乙。\n"
    "原告甲诉称：被告向原告借款十余万元，每月还款500元，请求判令被告归还。\n"
    "经审理查明：2018年3月5日，被告向原告借款人民币9万元，约定月利率1.5%。\n"
    "本院认为，合法的借贷关系受法律保护。依照《中华人民共和国合同法》第二百零六条之规定，判决如下：\n"
    "被告乙于本判决生效之日起十日内归还原告甲借款本金80000元。\n案件受理费1800元，由被告乙负担。\n"
    "审判员　丙\n二〇一九年六月一日"
)
JUDGMENT = parse(TEXT)


def quoting(words):
    start = JUDGMENT.text.index(words)
    return detailed(Answer("span", (Span(words, start, start + len(words)),), (), 1), JUDGMENT)


@pytest.mark.parametrize(
    ("words", "section", "parsed"),
    [
        ("人民币9万元", "facts", Parsed("amount", 90_000)),
        ("80000", "ruling", Parsed("amount", 80_000)),
        ("1.5%", "facts", Parsed("rate", 18)),
        ("2018年3月5日", "facts", Parsed("date", datetime.date(2018, 3, 5))),
        ("十余万元", "facts", None),
        ("每月还款500元", "facts", None),
    ],
)
def test_a_quotation_has_its_section_and_a_value_only_if_exact(words, section, parsed):
    answer = quoting(words)
    assert (answer.section, answer.single_value) == (section, parsed)


def test_an_allegation_is_told_from_a_finding():
    assert (quoting("十余万元").voice, quoting("9万元").voice) == ("claim", "finding")


def test_the_summary_counts_every_answer_and_spreads_only_the_exact_ones():
    closed = [Answer(kind, (), (), 1) for kind in ("yes", "yes", "no", "unknown")]
    summary = summarise([*map(quoting, ("9万元", "80000", "1800元", "十余万元")), *closed])
    counts = summary.total, summary.span, summary.yes, summary.no, summary.unknown
    assert counts == (8, 4, 2, 1, 1)
    assert summary.spread == Spread("amount", 3, 80_000, 1800, 90_000)
    assert summarise(list(map(quoting, ("9万元", "1.5%", "2018年3月5日")))).spread is None


def test_an_overconfident_model_is_brought_down_to_how_often_it_is_right():
    rng = random.Random(0)
    sure, unsure = (Answer("yes", (), (), belief) for belief in (0.99, 0.6))
    marked = [(a, rng.random() < p) for a, p in ((sure, 0.7), (unsure, 0.3)) for _ in range(500)]
    fitted = calibration.fit(marked)
    assert calibration.calibrated(sure, fitted).confidence == pytest.approx(0.7, abs=0.05)
    assert calibration.calibrated(unsure, fitted).confidence == pytest.approx(0.3, abs=0.05)


def test_made_up_questions_quote_their_passage(demo_rows):
    judgments = [parse(row["text"]) for row in demo_rows.values()]
    made = list(ruling_questions(judgments, 30, seed=0))
    assert made == list(ruling_questions(judgments, 30, seed=0))
    assert len({example.passage for example in made}) >= 30
    for example in made:
        (answer,) = example.references
        if answer not in (("YES",), ("NO",)):
            assert set(answer) == {example.passage[start:end] for start, end in example.support}


def test_made_up_questions_on_the_reasoning_tell_what_was_refused_from_what_was_granted():
    view = (
        "本院认为，双方形成买卖合同关系。原告主张的律师费，缺乏合同依据，本院不予支持。"
        "原告主张的运费，于法有据，本院予以支持。"
    )
    text = (
        f"原告：甲。\n被告：乙。\n经审理查明：被告欠付货款。\n{view}判决如下：\n被告支付运费100元。"
    )
    made = [example for seed in range(20) for example in ruling_questions([parse(text)], 1, seed)]
    for item, expected in {"律师费": {"NO", "缺乏合同依据"}, "运费": {"YES", "100元"}}.items():
        assert {e.references[0][0] for e in made if item in e.question} == expected


def test_a_clause_settles_the_question_made_from_it_however_it_is_put():
    passage = "原告向被告交付了货物，但被告至今未支付货款，如被告不履行合同，应当承担违约责任。"
    given = [Example(1, "问", passage, "", ((),))]
    made = [example for seed in range(60) for example in yes_no_questions(given, 10, seed)]
    assert len(made) == 120
    for example in made:
        negative = "是否未" in example.question or "是否没有" in example.question
        happened = "货物" in example.question
        assert happened or "货款" in example.question
        assert example.references == (("YES" if happened != negative else "NO",),)


def test_a_question_on_an_act_that_a_passage_never_mentions_is_answered_unknown():
    sale, lease = "被告至今未支付货款。", "被告没有办理过户手续。"
    given = [Example(1, "问", passage, "", ((),)) for passage in (sale, lease)]
    made = [example for seed in range(20) for example in absent_questions(given, 10, seed)]
    assert {("货款" in e.question, e.passage, e.references) for e in made} == {
        (True, lease, ((),)),
        (False, sale, ((),)),
    }


def test_answers_stored_as_offsets_refuse_another_text():
    start = JUDGMENT.text.index("9万元")
    entry = {"document": "a", "question": "问", "kind": "span", "answers": [[[start, start + 3]]]}
    line = json.dumps(entry | {"digest": digest(JUDGMENT.text)})
    (example,) = parse_located(line, "f", lambda _: JUDGMENT)
    assert example.references == (("9万元",),)
    with pytest.raises(InputError, match="not the text that was labelled"):
        parse_located(line, "f", lambda _: parse(TEXT + "。"))


@pytest.mark.parametrize(
    ("found", "voice"),
    [
        ("原告称，起火原因是电池故障。", "claim"),
        ("丁陈述：当晚我在家。我看到火光。起火原因是电池故障。", None),
        ("原告称，当晚无人在家。消防部门认定起火原因是电池故障。", "finding"),
        ("某公司（以下简称：乙）生产的车因电池故障起火。", "finding"),
    ],
)
def test_words_that_the_findings_only_retell_are_no_finding(found, voice):
    judgment = parse(TEXT.replace("约定月利率1.5%。", f"约定月利率1.5%。{found}"))
    start = judgment.text.index("电池故障")
    answer = Answer("span", (Span("电池故障", start, start + 4),), (), 1)
    assert detailed(answer, judgment).voice == voice
