"""How often `verify` is wrong, on drafts made from a corpus's own judgments and laws.

    python -m benchmarks.verify DATA_DIR [--count 200] [--show]

A true draft quotes a court's reasoning or an article, respelt or with an ellipsis. A false one has
one change: a character, a figure, the number of the case or the number of the article.
"""

import argparse
import random
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from engine.backends import Backends
from engine.law.statutes.provisions import format_article
from engine.store import judgments, statutes
from leian import Leian

CLAUSES = 4


def quotable(text: str, draw: random.Random) -> list[str] | None:
    """A few whole clauses in a row."""
    clauses = re.findall(r"[^，。；\n]{4,}[，。；]", text)
    runs = (clauses[at : at + CLAUSES] for at in range(len(clauses) - 1))
    whole = [run for run in runs if "".join(run) in text and not re.search('[“”"]', "".join(run))]
    return draw.choice(whole) if whole else None


def wordings(clauses: list[str], draw: random.Random) -> Iterator[tuple[str, str]]:
    words = "".join(clauses)
    yield "true: as it is", words
    yield "true: respelt", re.sub(r"(\d[\d.]*)", r" \1 ", unicodedata.normalize("NFKC", words))
    if len(clauses) > 2:
        yield "true: with an ellipsis", f"{clauses[0][:-1]}……{clauses[-1]}"
    inner = [
        at for at in range(3, len(words) - 4) if re.fullmatch("[一-鿿]{3}", words[at - 1 : at + 2])
    ]
    if inner:
        at = draw.choice(inner)
        yield "false: 不 put in", f"{words[:at]}不{words[at:]}"
        yield "false: a character left out", words[:at] + words[at + 1 :]
    if figure := re.search(r"\d+(?=元)", words):
        yield "false: another figure", f"{words[: figure.end()]}5{words[figure.end() :]}"


def drafts(backends: Backends, count: int, draw: random.Random) -> Iterator[tuple[str, str]]:
    with backends.database.read() as connection:
        keys = judgments.keys_after(connection, 0, 10**6)
        drawn = judgments.as_indexed(connection, draw.sample(keys, min(len(keys), 4 * count)))
        laws = {
            law: statutes.whole(connection, law) for law in statutes.stored_editions(connection)
        }
    cases = [one for one in drawn.values() if one.case_number and one.words("reasoning")]
    for one, other in pairwise(cases[: count + 1]):
        cited = f"{one.court or ''}{one.case_number}"
        yield "true: a number and its court", f"参见{unicodedata.normalize('NFKC', cited)}。"
        yield "false: an invented number", "参见" + re.sub(r"(?=\d+号)", "987", cited, count=1)
        if clauses := quotable(one.words("reasoning"), draw):
            for kind, words in wordings(clauses, draw):
                yield f"{kind}, judgment", f"{cited}案中，法院认为：“{words}”"
            if "".join(clauses) not in other.text:
                yield "false: another case's words", f"{other.case_number}认为“{''.join(clauses)}”"
    articles = [
        (law, number, texts)
        for law, editions in laws.items()
        for texts in list(editions.values())[-1:]
        for number in texts
    ]
    for law, number, texts in draw.sample(articles, min(count, len(articles))):
        if clauses := quotable(texts[number], draw):
            for kind, words in wordings(clauses, draw):
                yield f"{kind}, article", f"{format_article(law, number)}规定：“{words}”"
            wrong = format_article(law, draw.choice([one for one in texts if one != number]))
            yield "false: another article's words", f"{wrong}规定：“{''.join(clauses)}”"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_dir")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print each draft that is misjudged")
    options = parser.parse_args()
    tallies = defaultdict(Counter)
    with Leian.open(options.data_dir) as leian:
        for kind, draft in drafts(Backends(leian.settings), options.count, random.Random(0)):
            result = leian.verify(draft)
            # A quotation may itself cite what the corpus lacks.
            judged = [one for one in result.items if one.kind == "quotation" or "“" not in draft]
            verdict = judged[0].status if judged else "not listed"
            tallies[kind][verdict] += 1
            if options.show and (verdict == "found") != kind.startswith("true"):
                print(kind, draft, [(one.reason, one.notes) for one in result.items], sep="\n  ")
    for kind, tally in sorted(tallies.items()):
        print(f"{kind:45}{dict(tally)}")


if __name__ == "__main__":
    main()
