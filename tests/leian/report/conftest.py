"""A corpus of fictional judgments, with real courts' names, and reports on it."""

import datetime
import json
from dataclasses import dataclass

import docx
import pytest
from docx.table import Table

from leian import Leian, Settings

YEAR = datetime.date.today().year - 1
SHENZHEN = "广东省深圳市中级人民法院"
LENT = (
    "被告因经营周转向原告借款{sum}元，出具借条，约定月利率1%，借期一年。"
    "原告通过银行转账交付借款。保证人在借条上签字。到期后被告未归还本金。"
)
EVIDENCE = "上述事实，有下列证据证实：1.借条一张。2.银行回单两页。3.当事人的当庭陈述。"
STABBED = "被告人{name}深夜在家中，数人持刀闯入其住宅并对其殴打，{name}持水果刀反击，致一人重伤。"
CRIMINAL_LAW = {
    "2015年8月29日": "故意伤害他人身体的，处旧版所定之刑。",
    "2020年12月26日": "故意伤害他人身体的，处新版所定之刑。",
}


def loan(id, court, serial, sum, *, surety, year=2019):
    reasons, order = {
        True: (
            "原告要求保证人承担连带保证责任，本院予以支持。",
            "保证人对上述债务承担连带保证责任。",
        ),
        False: (
            "原告起诉时已超过保证期间，故原告要求保证人承担连带保证责任，本院不予支持。",
            "驳回原告的其他诉讼请求。",
        ),
    }[surety]
    text = (
        f"{court}\n民事判决书\n（{year}）粤03民初{serial}号\n原告：虚构{id}。\n被告：虚构乙。\n"
        "原告与被告民间借贷纠纷一案，本案现已审理终结。\n"
        f"原告向本院提出诉讼请求：1.判令被告偿还借款本金{sum}元；2.判令保证人对上述债务承担连带保证责任。\n"
        f"经审理查明：{LENT.format(sum=sum)}{EVIDENCE}\n"
        f"本院认为，原告要求被告偿还借款，本院予以支持。{reasons}"
        "依照《中华人民共和国合同法》第二百零六条规定，判决如下：\n"
        f"一、被告偿还原告借款本金{sum}元；\n二、{order}\n审判员 虚构丁\n{year}年6月{serial}日"
    )
    return {"id": id, "title": f"虚构{id}借贷案", "text": text}


def injury(id, serial, year, facts, reasons):
    text = (
        f"{SHENZHEN}\n刑事判决书\n（{year}）粤03刑初{serial}号\n被告人虚构{id}。\n"
        f"经审理查明：{facts}\n本院认为，被告人故意伤害他人身体，已构成故意伤害罪。{reasons}"
        "依照《中华人民共和国刑法》第二百三十四条之规定，判决如下：\n"
        f"被告人虚构{id}犯故意伤害罪，判处有期徒刑三年。\n审判员 虚构丁\n{year}年7月{serial}日"
    )
    return {"id": id, "title": f"虚构{id}故意伤害案", "text": text}


def guiding(number, name, keywords, holding, facts, ruling, reasons):
    text = (
        f"指导案例{number}号\n{name}\n关键词 {keywords}\n裁判要点\n{holding}\n基本案情\n{facts}\n"
        f"裁判结果\n{ruling}\n裁判理由\n法院生效裁判认为：{reasons}"
    )
    return {"id": f"guiding{number}", "text": text}


RECORDS = [
    loan("甲", "宝安区人民法院", 1, 200000, surety=True, year=YEAR),
    loan("丙", "深圳市宝安区人民法院", 2, 180000, surety=False),
    loan("戊", "广东省深圳市宝安区人民法院", 3, 260000, surety=True),
    loan("己", "江苏省南京市中级人民法院", 4, 310000, surety=True),
    {
        "id": "管辖",
        "title": "虚构管辖案",
        "text": "最高人民法院\n民事裁定书\n（2016）最高法民辖终5号\n上诉人：虚构庚。\n"
        f"上诉人因民间借贷纠纷管辖权异议一案提起上诉。\n经审理查明：{LENT.format(sum=200000)}\n"
        "本院认为，原审法院有管辖权。依照《民事诉讼法》第一百七十条规定，裁定如下：\n"
        "驳回上诉，维持原裁定。\n审判员 虚构丁\n2016年5月5日",
    },
    {"id": "残篇", "cause": "民间借贷纠纷", "text": f"经审理查明：{LENT.format(sum=200000)}"},
    injury("子", 1, 2016, STABBED.format(name="虚构子"), "双方系互殴，其行为不构成正当防卫。"),
    injury("丑", 2, 2022, STABBED.format(name="虚构丑"), "其防卫明显超过必要限度，属防卫过当。"),
    injury("寅", 3, 2022, "被告人深夜在街头持水果刀捅刺路人并对其殴打，致一人重伤。", ""),
    guiding(
        902,
        "虚构卯正当防卫案",
        "刑事 正当防卫 特殊防卫 宣告无罪",
        "对于严重危及人身安全的行凶，可以进行正当防卫，适用特殊防卫的规定。",
        "虚构卯在鱼塘边的工棚里休息，四人携砍刀前来寻仇，虚构卯抓起铁锨还击。",
        f"{SHENZHEN}于2018年12月3日作出（2018）粤03刑终9号刑事判决：宣告虚构卯无罪。",
        "虚构卯为制止正在进行的行凶而还击，属于正当防卫。",
    ),
]


@dataclass(frozen=True)
class Report:
    """Each paragraph is a line of one cell, and each table row a line of its cells."""

    lines: list[list[str]]

    @property
    def text(self):
        return "\n".join("|".join(cells) for cells in self.lines)

    def between(self, first, following):
        return self.text.partition(first)[2].partition(following)[0]

    @classmethod
    def read(cls, path):
        lines = []
        for block in docx.Document(path).iter_inner_content():
            if isinstance(block, Table):
                lines += [list({c._tc: c.text for c in row.cells}.values()) for row in block.rows]
            else:
                lines.append([block.text])
        return cls(lines)


@pytest.fixture(scope="session")
def read_report():
    return Report.read


@pytest.fixture(scope="session")
def shenzhen(tmp_path_factory):
    """Loans and stabbings, and two editions of the Criminal Law in made-up words."""
    folder = tmp_path_factory.mktemp("shenzhen")
    (folder / "corpus.jsonl").write_text("\n".join(map(json.dumps, RECORDS)))
    with Leian(Settings(data_dir=folder)) as leian:
        assert leian.ingest(folder / "corpus.jsonl").added == len(RECORDS)
        for adopted, words in CRIMINAL_LAW.items():
            law = folder / "刑法.txt"
            law.write_text(f"{adopted}会议修正\n第二百三十四条　{words}", "utf-8")
            leian.ingest_statutes(law)
        yield leian


@pytest.fixture(scope="session")
def searches(shenzhen):
    defence = f"{STABBED.format(name='某甲')}其主张系正当防卫。"
    return {
        "loan": shenzhen.search(f"{LENT.format(sum=210000)}原告要求保证人承担连带保证责任。"),
        "defence": shenzhen.search(defence, causes="故意伤害罪"),
    }


@pytest.fixture(scope="session")
def reports(shenzhen, searches, tmp_path_factory):
    asked = {
        "loan": {"issues": "保证人应否承担保证责任\n是否超过保证期间", "side": "plaintiff"},
        "defence": {"side": "defendant"},
    }
    out, written = tmp_path_factory.mktemp("reports") / "report.docx", {}
    for name, options in asked.items():
        shenzhen.report(searches[name], out, court="宝安区人民法院", **options)
        written[name] = Report.read(out)
    return written
