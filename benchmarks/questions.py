"""Scores `ask` on questions about whole judgments, and on what they never say.

python -m benchmarks.questions DATA
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from engine.backends import Backends, DeferredAnswerer
from engine.law.holdings.convictions import months_in
from engine.law.judgment import Judgment
from engine.law.parse import parse
from engine.results.answers import Answer
from leian import Settings

_LONGEST_SPAN = 150
_LONGEST_REASON = 400
# Each is put to the judgments that lack its words. No model-written training question whose
# answer is unknown has one of these subjects.
_ABSENT = {
    "合同是否经过公证？": "公证",
    "双方约定仲裁了吗？": "仲裁",
    "原告有没有提交录音？": "录音|视听|音频",
    "双方是否通过微信联系过？": "微信|聊天",
    "原告支付定金了吗？": "[定订]金",
    "被告是否开具了发票？": "票",
    "是否办理了抵押登记？": "[抵质]押|他项",
    "原告当时是否怀孕？": "孕",
    "被告是不是醉酒？": "酒",
    "被告人是否有立功表现？": "立功|[检揭][举发]",
    "是否构成累犯？": "累犯|前科|初犯|释放",
    "被告是否提出了管辖权异议？": "管辖",
    "法院是否采取了财产保全？": "保全|查封|冻结",
    "法院是否支持律师费？": "律师[^，。]{0,4}费|代理费",
    "被告是否患有精神病？": "精神[病疾分障]|责任能力",
    "现场有没有监控？": "监控|视频|录像|视听",
}
# These share words with most judgments. None is among the terms of art, or was seen in making them.
_NEAR = {
    "双方是否签订了书面的还款协议？": "还款(?:协议|计划|承诺)",
    "被告是否伪造了证据？": "伪造|变造|虚假|造假",
    "法院是否中止过审理？": "中止",
    "法院是否依职权调取了证据？": "调取|调查|职权",
    "原告是否转移了财产？": "转移|隐匿",
    "合同是否约定了试用期？": "试用",
    "被告是否承担了运输费用？": "运|邮|物流|快递",
    "本案是否涉及虚假诉讼？": "虚假|虚构",
    "被告是否擅自转租？": "租",
    "原告是否放弃了继承？": "继承|遗产",
}
_VERDICTS = (
    "法院是否支持了原告的诉讼请求？",
    "原告胜诉了吗？",
    "利息得到支持了没有？",
    "被告是否被判还款？",
    "法院判决的金额是多少？",
    "这个案子最后怎么判的？",
)


@dataclass(frozen=True)
class Labelled:
    question: str
    topic: str
    kind: str
    value: Any


def lines(path: Path) -> Iterator[dict[str, Any]]:
    return map(json.loads, path.read_text("utf-8").splitlines())


def is_right(answer: Answer, label: Labelled) -> bool:
    """An unsure answer is unknown, and so is right only where the label is."""
    words = " ".join(span.text for span in answer.spans)
    match label.kind:
        case "nothing_awarded":
            return answer.kind == "no" or (answer.kind == "unknown" and not answer.unsure)
        case "amount":
            return {one.value for one in answer.parsed if one.kind == "amount"} == {label.value}
        case "months":
            return bool(words) and months_in(words) == label.value
        case "span":
            longest = _LONGEST_REASON if label.topic == "why" else _LONGEST_SPAN
            return 0 < len(words) <= longest and all(phrase in words for phrase in label.value)
    return answer.kind == label.kind


def score(folder: Path, judgments: dict[str, Judgment], answerer: DeferredAnswerer) -> None:
    asked = defaultdict(list)
    for row in lines(folder / "questions.jsonl"):
        kind = "nothing_awarded" if row.get("nothing_awarded") else row["kind"]
        asked[row["doc"]].append(Labelled(row["question"], row["topic"], kind, row.get("value")))
    groups = defaultdict(list)
    for name, judgment in judgments.items():
        labels = asked[name]
        answers = answerer.answer([one.question for one in labels], judgment)
        for label, answer in zip(labels, answers, strict=True):
            names = ["all", f"topic {label.topic}", f"from {answer.source}"]
            names += ["confidence 0.9 or more"] if answer.confidence >= 0.9 else []
            names += ["labelled unknown"] if label.kind == "unknown" else []
            names += ["a passage"] if answer.spans and answer.spans == answer.evidence else []
            for group in names:
                groups[group].append((answer, is_right(answer, label)))
    for name, marked in sorted(groups.items()):
        sure = [right for answer, right in marked if not answer.unsure]
        print(
            f"{name:24}{len(marked):4}  right {fmean(right for _, right in marked):.1%}  "
            f"answered {len(sure) / len(marked):.1%}  right of those {fmean(sure or [0]):.1%}  "
            f"yes {sum(answer.kind == 'yes' for answer, _ in marked)}"
        )


def shown(answer: Answer) -> str:
    return "unsure" if answer.unsure else answer.kind


def absent(
    subjects: dict[str, str], judgments: dict[str, Judgment], answerer: DeferredAnswerer
) -> Counter[str]:
    kinds = Counter[str]()
    for judgment in judgments.values():
        asked = [one for one, words in subjects.items() if not re.search(words, judgment.text)]
        kinds.update(map(shown, answerer.answer(asked, judgment)))
    return kinds


def unruled(facts: Path, answerer: DeferredAnswerer) -> Counter[str]:
    texts = (parse(row["text"]) for row in lines(facts))
    return Counter(shown(one) for text in texts for one in answerer.answer(_VERDICTS, text))


def main(data: Path) -> None:
    folder, answerer = data / "model_labelled", DeferredAnswerer(Backends(Settings()))
    judgments = {
        one["id"]: parse(one["text"]) for one in lines(folder / "question_documents.jsonl")
    }
    score(folder, judgments, answerer)
    print("absent subjects:", dict(absent(_ABSENT, judgments, answerer)))
    print("absent, in like words:", dict(absent(_NEAR, judgments, answerer)))
    print("no ruling:", dict(unruled(data / "judgments" / "lending_facts.jsonl", answerer)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
