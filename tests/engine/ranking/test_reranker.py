"""The shipped model, on fictional cases."""

import shutil
import subprocess
import sys
from dataclasses import replace

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from engine.errors import ModelError
from engine.law.elements.schema_files import Schemas
from engine.law.judgment import Judgment, Metadata
from engine.law.parse import parse
from engine.nn import checkpoint, device
from engine.ranking.lfesm.excerpt import excerpt
from engine.ranking.lfesm.on_onnx import OnOnnx
from engine.ranking.lfesm.on_torch import OnTorch
from engine.ranking.match import CLOSE, Match
from engine.ranking.reranker import LfesmReranker

PRODUCT = "产品责任纠纷"
PHONE = (
    "经审理查明：原告在被告的门店购买手机一部，使用三个月后，手机在卧室充电时电池突然爆炸起火，"
    "烧伤原告右手，并烧毁床单被褥。经鉴定，电池存在内部短路的缺陷。"
)
OTHER_PRODUCTS = (
    "经审理查明：原告在被告的超市购买饼干两盒，回家后发现已经超过保质期，要求退还货款并十倍赔偿。",
    "经审理查明：原告购买被告生产的化肥用于果园，施用后果树大面积枯死，经检验化肥含量不合格。",
    "经审理查明：原告在被告的门店购买电动车一辆，骑行中前叉断裂，致原告摔倒骨折，构成十级伤残。",
)


def best(reranker, query, candidates, recall_scores=None):
    scores = reranker.rank(reranker.match(query, candidates), recall_scores)
    return candidates[scores.index(max(scores))]


def test_a_copy_comes_first_whatever_recall_says(reranker, loans, case):
    candidates = [case(text, PRODUCT) for text in (*OTHER_PRODUCTS, PHONE)]
    near_copy = case(PHONE.replace("三个月", "半年"), PRODUCT)
    assert best(reranker, near_copy, candidates, [1, 1, 1, 0]) == candidates[-1]
    assert best(reranker, loans[7], loans) == loans[7]
    assert reranker.match(loans[7], [loans[7]])[0].closeness > 0.99


def test_a_sketch_finds_its_kind_of_case_and_only_that_is_close(reranker, case):
    query = case("手机充电时爆炸把人烧伤", PRODUCT)
    candidates = [case(text, PRODUCT) for text in (*OTHER_PRODUCTS, PHONE)]
    assert best(reranker, query, candidates) == candidates[-1]
    close = [match.closeness >= CLOSE for match in reranker.match(query, candidates)]
    assert close == [False, False, False, True]


def test_the_same_law_beats_the_same_words(reranker, case):
    story = "被告因经营服装店需要资金向原告借款10万元，出具借条一张，"
    query = case(story + "约定月利率2%，款项通过银行转账交付。王五承担连带保证责任。")
    same_words = case(story + "未约定利息，款项以现金交付。")
    same_law = case(
        "李四建房时从张三处借得12万元，月息二分，张三汇款至其银行账户，赵六作为保证人签字。"
    )
    assert reranker.prefer(query, same_law, same_words) > 0.5


def test_swapping_flips_the_preference(reranker, triplets):
    for pool in triplets(0, 64, 20):
        b, c = pool.candidates
        ahead, behind = reranker.prefer(pool.query, b, c), reranker.prefer(pool.query, c, b)
        assert ahead + behind == pytest.approx(1, abs=1e-9)
        assert (ahead > 0.5) != (behind > 0.5)


def test_a_score_is_the_mean_probability_of_winning(reranker, loans):
    query, candidates = loans[0], loans[1:5]
    expected = [sum(reranker.prefer(query, b, c) for c in candidates) / 4 for b in candidates]
    assert reranker.rank(reranker.match(query, candidates)) == pytest.approx(expected, abs=1e-5)
    assert reranker.rank([]) == []


def test_recall_breaks_a_tie(reranker, loans):
    low, high = reranker.rank(reranker.match(loans[0], [loans[1], loans[1]]), [0.2, 0.9])
    assert low < 0.5 < high


def test_a_match_depends_on_no_other_candidate_and_survives_storage(reranker, loans):
    together = reranker.match(loans[0], loans[1:9])
    assert LfesmReranker(device="cpu").match(loans[0], [loans[8], loans[3]]) == together[7:1:-5]
    assert [Match.from_bytes(match.to_bytes()) for match in together] == together


def on_torch(reranker):
    twin = LfesmReranker.of(reranker.bundle, "cpu")
    twin.runtime = OnTorch(twin.bundle.config, twin.bundle.parameters, "cpu")
    return twin


def test_onnx_runtime_gives_what_torch_gives(reranker, loans, case):
    """If this fails after a change to the network, run `python -m engine.ranking.lfesm.export`."""
    full = [
        replace(loan, text=loan.text * 9, sections=(), passages=(), clauses=())
        for loan in loans[:6]
    ]
    candidates = [*full[1:4], loans[7], Judgment(""), case(PHONE, PRODUCT), *full[4:]]
    assert isinstance(reranker.runtime, OnOnnx)
    for query in (full[0], loans[8]):
        ours, theirs = (one.match(query, candidates) for one in (reranker, on_torch(reranker)))
        for match, other in zip(ours, theirs, strict=True):
            assert replace(match, vector=b"") == replace(other, vector=b"")
            assert match.values() == pytest.approx(other.values(), rel=2e-3, abs=1e-4)


def test_the_head_gives_what_the_trained_one_gives(reranker):
    v = torch.randn(6, 1, reranker.head.width, generator=torch.Generator().manual_seed(0))
    trained = on_torch(reranker).runtime.network.head(v[:, None], v).detach().numpy()
    assert reranker.head(v[:, None].numpy(), v.numpy()) == pytest.approx(trained, abs=1e-5)


def test_each_document_is_encoded_once(loans, monkeypatch):
    reranker, encoded = LfesmReranker(device="cpu"), []
    encode = reranker.runtime.encode
    monkeypatch.setattr(
        reranker.runtime, "encode", lambda cases: encoded.extend(cases) or encode(cases)
    )
    reranker.match(loans[0], loans[1:4])
    reranker.match(loans[1], [replace(loan) for loan in loans[:4]])
    assert reranker.match(loans[7], []) == []
    assert len(encoded) == 4


def test_alignments_point_at_the_clauses_that_say_the_same(reranker, case):
    query = case(
        "原告系退休教师，平日独自居住。某夜手机电池突然爆炸起火，幸得邻居及时扑救。", PRODUCT
    )
    candidate = case(f"某某县人民法院\n民事判决书\n{PHONE}\n本院认为，被告应当赔偿。", PRODUCT)
    first = reranker.match(query, [candidate])[0].alignments[0]
    assert "爆炸" in query.text[first.query_start : first.query_end]
    assert "爆炸" in candidate.text[first.start : first.end]


def test_a_candidate_of_another_cause_is_read_under_the_querys_schema(reranker, loans, case):
    [match] = reranker.match(loans[0], [case(loans[2].text, "盗窃罪")])
    assert (match.schema, match.signals["element:guarantor"]) == ("lending", 1)


def test_a_users_new_element_counts_without_retraining(tmp_path):
    field = '[fields.witness]\nlabel = "见证人"\nkind = "flag"\nweight = 3\npatterns = ["见证"]\n'
    (tmp_path / "lending.toml").write_text(field, "utf-8")
    schemas, lending = Schemas.load(tmp_path), Metadata(causes=("民间借贷纠纷",))
    texts = (
        "被告借款五万元，有人见证。",
        "乙向甲借得五万元，村长到场见证。",
        "乙向甲借得五万元，村长到场吃饭。",
    )
    cases = [parse(text, lending, schemas) for text in texts]
    plain = [parse(text, lending) for text in texts]
    assert LfesmReranker(None, "cpu", schemas).prefer(*cases) > LfesmReranker(None, "cpu").prefer(
        *plain
    )


def test_a_wide_model_ranks_alike_at_lower_precision(reranker, loans, monkeypatch):
    exact = reranker.rank(reranker.match(loans[0], loans[1:20]))
    monkeypatch.setattr("engine.ranking.lfesm.on_torch.WIDE", 1)
    monkeypatch.setattr(device, "WIDE", 1)
    wide = on_torch(reranker)
    quick = wide.rank(wide.match(loans[0], loans[1:20]))
    assert quick != exact
    assert quick == pytest.approx(exact, abs=0.01)


def test_a_cache_smaller_than_a_batch_changes_nothing(reranker, loans, monkeypatch):
    monkeypatch.setattr("engine.ranking.reranker._CACHE_BYTES", 40_000)
    small = LfesmReranker(device="cpu")
    assert small.match(loans[0], loans[:20]) == reranker.match(loans[0], loans[:20])
    assert 0 < len(small._cache) < 10


def test_long_facts_keep_what_matters_where_the_paper_keeps_the_end(reranker, case):
    long = case("王五自愿承担连带保证责任。" + "本院依法组成合议庭公开开庭进行了审理。" * 80)
    bundle = reranker.bundle
    for keep, has_guarantor in (("content", True), ("end", False)):
        read = excerpt(long, replace(bundle.config, keep=keep), bundle.tokenizer, bundle.vocabulary)
        assert len(read.ids) == bundle.config.tokens
        assert (read.clauses[0].start == 0) == has_guarantor


@given(
    st.lists(st.sampled_from(["[SEP]", "借款", "，", "\n", "\x00", "ﬃ㍿", "𠮷", "30，000", " "]))
)
def test_any_text_can_be_matched(reranker, loans, pieces):
    odd = Judgment("".join(pieces))
    for query, candidate in ((odd, loans[0]), (loans[0], odd)):
        [match] = reranker.match(query, [candidate])
        assert 0 <= match.closeness <= 1
        assert reranker.rank([match]) == [0.5]
        assert all(a.start < a.end <= len(candidate.text) for a in match.alignments)


@pytest.mark.parametrize("name", ["model.safetensors", "config.json", "tokenizer.json"])
@pytest.mark.parametrize("content", [None, b"{}"])
def test_a_missing_or_damaged_file_is_an_error(tmp_path, loans, name, content):
    folder = shutil.copytree(checkpoint.SHIPPED / "lfesm", tmp_path / "model")
    (folder / name).unlink()
    if content:
        (folder / name).write_bytes(content)
    with pytest.raises(ModelError):
        LfesmReranker(folder).match(loans[0], loans[1:2])


@pytest.mark.parametrize("name", ["head.output.weight", "matchers.0.project.0.bias"])
def test_a_missing_weight_is_an_error(reranker, loans, name):
    parameters = {own: array for own, array in reranker.bundle.parameters.items() if own != name}
    with pytest.raises(ModelError):
        LfesmReranker.of(replace(reranker.bundle, parameters=parameters), "cpu").prefer(*loans[:3])


def test_the_model_imports_without_the_servers_libraries():
    absent = ("sqlalchemy", "faiss", "tantivy", "celery")
    code = (
        f"import sys; sys.modules.update(dict.fromkeys({absent})); "
        "import engine.ranking.training.recipe"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
