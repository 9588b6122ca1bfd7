"""The workbook: a row for every input, the hits, and the answers by case and question."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePath
from typing import get_args

from engine.law.statutes.provisions import format_article
from engine.results.answers import ValueKind
from engine.results.articles import CitedArticle
from engine.results.questions import DocumentAnswer
from engine.results.searches import Hit, SearchResult
from leian import holdings, labels
from leian.exports import cells, claims, remarks
from leian.exports.inputs import Inputs
from leian.exports.sheets import ALERT, PLAIN, SHADED, YUAN, Cell, Column, Link, Sheet, new_book
from leian.exports.statistics import sides
from workers.reports import BatchRow, RowOutcome

_FACTS_SHOWN = 120
_ID = Column("编号", 18)
_RANK = Column("排名", 7, "0")
_CASE = [Column("案件名称", 32), Column("案号", 27)]
_INPUTS = [
    Column("文件", 24, optional=True),
    Column("原表行号", 10, "0", optional=True),
    Column("状态", 8),
    Column("说明", 34, optional=True),
    Column("案情（开头）", 62),
    Column("案由", 18),
    Column("案由来源", 10),
    Column("检索提示", 40, optional=True),
    Column("筛选条件", 28, optional=True),
    Column("命中数", 9, "0"),
    Column("其中相近", 10, "0", optional=True),
    Column("排名第一的案件", 36),
    Column("命中案件的结果", 18),
    Column("裁判年份", 16, optional=True),
    Column("金额分布", 34, optional=True),
    Column("常引法条", 64, optional=True),
    Column("问答汇总", 56, optional=True),
    Column("检索编号", 10, "0"),
    Column("案情（全文）", 62, optional=True),
]
_HITS = [
    Column("法院", 22),
    Column("裁判日期", 12, "yyyy-mm-dd"),
    Column("层级", 13),
    Column("案由", 15),
    Column("结果", 10),
    Column("胜负", 13, optional=True),
    Column("诉请与裁判", 46, optional=True),
    Column("相近度", 9, "0.00", optional=True),
    Column("提示", 32, optional=True),
    Column("相同或相近的要素", 52),
    Column("不同的要素", 46),
    Column("仅在该案识别到的要素", 40, optional=True),
    Column("事实摘录", 62),
    Column("说理摘录", 62, optional=True),
    Column("量刑情节", 30, optional=True),
    Column("原文链接", 30, optional=True),
    Column("文书ID", 18),
]
_CITED = [
    _ID,
    Column("法条", 40),
    Column("引用件数", 10, "0"),
    Column("版本", 18),
    Column("效力", 34),
    Column("条文", 90),
]
_OUTCOMES = [
    Column("序号", 9, "0"),
    Column("编号", 26),
    Column("文件", 44),
    Column("原表行号", 10, "0"),
    Column("状态", 9),
    Column("说明", 70),
]
_NOTES = (
    ("总览", "原表每行一条，失败和未完成的行也在内，原因见“说明”列。"),
    ("编号", "各表以此对应。原表的编号空缺或重复时，加注该行在原表中的位置。原表的其他各列照录。"),
    ("类案", "每行是一件命中案件，按“编号”与总览对应，排名靠前者更相似。"),
    ("诉请", claims.NOTE),
    ("原文链接", "入库文件载有网址的才有。"),
    ("胜负", "按一审的原告、被告而言，已计入二审的维持或改判。"),
    ("问答", "提问时才有此表。每行是一件命中案件，每个问题有答案、置信度和原文。"),
    ("法条", "录有法条文本时才有此表。每行是命中案件常引的一条，“效力”指该版本在裁判时的状态。"),
    ("案由来源", "“指定”来自原表或命令；“推断”由系统根据案情得出，请核对，标“存疑”的尤其如此。"),
    ("相近度", "0 至 1，可跨行比较。提示“不够相近”的只是库中最接近的文书，不宜当作类案。"),
    (
        "要素",
        "由程序从文中读取，只比较两案都识别到的要素；金额、利率等相差两成以内且未跨越法定界限的视为相近。",
    ),
    (
        "答案",
        "摘自命中案件的文书，可能有误，请对照原文。“未载明”是文书没有提到；“不确定”是程序没有把握，只列出最接近的原文。空白表示尚未作答。",
    ),
    ("数值", "答案恰为一笔人民币金额、一个利率或一个日期时，另列为数值，便于排序和求和。"),
    ("出处", "答案出自当事人的主张，还是法院的认定。标“原审”的是上级法院转述的原审内容。"),
    ("效力", "未提示改判不等于裁判已经生效：系统只知道库内的上诉和再审文书。"),
    ("已过时", "检索或作答之后，文书经过更正，或解析程序、模型已更新。内容保持原样，不计入汇总。"),
    ("星号", "除非导出时另有要求，身份证号、电话和账号以等长的 * 遮蔽。"),
)


def _input(row: BatchRow, inputs: Inputs) -> list[Cell]:
    file = row.file if inputs.several_files else None
    start: list[Cell] = [file and PurePath(file).name, row.row, labels.ROW_OUTCOMES[row.outcome]]
    if not (search := row.search):
        return [*start, remarks.reason(row)]
    like = search.query.like
    facts = " ".join((f"同库内文书 {like}" if like else search.query.text or "").split())
    first = search.hits[0] if search.hits else None
    current = [hit for hit in search.hits if not hit.outdated]
    judged = [hit.close for hit in current if hit.close is not None]
    outcomes = Counter(labels.OUTCOMES.get(hit.outcome or "", holdings.UNREAD) for hit in current)
    years = Counter(f"{hit.date.year}年" if hit.date else "日期不明" for hit in current)
    return [
        *start,
        remarks.of_row(row),
        facts if len(facts) <= _FACTS_SHOWN else f"{facts[:_FACTS_SHOWN]}……",
        labels.searched(search) or "不限",
        _cause_source(search) if search.causes else None,
        "\n".join(remarks.of_search(search)),
        remarks.conditions(search.query.filters),
        len(search.hits),
        sum(judged) if judged else None,
        "\n".join(filter(None, [first.title or first.id, first.case_number])) if first else None,
        "\n".join(f"{outcome} {count} 件" for outcome, count in outcomes.most_common()),
        "\n".join(f"{year} {count} 件" for year, count in sorted(years.items())),
        "\n".join(_sums(current)),
        "\n".join(f"{labels.article(a)} {len(a.cited_by)} 件" for a in search.articles),
        "\n".join(f"{q.question}{labels.summary(q.summary)}" for q in row.questions),
        search.search_id,
        facts if len(facts) > _FACTS_SHOWN else None,
    ]


def _sums(hits: Sequence[Hit]) -> Iterator[str]:
    """The range of each element that is a sum of money."""
    stated = defaultdict[str, list[float]](list)
    for element in (element for hit in hits for element in hit.elements if element.hit):
        first = element.hit[0]
        if isinstance(first.value, int | float) and first.display.endswith("元"):
            stated[element.label].append(first.value)
    for name, sums in stated.items():
        ends = dict.fromkeys(labels.value("amount", one) for one in (min(sums), max(sums)))
        yield f"{name}（{len(sums)} 件）：{' 至 '.join(ends)}"


def _cause_source(search: SearchResult) -> str:
    if not search.cause_inferred:
        return "指定"
    if search.absent_cause:
        return f"推断（库中没有{search.absent_cause}）"
    return "推断（存疑）" if search.cause_doubtful else "推断"


def _hit(hit: Hit, search: SearchResult) -> list[Cell]:
    return [
        hit.court,
        hit.date,
        labels.AUTHORITIES.get(hit.authority or ""),
        labels.causes(hit.causes),
        labels.OUTCOMES.get(hit.outcome or ""),
        holdings.WINNERS.get(hit.winner or ""),
        cells.held(hit),
        hit.closeness,
        cells.cautions(hit, search),
        "；".join(cells.elements(hit, "agree")),
        "\n".join(cells.elements(hit, "differ")),
        "；".join(f"{e.label}：{labels.values(e.hit)}" for e in hit.elements if not e.query),
        " ".join(hit.snippet.split()),
        " ".join((cells.holding(hit) or "").split()),
        cells.circumstances(hit),
        Link(hit.link) if hit.link else None,
        hit.id,
    ]


def _article(cited: CitedArticle) -> list[Cell]:
    return [
        format_article(cited.law, cited.article),
        len(cited.cited_by),
        labels.edition(cited) if cited.edition else None,
        labels.STANDINGS[cited.standing],
        cited.text,
    ]


def _question(number: int, question: str) -> list[Column]:
    return [
        Column(question, 26),
        Column(f"问{number} 金额（元）", 18, YUAN, optional=True),
        Column(f"问{number} 年利率（%）", 18, "0.00", optional=True),
        Column(f"问{number} 日期", 14, "yyyy-mm-dd", optional=True),
        Column(f"问{number} 置信度", 14, "0.00"),
        Column(f"问{number} 出处", 14, optional=True),
        Column(f"问{number} 原文", 56),
    ]


def _answer(answer: DocumentAnswer | None) -> list[Cell]:
    if answer is None:
        return [None] * len(_question(0, ""))
    one = None if answer.outdated else answer.single_value
    values = [one.value if one and one.kind == kind else None for kind in get_args(ValueKind)]
    return [
        cells.answer_text(answer),
        *values,
        answer.confidence,
        labels.source(answer),
        cells.quotation(answer),
    ]


def _with_own(inputs: Inputs, columns: Sequence[Column], at: int | None = None) -> list[Column]:
    """With the user's own columns, before the column `at` or else last."""
    titles = inputs.own_titles([column.title for column in columns], "原表：")
    at = len(columns) if at is None else at
    return [*columns[:at], *(Column(title, 16) for title in titles), *columns[at:]]


def write_batch(
    path: Path,
    rows: Iterable[BatchRow],
    questions: Sequence[str],
    inputs: Inputs,
    quoting: sides.Quoting | None = None,
) -> None:
    with new_book(path) as book:

        def by_hit(name: str, columns: Sequence[Column]) -> Sheet:
            return book.sheet(name, _with_own(inputs, [_ID, _RANK, *_CASE, *columns]), frozen=3)

        overview = book.sheet("总览", _with_own(inputs, [_ID, *_INPUTS], at=1))
        hits = by_hit("类案", _HITS)
        asked = [column for one in enumerate(questions, 1) for column in _question(*one)]
        grid = by_hit("问答", asked) if asked else None
        claimed = by_hit("诉请", claims.COLUMNS)
        both_ways = sides.SidesSheet(book, quoting) if quoting else None
        cited: list[list[Cell]] = []
        shaded = False
        for row in rows:
            name, own = inputs.name(row), inputs.own_cells(row)
            overview.add(
                [name, *own, *_input(row, inputs)], PLAIN if row.outcome == "done" else ALERT
            )
            if not row.search or not row.search.hits:
                continue
            if both_ways:
                both_ways.add(name, row.search)
            answers, style, shaded = cells.answers_of(row), SHADED if shaded else PLAIN, not shaded
            if any(one.text for one in row.search.articles):
                cited += [[name, *_article(one)] for one in row.search.articles]
            for hit in row.search.hits:
                case: list[Cell] = [name, hit.rank, hit.title or hit.id, hit.case_number]
                hits.add([*case, *_hit(hit, row.search), *own], ALERT if hit.reversed_by else style)
                for line in claims.rows(hit):
                    claimed.add([*case, *line, *own], style)
                if grid:
                    answered = (_answer(answers.get((question, hit.id))) for question in questions)
                    grid.add([*case, *(cell for some in answered for cell in some), *own], style)
        if both_ways:
            both_ways.draw()
        if cited:
            articles = book.sheet("法条", _CITED)
            for line in cited:
                articles.add(line)
        notes = book.sheet("说明", [Column("项目", 14), Column("含义", 96)])
        for note in (*_NOTES, *(sides.NOTES if both_ways else ())):
            notes.add(note)


def write_outcomes(path: Path, rows: Iterable[RowOutcome]) -> None:
    with new_book(path) as book:
        sheet = book.sheet("导入结果", _OUTCOMES)
        for row in rows:
            outcome = labels.ROW_OUTCOMES[row.outcome]
            line = [row.number, row.id, row.file, row.row, outcome, remarks.reason(row)]
            sheet.add(line, ALERT if row.outcome == "rejected" else PLAIN)
