import pytest

from engine.law.reference.case_names import mentions


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("维持(2014)城民初字第00173号民事判决", ["（2014）城民初173号"]),
        ("参照最高人民法院指导案例24号", ["指导案例24号"]),
        (
            "第二十四号指导性案例与指导案例第60号、61号",
            ["指导案例24号", "指导案例60号", "指导案例61号"],
        ),
        ("入库案例2023-08-2-103-901", ["2023-08-2-103-901"]),
        ("最高人民检察院第45号指导性案例", []),
        ("（2019）示检公诉刑诉12号起诉书", []),
    ],
)
def test_the_cases_that_a_text_mentions(text, names):
    assert [name for name, *_ in mentions(text)] == names
