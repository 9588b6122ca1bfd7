"""Whose words a court retells inside its own: 被告主张已还款, in the findings, is a defence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.law.judgment import Clause, Judgment, Voice
from engine.law.text.negation import VERDICT
from engine.law.text.sentences import ends_sentence

# 简称, 职称 and 谎称 report nothing, and 主张权利 or 向被告主张 tells of a demand that was made.
_SAYS = re.compile(
    "辩称|抗辩(?!权)|(?<![与和及、])辩解|诉称|主张(?!权利|过|债权)"
    "|(?<!的)(?<!双方)(?<!当事人)(?:陈述(?![、和及与等均])|供述(?=[，,：:其]))"
    "|(?<![名简下职统合谎声自宣诈佯假俗又全昵对相号])称(?![为重呼号量作之])"
    "|证言(?=[：:“])|质证(?:认为|意见)|(?<![院审判庭定决该应可])认为|提出(?=.*(?:意见|理由|辩解|请求))|(?<=辩护人)提出|所提|(?:要求|请求|诉请)(?!权)"
)
# These are a party's word only where a court is weighing it.
_ARGUES = ("认为", "提出", "所提", "要求", "请求", "诉请")
_DEFENDS = ("辩称", "抗辩", "辩解")
# 被告认可收到款项，但称已还清: the speaker is named in the clause before.
_GOES_ON = ("但", "但其", "却")
_DEMAND = re.compile("(?:向|有权|可以?|得|另行|再|未|没有|多次|曾)[^，。；]{0,12}$")
_ROLES: dict[str, Voice | None] = {
    "被上诉人": "defence",
    "被申请人": "defence",
    "被申诉人": "defence",
    "被告": "defence",
    "辩护人": "defence",
    "第三人": "defence",
    "保险公司": "defence",
    "上诉": "claim",
    "申请人": "claim",
    "申请再审人": "claim",
    "申诉人": "claim",
    "自诉人": "claim",
    "原告": "claim",
    "公诉机关": "charge",
    "抗诉机关": "charge",
    "检察": "charge",
    "证人": None,
    "被害人": None,
}
_ROLE = re.compile("|".join(_ROLES))
_COURT_AGAIN = re.compile(
    "查明|经查|经审[查理]|经核|本院|[一原二]审法院(?:认为|不予|予以)|[上以][述上]事实"
    f"|{VERDICT.pattern}|^(?:但|然而|实际上|对此)"
    "|^(?:因|由于|鉴于)?其?(?:并|均|亦|也)?(?:未能?|没有)(?:向本院)?(?:提[供交]|举证)"
    "|^(?:没有|缺乏|并?无|于法|与(?:本案|查明的?)?事实|(?:证据|依据|理由)(?:不足|充分|正当)|符合法律|不符合法律)"
)
# 被告关于……的辩解， names a submission, and what follows is the court's answer to it.
_NAMED = re.compile(
    "(?:的(?:上诉|辩护|抗辩|答辩|诉讼|再审)?(?:意见|主张|请求|诉请|诉求|辩解|理由|抗辩|问题)|一节)[，,。；;：:]?$"
)
_ASKS = re.compile("(?:辩称|诉称|认为|请求法院)(?:(?!意见|理由|主张|本院)[^的])+$")
_FIRST_PERSON = re.compile("我(?![国院市省县区])")
_LONGEST_STATEMENT = 600


def with_reported_speech(judgment: Judgment, clauses: Sequence[Clause]) -> Iterator[Clause]:
    """A statement runs to the end of its sentence, or on in the first person.

    A witness's or a victim's words are no one's plea and no finding, so they have no voice.
    """
    text = judgment.text
    statement: Clause | None = None
    closed = False
    for clause in clauses:
        if (
            clause.voice not in (None, "finding", "reasoning")
            or clause.section
            not in (
                "facts",
                "reasoning",
                None,
            )
            or clause.stance == "statute"
        ):
            statement = None
            yield clause
            continue
        words = text[clause.start : clause.end]
        if statement and _is_quoted(text, statement, clause):
            yield replace(clause, voice=statement.voice, reported=True)
            closed = ends_sentence(text, clause.end, or_semicolon=True)
            continue
        if statement and (
            _COURT_AGAIN.search(words)
            or clause.section != statement.section
            or clause.start - statement.start > _LONGEST_STATEMENT
            or (closed and not _speaks_on(text, statement, clause))
        ):
            statement = None
        statement = _opened(judgment, clause, words) or statement
        verdict = VERDICT.search(words) if statement else None
        if verdict and not _ASKS.search(words, 0, verdict.start()):
            # 对被告的辩解不予采纳 retells a plea, but the words are the court's.
            yield replace(clause, reported=True)
            statement = None
        else:
            yield replace(clause, voice=statement.voice, reported=True) if statement else clause
        if statement and _NAMED.search(words):
            statement = None
        closed = bool(statement) and ends_sentence(text, clause.end, or_semicolon=True)


def _is_quoted(text: str, statement: Clause, clause: Clause) -> bool:
    """Whether a clause lies wholly within quotation marks that the statement opened.

    They may nest, and a typist may never close them.
    """
    if clause.end - statement.start > _LONGEST_STATEMENT:
        return False
    opened = text.count("“", statement.start, clause.start)
    return opened > text.count("”", statement.start, clause.end - 2)


def _speaks_on(text: str, statement: Clause, clause: Clause) -> bool:
    """A statement in the first person goes on to the end of its paragraph."""
    near = text[max(statement.start, clause.start - 40) : clause.start + 60]
    return text[clause.start - 1] != "\n" and bool(_FIRST_PERSON.search(near))


def _opened(judgment: Judgment, clause: Clause, words: str) -> Clause | None:
    """The clause in its speaker's voice, if it starts to tell what somebody says."""
    for verb in _SAYS.finditer(words):
        subject = words[: verb.start()]
        if verb[0] in _ARGUES and clause.voice != "reasoning":
            continue
        if verb[0] in ("主张", *_ARGUES) and _DEMAND.search(subject):
            continue
        if verb[0] in _DEFENDS:
            return replace(clause, voice="defence")
        if verb[0] == "诉称":
            return replace(clause, voice="claim")
        if clause.voice == "reasoning" and judgment.case_type == "criminal" and verb[0] == "供述":
            continue
        goes_on = verb[0] == "称" and subject.strip() in _GOES_ON
        if goes_on:
            subject = _clause_before(judgment.text, clause.start)
        voice = _voice_of(judgment, subject, clause.lower_court)
        if judgment.case_type == "criminal" and verb[0] in ("称", "供述", "陈述"):
            voice = None  # evidence, or what was said at the time
        if voice or goes_on or words[verb.end() : verb.end() + 1] in tuple("，,：:其“"):
            if voice is None and verb[0] in _ARGUES:
                continue
            return replace(clause, voice=voice)
    return None


def _clause_before(text: str, position: int) -> str:
    return re.split("[，,。；;]", text[max(0, position - _LONGEST_STATEMENT) : position - 1])[-1]


def _voice_of(judgment: Judgment, subject: str, below: bool) -> Voice | None:
    """That of the first party named. Before the court below, each had its first role."""
    named: list[tuple[int, Voice | None]] = []
    if role := _ROLE.search(subject):
        named.append((role.start(), _ROLES[role[0]]))
    for party in judgment.parties:
        if (place := _place_of(party.name, subject)) is not None:
            titled = _ROLE.search(party.role)
            if below and party.side:
                named.append((place, "claim" if party.side == "plaintiff" else "defence"))
            elif titled:
                named.append((place, _ROLES[titled[0]]))
    return min(named, key=lambda one: one[0])[1] if named else None


def _place_of(name: str, subject: str) -> int | None:
    """Where a party is named, in full or as 某某公司 for 北京某某科技有限公司."""
    if name in subject:
        return subject.index(name)
    end = subject.find("公司")
    return (
        end - 2 if end >= 2 and name.endswith("公司") and subject[end - 2 : end] in name else None
    )
