"""Statistics, and the cases for and against, as tables for a terminal."""

from itertools import zip_longest

from engine.law.holdings.claims.kinds import LOSSES
from engine.results.sides import SideCase, SideColumn, Sides
from engine.results.statistics import (
    Breakdown,
    ClaimFigures,
    FigureCases,
    Quartiles,
    SentenceFigures,
    Stats,
)
from engine.statistics.sides import opponent
from leian import holdings
from leian import statistics_words as words
from leian.commands.common import print_table, say

_GROUPS_SHOWN = 8
_CLAIM_MEASURES = ("awarded", "share_awarded", "monthly", "rate")


def _card(case: SideCase) -> str:
    lines = [
        not case.close and words.NOTES["not_close"],
        f"{case.title or case.id}  相近度 {case.closeness:.2f}",
        " ".join(str(one) for one in (case.court, case.case_number, case.date, case.id) if one),
        case.series > 1 and f"同一原告的系列案 {case.series} 件",
        *holdings.claims(case.claims),
        *map(holdings.conviction, case.convictions),
        case.deciding and f"理由：{words.one_line(case.deciding.text)}",
        *(f"不同：{words.difference(one)}" for one in case.differences),
    ]
    return "\n".join(line for line in lines if line)


def _cards(column: SideColumn) -> list[str]:
    return list(map(_card, column.cases)) or [words.NOTES["none_found"]]


def sides(found: Sides) -> None:
    ours, crime = words.side(found.side, found.criminal), found.criminal
    say(
        f"比对了 {found.compared} 份文书，相近且有实体裁判的 {found.total} 件，"
        f"其中{words.way('divided', crime)} {found.divided} 件，结果未识别 {found.unread} 件。"
    )
    if left_out := words.left_out(found.left_out):
        say(f"未计入：{left_out}。")
    print_table(
        [
            f"对{ours}有利 {found.favourable.count} 件（{words.way(found.side, crime)}）",
            f"对{ours}不利 {found.adverse.count} 件（{words.way(opponent(found.side), crime)}）",
        ],
        zip_longest(_cards(found.favourable), _cards(found.adverse)),
        lines=True,
    )
    if found.separators:
        print_table(
            ["要素", f"有：对{ours}有利", f"无：对{ours}有利", "本案", "figure"],
            (
                [
                    one.label,
                    *(f"{part.count} 件中 {part.won} 件" for part in (one.present, one.absent)),
                    {True: "有", False: "无", None: "未提到"}[one.ours],
                    one.figure,
                ]
                for one in found.separators
            ),
        )
    say(words.NOTES["separators" if found.separators else "no_separators"])
    say(words.NOTES["caveat"])


def stats(found: Stats) -> None:
    say(
        f"符合条件的文书 {found.matched} 份，计入 {found.total} 件，"
        f"其中没有实体裁判的 {found.undecided} 件。"
    )
    if left_out := words.not_counted(found):
        say(f"未计入：{left_out}。")
    if found.winners or found.unread:
        winners = (f"{holdings.WINNERS[one.value]} {one.count} 件" for one in found.winners)
        say(f"胜负：{'，'.join([*winners, f'未识别 {found.unread} 件'])}。")
    if ways := [one for one in found.favoured if one.count]:
        said = (f"{words.way(one.value, found.criminal)} {one.count} 件" for one in ways)
        say(f"实质结果：{'，'.join(said)}。")
    if found.claims:
        print_table(["诉请", "件数", "裁判", "金额和利率"], map(_claim, found.claims), lines=True)
    if any(one.kind in LOSSES for one in found.claims):
        say(words.NOTES["losses"])
    _sentences(found.sentences)
    for title, groups in words.breakdowns(found).items():
        _breakdown(title, groups, found.kind)
    say(words.NOTES["counting"] + words.NOTES["caveat"])


def _claim(one: ClaimFigures) -> list[object]:
    spreads = (
        f"{words.measure(measure, one.kind)}：{said}"
        for measure in _CLAIM_MEASURES
        if (said := words.spread(measure, getattr(one, measure)))
    )
    floating = [f"按基准利率或 LPR 计：{one.benchmark} 件"] if one.benchmark else []
    unread = [f"获支持而金额未识别：{one.sum_unread} 件"] if one.sum_unread else []
    fates = ((label, getattr(one, fate)) for fate, label in words.FATES.items())
    return [
        f"{holdings.CLAIM_KINDS[one.kind]}\n{one.kind}",
        one.count,
        "\n".join(f"{label} {count}" for label, count in fates if count),
        "\n".join([*spreads, *floating, *unread]),
    ]


def _sentences(found: SentenceFigures) -> None:
    if rows := words.sentence_rows(found):
        print_table(["量刑", words.terms(found.terms) or "全部罪名"], rows)
        say(words.NOTES["sentences"])
    if found.by_circumstance:
        print_table(
            ["情节", "人数", "缓刑", "刑期"],
            (
                [words.circumstance(one.value), one.count, one.suspended, _months(one.months)]
                for one in found.by_circumstance
            ),
        )
        say(words.NOTES["circumstances"])


def _months(found: Quartiles) -> str:
    return words.spread("months", found, "人")


def _breakdown(title: str, found: Breakdown, kind: str | None) -> None:
    shown = found.groups[:_GROUPS_SHOWN]
    if not shown:
        return
    rows = [
        [
            one.value,
            one.count,
            "，".join(f"{holdings.WINNERS[w.value]} {w.count}" for w in one.winners),
            "；".join(
                f"{name} {words.figure(measure, spread.median)}"
                f"（{spread.count} {words.unit(measure)}）"
                for name, measure, spread in (
                    (holdings.CLAIM_KINDS.get(kind or ""), "awarded", one.awarded),
                    ("刑期", "months", one.months),
                )
                if spread.count
            ),
        ]
        for one in shown
    ]
    others = found.others + sum(one.count for one in found.groups[_GROUPS_SHOWN:])
    rest = [[name, count] for name, count in (("其他", others), ("未识别", found.unread)) if count]
    print_table([title, "件数", "胜负", "中位数"], [*rows, *rest])


def cases(found: FigureCases) -> None:
    print_table(
        ["id", "案件", "数值", "原文"],
        (
            [
                one.id,
                "\n".join(filter(None, [one.title, one.case_number, one.defendant])),
                one.value,
                "\n".join(words.one_line(span.text) for span in one.quotations),
            ]
            for one in found.cases
        ),
        lines=True,
    )
    say(f"{found.figure}：共 {found.total} 件，这是第 {found.page} 页。")
