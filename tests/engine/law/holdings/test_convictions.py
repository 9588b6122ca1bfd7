import pytest


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("有期徒刑二年半", (30, None, None)),
        ("拘役半年，缓刑一年，并处罚金人民币二千元", (6, 12, 2000)),
        (
            "有期徒刑一年六个月，缓刑二年（缓刑考验期从判决确定之日起计算）；并处罚金5，000元",
            (18, 24, 5000),
        ),
        ("罚金3000元", (None, None, 3000)),
    ],
)
def test_a_sentence_has_its_term_probation_and_fine(criminal, sentence, expected):
    (one,) = criminal("", f"被告人孙某犯盗窃罪，判处{sentence}。").convictions
    assert (one.months, one.suspended, one.fine) == expected


def circumstances(conviction):
    return {one.name: one.accepted for one in conviction.circumstances}


@pytest.mark.parametrize(
    ("reasoning", "expected"),
    [
        ("孙某主动投案，系自首，并取得被害人谅解。", {"surrender": True, "forgiveness": True}),
        (
            "孙某系被抓获，不能认定为自首，但如实供述罪行。",
            {"surrender": False, "confession": True},
        ),
        ("辩护人提出孙某系从犯的意见，与事实不符，不予采纳。", {"accessory": False}),
        ("对辩护人关于孙某有立功情节的意见予以采纳。", {"merit": True}),
        ("《刑法》第六十七条规定：“对于自首的犯罪分子，可以从轻处罚。”", {}),
        ("辩护人认为孙某系未遂。", {}),
        ("孙某作案时系未成年人。", {"juvenile": True}),
        ("孙某曾因盗窃被判处刑罚，酌情从重处罚。", {"prior_record": True}),
        ("孙某曾因盗窃被判处有期徒刑，系累犯。", {"recidivism": True}),
        ("辩护人提出孙某系初犯的意见，与事实相符，本院予以采纳。", {"first_offence": True}),
        ("辩护人提出孙某系从犯的意见，其中从轻处罚的部分，本院予以采纳。", {}),
        ("孙某自动投案，如实供述罪行，系自首。", {"surrender": True}),
        ("依照《关于处理自首和立功具体应用法律若干问题的解释》第一条的规定，", {}),
        ("孙某的亲属已代为退还赃款。", {"restitution": True}),
        ("孙某当庭退出了违法所得。", {"restitution": True}),
        ("孙某给被害单位造成的损失应责令退赔。", {}),
        ("应当依法责令孙某向被害人退赔。", {}),
    ],
)
def test_circumstances_are_as_the_court_found_them(criminal, reasoning, expected):
    (one,) = criminal(reasoning, "被告人孙某犯盗窃罪，判处拘役三个月。").convictions
    assert circumstances(one) == expected


def test_a_circumstance_is_one_defendants_only(criminal):
    judgment = criminal(
        "被告人孙某系累犯。被告人钱某自动投案，系自首。二被告人均已退赃。",
        "一、被告人孙某犯盗窃罪，判处有期徒刑一年。二、被告人钱某犯盗窃罪，判处拘役四个月。",
    )
    assert list(map(circumstances, judgment.convictions)) == [
        {"recidivism": True, "restitution": True},
        {"surrender": True, "restitution": True},
    ]
