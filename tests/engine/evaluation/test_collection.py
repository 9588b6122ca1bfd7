import pytest

from engine.errors import InputError
from engine.evaluation.collection import read_qrels


def read(text):
    return read_qrels(text, "qrels", {"q", "r"}, {"a", "b"})


@pytest.mark.parametrize(
    "text",
    [
        "q 0 a 2\nq 0 b 0\nr 0 a 0\n",
        "\nq Q0 a 2\r\n\nq Q0 b -1\nq Q0 a 2",
        "query-id\tcorpus-id\tscore\nq\ta\t2\nq\tb\t0",
        '查询,文书,等级\n"q","a",2.0\nq,b,0\n,,',
    ],
)
def test_the_usual_layouts_read_alike(text):
    assert read(text) == {"q": {"a": 2, "b": 0}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("q 0 a 1.5", "line 1 is not"),
        ("q 0 a 1\nq b", "line 2 is not"),
        ("x 0 a 1", "no id x in the queries"),
        ("q 0 x 1", "no id x in the corpus"),
        ("q 0 a 1\nq 0 a 2", "line 2 grades a for q again"),
        ("q 0 a 0", "grades no document above 0"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read(text)
