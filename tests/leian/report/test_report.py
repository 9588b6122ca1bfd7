"""The report on a corpus of fictional judgments, with real courts' names."""

import datetime
import json
from dataclasses import replace

import pytest

from engine.progress import silent
from leian import Filters, InputError, Leian, NotFoundError, Settings
from leian.cli import main
from leian.report import ReportRequest, document, excerpts, findings, wording
from workers.stages import SearchOptions

OWN, HIGHER = "浙江省杭州市西湖区人民法院", "浙江省杭州市中级人民法院"
YEAR = datetime.date.today().year - 1
CARD, PHONE = "6222020200112233445", "13987654321"
FACTS = (
    "被告因经营周转向原告借款200000元，出具借条，约定月利率1%，借期一年。"
    f"原告通过银行转账汇入被告账户{CARD}。保证人承担连带保证责任。到期后被告未归还本金。"
)
REASONS = "本院认为，合法的借贷关系受法律保护，被告应当还款。"
GUIDING = (
    "指导案例901号\n虚构甲诉虚构乙民间借贷纠纷案\n关键词 民事 民间借贷\n"
    f"裁判要点\n款项交付后，借款合同成立。\n基本案情\n{FACTS}\n"
    "裁判结果\n最高人民法院于2012年3月1日作出（2012）民提字第1号民事判决：被告归还借款。\n"
    "裁判理由\n法院生效裁判认为：借款已经交付。"
)


def gather(leian, search, hits=None):
    def run(query, repeats):
        return leian._search(query, SearchOptions(), repeats=repeats)

    request = ReportRequest(OWN, hits=hits)
    return findings.gather(leian._backends, run, [search], request, silent)


def judgment(id, court, year, appealed_from=None):
    serial = sum(map(ord, id))
    number = f"（{year}）浙01民{'终' if appealed_from else '初'}{serial}号"
    opening = f"上诉人不服{OWN}{appealed_from}民事判决，向本院提起上诉。" if appealed_from else ""
    ruling = f"撤销{appealed_from}民事判决，驳回诉讼请求。" if appealed_from else "被告归还借款。"
    text = (
        f"{court}\n民事判决书\n{number}\n原告：虚构{chr(0x4E00 + serial)}。\n被告：虚构乙。\n"
        f"{opening}原告与被告民间借贷纠纷一案，本案现已审理终结。\n经审理查明：{FACTS}\n{REASONS}"
        f"依照《中华人民共和国民法典》第六百七十五条、第六百七十六条规定，判决如下：\n{ruling}\n"
        f"案件受理费50元，由被告负担。\n审判员 虚构丁\n{year}年6月1日"
    )
    return {"id": id, "title": f"虚构{id}案", "text": text}


@pytest.fixture(scope="module")
def leian(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    records = [
        {"id": "guiding", "text": GUIDING},
        judgment("supreme", "最高人民法院", 2016),
        judgment("jiangsu", "江苏省高级人民法院", YEAR),
        judgment("appeal", HIGHER, YEAR, f"（{YEAR}）浙01民初{sum(map(ord, 'reversed'))}号"),
        judgment("reversed", OWN, YEAR),
        judgment("recent", OWN, YEAR),
        *(judgment(f"old{n}", OWN, 2017) for n in range(3)),
    ]
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, records)))
    # Fewer places than judgments, so that one search could not hold every tier.
    with Leian(Settings(data_dir=folder, search={"rerank_depth": 4})) as leian:
        assert leian.ingest(folder / "corpus.jsonl").added == len(records)
        yield leian


@pytest.fixture(scope="module")
def search(leian):
    return leian.search(f"{FACTS}被告电话{PHONE}。", k=9)


@pytest.fixture(scope="module")
def found(leian, search):
    return gather(leian, search)


def ids(cases):
    return [case.id for case in cases]


@pytest.fixture
def written(found, tmp_path, read_report):
    def write(findings=found, **options):
        request = replace(findings.request, **options)
        document.write(replace(findings, request=request), tmp_path / "out.docx")
        return read_report(tmp_path / "out.docx").text

    return write


def test_each_case_is_in_its_own_tier(found):
    *above, own, elsewhere = found.tiers
    assert [ids(tier.chosen) for tier in above] == [["guiding"], [], ["supreme"], [], ["appeal"]]
    assert ids(elsewhere.chosen) == ["jiangsu"]
    assert [id.rstrip("012") for id in ids(own.chosen)] == ["recent", "old", "old"]
    assert "reversed" not in ids(own.others)
    assert own.overturned == 1


def test_the_report_says_who_searched_where_and_how(written):
    text = written(author="王<助理>\x00")
    assert "检索主体|王<助理>\n" in text
    assert f"共收录文书9份，裁判日期自2012年3月1日起，截至{YEAR}年6月1日" in text
    assert f"{HIGHER}（据法院名称推定）" in text
    assert "民间借贷纠纷（由系统根据案情推断）" in text
    assert "浙江省高级人民法院的案件|未检索到类案：库中没有" in text


def test_a_case_has_its_holding_ruling_articles_and_elements(written):
    text = written()
    assert "裁判要点|款项交付后，借款合同成立。\n" in text
    assert f"（理由节录）|{REASONS}\n" in text
    assert "裁判结果|被告归还借款。\n" in text
    assert "裁判依据|《民法典》第六百七十五条、第六百七十六条\n" in text
    assert "借款本金|“被告因经营周转向原告借款200000元”|" in text


def test_effect_is_unknown_unless_a_judgment_says(leian, search):
    ticked = gather(leian, search, ["recent", "reversed"]).tiers[5].chosen
    own = {case.id: case for case in ticked}
    assert wording.effect(own["recent"]).startswith("是否生效不明")
    final = replace(own["recent"].judgment, text="本判决为终审判决。")
    assert wording.effect(replace(own["recent"], judgment=final)).startswith("文书载明")
    assert wording.effect(own["reversed"]).startswith(f"已被改判（{HIGHER}，（{YEAR}）浙01民终")


def test_numbers_are_masked_unless_asked_otherwise(written):
    for number in (CARD, PHONE):
        assert number not in written()
        assert number in written(mask=False)


def test_cases_that_are_not_close_are_not_called_similar(leian, written):
    theft = "被告人深夜翻窗入户，窃取他人手机两部，经鉴定价值三千元，到案后如实供述罪行。"
    search = leian.search(theft, any_cause=True, k=9)
    assert not any(hit.close for hit in search.hits)
    found = gather(leian, search, ["recent"])
    assert [ids(tier.chosen + tier.others) for tier in found.tiers] == [
        [],
        [],
        [],
        [],
        [],
        ["recent"],
        [],
    ]
    text = written(found)
    assert "最高人民法院的其他案件|未识别到相近且可以引用的类案：" in text
    assert "详列1件（其中1件不够相近）" in text


def test_ticked_hits_are_set_out_and_other_tiers_are_not_called_empty(leian, search):
    found = gather(leian, search, ["old1", "recent"])
    assert [id for tier in found.tiers for id in ids(tier.chosen)] == ["recent", "old1"]
    assert ids(found.tiers[0].others) == ["guiding"]


def test_the_searchs_filters_hold_in_every_tier(leian, written):
    filters = Filters(court_level=("basic",), date_to=datetime.date(2018, 1, 1))
    search = leian.search(like="old0", filters=filters, rerank=False)
    found = gather(leian, search)
    assert sorted(id for tier in found.tiers for id in ids(tier.chosen)) == ["old1", "old2"]
    text = written(found)
    assert "法院层级：基层人民法院；裁判日期不晚于：2018年1月1日" in text
    assert "最高人民法院的其他案件|未检索：本次检索的筛选条件排除了这一范围。" in text


def test_a_retired_guiding_case_says_so(found):
    (case,) = found.tiers[0].chosen
    assert (
        wording.effect(replace(case, judgment=replace(case.judgment, retired=True)))
        == "已不再参照。"
    )


def test_the_command_says_when_the_higher_court_is_unknown(leian, search, read_report):
    arguments = [
        "report",
        str(search.search_id),
        "--court",
        "杭州互联网法院",
        "--out",
        "报告.docx",
    ]
    with pytest.raises(SystemExit, match="0"):
        main([*arguments, "--data-dir", str(leian.settings.data_dir)])
    text = read_report("报告.docx").text
    assert "上一级法院|未能确定" in text
    assert "未检索：无法确定上一级人民法院" in text


def test_mistakes_are_refused_and_write_nothing(leian, search, tmp_path):
    with pytest.raises(InputError, match=r"end it in \.docx"):
        leian.report(search, "out.pdf", court=OWN)
    with pytest.raises(InputError, match="nobody is no hit"):
        leian.report(search, "out.docx", court=OWN, hits="nobody")
    with pytest.raises(NotFoundError):
        leian.report(9999, "out.docx", court=OWN)
    assert not list(tmp_path.iterdir())


def test_an_excerpt_ends_with_a_sentence_and_says_that_it_is_cut():
    assert excerpts.opening("第一句话在此。第二句话很长很长。", 10) == "第一句话在此。……"


def test_a_long_passage_keeps_its_subject_and_its_conclusion():
    text = f"本院认为，{'争点甚多。' * 300}综上，请求成立。"
    opening, closing = excerpts.passage(text, (0, len(text))).split("……")
    assert text.startswith(opening)
    assert text.endswith(closing)
    assert len(opening + closing) < 400


def test_a_ruling_loses_only_its_formalities():
    first, second = "一、被告还款；如未按期还款，原告可就抵押物受偿。", "二、驳回其他请求。"
    closing = (
        "如果未按期履行，应当加倍支付迟延履行期间的债务利息。案件受理费50元。如不服本判决，可上诉。"
    )
    text = first + second + closing
    assert excerpts.ruling(text, 0, len(text)) == first + second


def test_a_text_without_a_ruling_is_not_citable(found):
    case = found.tiers[2].chosen[0]
    assert case.citable
    assert not replace(case, judgment=replace(case.judgment, sections=())).citable


def test_runs_of_search_numbers_are_shortened():
    assert wording.numbers([2, 3, 4, 9, 11, 12]) == "2至4、9、11至12"
