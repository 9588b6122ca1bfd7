"""The parts of a judgment to which a keyword can be confined, and what lawyers call them."""

from typing import Literal

from engine.law.judgment import Judgment, Party

Part = Literal[
    "title",
    "parties",
    "claim",
    "defence",
    "finding",
    "reasoning",
    "ruling",
    "plaintiff",
    "defendant",
    "third_party",
    "appellant",
    "appellee",
    "applicant",
    "respondent",
    "law_firm",
]
FieldName = Part | Literal["text", "number", "cites", "judge", "lawyer", "article"]

# The usual name of each comes first.
_NAMES: dict[FieldName, str] = {
    "text": "全文",
    "title": "标题 案件名称",
    "parties": "当事人",
    "claim": "诉称 原告诉称 指控",
    "defence": "辩称 被告辩称",
    "finding": "查明 本院查明 审理查明",
    "reasoning": "本院认为 法院认为 裁判理由",
    "ruling": "裁判结果 判决结果 主文",
    "number": "案号 入库编号",
    "cites": "引用",
    "judge": "审判员 法官 审判人员",
    "lawyer": "律师",
    "law_firm": "律所 律师事务所",
    "plaintiff": "原告",
    "defendant": "被告 被告人",
    "third_party": "第三人",
    "appellant": "上诉人",
    "appellee": "被上诉人",
    "applicant": "申请人",
    "respondent": "被申请人",
    "article": "法条",
}
FIELD_NAMES = {name: field for field, names in _NAMES.items() for name in names.split()}
USUAL_FIELD_NAMES = tuple(names.split()[0] for names in _NAMES.values())

_PARTS_OF_VOICES: dict[str, Part] = {
    "claim": "claim",
    "charge": "claim",
    "defence": "defence",
    "finding": "finding",
}
# The first word that a role holds decides: 被上诉人 holds 上诉 too.
_PARTS_OF_ROLES: dict[str, Part] = {
    "被上诉": "appellee",
    "上诉": "appellant",
    "被申": "respondent",
    "被执行": "respondent",
    "申请": "applicant",
    "申诉": "applicant",
    "第三人": "third_party",
    "反诉原告": "defendant",
    "反诉被告": "plaintiff",
    "原告": "plaintiff",
    "自诉人": "plaintiff",
    "被告": "defendant",
}


def names_a_firm(name: str) -> bool:
    return name.endswith(("事务所", "分所", "援助中心"))


def _parts_of(party: Party) -> set[Part]:
    """By its role here, and by its side at first instance."""
    role = next((part for word, part in _PARTS_OF_ROLES.items() if word in party.role), None)
    if party.side and role in ("plaintiff", "defendant"):
        return {party.side}
    return {part for part in (role, party.side) if part}


def part_spans(judgment: Judgment) -> list[tuple[Part, int, int]]:
    """Every stretch of the text that is in a part. The title is not in the text."""
    spans: list[tuple[Part, int, int]] = [
        (section.name, section.start, section.end)
        for section in judgment.sections
        if section.name in ("parties", "reasoning", "ruling")
    ]
    spans += [
        (_PARTS_OF_VOICES[passage.voice], passage.start, passage.end)
        for passage in judgment.passages
        if passage.voice in _PARTS_OF_VOICES
    ]
    for party in judgment.parties:
        spans += [(part, party.start, party.end) for part in sorted(_parts_of(party))]
    for lawyer in judgment.lawyers:
        if lawyer.firm and (start := judgment.text.find(lawyer.firm, lawyer.end)) >= 0:
            spans.append(("law_firm", start, start + len(lawyer.firm)))
    return spans


def part_texts(judgment: Judgment) -> list[tuple[Part, str]]:
    title: list[tuple[Part, str]] = [("title", judgment.title)] if judgment.title else []
    return title + [(part, judgment.text[start:end]) for part, start, end in part_spans(judgment)]
