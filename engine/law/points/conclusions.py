"""How far one sentence of a court's reasoning is what decides the case."""

import re
from collections.abc import Iterator

from engine.law.holdings.claims.kinds import ACCRUING, LOSSES, acts_named, money_named
from engine.law.holdings.favour import is_criminal, main_claims
from engine.law.judgment import Judgment, Side
from engine.law.parsing.stance import is_asked
from engine.law.text.negation import VERDICT
from engine.law.text.sentences import Bounds, sentences
from engine.law.text.width import fold

_ON_A_CLAIM = re.compile("诉讼请求|诉请|诉求|[之的]请求|原告[^，。；]{0,12}(?:要求|请求)")
# A verdict on one of these settles how the case is tried, and not who wins it.
_ON_PROCEDURE = re.compile(
    "申请[^，。；]{0,12}(?:鉴定|调取|追加|出庭|中止)|(?:鉴定|追加|调取|中止)[^，。；]{0,6}申请|管辖"
    "|质证意见|真实性|诉讼费|受理费|鉴定费|律师费"
)
_OF_THIS_CASE = re.compile("原告|被告|上诉人|申请人|本案|双方")
_ON_A_DEFENCE = re.compile("辩称|辩解|抗辩|答辩|上诉理由")
_ON_AN_APPEAL = re.compile("上诉(?:理由|请求|主张)")
_MEASURES_THE_PENALTY = re.compile("[从减]轻|从重|从宽|严惩|惩处")
_SPARES_CUSTODY = re.compile("缓刑|免[予于除]|无罪|不构成|单处|管制")
_CITES = re.compile("^[^，]{0,6}(?:依照|依据|根据)《|之规定，[判裁][决定]如下")


def unwrapped_sentences(text: str, start: int, end: int) -> Iterator[Bounds]:
    """A line that breaks off between two words goes on in the next."""
    first = None
    for sentence in sentences(text, start, end):
        first = sentence.start() if first is None else first
        if not sentence[0].rstrip()[-1].isalnum():
            yield first, sentence.end()
            first = None
    if first is not None:
        yield first, end


def decisiveness(judgment: Judgment, span: Bounds, favoured: Side | None) -> int:
    """Positive if the sentence concludes for that side; the higher, the more it says."""
    words = fold(judgment.text[span[0] : span[1]])
    if is_criminal(judgment):
        return _in_a_crime(judgment, span, words, favoured)
    if is_asked(words) and not VERDICT.search(words):
        return 0  # it frames an issue
    named = {
        kind for name in (money_named, acts_named) for kind, _, _ in name(words, 0, len(words))
    }
    is_main = bool(named & {claim.kind for claim in main_claims(judgment)})
    verdicts = {bool(verdict["refused"]) for verdict in VERDICT.finditer(words)}
    agrees = bool(verdicts) if favoured is None else (favoured == "defendant") in verdicts
    # A defence that fails is refused too, in the words of a claim that fails.
    if favoured == "defendant" and _ON_A_DEFENCE.search(words) and not _ON_A_CLAIM.search(words):
        agrees = False
    if judgment.outcome == "affirmed" and _ON_AN_APPEAL.search(words):
        agrees = True in verdicts
    is_aside = not is_main and bool(named & ACCRUING or _ON_PROCEDURE.search(words))
    on_a_claim = agrees and bool(_ON_A_CLAIM.search(words)) and not named & LOSSES
    parties = (fold(party.name) for party in judgment.parties)
    if not (verdicts or _OF_THIS_CASE.search(words) or any(name in words for name in parties)):
        return 0  # it states the law, whatever claim it names
    return 3 * agrees + 2 * is_main + on_a_claim - 4 * is_aside


def _in_a_crime(judgment: Judgment, span: Bounds, words: str, favoured: Side | None) -> int:
    if _CITES.search(words):
        return 0
    found = (one for conviction in judgment.convictions for one in conviction.circumstances)
    accepted = {one.name for one in found if one.accepted and span[0] <= one.start < span[1]}
    spares = favoured == "defendant" and bool(_SPARES_CUSTODY.search(words))
    return 2 * len(accepted) + bool(_MEASURES_THE_PENALTY.search(words)) + 4 * spares
