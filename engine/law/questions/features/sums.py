"""What the ranker is told of a sum: the words that name it, and where else it is stated."""

import re
from collections import defaultdict
from collections.abc import Set

from engine.law.holdings.claims.kinds import money_named
from engine.law.judgment import Clause, Judgment
from engine.law.questions.features.question import Features
from engine.law.questions.grounds import Grounds
from engine.law.text.width import fold
from engine.law.values.amounts import Amount, find_amounts

_NAME = 14  # a sum's name stands within this many characters before it
_BEFORE = {
    name: re.compile(pattern)
    for name, pattern in {
        "total": "[共合总]计|共|总",
        "result": "(?:[=＝]|即|为|计|定|认)(?:人民币)?$",
        "each": "每|[月日年]|单价",
        "paid": "已|垫付|扣[除减]",
        "owed": "欠|尚|[剩下]余|还[应需]",
        "base": "[以按]",
        "sought": "主张|要求|请求|诉请",
    }.items()
}
_AFTER = {
    name: re.compile(pattern)
    for name, pattern in {
        "factor": r"[×*/÷+\-]",
        "worked_out": "[(（]",
        "base": "为(?:基数|本金)",
        "possessive": "的",
    }.items()
}


class SumFeatures:
    def __init__(self, judgment: Judgment, grounds: Grounds, kinds: Set[str]) -> None:
        """`kinds` are the kinds of claim that the question names."""
        self._judgment, self._grounds, self._kinds = judgment, grounds, kinds
        self._text = fold(judgment.text)
        self.amounts = find_amounts(judgment.text)
        self._stated: dict[float, list[Clause]] = defaultdict(list)
        for amount in self.amounts:
            if clause := judgment.clause_at(amount.start):
                self._stated[amount.value].append(clause)
        self._greatest: dict[str | None, float] = defaultdict(float)
        for value, clauses in self._stated.items():
            for clause in clauses:
                self._greatest[clause.voice] = max(self._greatest[clause.voice], value)

    def of(self, amount: Amount, clause: Clause) -> Features:
        before = re.split("[元、]", self._text[max(0, amount.start - _NAME) : amount.start])[-1]
        start = amount.start - len(before)
        kinds = {kind for kind, _, _ in money_named(self._text, start, amount.start)}
        after = re.split(r"[\d、，。；]", self._text[amount.end : amount.end + _NAME])[0]
        stated = self._stated[amount.value]
        return {
            "is_sum": True,
            "name_share": self._grounds.share(start, amount.start),
            "following_share": self._grounds.share(amount.end, amount.end + len(after)),
            "best_share_of_value": max(self._grounds.share(one.start, one.end) for one in stated),
            "named_same_claim": bool(kinds & self._kinds),
            "named_other_claim": bool(kinds and self._kinds) and not kinds & self._kinds,
            "unnamed": not kinds,
            **{f"after_{name}": bool(cue.search(before)) for name, cue in _BEFORE.items()},
            **{
                f"before_{name}": bool(cue.match(self._text, amount.end))
                for name, cue in _AFTER.items()
            },
            **{
                f"stated_in_{voice}": any(one.voice == voice for one in stated)
                for voice in ("claim", "defence", "finding", "reasoning", "ruling")
            },
            "times_stated": min(len(stated), 6) / 6,
            "greatest_of_voice": amount.value == self._greatest[clause.voice],
            "size_in_voice": amount.value / (self._greatest[clause.voice] or 1),
            "last_of_clause": "元" not in self._text[amount.end : clause.end],
            "fee": bool(re.search("受理费|诉讼费|保全费|公告费|减半", before)),
            **self._of_claims(amount.value),
        }

    def _of_claims(self, value: float) -> Features:
        claims = self._judgment.claims
        meant = [one for one in claims if one.kind in self._kinds]
        main = [one for one in claims if not (one.part_of or one.counterclaim)]
        features: Features = {}
        for side in ("claimed", "awarded"):
            features |= {
                f"is_{side}": float(any(getattr(one, side) == value for one in main)),
                f"is_{side}_of_kind": any(getattr(one, side) == value for one in meant),
                f"is_all_{side}": abs(sum(getattr(one, side) or 0 for one in main) - value) < 0.01,
            }
        return features
