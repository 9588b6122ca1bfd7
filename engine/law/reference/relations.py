"""The few words that decide a legal relation (法律关系), where the rest reads like another's.

An IOU with interest and a guarantor reads like a private loan, whatever the debt arose from.
"""

import re

from engine.law.text.width import narrowed_solid

_GAP = "[^,。;]{0,12}?"
_LENT_BY_PERSON = "借给|转借|转贷|出借|[向找问跟](?:原告|我)借"
_ANY_LOAN = "借款|借钱|借了|借给|出借|贷款"
_LOANS = ("民间借贷纠纷", "借款合同纠纷")
_ASKS_DAMAGES = f"(?:要|让|找|该){_GAP}赔|索赔|不肯?赔"
_PROSECUTED = "被告人|嫌疑人|公诉|[拘抓捕罪刑]|判[几多]|坐牢|立案|谅解|自首"

# The causes that a text may be taken for, the one that it is of, its sign, and what rules that out.
_SIGNS = [
    (
        (*_LOANS, "金融借款合同纠纷", "保证合同纠纷"),
        "追偿权纠纷",
        "代偿|代为(?:偿还|清偿)|(?:替|[代帮](?:他|她|被告))[^,。;]{0,20}?(?:还了|还清|偿还了)",
        "保险|银行起诉|我行",
    ),
    (
        _LOANS,
        "金融借款合同纠纷",
        f"[向在从]{_GAP}(?:银行|信用社|农商行|[我支分]行){_GAP}[借贷][款了的]|银行(?:起诉|发放)",
        _LENT_BY_PERSON,
    ),
    (_LOANS, "建设工程施工合同纠纷", "工程款", _ANY_LOAN),
    (_LOANS, "劳务合同纠纷", "劳务|工钱|工资|务工|打工|干活", _ANY_LOAN),
    (_LOANS, "运输合同纠纷", "运费|运输费|拉货", _ANY_LOAN),
    (_LOANS, "租赁合同纠纷", "租金|房租|租赁费", _ANY_LOAN),
    (_LOANS, "买卖合同纠纷", "供应|供货|送货|货款|赊|购买|出售|卖给", _ANY_LOAN),
    (_LOANS, "诈骗罪", "(?:被告人|嫌疑人).{0,60}?(?:虚构|谎称|冒充|骗)", "民事|原告"),
    (("交通肇事罪",), "机动车交通事故责任纠纷", _ASKS_DAMAGES, _PROSECUTED),
    (("危险驾驶罪",), "机动车交通事故责任纠纷", f"撞.{{0,60}}?(?:{_ASKS_DAMAGES})", _PROSECUTED),
    (
        ("危险驾驶罪", "故意伤害罪", "过失致人死亡罪"),
        "生命权、身体权、健康权纠纷",
        _ASKS_DAMAGES,
        _PROSECUTED,
    ),
    (("赠与合同纠纷",), "名誉权纠纷", "说我是|骂|造谣|诽谤", "[赠送转买钱款]"),
    (("医疗损害责任纠纷",), "劳动争议", "公司|单位|老板|厂里", "医院|医生|诊所|卫生|医疗|手术"),
]
_COMPILED = [
    (taken_for, cause, re.compile(sign), re.compile(unless))
    for taken_for, cause, sign, unless in _SIGNS
]
_CHARACTERS = 1_000


def truer_cause(cause: str, facts: str) -> str | None:
    """The cause that `facts` are of, if they read like `cause` and show that they are not."""
    text = narrowed_solid(facts[:_CHARACTERS])
    for taken_for, truer, sign, unless in _COMPILED:
        if cause in taken_for and sign.search(text) and not unless.search(text):
            return truer
    return None
