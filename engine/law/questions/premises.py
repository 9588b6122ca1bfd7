"""What a question takes for granted: a stage of the case, a charge, or a term of art.

The models go by likeness, and would answer of 故意伤害 when asked of 故意杀人.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal

from more_itertools import triplewise

from engine.law.holdings.formalities import formalities
from engine.law.judgment import Judgment
from engine.law.questions.intent import Intent
from engine.law.reference.causes import family
from engine.law.reference.everyday import everyday_notions, without_chatter
from engine.law.reference.knowledge import read_table
from engine.law.text.width import fold

_LONGEST_CHARGE = 24
_LATER = {"first": "二审|再审", "second": "再审"}
# Words that an answer seldom repeats.
_IDLE = re.compile(
    "[以之]?[前后]|当[时年]|[一二两三四各对双][方名人个次]|部分|全部|自己|本人|达到|曾经|相关|有关|其他|另外|情[况形]|问题"
    "|受?害人|辩护人|什么|时[候间]|何时|哪[一个里天]*|几[年天个次]|一下|[东事][西情]"
)
_TITLE = re.compile("《[^《》]*[法定释例]》")
_BY_THE_VICTIM = re.compile("(?<![^，。；：因系是])被害人[^。；]{0,60}被告人")
_ONE_TO_ANOTHER = re.compile("([原被]告)[^，]{0,8}?([向欠])([原被]告)")


@dataclass(frozen=True)
class _Term:
    asked: re.Pattern[str]
    said: re.Pattern[str]
    is_setting: bool = False


@cache
def _terms() -> list[_Term]:
    rows = ((row[0] == "*", row[row[0] == "*" :]) for row in read_table("terms_of_art"))
    return [_Term(re.compile(row[0]), re.compile(row[-1]), setting) for setting, row in rows]


def charges_named(question: str) -> Iterator[str]:
    for end in (word.end() for word in re.finditer("罪", question)):
        names = (question[start:end] for start in range(max(end - _LONGEST_CHARGE, 0), end - 1))
        if name := next(filter(family, names), None):
            yield name


def _named(intent: Intent) -> list[_Term]:
    """Of a selective charge, the last part: 贩卖、运输毒品罪 is told as 运输毒品."""
    charges = (name[:-1].rpartition("、")[2] for name in charges_named(intent.unnamed))
    patterns = (re.compile(re.escape(charge)) for charge in charges)
    listed = (term for term in _terms() if term.asked.search(intent.unnamed))
    return [*listed, *(_Term(one, one) for one in patterns)]


def is_spoken_of(intent: Intent, words: str) -> bool:
    """Whether an answer's own words name each of the question's terms."""
    return all(term.is_setting or term.said.search(fold(words)) for term in _named(intent))


def lacking(intent: Intent, words: str) -> Literal["nothing", "a word", "every word"]:
    """What an answer's own words lack of the question's subject, in any wording."""
    text, subject = _TITLE.sub("，", fold(words)), intent.subject.replace(" ", "，")
    whole = subject
    for notion in everyday_notions(subject):
        if notion.is_in(text):
            subject = re.sub("|".join(map(re.escape, notion.everyday)), "，", subject)
    for term in _named(intent):
        if term.is_setting or term.said.search(text):
            subject = term.asked.sub("，", subject)
    left = re.findall("[一-鿿]+", without_chatter(_IDLE.sub("，", subject)))
    if left and subject == whole and not any(map(text.__contains__, "".join(left))):
        return "every word"
    for word in left:
        found = [False, *(word[at : at + 2] in text for at in range(len(word) - 1)), False]
        if not all(map(any, triplewise(found))):
            return "a word"
    return "nothing"


def is_the_other_way_round(intent: Intent, words: str) -> bool:
    """Asked whether 原告向被告借款, they say that 被告向原告借款."""
    if intent.is_of_the_victims_act:
        return not _BY_THE_VICTIM.search(words)
    if not (asked := _ONE_TO_ANOTHER.search(intent.unnamed)) or asked[1] == asked[3]:
        return False
    same, reverse = (
        re.search(f"{one}[^，。；]{{0,24}}{asked[2]}{other}", words)
        for one, other in (asked.group(1, 3), asked.group(3, 1))
    )
    is_demanded = re.search(f"{asked[1]}(?:要求|请求){asked[3]}", words)
    return bool((reverse or is_demanded) and not same)


@dataclass(frozen=True)
class Premises:
    judgment: Judgment
    intent: Intent

    @property
    def are_never_mentioned(self) -> bool:
        terms = _named(self.intent)
        return bool(terms) and not any(term.said.search(self._own_words) for term in terms)

    @property
    def are_of_a_later_instance(self) -> bool:
        """Than the judgment's own. Only a reported case, or one sent back, tells of that."""
        later = _LATER.get(self.judgment.instance or "")
        asked = later and re.search(f"(?:{later})(?!法院[是为]|向)", self.intent.unnamed)
        return bool(asked and not self.judgment.decisions and asked[0] not in self._own_words)

    @cached_property
    def _own_words(self) -> str:
        """Less quoted law, and what the ruling says of paying late or appealing."""
        text, ruling = self.judgment.text, self.judgment.section("ruling")
        found = formalities(text, ruling.start, ruling.end) if ruling else []
        skipped = [(start, end) for start, end in found if text.startswith("如", start)]
        return fold(
            "".join(
                text[clause.start : clause.end]
                for clause in self.judgment.clauses
                if clause.stance != "statute"
                and not any(start <= clause.start < end for start, end in skipped)
            )
        )
