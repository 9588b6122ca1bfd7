import json
from itertools import pairwise

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engine.answering.calqa.network.batch import Batch, KeySegments, Piece
from engine.answering.calqa.network.config import CalqaConfig
from engine.answering.calqa.network.encoder import Encoder
from engine.answering.calqa.network.model import Calqa
from engine.answering.calqa.network.overlap import overlap
from engine.answering.calqa.network.responder import multi_label_loss
from engine.answering.calqa.network.segments import segment
from engine.answering.calqa.training.data import Example, parse_examples
from engine.answering.calqa.training.sampling import target_of
from engine.answering.calqa.training.scoring import against_references, f1, score
from engine.errors import InputError
from engine.law.judgment import Judgment
from engine.law.text.sentences import sentences_around
from engine.law.text.width import narrowed_in_place
from engine.results.answers import Answer, Span

SMALL = CalqaConfig(encoder_width=32, vocabulary=100, width=16, sifter_width=8, span_tokens=8)


@pytest.fixture(scope="module")
def encoder(tiny_encoder):
    return Encoder(tiny_encoder, (1, 2), torch.device("cpu"))


def excerpt_of(encoder, text, limit=12):
    starts, tokens = zip(*encoder.segments(Judgment(text), limit), strict=True)
    return KeySegments(list(map(Piece, tokens, encoder.encode(tokens), starts)))


@given(st.text("借款，。；1\n", max_size=300), st.integers(1, 40))
def test_segments_tile_the_text(text, limit):
    spans = segment(text, limit)
    assert "".join(text[start:end] for start, end in spans) == text
    assert all(0 < end - start <= limit for start, end in spans)


@pytest.mark.parametrize(
    ("text", "limit", "segments"),
    [
        ("一二三。四五，六七。八九。", 9, ["一二三。", "四五，六七。八九。"]),
        ("一二三，四五六，七八。", 7, ["一二三，", "四五六，七八。"]),
        ("借款30，000元，未还。", 10, ["借款30，000元，", "未还。"]),
        ("一二三四五六", 4, ["一二三四", "五六"]),
    ],
)
def test_a_sentence_is_cut_as_seldom_as_can_be(text, limit, segments):
    assert [text[start:end] for start, end in segment(text, limit)] == segments


@given(st.text("借款，。", min_size=1, max_size=60), st.data())
def test_evidence_holds_its_span(text, data):
    start = data.draw(st.integers(0, len(text) - 1))
    end = data.draw(st.integers(start + 1, len(text)))
    first, last = sentences_around(text, start, end, reach=8)
    assert 0 <= first <= start < end <= last <= len(text)


@given(st.text(max_size=60))
def test_folding_keeps_offsets(text):
    assert len(narrowed_in_place(text)) == len(text)


def test_tokens_point_into_the_text_and_a_marker_stays_text(encoder):
    text = "㈠被告  借款　５元[SEP]"
    (tokens,) = encoder.tokenize([text])
    cut = [text[start:end] for start, end in tokens.offsets]
    assert cut[1:7] == ["被", "告", "借", "款", "５", "元"]
    assert encoder.tokenizer.sep_token_id not in tokens.ids
    assert all(a[1] <= b[0] for a, b in pairwise(tokens.offsets))


def test_overlap_marks_the_runs_shared_with_the_question():
    shared = overlap(
        torch.tensor([[9, 1, 2, 3, 9, 2]]),
        torch.tensor([[0, 0, 0, 0, 1, 1]]),
        torch.tensor([[1, 2, 3]]),
    )
    assert shared.text[0, :, :4].sum(1).tolist() == [0, 3, 3, 3, 0, 1]


def test_padding_changes_no_answer(encoder):
    torch.manual_seed(0)
    model = Calqa(SMALL).eval()
    short, long = (
        excerpt_of(encoder, "被告借款5元"),
        excerpt_of(encoder, "双方系朋友,被告借款。" * 5),
    )
    brief, wordy = (
        excerpt_of(encoder, text).pieces[0] for text in ("多少?", "被告向原告借款多少元?")
    )
    alone = model(Batch.of([(brief, short)]))
    padded = model(Batch.of([(brief, short), (wordy, long)]))
    assert torch.allclose(alone.kind[0], padded.kind[0], atol=1e-4)
    assert torch.allclose(alone.start[0], padded.start[0, : len(short.offsets)], atol=1e-4)


def test_the_sifter_keeps_to_its_budget_and_to_document_order(encoder):
    segments = [
        tokens for _, tokens in encoder.segments(Judgment("双方系朋友,被告借款。" * 30), 12)
    ]
    chosen = Calqa(SMALL).eval().sifter.select(encoder.tokenize(["多少"])[0], segments, 35)
    assert chosen == sorted(set(chosen))
    assert len(chosen) == 35 // len(segments[0].ids)


def test_any_mention_satisfies_a_span_but_every_span_needs_one(encoder):
    text = "被告借款5元,被告未还"
    target = target_of(("被告", "5元"), text, excerpt_of(encoder, text), SMALL)
    assert (target.kind, target.spans) == (4, [[(0, 1), (7, 8)], [(4, 5)]])
    logits = torch.tensor([9.0, -9.0, -9.0, 0.0])
    assert multi_label_loss(logits, [[0, 1]]) < 0.01
    assert multi_label_loss(logits, [[0], [1]]) > 4


def test_the_contest_s_scores():
    assert f1([], []) == f1(["YES"], ["yes"]) == 1
    assert f1(["五万元"], ["借款五万元。"]) == pytest.approx(0.75)
    assert against_references(f1, ["甲"], [["甲"], ["乙"], ["丙"]]) == pytest.approx(2 / 3)
    answer = Answer("span", (Span("1.5万元", 0, 5),), (), 0.95)
    (scores, _) = score([Example(1, "", "", "", (("15万元",),))], [answer]).values()
    assert (scores.f1, scores.numbers_agree, scores.right, scores.confident_right) == (100, 0, 0, 0)


def test_the_three_contest_formats():
    questions = [
        {"id": "a", "question": "问", "answers": [{"text": "甲"}, {"text": ""}]},
        {"id": 2, "question": "问", "answers": [[{"text": "甲"}, {"text": "乙"}]]},
        {"id": 3, "question": "问", "answers": []},
        {"id": 4, "question": "问"},
    ]
    squad = json.dumps({"data": [{"paragraphs": [{"context": "甲乙", "qas": questions}]}]})
    assert [e.references for e in parse_examples(squad, "f")] == [
        (("甲",), ()),
        (("甲", "乙"),),
        ((),),
        (),
    ]
    hotpot = json.dumps(
        [{"_id": 0, "context": [["题", ["甲，", "乙"]]], "question": "问", "answer": "no"}]
    )
    assert parse_examples(hotpot, "f") == [Example(0, "问", "甲，乙", "", (("NO",),))]
    for broken in ("{", "{}", "[1]", '{"data": [{"paragraphs": [{"context": 1, "qas": [{}]}]}]}'):
        with pytest.raises(InputError, match=r"^f is not"):
            parse_examples(broken, "f")
