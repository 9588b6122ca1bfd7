"""`demo`: the whole job on fictional judgments, in a scratch folder."""

import os
import signal
import sys
import threading
import webbrowser
from functools import partial
from importlib.resources import as_file, files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from engine.errors import failure
from leian.commands import common, display
from leian.commands import serve as serving
from leian.commands.common import say

FACTS = (
    "2022年3月，被告因经营周转向原告借款20万元，出具借条，约定月利率1%，借期一年。"
    "原告当日通过银行转账交付。被告的朋友在借条上签字，承担连带保证责任。"
    "到期后被告仅支付部分利息，本金至今未还。"
)
QUESTIONS = ("被告向原告借款多少元？", "借款是否有保证人？")


def demo(
    ctx: typer.Context,
    serve: Annotated[bool, typer.Option("--serve", help="Open the page on them instead.")] = False,
    port: serving.Port = 8000,
) -> None:
    """Ingest forty fictional judgments into a scratch folder, search them and question them."""
    from engine.settings import ModelSettings, Settings
    from leian.api import Leian

    # The one setting that the demo heeds, so that its page can answer on a host with no internet.
    models = ModelSettings(encoder=os.environ.get("LEIAN_MODELS__ENCODER") or None)
    folder = Path(ctx.with_resource(TemporaryDirectory(prefix="leian-demo-")))
    # Without this, a plain kill would leave the folder behind.
    if serve:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    leian = ctx.with_resource(Leian(Settings(data_dir=folder, models=models)))
    with as_file(files("leian") / "demo_judgments.jsonl") as judgments:
        report = leian.ingest(judgments)
    if serve:
        search_id = leian.search(FACTS, k=10).search_id
        leian.close()
        serving.run(ctx, leian.settings, "127.0.0.1", port, partial(_show_page, search_id))
        return
    say(f"1. Ingested {report.added} fictional judgments of {len(leian.causes())} causes.\n")

    say(f"2. The facts of a new case:\n{FACTS}\n")
    result = leian.search(FACTS, k=5)
    display.search(result)

    best = result.hits[0]
    say(f"\n3. What the best hit, {best.id}, shares with the new case:")
    display.elements([e for e in best.elements if e.query], "the new case", best.id)

    say("\n4. Two questions, put to every hit.\n")
    for question in QUESTIONS:
        display.answers(leian.ask(question, search=result))
    say("\nNext, with your own judgments: leian ingest FILES, then leian search FACTS.")


def _show_page(search_id: int, address: str) -> None:
    page = f"{address}#/search/{search_id}"
    common.note(common.worded(failure("demo_served", page=page)))
    # With no desktop, Python would start a text browser in this terminal.
    has_desktop = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if sys.stderr.isatty() and has_desktop:
        threading.Thread(target=webbrowser.open, args=(page,), daemon=True).start()
