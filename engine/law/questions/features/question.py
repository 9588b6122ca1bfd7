"""What the ranker is told of a question, and of its case as a whole."""

import re
from itertools import pairwise

from engine.law.holdings.claims.kinds import money_named
from engine.law.judgment import Judgment
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import Intent, subject_of
from engine.law.text.negation import denies
from engine.law.text.width import fold

Features = dict[str, float]

_PREDICATE = 3
_CUES = {
    name: re.compile(pattern)
    for name, pattern in {
        "refusal": "驳回|败诉|(?<!有)[未不没](?:予以?|被|获|得到|能)?(?:支持|采纳)",
        "in_full": "全部|全额|完全|都|足额|全",
        "opposite": "无效|不用|不必|无需|免[责除]|违[法反规]|不合|超[标过出]"
        "|过[期高]|缺席|撤销|推翻|改判|输",
        "soundness": "有效|合法|合规|正当|真实|属实|符合",
        "fault": "违约|过错|侵权|责任",
        "which": "^[^有]*是(?![否不])[^否]*的(?:吗|么)|^是(?![否不])",
        "ever": "过[^错失期高]|曾",
        "premise": "，",
        "only": "只|仅",
        "verdict": "支持|采[纳信]|成立|成功|认[可定了]",
        "owing": "[要应需须能][^，]{0,3}(?:[支给]付|付|赔|还|退|承担|负|拿到|获得)",
        "lowering": "调[低整减]|核减|酌减|减[少轻]|降低",
        "plea": "[答抗]辩|辩[解称护]|说法|意见|异议|说|称",
        "appeal": "(?<!被)上诉",
        "respondent": "被上诉人",
        "plaintiff": "原告|起诉|诉请|诉讼请求",
        "defendant": "被告",
        "prosecution": "公诉|检察|检方|指控",
        "counterclaim": "反诉",
        "first_instance": "[一原]审|最初|起初",
        "final": "二审|最[终后]|变更",
        "total": "[一总][共计额]|合计|共|总|加起来",
        "each": "每|一个?[月年天]|月|单价",
        "assessed": "[认核确酌]定|[算计]出|查明",
        "paid": "已|垫|花|[付还给赔]了",
        "date": "哪[一天日年]|何时|什么时[候间]|日期",
        "rate": "利率|比例|几成|标准|含量",
        "count": "(?:多少|几)个?[天月年克斤吨件份次人级倍]|多[久长大]",
        "person": "谁|哪[家个位]",
        "manner": "怎[么样]|如何|意见|态度|哪些",
    }.items()
}


def claims_in(folded: str) -> set[str]:
    return {kind for kind, _, _ in money_named(folded, 0, len(folded))}


def numbers_in(intent: Intent) -> list[str]:
    return re.findall(r"\d[\d.]*", intent.wording)


def predicate_of(intent: Intent) -> list[str]:
    """The last pairs of characters in the subject: what is asked, and not of whom or when."""
    words = subject_of(intent.unnamed.rpartition("，")[2]).split()
    return [first + second for word in words for first, second in pairwise(word)][-_PREDICATE:]


def of_question(judgment: Judgment, intent: Intent, grounds: Grounds) -> Features:
    text, words, numbers = fold(judgment.text), intent.subject.split(), numbers_in(intent)
    predicate, characters = predicate_of(intent), set("".join(words))
    return {
        **{f"asks_{name}": bool(cue.search(intent.unnamed)) for name, cue in _CUES.items()},
        **{f"form_{form}": intent.form == form for form in ("yes_no", "sum", "why")},
        **{f"topic_{topic}": intent.topic == topic for topic in ("court", "party")},
        "negative": intent.negative,
        "subject_denies": denies(subject_of(intent.unnamed.rpartition("，")[2])),
        "predicate_anywhere": sum(pair in text for pair in predicate) / max(1, len(predicate)),
        "no_predicate_anywhere": bool(predicate) and not any(pair in text for pair in predicate),
        "characters_absent": sum(one not in text for one in characters) / max(1, len(characters)),
        "a_character_absent": any(one not in text for one in characters),
        "claim_absent": bool(kinds := claims_in(intent.unnamed)) and not kinds & claims_in(text),
        "no_subject": not words,
        "subject_length": min(len(intent.subject), 16) / 16,
        "has_number": bool(numbers),
        "number_absent": not all(number in text for number in numbers),
        "anywhere": grounds.anywhere,
        "best_sentence": grounds.best_share,
        "pairs_anywhere": sum(pair in text for pair in grounds.pairs) / max(1, len(grounds.pairs)),
        "last_word_anywhere": bool(words) and words[-1][-2:] in text,
        "plaintiff_won": judgment.winner == "plaintiff",
        "defendant_won": judgment.winner == "defendant",
        "affirmed": judgment.outcome == "affirmed",
        "reversed": judgment.outcome == "reversed",
        "criminal": judgment.case_type == "criminal",
    }
