"""How the suit came out as a whole, which no single sentence of a judgment can tell."""

import re

from engine.law.holdings.favour import favoured, is_criminal, main_claims
from engine.law.judgment import Judgment
from engine.law.questions.intent import LOSES, Intent
from engine.law.questions.record.entry import Recorded, bounds_of
from engine.law.text.sentences import Bounds, sentences_around

_WINS = "胜诉|获胜|赢"
_OF_THE_SUIT = re.compile(f"请求|诉请|诉求|主张|支持了?[原被]告|{_WINS}|{LOSES}")
_SAYS_NO_MORE = re.compile(
    f"{_WINS}|{LOSES}|驳回|官司|案[子件]|全部|部分|完全|所有|予以|提出|[这那场个打都掉被 ]"
)
_OF_A_PLEA = re.compile("上诉|再审|[答抗]辩|辩[解称护]|公诉|检察|反诉")
_HOW_FAR = re.compile("全|部分|都")
_DISMISSES_THE_REST = re.compile("驳回(?:原审)?原告[^，。；]{0,40}其[他它余]的?(?:诉讼)?请求")
_SIDE = re.compile("[原被]告")


def is_about_the_suit(intent: Intent) -> bool:
    return (
        (intent.form, intent.topic) == ("yes_no", "court")
        and bool(_OF_THE_SUIT.search(intent.unnamed))
        and not _OF_A_PLEA.search(intent.unnamed)
        and not _SAYS_NO_MORE.sub("", intent.subject)
    )


def on_the_suit(judgment: Judgment, intent: Intent) -> Recorded | None:
    """A plaintiff who got the main claims won, and one who got nothing lost."""
    side, question = _SIDE.search(intent.unnamed), intent.unnamed
    if not (side and is_about_the_suit(intent)) or is_criminal(judgment) or intent.negative:
        return None
    evidence = bounds_of([place for one in main_claims(judgment) for place in one.evidence])
    evidence = evidence or first_order(judgment)
    has_won, has_lost = favoured(judgment) == "plaintiff", judgment.winner == "defendant"
    loses = bool(re.search(LOSES, question))
    if side[0] == "原告" and (loses or "驳回" in question):
        if has_lost and evidence:
            return Recorded("yes", (), evidence)
        if "部分" in question and (rest := _dismissal_of_the_rest(judgment)):
            return Recorded("yes", (), rest)
    if not (evidence and (has_won or has_lost) and (loses or re.search(_WINS, question))):
        return None
    # Of several defendants, the one who is named may have been spared.
    is_one_defendant = side[0] == "被告" and intent.unnamed != intent.wording
    if _HOW_FAR.search(question) or (has_won and is_one_defendant):
        return None
    return Recorded("yes" if (has_won == (side[0] == "原告")) != loses else "no", (), evidence)


def _dismissal_of_the_rest(judgment: Judgment) -> tuple[Bounds, ...]:
    ruling = judgment.section("ruling")
    found = _DISMISSES_THE_REST.search(judgment.text, ruling.start, ruling.end) if ruling else None
    return (found.span(),) if found else ()


def first_order(judgment: Judgment) -> tuple[Bounds, ...]:
    ruling = judgment.section("ruling")
    return (sentences_around(judgment.text, ruling.start, ruling.start + 2, 60),) if ruling else ()
