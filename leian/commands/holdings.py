"""What a court held, as tables for a terminal."""

from engine.law.held import Claim, Extent, Issue
from engine.law.judgment import Judgment
from leian import holdings
from leian.commands.common import print_table

_SHOWN = 160


def _words(judgment: Judgment, place: Claim | Issue | Extent) -> str:
    words = " ".join(judgment.text[place.start : place.end].split())
    return words if len(words) <= _SHOWN else f"{words[: _SHOWN // 2]}……{words[-_SHOWN // 2 :]}"


def show(judgment: Judgment) -> None:
    if judgment.claims:
        print_table(
            ["诉请", "请求", "结果", "判付或认定", "法院原文"],
            (
                [
                    holdings.name(claim),
                    holdings.yuan(claim, claim.claimed),
                    holdings.disposition(claim),
                    holdings.award(claim),
                    "\n".join(_words(judgment, extent) for extent in claim.evidence),
                ]
                for claim in judgment.claims
            ),
            lines=True,
        )
    if judgment.convictions:
        print_table(
            ["定罪量刑", "认定的情节", "未认定的情节"],
            (
                [
                    holdings.conviction(one),
                    holdings.findings(one, accepted=True),
                    holdings.findings(one, accepted=False),
                ]
                for one in judgment.convictions
            ),
        )
    if judgment.issues:
        print_table(
            ["争议焦点", "法院评述"],
            (
                [_words(judgment, one), one.holding and _words(judgment, one.holding)]
                for one in judgment.issues
            ),
            lines=True,
        )
