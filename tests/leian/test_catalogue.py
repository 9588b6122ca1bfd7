"""Every failure in the source has both wordings, and every wording a failure."""

import ast
import pickle
import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from string import Formatter

import pytest

from engine.errors import Failure, InputError, LeianError, failure
from leian import catalogue
from leian.catalogue import languages

ROOT = Path(__file__).parents[2]
TREES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8"))
    for package in ("engine", "indexer", "workers", "leian")
    for path in sorted((ROOT / package).rglob("*.py"))
}
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z-]+|`leian [a-z]")


@dataclass(frozen=True)
class Use:
    place: str
    code: str | None
    parameters: frozenset[str | None]


def nodes(kind):
    return [(p, n) for p, tree in TREES.items() for n in ast.walk(tree) if isinstance(n, kind)]


def last_name(node):
    return ast.unparse(node).rpartition(".")[2]


def error_classes():
    bases = {node.name: set(map(last_name, node.bases)) for _, node in nodes(ast.ClassDef)}
    found = {LeianError.__name__}
    while more := {name for name in bases if bases[name] & found} - found:
        found |= more
    return found


@pytest.fixture(scope="module")
def uses():
    """Each call of `failure` or of an error class. A method named `failure` is another thing."""
    errors = error_classes()
    return [
        Use(
            f"{path}:{call.lineno}",
            call.args[0].value if call.args and isinstance(call.args[0], ast.Constant) else None,
            frozenset(keyword.arg for keyword in call.keywords),
        )
        for path, call in nodes(ast.Call)
        if path != "engine/errors.py"
        and (last_name(call.func) in errors or ast.unparse(call.func) == "failure")
    ]


def wordings(code):
    """As (language, template), those for HTTP included."""
    entry = catalogue.entries()[code]
    tables = (entry, entry | entry.get("http", {}))
    return [(language, table[language]) for table in tables for language in ("en", "zh")]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


def own_words(template):
    return "".join(text for text, *_ in Formatter().parse(template))


def test_every_code_is_a_literal_in_the_catalogue(uses):
    assert len(uses) > 200
    assert [use.place for use in uses if use.code not in catalogue.entries()] == []


def test_a_wording_has_only_fields_that_are_passed(uses):
    lacking = {
        (use.place, field)
        for use in uses
        if use.code in catalogue.entries()
        for _, template in wordings(use.code)
        for field in fields(template) - use.parameters
    }
    assert lacking == set()


def test_no_code_is_unused(uses):
    # A migration wraps the English messages that older data holds in this one.
    used = {"stored_message", *(use.code for use in uses)}
    assert set(catalogue.entries()) - used == set()


def test_no_code_is_defined_twice():
    tables = (ROOT / "leian/catalogue").glob("*.toml")
    counts = Counter(code for path in tables for code in tomllib.loads(path.read_text("utf-8")))
    assert [code for code, count in counts.items() if count > 1] == []


def test_an_entry_is_one_line_in_each_language():
    for code, entry in catalogue.entries().items():
        assert re.fullmatch("[a-z][a-z0-9_]*", code)
        assert entry.keys() - {"http"} == {"en", "zh"} >= entry.get("http", {}).keys(), code
        assert all(template.strip() and "\n" not in template for _, template in wordings(code))


def test_the_chinese_is_chinese():
    """It has characters unless it only joins its fields, and no run of English words."""
    faulty = set()
    for code in catalogue.entries():
        texts = [own_words(template) for _, template in wordings(code)]
        for english, chinese in zip(texts[::2], texts[1::2], strict=True):
            if re.search("[a-z]", english) and not re.search("[一-鿿]", chinese):
                faulty.add(code)
            if re.search("(?:[a-z]+ ){3}[a-z]+", re.sub("(leian|pip) [ -~]*", "", chinese)):
                faulty.add(code)
    assert faulty == set()


def test_a_wording_for_http_names_no_flag():
    named = {
        code
        for code, entry in catalogue.entries().items()
        for template in entry.get("http", {}).values()
        if "--" in template
    }
    assert named == set()


# A lawyer knows these as the names of formats, units and keyword operators.
KNOWN_WORDS = re.compile(
    r"Word|Excel|WPS|PDF|CSV|JSON( Lines)?|HTML|HEIC|JPEG|OCR|AND|OR|NOT"
    r"|UTF-8|zip|Mi?B|\.[a-z]{3,5}\b"
)
# No page meets these: they come while a server starts, of an option or a request that the page
# does not have, or only in a log.
NOT_ON_THE_PAGE = {
    *(
        "weak_key",
        "key_in_both_lists",
        "keys_needed_to_serve",
        "broker_not_redis",
        "database_newer",
    ),
    *("database_url_invalid", "search_server_url", "ca_file_needs_https", "ca_file_missing"),
    *("method_not_allowed", "out_overwrites_input", "detached_batch_with_out", "too_few_to_refit"),
    *("encoder_not_refittable", "question_needs_one_target", "forget_needs_one_target"),
    *("filters_form", "citable_form", "backup_of_nothing", "backup_unreadable", "backup_newer"),
    *("restore_would_overwrite", "vectoriser_kept", "faiss_gpu_full", "reparse_pending"),
    *("reading_outdated", "erased_later", "body_not_json", "pandas_missing"),
}


def test_what_the_page_shows_has_no_english_and_names_no_command_or_setting(uses):
    command_only = ("leian/commands/", "leian/cli.py", "leian/mcp")
    served = {use.code for use in uses if not use.place.startswith(command_only)}
    for area in ("commands", "training", "settings", "schemas"):
        served -= tomllib.loads((ROOT / f"leian/catalogue/{area}.toml").read_text("utf-8")).keys()
    shown = {code: own_words(wordings(code)[-1][1]) for code in served - NOT_ON_THE_PAGE}
    latin = {c: t for c, t in shown.items() if re.search("[A-Za-z]{2}", KNOWN_WORDS.sub("", t))}
    assert latin == {}


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("no text; fill it in or drop the row", "此行没有正文"),
        (
            "the court withheld the text (不公开理由：涉及隐私); drop this stub",
            "不公开理由：涉及隐私",
        ),
        ("not valid JSON (Expecting value); mend it", "JSON 格式有误"),
        ("words that no release has", "重新上传即可看到"),
    ],
)
def test_a_reason_that_the_first_release_stored_in_english_is_shown_in_chinese(stored, shown):
    kept = failure("stored_message", text=stored)
    assert catalogue.word(kept) == stored
    assert shown in (chinese := catalogue.word(kept, "zh", http=True))
    assert not re.search("[a-z]", chinese)


def test_nothing_below_leian_names_a_flag_or_a_command():
    docstrings = {node.value for _, node in nodes(ast.Expr)}
    named = [
        f"{path}:{node.lineno}"
        for path, node in nodes(ast.Constant)
        if not path.startswith("leian/") and node not in docstrings and FLAG.search(str(node.value))
    ]
    assert named == []


def test_an_error_has_a_code_and_both_wordings_even_from_another_process():
    error = pickle.loads(pickle.dumps(InputError("unknown_province", name="江南")))
    assert error.code == "unknown_province"
    assert str(error).startswith("unknown province '江南'")
    assert catalogue.word(error.failure, "zh").startswith("无法识别省份“江南”")


def test_lists_and_failures_within_a_failure_are_worded_for_the_same_reader():
    columns = failure("no_text_column", columns=["甲", "{乙}"])
    rejected = failure("file_rejected", file="a.csv", reason=columns)
    assert "甲, {乙}; head it `text` or name it with --column" in catalogue.word(rejected)
    served = catalogue.word(rejected, "zh", http=True)
    assert served.startswith("a.csv：找不到正文所在的列（现有的列：甲、{乙}）")
    assert "--column" not in served


def test_a_code_of_another_release_is_shown_as_it_is():
    assert catalogue.word(Failure("not_yet_known", {"id": 3}), "zh") == "not_yet_known id=3"


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("", "en"),
        ("zh", "zh"),
        ("ZH-Hans-CN", "zh"),
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh"),
        ("en-US,en;q=0.9,zh;q=0.8", "en"),
        ("en;q=0.2, zh-TW ; Q=0.7", "zh"),
        ("fr, zh;q=0.1", "zh"),
        ("zh;q=0", "en"),
        ("zh;q=0.5, *", "en"),
        ("zh;q=much", "en"),
        ("zha", "en"),
    ],
)
def test_the_language_of_a_request(header, language):
    assert languages.accepted(header) == language


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "zh_CN.UTF-8"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US", "LC_MESSAGES": "zh_SG"}, "zh"),
        ({"LC_ALL": "en_US", "LC_MESSAGES": "zh_CN"}, "en"),
        ({"LANGUAGE": "fr:zh_CN:en", "LC_ALL": "en_US"}, "zh"),
        ({"LANGUAGE": "", "LANG": "zh_CN.GB18030"}, "zh"),
    ],
)
def test_the_language_of_a_locale(monkeypatch, variables, language):
    for name in languages.LOCALE_VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert languages.of_locale() == language
