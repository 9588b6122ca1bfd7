"""Answers from the claims: whether one was granted, and for how much."""

import re
from collections.abc import Sequence

from engine.law.held import Claim
from engine.law.holdings.claims.kinds import acts_named, money_named
from engine.law.judgment import Judgment
from engine.law.questions.intent import LOSES, Intent
from engine.law.questions.record.entry import Recorded, words_at, yes_or_no
from engine.law.questions.record.fit import GRANTS, LONGEST_RESIDUE, residue
from engine.law.questions.record.suit import first_order
from engine.law.questions.record.sums import sum_awarded, sum_claimed

_PLEADS_IN_FULL = re.compile("全部|全额|完全|都")
_ON_APPEAL = re.compile("上诉(?:请求|理由)?(?!人)")
# With a claim named, these too ask whether it was granted.
_OWES = re.compile("(?:[要应需须]|能否?)[^，]{0,3}(?:[支给]付|赔|[偿归返退]还|承担|拿到|获得)|认可")
_NEGATED = re.compile(f"驳回|{LOSES}|[未不没](?:予以?|被|获|得到|能)?(?:支持|采纳)(?<!没有..)")
_ABOUT_A_DEFENCE = re.compile("[答抗]辩|辩[解称护]")
_FOR_THE_DEFENDANT = re.compile(
    "(?<![对向])被告(?:主张|说|提出|[要请]求|的[^，]{0,12}(?:主张|请求|诉请|诉求)|[^，]{0,4}(?:[胜败]诉|[赢输]))"
    "|(?:支持|驳回)了?被告(?![^，]{0,6}(?:承担|赔|付|还))"
)
_OTHER_SUM = re.compile(
    "最初|原先|之前|暂[算计]|截[至止]|不[含算]|除|另|每|已经?[付还赔]|先行|垫付(?!的钱)|标准"
)
# A rate, a time or a second claim asks for more than an entry holds.
_NARROWS = re.compile(r"[\d.]+[%年月元万]|日内|加(?![工班])")
_ASSESSES = re.compile("[认核确]定|[算计]出|计算")
_DISMISSES = re.compile("驳回")
_RETURNS = re.compile("退|返还")
_IN_ALL = re.compile("[一总]共|[总合共]计|总[额数]|全部")
_MULTIPLE = re.compile("倍")


def on_claims(judgment: Judgment, intent: Intent) -> Recorded | None:
    question = intent.unnamed
    names = [*money_named(question, 0, len(question)), *acts_named(question, 0, len(question))]
    names += [("divorce", *found.span()) for found in re.finditer("(?<=判)离(?!婚)", question)]
    kinds = {kind for kind, _, _ in names}
    if not re.search("[加和及与]", question):
        kinds = kinds - {"compensation"} or kinds
    if intent.topic == "fact" or len(kinds) > 1 or _ABOUT_A_DEFENCE.search(question):
        return None
    if _FOR_THE_DEFENDANT.search(question) and "反诉" not in question:
        return None
    recognised = [(start, end) for _, start, end in names] + [
        found.span() for found in re.finditer("反诉|胜诉|败诉|驳回|[赢输]|上诉", question)
    ]
    claims = [one for one in judgment.claims if one.counterclaim == ("反诉" in question)]
    meant = _meant(claims, kinds.pop()) if kinds else _by_verb(claims, question)
    if (
        [one.part_of for one in meant] == ["compensation"]
        and sum(bool(one.part_of) for one in claims) == 1
        and meant[0].claimed
    ):
        meant = [
            one for one in claims if one.kind == "compensation" and one.claimed == meant[0].claimed
        ] or meant
    # A kind's own item may describe it further. A compensation's lists parts that are not it.
    described = [one for one in meant if names and one.kind != "compensation" and not one.part_of]
    entry = words_at(
        judgment, [*described, *(extent for one in described for extent in one.evidence)]
    )
    if _NARROWS.search(intent.subject):
        return None
    parties = judgment.words("procedure") + judgment.facts[:12]
    if residue(intent, recognised, entry + parties) > (
        LONGEST_RESIDUE if names or intent.form == "sum" else 0
    ):
        return None
    if (
        _MULTIPLE.search(question)
        and any(one.disposition == "partly_granted" for one in meant)
        and intent.form == "yes_no"
    ):
        return None
    if intent.form == "yes_no" and intent.topic == "court":
        if not names and re.search(f"胜诉|赢|{LOSES}", question) and "上诉" not in question:
            return None  # a trifle that was granted is no win
        return _granted(judgment, question, meant, whole=not names)
    if intent.form != "sum" or not meant or _OTHER_SUM.search(question):
        return None
    if _ASSESSES.search(question) and all(one.disposition == "refused" for one in meant):
        return None  # a court may put a figure on a loss, and still refuse the claim
    return sum_claimed(judgment, meant) if intent.topic == "party" else sum_awarded(judgment, meant)


def _meant(claims: Sequence[Claim], kind: str) -> list[Claim]:
    """People call a suit's one main sum by any of its names."""
    if same := [one for one in claims if one.kind == kind]:
        return same
    others = {
        "price": ("refund", "other_payment"),
        "refund": ("price",),
        "compensation": ("punitive", "insurance"),
    }
    return [one for one in claims if one.kind in others.get(kind, ())]


def _by_verb(claims: Sequence[Claim], question: str) -> list[Claim]:
    """With no claim named, 退 asks for what is given back, and 赔 for the damages beside that."""
    whole = [one for one in claims if not one.part_of]
    returned = [one for one in whole if one.kind in ("refund", "price")]
    damages = [one for one in whole if one.kind in ("punitive", "compensation")]
    returns, compensates = bool(_RETURNS.search(question)), "赔" in question
    if returns and not compensates:
        return returned or whole
    if compensates and returned and damages and not (returns or _IN_ALL.search(question)):
        return damages
    return whole


def _granted(
    judgment: Judgment, question: str, claims: Sequence[Claim], *, whole: bool
) -> Recorded | None:
    negated = bool(_NEGATED.search(question))
    if not (negated or GRANTS.search(question) or (not whole and _OWES.search(question))):
        return None
    if whole and _ON_APPEAL.search(question):
        if not (order := first_order(judgment)) or judgment.outcome != "affirmed":
            return None
        return Recorded("yes" if negated else "no", (), order)
    in_full = _PLEADS_IN_FULL.search(question)
    allowed = [one for one in claims if one.disposition in ("granted", "partly_granted")]
    if whole and allowed and not (negated or in_full):
        claims = allowed  # one is enough, whatever became of the rest
    # A head of loss that the court allowed a figure for was granted, whatever was claimed.
    fates = {one.disposition or (one.awarded and "allowed") or None for one in claims} - {
        "withdrawn"
    }
    evidence = [extent for one in claims for extent in one.evidence]
    if not fates or None in fates or not evidence:
        return None
    if (
        whole
        and (negated or in_full)
        and fates == {"granted"}
        and _DISMISSES.search(judgment.words("ruling"))
    ):
        return None  # something was refused that the claims do not show
    if in_full:
        return (
            None
            if "allowed" in fates
            else yes_or_no(fates == {"refused" if negated else "granted"}, evidence)
        )
    if negated and fates not in ({"refused"}, {"granted"}):
        return None
    return yes_or_no((fates != {"refused"}) != negated, evidence)
