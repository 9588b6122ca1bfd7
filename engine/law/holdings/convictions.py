"""The charges that a ruling finds proved, and their sentences."""

import re
from dataclasses import replace
from typing import cast

from engine.law.held import Conviction, Penalty
from engine.law.reference.causes import normalise_causes
from engine.law.text.numerals import NUMERALS
from engine.law.text.patterns import deferred
from engine.law.text.width import fold
from engine.law.values.amounts import find_amounts
from engine.law.values.counting import read_count

_LETTER = r"(?:(?!被告|(?<!侵)犯(?!罪))[一-鿿、（）()])"
CHARGE = rf"{_LETTER}{{2,40}}?(?<!犯)罪"
# A sentence runs until the next charge, or until the sentences are added up.
_SENTENCE = (
    r"(?:判[处决]|改判(?!处)|[单并]?处罚金|单处|免[予于除](?:刑事)?处[罚分])"
    r"(?:(?![犯以][^，。；]{2,30}罪|的(?:刑事|判决|裁定|部分)|决定|[数两二]罪|合并|总和|与[前原])[^。；;\n（(]){0,120}"
)
_CONVICTION = deferred(
    rf"[犯以](?P<charge>{CHARGE})(?:[（(][^（）()]{{1,12}}[）)])?[，,]? ?(?:分别|各|依法|改)?"
    rf"(?:对?被告人[^，。；]{{1,20}}?)?(?P<sentence>{_SENTENCE})"
)
_ROLE = r"(?:原审被告人|被告人|被告单位|上诉人|上诉单位)(?:[（(][^（）()]{1,20}[）)])?"
_DEFENDANT = deferred(
    rf".*{_ROLE}[）)]?+([^，。；：:\s]{{2,40}}?)(?:[（(][^（）()]*[）)])?"
    r"(?:(?:依法|酌情|予以)*[从减][轻重宽]处罚)?[，,]?\Z",
    re.S,
)
_BARE_NAME = deferred(
    r"(?:[一二三四五六七八九十]、|[。；\n])(?![原另又同还]|其|与)([一-鿿某×]{2,4})\Z"
)
_COMBINED = deferred(
    r"(?:决定|合并)(?:合并|对其)?执行[：:，]?((?:(?!的(?:刑事|判决|裁定|部分))[^。；;\n（(]){2,120})"
)
_NAMED_IN_SENTENCE = deferred(
    rf"(?:判处|改判){_ROLE}[）)]?+([^，。；]{{2,20}}?)犯?(?=死刑|[无有]期|拘役|管制)"
)
# How the term is counted is no part of the sentence.
_RECKONING = deferred("[，,](?:刑期|缓刑考验期)[^并]*(?=[，,]并|$)")
_LENGTH = (
    rf"(?:(?P<years>[{NUMERALS}]{{1,4}})年(?P<half_year>半(?!个?月))?|(?P<only_half>半年))?[零又]?"
    rf"(?:(?P<months>[{NUMERALS}]{{1,4}})个?(?P<half>半)?月)?[零又]?(?:(?P<days>[{NUMERALS}]{{1,4}})[日天])?"
)
_TERM = deferred(f"(?:有期徒刑|拘役|管制) ?{_LENGTH}")
_UNLIMITED = deferred("无期徒刑|死刑(?:，缓期二年执行)?")
_PENALTY = deferred(
    "(?P<death_reprieved>死刑[，,、（(]? ?缓)|(?P<death>死刑)|(?P<life>无期)|(?P<prison>有期)"
    "|(?P<detention>拘役)|(?P<surveillance>管制)|(?P<exempt>免[予于除])|(?P<fine_only>^[单并]?处?罚金)"
)
_PROBATION = deferred(f"缓刑(?:考验期限?为?)?(?=[{NUMERALS}半]){_LENGTH}")
_FINE = deferred("罚金[^，。；（]{1,24}")
_FURTHER_PENALTY = deferred(
    r"(?:[（(][^（）()]{0,200}[）)])?[，,；;]\s?并?处?罚金[^。；;（(]{1,24}"
)
# An appeal recites what it sets aside: 撤销…判决第一项，即被告人犯…罪，判处….
_SET_ASIDE = deferred(
    r"撤销(?:(?![；;。\n]\s?(?:[一二三四五六七八九十]{1,2}、|上诉人|原审被告人)|改判).){0,600}",
    re.S,
)


def read_convictions(text: str, start: int, end: int) -> tuple[Conviction, ...]:
    """`months` is the term of prison, detention or surveillance; None for life, death or a fine."""
    ruling = _SET_ASIDE.sub(_blank_if_judgment, text[start:end])
    convictions = []
    defendant = None
    position = 0
    for match in _CONVICTION.finditer(ruling):
        lead = ruling[max(position, match.start() - 80) : match.start()]
        position = match.end()
        if re.search("[原前曾因]判?[因]?$|前罪", lead):
            continue
        sentence = match["sentence"].rstrip("，,、 ")
        named = (
            _DEFENDANT.match(lead) or _NAMED_IN_SENTENCE.match(sentence) or _BARE_NAME.search(lead)
        )
        if named:
            defendant = named[1]
        span = start + match.start(), start + match.start("sentence") + len(sentence)
        words = re.sub("^(?:判[处决]|改判)", "", _NAMED_IN_SENTENCE.sub("", sentence))
        words = _RECKONING.sub("", words)
        suspended, fine = (
            _months(_PROBATION, sentence),
            _fine(ruling[match.start() : _sentence_end(ruling, match)]),
        )
        convictions += [
            Conviction(
                charge, words, *span, defendant, _months(_TERM, sentence), None, suspended, fine
            )
            for charge in normalise_causes([re.sub("[（(][^）)]{2,}[）)]", "", match["charge"])])
        ]
    return _with_combined(convictions, ruling, start)


def penalty_of(conviction: Conviction) -> Penalty | None:
    """The principal penalty (主刑), or what stands in its place."""
    found = _PENALTY.search(conviction.sentence)
    return cast(Penalty, found.lastgroup) if found else None


def term_in(text: str, start: int, end: int) -> tuple[int, int] | None:
    """Where a sentence states its term, or that it is for life or death."""
    term = _TERM.search(text, start, end) or _UNLIMITED.search(text, start, end)
    return term.span() if term else None


def probation_in(text: str, start: int, end: int) -> tuple[int, int] | None:
    period = _PROBATION.search(text, start, end)
    return period.span() if period else None


def months_in(term: str) -> float | None:
    """The length of 有期徒刑一年半, or of 一年半."""
    return _months(_TERM, term) or _months(re.compile(_LENGTH), term)


def _with_combined(
    convictions: list[Conviction], ruling: str, offset: int
) -> tuple[Conviction, ...]:
    """A combined sentence follows a defendant's last charge, and holds for all of them."""
    ends = [conviction.start - offset for conviction in convictions[1:]] + [len(ruling)]
    combined = {
        conviction.defendant: match[1]
        for conviction, end in zip(convictions, ends, strict=False)
        if (match := _COMBINED.search(ruling, conviction.end - offset, end))
    }
    return tuple(replace(one, combined=combined.get(one.defendant)) for one in convictions)


def _blank_if_judgment(match: re.Match[str]) -> str:
    """Revoking a probation (撤销缓刑) takes one sentence, and sets no verdict aside."""
    words = match[0]
    first = re.split("[。；;]", words)[0]
    hidden = len(first) if re.search("缓刑(?:部分|的|宣告|[，,]|$)|假释", first) else len(words)
    return " " * hidden + words[hidden:]


def _sentence_end(ruling: str, conviction: re.Match[str]) -> int:
    """The fine may follow an aside on how the term is counted, or a semicolon."""
    further = _FURTHER_PENALTY.match(ruling, conviction.end())
    return further.end() if further else conviction.end()


def _fine(sentence: str) -> int | float | None:
    fine = _FINE.search(fold(sentence))
    amounts = find_amounts(fine[0]) if fine else ()
    return amounts[0].value if amounts else None


def _months(pattern: re.Pattern[str], sentence: str) -> float | None:
    term = pattern.search(sentence)
    if term is None:
        return None
    years, months, days = (
        read_count(term[unit] or "0") or 0 for unit in ("years", "months", "days")
    )
    halves = 6 * bool(term["half_year"] or term["only_half"]) + 0.5 * bool(term["half"])
    return round(12 * years + months + days / 30 + halves, 2) or None
