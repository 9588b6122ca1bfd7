import pytest

from engine.law.elements.schema_files import Schemas
from engine.search.element_filters import read_element_tests, typed_forms

SCHEMAS = Schemas.load()


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("保证人 ＝ 有，约定利率 ≥ 24％", ["guarantor=true", "annual_rate>=24"]),
        ("principal=10,000至5万元", ["principal=10000-50000"]),
        ("借贷凭证=借条、欠条或收据、chat", ["evidence=receipt", "evidence=chat"]),
        ("借贷凭证:无借条、欠条或收据", ["evidence=not:receipt"]),
    ],
)
def test_as_people_type_them(typed, written):
    assert list(read_element_tests(typed, SCHEMAS)) == written


def test_every_form_that_the_page_offers_is_read():
    forms = typed_forms(SCHEMAS)
    for typed in forms.values():
        (written,) = read_element_tests(typed, SCHEMAS)
        assert written in forms
