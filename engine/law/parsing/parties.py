"""The list of parties (当事人) that follows the heading."""

import re

from engine.law.judgment import Party, Side
from engine.law.text.patterns import deferred
from engine.law.text.sentences import sentences

ROLE = (
    r"(?:原审|一审|二审|原|(?:刑事)?附带民事(?:公益)?(?:诉讼)?|公益诉讼|反诉|再审){0,3}"
    r"(?:被告单位|被告人|原告人|原告|被告|被?上诉人|上诉单位|第三人|申请再审人|申请执行人|申请复议人|复议申请人|被?申请人|"
    r"被?申诉人|被执行人|公诉机关|抗诉机关|申请机关|自诉人|起诉人|异议人|案外人|利害关系人|赔偿请求人|赔偿义务机关|复议机关|罪犯)"
)
_AGENT = deferred(
    r"[^，。：:\d]{0,40}?(?:代理人|代表人|负责人|辩护人|经营者|管理人|监护人|执行事务合伙人|投资人|翻译人?员?)"
)
_ASIDE = r"[（(](?:[^（）()\n]|[（(][^（）()]{1,12}[）)]){0,60}+[）)]"
_FOREIGN_NAME = (
    r"[A-Za-z][A-Za-z.'&-]{0,30}+(?:(?: |, ?)[A-Za-z&][A-Za-z.'&-]{0,30}+){1,7}+(?![一-鿿])"
)
# What follows a name that has no punctuation after it.
_NEXT_ITEM = (
    r"(?<=[^：:\s]{2})(?:[男女](?:\d|[一-鿿]{1,3}族|[，,]\d)|法定代[表理]人|委托(?:诉讼)?代理人|负责人[：:]|"
    rf"住所地|统一社会信用|(?<![（(、审诉]){ROLE}(?:{_ASIDE})?[：:])"
)
_NAMED = deferred(
    rf"(?P<role>{ROLE})(?:[一二三四五\d](?=[：:]))?(?:{_ASIDE}){{0,2}}(?:暨[一-鿿]{{2,12}}?(?:告人|告|理人))?"
    r"(?P<colon>[：:])?[ \u3000]{0,3}\n?"
    rf"(?P<name>{_FOREIGN_NAME}|(?:(?!{_NEXT_ITEM})[^，,。；;：:\s]){{1,80}}+)"
    rf"(?=[，,。；;：:\s]|\Z|{_NEXT_ITEM})"
)
# Where line breaks were lost, an entry follows the last word of the one before.
_ENTRY = deferred(
    rf"(?:(?<![^。；;，、号书\s])|(?<=律师|经理|事长|主任|职工|员工|作者)(?![^，。\n]{{0,8}}(?:代理|辩护))|"
    rf"(?={ROLE}(?:{_ASIDE})?[：:])){_NAMED.pattern}"
)
# 委托代理人：周某，原告单位职工 describes the agent.
_RELATION = deferred(
    r"(?:.{0,12}(?:单位|公司|该.|处))?的?(?:职工|员工|职员|工作人员|法务|法律顾问|经理|董事长)$|"
    r"^(?:单位|公司|方)$|之[父母子女妻夫兄弟姐妹]|(?:父亲|母亲|妻子|丈夫|儿子|女儿|配偶|亲属|朋友)$"
)
# 某某（曾用名某）, but not the bracket inside 某某（北京）有限公司.
_AFTER_NAME = deferred(r"[（(][^（）()]*+[）)]?$|[（(](?:以下|下称|简称|原名|曾用|又名).*|住所地?$")
_PARTICULARS = deferred(
    r"[男女]\d{4}年|[，,；; ](?:[男女][，,。；\s]|.{1,4}族|住|现住|户籍|地址|曾用名|又名|绰号|别名|"
    r"系|农民|无业|个体)|住所|出生|日生|"
    r"身份证|身份号码|代码|营业场所|经营场所|基本情况|代理权限|特别授权|特别代理|一般代理|被告系"
)
# What a criminal judgment adds about the accused.
_RECORD = deferred(
    "拘留|逮捕|羁押|取保|监视居住|释放|判处|看守所|在押|现押|被[^，。]{0,20}抓获[^。]{0,40}拘|劳动教养|戒毒|行政处罚|^(?:住|现住|系)"
)
_ORGANISATION = deferred(r"(?:公司|[行户院局厂店社会所部府队校厅场馆处站]|中心|集团|大学)[）)]?$")
_NOT_A_NAME = deferred(
    r"一案|纠纷|[诉辩]称|指控|诉讼|代理人|辩护人|借款|认为|[到出]庭|[与诉和][原被]告|^[未不已拒均系因对在的及与称经]|"
    r"(?:共同|的|^之)$|^于[\d二同]|\d元|^[）)（(、]"
)
_NARRATIVE = deferred(
    r"[一二两三四五列]案|纠纷|[诉辩]称|指控|提起公诉|诉讼请求|查明|本院认为|借款|借给|出借|到庭参加|开庭|合议庭|"
    r"起诉(?!人)|时许|[\d万千百]余?元"
)
_RUN_ON = deferred(rf"(?<![（(、与诉审]){ROLE}[^：:。，]{{2,150}}一案")
_POWERS = deferred("权限|授权|代为|[一特][般别]代理")
_PROCEEDINGS = deferred("一案|指控|公诉|查明|[诉辩]称|开庭|合议庭|时许|价值")
_PLEADING = deferred("诉称|诉讼请求|指控|查明|一案|\n\n")
_LONGEST_LIST = 2000
_LONGEST_PERSON = 5
_MOST_UNRECOGNISED = 4


def parties_end(text: str, start: int, end: int) -> int:
    """Where the list of parties that begins at `start` ends; `start` if there is none."""
    # Under a heading, or above a pleading, a bare 被告王五。 is an entry in the list.
    expected = start > 0 or bool(_PLEADING.search(text, 0, min(end, _LONGEST_LIST)))
    last = start
    unrecognised = 0
    for sentence in sentences(text, start, end):
        words = sentence[0][:400]
        begun = last > start
        named = _NAMED.match(words)
        if _NARRATIVE.search(words) and not _is_background(words, named, begun):
            # The account of the case may run on from the last entry.
            if named and named["colon"] and (opening := _RUN_ON.search(words, named.end())):
                last = sentence.start() + opening.start()
            break
        entry = named and _is_party(named, words, expected or begun)
        detail = (start or not unrecognised) and (
            _PARTICULARS.search(words) or _RECORD.search(words)
        )
        if entry or (begun and (detail or _AGENT.match(words))):
            last, unrecognised = sentence.end(), 0
        elif not (start or begun) or (unrecognised := unrecognised + 1) > _MOST_UNRECOGNISED:
            break
    return last


def read_parties(text: str, start: int, end: int) -> tuple[Party, ...]:
    """The parties listed between two offsets, each once."""
    parties: dict[tuple[str, str], Party] = {}
    for match in _ENTRY.finditer(text, start, end):
        if not _is_party(match, text[match.start() : match.end() + 60], listed=True):
            continue
        if not match["colon"] and _RELATION.search(_names(match)[-1]):
            continue
        position = match.start("name")
        for name in _names(match):
            party = Party(name, match["role"], position, position + len(name), _side(match))
            parties.setdefault((party.role, name), party)
            position += len(name) + 1
    return tuple(parties.values())


def _side(entry: re.Match[str]) -> Side | None:
    """By the first role at first instance: 上诉人（原审被告、反诉原告） was the defendant."""
    first = re.search("(?<!反诉)[原被]告", entry.string[entry.start() : entry.start("name")])
    if first is None or "附带民事" in entry["role"]:
        return None
    return "plaintiff" if first[0] == "原告" else "defendant"


def _is_background(words: str, named: re.Match[str] | None, begun: bool) -> bool:
    """A firm's capital, an earlier conviction or counsel's powers use the words of a narrative."""
    known = (named and named["colon"] and "注册" in words) or (
        begun and (_RECORD.search(words) or _POWERS.search(words))
    )
    return bool(known) and not _PROCEEDINGS.search(words)


def _names(match: re.Match[str]) -> list[str]:
    written = _AFTER_NAME.sub("", match["name"].rstrip("、"))
    names = written.split("、")
    return names if all(len(name) > 1 for name in names) else [written] * bool(written)


def _is_party(match: re.Match[str], words: str, listed: bool) -> bool:
    """Tells 被告王五，男 from 被告王五向张三借款."""
    names = _names(match)
    if not names or _NOT_A_NAME.search("、".join(names)):
        return False
    if match["colon"]:
        return True
    plausible = all(
        len(name) <= _LONGEST_PERSON
        or _ORGANISATION.search(name)
        or re.search("[·.•]|^[A-Za-z][A-Za-z ,&'-]+$", name)
        for name in names
    )
    described = bool(_PARTICULARS.search(words)) or words.startswith("公诉机关")
    return plausible and (listed or described)
