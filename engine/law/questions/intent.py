"""What a question asks for, and whose words can answer it."""

import re
from dataclasses import dataclass
from typing import Literal

from engine.law.judgment import Judgment
from engine.law.text.width import fold

Form = Literal["yes_no", "sum", "term", "why", "other"]
# What the court did, what a party said, or what happened.
Topic = Literal["court", "party", "fact"]

# 输 is to lose only as a verb, and not in 运输费 or 输液费.
LOSES = "败诉|(?<![运传])输(?=了|掉|官司|[吗没？?]|$)"

_WHY = re.compile(
    "(?<![定鉴因认])为什么|(?<!认)为何|为啥|凭什么|凭啥|靠什么|何以|(?:理由|依据|原因|根据)(?:是(?!否|不是)|为|有哪|何在|？|$)|(?:什么|哪些)(?:理由|依据|原因)"
)
_EITHER_WAY = r"是否|有无|[能可应]否|与否|(?P<verb>[一-鿿]{1,2})[不没](?P=verb)"
_YES_NO = re.compile(rf"{_EITHER_WAY}|(?:[吗么吧]|没有?)(?<!什么)(?<!怎么)[？。]?$")
_OPEN = re.compile("多少|几[年个天次级]|什么|哪|谁|怎[么样]|如何")
_TERM = re.compile(
    "刑期|获刑|(?:判|徒刑|拘役|管制|量刑|执行)[^，]{0,8}(?:多久|多长|几年|几个月|多少年|多少个?月)"
)
# A day of the term, or time already served, is not its length.
_OF_THE_TERM = re.compile("哪[一天日年]|何时|什么时[候间]|起[算止]|届满|折抵")
# 写了每月给多少吗 asks whether it is written, but 知道给了多少吗 asks for the sum.
_ASKS_WHETHER = re.compile(
    "^[^，]*(?:是否|有没有|有无|写|注明|约定|查[清明]|能)[^，]*吗[？?]?$|^[^，多几哪谁什怎]*(?:是否|有没有)[^，]*$"
)
_SUM = re.compile("多少|金额|数额|几[万千百]?[元块]")
_YUAN = re.compile("^(?!.*(?:息|违约金|滞纳金)).*(?:多少[钱元]|金额[是为有]?多少)")
_BY_THE_COURT = re.compile(
    "法院|法官|[一二终再]审(?![^，]{0,6}(?:主张|起诉|诉请|请求|提|答辩|开庭|庭|期间|中))|判(?![令断])|被判|判令(?![^，]*(?:请求|诉请))|支持|采[纳信]|驳回|获[赔刑]|刑期|量刑(?!建议)"
    "|正当防卫|退一赔|假一赔|构成(?!.{0,2}[伤级])|成立|从[轻重]处罚|减轻处罚|成不|算不算|算是?正当|缓刑|酌定|获准|拿到|[要应需][^，]{0,6}(?:承担|赔|负责|负担|给|付|还|出)|最[终后]|被认定|[有无]效|合法|违法|违约(?!金)|时效|认定为|侵[权犯](?!商品|产品)"
    f"|[胜败]诉|赢了|打赢|告赢|{LOSES}"
)
_BY_A_PARTY = re.compile(
    "主张|诉请|诉求|起诉(?![前后过]|$)|索[赔要取]|想要|[讨追]要|追[讨索]|要求|请求|上诉(?:理由|称|认为|时|人|的)|[答抗]辩|辩[解称护]|诉称|指控|建议|反诉|异议|质疑|意见|[告人]说|称|解释|告要的|律师提|不同意"
)
# The court's answer to what a party said.
_ANSWERS_A_PARTY = re.compile(
    "支持|采[纳信]|认可|(?<!工伤)(?<!事故)认定(?!书)|驳回|成立|获准|成功|(?:法院|二审)(?![^，]{0,6}(?:提|起诉|如何|庭|答辩))|判(?!令)"
)
_COURT = re.compile("法[院官庭]|本院|合议庭|判决|裁定|^[一二原再终]审")
# The court is named, but only as the one who is asked: 上诉人希望二审怎么判.
_PETITIONS = re.compile(
    "(?:请求|希望|想[让要]|要求)(?:[一二]审|法院)[^，]*$|^(?!.*(?:法院|采纳)).*建议[^，]{0,12}(?:判|量刑)[^，]*$"
    "|[一二]审中?(?:的|提出?)?(?:什么)?请求(?:是|？|$)"
)
# What follows someone's name in a question about their own words.
_SPEAKS = re.compile(
    "(?:为什么|为何|为啥|凭什么|凭啥|以什么理由)(?:说|认为|觉得|主张|质疑|反对|拒|不[肯愿同])"
    "|(?<!被)(?:说|讲|认为|主张|反对|拒[赔绝付]|不[肯愿])[^？]*(?:理由|原因|为什么|什么|哪|多少)"
)
_DEMANDS = re.compile(
    "(?<![需必主只])要[的了]|[告人方家工主户](?:[一总共审起诉时最初]{0,4})要多少|原告[^，]{0,4}要(?![承负赔付给还出退自])[^，]{1,8}(?:多少|几)"
)
_GOT = re.compile("支持|采[纳信]|认[定可]|驳回|获|[得拿]到|判|酌|最[终后]|实际|法院")
_BY_AN_OFFICE = re.compile("交警|消防|公安|鉴定")
_ASKS_NOT = re.compile(
    "是否(?:[未没不无]|尚未)|是不是(?:[没未不]|还没)|(?<!有)(?:[未无]|没有?)[^，]{1,12}吗"
)
_FILLER = re.compile("[?？。，,\\s]|请问|本案|此案|该案|这个案子|主要|具体|最[终后]|[的了呢是都]")
_WHAT_KIND = "(?:什么样?|何种|哪[些种]|怎么?样|如何|啥)"
# A question that says more may be about an earlier offence, or about what the law provides.
_WHAT_PENALTY = re.compile(
    "(?:法院|法官)?(?:对|给|判处?)?(?:各|[二两三四]名?)?(?:被告人?|上诉人){0,2}"
    "(?:分别)?(?:被法院|被)?(?:判处?|处以?|受到?|获)?"
    f"(?:{_WHAT_KIND}(?:刑罚?|刑事处罚|[量判]刑)|怎么[量判]刑|(?:刑罚|[量判]刑(?:结果|情况))[为有]?{_WHAT_KIND}?|量刑为?多少)"
    f"|(?:法院)?对?(?:被告人|上诉人)(?:被告)?(?:被|受到)?{_WHAT_KIND}(?:处罚|判处)"
)
_INSTANCES: dict[str | None, str] = {"first": "一审", "second": "二审", "retrial": "再审"}
_WHEN = re.compile("什么时[候间]|何时|哪一?[天年日]")
_VICTIM_ACTS = re.compile("被害人(?!.*[谅原]解?).*(?<!被)被告人")
_BELOW = re.compile("[一原]审")
_FEES = re.compile("受理费|诉讼费|保全费|公告费")
# Words that frame a question, and say nothing of its subject.
_FRAME = re.compile(
    rf"{_EITHER_WAY}|{_WHY.pattern}|本案|[该此这本]次|涉案|案涉|人民法院|法院|法官|[一二原终]审|最[终后]|总共|一共|究竟|到底|目前|已经"
    "|[二两三四]?(?:[原被]告人?|被?上诉人)|双方|当事人|公诉机关|检察院|诉讼请求|上诉(?:理由|请求)|辩护意见|请求|诉请|诉求|主张|要求|起诉|索[赔要取]|想要|[讨追]要|追[讨索]"
    "|支持|采[纳信]|认[定可为]|得到|获得|判[决令处]?|构成|成立|存在|属于|情节|多少[钱元]?|多[久长]|金额|数额|什么|哪些|怎[么样]|如何"
    "|需要|应当|应该|可以|有没有|没有|行为|过(?![错失当户期高重])|有(?![效期限])|[的了吗呢么啊是为被对向给把在和与及其该]"
)


@dataclass(frozen=True)
class Intent:
    """`subject` is the question, with spaces for its frame and for the parties' names."""

    wording: str
    # The wording with 原告 or 被告 for each party's name.
    unnamed: str
    form: Form
    topic: Topic
    subject: str
    # It is about the court below, or about court fees, which otherwise answer nothing.
    below: bool = False
    fees: bool = False

    @property
    def asks_for_yuan(self) -> bool:
        """Interest may be given as a rate instead."""
        return self.form == "sum" and bool(_YUAN.search(self.unnamed))

    @property
    def bare(self) -> str:
        """`unnamed`, less punctuation and the words that only pad a question."""
        return _FILLER.sub("", self.unnamed)

    def at_own_instance(self, judgment: Judgment) -> str:
        """`bare`, less an opening 二审 or the like if that is this very judgment's instance."""
        return self.bare.removeprefix(_INSTANCES.get(judgment.instance, ""))

    @property
    def asks_the_penalty(self) -> bool:
        """The whole sentence: its kind, its term, any probation and any fine."""
        return bool(_WHAT_PENALTY.fullmatch(self.bare))

    @property
    def is_of_the_victims_act(self) -> bool:
        """Towards the accused. The record holds only what the accused did, and forgiveness."""
        return bool(_VICTIM_ACTS.match(self.bare))

    @property
    def asks_when(self) -> bool:
        return bool(_WHEN.search(self.unnamed))

    @property
    def negative(self) -> bool:
        """It asks whether something is not so, which turns a denial into a yes."""
        return bool(_ASKS_NOT.search(self.unnamed))


def read_intent(question: str, judgment: Judgment) -> Intent:
    wording = fold(question).replace(" ", "")
    roles = {one.defendant or "": "被告" for one in judgment.convictions} | {
        party.name: "原告" if party.side == "plaintiff" else "被告" for party in judgment.parties
    }
    unnamed = wording
    for name in sorted((name for name in roles if len(name) > 1), key=len, reverse=True):
        unnamed = unnamed.replace(fold(name), roles[name])
    form = _form(unnamed)
    subject = subject_of(unnamed)
    is_below = (
        bool(_BELOW.search(unnamed)) and "二审" not in unnamed and judgment.instance != "first"
    )
    return Intent(
        wording,
        unnamed,
        form,
        _topic(unnamed, form),
        subject,
        is_below,
        bool(_FEES.search(unnamed)),
    )


def subject_of(question: str) -> str:
    return " ".join(re.findall(r"[\w%.]+", _FRAME.sub(" ", question)))


def _form(question: str) -> Form:
    if (why := _WHY.search(question)) and not re.search("是否|是不是", question[: why.start()]):
        return "why"
    is_open = _OPEN.search(question.rpartition("，")[2]) and not _ASKS_WHETHER.search(question)
    if _YES_NO.search(question) and not is_open:
        return "yes_no"
    if _TERM.search(question):
        return "other" if _OF_THE_TERM.search(question) else "term"
    return "sum" if _SUM.search(question) else "other"


def _is_about_a_plea(question: str, form: Form) -> bool:
    """An open question about what a party says or asks, whatever words of the court it holds."""
    if form == "yes_no":
        return False
    if _PETITIONS.search(question):
        return True
    if (speaks := _SPEAKS.search(question)) and speaks.start():
        answered = _COURT.search(question) or re.search(
            "支持|采[纳信]|驳回|成立", question[speaks.end() :] + speaks[0]
        )
        return not answered and not _BY_AN_OFFICE.search(question, 0, speaks.start())
    return form == "sum" and bool(_DEMANDS.search(question)) and not _GOT.search(question)


def _topic(question: str, form: Form) -> Topic:
    if _is_about_a_plea(question, form):
        return "party"
    if _BY_A_PARTY.search(question) and not _ANSWERS_A_PARTY.search(question):
        # Whether a party answered, or objected, may be told anywhere.
        return (
            "fact"
            if form == "yes_no" and not re.search("主张|诉请|请求|要求", question)
            else "party"
        )
    if _BY_THE_COURT.search(question) or (
        _ANSWERS_A_PARTY.search(question) and not _BY_AN_OFFICE.search(question)
    ):
        return "court"
    return (
        "court" if form == "why" and not re.search("起火|死亡|事故|纠纷|借款", question) else "fact"
    )
