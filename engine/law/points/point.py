"""A point in dispute (争议焦点) of a pending case, and what its wording names."""

import re
from dataclasses import dataclass, replace

from engine.law.holdings import circumstances
from engine.law.holdings.claims import kinds
from engine.law.holdings.claims.script import blanked
from engine.law.judgment import Judgment, Side
from engine.law.points.claims import claims_named
from engine.law.points.propositions import Proposition, Usual, asked, usual
from engine.law.questions.intent import read_intent, subject_of
from engine.law.reference.everyday import distinctive_facts
from engine.law.text.negation import is_denied
from engine.law.text.width import fold

# Words of asking for a claim or a circumstance, which name no further point.
_ASKING = re.compile(
    "支付|给付|偿还|归还|返还|退还|赔偿|承担|负担|责任|适用|具有|予以?|[应能可]|得|保证人|担保人|价款|货款|惩罚性"
    "|关于|问题|以及|[十三]倍|获|逾期|系"
)
_LIGHT = re.compile("关于|问题|应否|能否|可否|是否|应当?|已经?")
_MASKED_NAME = re.compile("[一-鿿]某+[甲乙丙丁\\d]?(?:公司)?")
_THE_ACCUSED = re.compile("^[一-鿿]{2,6}?(?=的行为|是否)(?<!防卫)")
_PRAYER = re.compile("(?:请求|要求|诉请|主张|索[赔要]|想要?|判令)[^。]*")
# A suit's main sum is named in passing by any point: 借款是否实际交付.
NAMED_IN_PASSING = {"principal", "price", "refund", "compensation"}
VAGUE_CLAIMS = {"other_payment", "declaration", "no_liability", "performance"}
_AGGRAVATING = {"principal_offender", "recidivism", "prior_record"}
DEFENCES = ("self_defence", "excessive_defence")
_LONGEST_RESIDUE = 1
_SHORTEST_TERM = 4


@dataclass(frozen=True)
class Point:
    """It is about one kind of `claim`, a `circumstance` of a crime, a `proposition`, or none.

    If it is `plain` it asks only whether that was allowed. `subject` is its wording without frame
    or names. Any of its `words` speaks to it.
    """

    wording: str
    claim: str | None = None
    circumstance: str | None = None
    proposition: Proposition | None = None
    plain: bool = False
    subject: str = ""
    words: tuple[str, ...] = ()

    @property
    def has_ways(self) -> bool:
        return bool(self.claim or self.circumstance or self.proposition)

    @property
    def serves(self) -> Side | None:
        """Who gains if it is allowed. In a crime the plaintiff is the prosecution."""
        if self.circumstance:
            return "plaintiff" if self.circumstance in _AGGRAVATING else "defendant"
        if self.proposition:
            return self.proposition.serves
        return "plaintiff" if self.claim else None


def _of_usual(one: Usual, wording: str) -> Point:
    return Point(wording, proposition=one.proposition, plain=True, words=(one.term,))


def read_point(wording: str, case: Judgment, *, criminal: bool) -> Point:
    text = _MASKED_NAME.sub("被告", read_intent(wording, case).unnamed)
    if len(known := usual(text, criminal=criminal)) == 1:
        return _of_usual(known[0], wording)
    if criminal:
        text = _THE_ACCUSED.sub("", text)
        named = list(circumstances.named(text))
    else:
        named = [one for one in claims_named(text, 0, len(text)) if one[0] not in VAGUE_CLAIMS]
    rest = _ASKING.sub("", subject_of(blanked(text, [(start, end) for _, start, end in named])))
    plain = len(rest.replace(" ", "")) <= _LONGEST_RESIDUE
    subject = subject_of(_LIGHT.sub(" ", text))
    names = {name for name, _, _ in named}
    if names >= set(DEFENCES):
        names.remove("excessive_defence")
    if len(names) > 1 or not plain:
        names -= NAMED_IN_PASSING
    if len(names) != 1:
        proposition = asked(text)
        return Point(wording, None, None, proposition, proposition is not None, subject)
    # What is asked beyond the claim: the 知假买假 of 知假买假能否获得十倍赔偿.
    words = tuple(word for word in rest.split() if len(word) >= _SHORTEST_TERM)
    point = Point(wording, plain=plain, subject=subject, words=words)
    name = names.pop()
    return replace(point, circumstance=name) if criminal else replace(point, claim=name)


def of_claim(kind: str) -> Point:
    return Point(f"{kinds.LABELS[kind]}请求应否支持", claim=kind, plain=True)


def of_circumstance(name: str) -> Point:
    return Point(f"是否认定{circumstances.LABELS[name]}", circumstance=name, plain=True)


def raised_in(facts: str, *, criminal: bool) -> list[Point]:
    """What the facts of a pending case themselves bring up, a defence first."""
    text, distinctive = fold(facts), distinctive_facts(facts)
    disputed = [_of_usual(one, one.wording) for one in usual(text, criminal=criminal)]
    if criminal:
        said = fold("，".join([facts, *(notion.legal[0] for notion in distinctive.values())]))
        names = dict.fromkeys(
            "self_defence" if name in DEFENCES else name
            for name, *span in circumstances.named(said)
            if name in DEFENCES or not is_denied(said, *span)
        )
        return [*map(of_circumstance, sorted(names, key=lambda n: n not in DEFENCES)), *disputed]
    prayed = (
        one for prayer in _PRAYER.finditer(text) for one in claims_named(text, *prayer.span())
    )
    claimed = dict.fromkeys(kind for kind, _, _ in prayed if kind not in VAGUE_CLAIMS)
    return [
        *disputed,
        *map(of_claim, sorted(claimed, key=NAMED_IN_PASSING.__contains__)),
        *(Point(f"关于{word}", words=notion.legal) for word, notion in distinctive.items()),
    ]
