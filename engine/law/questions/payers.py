"""Whether an order to pay is against the party that a question asks about."""

import re
from collections.abc import Sequence

from engine.law.judgment import Judgment, Party
from engine.law.questions.intent import Intent
from engine.law.text.sentences import Bounds, sentences_around
from engine.law.text.width import fold

_PAYS = "承担|负担|赔|[支给偿]付|[偿归返退]还|清偿"
_MODAL = (
    "是否|[要需用该]不[要需用该]|是不是|有没有|被判[决令处]?"
    "|最[终后]|[一总]共|连带|共同|[还要应需须该当得]"
)
# After one of these, a party is the one who is paid.
_TO = "向给对替为跟找与付还偿赔"
_ALL_DEFENDANTS = re.compile(f"(?<![{_TO}])[二两三四五六七八九各众]被告")


def is_of_the_payer(
    judgment: Judgment, intent: Intent, evidence: Sequence[Bounds], *, refuses: bool
) -> bool:
    """True too where no payer is asked about, or the suit has no other who could pay."""
    asked = _payers_asked(judgment, intent)
    if not asked:
        return True
    if refuses and all(party.side == "defendant" for party in asked):
        return True
    payers = [_payers_in(judgment, *sentences_around(judgment.text, *one)) for one in evidence]
    if not any(payers):
        defendants = {party for party in judgment.parties if party.side == "defendant"}
        return asked >= defendants
    if intent.form == "sum":
        return all(asked & one for one in payers if one)
    return any(asked & one for one in payers)


def _payers_asked(judgment: Judgment, intent: Intent) -> set[Party]:
    if intent.topic != "court":
        return set()
    ways = _ways_to_name(judgment)
    pays = f"(?:{_MODAL})*(?:向[^，]{{2,20}}?)?(?:{_PAYS}|还(?![手击是有在])|[付给])"
    found = re.search(f"(?<![{_TO}])({_either(ways)}){pays}", intent.wording) if ways else None
    return ways[found[1]] if found else set()


def _payers_in(judgment: Judgment, start: int, end: int) -> set[Party]:
    """Those who are named before a verb of paying, in an order or in a finding of what is due."""
    ways, payers = _ways_to_name(judgment), set[Party]()
    last = judgment.clause_at(end - 2)
    pays = _PAYS if last and last.voice == "ruling" else f"[应由须][^，]{{0,30}}?(?P<verb>{_PAYS})"
    for order in re.split("[;；。:：]", fold(judgment.text[start:end])):
        if verb := re.search(pays, order):
            before = order[: verb.start(verb.lastindex or 0)]
            subject = re.sub("[向给对][^，]*?(?=[应由，]|$)", "", before)
            named = [ways[name] for name in re.findall(_either(ways), subject)]
            # 被告乙某 is one defendant, and not all of them.
            payers = payers.union(*([one for one in named if len(one) == 1] or named))
            if _ALL_DEFENDANTS.search(subject):
                payers |= ways.get("被告", set())
    return payers


def _ways_to_name(judgment: Judgment) -> dict[str, set[Party]]:
    ways: dict[str, set[Party]] = {}
    for party in judgment.parties:
        if party.side:
            role = "原告" if party.side == "plaintiff" else "被告"
            for name in (role, fold(party.name)):
                ways.setdefault(name, set()).add(party)
    return {name: parties for name, parties in ways.items() if len(name) > 1}


def _either(names: dict[str, set[Party]]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
