"""`verify`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from leian import labels
from leian.commands import common
from leian.commands.common import say

if TYPE_CHECKING:
    from leian import Checked

_SHOWN = 160


def verify(
    ctx: typer.Context,
    file: Annotated[Path, typer.Argument(help="A draft, in any format that `ingest` reads.")],
    encoding: common.Encoding = None,
    json: common.Json = False,
) -> None:
    """List a draft's case numbers, articles and quotations: found, differing or not here."""
    with common.progress() as progress:
        result = common.open_leian(ctx).verify(file=file, encoding=encoding, progress=progress)
    if json:
        common.print_json(result)
        return
    if not result.items:
        say("No case number, article or quotation was recognised in it.")
        return
    common.print_table(["line", "", "in the draft", "in the corpus"], map(_row, result.items), True)
    counts = result.found, result.differing, result.not_in_corpus
    say("{} found, {} differing, {} not in this corpus.".format(*counts))
    if result.not_in_corpus:
        say("What this corpus lacks may be true or invented: look it up elsewhere.")


def _row(one: "Checked") -> list[object]:
    lines = []
    for source in one.sources:
        lines.append(
            " ".join(
                str(part) for part in (source.name, source.title, source.court, source.date) if part
            )
        )
        if source.passage and (one.status != "found" or one.kind == "article"):
            lines.append(_short(source.passage.text))
    status = f"{labels.CHECKED[one.kind]}\n{labels.CHECKS[one.status]}"
    cited = one.name if one.kind == "article" and one.name else _short(one.text)
    return [one.line, status, cited, "\n".join([*one.notes, *lines])]


def _short(text: str) -> str:
    return text if len(text) <= _SHOWN else f"{text[:_SHOWN]}…"
