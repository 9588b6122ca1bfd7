"""What a ruling (主文) comes to, in one word."""

import re

from engine.law.holdings.formalities import without_formalities
from engine.law.judgment import Outcome
from engine.law.text.patterns import deferred

_DECISION = "(?:判决|裁定|原判|决定书?)"
_WITHDRAWAL = "准[许予][^。；]{0,100}撤(?:诉|回)|按[^。；]{0,80}撤(?:诉|回[^。；]{0,10})处理"
# The first row that matches decides.
_ANY_INSTANCE: tuple[tuple[Outcome, str], ...] = (
    (
        "remanded",
        "发回[^。；]{0,40}(?:重审|重新审[判理])|撤销.{0,200}(?:指[令定][^。；]{0,40}[审受]理|法院重新审)",
    ),
    ("withdrawn", _WITHDRAWAL),
)
_ON_REVIEW: tuple[tuple[Outcome | None, str], ...] = (
    (
        "reversed",
        f"(?<!即)(?<!即[：:，“])(?<!即[：:]“)(?:撤销|变更)[^。；]{{0,100}}(?:{_DECISION}|号|量刑)|改判|不予?核准",
    ),
    ("affirmed", "维持|驳回[^。；]{0,40}(?:上诉|抗诉)|核准"),
    # A retrial is ordered, and nothing is yet decided.
    (None, "提审|指令[^。；]{0,40}再审"),
    ("dismissed", "驳回|不予再审|不符合"),
)
_REFUSED = deferred("驳回|不予支持|不准予?[^。；]{0,40}离婚|不予准许|不予受理|不予立案|^维持")
_REMAINDER = deferred("其[他它余]|超[出过]|过高|剩余")
_COUNTERCLAIM = deferred("反诉(?:请求|原告(?![）)]))|驳回被告")
_ITEM_BREAK = deferred(r"[。；;\n]|[，,]\s?(?=驳回|[一二三四五六七八九十]、)")
_ORDER = deferred(
    "支付|给付|偿还|归还|返还|退还|赔|偿付|付清|清偿|还清|承担|解除|确认|撤销|责令|停止|履行|准[予许]|有效|无效|享有|所有|"
    "协助|腾|搬|拆除|排除|恢复|交付|办理|补|变更|抚养|继承|无[需须]|不得|存在|道歉|退|付|还|"
    "^(?:.、)?限|[日月]内"
)
# What is affirmed may itself have set something aside: 维持一审关于撤销处罚决定的判决.
_AFFIRMED_WORDS = deferred("维持(?:(?![，,](?:撤销|变更|改判))[^。；;\\n])*")
_REACH = 20_000


def read_outcome(
    ruling: str, *, reviewing: bool, on_merits: bool, convicted: bool
) -> Outcome | None:
    """None where the ruling is about something else, such as jurisdiction or preservation."""
    ruling = without_formalities(ruling[:_REACH])
    ruling = _AFFIRMED_WORDS.sub("维持", ruling)
    if on_merits:
        # A judgment may let one defendant or one claim be dropped, and decide the rest.
        rest = re.sub(f"(?:{_WITHDRAWAL})[^。；;\n]*", "", ruling)
        ruling = rest if _ORDER.search(rest) or _REFUSED.search(rest) else ruling
    for outcome, pattern in (*_ANY_INSTANCE, *(_ON_REVIEW if reviewing else ())):
        if re.search(pattern, ruling, re.S):
            return outcome
    if convicted:
        return "convicted"
    if "无罪" in ruling:
        return "acquitted"
    items = [item.strip() for item in _ITEM_BREAK.split(ruling)]
    refused = [item for item in items if _REFUSED.search(item)]
    claims_refused = [
        item for item in refused if not _COUNTERCLAIM.search(item) and "管辖" not in item
    ]
    granted = any(_ORDER.search(item) and not _REFUSED.search(item) for item in items)
    if not on_merits:
        return "dismissed" if claims_refused else None
    if reviewing:
        return None
    if claims_refused:
        partly = granted or any(_REMAINDER.search(item) for item in claims_refused)
        return "partly_upheld" if partly else "dismissed"
    return "upheld" if granted else None
