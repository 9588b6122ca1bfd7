"""What a text denies, and the words in which a court accepts or refuses something."""

from engine.law.text.patterns import deferred

NEGATION = "(?:没(?<!有没)有?|未|无|不(?<!不得不)(?!过)|非(?<!除非)|否认|拒绝)"
# Words that hold a negation and deny nothing.
_NO_DENIAL = (
    "未(?:来|成年|婚[夫妻]|遂|央)|没收|无(?:锡|线|业|名|奈|论|故|期徒刑|为[市县]|人机|偿|数|理|端|比|非)"
    "|不(?:得不|得已|动产|锈钢|当得利|可抗力|计免赔|特定|正当|法[侵分]|服|同(?!意)|[仅但断久少料慎幸过然等]|一会|间?断)"
    "|非(?:法|常|机动|洲|[公国]有|农|诉|但)"
)
_DENIAL = deferred(rf"(?:{_NO_DENIAL})|(?P<denial>{NEGATION})")

# A negation reaches a word only across these, or across 向某人 or a list: 未向原告出具借条或收据.
_LIGHT = (
    "(?:(?:充分)?证据|足以|能)[证表][明实][^，。；]{0,12}?|法|违法|犯罪|[让叫](?:他|她|其|对方|被告)|要求(?:他|她|其|对方|被告)"
    "|夫妻|婚后|添置|任何|其他|其它|相应|相关|有效|书面|明确|实际|正式|另行|依法|及时|主动|如实|直接|曾经?|再|能|予以?|过|有|是|系|属于?"
    "|(?:发现|查[到见询])[^，。；]{1,10}?有|能?力|明显|被|财[产物]|房[产屋]|实物|要求|提供|提交|约定|设[定立置]|办理?|出具|签[订署]?|订立|写下?|打|构成|认定为?|存在|具[有备]|得到|[取获]得|达成|进行"
    "|作[为出]?|做|发[生现]|出现|造成|致人?|达到?|[购投]?买|投保|缴纳|使?用于?|采[用取]|实施|人|应当?|可|宜|找|见|受到?"
)
_TO_WHOM = "(?:[向与对为给就以在]|通过)[^，。；：《但而却后故即就便则并且]{0,10}?"
_LISTED = "[^，。；：但而却后故即就便则并且还付到]{1,6}(?:或者?|和|以?及|与|、)"
_LONGEST_LEAD = 24
_DENIED_BEFORE = deferred(
    rf"{NEGATION}(?:{_LIGHT}){{0,3}}(?:{_TO_WHOM})?"
    rf"(?:{_LIGHT}){{0,3}}(?:{_LISTED}){{0,3}}(?:{_LIGHT}){{0,2}}$"
)
_DENIED_AFTER = deferred(
    "(?:的?(?:情节|事实|辩护意见|意见|辩解|主张|说法)，?)?(?:本院|依法|均|并)?"
    "(?:(?:不能?成立|不存在|不属实|不予(?:认定|采[纳信])|不能认定|与事实不符|：无)(?![一-鿿]))"
)
# 不符合自首的条件 denies 自首, while 不符合食品标准 is still about food.
_CONDITIONS = deferred("的?(?:构成|成立|法定|认定)?(?:[要条]件|情形)")

_HEED = "(?:支持|采[纳信]|认[可定]|确认|准许|保护)"
# A court's answer to a party. One who only asks for it says 应, 请求 or 不同意.
REFUSAL = (
    rf"(?:(?:不|难以|无法|未能|实难|碍难|难)(?:再|能|应|宜)?(?:予以?|得到)?{_HEED}"
    "|不(?:能)?成立|予以驳回|应予?驳回)"
)
ACCEPTANCE = (
    rf"(?<![不难法能])(?<!不应)(?<!不再)(?:(?:予以?|应予?|应当|可以?|均|依法|酌情|本院){_HEED})"
)
VERDICT = deferred(f"(?P<refused>{REFUSAL})|{ACCEPTANCE}")


def denies(clause: str) -> bool:
    """Whether a clause says that something is not so."""
    return any(word["denial"] for word in _DENIAL.finditer(clause))


def is_denied(text: str, start: int, end: int, floor: int = 0) -> bool:
    """Whether a negation reaches the words between two offsets, in a clause from `floor`.

    `text` is folded. 未按约定支付利息 denies the payment, and not that interest was agreed.
    """
    lead = max(floor, start - _LONGEST_LEAD)
    if text.endswith("不符合", lead, start) and _CONDITIONS.match(text, end):
        return True
    return bool(_DENIED_BEFORE.search(text, lead, start) or _DENIED_AFTER.match(text, end))
