"""Every figure is a plain count over `show` of the cases that are listed behind it."""

import re
from collections import Counter

import numpy as np
import pytest

from engine.law.holdings.claims.kinds import ACTS, LOSSES
from engine.serialising import dump

TERM = re.compile("^(有期徒刑|拘役|管制)")
PENALTIES = {
    "death_reprieved": "^死刑，缓",
    "life": "^无期徒刑",
    "prison": "^有期徒刑",
    "detention": "^拘役",
    "fine_only": "^(单处)?罚金",
}
NOT_MAIN = ("interest", "penalty", "guarantee", "security", "legal_fees")


class Audit:
    """Lists each figure's cases, and sets them against those that a test picks from `show`."""

    def __init__(self, leian, **counting):
        self.leian, self.counting, self.checked = leian, counting, set()
        self.stats = dump(leian.stats(**counting))
        ids = [one.id for one in self.behind("total")]
        self.cases = {id: dump(leian.show(id)) for id in ids}

    def behind(self, path):
        found = self.leian.cases_behind(path, k=1000, **self.counting)
        assert found.total == len(found.cases)
        return found.cases

    def count(self, path, figure, members):
        """A member is (id, place among the claims or convictions, …)."""
        self.checked.add(path)
        assert figure == len(members), path
        listed = self.behind(path) if figure else ()
        places = [(one.id, one.conviction if one.claim is None else one.claim) for one in listed]
        assert Counter(places) == Counter(member[:2] for member in members), path
        for one in listed:
            text = self.cases[one.id]["text"]
            assert all(text[span.start : span.end] == span.text for span in one.quotations)
        return listed

    def spread(self, path, figure, members, value):
        members = [one for one in members if value(one[2]) is not None]
        listed = self.count(path, figure["count"], members)
        values = sorted(value(one[2]) for one in members)
        assert [one.value for one in listed] == pytest.approx(values, abs=1e-4), path
        expected = np.percentile(values, [0, 25, 50, 75, 100]).tolist() if values else [None] * 5
        assert list(figure.values())[1:] == pytest.approx(expected, abs=1e-4), path
        return members

    def whole(self, keep=lambda case: True):
        return [(id, None, case) for id, case in self.cases.items() if keep(case)]

    def parts(self, name, keep):
        every = ((id, *one) for id, case in self.cases.items() for one in enumerate(case[name]))
        return [one for one in every if keep(one[2])]


def where(members, keep):
    return [one for one in members if keep(one[2])]


def is_decided(case):
    return case["document_type"] == "judgment"


def share(claim):
    given = 0 if claim["disposition"] == "refused" else claim["awarded"]
    if not claim["claimed"] or given is None:
        return None
    return (
        given / claim["claimed"] if given <= claim["claimed"] or claim["kind"] in LOSSES else None
    )


def terms_ordered(claim):
    is_ordered = claim["evidence"] and claim["disposition"] not in ("refused", "withdrawn")
    return (is_ordered and claim["interest"]) or {}


def has_figure(claim):
    terms = terms_ordered(claim)
    return bool(claim["awarded"] or terms.get("rate") or terms.get("benchmark"))


def months(conviction):
    return conviction["months"] if TERM.match(conviction["sentence"]) else None


def found(conviction):
    return {one["name"] for one in conviction["circumstances"] if one["accepted"]}


def audit_claims(audit):
    every = audit.parts("claims", lambda claim: not claim["counterclaim"])
    assert {one["kind"] for one in audit.stats["claims"]} == {one[2]["kind"] for one in every}
    for figures in audit.stats["claims"]:
        audit_kind(audit, figures, where(every, lambda c, f=figures: c["kind"] == f["kind"]))


def audit_kind(audit, figures, claims):
    unknown = where(claims, lambda claim: claim["disposition"] is None)
    silent = where(unknown, lambda claim: not has_figure(claim))
    won = where(claims, lambda claim: claim["disposition"] in ("granted", "partly_granted"))
    counts = {
        fate: where(claims, lambda claim, fate=fate: claim["disposition"] == fate)
        for fate in ("granted", "partly_granted", "refused", "withdrawn")
    } | {
        "count": claims,
        "allowed": where(unknown, has_figure),
        "undecided": [one for one in silent if not is_decided(audit.cases[one[0]])],
        "unread": [one for one in silent if is_decided(audit.cases[one[0]])],
        "benchmark": where(claims, lambda claim: terms_ordered(claim).get("benchmark")),
        "sum_unread": where(won, lambda claim: claim["kind"] not in ACTS and not has_figure(claim)),
    }
    spreads = {
        "claimed": lambda claim: None if claim["per"] else claim["claimed"],
        "awarded": lambda claim: None if claim["per"] else claim["awarded"],
        "share_awarded": lambda claim: None if claim["per"] else share(claim),
        "monthly": lambda claim: claim["awarded"] if claim["per"] == "month" else None,
        "rate": lambda claim: terms_ordered(claim).get("rate"),
    }
    assert {"kind", *counts, *spreads} == figures.keys()
    path = f"claims/{figures['kind']}"
    for name, members in counts.items():
        audit.count(f"{path}/{name}", figures[name], members)
    for name, value in spreads.items():
        audit.spread(f"{path}/{name}", figures[name], claims, value)


def audit_sentences(audit, low=None, high=None, needed=frozenset()):
    figures = audit.stats["sentences"]
    charges = figures["terms"]["charges"]
    every = audit.parts("convictions", lambda one: not charges or one["charge"] in charges)
    alone = where(every, lambda one: not one["combined"])
    sums = {
        id: next((one["value"] for one in case["elements"] if one["name"] == "amount"), None)
        for id, case in audit.cases.items()
    }
    within = [one for one in alone if low is None or low <= (sums[one[0]] or 0) <= high]
    own = where(within, lambda one: needed <= found(one))
    suspended = where(own, lambda one: one["suspended"])
    counts = {
        "count": own,
        "suspended": suspended,
        "combined": where(every, lambda one: one["combined"] and needed <= found(one)),
        "fine_unread": where(own, lambda one: "罚金" in one["sentence"] and not one["fine"]),
        "unread": [],
        "amount_unread": [],
        "cases_unread": [],
    }
    for name, members in counts.items():
        audit.count(f"sentences/{name}", figures[name], members)
    share = pytest.approx(len(suspended) / len(own), abs=1e-4) if own else None
    assert figures["share_suspended"] == share
    terms = audit.spread("sentences/months", figures["months"], own, months)
    audit.spread("sentences/fine", figures["fine"], own, lambda one: one["fine"])
    for name, is_of in (
        ("penalties", lambda one, value: re.match(PENALTIES[value], one["sentence"])),
        ("charges", lambda one, value: one["charge"] == value),
    ):
        assert sum(row["count"] for row in figures[name]) == len(own)
        for row in figures[name]:
            members = [one for one in own if is_of(one[2], row["value"])]
            audit.count(f"sentences/{name}/{row['value']}", row["count"], members)
    names = {name for one in within for name in ("any", *found(one[2]))}
    assert {row["value"] for row in figures["by_circumstance"]} == names
    for row in figures["by_circumstance"]:
        path = f"sentences/by_circumstance/{row['value']}"
        members = [one for one in within if row["value"] in ("any", *found(one[2]))]
        audit.count(f"{path}/count", row["count"], members)
        audit.count(f"{path}/suspended", row["suspended"], where(members, lambda c: c["suspended"]))
        audit.spread(f"{path}/months", row["months"], members, months)
    return terms, sums


def way(case):
    """Which side a case went for, by the rule in the manual."""
    if case["convictions"]:
        free = {
            bool(one["suspended"]) or "罚金" in one["sentence"][:4] for one in case["convictions"]
        }
        return "divided" if len(free) > 1 else "defendant" if free.pop() else "plaintiff"
    if case["winner"] in ("plaintiff", "defendant"):
        return case["winner"]
    own = [one for one in case["claims"] if not (one["part_of"] or one["counterclaim"])]
    main = [one for one in own if one["kind"] not in NOT_MAIN]
    if main and all(one["disposition"] == "granted" for one in main):
        return "plaintiff"
    sums = [one for one in main if one["kind"] not in ACTS]
    if sums and None not in map(share, sums):
        awarded, claimed = (sum(one[name] or 0 for one in sums) for name in ("awarded", "claimed"))
        return "plaintiff" if 2 * awarded >= claimed else "defendant"
    return "divided" if case["winner"] else "unread"


def audit_cases(audit):
    stats = audit.stats
    audit.count("total", stats["total"], audit.whole())
    audit.count("undecided", stats["undecided"], audit.whole(lambda case: not is_decided(case)))
    crimes = audit.whole(lambda case: is_decided(case) and case["case_type"] == "criminal")
    suits = audit.whole(lambda case: is_decided(case) and case["case_type"] != "criminal")
    winners = {row["value"]: row["count"] for row in stats["winners"]} | {None: stats["unread"]}
    assert sum(winners.values()) == len(suits)
    for winner, figure in winners.items():
        members = [one for one in suits if one[2]["winner"] == winner]
        audit.count(f"winners/{winner}" if winner else "unread", figure, members)
    for row in stats["favoured"]:
        members = crimes if stats["criminal"] else suits
        members = [one for one in members if way(one[2]) == row["value"]]
        audit.count(f"favoured/{row['value']}", row["count"], members)


def audit_groups(audit, awards, terms):
    for path, name_of in (
        ("by_year", lambda case: case["date"] and case["date"][:4]),
        ("by_province", lambda case: case["province"]),
        ("by_court", lambda case: case["court"]),
    ):
        figures, names = audit.stats[path], {id: name_of(one) for id, one in audit.cases.items()}
        assert {row["value"] for row in figures["groups"]} == set(names.values()) - {None}
        unread = [one for one in audit.whole() if names[one[0]] is None]
        audit.count(f"{path}/unread", figures["unread"], unread)
        for row in figures["groups"]:
            own = f"{path}/{row['value']}"
            cases, paid, passed = (
                [one for one in some if names[one[0]] == row["value"]]
                for some in (audit.whole(), awards, terms)
            )
            audit.count(f"{own}/count", row["count"], cases)
            audit.spread(f"{own}/awarded", row["awarded"], paid, lambda claim: claim["awarded"])
            audit.spread(f"{own}/months", row["months"], passed, months)
            winners = Counter(filter(None, (one[2]["winner"] for one in cases)))
            assert {one["value"]: one["count"] for one in row["winners"]} == winners
            for winner, figure in winners.items():
                members = [one for one in cases if one[2]["winner"] == winner]
                audit.count(f"{own}/winners/{winner}", figure, members)


def audit_pictures(audit, claims, terms, sums):
    interest = audit.parts("claims", lambda claim: claim["kind"] == "interest")
    fines = audit.behind("sentences/fine")
    fined = [
        (one.id, one.conviction, audit.cases[one.id]["convictions"][one.conviction])
        for one in fines
    ]
    values = {
        "awarded": (claims, lambda claim: claim["awarded"]),
        "share_awarded": (claims, share),
        "rate": (interest, lambda claim: terms_ordered(claim).get("rate")),
        "months": (terms, months),
        "fine": (fined, lambda conviction: conviction["fine"]),
    }
    for drawn in audit.stats["distributions"]:
        members, value = values[drawn["measure"]]
        members = [one for one in members if value(one[2]) is not None]
        assert sum(one["count"] for one in drawn["bins"]) == len(members)
        for place, band in enumerate(drawn["bins"]):
            low, high = -1 if band["low"] is None else band["low"], band["high"]
            inside = [
                one for one in members if low < value(one[2]) <= (1e18 if high is None else high)
            ]
            audit.count(f"distributions/{drawn['measure']}/{place}", band["count"], inside)
    points = {
        "awarded": [
            (id, place, one["claimed"], one["awarded"] or 0)
            for id, place, one in claims
            if share(one) is not None
        ],
        "months": [(id, place, sums[id], one["months"]) for id, place, one in terms if sums[id]],
    }
    for drawn in audit.stats["scatters"]:
        expected = points.pop(drawn["measure"])
        audit.count(f"scatters/{drawn['measure']}", drawn["count"], expected)
        assert sorted(tuple(one.values())[:4] for one in drawn["points"]) == sorted(expected)
    assert not any(points.values())


def audit_all(audit, **terms):
    audit_cases(audit)
    audit_claims(audit)
    passed, sums = audit_sentences(audit, **terms)
    kind = audit.stats["kind"]
    claims = audit.parts("claims", lambda one: one["kind"] == kind and not one["counterclaim"])
    audit_groups(audit, claims, passed)
    audit_pictures(audit, claims, passed, sums)
    return audit


def test_the_figures_of_a_whole_corpus(decided, demo_file):
    decided.ingest(demo_file)
    audit = audit_all(Audit(decided))
    assert len(audit.checked) > 400
    assert audit.stats["matched"] == decided.find().total


def test_the_figures_of_a_searchs_close_cases(decided):
    audit = audit_all(Audit(decided, search=1))
    assert audit.stats["total"] > 15
    sides = decided.sides(1, "defendant")
    ways = Counter(map(way, audit.cases.values()))
    assert (sides.favourable.count, sides.adverse.count) == (ways["defendant"], ways["plaintiff"])
    assert sides.separators
    for one in sides.separators:
        name, _, value = one.figure.removeprefix("separators/").partition("=")
        cases = audit.whole()
        having = [
            case
            for case in cases
            if any(
                (e["name"], str(e["value"]).lower()) == (name, value) for e in case[2]["elements"]
            )
        ]
        lacking = [case for case in cases if case not in having]
        for part, record, members in (
            ("present", one.present, having),
            ("absent", one.absent, lacking),
        ):
            audit.count(f"{one.figure}/{part}", record.count, members)
            won = where(members, lambda case: way(case) == "defendant")
            audit.count(f"{one.figure}/{part}/defendant", record.won, won)


def test_the_figures_of_a_charge_with_a_range_and_circumstances(decided):
    filters = {"amount_from": "4万", "amount_to": "6万"}
    audit = Audit(decided, causes="盗窃罪", filters=filters, circumstances="自首、退赃")
    audit_all(audit, low=40_000, high=60_000, needed={"surrender", "restitution"})
    sentences = audit.stats["sentences"]
    assert [one.id for one in audit.behind("sentences/months")] == ["theft-a", "theft-b", "theft-c"]
    assert (sentences["months"]["median"], sentences["suspended"]) == (30, 2)
    assert (sentences["fine"]["median"], sentences["combined"]) == (10_000, 1)
    assert audit.stats["no_amount"] == 1
