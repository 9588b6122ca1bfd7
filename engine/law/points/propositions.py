"""What a court is asked to affirm or deny: the usual matters of dispute, and any other."""

import re
from dataclasses import dataclass, replace

from engine.law.judgment import Side
from engine.law.questions.intent import subject_of


@dataclass(frozen=True)
class Proposition:
    """A court that affirms it writes `core` (a pattern), and one that denies it may `opposite`.

    Each of `topic` must stand in the same sentence, and each of `setting` anywhere in the
    reasoning. `serves` is who gains if it is affirmed, where that is the same in every case.
    A predicate (过高, 超过诉讼时效) needs no verb such as 构成 before it.
    """

    core: str
    affirmed: str
    denied: str
    serves: Side | None = None
    topic: tuple[str, ...] = ()
    setting: tuple[str, ...] = ()
    opposite: str | None = None
    is_predicate: bool = False


@dataclass(frozen=True)
class Usual:
    """Facts or an issue that match `raised` bring it up. Holdings file it under `term`."""

    term: str
    wording: str
    raised: str
    proposition: Proposition
    criminal: bool = False


def finding_of(core: str, statement: str, serves: Side | None = None) -> Proposition:
    return Proposition(core, f"认定{statement}", f"未认定{statement}", serves)


def _said(core: str, statement: str, serves: Side, *topic: str) -> Proposition:
    return replace(finding_of(core, statement, serves), topic=topic, is_predicate=True)


def _lapsed(period: str) -> str:
    return (
        f"(?:超过|超出|已过|(?<=未)过)了?[^，。；未不]{{0,10}}?{period}(?:期间)?"
        f"|{period}(?:期间)?(?:已经?)?(?:届满|经过)(?=[，。；])"
    )


_SURETY_PERIOD = "(?<!质量)(?:保证|担保)期[间限]"
USUAL = (
    Usual(
        "夫妻共同债务",
        "是否属于夫妻共同债务",
        "夫妻(?:的?共同)?债务|(?:之[妻夫]|配偶|妻子|丈夫|夫妻)[^。]{0,12}(?:共同|一起)(?:偿还|归还|还|承担)",
        finding_of("夫妻的?共同债务", "属于夫妻共同债务", "plaintiff"),
    ),
    Usual(
        "违约金",
        "违约金是否过高",
        "违约金[^，。]{0,12}(?:[过太偏]高|调[整减低])|调[整减低][^，。]{0,4}违约金",
        _said(
            "[过偏]高(?!的?(?:部分|[要请诉]求))|过分高于[^，。；]*",
            "违约金过高",
            "defendant",
            "违约金",
        ),
    ),
    Usual(
        "诉讼时效",
        "是否超过诉讼时效",
        "诉讼时效|过了?时效",
        _said(_lapsed("诉讼时效"), "已过诉讼时效", "defendant"),
    ),
    Usual(
        "保证期间",
        "是否超过保证期间",
        _SURETY_PERIOD,
        replace(_said(_lapsed(_SURETY_PERIOD), "已过保证期间", "defendant"), setting=("保证责任",)),
    ),
    Usual(
        "质量问题",
        "是否存在质量问题",
        "质量(?:问题|瑕疵|缺陷|不合格)",
        finding_of("(?<=[在有])(?:严重的?)?质量(?:问题|瑕疵|缺陷)", "存在质量问题"),
    ),
    Usual(
        "表见代理",
        "是否构成表见代理",
        "表见代理",
        finding_of("表见代理", "构成表见代理", "plaintiff"),
    ),
    Usual("欺诈", "是否构成欺诈", "欺诈", finding_of("欺诈", "构成欺诈")),
    Usual("不可抗力", "是否构成不可抗力", "不可抗力", finding_of("不可抗力", "构成不可抗力")),
    Usual(
        "感情破裂",
        "夫妻感情是否破裂",
        "感情[^，。]{0,8}破裂",
        _said("破裂", "夫妻感情破裂", "plaintiff", "感情"),
    ),
    Usual(
        "违法解除",
        "是否属于违法解除劳动合同",
        "违法(?:解除|辞退)|辞退|开除",
        finding_of("违法解除(?:与[^，。；]{1,12}?的?)?(?:劳动(?:合同|关系))?", "属于违法解除"),
    ),
    Usual(
        "缓刑",
        "能否适用缓刑",
        "缓刑",
        Proposition("(?<=适用|宣告)(?<!被宣告)缓刑", "适用缓刑", "不适用缓刑", "defendant"),
        criminal=True,
    ),
)

_ASKS = re.compile(
    "(?P<before>.*?)(?:是否|是不是|[能可应]否|有无|有没有)(?P<after>[^，；]+?)[吗？?。]*"
)
_COPULA = re.compile("认定为?|构成|属于?|存在|具[有备]|享有|适用|[系是为]")
_VERB = re.compile(f"(?:已经?|应当|应该?|可以|能够?|被|予以?)*(?:{_COPULA.pattern})?")
# Every case of its kind has these, under one name or another.
_ANY_CASE = re.compile("[借货欠]款|债务|款项|本金|被告人?|原告")
_COMPOUND = re.compile("是否|[能可应]否|还是|以及")
# A shorter one, such as 有效, is said of too many things to stand without its topic.
_SELF_SUFFICIENT = 4
_OPPOSITES = {"有效": "无效", "无效": "有效", "合法": "违法", "违法": "合法"}


def usual(text: str, *, criminal: bool) -> list[Usual]:
    return [one for one in USUAL if one.criminal == criminal and re.search(one.raised, text)]


def asked(question: str) -> Proposition | None:
    """What 甲是否乙 asks. None for a question of another form, or one that asks two things."""
    if not (form := _ASKS.fullmatch(question)) or _COMPOUND.search(form["after"]):
        return None
    core = _VERB.sub("", form["after"], count=1)
    bare = not _COPULA.search(form["after"].removesuffix(core))
    words = tuple(subject_of(form["before"]).split())
    if len(core) >= _SELF_SUFFICIENT:
        setting = tuple(word for word in words if not _ANY_CASE.fullmatch(word))
        found = finding_of(re.escape(core), f"“{form['after']}”")
        return replace(found, setting=setting, is_predicate=bare)
    if len(core) < 2 or not (words and bare):
        return None
    found = finding_of(re.escape(core), f"“{''.join(words)}{form['after']}”")
    return replace(found, topic=words, opposite=_OPPOSITES.get(core), is_predicate=True)
