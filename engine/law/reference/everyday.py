"""Everyday words, the courts' words for them, and the facts that set a case apart."""

import re
from dataclasses import dataclass
from functools import cache

from engine.law.reference.knowledge import read_table
from engine.law.text.negation import is_denied
from engine.law.text.width import narrowed_solid

# What is said after any crime, of the offender or the proceeds, and tells nothing of which it was.
_SENTENCING = re.compile(
    "(?:主动|自动)?(?:投案|自首)|坦白|如实供述|认罪|认罚|悔罪|立功|累犯|[初偶]犯|(?:全部|积极)?退[赃赔缴]"
    "|(?:[取获]得)?(?:被害人|对方)?的?谅解|[从减][轻重宽](?:处罚)?|缓刑|有期徒刑|拘役|罚金|取保候审"
    "|(?:全部)?(?:用于|用来|拿去)(?:个人|网络)?(?:赌博|挥霍|吸毒|还债|消费)|赌博?输[光掉]"
)
# 两万块, 三个月, 一条: how much is an element, and no part of the wording.
_QUANTITY = (
    "[一二两三四五六七八九十百千万几半]{1,6}多?(?:块钱?|个多?月|年半?|[个天次条台辆套件张瓶只根堵份笔点岁])"
    "|[一二两三四五六七八九十几]{1,3}[十百千万][一二两三四五六七八九十百千万多来]{0,5}(?!倍)"
)
# Facts this long are a full account. Shorter ones are a sketch, whose silences mean little.
_FULL_ACCOUNT = 300


@dataclass(frozen=True)
class Notion:
    """One thing, as clients say it and as courts write it."""

    everyday: tuple[str, ...]
    legal: tuple[str, ...]
    distinctive: bool

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.legal + self.everyday))

    def is_in(self, text: str) -> bool:
        return any(word in text for word in self.words)


@cache
def _notions() -> tuple[Notion, ...]:
    notions = []
    for row in read_table("everyday_words"):
        everyday, _, legal = " ".join(row).removeprefix("*").partition("=")
        notions.append(Notion(tuple(everyday.split()), tuple(legal.split()), row[0] == "*"))
    return tuple(notions)


def everyday_notions(text: str) -> list[Notion]:
    """Those that `text`, which has no spacing, names by an everyday word."""
    return [notion for notion in _notions() if any(word in text for word in notion.everyday)]


def legal_words(text: str) -> list[str]:
    """The courts' words for the everyday ones in `text`, less those that it has already."""
    text = narrowed_solid(text)
    meant = (word for notion in everyday_notions(text) for word in notion.legal)
    return list(dict.fromkeys(word for word in meant if word not in text))


@cache
def _chatter() -> re.Pattern[str]:
    telling, idle = list[str](), list[str]()
    for row in read_table("chatter"):
        (telling if row[0] == "=" else idle).extend(word for word in row if word != "=")
    idle.sort(key=len, reverse=True)
    return re.compile(f"({'|'.join(telling)})|{_QUANTITY}|{'|'.join(idle)}")


def without_chatter(text: str) -> str:
    """`text` with a comma for each pronoun, particle, quantity and filler."""
    return _chatter().sub(lambda word: word[1] or ",", narrowed_solid(text))


def gist(text: str) -> str:
    """What a text says, nearer to how a court would: less its chatter, with the courts' words."""
    return ",".join([without_chatter(text), *legal_words(text)])


def distinctive_facts(text: str) -> dict[str, Notion]:
    """Those that `text` states and does not deny, under the courts' word for each."""
    text, facts = narrowed_solid(text), {}
    for notion in filter(lambda notion: notion.distinctive, _notions()):
        for word in (*notion.everyday, notion.legal[0]):
            if (start := text.find(word)) >= 0 and not is_denied(text, start, start + len(word)):
                facts[word if word in notion.legal else notion.legal[0]] = notion
                break
    return facts


def fullness(facts: str) -> float:
    """1 for a full account, and near 0 for a question or a client's few words."""
    return min(len(facts) / _FULL_ACCOUNT, 1.0)


def without_sentencing(text: str) -> str:
    return _SENTENCING.sub(",", text)
