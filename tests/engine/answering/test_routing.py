"""Which words may answer, what the record answers, and when an answer is unsure.

All parties are fictional. A stand-in reads in CALQA's place, so that a test can choose its guess.
"""

from dataclasses import replace

import pytest

from engine.answering.routing import answer_questions
from engine.law.elements.schema_files import Schemas
from engine.law.parse import parse
from engine.law.questions.intent import read_intent
from engine.results.answers import Answer, Span

OPENING = (
    "某某县人民法院\n民事判决书\n（2020）某01民初1号\n原告：甲某。\n被告：乙某。\n被告：丙某。\n"
    "原告甲某与被告乙某、丙某民间借贷纠纷一案，本院已审理终结。\n"
    "原告向本院提出诉讼请求：1.乙某归还借款10万元；2.乙某支付违约金2万元；3.乙某支付律师费3000元。"
    "事实和理由：被告到期未还。\n被告辩称，已经归还4万元。\n"
    "经审理查明，乙某向甲某借款9万元，丙某提供连带责任保证，未约定保证期间。\n"
)
LOAN = parse(
    f"{OPENING}本院认为，借贷关系成立。双方从未约定违约金，故原告主张违约金，本院不予支持。"
    "律师费有合同依据，予以支持。判决如下：\n一、被告乙某归还原告借款9万元；\n"
    "二、被告乙某支付原告律师费3000元；\n三、驳回原告的其他诉讼请求。\n案件受理费2760元，由被告负担。\n"
    "审判员　丁某\n二〇二〇年九月五日\n附：相关法条\n第一百一十四条　当事人可以约定违约金。"
)
THEFT = parse(
    "某某县人民法院\n刑事判决书\n（2020）某01刑初1号\n公诉机关某某县人民检察院。\n被告人戊某，男。\n"
    "某某县人民检察院指控被告人戊某犯盗窃罪，向本院提起公诉。\n经审理查明，被告人窃得手机。\n"
    "本院认为，指控成立。被告人系被抓获，不构成自首。被告人已退赃，可从轻处罚。判决如下：\n"
    "被告人戊某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元。\n审判员　丁某\n二〇二〇年九月五日"
)
APPEAL = parse(
    "某某市中级人民法院\n民事判决书\n（2021）某01民终1号\n上诉人（原审被告）：乙某。\n"
    "被上诉人（原审原告）：甲某。\n本院认为，本案的争议焦点是借款是否交付。转账凭证足以证明交付。"
    "判决如下：\n驳回上诉，维持原判。\n二审案件受理费50元，由上诉人负担。"
)
REFUND = parse(
    "某某县人民法院\n民事判决书\n（2020）某01民初2号\n原告：甲某。\n被告：某某超市。\n"
    "原告向本院提出诉讼请求：1.被告退还购物款500元；2.被告支付十倍赔偿金5000元。\n"
    "本院认为，食品已过保质期。判决如下：\n一、被告某某超市退还原告购物款500元；\n"
    "二、被告某某超市支付原告赔偿金5000元。"
)


def no_model(questions, judgment, clauses):
    raise AssertionError(f"the model was asked {questions}")


def ask(question, judgment, read=no_model, threshold=0.7):
    schema = Schemas.load().for_causes(judgment.causes)
    (answer,) = answer_questions([question], judgment, schema, read, threshold)
    assert all(judgment.text[s.start : s.end] == s.text for s in answer.spans + answer.evidence)
    return answer


def guessing(kind, words, confidence=0.99, seen=None):
    def read(questions, judgment, clauses):
        if seen is not None:
            seen.append("".join(judgment.text[c.start : c.end] for c in clauses[questions[0]]))
        start = judgment.text.index(words)
        quoted = (Span(words, start, start + len(words)),)
        return [Answer(kind, quoted if kind == "span" else (), quoted, confidence)]

    return read


@pytest.mark.parametrize(
    ("question", "judgment", "expected"),
    [
        ("法院是否支持违约金？", LOAN, "no"),
        ("违约金判了多少？", LOAN, "no"),
        ("原告主张的违约金是多少？", LOAN, "2万元"),
        ("原告向被告索要多少借款？", LOAN, "10万元"),
        ("原告诉讼请求中的律师费为多少元？", LOAN, "3000元"),
        ("法院是否支持了原告关于违约金的请求？", LOAN, "no"),
        ("被告是否需要支付违约金？", LOAN, "no"),
        ("原告能否拿到律师费？", LOAN, "yes"),
        ("律师费得到支持了吗", LOAN, "yes"),
        ("法院支持的本金是多少？", LOAN, "9万元"),
        ("原告起诉要求归还多少借款？", LOAN, "10万元"),
        ("法院是否支持了原告的诉讼请求？", LOAN, "yes"),
        ("原告的请求是否全部得到支持？", LOAN, "no"),
        ("原告胜诉了吗？", LOAN, "yes"),
        ("被告赢了吗", LOAN, "no"),
        ("被告是不是败诉了？", LOAN, "yes"),
        ("原告有部分请求被驳回吗？", LOAN, "yes"),
        ("乙某是否需要支付律师费？", LOAN, "yes"),
        ("原告要求退多少钱？", REFUND, "500元"),
        ("原告索赔多少？", REFUND, "5000元"),
        ("法院判赔多少？", REFUND, "5000元"),
        ("借款是否有保证人？", LOAN, "yes"),
        ("被告是如何答辩的？", LOAN, "被告辩称，已经归还4万元。"),
        ("被告人犯什么罪？", THEFT, "盗窃罪"),
        ("法院最后怎么判的", THEFT, "被告人戊某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元。"),
        ("本案的争议焦点是什么？", APPEAL, "借款是否交付"),
        ("二审是否维持原判？", APPEAL, "yes"),
        ("二审改判了吗", APPEAL, "no"),
        ("是否构成自首？", THEFT, "no"),
        ("被告人退赃了吗？", THEFT, "yes"),
        ("是否适用缓刑？", THEFT, "no"),
        ("被告人被判了多久？", THEFT, "有期徒刑八个月"),
        ("判处罚金多少元？", THEFT, "二千元"),
        ("罚金多少", THEFT, "二千元"),
        ("缓刑考验期多长？", parse(THEFT.text.replace("八个月", "八个月，缓刑一年")), "缓刑一年"),
        ("二审结果是什么？", APPEAL, "驳回上诉，维持原判。"),
        ("谁赢了", APPEAL, "驳回上诉，维持原判。"),
        ("案号是多少？", LOAN, "（2020）某01民初1号"),
        ("二审是哪个法院审理的？", APPEAL, "某某市中级人民法院"),
        ("判决日期是哪天？", LOAN, "二〇二〇年九月五日"),
        ("本案的案由是什么？", LOAN, "民间借贷纠纷"),
        ("法官是谁", LOAN, "丁某"),
        ("被告人被判处什么刑罚？", THEFT, "戊某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元"),
        ("法院是怎么量刑的", THEFT, "戊某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元"),
    ],
)
def test_the_record_answers_with_its_quotation_and_no_model(question, judgment, expected):
    answer = ask(question, judgment)
    assert (" ".join(answer.strings) if answer.spans else answer.kind) == expected
    assert (answer.source, bool(answer.evidence)) == ("record", True)


@pytest.mark.parametrize(
    ("question", "kind", "words"),
    [
        ("原告是否需要承担律师费？", "yes", "被告乙某支付原告律师费3000元"),
        ("丙某是否要归还借款？", "yes", "被告乙某归还原告借款9万元"),
        ("法院判丙某还多少钱？", "span", "9万元"),
        ("法院判原告支付多少钱？", "span", "3000元"),
        ("法院是否支持被告的主张？", "yes", "予以支持"),
        ("法院是否支持了被告？", "yes", "予以支持"),
        ("原告的请求被驳回了吗？", "yes", "驳回原告的其他诉讼请求"),
    ],
)
def test_what_holds_of_one_party_or_claim_is_not_said_of_another(question, kind, words):
    assert ask(question, LOAN, guessing(kind, words)).kind in ("no", "unknown")


def test_a_sentence_is_no_answer_to_how_much():
    read = guessing("span", "有期徒刑八个月")
    answer = ask("法院判决被告退赔多少钱？", THEFT, read, threshold=0)
    assert answer.kind == "unknown" or answer.parsed


def sentenced(ruling):
    return parse(
        THEFT.text.replace("被告人戊某犯盗窃罪，判处有期徒刑八个月，并处罚金二千元。", ruling)
    )


def test_each_defendants_penalty_is_quoted_whole():
    first = "戊某犯盗窃罪，判处拘役二个月；犯诈骗罪，判处拘役三个月，决定执行拘役四个月"
    second = "己某犯盗窃罪，判处有期徒刑一年，缓刑二年"
    judgment = sentenced(f"核准对被告人{first}的刑事判决；被告人{second}。")
    assert list(ask("各被告人分别判了什么刑？", judgment).strings) == [first, second]
    assert list(ask("己某被判处何种刑罚？", judgment).strings) == [second]


@pytest.mark.parametrize(
    ("question", "rest"),
    [
        ("被告人此前被判处什么刑罚？", "。"),
        ("被告人被判处什么刑罚？", "（刑期从即日起计算。），并处罚金二千元。"),
        ("被告人被判处什么刑罚？", "；撤销前罪的缓刑，并予以收监。"),
    ],
)
def test_the_record_gives_no_other_penalty_and_no_part_of_one(question, rest):
    judgment = sentenced(f"被告人戊某犯盗窃罪，判处拘役二个月{rest}")
    assert ask(question, judgment, guessing("unknown", "被告人")).source == "calqa"


def test_another_decisions_particulars_are_never_given_as_this_ones():
    recital = "上诉人不服某某县人民法院于2020年9月5日作出的（2020）某01民初1号民事判决，提起上诉。"
    judgment = parse(APPEAL.text.replace("本院认为", f"{recital}\n本院认为"))
    assert list(ask("案号是什么？", judgment).strings) == ["（2021）某01民终1号"]
    assert ask("判决日期是哪天？", judgment).unsure
    assert ask("一审结果是什么？", judgment, guessing("unknown", "上诉")).source == "calqa"


def test_one_granted_claim_is_support_though_another_was_not_read():
    unread = replace(LOAN.claims[1], disposition=None)
    judgment = replace(LOAN, claims=(LOAN.claims[0], unread))
    assert ask("法院是否支持了原告的请求？", judgment).kind == "yes"


@pytest.mark.parametrize(
    ("question", "judgment"),
    [("法院是否支持了原告的请求？", THEFT), ("被告人被判了多久？", LOAN), ("量刑结果如何？", LOAN)],
)
def test_a_crime_has_no_plaintiff_and_a_loan_no_sentence(question, judgment):
    answer = ask(question, judgment)
    assert (answer.kind, answer.unsure) == ("unknown", False)


def test_the_prayer_is_quoted_whole():
    (prayer,) = ask("原告的诉讼请求有哪些？", LOAN).strings
    assert ("10万元" in prayer, "3000元" in prayer, "到期未还" in prayer) == (True, True, False)


def test_why_gets_the_passage_that_decides():
    answer = ask("法院为什么不支持违约金？", LOAN)
    assert "从未约定违约金" in answer.strings[0]
    assert answer.voice == "reasoning"


@pytest.mark.parametrize("question", ["法院是否支持了原告的诉讼请求？", "法院判决的金额是多少？"])
def test_a_text_with_no_ruling_gets_no_verdict(question):
    answer = ask(question, parse(OPENING))
    assert (answer.kind, answer.unsure, answer.evidence) == ("unknown", False, ())


@pytest.mark.parametrize(
    ("question", "words", "hidden"),
    [
        ("法院酌定的滞纳损失是多少？", "9万元", ["10万元", "4万元", "2760元", "可以约定"]),
        ("被告辩称自己还了多少？", "4万元", ["9万元", "可以约定"]),
    ],
)
def test_the_model_reads_only_the_words_that_count(question, words, hidden):
    seen = []
    ask(question, LOAN, guessing("span", words, seen=seen))
    assert [one for one in hidden if one in seen[0]] == []


@pytest.mark.parametrize("kind", ["yes", "no"])
def test_a_yes_or_a_no_needs_a_sentence_about_the_thing_asked(kind):
    assert ask("是否办理了房屋抵押登记？", LOAN, guessing(kind, "到期未还")).kind == "unknown"


def test_a_doubtful_answer_is_unsure_and_keeps_its_passage():
    question, read = "被告辩称自己还了多少？", guessing("span", "4万元", confidence=0.2)
    answer = ask(question, LOAN, read, threshold=0.95)
    assert (answer.kind, answer.unsure, answer.spans, answer.parsed) == ("unknown", True, (), ())
    assert "4万元" in answer.evidence[0].text
    assert ask(question, LOAN, read, threshold=0).strings == ["4万元"]


def test_words_that_only_pose_the_issue_are_no_grounds():
    judgment = parse(f"{OPENING}本院认为，本案争议焦点是约定的滞纳金是否过高。")
    for question in ("法院是否支持滞纳金？", "法院是否认定滞纳金过高？"):
        assert ask(question, judgment, guessing("no", "本案争议焦点是约定的滞纳金是否过高")).unsure


def test_a_sum_that_two_defendants_pay_apart_is_given_in_its_parts():
    judgment = parse(
        OPENING.split("原告向本院")[0]
        + "原告诉请：判令两被告赔偿损失9000元。\n本院认为，应予赔偿。"
        "判决如下：\n一、原告损失共计8000元，由被告乙某赔偿5000元；\n二、被告丙某赔偿原告1200元。"
    )
    assert ask("法院判决的金额是多少？", judgment).strings == ["5000元", "1200元"]


def test_an_arrest_is_no_ruling_on_a_surrender():
    silent = parse(THEFT.text.replace("，不构成自首", ""))
    answer = ask("是否构成自首？", silent, guessing("unknown", "手机"))
    assert (answer.kind, answer.evidence) == ("unknown", ())


def test_a_verdict_on_another_claim_is_no_grounds():
    words = "被告应当支付二倍的违法解除劳动合同赔偿金"
    judgment = parse(f"{OPENING}本院认为，{words}，本院予以支持。")
    assert ask("是否支持二倍工资？", judgment, guessing("yes", words)).kind == "unknown"


@pytest.mark.parametrize(
    ("question", "kind"),
    [("法院是否支持运输费？", "yes"), ("法院判原告输了吗？", "no"), ("法院是否判原告败诉？", "no")],
)
def test_a_claim_for_carriage_is_not_a_question_about_losing(question, kind):
    judgment = parse(
        OPENING.split("原告向本院")[0]
        + "原告诉请：判令被告支付运输费9000元。\n本院认为，应予支付。"
        "判决如下：\n被告乙某支付原告运输费9000元。"
    )
    assert ask(question, judgment).kind == kind


@pytest.mark.parametrize(
    ("question", "form", "topic"),
    [
        ("被告凭什么说自己不用还钱？", "why", "party"),
        ("被告不肯还款的理由是什么？", "why", "party"),
        ("法院为什么认为被告不用付违约金？", "why", "court"),
        ("被告为什么要承担律师费？", "why", "court"),
        ("上诉人希望二审怎么判？", "other", "party"),
        ("甲某要的违约金是多少？", "sum", "party"),
        ("甲某要乙某赔多少？", "sum", "party"),
        ("乙某要赔多少？", "sum", "court"),
        ("原告要的利息法院给了多少？", "sum", "court"),
        ("借条上写了每月还多少吗？", "yes_no", "fact"),
        ("罪名成立不成立？", "yes_no", "court"),
        ("法院认为何首乌是食品吗？", "yes_no", "court"),
        ("刑期到哪天为止？", "other", "court"),
        ("刑期多长？", "term", "court"),
    ],
)
def test_a_question_is_told_by_what_it_asks_and_of_whom(question, form, topic):
    intent = read_intent(question, LOAN)
    assert (intent.form, intent.topic) == (form, topic)


ASSAULT = parse(
    "某某县人民法院\n民事判决书\n（2020）某01民初2号\n原告：甲某。\n被告：乙某。\n"
    "原告甲某与被告乙某健康权纠纷一案，本院受理后公开开庭进行了审理。\n"
    "原告甲某向本院提出诉讼请求：判令被告赔偿医疗费900元。\n"
    "被告乙某辩称，原告伤情轻微。对被告提交的照片，本院不予采信。\n"
    "经审理查明，被告将原告的手臂抓伤。\n本院认为，原告的请求没有票据为证。判决如下：\n"
    "驳回原告甲某的诉讼请求。\n审判员　丁某\n二〇二〇年九月五日"
)


def test_the_record_leaves_a_question_that_only_resembles_an_entry():
    answer = ask("原告被判过刑吗？", ASSAULT, guessing("unknown", "原告"))
    assert (answer.source, answer.kind) == ("calqa", "unknown")


def test_an_injury_does_not_show_a_stay_in_hospital():
    seen = []
    answer = ask("原告住院了吗？", ASSAULT, guessing("yes", "抓伤", seen=seen))
    assert (answer.kind, answer.unsure, seen) == ("unknown", False, [])


def test_the_courts_view_of_evidence_counts_wherever_it_stands():
    seen = []
    ask("法院采信照片了吗？", ASSAULT, guessing("no", "本院不予采信", seen=seen))
    assert "对被告提交的照片，本院不予采信" in seen[0]
    assert "伤情轻微" not in seen[0]


@pytest.mark.parametrize(
    ("hearing", "came"),
    [
        ("原告甲某、被告乙某到庭参加了诉讼。", True),
        ("原告甲某到庭参加诉讼，被告乙某经传票传唤，无正当理由拒不到庭。", False),
        ("被告乙某到庭参加诉讼，证人丙某未出庭。", True),
    ],
)
def test_whether_the_defendant_came_is_on_the_record(hearing, came):
    judgment = parse(ASSAULT.text.replace("进行了审理。", f"进行了审理。{hearing}"))
    for question, is_so in (("被告出庭了吗？", came), ("乙某是否缺席审理", not came)):
        answer = ask(question, judgment)
        assert answer.kind == ("yes" if is_so else "no")
        assert answer.evidence[0].text.strip() == hearing


def test_a_defendant_who_missed_one_hearing_of_two_is_left_to_the_models():
    hearings = "被告乙某第一次开庭到庭参加诉讼。被告乙某第二次开庭未到庭。"
    judgment = parse(ASSAULT.text.replace("进行了审理。", f"进行了审理。{hearings}"))
    assert ask("被告出庭了吗？", judgment, guessing("unknown", "被告")).source == "calqa"


@pytest.mark.parametrize(
    ("question", "reasoning", "words"),
    [
        ("拖车的钱法院认定了多少？", "原告主张拖车的钱700元，没有票据，不予支持。", "700元"),
        ("法院核定的护理费有多少？", "原告住院期间有人护理，医疗费为860元。", "860元"),
        ("法院判决被告支付多少元？", "公安局对其作出罚款500元的行政处罚并无不当。", "500元"),
        ("法院算出的利息是多少？", "利息应以5000元为基数计算。", "5000元"),
    ],
)
def test_a_sum_that_was_refused_or_is_anothers_is_never_what_was_allowed(
    question, reasoning, words
):
    judgment = parse(f"{OPENING}本院认为，{reasoning}")
    answer = ask(question, judgment, guessing("span", words), threshold=0)
    assert words not in "".join(answer.strings)
