"""Every name is made up."""

import pytest

from engine.law.parse import parse

TEXT = """示例省云溪市青禾区人民法院
民事判决书
（2021）示0104民初7号
原告：甲某，男。
{agents}
被告：乙某，男。
原告甲某与被告乙某买卖合同纠纷一案，本案现已审理终结。
本院认为，原告委托丙某，示例律师事务所律师催款，乙某应付款。判决如下：
被告乙某支付货款。
{bench}"""
DATE = "二〇二一年五月六日"


@pytest.mark.parametrize(
    ("bench", "names"),
    [
        (f"审判员虚衡\n{DATE}\n书记员虚记", ["虚衡"]),
        (
            f"审　判　长　虚　衡 代理审判员　欧阳虚之 人民陪审员　虚小陪 {DATE}",
            ["虚衡", "欧阳虚之", "虚小陪"],
        ),
        (f"审判长虚衡审判员阿虚·买虚提{DATE}法官助理虚助", ["虚衡", "阿虚·买虚提"]),
        (f"审判长：虚衡\n审判员：虚文　虚武\n{DATE}", ["虚衡", "虚文", "虚武"]),
        (f"审判员:虚衡人民陪审判员:虚陪\n{DATE}", ["虚衡", "虚陪"]),
        (DATE, []),
    ],
)
def test_judges(bench, names):
    judgment = parse(TEXT.format(agents="", bench=bench))
    assert [judge.name for judge in judgment.judges] == names
    assert ["".join(judgment.text[j.start : j.end].split()) for j in judgment.judges] == names


@pytest.mark.parametrize(
    ("agents", "lawyers"),
    [
        ("委托诉讼代理人：虚文，示例律师事务所律师。", [("虚文", "示例律师事务所")]),
        (
            "委托代理人虚文、虚武（特别授权），均系示例律师事务所云溪分所律师。",
            [("虚文", "示例律师事务所云溪分所"), ("虚武", "示例律师事务所云溪分所")],
        ),
        ("指定辩护人虚文，云溪市法律援助中心律师。", [("虚文", "云溪市法律援助中心")]),
        ("委托诉讼代理人：虚文，该公司员工。", []),
        ("委托代理人：虚文，示例法律服务所法律工作者。", []),
    ],
)
def test_lawyers(agents, lawyers):
    judgment = parse(TEXT.format(agents=agents, bench=DATE))
    assert [(lawyer.name, lawyer.firm) for lawyer in judgment.lawyers] == lawyers
