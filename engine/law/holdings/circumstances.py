"""The circumstances that bear on each defendant's sentence (量刑情节), as the court found them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.law.held import Circumstance
from engine.law.judgment import SUBMISSIONS, Clause, Judgment
from engine.law.text.negation import VERDICT, is_denied
from engine.law.text.patterns import deferred
from engine.law.text.sentences import ends_sentence
from engine.law.text.width import fold

_GIVES_BACK = (
    "退[赃赔缴]|(?:积极|主动|已经?|代为|代其)(?:代为|全[部额]|倾力)?赔偿|赔偿了|(?:进行|[作做]出)了?赔偿"
    "|退[还回出清][^，。；]{0,10}?(?:赃[款物]|违法所得|损失)|(?:积极|主动|代为|全[部额])退[还回出清]"
)
# Each name, its Chinese term, and the words in which a court states it.
_ROWS = (
    ("surrender", "自首", "自首"),
    ("confession", "坦白", "坦白|如实(?:供述|交[代待]|供认)"),
    ("merit", "立功", "立功"),
    ("plea", "认罪", "认罪认罚|(?:自愿|当庭|表示)认罪|认罪态度较?良?好"),
    ("restitution", "退赃退赔", _GIVES_BACK),
    ("forgiveness", "取得谅解", "(?:[取获]得|得到)[^，。；未]{0,20}谅解|表示谅解"),
    ("accessory", "从犯", "从犯(?!罪)"),
    ("principal_offender", "主犯", "主犯"),
    ("attempt", "未遂", "未遂"),
    ("recidivism", "累犯", "累犯"),
    ("prior_record", "前科", "前科|曾因[^，。；]{1,16}被(?:判[处刑]|刑处|刑事处罚)"),
    ("first_offence", "初犯", "初犯"),
    ("juvenile", "未成年", "[未不]满(?:十八|18)周岁|[系是]未成年"),
    ("excessive_defence", "防卫过当", "防卫过当"),
    ("self_defence", "正当防卫", "正当防卫"),
    ("victim_fault", "被害人过错", "[被受]害[人方][^，。；]{0,24}?过错"),
)
LABELS = {name: label for name, label, _ in _ROWS}
# 如实供述 is a part of 自首, and an earlier sentence of 累犯. There it counts only if it is named.
_PART_OF = {"confession": "surrender", "prior_record": "recidivism"}
_NAMED = deferred("|".join(f"(?P<{name}>{words})" for name, _, words in _ROWS))
_FAILS = deferred(
    "(?:不(?:符合|具[备有]|构成|属于?|是|存在|成立|能|应|宜|予|区?分)|并非|没有|(?:(?<![系是])未|无)(?!成年|遂|满))[^，。；]{0,24}$"
)
# An account of what the law requires, and not of this accused.
_IN_THE_ABSTRACT = deferred("是指|所谓|必须|须具备|构成要件[是为有]|条件[是为有]|的，[是应可]")
# What a court orders to be given back has not been.
_ORDERED = deferred("(?:责令[^，。；]{0,30}|继续|尚需|应当?(?:依法)?(?:予以?)?|愿意?)$")
# The rest of a plea, and a court that adopts it with no reservation.
_ADOPTED = deferred(
    "(?:(?!意见|辩解|观点|经查|但)[^。；])*(?:辩解[及和与]辩护意见|意见|辩解|观点)"
    "(?:[，均]|经查|属实|(?:理由)?成立|符合[^，。；]{2,12}|与[^，。；不]{2,12}相符|于法有据|本院|依法)*"
    "予以?采[纳信][。；]"
)
_TITLE = deferred("《[^《》]*》")
_REACH = 200
_ALL_ACCUSED = deferred("[二两三四五六七八九各]名?(?:原审)?(?:被告|上诉)人|均")


def named(words: str) -> Iterator[tuple[str, int, int]]:
    """Each circumstance that folded text names, and where."""
    return ((str(word.lastgroup), *word.span()) for word in _NAMED.finditer(words))


def with_circumstances(judgment: Judgment) -> Judgment:
    """Where there are several defendants, a circumstance is given only to those it is said of."""
    names = list(dict.fromkeys(one.defendant for one in judgment.convictions))
    found: dict[str | None, dict[str, list[Circumstance]]] = {name: {} for name in names}
    for meant, circumstance in _stated(judgment, names):
        for name in meant:
            found[name].setdefault(circumstance.name, []).append(circumstance)
    convictions = (
        replace(one, circumstances=_settled(judgment, found[one.defendant].values()))
        for one in judgment.convictions
    )
    return replace(judgment, convictions=tuple(convictions))


def _settled(
    judgment: Judgment, mentions: Iterable[Sequence[Circumstance]]
) -> tuple[Circumstance, ...]:
    """Those whose mentions agree."""
    agreed = [some[0] for some in mentions if len({one.accepted for one in some}) == 1]
    accepted = {one.name for one in agreed if one.accepted}
    return tuple(
        one
        for one in agreed
        if _PART_OF.get(one.name) not in accepted
        or LABELS[one.name] in judgment.text[one.start : one.end]
    )


def _reasoning(judgment: Judgment) -> list[Clause]:
    """An affirmed sentence rests on the reasons of the court below too."""
    return [
        clause
        for clause in judgment.clauses
        if clause.section == "reasoning"
        or (judgment.outcome == "affirmed" and clause.lower_court and clause.voice == "reasoning")
    ]


def _stated(
    judgment: Judgment, names: list[str | None]
) -> Iterator[tuple[list[str | None], Circumstance]]:
    meant = names if len(names) == 1 else []
    opens = True
    for clause in _reasoning(judgment):
        words = _TITLE.sub("", fold(judgment.text[clause.start : clause.end]))
        if len(names) > 1:
            called: list[str | None] = [name for name in names if name and name in words]
            if called or _ALL_ACCUSED.search(words):
                meant = called or (names if opens or not meant else meant)
            elif opens and not words.startswith(("其", "经查", "故", "该", "鉴于其")):
                meant = []
        opens = ends_sentence(judgment.text, clause.end)
        is_plea = clause.voice in SUBMISSIONS and clause.stance != "rejected"
        if is_plea and _ADOPTED.match(fold(judgment.text[clause.start : clause.end + _REACH])):
            is_plea = False
        if is_plea or clause.stance in ("statute", "supposed") or _IN_THE_ABSTRACT.search(words):
            continue
        for word in _NAMED.finditer(words):
            name = str(word.lastgroup)
            if name == "restitution" and _ORDERED.search(words, 0, word.start()):
                continue
            verdict = VERDICT.search(words, word.end())
            fails = (
                clause.stance == "rejected"
                or is_denied(words, *word.span())
                or _FAILS.search(words, 0, word.end() - 2)
                or (verdict and verdict["refused"])
            )
            # One who is convicted did not act in lawful defence, whatever these words mean.
            if fails or name != "self_defence":
                yield meant, Circumstance(name, not fails, clause.start, clause.end)
