"""Who is speaking in the facts: a party, the prosecution, this court or the court below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.law.judgment import Passage, Voice
from engine.law.prose import clause_start, quotation_start, sentence_start, trim

_STOP = r"(?=[：:，,。\s】]|如下)"
# The words that open each voice. The first row that matches at a place wins.
_CUES: tuple[tuple[Voice, str], ...] = (
    ("defence", "辩称"),
    ("defence", "答辩(?:意见|认为)[^，。：:]{0,4}[：:，]"),
    ("defence", "答辩[：:]"),
    ("defence", "未(?:到庭|出庭|应诉|[作做予]出?|进行|提[交出供]|向本院提[交出供]|书面){0,3}答辩"),
    ("defence", "述称[：:，,]"),
    ("defence", "陈述意见称"),
    ("defence", "提交(?:书面)?意见(?:称|认为)"),
    ("defence", "辩解(?:称|[：:])"),
    ("defence", "辩护(?:人提出|人认为|意见[是为：:])"),
    ("defence", "对(?:公诉机关|起诉书|检察机关|上述){0,2}的?所?指控[^。]{0,40}?(?:异议|供认不讳)"),
    ("claim", "诉称"),
    ("claim", "诉请[：:]"),
    ("claim", "上诉(?:请求|理由|提出|认为)[是为]?[：:，,]"),
    ("claim", "提[出起]上诉[，,]?(?:称|认为|请求|理由|其|主要)"),
    ("claim", "提出(?:如下|以下|的)?(?:诉讼|反诉)?请求(?:如下)?[：:，,]"),
    ("claim", "起诉请求"),
    ("claim", "诉讼请求(?:为|如下)?[：:]"),
    ("claim", "申请(?:再审|复议)?称"),
    ("claim", "申请再审[，,]?(?:请求|认为|的?理由)"),
    ("claim", "申诉(?:提出|理由|认为)"),
    ("charge", "指控(?:称|并认为)?[：:，,]"),
    ("charge", r"指控(?=\d{4}年)"),
    ("charge", "公诉机关认为"),
    ("charge", "抗诉(?:称|认为|提出|意见|机关认为)"),
    (
        "finding",
        rf"查明(?:的?(?:案件|本案|主要)?事实[是为]?|[如以]下事实)?(?:{_STOP}|(?=\d{{4}}年))",
    ),
    ("finding", "查明的?(?:案件|基本)?事实(?:[、和及与]证据)?(?:与|同|和|基本|一致|属实)"),
    (
        "finding",
        "认定(?:的?(?:本案|案件|基本|法律)?事实[是为]?(?:[：:，,]|如下)|(?:本案)?(?:如下|以下|下列)(?:案件|法律)?事实)",
    ),
    (
        "finding",
        "确认(?:的?(?:本案|案件|法律)?事实(?:[：:]|如下)|(?:如下|以下|下列)(?:案件|法律)?事实)",
    ),
    ("finding", "事实(?:认定|确认)如下"),
    ("finding", "认定(?:(?<=审认定)|(?<=判认定)|(?<=判决认定)|(?<=院认定)|(?<=审理认定))[：:，,]"),
    ("finding", "经复核确认"),
    ("finding", "另查[：:，,]"),
    ("finding", "本院(?:二审|再审)期间"),
    ("finding", "二审(?:期间|中)[，,](?=[^。]{0,30}证据)"),
    ("finding", "当事人围绕"),
    (
        "reasoning",
        "认为(?:(?<=[审判院]认为)|(?<=判决认为)|(?<=裁定认为)|(?<=审[理查]认为)|(?<=审[理查]后认为))[：:，,]",
    ),
    ("ruling", "判决(?:如下|[：:])"),
    ("ruling", "裁定(?:如下|[：:])"),
)
_CUE = re.compile("|".join(f"{pattern}()" for _, pattern in _CUES))
# 原审被告 is a party's role, not a sign that the court below is speaking.
_BELOW = re.compile(
    r"(?:[一原]审|原判|原裁定)(?!被告|原告|第三人|附带|判决后|宣判|判决，|裁定，)|法院(?!提|起诉|判令)"
)
_HERE = re.compile(
    "本院|再审(?!申请人)|上诉(?!人)|申诉(?!人)|抗诉|二审(?!法院|判决|裁定|被?上诉人)"
)
_QUARREL = re.compile("[^。]{0,200}?(?:错误|不当|有误|缺乏|不符|没有依据)")
_LONGEST_LEAD = 120


@dataclass(frozen=True)
class Cue:
    voice: Voice
    start: int
    end: int


def find_cues(text: str, start: int, end: int) -> Iterator[Cue]:
    for match in _CUE.finditer(text, start, end):
        if match.lastindex and quotation_start(text, match.start()) is None:
            yield Cue(_CUES[match.lastindex - 1][0], *match.span())


def read_voices(text: str, start: int, end: int, *, reviewing: bool) -> list[Passage]:
    """The passages of the facts. Only a `reviewing` court can be quoting a court below."""
    passages: list[Passage] = []
    floor = start
    for cue in find_cues(text, start, end):
        opening = sentence_start(text, cue.start, floor)
        if cue.start - opening > _LONGEST_LEAD:
            opening = clause_start(text, cue.start, floor)
        last = passages[-1] if passages else None
        lower = reviewing and _is_lower(text, opening, cue, last)
        if not _changes_voice(text, cue, last, lower):
            continue
        floor = cue.end
        if last and (last.voice, last.lower_court) == (cue.voice, lower):
            continue
        if last and opening == last.end:
            opening = clause_start(text, cue.start, last.end)
        passages.append(Passage(cue.voice, opening, cue.end, lower))
    ends = [passage.start for passage in passages[1:]] + [end]
    return [
        replace(passage, end=trim(text, passage.start, until)[1])
        for passage, until in zip(passages, ends, strict=False)
    ]


def _is_lower(text: str, opening: int, cue: Cue, last: Passage | None) -> bool:
    clause = text[clause_start(text, cue.start, opening) : cue.end]
    if cue.voice == "ruling":
        return True
    for words in (clause, text[opening : cue.end]):
        here, below = _HERE.search(words), _BELOW.search(words)
        if here or below:
            return not here
    if cue.voice == "finding" and "经审理" in clause and last and last.voice != "finding":
        # After the parties' submissions below comes that court's finding; otherwise this court's.
        return last.lower_court and last.voice in ("claim", "defence", "charge")
    return bool(last and last.lower_court and last.voice != "ruling")


def _changes_voice(text: str, cue: Cue, last: Passage | None, lower: bool) -> bool:
    """False where one speaker merely reports or disputes another."""
    announced = (
        text[cue.end - 1 : cue.end + 1].strip("称明为") in ("：", ":") or text[cue.end - 1] in "：:"
    )
    if cue.voice in ("reasoning", "ruling") and not lower:
        return False
    if last is None:
        return True
    if last.voice in ("claim", "defence", "charge") and not last.lower_court and lower:
        if cue.voice == "ruling":
            return False
        if cue.voice in ("finding", "reasoning"):
            return announced or not _QUARREL.match(text, cue.end)
    if last.voice in ("finding", "reasoning") and cue.voice in ("claim", "defence", "charge"):
        if last.voice == "reasoning" and lower:
            return False
        return announced or text[cue.end : cue.end + 1] in ("，", ",") or last.lower_court != lower
    if last.voice == "reasoning" and cue.voice == "finding":
        return not lower or "二审" in text[max(0, cue.start - 12) : cue.start]
    return True
