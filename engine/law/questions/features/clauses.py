"""What the ranker is told of a clause: its share of the question, its speaker, and its fate."""

import re
from itertools import pairwise
from typing import get_args

from engine.law.judgment import Clause, Judgment, Voice
from engine.law.questions.features.question import Features, claims_in, numbers_in, predicate_of
from engine.law.questions.grounds import Grounds
from engine.law.questions.intent import Intent
from engine.law.text.negation import VERDICT, denies, is_denied
from engine.law.text.width import fold

_VERDICT_REACH = 250
_LEAD_IN = 30  # the words that open a passage name its speaker
_IN_CLAUSE = {
    name: re.compile(pattern)
    for name, pattern in {
        "dismisses": "驳回",
        "the_rest": "其[他余它]",
        "ought": "应|酌",
        "poses": "是否",
        "asks": "请求|要求|判令|建议",
        "date": r"\d年|\d月\d|之日",
        "rate": r"[%‰]|利率|[月年]息",
        "sum": "元",
        "count": r"[\d一二两三四五六七八九十]个?[天月年克斤吨件份次人级倍日]",
        "sound": "有效|合法|并无不当|维持|属实|(?<!不)符合|有据",
        "unsound": "无效|违法|(?<!无)不当|撤销|不足以|不属于|不构成|不符",
        "failed": "拖欠|尚欠|拒|逾期|违约",
        "cause": "因|由于|理由",
    }.items()
}
_IN_SENTENCE = {
    name: re.compile(pattern)
    for name, pattern in {
        "plea": "辩|上诉",
        "lowers": "过高|调整|酌|部分",
        "unproved": "证据不足|[无没]有?[^，]{0,6}[依证]据|未能?(?:提[供交]|举证)|缺乏|不符",
    }.items()
}


class ClauseFeatures:
    """Clauses are known by their number among those that count."""

    def __init__(self, judgment: Judgment, intent: Intent, grounds: Grounds) -> None:
        self._judgment, self._intent, self._grounds = judgment, intent, grounds
        self._text = fold(judgment.text)
        self._sentences = [one for one in grounds.sentences for _ in one.clauses]
        self.clauses = [clause for one in grounds.sentences for clause in one.clauses]
        self._shares = [grounds.share(clause.start, clause.end) for clause in self.clauses]
        self._best = max(self._shares) or 1
        self._wording = {first + second for first, second in pairwise(intent.wording)}
        names = (fold(party.name) for party in judgment.parties)
        self._names = [name for name in names if len(name) > 1 and name in intent.wording]
        self.kinds = claims_in(intent.unnamed)
        self._predicate = predicate_of(intent)

    def promise(self, number: int) -> float:
        """A rough score, by which a long judgment's candidates are cut down."""
        clause = self.clauses[number]
        before = max(self._shares[max(0, number - 2) : number], default=0)
        nearness = self._shares[number] + (before + self._sentences[number].share) / 2
        is_ruling = clause.voice == "ruling" and self._intent.topic == "court"
        return nearness + is_ruling / 4 + self._of_speaker(clause)["speaker_named"] / 2

    def of(self, number: int) -> Features:
        clause, sentence = self.clauses[number], self._sentences[number]
        words = self._text[clause.start : clause.end]
        return {
            **self._of_overlap(number),
            **self._of_speaker(clause),
            **self._of_fate(clause, sentence.end),
            **{f"says_{name}": bool(cue.search(words)) for name, cue in _IN_CLAUSE.items()},
            **{
                f"sentence_{name}": bool(cue.search(self._text, sentence.start, sentence.end))
                for name, cue in _IN_SENTENCE.items()
            },
            "position": number / len(self.clauses),
            "length": min(len(words), 60) / 60,
        }

    def _of_overlap(self, number: int) -> Features:
        clause, sentence, grounds = self.clauses[number], self._sentences[number], self._grounds
        words = self._text[clause.start : clause.end]
        around = self._text[sentence.start : sentence.end]
        subject, numbers = self._intent.subject.split(), numbers_in(self._intent)
        kinds = claims_in(words)
        characters = set("".join(subject))
        return {
            "share": self._shares[number],
            "share_of_best": self._shares[number] / self._best,
            "is_best": self._shares[number] == self._best,
            "share_before": sum(self._shares[max(0, number - 1) : number]),
            "share_after": sum(self._shares[number + 1 : number + 2]),
            "share_with_lead": grounds.share(max(0, clause.start - 60), clause.end),
            "sentence_share": sentence.share,
            "sentence_share_of_best": sentence.share / (grounds.best_share or 1),
            "pairs": sum(pair in words for pair in grounds.pairs) / max(1, len(grounds.pairs)),
            "predicate": sum(pair in words for pair in self._predicate)
            / (len(self._predicate) or 1),
            "characters": len(characters & set(words)) / (len(characters) or 1),
            "characters_in_sentence": len(characters & set(around)) / (len(characters) or 1),
            "last_character": bool(subject) and subject[-1][-1] in words,
            "wording": self._worded(words),
            "last_word": bool(subject) and subject[-1][-2:] in words,
            "name": any(name in words for name in self._names),
            "name_in_sentence": any(name in around for name in self._names),
            "numbers_in_sentence": bool(numbers) and all(one in around for one in numbers),
            "same_claim": bool(kinds & self.kinds),
            "other_claim": bool(kinds and self.kinds) and not kinds & self.kinds,
        }

    def _worded(self, words: str) -> float:
        return sum(pair in words for pair in self._wording) / max(1, len(self._wording))

    def _of_speaker(self, clause: Clause) -> Features:
        spoken = (one for one in self._judgment.passages if one.start <= clause.start < one.end)
        opening = next((one.start for one in spoken), None)
        lead_in = "" if opening is None else self._text[max(0, opening - 10) : opening + _LEAD_IN]
        return {
            **{f"voice_{voice}": clause.voice == voice for voice in get_args(Voice)},
            "reported": clause.reported,
            "lower_court": clause.lower_court,
            "formal": clause.section in ("header", "parties", "signature"),
            "speaker_named": self._worded(lead_in),
            "speaker_is_name": any(name in lead_in for name in self._names),
            "speaker_appeals": "上诉" in lead_in.replace("被上诉", ""),
            "opens_passage": opening is not None and 1 / (1 + (clause.start - opening) / 60),
        }

    def _of_fate(self, clause: Clause, sentence_end: int) -> Features:
        text = self._text
        features = {
            f"stance_{stance}": float(clause.stance == stance)
            for stance in ("denied", "supposed", "rejected")
        }
        reaches = {"clause": clause.end, "sentence": sentence_end}
        for name, end in (reaches | {"ahead": clause.end + _VERDICT_REACH}).items():
            verdict = VERDICT.search(text, clause.start, end)
            features[f"refused_{name}"] = bool(verdict and verdict["refused"])
            features[f"accepted_{name}"] = bool(verdict and not verdict["refused"])
        places = (text.find(pair, clause.start, clause.end) for pair in self._grounds.pairs)
        found = [at for at in places if at >= 0]
        words, asked = text[clause.start : clause.end], self._intent.wording
        last = max((words.rfind(pair) for pair in self._predicate), default=-1)
        denials = re.findall("[不未没无非].", words)
        return features | {
            "denial_before_predicate": last > 0 and denies(words[: last + 1]),
            "denial_is_asked": any(denial in asked for denial in denials),
            "asked_word_denied": any(denial[1] in self._intent.subject for denial in denials),
            "predicate_ends_clause": last >= 0 and len(words) - last <= 6,
            "denies": denies(text[clause.start : clause.end]),
            "denies_next": denies(text[clause.end : min(sentence_end, clause.end + 30)]),
            "first_match_denied": bool(found)
            and is_denied(text, min(found), min(found) + 2, clause.start),
            "a_match_denied": any(is_denied(text, at, at + 2, clause.start) for at in found),
            "denial_near_match": any(
                denies(text[max(clause.start, at - 6) : at + 1]) for at in found
            ),
        }
