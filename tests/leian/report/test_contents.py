"""What a report sets out, and what it concludes."""

import pytest

from leian import InputError
from leian.cli import main

ANALYSIS, REMARKS = "四、结果运用的分析说明", "五、附注"


def set_out(report):
    titles = (cells[0].partition("：") for cells in report.lines if len(cells) == 1)
    return [title for number, _, title in titles if number[:2] == "案例" and number[2:].isdigit()]


def test_a_court_is_found_however_its_name_is_written(reports):
    own = reports["loan"].between("（六）第四顺位：本院", "（七）")
    assert all(f"粤03民初{serial}号" in own for serial in (1, 2, 3))


def test_what_may_only_be_unread_is_not_called_absent(reports):
    text = reports["loan"].text
    assert "参考案例|未检索到类案：库中没有此范围的文书。" in text
    assert "高级人民法院的案件|未识别到此范围的文书。库中另有1份文书未识别出法院。" in text
    assert "库中此范围有文书3份，其中未识别到符合案由和筛选条件的。" in text
    assert "仅待决案件载明" not in text
    assert "未载明" not in text


def test_elements_are_compared_in_each_cases_own_words(reports):
    compared = "借款本金|“被告因经营周转向原告借款210000元”|“被告因经营周转向原告借款180000元”"
    assert compared in reports["loan"].text


def test_only_citable_decisions_on_the_merits_are_listed(reports):
    report = reports["loan"]
    assert sorted(set_out(report)) == sorted(f"虚构{id}借贷案" for id in "甲丙戊己")
    assert "最高法民辖终" not in report.text
    assert "有1件案情相近，但未识别到其就本案的同类问题作出实体裁判" in report.text
    assert "残篇" not in report.text


def test_the_facts_are_excerpted_without_the_evidence(reports):
    assert "基本事实|被告因经营周转向原告借款180000元" in reports["loan"].text
    assert "银行回单" not in reports["loan"].text


def test_a_guiding_case_is_matched_by_its_holding_whatever_its_cause(shenzhen, searches, reports):
    assert "guiding902" not in [hit.id for hit in searches["defence"].hits]
    first, *others = set_out(reports["defence"])
    assert first.endswith("虚构卯正当防卫案")
    assert "关联|裁判要点或关键词涉及“正当防卫”" in reports["defence"].text
    assert sorted(others) == ["虚构丑故意伤害案", "虚构子故意伤害案"]
    assert "虚构卯" not in reports["loan"].text


def test_each_issue_has_its_cases_for_and_against_and_a_conclusion(reports):
    first = reports["loan"].between("争议焦点1：保证人应否承担保证责任", "争议焦点2")
    favourable, adverse = first.partition("初步结论")[0].split(
        "对我方不利：不支持连带或保证责任请求（1件）"
    )
    assert "对我方有利：支持连带或保证责任请求（3件）" in favourable
    assert "粤03民初2号" in adverse
    assert "故原告要求保证人承担连带保证责任，本院不予支持。”" in adverse
    assert "支持连带或保证责任请求的3件，不支持连带或保证责任请求的1件" in first
    second = reports["loan"].between("争议焦点2：是否超过保证期间", REMARKS)
    assert "对我方不利：认定已过保证期间（1件）" in second
    assert "未识别到结果为“未认定已过保证期间”的" in second


def test_issues_are_proposed_where_none_is_given(reports):
    report = reports["defence"]
    assert "以下由系统根据案情和检索结果拟出：\n1．是否认定正当防卫" in report.text
    ways = [cells[0] for cells in report.lines if cells[0].endswith("（1件）")]
    assert ways == [
        "对我方有利：认定正当防卫（1件）",
        "认定防卫过当（1件）",
        "对我方不利：未认定正当防卫（1件）",
    ]


def test_a_way_that_no_close_case_went_is_sought_further_and_not_counted(shenzhen, read_report):
    found = shenzhen.search("被告人在赌场放贷后与人争执。", causes="故意伤害罪")
    assert not any(hit.close for hit in found.hits)
    shenzhen.report(found, "r.docx", court="宝安区人民法院", issues="是否构成正当防卫")
    analysis = read_report("r.docx").between(ANALYSIS, REMARKS)
    assert "粤03刑初1号" in analysis.partition("未认定正当防卫（未列入相近案件，不计入件数）")[2]
    assert "其中，认定正当防卫的1件。" in analysis


def test_each_edition_of_the_criminal_law_stands_with_its_own_cases(reports):
    report = reports["defence"]
    number = {title[2]: place for place, title in enumerate(set_out(report), 1)}
    assert sorted(cells for cells in report.lines if cells[0].startswith("《刑法》")) == [
        [
            f"《刑法》第二百三十四条\n{since} 施行的版本\n裁判时有效\n案例{number[id]}",
            f"故意伤害他人身体的，处{edition}所定之刑。",
        ]
        for since, id, edition in (("2015-11-01", "子", "旧版"), ("2021-03-01", "丑", "新版"))
    ]


def test_the_command_combines_searches_and_appends_the_judgments(shenzhen, searches, read_report):
    facts = searches["loan"].query.text
    first, second = (
        shenzhen.search(facts, filters={"province": province}).search_id
        for province in ("广东", "江苏")
    )
    options = (
        f"--also {second} --issue 保证人应否承担保证责任 --side defendant --full-text --out r.docx"
    )
    arguments = ["report", str(first), "--court", "宝安区人民法院", *options.split()]
    with pytest.raises(SystemExit, match="0"):
        main([*arguments, "--data-dir", str(shenzhen.settings.data_dir)])
    report = read_report("r.docx")
    assert f"合并的检索\n（第{second}号）" in report.text
    assert "虚构己借贷案" in set_out(report)
    assert "对我方有利：不支持连带或保证责任请求" in report.between(ANALYSIS, REMARKS)
    appended = report.text.partition(REMARKS)[2]
    assert all(
        shenzhen.show(id).text.replace(" ", "") in appended.replace(" ", "") for id in "甲丙戊己"
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"side": "both"}, "both is no side"),
        ({"issues": [f"问题{n}" for n in range(9)]}, "at most 8 issues"),
        ({"issues": "问" * 201}, "at most 200 characters"),
        ({"also": range(10, 16)}, "at most 5 searches"),
    ],
)
def test_too_much_is_refused(shenzhen, searches, options, message):
    with pytest.raises(InputError, match=message):
        shenzhen.report(searches["loan"], "out.docx", court="宝安区人民法院", **options)
