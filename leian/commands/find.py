"""`find`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer

from leian import labels
from leian.commands import common, display, options
from leian.commands.common import Json

if TYPE_CHECKING:
    from leian import Filters, FindResult, FoundJudgment

_FACET_VALUES_SHOWN = 6
_FACETS = {
    "cause": ("案由", {"unknown": labels.causes(["unknown"])}),
    "year": ("年份", {}),
    "province": ("省份", {}),
    "court_level": ("法院层级", labels.AUTHORITIES),
    "instance": ("审级", labels.INSTANCES),
    "outcome": ("结果", labels.OUTCOMES),
    "article": ("法条", {}),
}


@options.with_minus_words
@options.taking("filters", options.filters)
def find(
    ctx: typer.Context,
    filters: "Filters",
    words: options.KeywordWords = None,
    causes: options.Causes = None,
    cited: Annotated[
        str | None, typer.Option(metavar="ID", help="Only those that mention this judgment.")
    ] = None,
    sort: Annotated[
        str, typer.Option(help="relevance, date, oldest, court_level or cited.")
    ] = "relevance",
    page: Annotated[int, typer.Option(help="Which page of k hits.")] = 1,
    k: options.K = 10,
    keep: Annotated[
        bool, typer.Option("--keep", help="Store the matches as a search, to ask of later.")
    ] = False,
    questions: options.Questions = None,
    watch: options.Watch = False,
    name: Annotated[str | None, typer.Option(help="A name for the saved search.")] = None,
    out: Annotated[
        Path | None, typer.Option(help="An .xlsx, .csv or .jsonl file for every match.")
    ] = None,
    no_mask: options.NoMask = False,
    json: Json = False,
) -> None:
    """Look judgments up by number, name, article or keywords, and count them.

    甲 乙 needs both, 甲 OR 乙 either, and -甲 leaves out.
    Also 本院认为:甲, 同句(甲 乙), 审判员:张三.
    """
    from engine.serialising import dump

    leian, query = common.open_leian(ctx), options.keywords(words)
    if cited is not None:
        citing = leian.citing_query(cited)
        query = f"( {query} ) {citing}" if query else citing
    with common.progress() as progress:
        found = leian.find(
            query,
            causes=causes or (),
            filters=filters,
            sort=cast(Any, sort.replace("-", "_")),
            page=page,
            k=k,
            keep=keep,
            questions=questions or (),
            watch=watch,
            name=name,
            out=out,
            mask=not no_mask,
            progress=progress,
        )
    asked = leian.answers(found.search_id) if found.search_id else []
    if json:
        common.print_json(dump(found) | ({"questions": asked} if questions else {}))
        return
    _show(found)
    for answers in asked:
        display.answers(answers)
    if out:
        common.say(f"Every match is in {out}.")


def _show(found: "FindResult") -> None:
    from engine.limits import HITS
    from leian.holdings import WINNERS

    pages = -(-found.total // found.k)
    place = f": page {found.page:,} of {pages:,}, by {found.sort}" if found.total else ""
    common.say(f"{found.total:,} found{place}.")
    if found.cited_by:
        common.say(f"{found.cited_by:,} mention this number: put 引用: before it to list them.")

    def about(hit: "FoundJudgment") -> str:
        result = [hit.date, labels.OUTCOMES.get(hit.outcome or ""), WINNERS.get(hit.winner or "")]
        decided = " ".join(str(part) for part in result if part)
        return "\n".join(filter(None, [hit.title, hit.case_number, hit.court, decided, hit.id]))

    if found.hits:
        rows = ([hit.rank, about(hit), _matches(hit)] for hit in found.hits)
        common.print_table(["#", "judgment", "matches"], rows, lines=True)
    for name, (title, values) in _FACETS.items():
        if counts := found.facets[name][:_FACET_VALUES_SHOWN]:
            shown = (f"{values.get(str(one.value), one.value)} {one.count:,}" for one in counts)
            more = "……" if len(found.facets[name]) > len(counts) else ""
            common.say(f"{title}：{'；'.join(shown)}{more}")
    if found.search_id:
        kept = f"The latest {HITS:,} are" if found.total > HITS else "They are"
        common.say(f"{kept} kept as search {found.search_id}.")


def _matches(hit: "FoundJudgment") -> str:
    lines = [" ".join(excerpt.marked().split()) for excerpt in hit.excerpts]
    if hit.cited_by:
        lines.append(f"被 {hit.cited_by:,} 份文书引用")
    if hit.reversed_by:
        lines.append(f"注意：已被 {hit.reversed_by} 改判或发回")
    return "\n".join(lines)
