"""Whether a question asks for what an entry holds, and for no more."""

import re
from collections.abc import Sequence

from engine.law.holdings.claims.script import blanked
from engine.law.questions.intent import Intent, subject_of
from engine.law.text.sentences import Bounds
from engine.law.text.width import fold

# Verbs and nouns of paying, which add nothing to the name of a claim.
_OF_PAYING = re.compile(
    "支付|给付|偿还|归还|返还|退还|赔[偿付]?|承担|负担|拿到|获赔?|实际|各项|全部|经济|损失|总额|[总合共]计|总|款项?|费用|部分"
    "|逾期|迟延|付款|拖欠|欠付?|剩余|予以|准[予许]|合同|索要|确定|酌定|[付还退给要应须需钱元共会能再获得出]|人民币|时|请|讨|按|责任|比例"
    "|[关对至]于|有关|方面|[这那]一?[项笔]|一项|提出?|依法|具体|到手|其中|[中里所就一没]"
)
GRANTS = re.compile("支持|胜诉|赢|准[予许]|判")
LONGEST_RESIDUE = 1


def residue(
    intent: Intent, named: Sequence[Bounds], entry: str, filler: re.Pattern[str] = _OF_PAYING
) -> int:
    """How many characters of the subject are neither recognised nor among the entry's own words."""
    words = blanked(intent.unnamed, named)
    subject, entry = filler.sub(" ", subject_of(words)), fold(entry)
    known = {
        at + step
        for at in range(len(subject) - 1)
        if subject[at : at + 2] in entry
        for step in (0, 1)
    }
    return sum(at not in known and character != " " for at, character in enumerate(subject))
