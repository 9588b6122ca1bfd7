"""For random queries, each back end agrees with a plain reading of every stored text.

A query is made together with its meaning, so neither the parser nor the index is trusted.
"""

import datetime
import random
import re
import unicodedata
from collections import Counter
from functools import cache

import pytest

from engine.law.reference.causes import families
from engine.law.reference.courts import court_key
from engine.law.statutes.provisions import format_article
from engine.search.keywords.finding import FACET_VALUES
from leian import Leian, Settings

QUERIES = 120
COURTS = ["浙江省杭州市西湖区人民法院", "江苏省南京市中级人民法院", "广东省高级人民法院"]
ODD = [
    "按ＬＰＲ 计息",
    "a* OR b",
    "𠮷某（男）",
    "text:甲\\乙",
    "哈哈哈哈",
    "ß ㎡ 24％",
    "NOT-/x/~2^",
]
SECTIONS = {"本院认为": "reasoning", "裁判结果": "ruling", "当事人": "parties"}
UNITS = {"同句": r"[^。！？!?\n]+[。！？!?]?[”’）)]?", "同段": r".+"}
CHOICES = (
    "court_level",
    "case_type",
    "instance",
    "document_type",
    "outcome",
    "winner",
    "authority",
)


@cache
def plain(text):
    return "".join(unicodedata.normalize("NFKC", text).split()).casefold()


def facet_values(one):
    return {
        "cause": set(families(one.causes)),
        "year": {one.date and one.date.year},
        "province": {one.province},
        "court": {one.court and court_key(one.court)},
        "article": {format_article(cited.law, cited.article) for cited in one.citations},
        **{name: {getattr(one, name)} for name in CHOICES},
    }


class Queries:
    """Each method gives what is typed, and a test of a text or of a judgment."""

    def __init__(self, judgments):
        self.rng, self.judgments = random.Random(18), judgments

    def word(self, source):
        length = self.rng.choice([1, 1, 2, 2, 2, 3, 4, 7, 30])
        source = self.rng.choice(ODD) if self.rng.random() < 0.15 else source or "无"
        start = self.rng.randrange(len(source))
        run = re.split('["“”]', source[start : start + length])[0].strip() or "的"
        run = self.rng.choice([run, run, run.swapcase(), run[::-1]])
        bare = re.fullmatch("[一-鿿]{1,3}", run) and self.rng.random() < 0.7
        return run if bare else f'"{run}"', lambda text: plain(run) in plain(text)

    def joined(self, leaf, depth):
        kind = self.rng.choice(["leaf", "and", "and", "or", "or", "not"]) if depth else "leaf"
        if kind == "leaf":
            return leaf()
        typed, holds = self.joined(leaf, depth - 1)
        if kind == "not":
            return self.rng.choice(["-", "NOT "]) + typed, lambda one: not holds(one)
        other, also = self.joined(leaf, depth - 1)
        sign = self.rng.choice([" ", " AND "] if kind == "and" else [" OR ", "｜"])
        join = all if kind == "and" else any
        return f"( {typed}{sign}{other} )", lambda one: join((holds(one), also(one)))

    def term(self):
        source, dice = self.rng.choice(self.judgments), self.rng.random()
        if dice < 0.5:
            typed, holds = self.word(source.text)
            return typed, lambda one: holds(one.text)
        if dice < 0.65:
            label, name = self.rng.choice(list(SECTIONS.items()))
            typed, holds = self.word(source.words(name))
            return f"{label}:{typed}", lambda one: holds(one.words(name))
        if dice < 0.85:
            label, unit = self.rng.choice(list(UNITS.items()))
            stretch = self.rng.choice(re.findall(unit, source.text))
            typed, holds = self.joined(lambda: self.word(stretch), 2)
            return f"{label}({typed})", lambda one: any(
                holds(text) for text in re.findall(unit, one.text) if text.strip()
            )
        if dice < 0.9 and source.judges:
            name = source.judges[0].name
            return f"审判员:{name}", lambda one: name in [judge.name for judge in one.judges]
        if dice < 0.95 and (articles := sorted(facet_values(source)["article"])):
            article = self.rng.choice(articles)
            return f"法条:{article}", lambda one: article in facet_values(one)["article"]
        return source.case_number, lambda one: one.case_number == source.case_number

    def filters(self):
        day = datetime.date(self.rng.randrange(2017, 2026), 7, 1)
        low = self.rng.choice([one.amount for one in self.judgments if one.amount])
        typed, holds = self.word(self.rng.choice(self.judgments).text)
        options = [
            *[({}, lambda one: True)] * 5,
            ({"province": "浙江，江苏"}, lambda one: one.province in ("浙江省", "江苏省")),
            ({"date_from": day}, lambda one: one.date >= day),
            ({"outcome": "upheld、convicted"}, lambda one: one.outcome in ("upheld", "convicted")),
            ({"amount_from": low}, lambda one: (one.amount or 0) >= low),
            ({"must_not": typed}, lambda one: not holds(one.text)),
        ]
        return self.rng.choice(options)


def varied(demo_rows):
    """The fictional judgments, from courts that have a province, and with awkward characters."""
    rng = random.Random(18)
    for row in demo_rows.values():
        lines = [rng.choice(COURTS), *row["text"].split("\n")[1:]]
        lines[rng.randrange(4, len(lines) - 4)] += f"{rng.choice(ODD)}。"
        yield {"id": row["id"], "text": "\n".join(lines)}


@pytest.mark.parametrize("text_index", ["tantivy", "elasticsearch"])
def test_totals_facets_and_marks(text_index, request, tmp_path, demo_rows, jsonl):
    server = request.getfixturevalue("search_settings") if text_index == "elasticsearch" else {}
    rows = list(varied(demo_rows))
    with Leian(Settings(data_dir=tmp_path / "data", elasticsearch=server)) as leian:
        leian.ingest(jsonl("first.jsonl", *rows[:25]))
        revised = {**rows[0], "text": rows[0]["text"].replace("借条", "欠据")}
        leian.ingest(jsonl("first.jsonl", revised, *rows[25:]))
        leian.delete(rows.pop(1)["id"])
        stored = [leian.show(row["id"]) for row in rows]
        texts, queries, totals = {one.id: one.text for one in stored}, Queries(stored), set()
        for _ in range(QUERIES):
            (typed, holds), (filters, passes) = queries.joined(queries.term, 2), queries.filters()
            expected = [one for one in stored if holds(one) and passes(one)]
            found = leian.find(typed, filters=filters, k=3)
            assert found.total == len(expected), (typed, filters)
            for name, counts in found.facets.items():
                scanned = Counter(value for one in expected for value in facet_values(one)[name])
                del scanned[None]
                assert [one.count for one in counts] == [
                    count for _, count in scanned.most_common(FACET_VALUES)
                ], (typed, name)
                assert all(scanned[one.value] == one.count for one in counts), (typed, name)
            assert len(found.hits) == min(3, len(expected))
            assert {hit.id for hit in found.hits} <= {one.id for one in expected}, typed
            for hit in found.hits:
                for span in (span for one in hit.excerpts for span in (one, *one.marks)):
                    assert texts[hit.id][span.start : span.end] == span.text
            totals.add(found.total)
    assert len(totals) > 25  # the queries neither all fail nor all match
