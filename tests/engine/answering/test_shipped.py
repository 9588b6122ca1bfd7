"""The shipped weights, on the real encoder."""

import pytest

from engine.answering.calqa.answerer import CalqaAnswerer
from engine.law.judgment import Judgment


@pytest.fixture(scope="module")
def answerer():
    return CalqaAnswerer.load()


@pytest.mark.parametrize(
    ("question", "text", "answer"),
    [
        ("借款多少？", "被告向原告借款五万元至今未还", "五万元"),
        ("借款多少？", "原告  张某　出借５万元", "５万元"),
        ("保证人是谁？", "被告李某、赵某。保证人为赵某。", "赵某"),
    ],
)
def test_a_span_is_cut_from_the_text_at_the_mention_that_answers(answerer, question, text, answer):
    (span,) = answerer.answer([question], Judgment(text))[0].spans
    assert (span.text, span.start, span.end) == (
        answer,
        text.rindex(answer),
        text.rindex(answer) + len(answer),
    )


def test_an_answer_is_found_in_a_long_document_and_only_its_key_segments_are_encoded(
    answerer, demo_rows
):
    others = [demo_rows[f"demo-{n}"]["text"] for n in range(19, 30)]
    text = "\n".join([*others[:6], demo_rows["demo-01"]["text"], *others[6:]])
    answerer.cache.clear()
    (answer,) = answerer.answer(["被告向原告借款多少元？"], Judgment(text))
    assert answer.strings == ["180000元"]
    assert any(e.start <= answer.spans[0].start < e.end for e in answer.evidence)
    assert answerer.cache.currsize < 1100 < len(text) / 5


def test_yes_no_and_unknown(answerer, demo_rows):
    questions = ["被告是否向原告出具了借条？", "交通事故中受伤的是谁？"]
    yes, unknown = answerer.answer(
        questions, Judgment(demo_rows["demo-04"]["text"].replace("借款合同", "借条"))
    )
    assert (yes.kind, unknown.kind, unknown.evidence) == ("yes", "unknown", ())
    assert yes.evidence


@pytest.mark.parametrize("text", ["", "。\n。", "[SEP][CLS]", "𠮷" * 3000, "1" * 600])
def test_odd_text_gets_an_answer_that_quotes_it_truly(answerer, text):
    for answer in answerer.answer(["多少？", "？", "问" * 200], Judgment(text)):
        assert all(text[s.start : s.end] == s.text for s in answer.spans + answer.evidence)
        assert 0 <= answer.confidence <= 1
