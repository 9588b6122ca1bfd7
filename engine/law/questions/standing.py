"""The clauses whose words count for a question."""

import re
from collections.abc import Iterator

from engine.law.holdings.formalities import formalities
from engine.law.judgment import SUBMISSIONS, Clause, Judgment
from engine.law.questions.intent import Intent
from engine.law.text.sentences import Bounds, sentences_around

_ON_EVIDENCE = re.compile("本院[^，。；]{0,30}(?:予以?|不予|不能|难以)(?:采[纳信]|确认|认定)")
_RETELLS = re.compile("主张|要求|请求|诉请|异议")
_OF_A_SENTENCE = re.compile("刑|拘役|管制|被告人|被判了?(?:多久|几)")
_PENALTY = re.compile("[徒死缓获判]刑|拘[役留]|管制")


def clauses_that_count(judgment: Judgment, intent: Intent) -> list[Clause]:
    """A quoted statute never does, and nor does a court fee that is not asked about."""
    if _is_of_another_kind_of_case(judgment, intent):
        return []
    ruling = judgment.section("ruling")
    skipped = (
        formalities(judgment.text, ruling.start, ruling.end) if ruling and not intent.fees else []
    )
    verdicts = (
        list(_verdicts(judgment)) if intent.topic == "court" and intent.form == "yes_no" else []
    )
    return [
        clause
        for clause in judgment.clauses
        if clause.stance != "statute"
        and not any(start <= clause.start < end for start, end in skipped)
        and (
            _counts(judgment, clause, intent)
            or any(start <= clause.start < end for start, end in verdicts)
        )
    ]


def _is_of_another_kind_of_case(judgment: Judgment, intent: Intent) -> bool:
    """It asks a crime about its plaintiff, or a civil suit about its sentence."""
    if judgment.case_type == "criminal":
        return "原告" in intent.wording and "原告" not in judgment.text
    is_of_a_sentence = intent.asks_the_penalty or (
        intent.form == "term" and _OF_A_SENTENCE.search(intent.wording)
    )
    return bool(is_of_a_sentence) and not _PENALTY.search(judgment.text)


def _verdicts(judgment: Judgment) -> Iterator[Bounds]:
    """The sentences in which the court admits or rejects evidence among the parties' words."""
    facts = judgment.section("facts")
    if facts and judgment.section("ruling"):
        for verdict in _ON_EVIDENCE.finditer(judgment.text, facts.start, facts.end):
            clause = judgment.clause_at(verdict.start())
            if clause and not clause.lower_court:
                yield sentences_around(judgment.text, *verdict.span())[0], verdict.end()


def _counts(judgment: Judgment, clause: Clause, intent: Intent) -> bool:
    if intent.topic == "party":
        return (
            clause.voice in SUBMISSIONS
            or (clause.voice is None and clause.section in ("facts", "procedure"))
            or (
                clause.section == "facts"
                and bool(_RETELLS.search(judgment.text, clause.start, clause.end))
            )
        )
    is_figure = intent.form in ("sum", "term")
    if intent.topic == "fact":
        return not (is_figure and clause.stance == "rejected")
    if clause.voice in SUBMISSIONS and (is_figure or not clause.reported):
        return False
    if not (judgment.section("reasoning") or judgment.section("ruling")):
        return False
    if clause.lower_court and not (intent.below or judgment.outcome == "affirmed"):
        return clause.voice == "finding" and not is_figure
    if clause.voice == "finding":
        return intent.form != "term"
    return (
        clause.voice is not None
        or clause.section == "reasoning"
        or (intent.form == "term" and clause.section in ("procedure", "facts"))
    )
