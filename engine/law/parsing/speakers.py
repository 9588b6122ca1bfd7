"""Who is speaking in the facts: a party, the prosecution, this court or the court below."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.law.judgment import SUBMISSIONS, Passage, Voice
from engine.law.text.negation import ACCEPTANCE, REFUSAL
from engine.law.text.patterns import deferred
from engine.law.text.sentences import (
    clause_start,
    quotation_start,
    sentence_end,
    sentence_start,
    trim,
)

_FACTS = "(?:本案|案件|基本|主要|法律)?的?事实"
_THESE = "(?:如下|以下|下列)"
_NO_ANSWER = "未(?:到庭|出庭|应诉|[作做予]出?|进行|(?:向本院)?提[交出供]|书面){0,3}答辩"
# The words that open each voice. The first row that matches at a place wins.
_CUES: tuple[tuple[Voice, str], ...] = (
    ("defence", "辩称(?!的)"),
    ("defence", "答辩(?:称|认为|意见[^，。：:]{0,4}[：:，]|[：:])"),
    ("defence", _NO_ANSWER),
    ("defence", "述称"),
    ("defence", "陈述意见称"),
    ("defence", "提交(?:书面)?意见(?:称|认为)"),
    ("defence", "辩解(?:称|[：:])"),
    ("defence", "辩护(?:人[^，。]{0,4}(?:提出|认为)|意见[是为：:])"),
    ("defence", "对(?:公诉机关|起诉书|检察机关|上述){0,2}的?所?指控[^。]{0,40}?(?:异议|供认不讳)"),
    ("claim", "诉称(?!的|一致|相|属实)"),
    ("claim", "诉[至请到][^，。]{0,8}(?:称|(?<=请)[：:])"),
    ("claim", "上诉(?<!的上诉)(?:请求|理由)[：:，,]"),
    ("claim", "上诉(?:提出|认为|(?:请求|理由|意见)(?:及理由)?(?:[是为：:]|如下))"),
    ("claim", "提[出起]上诉[，,]?(?:称|认为|请求|理由|其|主要)"),
    ("claim", "为由[，,]?(?:向本院)?(?:提[出起])?上诉"),
    ("claim", f"提出{_THESE}?的?(?:诉讼|反诉)请求(?:如下|[：:，,]|要求|判令)"),
    ("claim", "起诉请求"),
    ("claim", "诉讼请求(?:为|如下)?[：:]"),
    ("claim", "申请(?:再审|复议)?称"),
    ("claim", "申请再审[，,]?(?:请求|认为|的?理由)"),
    ("claim", "申诉(?:提出|理由[：:是为]|认为)"),
    ("charge", r"指控(?:称?[：:，,]|(?=\d{4}年))"),
    ("charge", "公诉机关认为"),
    ("charge", "抗诉(?:称|认为|提出|意见[是为：:]|机关认为)"),
    # Not 无法查明 or 为查明事实.
    (
        "finding",
        rf"查明(?<![^审院理另又经还再判决查中时，。【\s]查明)(?:的?{_FACTS}[是为]?|{_THESE}{_FACTS})?(?=[：:，,。\s】]|如下|\d{{4}}年)",
    ),
    ("finding", f"查明的?{_FACTS}(?:[、和及与]证据)?(?:与|同|和|基本|一致|属实)"),
    ("finding", f"认定(?:的?{_FACTS}[是为]?(?:[：:，,]|如下)|(?:本案)?{_THESE}{_FACTS})"),
    ("finding", f"确认(?:的?{_FACTS}(?:[：:]|如下)|(?:本案)?{_THESE}{_FACTS})"),
    ("finding", "(?:事实|本院)(?:认定|确认)如下"),
    ("finding", "本院(?:查明|认定)的事实"),
    ("finding", "认定(?:(?<=[审判院]认定)|(?<=判决认定)|(?<=审理认定))[：:，,]"),
    ("finding", "查明(?:(?<=本院查明)|(?<=审理查明))(?!的)"),
    ("finding", "经复核确认"),
    ("finding", "另查[：:，,]"),
    ("finding", "本院(?:二审|再审)期间"),
    ("finding", "二审(?:期间|中)[，,](?=[^。]{0,30}新的?证据)"),
    ("finding", "当事人围绕"),
    (
        "reasoning",
        "认为(?:(?<=[审判院]认为)|(?<=判决认为)|(?<=裁定认为)|(?<=审[理查]认为)|(?<=审[理查]后认为))[：:，,]",
    ),
    ("ruling", "判决(?:如下|[：:]|(?<=[，遂]判决)(?=被告|驳回))"),
    ("ruling", "裁定(?:如下|[：:])"),
    ("ruling", "判[决令](?:(?<=[故遂]判.)|(?<=[之的]规定[，,]判.))(?=[一-鿿])(?!书|如下)"),
    ("ruling", "规定，(?=(?:以|认定|判处)被告人|以[^，。]{2,20}罪，?判处)"),
)
_CUE = deferred("|".join(f"{pattern}()" for _, pattern in _CUES))
# Words too common to change the voice, which are enough to open the facts.
_OPENING = deferred(
    r"[^。，,\n]{0,60}?(?:(?:请求|诉请|要求)(?:法院|依法)*(?:判[令决]|确认)|(?P<charge>(?:机关|检察院)指控))"
)
# 原审被告 is a party's role, and 一审宣判后 a time: neither shows the court below speaking.
_BELOW = deferred(
    r"(?:[一原]审|原判|原裁定)(?!被告|原告|第三人|附带|判决后|宣判|判决，|裁定，)|该院|法院(?!提|起诉|判令|称)"
)
_HERE = deferred("本院|再审(?!申请人)|上诉(?!人)|申诉(?!人)|抗诉|二审(?!法院|判决|裁定|被?上诉人)")
_CONFIRMS = deferred("[^。：:]{0,80}?(?:本院予以|与[一原][^。]{0,20}(?:一致|相同))")
_QUARREL = deferred("[^。]{0,200}?(?:错误|不当|有误|缺乏|不符|没有依据)")
# A numbered point, or a turn of argument: the speaker is answering someone, not giving way.
_ARGUING = deferred(r"[\d一二三四五六七八九十l（(]{1,3}[、.．）)]|而|但|关于|对于|至于|针对")
# The formulas with which a court gives its ruling. A party's prayer opens with 请求 or 要求.
_PRONOUNCED = deferred(
    "(?:规定|第.{1,6}[条款项]|遂|故|据此|综上|依法|作出|[一原二]审|法院|该院|号|。\\s?)[，,]?(?:如下)?(?:[民刑]事|行政|附带)*$"
)
_PRAYED = deferred("(?:请求|要求|诉请|恳请|希望|诉至|请|维持|撤销)[^，。；]{0,14}$")
_ANOTHER_INSTANCE = deferred("作出|二审|再审")
# 关于被告辩称…，不予采纳 is the court's answer to a plea, and not the plea.
_ANSWERED = deferred(
    f"(?:本院|该院|法院|[一原]审|[，,])(?:故|对此|因此|均|亦|依法)*(?=不予|予以)(?:{REFUSAL}|{ACCEPTANCE})"
)
_AFTER_RULING = deferred(
    r"(?<![^。\s])(?:[一二原]审|该案|本案)?(?:宣判|(?:该|上述)?(?:判决|裁定)书?(?:作出|送达|生效)?)以?后|不服(?!从|本)"
)
_SILENT = deferred(f"{_NO_ANSWER}$")
_SPEAKS = deferred("称|意见[：:为是]|认为|表示|陈述[：:，]")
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
    opening_words = _OPENING.match(text, start, end)
    if opening_words and not _CUE.search(text, start, opening_words.end()):
        floor = opening_words.end()
        below = reviewing and bool(_BELOW.search(opening_words[0]))
        passages.append(
            Passage("charge" if opening_words["charge"] else "claim", start, floor, below)
        )
    cues = list(find_cues(text, floor, end))
    ruled_below = False
    for cue, next_view in zip(cues, _next_views(text, cues), strict=True):
        opening = sentence_start(text, cue.start, floor)
        if cue.start - opening > _LONGEST_LEAD or (passages and opening == floor):
            opening = clause_start(text, cue.start, floor)
        last = passages[-1] if passages else None
        lower = reviewing and _is_lower(text, opening, cue, last)
        if cue.voice in ("reasoning", "ruling") and not lower:
            continue
        lead = text[opening : cue.end]
        if cue.voice in SUBMISSIONS and last:
            ruling_to_come = reviewing and next_view == "ruling"
            if last.voice == "reasoning" and ruling_to_come and "不服" not in lead:
                continue
            if _is_answered(text, cue, end):
                if last.voice not in SUBMISSIONS:
                    continue
                lower = ruling_to_come and not ruled_below
                cue = replace(cue, voice="reasoning" if lower else "finding")
        pronounced = _is_pronounced(text, cue) and (
            not ruled_below or _ANOTHER_INSTANCE.search(text, opening, cue.start)
        )
        recited = ruled_below and "二审" not in lead
        if last and not pronounced and not _gives_way(last, lead, text, cue, lower, recited):
            continue
        floor = cue.end
        ruled_below |= cue.voice == "ruling"
        if not last or (last.voice, last.lower_court) != (cue.voice, lower):
            passages.append(Passage(cue.voice, opening, cue.end, lower))
    ends = [passage.start for passage in passages[1:]] + [end]
    return [_closed(text, passage, until) for passage, until in zip(passages, ends, strict=False)]


def _closed(text: str, passage: Passage, until: int) -> Passage:
    """A passage runs to the next, but a ruling stops where the appeal against it is told of.

    A party who gives no answer has one sentence, and what follows is narration.
    """
    silent = passage.voice == "defence" and _SILENT.search(text, passage.start, passage.end)
    if silent and not _SPEAKS.search(text, passage.end, until):
        until = sentence_end(text, passage.end - 1, until)
    if passage.voice == "ruling" and (after := _AFTER_RULING.search(text, passage.end, until)):
        until = max(passage.end, sentence_start(text, after.start(), passage.end))
    return replace(passage, end=trim(text, passage.start, until)[1])


def _next_views(text: str, cues: list[Cue]) -> list[Voice | None]:
    """For each cue, whether a court next speaks to reason or to rule."""
    views: list[Voice | None] = []
    coming: Voice | None = None
    for cue in reversed(cues):
        views.append(coming)
        if cue.voice == "reasoning" or _is_pronounced(text, cue):
            coming = cue.voice
    return views[::-1]


def _is_pronounced(text: str, cue: Cue) -> bool:
    before = text, max(0, cue.start - 20), cue.start
    return (
        cue.voice == "ruling" and bool(_PRONOUNCED.search(*before)) and not _PRAYED.search(*before)
    )


def _is_answered(text: str, cue: Cue, end: int) -> bool:
    if "：" in text[cue.end - 1 : cue.end + 1].replace(":", "："):
        return False
    return bool(_ANSWERED.search(text, cue.end, sentence_end(text, cue.end, end)))


def _is_lower(text: str, opening: int, cue: Cue, last: Passage | None) -> bool:
    if cue.voice == "ruling":
        return True
    clause = text[clause_start(text, cue.start, opening) : cue.end]
    if cue.voice == "finding" and "二审法院" not in clause and _CONFIRMS.match(text, cue.end):
        return False
    for words in (clause, text[opening : cue.end]):
        here, below = _HERE.search(words), _BELOW.search(words)
        if here or below:
            return not here
    if last is None or not last.lower_court:
        return False
    # The account of the case below goes on until that court has given its view.
    return last.voice not in ("reasoning", "ruling")


def _gives_way(last: Passage, lead: str, text: str, cue: Cue, lower: bool, recited: bool) -> bool:
    """False where the last speaker merely reports or disputes the words at `cue`."""
    marks = text[cue.end - 1 : cue.end + 1]
    announced = "：" in marks or ":" in marks or marks.startswith("下")
    if last.voice in SUBMISSIONS:
        if _ARGUING.match(lead) and not announced:
            return False
        if lower and not last.lower_court:
            # An appellant goes through what the court below said in order to attack it.
            attacks = _QUARREL.match(text, cue.end) and not announced
            return not (recited or attacks or cue.voice == "ruling")
        return (
            cue.voice not in SUBMISSIONS or announced or not re.search("[，,].*[，,].*[，,].", lead)
        )
    if last.voice == "reasoning" and lower:
        return cue.voice == "ruling" or "二审" in lead
    if cue.voice in SUBMISSIONS and last.lower_court == lower:
        return announced or (("，" in marks or "," in marks) and not _ARGUING.match(lead))
    return True
