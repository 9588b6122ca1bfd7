"""Whether a clause is asserted, denied, supposed, or rejected by the court."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace

from engine.law.judgment import SUBMISSIONS, Clause, Judgment, Stance
from engine.law.text.bigrams import bigrams, numbered_bigrams
from engine.law.text.negation import VERDICT, denies
from engine.law.text.sentences import ends_sentence, sentence_start

# Not 如实, 如期, 比如, 若干, or the 如 of a name.
_CONDITION = re.compile(
    "如果|假如|倘若|假设|即使|即便|一旦|除非"
    "|(?:^[\\d一二三四五六七八九十（(）)、.．“]*|约定|承诺|载明|写明|表示|称|但|且|[告方人期]|公司)"
    "(?:如(?![实期数约下前上此今何同图意东皋]|[:：])|若(?!干))"
)
# 到期不还的，… is a condition too, where a consequence follows.
_TRAILING_CONDITION = re.compile("(?:[未不]|逾期|违反|发生|造成|导致)[^是系]{1,60}的[，,]$")
_QUESTION = re.compile("是否(?!认|定)|[能应可]否(?!认|定)|有无|？”?$")
_FACT_AGAIN = re.compile(
    r"^(?:后|但|现|故|之后|此后|随后|到期后|借款到期|\d{4}年|经|本院|同日|当[日天])"
)
_LONGEST_CONSEQUENCE = 3

# An answer in a later sentence refers back to the submission, and is not about some evidence.
_REFERS_BACK = re.compile("意见|主张|请求|诉[请求]|辩[称解]|抗辩|理由")
# The court cuts a claim down, and does not reject it.
_IN_PART = re.compile("部分|超[出过]|过高|其[他它余]|调整|酌")
_LONGEST_ANSWER = 400
# A pleading is the one that the court answers if each holds this much of the other's wording.
_SHARE_OF_PLEADING = 0.6
_SHARE_OF_RETELLING = 0.3
_FEWEST_SHARED = 3
_MOST_ANSWERS = 100
_FORMULAS = bigrams(
    "原告，被告人，被上诉人，辩护人，辩称，诉称，请求，要求，判令，支付，承担，公司，提出，关于，主张，的意见，的行为"
)


def with_stances(judgment: Judgment, clauses: Sequence[Clause]) -> list[Clause]:
    """Quoted law is already marked, and stays so."""
    text = judgment.text
    stances = list(_as_worded(text, clauses))
    answered = list(_rejected(text, clauses))
    retold = [index for submission in answered for index in submission]
    for index in (*retold, *_pleaded(judgment, clauses, answered)):
        if stances[index] != "statute":
            stances[index] = "rejected"
    return [
        clause if stance == clause.stance else replace(clause, stance=stance)
        for clause, stance in zip(clauses, stances, strict=True)
    ]


def is_asked(clause: str) -> bool:
    return bool(_QUESTION.search(clause))


def _as_worded(text: str, clauses: Sequence[Clause]) -> Iterator[Stance]:
    """What follows from a condition is as unreal as the condition."""
    consequences = 0
    for clause in clauses:
        words = text[clause.start : clause.end]
        conditional = _CONDITION.search(words) or _TRAILING_CONDITION.search(words)
        follows = consequences > 0 and not _FACT_AGAIN.match(words)
        consequences = _LONGEST_CONSEQUENCE if conditional else (consequences - 1) * follows
        if consequences and ends_sentence(text, clause.end, or_semicolon=True):
            consequences = 0
        if clause.stance == "statute":
            consequences = 0
            yield "statute"
        elif conditional or follows or is_asked(words):
            yield "supposed"
        else:
            yield "denied" if denies(words) else "asserted"


def _rejected(text: str, clauses: Sequence[Clause]) -> Iterator[list[int]]:
    """The clauses of each submission that a court retells, and whose first answer is a refusal."""
    waiting: list[int] = []
    for index, clause in enumerate(clauses):
        submitted = clause.reported and clause.voice in SUBMISSIONS
        if waiting and (
            clause.start - clauses[waiting[-1]].end > _LONGEST_ANSWER
            or (submitted and waiting[-1] != index - 1)
            or (submitted and ends_sentence(text, clauses[index - 1].end, or_semicolon=True))
        ):
            waiting = []
        if submitted:
            waiting.append(index)
        if submitted or clause.stance == "statute" or not (waiting or clause.reported):
            continue
        if verdict := VERDICT.search(text, clause.start, clause.end):
            opening = sentence_start(text, clause.start)
            if waiting and clauses[waiting[-1]].end <= opening:
                waiting = waiting if _REFERS_BACK.search(text, opening, clause.end) else []
            waiting += [index] * clause.reported
            if waiting and verdict["refused"]:
                answer = max(opening, clauses[waiting[-1]].start)
                if not _IN_PART.search(text, answer, clause.end):
                    yield waiting
            waiting = []


def _pleaded(
    judgment: Judgment, clauses: Sequence[Clause], answered: Sequence[list[int]]
) -> Iterator[int]:
    """The clauses of the pleadings in which those submissions were first made."""
    if not answered:
        return
    text = judgment.text
    common = _FORMULAS | bigrams("，".join(party.name for party in judgment.parties))
    pairs, places = (part.tolist() for part in numbered_bigrams(text))

    def wording(start: int, end: int) -> set[int]:
        return set(pairs[bisect_left(places, start) : bisect_left(places, end - 1)]) - common

    refused = [
        (first.voice, first.lower_court, wording(first.start, last.end))
        for first, last in ((clauses[one[0]], clauses[one[-1]]) for one in answered[:_MOST_ANSWERS])
    ]
    for index, clause in enumerate(clauses):
        if clause.reported or clause.voice not in SUBMISSIONS:
            continue
        retellings = [
            words
            for voice, below, words in refused
            if (voice, below) == (clause.voice, clause.lower_court)
        ]
        own = wording(clause.start, clause.end) if retellings else set()
        least = max(_FEWEST_SHARED, _SHARE_OF_PLEADING * len(own))
        if any(
            len(own & words) >= max(least, _SHARE_OF_RETELLING * len(words)) for words in retellings
        ):
            yield index
