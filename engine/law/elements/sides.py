"""Who stands on each side: people or organisations (自然人, 法人), and how many."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from engine.law.elements.facts import Facts, Mention
from engine.law.judgment import ElementValue, Side
from engine.law.text.patterns import deferred
from engine.law.values.figures import read_number

_BODY = (
    "(?:公司|银行|[支分]行|信用社|联社|合作社|集团|事务所|委员会|[村居]委会|医院|卫生院|学校|[大中小]学|学院|幼儿园|政府"
    "|中心|协会|商行|超市|商场|经营部|门市部|工作室|宾馆|企业|[厂店局矿])"
)
_IS_BODY = deferred(_BODY + "(?:（[^）]*）)?$|公司")
# Surnames that seldom open another word after 被告. Any other counts when anonymised: 向某, 于x2.
_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗郑梁谢宋唐许韩冯邓曹彭肖田董袁潘蒋蔡余杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范金石廖"
    "贾夏韦傅邹孟熊秦邱江尹薛闫段雷侯龙史陶黎贺顾毛郝龚邵钱严覃武戴莫孔汤康易乔赖文施洪辛柯庄温樊葛邢齐伍庞颜倪聂章鲁岳翟"
    "殷詹耿焦俞柳祝舒阮涂梅童凌毕季裴霍苗翁冉骆欧虞卓蓝栾高白"
)
_ORDINARY_WORDS = (
    "陈述|陈称|陆续|金额|许诺|许可|何时|"
    "严重|施工|文件|程序|范围|高[额利达]|余[款下]|毕业|申请|石料|白[天条]"
)
_ALIAS = r"[一-鿿](?:某{1,2}|[x*]{1,2}(?![x*]))(?:\d{1,2}(?![\d年万元])|[甲乙丙丁])?"
_PERSON = rf"{_ALIAS}|(?!{_ORDINARY_WORDS})[{_SURNAMES}][一-鿿\d]"
# A name holds none of the words that join it to the rest of the sentence.
_JOINING = (
    "[向与在系是于以因对从将把的到借欠及为称给未已驾所经其该即遂就又并按被由至用去持有无不没]"
    "(?<!有(?=限))|原告|担任|签订|承担|通过|委托|提[供交出]|名下|支付|购买|开[办设]|要求|受理|起?诉|认|入职|进入|[年月日]"
)
_MASKED = r"[一-鿿][x*]{5,}\d*"  # longer than any person's name
# A short name is not told from a phrase by its ending: 原告怀孕后公司将其辞退.
_PHRASE = (
    "[后时前找回让说请诉遭受离辞接收得知问告]|期间|工作|上班|怀孕|产假|应聘|任职|就职|加入|入住|送往|经营的|来到|发现|拒绝|违反"
    "|多次|任(?<!责任)|曾|原[系是]|本人|自己|该|此"
)
_LETTER = r"[一-鿿A-Za-z\d*（）]"
_ORGANISATION = (
    rf"(?:(?!{_JOINING}){_LETTER}){{1,24}}有限(?:责任)?公司(?:{_LETTER}{{1,8}}?[分支]公司)?"
    rf"|(?:(?!{_JOINING}|{_PHRASE}){_LETTER}){{1,24}}{_BODY}|{_MASKED}"
)
_NAME = deferred(rf"(?P<organisation>(?![同和跟]某)(?:{_ORGANISATION}))|(?P<person>{_PERSON})")
# In a list of names, any surname will do.
_LATER_NAME = deferred(rf"{_NAME.pattern}|(?:[方任于常万向安关成包甘宁牛尚谷路连房曾费代][一-鿿])")
_NEXT_NAME = deferred("[一-鿿]?、")
# Nothing marks where a real name ends, so it is known by two characters and quoted with a third.
_THIRD_CHARACTER = deferred(
    "(?<=[一-鿿])(?<![某甲乙丙丁])(?:(?![向与在系是于以因对的借欠及为未和辩诉])[一-鿿])?"
)
_ROLES = {"plaintiff": "原告", "defendant": "被告"}
_TITLES = {side: deferred(f"{role}(?:人|单位)?[一二三]?）?：?") for side, role in _ROLES.items()}
_COUNTED = {
    side: deferred(rf"([二两三四五六七八九])(?<![第\d].)[名位个]?{role}")
    for side, role in _ROLES.items()
}
# After one of these a party is acted on, and does not act.
_OBJECT = deferred("(?:[向与和同对给将把从找经]|[撞碰刮]\\w?|致使?|造成|搭载)$")
_TITLE = deferred("原审[原被]告|被?上诉人|被害人|[原被]告|我方?(?![国院市])")
_SUBJECT_REACH = 60
_MOST_PARTIES = 50
_OWN_SIDE: dict[str | None, Side] = {"claim": "plaintiff", "defence": "defendant"}
# A clause that opens so has the subject of the one before.
_NO_SUBJECT = deferred("(?:[并且故即也还均]|依法|应当?|应该)*$|[现又]?急[需用]")
_ACCUSED = deferred(rf"(?:被告|上诉|嫌疑)人：?((?:(?:{_PERSON})[一-鿿]?、)*(?:{_PERSON}))")
_NAMED_SUBJECT = deferred(
    r"(?<![^，。；\n])(?:随?后|致使|[一-鿿]{2,4}的)?"
    r"(?:案外人|被害人|(?![在于至到从某因为与和向对将把被该一])[一-鿿]某)"
)


@dataclass(frozen=True)
class _Member:
    organisation: bool
    start: int
    end: int


def is_organisation(name: str) -> bool:
    return bool(_IS_BODY.search(name))


def read_side(facts: Facts, reader: str) -> Iterator[tuple[ElementValue, int, int]]:
    """Values for one of the party readers, with spans of the judgment's text."""
    side = "plaintiff" if reader.startswith("plaintiff") else "defendant"
    members = _listed(facts, side)
    if not members and reader.endswith("count"):
        counted = _COUNTED[side].search(facts.text)
        if counted and (count := int(read_number(counted[1]) or 0)) >= len(_named(facts, side)):
            yield count, *facts.span(*counted.span())
            return
    members = members or _named(facts, side)
    if not members:
        return
    kinds = {member.organisation: member for member in reversed(members)}
    if reader.endswith("count"):
        yield len(members), members[-1].start, members[-1].end
    elif reader.endswith("kind"):
        for organisation, member in sorted(kinds.items()):
            yield "organisation" if organisation else "person", member.start, member.end
    else:
        member = kinds[max(kinds)]
        yield member.organisation, member.start, member.end


def side_acting(facts: Facts, position: int) -> Side | None:
    """The side that the words at a position are about: the last named before them, not as object.

    A crime's victim stands on the plaintiff's side.
    """
    text = facts.text
    opening = max(position - _SUBJECT_REACH, facts.clause(max(0, position - 1), position)[0])
    if _NO_SUBJECT.match(text, opening, position):
        opening = max(0, position - _SUBJECT_REACH)
        opening = max(opening, *(text.rfind(mark, opening, position) + 1 for mark in "。；"))
    sides: dict[str, Side | None] = {}
    parties = facts.judgment.parties[:_MOST_PARTIES]
    for party in parties:
        sides[party.role] = party.side if sides.get(party.role, party.side) == party.side else None
    named: list[tuple[int, int, Side | None]] = []
    for title in _TITLE.finditer(text, opening, position):
        if title[0].startswith("我"):
            side = _OWN_SIDE.get(facts.voice(title.start()))
        elif title[0] == "被害人":
            side = "plaintiff"
        elif "告" in title[0]:
            side = "plaintiff" if "原告" in title[0] else "defendant"
        else:
            side = sides.get(title[0])
        named.append((title.start(), title.end(), side))
    people: dict[str, Side | None] = dict.fromkeys(facts.victims, "plaintiff")
    for name, side in (people | {party.name: party.side for party in parties}).items():
        at = text.rfind(name, opening, position)
        if at >= 0 and not any(end == at for _, end, _ in named):
            named.append((at, at + len(name), side))
    acting = [one for one in named if not _OBJECT.search(text, max(0, one[0] - 2), one[0])]
    if not acting:
        return None
    _, end, side = max(acting, key=lambda one: one[0])
    # Someone who is no party may be named in between, or the party only knows of it.
    return (
        None
        if re.search("案外人|第三人|[明得]知|知道|[，、][一-鿿]某", text[end:position])
        else side
    )


def is_anothers_act(facts: Facts, mention: Mention) -> bool:
    """The last clause to open with a name is about someone else, and no accused is named since."""
    text, judgment = facts.text, facts.judgment
    first, last = facts.clause(mention.start, mention.end)
    reach = max(0, first - _SUBJECT_REACH)
    sentence = max(reach, *(text.rfind(mark, reach, first) for mark in "。；\n"))
    subjects = [one.start() for one in _NAMED_SUBJECT.finditer(text, sentence, mention.end)]
    if not subjects:
        return False
    names = [party.name for party in judgment.parties[:_MOST_PARTIES] if party.side == "defendant"]
    names += [name for some in _ACCUSED.findall(judgment.text) for name in some.split("、")]
    # 张某 and 张某某 may be one person.
    accused = {name[:2] for name in names}
    words = text[subjects[-1] : last]
    return bool(accused) and not any(name in words for name in {*accused, "被告", "上诉人"})


def _listed(facts: Facts, side: str) -> list[_Member]:
    """A side as the judgment lists it, by each party's role at first instance."""
    members = {
        party.name: _Member(is_organisation(party.name), party.start, party.end)
        for party in facts.judgment.parties
        if party.side == side
    }
    return list(members.values())


def _named(facts: Facts, side: str) -> list[_Member]:
    """A side as the facts name it: 被告李某、赵某. One firm's long and short names count once."""
    members: dict[str, _Member] = {}
    for title in _TITLES[side].finditer(facts.text):
        position, pattern = title.end(), _NAME
        while len(members) < _MOST_PARTIES and (name := pattern.match(facts.text, position)):
            key = name[0][:2] if name["organisation"] else name[0]
            if not any(key in known for known in members):
                rest = _THIRD_CHARACTER.match(facts.text, name.end()) if name["person"] else None
                span = facts.span(title.start(), (rest or name).end())
                members[name[0]] = _Member(bool(name["organisation"]), *span)
            if not (separator := _NEXT_NAME.match(facts.text, name.end())):
                break
            position, pattern = separator.end(), _LATER_NAME
    return list(members.values())
