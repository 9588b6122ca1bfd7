"""Write the fact sections inside the question-answering training sets as a corpus to mine.

Usage: python benchmarks/lfesm_passages.py DATA passages.jsonl

They bring LFESM hundreds of causes (案由) that the folder of judgments lacks. CAIL2020 states
none, so only its passages about a private loan are taken.
"""

import json
import sys
from pathlib import Path


def main(data: Path, out: Path) -> None:
    causes = {}
    for name in ("cjrc_dev", "cjrc_train_sample", "cail2021_multispan"):
        for case in json.loads((data / "qa" / "train" / f"{name}.json").read_bytes())["data"]:
            for paragraph in case["paragraphs"]:
                if cause := paragraph.get("casename"):
                    causes[paragraph["context"]] = cause
    for case in json.loads((data / "qa" / "train" / "cail2020.json").read_bytes()):
        text = "".join(case["context"][0][1])
        if text.count("借") >= 3 and not any(word in text for word in ("被告人", "支行", "离婚")):
            causes[text] = "民间借贷纠纷"
    rows = ({"text": text, "cause": cause} for text, cause in causes.items())
    out.write_text("".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows), "utf-8")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
