"""Who heard a case (审判人员), and the lawyers (律师) who appeared in it."""

from engine.law.judgment import Judge, Judgment, Lawyer
from engine.law.text.patterns import deferred
from engine.law.values.dates import SIGNED_DATE


def _spaced(*words: str) -> str:
    """A signature is often set with spaces between its characters."""
    return "|".join(r"[^\S\n]{0,3}".join(word) for word in words)


_ACTING = ("代理", "助理", "代", "")
_OFFICE = deferred(
    _spaced(*(f"{acting}审判{rank}" for acting in _ACTING for rank in "长员"))
    + "|"
    + _spaced("人民陪审员", "人民陪审判员", "人民审判员", "陪审员")
    + "|"
    + _spaced("生效裁判审判人员", "生效判决审判人员")
)
_CLERK = _spaced("法官助理", "代理书记员", "代书记员", "见习书记员", "书记员", "速录员", "执行员")
_BENCH_END = deferred(
    rf"{SIGNED_DATE}|[二2]\s?[^\W\d一-鿿]|二\s?[零0]|{_CLERK}|本件与|[（(）)。\d]"
)
_NAME = deferred(
    r"[一-鿿㐀-䶿\U00020000-\U0003ffff×Xx*]{2,4}|[一-鿿]{1,10}(?:[·•.．][一-鿿]{1,10}){1,3}"
)
_UNSTOPPED_NAME = deferred("[一-鿿]{5,8}")
_BENCH = 400

_AGENT = deferred(
    r"(?:代理人|辩护人|代理律师|辩护律师)(?:[（(][^（）()\n]{1,40}[）)])?(?:[一二12](?=[：:]))?[：:\s]{0,3}"
    r"(?P<names>(?:(?!代理人|辩护人)[^，,。；;：:\n]){2,40}?)"
    r"(?:[（(][^（）()\n]{1,20}[）)])?[，,：: ]"
    r"(?P<between>(?:(?!代理人|辩护人)[^。；;\n]){0,80}?)"
    r"律师(?!事务)"
)
_FIRM = deferred(
    r"(?:均系|均为|分别系|分别为|系|为|均是|是)?([^，,、\s]{2,40}?(?:事务所(?:[一-鿿]{2,4}分所)?|中心))"
)
# 委托代理人张三北京某某律师事务所律师 has no mark to part the name from the firm, and is left.
_NOT_A_LAWYER = deferred("提出|认为|辩称|意见|到庭|出庭|[原被]告|上诉|及其|均|的|无异议|律师|公司")
_PLAIN_WORDS = deferred("提出|认为|辩称|意见|到庭|参加|律师费|委托")


def read_judges(judgment: Judgment) -> tuple[Judge, ...]:
    """Those who signed, in their order. A name that cannot be told from other words is left out."""
    if not (signature := judgment.section("signature")):
        return ()
    text, end = judgment.text, min(signature.end, signature.start + _BENCH)
    offices = list(_OFFICE.finditer(text, signature.start, end))
    judges: dict[str, Judge] = {}
    for office, limit in zip(offices, [*(one.start() for one in offices[1:]), end], strict=False):
        closed = _BENCH_END.search(text, office.end(), limit)
        stop, role = closed.start() if closed else limit, "".join(office[0].split())
        for name, start, finish in _names(text, office.end(), stop):
            judges.setdefault(name, Judge(name, role.removeprefix("生效裁判"), start, finish))
        if closed and closed[0] not in "（(":
            break
    return tuple(judges.values())


def _names(text: str, start: int, end: int) -> list[tuple[str, int, int]]:
    """Spaces part two names, unless they only spread one out."""
    names = []
    for item in deferred(r"[^\s、，,：:；;](?:[^\n、，,：:；;]{0,60}[^\s、，,：:；;])?").finditer(
        text, start, end
    ):
        pieces, solid = item[0].split(), "".join(item[0].split())
        if _NAME.fullmatch(solid) and (len(solid) < 4 or list(map(len, pieces)) != [2, 2]):
            names.append((solid, *item.span()))
        elif all(map(_NAME.fullmatch, pieces)):
            at = item.start()
            for piece in pieces:
                at = text.index(piece, at)
                names.append((piece, at, at + len(piece)))
        elif len(pieces) == 1 and not names and _UNSTOPPED_NAME.fullmatch(solid):
            names.append((solid, *item.span()))
    return names


def read_lawyers(judgment: Judgment) -> tuple[Lawyer, ...]:
    """The agents and defenders whom the list of parties calls lawyers."""
    if not (listed := judgment.section("parties")):
        return ()
    lawyers: dict[str, Lawyer] = {}
    for agent in _AGENT.finditer(judgment.text, listed.start, listed.end):
        if _NOT_A_LAWYER.search(agent["names"]) or _PLAIN_WORDS.search(agent["between"]):
            continue
        firms = _FIRM.findall(agent["between"])
        firm = firms[0] if len(firms) == 1 else None
        for name, start, end in _names(judgment.text, *agent.span("names")):
            lawyers.setdefault(name, Lawyer(name, firm, start, end))
    return tuple(lawyers.values())
