"""Cutting a judgment into the parts in which all are written, with or without line breaks."""

import re
from itertools import pairwise

from engine.law.judgment import Section, SectionName
from engine.law.parsing.parties import ROLE, parties_end
from engine.law.parsing.speakers import find_cues
from engine.law.text.patterns import deferred
from engine.law.text.sentences import clause_start, quotation_start, sentence_start, sentences, trim

_REASONING = deferred(
    r"本院(?:赔偿委员会)?(?:经过?|依法|二审|再审|审理|审查|复查|复核|重审|审判委员会|讨论|研究|综合|后){0,4}认为(?!部分|中)"
    r"|本院(?:综合)?(?:评判|评析|评述|分析)如下|本院的?(?:意见|观点)(?:是|如下)"
)
# A judgment may recite these words from the award that it reviews.
_TRIBUNAL_REASONING = deferred(
    "(?:本委|本会|本庭|仲裁庭|仲裁委(?:员会)?|本院)(?:经审[理查]后?)?认为|仲裁庭的?意见"
)
_AWARDED = deferred(r"(?:裁决|决定|协议)如下[：:]?|如下(?:裁决|协议)[：:]?|、\s?裁\s{0,3}决(?=\n)")
# Rulings on petitions and procedure often leave the court unnamed.
_BARE_REASONING = deferred(
    r"(?<![^。\s，,])(?:(?:合议庭|法庭)?经(?:本院)?(?:审[查理]|复[查核]|评议|研究)后?[，,]?认为|本院经(?:审|复)查[，,：:]|经审查[，,：:]"
    r"|本庭认为|本案(?:二审|再审)?的?(?:争议的?)?焦点)"
)
_ISSUES = deferred("本案[^。，]{0,10}焦点|争议的?焦点[是为：:]")
_ANSWER = deferred("经查[，,：:]|评判如下")
_ANSWERED = deferred("(?:关于|对于?|针对)[^。]{0,200}?(?:上诉|辩护|辩解)")
_STILL_RECITING = deferred("查明[，,：:]|判决如下|[一原]审(?:法院)?认为[，：:]|上诉称")
_EVIDENCE = deferred("证据|真实性|关联性|证言|质证|认证|鉴定|异议|证明力|原件")
_FINDING = deferred(
    r"经审理查明|本院(?:经审理)?查明|认定(?:本案|案件)?事实如下|[认确][定认](?:本案)?[如以]下(?:案件|法律)?事实"
)
_LEAD_IN = deferred(
    r"(?:判决|裁定|决定|判处|判令|裁决)(?:意见)?如下[：:，,；。]?(?:\n[审裁]判结果)?|如下(?:判决|裁定|决定)[：:]|达成(?:如下|以下)(?:调解|和解)?协议[：:，,]?"
    r"|达成(?:调解)?协议如下[：:]?"
)
_SHORT_LEAD_IN = deferred(
    r"【(?:裁判|判决)结果】|\n(?:裁判|判决)结果[：:\n]|(?<=[条款项][，,])(?:判决|裁定)(?![：:])|"
    r"(?:判决|裁定|决定)[：:]|规定[，,：:]\s?(?:判决|裁定)?(?=[一1][、.]|驳回|准许|被告)"
)
_RULED = deferred("(?:判决|裁定)(?:如下|[：:])")
_APPEALED = deferred("不服|上诉称|上诉请求|申请再审称|抗诉")
_NOTICE_RULING = deferred("予以驳回|驳回你|决定不予|不予再审|不符合[^。]{0,80}(?:再审|重新审判)")
_COURT_BELOW = deferred("[一原]审|原判|法院认[为定]")

_PROCEDURE = deferred(
    "[一二两三四五列]案|侦查终结|合议庭|开庭|起诉书|提起公诉|本院[^。]{0,40}(?:受理|立案)|向本院[^。]{0,10}(?:诉(?!讼请求|称|请)|申请(?!再审称))"
)
# Without a heading, only a court's own formula counts: facts too may mention 某某纠纷一案.
_FORMAL = deferred(
    rf"{ROLE}[^。，]{{0,200}}一案(?:。|[，,][^。]{{0,60}}(?:本院|不服))|本院[^。]{{0,40}}(?:受理|开庭)|"
    r"[^。，]{0,60}检察院[^。]{0,80}指控[^。]{0,200}(?:向本院提起公诉|一案)"
)
_CASE_NAMED = deferred("一案|起诉书指控")
_LAST_SPACE = deferred(rf".*[^、，与诉 ] +(?={ROLE})")
_PROCEDURAL = deferred(
    "到庭|出庭|开庭|合议庭|受理|立案|程序|审理|审查|传唤|追加|管辖|不服|上诉|宣判|报请|发生法律效力"
)
_CONCLUDED = deferred("(?:审理|审查|复核|复查)(?:终结|完毕)[。，,]?|已审结[。，,]?")
_PROCEDURE_HEADING = deferred(
    r"\s{0,4}(?:(?:审理经过|案件概述)\n){1,2}(?!\s{0,4}(?:审理经过|案件概述))"
)
_LONGEST_PROCEDURE = 4000


def read_sections(
    text: str, header_end: int, signature: int, *, by_court: bool = True
) -> tuple[Section, ...]:
    """The sections of `text`, given where its heading ends and its signature starts."""
    listed = parties_end(text, header_end, signature)
    if header_end:
        listed = _procedure_start(text, listed, signature)
    if by_court:
        reasoning, ruling = _find_decision(text, listed, signature, headed=header_end > 0)
    else:
        reasoning, ruling = _find_award(text, listed, signature)
    facts = _procedure_end(text, listed, reasoning, headed=header_end > 0)
    if not header_end and not text[listed:].strip():
        # A pending case told in one breath: 原告张三，男，把车卖给了李四。
        listed = facts = 0
    starts: list[tuple[SectionName, int]] = [
        ("header", 0),
        ("parties", header_end),
        ("procedure", listed),
        ("facts", facts),
        ("reasoning", reasoning),
        ("ruling", ruling),
        ("signature", signature),
    ]
    return cut(text, starts)


def cut(text: str, starts: list[tuple[SectionName, int]]) -> tuple[Section, ...]:
    """Sections that each run to the start of the next; the empty ones are left out."""
    sections = (
        Section(name, *trim(text, start, end))
        for (name, start), (_, end) in pairwise([*starts, ("signature", len(text))])
    )
    return tuple(section for section in sections if section.start < section.end)


def _find_decision(text: str, start: int, end: int, *, headed: bool) -> tuple[int, int]:
    """Where this court's reasoning and its ruling start; `end` for what is missing."""
    views = _unquoted(_REASONING, text, start, end)
    # 本院经审查认为本案不宜适用简易程序 belongs to the account of the proceedings.
    if concluded := _CONCLUDED.search(text, start, min(end, start + _LONGEST_PROCEDURE)):
        views = [view for view in views if view.start() > concluded.start()] or views
    lead_ins = _unquoted(_LEAD_IN, text, start, end)
    # A lead-in with this court's opinion still to come introduces the ruling of the court below.
    opening = [view for view in views if view.start() - sentence_start(text, view.start()) < 8]
    own = [one for one in lead_ins if not opening or one.start() > opening[-1].start()]
    if not own and lead_ins and views and views[0].start() < lead_ins[-1].start():
        own = lead_ins[-1:] if views[-1].start() - lead_ins[-1].end() < 60 else []
    if not own and (views or headed):
        own = _unquoted(_SHORT_LEAD_IN, text, views[-1].end() if views else start, end)
    lead_in = _own_lead_in(text, own, bool(views), headed, signed=end < len(text))
    limit = lead_in.start() if lead_in else end
    views = [view for view in views if view.start() < limit]
    if not headed and not lead_in:
        # A statement of facts may hold the court's remarks on the evidence.
        settled = max((one.start() for one in _FINDING.finditer(text, start, end)), default=0)
        views = [view for view in views if view.start() > settled and not _on_evidence(text, view)]
    if not views and (headed or lead_in):
        views = _unquoted(_BARE_REASONING, text, start, limit)[-1:]
    if views:
        view = _first_own(text, views, start).start()
        reasoning = sentence_start(text, view, start)
        if "一案" in text[reasoning:view]:
            reasoning = clause_start(text, view, start)
        reasoning = _answers_start(text, start, _issues_start(text, start, reasoning))
    elif lead_in:
        reasoning = _grounds_start(text, lead_in.start(), start)
    else:
        reasoning = end
    if lead_in:
        return reasoning, lead_in.end()
    if "通知书" in text[:start] and (found := list(_NOTICE_RULING.finditer(text, start, end))):
        ruling = sentence_start(text, found[-1].start(), start)
        return min(reasoning, ruling), ruling
    return reasoning, end


def _find_award(text: str, start: int, end: int) -> tuple[int, int]:
    """The same for a tribunal, and for a prosecutor, who gives an opinion but no ruling."""
    lead_in = next(reversed(_unquoted(_AWARDED, text, start, end)), None)
    views = _unquoted(_TRIBUNAL_REASONING, text, start, lead_in.start() if lead_in else end)
    if views:
        reasoning = sentence_start(text, _first_own(text, views, start).start(), start)
    else:
        reasoning = _grounds_start(text, lead_in.start(), start) if lead_in else end
    return reasoning, lead_in.end() if lead_in else end


def _unquoted(pattern: re.Pattern[str], text: str, start: int, end: int) -> list[re.Match[str]]:
    matches = list(pattern.finditer(text, start, end))
    return [match for match in matches if quotation_start(text, match.start()) is None]


def _own_lead_in(
    text: str, lead_ins: list[re.Match[str]], reasoned: bool, headed: bool, signed: bool
) -> re.Match[str] | None:
    # An agreement is the ruling only in a mediation statement; elsewhere it is one of the facts.
    decided = [one for one in lead_ins if "协议" not in one[0]]
    if not decided and "调解书" in text[:200]:
        decided = lead_ins
    if not decided:
        return None
    last = decided[-1]
    if reasoned or signed:
        return last
    before = text[max(0, last.start() - 3000) : last.start()]
    sentence = text[sentence_start(text, last.start()) : last.start()]
    if _COURT_BELOW.search(before) or re.search("法院(?!关于|《)", sentence):
        return None
    return last if headed or re.search("依[照据]|规定", sentence) else None


def _first_own(text: str, views: list[re.Match[str]], start: int) -> re.Match[str]:
    """The first 本院认为 that is neither copied from the court below nor a remark on evidence."""
    ruled = _RULED.search(text, start, views[-1].start())
    if ruled and ruled.start() > views[0].start():
        later = [view for view in views if view.start() > ruled.start()]
        if _APPEALED.search(text, ruled.end(), later[0].start()):
            views = later
    findings = list(_FINDING.finditer(text, views[0].end(), views[-1].start()))
    found = findings[-1].start() if findings else 0
    for view in views[:-1]:
        in_passing = sentence_start(text, view.start()) < view.start() or _on_evidence(text, view)
        if not (view.start() < found and in_passing):
            return view
    return views[-1]


def _on_evidence(text: str, view: re.Match[str]) -> bool:
    return bool(_EVIDENCE.search(text, sentence_start(text, view.start()), view.end() + 80))


def _issues_start(text: str, start: int, opinion: int) -> int:
    """An opinion that opens 关于第一点 or 综上 began where the issues (争议焦点) were set out."""
    if text.startswith("本院", opinion):
        return opinion
    issues = list(_ISSUES.finditer(text, max(start, opinion - _LONGEST_PROCEDURE), opinion))
    if not issues or _STILL_RECITING.search(text, issues[-1].end(), opinion):
        return opinion
    return sentence_start(text, issues[-1].start(), start)


def _answers_start(text: str, start: int, opinion: int) -> int:
    """A criminal court often answers the defence (关于…的辩护意见，经查…) before its 本院认为."""
    for answer in _ANSWER.finditer(text, start, opinion):
        opening = sentence_start(text, answer.start(), start)
        if _ANSWERED.match(text, opening, answer.start()):
            return opinion if _STILL_RECITING.search(text, answer.end(), opinion) else opening
    return opinion


def _grounds_start(text: str, lead_in: int, floor: int) -> int:
    """With no opinion, the reasoning is the clause that cites the law."""
    opening = sentence_start(text, lead_in, floor, "。")
    grounds = re.search("依照|依据|根据", text[opening:lead_in])
    return clause_start(text, opening + grounds.start() if grounds else lead_in, opening)


def _procedure_start(text: str, start: int, end: int) -> int:
    """Whatever stands between the last party recognised and 某某纠纷一案 is about the parties."""
    match = _CASE_NAMED.search(text, start, min(end, start + _LONGEST_PROCEDURE // 2))
    if match is None or _LEAD_IN.search(text, start, match.start()):
        return start
    if next(find_cues(text, start, match.start()), None):
        return start
    opening = sentence_start(text, match.start(), start)
    # Where spaces stand for line breaks, the last party may have no full stop.
    if spaced := _LAST_SPACE.match(text, opening, match.start()):
        opening = spaced.end()
    return (
        start
        if _PROCEDURE.search(text, start, opening) or "本院" in text[start:opening]
        else opening
    )


def _procedure_end(text: str, start: int, end: int, *, headed: bool) -> int:
    """The account of the proceedings runs to 现已审理终结, or until someone starts to speak."""
    limit = min(end, start + _LONGEST_PROCEDURE)
    if side_heading := _PROCEDURE_HEADING.match(text, start, limit):
        after = _procedure_end(text, side_heading.end(), end, headed=headed)
        return after if after > side_heading.end() else start
    first = next(sentences(text, start, limit), None)
    if not (first and (_PROCEDURE.search if headed else _FORMAL.match)(first[0])):
        return start
    cue = next(
        (cue for cue in find_cues(text, start, limit) if _opens_facts(text, cue.start)), None
    )
    concluded = _CONCLUDED.search(text, start, limit)
    if concluded and (cue is None or concluded.start() < cue.start + 600):
        position = concluded.end()
        cue = next(find_cues(text, position, limit), None)
    else:
        position = start
    spoken = cue.start if cue else limit
    for sentence in sentences(text, position, limit):
        if sentence.end() > spoken:
            return (
                max(position, clause_start(text, spoken, start)) if position == start else position
            )
        if position > start and not _PROCEDURAL.search(sentence[0]):
            break
        position = sentence.end()
    return position


def _opens_facts(text: str, position: int) -> bool:
    return not text.startswith(("判决", "裁定"), position)
