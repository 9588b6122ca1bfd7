"""A corpus with enough decided cases to count. Every court and party is fictional."""

import json
import shutil
from itertools import count

import pytest

from leian import Leian, Settings

LOAN = "原告通过银行转账向被告交付借款10万元，被告未出具借条。借款到期后，被告至今未归还。"
THEFT = "被告人窃得被害人的笔记本电脑等财物，共计价值5万元。案发后被告人自首，并已退赃。"
COURTS = ("浙江省示例县人民法院", "江苏省样本县人民法院")
LENDER = "示例小额贷款有限公司"
REVERSED, AFFIRMED = "loan-won-0", "loan-won-1"

_SURNAMES = "赵钱孙李周吴郑冯陈褚卫蒋沈韩杨朱秦尤许何"
_GIVEN_NAMES = "文武山海平安"


def _name(number):
    return _SURNAMES[number % len(_SURNAMES)] + "虚" + _GIVEN_NAMES[number // len(_SURNAMES) % 6]


def _signed(number):
    return f"审判员　王某\n{2019 + number % 3}年6月{1 + number % 28}日"


def _loan(number, principal, iou, awarded, lender=None):
    lender, borrower = lender or _name(number), _name(number + 53)
    proof = "被告向原告出具借条一份" if iou else "被告未出具借条"
    reasons = (
        "被告收到借款后应当归还，原告要求归还借款的请求，本院予以支持。"
        if awarded
        else "原告仅凭转账记录不能证明借贷合意，其要求归还借款的请求，本院不予支持。"
    )
    order = (
        f"一、被告{borrower}于本判决生效后十日内归还原告{lender}借款本金{awarded}元，"
        f"并按年利率{4 + number % 9}%支付利息；二、驳回原告{lender}的其他诉讼请求。"
    )
    return (
        f"{COURTS[number % 2]}\n民事判决书\n（2019）示0101民初{number}号\n原告：{lender}。\n"
        f"被告：{borrower}。\n原告{lender}与被告{borrower}民间借贷纠纷一案，本院已审理终结。\n"
        f"原告向本院提出诉讼请求：判令被告归还借款本金{principal}元，并按年利率15%支付利息。"
        f"事实和理由：被告借款未还。\n经审理查明，原告通过银行转账向被告交付借款{principal}元，"
        f"{proof}。借款到期后，被告至今未归还。\n本院认为，{reasons}判决如下：\n"
        f"{order if awarded else f'驳回原告{lender}的诉讼请求。'}\n{_signed(number)}"
    )


def _appeal(number, below, ruling):
    lender, borrower = _name(below), _name(below + 53)
    return (
        f"浙江省示例市中级人民法院\n民事判决书\n（2022）示01民终{number}号\n"
        f"上诉人（原审被告）：{borrower}。\n被上诉人（原审原告）：{lender}。\n"
        f"上诉人{borrower}因与被上诉人{lender}民间借贷纠纷一案，不服{COURTS[below % 2]}"
        f"（2019）示0101民初{below}号民事判决，向本院提起上诉。本案现已审理终结。\n"
        f"{lender}向一审法院起诉请求：判令{borrower}归还借款本金100000元。\n"
        f"一审法院认定事实：{LOAN}\n一审法院认为，借款属实。判决：{borrower}归还{lender}借款100000元。\n"
        f"本院认为，应据实处理。判决如下：\n{ruling}\n审判长　王某\n2022年3月5日"
    )


def _crime(number, amount, reasons, ruling, cause="盗窃罪"):
    name, worth = _name(number), amount and f"，共计价值{amount}元"
    return (
        f"{COURTS[number % 2]}\n刑事判决书\n（2019）示0101刑初{number}号\n"
        f"公诉机关示例县人民检察院。\n被告人{name}，男。\n"
        f"示例县人民检察院指控被告人{name}犯{cause}，向本院提起公诉。\n"
        f"经审理查明，被告人{name}窃得被害人的笔记本电脑等财物{worth}。\n"
        f"本院认为，指控成立。{reasons}判决如下：\n{ruling.format(name)}\n{_signed(number)}"
    )


def _texts():
    numbers = count(1)
    for place in range(12):
        number = next(numbers)
        principal = 80_000 + 5_000 * place
        yield f"loan-won-{place}", _loan(number, principal, True, principal - 2_000 * (place % 3))
    yield "loan-won-without", _loan(next(numbers), 100_000, False, 100_000)
    yield "loan-won-little", _loan(next(numbers), 100_000, False, 20_000)
    for place in range(7):
        yield f"loan-lost-{place}", _loan(next(numbers), 90_000 + 4_000 * place, False, 0)
    for place in range(6):
        yield f"serial-{place}", _loan(next(numbers), 95_000 + place, True, 95_000 + place, LENDER)
    yield "reversal", _appeal(1, 1, "一、撤销一审判决；二、驳回被上诉人的诉讼请求。")
    yield "affirmation", _appeal(2, 2, "驳回上诉，维持原判。")

    mitigated, term = "被告人系自首，并已退赃。", "被告人{}犯盗窃罪，判处"
    thefts = {
        "theft-a": (48_000, mitigated, f"{term}有期徒刑二年，缓刑三年，并处罚金一万元。"),
        "theft-b": (52_000, mitigated, f"{term}有期徒刑二年六个月，并处罚金八千元。"),
        "theft-c": (60_000, mitigated, f"{term}有期徒刑三年，缓刑四年，并处罚金二万元。"),
        "theft-surrendered": (50_000, "被告人系自首。", f"{term}有期徒刑三年，并处罚金五千元。"),
        "theft-denied": (55_000, "被告人不构成自首，但已退赃。", f"{term}有期徒刑四年，并处罚金。"),
        "theft-small": (3_000, mitigated, f"{term}拘役三个月，并处罚金一千元。"),
        "theft-no-sum": ("", mitigated, f"{term}有期徒刑一年，并处罚金二千元。"),
        "theft-life": (9_000_000, "", f"{term}无期徒刑，并处没收个人全部财产。"),
        "theft-combined": (
            50_000,
            mitigated,
            f"{term}有期徒刑三年；犯放火罪，判处有期徒刑五年，决定执行有期徒刑七年。",
        ),
    }
    for id, facts in thefts.items():
        yield id, _crime(next(numbers), *facts)
    capital = "被告人{}犯抢劫罪，判处死刑，缓期二年执行。"
    yield "robbery", _crime(next(numbers), 70_000, "", capital, "抢劫罪")


@pytest.fixture(scope="session")
def decided_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("decided") / "decided.jsonl"
    path.write_text("\n".join(json.dumps({"id": id, "text": text}) for id, text in _texts()))
    return path


@pytest.fixture(scope="session")
def decided_folder(tmp_path_factory, decided_file):
    """Searches 1 and 2 are for `LOAN` and `THEFT`."""
    folder = tmp_path_factory.mktemp("decided-data")
    with Leian(Settings(data_dir=folder)) as leian:
        leian.ingest(decided_file)
        leian.search(LOAN, causes="民间借贷纠纷", k=3)
        leian.search(THEFT, causes="盗窃罪", k=3)
    return folder


@pytest.fixture
def decided(decided_folder, tmp_path):
    """A test's own copy, where the commands look by default."""
    folder = shutil.copytree(decided_folder, tmp_path / "leian-data")
    with Leian(Settings(data_dir=folder)) as leian:
        yield leian
