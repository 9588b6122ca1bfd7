"""The cause that a title, or a judgment's account of the proceedings, states."""

import re

from engine.law.holdings.convictions import CHARGE
from engine.law.judgment import Judgment
from engine.law.reference.causes import LONGEST_CAUSE, complete, family, normalise_causes
from engine.law.text.patterns import deferred

# What follows the cause: 某某与某某民间借贷纠纷[一案], 某某盗窃[一审刑事判决书].
_AFTER_CAUSE = re.compile(
    r"[一两二三]案|案$|案[，。（(一二再]|[一二再]审|申请再审|申诉|审判监督|死刑复核|复核|"
    r"(?:[民刑]事|行政|执行|管辖)(?:附带民事)?(?:判决|裁定|调解|决定|通知)|判决书|裁定书|(?<=纠纷)(?![、及和与])"
)
_JOINER = re.compile(r"(?:[、及和与暨]|以及)\Z")
_ACCUSED = re.compile(
    rf"犯(?!罪)((?:{CHARGE})(?:[、和及，]犯?(?:{CHARGE})){{0,10}}?)(?=[，,。一于向并]|$)"
)
_CORRECTED = re.compile(
    r"案由(?:应当?|依法|予以|宜){0,2}(?:确定|认定|变更|调整|更正|纠正|改|定)?为[“：:]?([一-鿿、]{2,30}?纠纷)"
)
_ASIDE = re.compile(r"[（(][^（）()]{2,60}[）)]|[“”\s]")
# 治安行政处罚 names the field of administration as well as the act.
_FIELDS = (
    ("治安", "治安管理"),
    ("交通管理", "道路交通管理"),
    ("道路交通行政", "道路交通管理"),
    ("消防行政", "消防管理"),
)
_REACH = 1500
# What stands between the last party's name and 纠纷一案, in a court's own words: 欠款纠纷.
_OWN_WORDS = deferred(
    r"(?:[等间因为的]|之间|关于|[一二两三四五六七八九十]人){0,3}+"
    r"([一-鿿]{2,12}纠纷)(?:一案|案|[一二再]审)"
)
_NO_PART_OF_A_CAUSE = re.compile(
    "[某与及和诉因]|[原被]告|第三人|申请|公司|[厂店部社局院]|发生|产生|其他"
)


def read_causes(judgment: Judgment) -> tuple[str, ...]:
    """What the court found or settled on comes before what the case was filed as."""
    title, procedure = judgment.title or "", judgment.words("procedure")
    criminal = judgment.case_type == "criminal" or (
        judgment.case_type is None and "公诉" in procedure
    )
    if settled := (
        tuple(dict.fromkeys(conviction.charge for conviction in judgment.convictions))
        or corrected_cause(judgment.words("reasoning"))
    ):
        return settled
    listed = (
        causes_in_title(title, criminal=criminal)
        or causes_in_procedure(procedure, criminal=criminal)
        or (() if judgment.case_type else causes_in_title(title, criminal=True))
    )
    if criminal or judgment.case_type == "administrative" or len(listed) > 1:
        return listed
    own = _in_own_words(judgment, f"{title}\n{procedure[:_REACH]}")
    # One character more than a listed cause is the end of a name.
    if own and own.endswith(known := "".join(listed)) and len(own) > len(known) + 1:
        return normalise_causes([own])
    return listed


def _in_own_words(judgment: Judgment, words: str) -> str | None:
    """A name that the tables lack is known only by where the parties' names end."""
    names = sorted({party.name for party in judgment.parties[:50] if party.name}, key=len)
    if not names:
        return None
    last_name = "|".join(map(re.escape, reversed(names)))
    words = _ASIDE.sub("", words)
    for name in re.finditer(f"(?=({last_name}))", words):
        match = _OWN_WORDS.match(words, name.end(1))
        if (
            match
            and not _NO_PART_OF_A_CAUSE.search(match[1])
            and not re.search(last_name, match[1])
        ):
            return match[1]
    return None


def causes_in_title(title: str, *, criminal: bool) -> tuple[str, ...]:
    """The causes of the tables that stand just before 一案, 一审 or the like."""
    title = _ASIDE.sub("", title[:_REACH])
    for ending in _AFTER_CAUSE.finditer(title):
        if causes := _causes_ending(title[: ending.start()].removesuffix("等"), criminal):
            return causes
    return ()


def causes_in_procedure(procedure: str, *, criminal: bool) -> tuple[str, ...]:
    procedure = procedure[:_REACH]
    if criminal:
        accused = (
            re.sub("(?<=罪)[和及，、]犯?", "、", match[1]) for match in _ACCUSED.finditer(procedure)
        )
        if charges := normalise_causes(accused):
            return charges
    return causes_in_title(procedure, criminal=criminal)


def corrected_cause(reasoning: str) -> tuple[str, ...]:
    """The cause that the court itself settles on: 本案案由应为…纠纷."""
    match = _CORRECTED.search(reasoning)
    return (match[1],) if match and family(match[1]) else ()


def _causes_ending(words: str, criminal: bool) -> tuple[str, ...]:
    """Reads a list of causes backwards from the end of `words`, the longest name first."""
    causes: list[str] = []
    while len(causes) < 10:
        for length in range(min(len(words), LONGEST_CAUSE), 1, -1):
            written = words[-length:]
            cause = complete(written) or (None if criminal else _administrative(written))
            if cause and (written.endswith("罪") or cause.endswith("罪") == criminal):
                break
        else:
            break
        causes.insert(0, cause)
        causes[:0] = [
            field for cue, field in _FIELDS if "行政" in cause and cue in words[-length - 8 :]
        ]
        joiner = _JOINER.search(words[:-length])
        if joiner is None:
            break
        words = words[: joiner.start()]
    return tuple(dict.fromkeys(causes))


def _administrative(written: str) -> str | None:
    """Administrative causes have no 纠纷 in their names, but courts add it."""
    name = written.removesuffix("纠纷").removesuffix("决定")
    return name if name != written and family(name) else None
