"""`leian mcp` as a process of its own, driven by the SDK's client."""

import json
import os
import shutil
import sys
from contextlib import contextmanager
from functools import partial

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

from leian import Leian, Settings
from leian.commands.demo import FACTS
from leian.mcp.server import create_server

NUMBER = "（2023）示0102民初1846号"
PHONE = "13900000000"
LONG = (
    f"示例省云溪市青禾区人民法院\n民事判决书\n（2024）示0102民初9号\n"
    f"经审理查明：{'虚构的被告借款未还。' * 500}\n"
    f"本院认为，被告曾用电话{PHONE}承认欠款，应予归还。"
    "原告主张按日千分之九计息，明显过高，本院予以调整。依照法律规定，判决如下：\n被告归还借款1000元。"
)


class Assistant:
    def __init__(self, portal, client):
        self.tools = {tool.name: tool for tool in portal.call(client.list_tools).tools}
        self.raw = lambda name, **arguments: portal.call(partial(client.call_tool, name, arguments))

    def __call__(self, name, **arguments):
        result = self.raw(name, **arguments)
        assert not result.is_error, result.content
        return json.loads(result.content[0].text)


@contextmanager
def connected(server):
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server)) as client,
    ):
        yield Assistant(portal, client)


@pytest.fixture(scope="module")
def leian(demo_folder, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mcp")
    (folder / "long.json").write_text(json.dumps({"id": "long", "text": LONG}))
    law = "2020年5月28日通过\n第675条 借款应当如期归还，不得拖延。\n第680条 禁止高息。"
    (folder / "民法典.txt").write_text(law, "utf-8")
    with Leian(Settings(data_dir=shutil.copytree(demo_folder, folder / "data"))) as leian:
        leian.ingest(folder / "long.json")
        leian.ingest_statutes(folder / "民法典.txt")
        yield leian


@pytest.fixture(scope="module")
def call(leian):
    arguments = ["-m", "leian", "mcp", "--data-dir", str(leian.settings.data_dir)]
    environment = {name: value for name, value in os.environ.items() if "LEIAN_" not in name}
    server = StdioServerParameters(
        command=sys.executable, args=arguments, env=environment, cwd=leian.settings.data_dir.parent
    )
    with connected(server) as assistant:
        yield assistant


def test_the_tools_only_read_and_take_no_path(call):
    assert set(call.tools) == {"search", "find", "show", "ask", "stats", "article", "verify"}
    for tool in call.tools.values():
        assert tool.annotations.read_only_hint and tool.description
        assert not {"file", "path", "out"} & tool.input_schema["properties"].keys()


@pytest.mark.parametrize(
    ("tool", "arguments"), [("search", {"text": FACTS}), ("find", {"query": "借款"})]
)
def test_ten_cited_hits_take_under_eight_kilobytes(call, leian, tool, arguments):
    result = call.raw(tool, **arguments)
    assert len(result.model_dump_json().encode()) < 8000
    hits = json.loads(result.content[0].text)["hits"]
    assert len(hits) == 10
    for hit in hits:
        judgment, quotation = leian.show(hit["id"]), hit["quotation"]
        assert (hit["case_number"], hit["court"]) == (judgment.case_number, judgment.court)
        assert (hit.get("date", "None"), hit.get("winner")) == (str(judgment.date), judgment.winner)
        if hit["id"] != "long":
            assert judgment.text[quotation["start"] : quotation["end"]] == quotation["text"] != ""


@pytest.mark.parametrize(
    ("query", "words", "voice"),
    [
        ("承认欠款", f"本院认为，被告曾用电话{'*' * 11}承认欠款，应予归还。", None),
        ("签字时没有说过", "阎某辩称，签字时没有说过要负连带责任。", "defence"),
        ("日千分之九", "原告主张按日千分之九计息，明显过高，本院予以调整。", "claim, reasoning"),
    ],
)
def test_a_match_is_quoted_in_its_sentence_with_every_speaker(call, query, words, voice):
    (hit,) = call("find", query=query)["hits"]
    assert (hit["quotation"]["text"], hit["quotation"].get("voice")) == (words, voice)


def test_a_quotation_that_is_cut_short_ends_with_a_clause(call):
    quotations = [hit["quotation"] for hit in call("search", text=FACTS)["hits"]]
    assert {one["text"][-1] for one in quotations if one.get("cut")} <= set("，。；：\n")
    assert any(one.get("cut") for one in quotations)


def test_a_search_is_asked_and_counted(call, leian):
    search_id = call("search", like=NUMBER, k=4, filters={"date_from": 2019})["search_id"]
    answers = call("ask", question="原告是否胜诉？", search_id=search_id)["answers"]
    assert [one["id"] for one in answers] == [hit.id for hit in leian.stored_search(search_id).hits]
    (answer,) = call("ask", question="法院判决归还借款本金多少元？", id=NUMBER)["answers"]
    assert answer["values"] == [180000]
    assert call("stats", search_id=search_id)["total"] == leian.stats(search=search_id).total
    thefts = call("stats", causes=["盗窃罪"], by="year")
    assert thefts["sentences"]["months"] == vars(leian.stats(causes="盗窃罪").sentences.months)
    assert sum(group["count"] for group in thefts["by"]["groups"]) == thefts["total"] == 7


def test_a_long_text_comes_by_section_in_pages_and_masked(call, leian):
    shown = call("show", id=NUMBER)
    assert (shown["section"], shown["winner"]) == ("ruling", "plaintiff")
    assert "《民法典》第六百七十五条" in shown["rests_on"]
    count = call("show", id="long")["pages_by_section"]["all"]
    pages = [call("show", id="long", section="all", page=n + 1)["text"] for n in range(count)]
    assert count == 3
    assert "".join(pages) == leian.show("long").text.replace(PHONE, "*" * 11)
    reasoning = call("show", id="long", section="reasoning")["text"]
    assert call("verify", text=f"（2024）示0102民初9号认为“{reasoning}”")["found"] == 2
    wrong = call("verify", text="（2024）示0102民初9号认为“被告曾用电话承认欠款，应予归还”")
    assert wrong["differing"] == 1
    assert PHONE[:5] not in json.dumps([wrong, call("find", query="承认欠款")])
    with connected(create_server(leian, mask=False)) as unmasked:
        assert PHONE in unmasked("show", id="long", section="reasoning")["text"]


def test_an_article_and_a_draft(call):
    (article,) = call("article", article="民法典675条", k=2)["articles"]
    assert article["editions"][0]["text"] == "借款应当如期归还，不得拖延。"
    assert len(article["judgments"]) == 2
    true = (
        f"{NUMBER}判决认为：“郑某是否使用借款不影响保证的效力。”"
        "《民法典》第675条规定：“借款应当如期归还。”"
    )
    assert [one["status"] for one in call("verify", text=true)["items"]] == ["found"] * 4
    false = true.replace("不影响", "影响").replace("675", "680") + "另见（2021）示01民终77号。"
    reasons = [one.get("reason") for one in call("verify", text=false)["items"]]
    assert reasons == [None, "misquoted", "wrong_article", "other_source", "case_not_stored"]


@pytest.mark.parametrize(
    ("tool", "arguments", "code"),
    [
        ("show", {"id": "（2021）示01民终77号"}, "number_not_stored"),
        ("show", {"id": NUMBER, "page": 9}, "no_such_page"),
        ("show", {"id": "long", "section": "signature"}, "no_such_section"),
        ("find", {"query": "借款", "cause": "盗窃罪"}, "unknown_argument"),
        ("find", {"filters": {"provence": "浙江"}}, "unknown_filter"),
        ("ask", {"question": "借款多少？"}, "give_search_or_id"),
    ],
)
def test_a_mistake_is_named(call, tool, arguments, code):
    result = call.raw(tool, **arguments)
    assert result.is_error
    assert f"{code}: " in result.content[0].text


def test_a_path_is_only_text(call, leian):
    assert "items" not in call("verify", text=str(leian.settings.data_dir.parent / "long.json"))


def test_an_empty_folder_is_not_taken_for_a_corpus_without_the_case(tmp_path):
    with (
        Leian(Settings(data_dir=tmp_path / "none")) as empty,
        connected(create_server(empty)) as call,
    ):
        assert "nothing_to_serve" in call.raw("verify", text=NUMBER).content[0].text
